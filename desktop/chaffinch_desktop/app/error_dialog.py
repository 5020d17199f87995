"""The fatal error dialog. It depends on neither the service nor the main window."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from chaffinch_desktop.app.language import install_language
from chaffinch_desktop.app.resources import load_icon, localize, tr
from chaffinch_desktop.plain_text import sanitize_line
from chaffinch_engine.types.errors import ChaffinchError


def show_error_dialog(error: ChaffinchError, log_path: Path | None) -> None:
    if not QApplication.instance():
        install_language(QApplication([]))
    paragraphs = [localize(error.cause), localize(error.hint)]
    if log_path:
        paragraphs.append(tr("The details are in {0}").format(log_path))
    box = QMessageBox(QMessageBox.Icon.Critical, tr("Chaffinch has a problem"), "")
    box.setWindowIcon(load_icon("chaffinch"))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText("\n\n".join(map(sanitize_line, paragraphs)))
    box.exec()
