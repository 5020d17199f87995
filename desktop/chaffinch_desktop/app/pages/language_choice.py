"""The setting for the language of the window and the daily summary."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from chaffinch_desktop.app.widgets.controls import ValueComboBox
from chaffinch_desktop.app.widgets.layout import STRETCH, create_column, create_row
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.translation import LANGUAGES


class LanguageChoice(QWidget):
    def __init__(self, language: str, on_change: Callable[[str], object]) -> None:
        super().__init__()
        names = {"": self.tr("Same as this computer"), **LANGUAGES}
        codes = list(names)
        combo_box = ValueComboBox(self.tr("Language"), zip(names.values(), codes, strict=True))
        combo_box.setCurrentIndex(codes.index(language) if language in codes else 0)
        combo_box.activated.connect(lambda index: on_change(codes[index]))
        note = self.tr(
            "The window changes when Chaffinch next starts. Languages other than English were "
            "translated by an AI model, and may have mistakes."
        )
        row = create_row(Label(self.tr("Language"), wrap=False), combo_box, STRETCH)
        self.setLayout(create_column(row, Label(note, "muted"), spacing=2))
