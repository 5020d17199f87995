"""The file selection dialog."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

FileMode = QFileDialog.FileMode


def open_file_dialog(
    parent: QWidget,
    title: str,
    mode: FileMode,
    on_selected: Callable[[list[Path]], None],
    save_name: str = "",
) -> None:
    """Open a file dialog. If `save_name` is set, it is a save dialog with that default name."""
    dialog = QFileDialog(parent, title, str(Path.home()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(mode)
    if save_name:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(save_name)
    dialog.accepted.connect(lambda: on_selected([Path(path) for path in dialog.selectedFiles()]))
    dialog.open()
