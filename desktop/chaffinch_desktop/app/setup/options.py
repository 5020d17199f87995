"""The check boxes for the daily digest and autostart in the wizard's last two steps."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.system.autostart import get_login_item
from chaffinch_desktop.app.widgets.fitting import FlowLayout


class SetupOptions(QWidget):
    def __init__(self, backend: Backend, *, is_first_account: bool) -> None:
        super().__init__()
        self._backend = backend
        self._is_first_account = is_first_account
        self._digest_check_box = QCheckBox(
            self.tr("Put a daily summary in my Inbox when there is mail to check")
        )
        self._autostart_check_box = QCheckBox(self.tr("Start Chaffinch when I log in"))
        self.setLayout(FlowLayout(self._digest_check_box, self._autostart_check_box))
        is_digest_enabled = backend.service.settings.get().daily_digest
        self._digest_check_box.setChecked(is_first_account or is_digest_enabled)
        # `daily_digest` is global: unchecking it here would disable it for the other accounts.
        self._digest_check_box.setVisible(is_first_account or not is_digest_enabled)
        self._autostart_check_box.setChecked(True)
        self._autostart_check_box.setVisible(is_first_account)

    def save_options(self) -> None:
        backend = self._backend
        is_digest_enabled = self._digest_check_box.isChecked()
        backend.apply_setting(
            partial(backend.service.settings.update, daily_digest=is_digest_enabled)
        )
        if self._is_first_account:
            is_enabled = self._autostart_check_box.isChecked()
            backend.submit_write(backend, lambda: get_login_item().set_enabled(is_enabled))
