"""The page that previews a threshold on the user's recent mail before it is saved."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker, create_marking_actions
from chaffinch_desktop.app.mail.table import Column, MessageTable
from chaffinch_desktop.app.pages.page import Page
from chaffinch_desktop.app.widgets.charts import ScoreChart
from chaffinch_desktop.app.widgets.controls import (
    EmptyHint,
    ValueComboBox,
    create_action_button,
    create_button,
    create_check_box,
    create_tab_bar,
)
from chaffinch_desktop.app.widgets.disclosure import Disclosure
from chaffinch_desktop.app.widgets.layout import (
    STRETCH,
    create_card,
    create_column,
    create_panel,
    create_row,
)
from chaffinch_desktop.app.widgets.notice import Notice
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_desktop.app.widgets.threshold_picker import ThresholdPicker
from chaffinch_engine.types.insights import ScoredMessage

_ACCOUNT_FIELD_LENGTH = 20  # in characters; a longer address must not widen the window


class ThresholdPage(Page):
    def __init__(self, backend: Backend, marker: MessageMarker) -> None:
        super().__init__(backend, marker)
        settings = self.service.settings
        self._scores: list[ScoredMessage] = []
        self._saved_threshold = self._preview_threshold = settings.get().threshold
        self._suggested_threshold: float | None = None
        self._addresses: list[str] = []
        self._has_override = False

        self._account_combo_box = ValueComboBox(self.tr("Account"))
        self._account_combo_box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._account_combo_box.setMinimumContentsLength(_ACCOUNT_FIELD_LENGTH)
        self._account_combo_box.currentIndexChanged.connect(self._on_account_selected)
        self._account_label = Label(role="muted")
        self._reset_button = create_button(
            self.tr("Use the shared setting"), self._remove_override, "quiet"
        )
        self._account_row = create_panel(
            create_row(
                self._account_combo_box,
                self._account_label,
                self._reset_button,
                stretched=self._account_label,
            )
        )
        self._picker = ThresholdPicker()
        self._picker.threshold_picked.connect(self._set_preview_threshold)
        self._summary_label = Label(role="strong")
        self._apply_button = create_button(
            self.tr("Save"), lambda: self._save_threshold(self._preview_threshold), "primary"
        )
        self._suggestion_notice = Notice()
        self._tabs = create_tab_bar(self.tr("What this setting would do"), "", "", "")
        self._tabs.currentChanged.connect(self._show_effect)
        self.table = MessageTable(backend, self.tr("Messages affected"), Column.VERDICT)
        self.table.setSelectionMode(MessageTable.SelectionMode.SingleSelection)
        self.table.setMinimumHeight(self.fontMetrics().height() * 6)
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        EmptyHint(self.table, self.tr("None with this setting."))
        self.message_actions = create_marking_actions(
            self, lambda is_spam: marker.mark(self.table.get_selected_ids(), is_spam)
        )
        self.table.selection_changed.connect(self._show_selection)
        self._show_selection()
        self._chart = ScoreChart()
        self._tune_check_box = create_check_box(
            self.tr("Let Chaffinch adjust the shared setting by itself"),
            lambda is_on: backend.apply_setting(lambda: settings.update(tune_threshold=is_on)),
        )
        self._cautious_check_box = create_check_box(
            self.tr("Suggest cautiously: I would rather see spam than miss good mail"),
            self._set_cautious,
        )

        summary = create_row(self._summary_label, self._apply_button, stretched=self._summary_label)
        check_boxes = create_column(self._tune_check_box, self._cautious_check_box, spacing=2)
        self.set_content(
            self._account_row,
            self._suggestion_notice,
            create_card(self._picker, summary, Disclosure(self._chart, check_boxes)),
            self._tabs,
            self.table,
            create_row(*map(create_action_button, self.message_actions), STRETCH),
            stretched=self.table,
            is_scrollable=True,
        )

    @property
    def _address(self) -> str:
        """The selected account's address, or "" for the shared threshold."""
        return self._account_combo_box.get_value() or ""

    def showEvent(self, event: QShowEvent) -> None:
        # An unsaved preview must not appear to be in effect.
        self._preview_threshold = self._saved_threshold
        super().showEvent(event)
        self._request_suggestion()

    def refresh(self) -> None:
        settings = self.service.settings.get()
        self._tune_check_box.setChecked(settings.tune_threshold)
        self._cautious_check_box.setChecked(settings.cautious)
        self._show_accounts()
        is_unmodified = self._preview_threshold == self._saved_threshold
        self._saved_threshold = self.service.accounts.get_threshold(self._address)
        self._set_preview_threshold(
            self._saved_threshold if is_unmodified else self._preview_threshold
        )
        self._show_suggestion(self._suggested_threshold)
        get_scores = partial(self.service.insights.get_scores, self._address)
        self.backend.submit_read(self, get_scores, self._set_scores)

    def _show_accounts(self) -> None:
        addresses = [account.address for account in self.service.accounts.get_all()]
        overrides = self.service.accounts.get_threshold_overrides()
        if len(addresses) == 1 and not overrides:
            addresses = []  # the shared threshold is sufficient
        if addresses != self._addresses:
            # Show a sole account's override first, because the shared threshold has no effect.
            selected = addresses[0] if len(addresses) == 1 else self._address
            self._addresses = addresses
            with QSignalBlocker(self._account_combo_box):
                self._account_combo_box.set_options(
                    [(self.tr("Shared setting"), ""), *zip(addresses, addresses, strict=True)]
                )
                self._account_combo_box.select_value(selected)
        self._account_row.setVisible(bool(addresses))
        self._has_override = self._address in overrides
        self._reset_button.setVisible(self._has_override)
        if self._has_override:
            text = self.tr("This account has its own setting.")
        elif self._address:
            text = self.tr("This account uses the shared setting. Save to give it its own.")
        elif overrides:
            text = self.tr("These accounts have their own setting instead: {0}")
            text = text.format(", ".join(overrides))
        else:
            text = self.tr("All accounts use it. Choose an account to give it its own.")
        self._account_label.setText(text)

    def _on_account_selected(self) -> None:
        self._preview_threshold, self._suggested_threshold = self._saved_threshold, None
        self._set_scores([])
        self.refresh()
        self._request_suggestion()

    def _set_scores(self, scores: list[ScoredMessage]) -> None:
        self._scores = sorted(scores, key=lambda score: score.probability)
        self._chart.show_scores(scores)
        self._show_effect()

    def _show_selection(self) -> None:
        for message_action in self.message_actions:
            message_action.setEnabled(bool(self.table.get_selected_ids()))

    def _set_preview_threshold(self, threshold: float) -> None:
        self._preview_threshold = threshold
        self._picker.show_threshold(threshold)
        self._chart.show_threshold(threshold)
        is_inherited = bool(self._address) and not self._has_override
        self._apply_button.setEnabled(threshold != self._saved_threshold or is_inherited)
        self._show_effect()

    def _show_effect(self) -> None:
        above_threshold = [
            score for score in self._scores if score.probability >= self._preview_threshold
        ]
        false_positive_ids = [score.id for score in above_threshold if not score.is_spam]
        true_positive_ids = [score.id for score in above_threshold if score.is_spam]
        below_threshold = self._scores[: len(self._scores) - len(above_threshold)]
        false_negative_ids = [score.id for score in reversed(below_threshold) if score.is_spam]
        self._summary_label.setText(
            self._format_summary(len(true_positive_ids), len(false_positive_ids))
        )
        self._tabs.setTabText(0, self.tr("Other mail it moves (%Ln)", "", len(false_positive_ids)))
        self._tabs.setTabText(1, self.tr("Spam it misses (%Ln)", "", len(false_negative_ids)))
        self._tabs.setTabText(2, self.tr("Spam it catches (%Ln)", "", len(true_positive_ids)))
        self.table.show_ids(
            (false_positive_ids, false_negative_ids, true_positive_ids)[self._tabs.currentIndex()]
        )

    def _format_summary(self, true_positive_count: int, false_positive_count: int) -> str:
        if not self._scores:
            return self.tr("There is no mail to try this setting on yet.")
        spam_sentence = self.tr(
            "At {0}, Chaffinch would catch {1} of your {2} recent spam messages."
        ).format(
            formatting.format_percent(self._preview_threshold),
            formatting.format_integer(true_positive_count),
            formatting.format_integer(sum(score.is_spam for score in self._scores)),
        )
        if not false_positive_count:
            return spam_sentence + " " + self.tr("It would move none of your other mail.")
        ham_sentence = self.tr(
            "It would also move %Ln of your other messages: check below whether that is spam too.",
            "",
            false_positive_count,
        )
        return f"{spam_sentence} {ham_sentence}"

    def _save_threshold(self, threshold: float) -> None:
        self._set_preview_threshold(threshold)
        if address := self._address:
            self.backend.apply_setting(
                partial(self.service.accounts.set_threshold_override, address, threshold)
            )
            outcome = self.tr("New mail to {1} goes to Junk when Chaffinch is at least {0} sure.")
        else:
            self.backend.apply_setting(partial(self.service.settings.update, threshold=threshold))
            outcome = self.tr("New mail goes to Junk when Chaffinch is at least {0} sure.")
        self.marker.report_outcome(outcome.format(formatting.format_percent(threshold), address))

    def _remove_override(self) -> None:
        self._preview_threshold = self._saved_threshold
        self.backend.apply_setting(
            partial(self.service.accounts.set_threshold_override, self._address, None)
        )

    def _set_cautious(self, cautious: bool) -> None:
        settings = self.service.settings
        self.backend.submit_write(
            self, lambda: settings.update(cautious=cautious), lambda _: self._request_suggestion()
        )

    def _request_suggestion(self) -> None:
        address = self._address

        def on_success(suggested: float | None) -> None:
            if address == self._address:
                self._show_suggestion(suggested)

        suggest_threshold = partial(self.service.insights.suggest_threshold, address)
        self.backend.run_in_thread(self, suggest_threshold, on_success)

    def _show_suggestion(self, suggested: float | None) -> None:
        self._suggested_threshold = suggested
        if suggested is None or (rounded := round(suggested, 4)) == round(self._saved_threshold, 4):
            self._suggestion_notice.hide()
            return
        threshold_text = formatting.format_percent(rounded)
        self._suggestion_notice.show_message(
            self.tr("Going by your recent mail, {0} would suit you better.").format(threshold_text),
            (self.tr("Use {0}").format(threshold_text), lambda: self._save_threshold(rounded)),
            (self.tr("Try it first"), lambda: self._set_preview_threshold(rounded)),
        )
