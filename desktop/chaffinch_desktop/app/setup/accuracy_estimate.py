"""The card that shows the accuracy estimate and how to improve it."""

from functools import partial

from PySide6.QtWidgets import QFrame

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.widgets.layout import create_column
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.accuracy import AccuracyEstimate


class AccuracyEstimateCard(QFrame):
    def __init__(self, backend: Backend, address: str = "") -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._backend = backend
        self._address = address
        self._summary_label = Label(self.tr("One moment…"))
        self._advice_label = Label()
        self._folders_label = Label(role="muted")
        texts = (self._summary_label, self._advice_label, self._folders_label)
        title = Label(self.tr("What to expect"), "strong")
        self.setLayout(create_column(title, *texts, spacing=4, margin=14))

    def load_estimate(self) -> None:
        get_estimate = partial(self._backend.service.insights.estimate_accuracy, self._address)
        self._backend.submit_background_read(self, get_estimate, self._show_estimate)

    def _show_estimate(self, estimate: AccuracyEstimate) -> None:
        shortfall_text = formatting.format_training_shortfall(self._backend.status)
        self._summary_label.setText(shortfall_text or estimate.summary)
        self._advice_label.setText(estimate.recommendation_text)
        self._advice_label.setVisible(not shortfall_text)
        names = list(
            dict.fromkeys(formatting.format_folder(folder.name) for folder in estimate.folders)
        )
        self._folders_label.setText(
            self.tr("It has learned from {0}.").format(formatting.format_list(names))
        )
        self._folders_label.setVisible(bool(names))
