"""A dismissible warning that an important folder is not used. Settings always shows it."""

from functools import partial
from zlib import crc32

from PySide6.QtCore import QSettings

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.resources import localize
from chaffinch_desktop.app.setup.account_dialogs import edit_folders
from chaffinch_desktop.app.widgets.controls import Callback
from chaffinch_desktop.app.widgets.notice import Notice


class FolderWarningNotice(Notice):
    def __init__(self, backend: Backend, on_change: Callback) -> None:
        super().__init__()
        self._backend = backend
        self._on_change = on_change
        path = backend.service.data_directory / "window.ini"
        self._dismissed_warnings = QSettings(str(path), QSettings.Format.IniFormat, self)
        self._dismissed_warnings.beginGroup("dismissed")

    def show_status(self) -> None:
        for account in self._backend.status.accounts:
            for warning in account.folder_warnings:
                # The key is derived from the English text, so it outlasts a change of language.
                text = f"{account.address}: {warning}"
                if not self._dismissed_warnings.contains(
                    key := str(crc32(text.encode(errors="replace")))
                ):
                    edit = partial(edit_folders, self.window(), self._backend, account.address)
                    dismiss = partial(self._dismiss_warning, key)
                    self.show_message(
                        f"{account.address}: {localize(warning)}",
                        (self.tr("Folders…"), edit),
                        (self.tr("Dismiss"), dismiss),
                    )
                    return
        self.hide()

    def _dismiss_warning(self, key: str) -> None:
        self._dismissed_warnings.setValue(key, True)
        self._on_change()
