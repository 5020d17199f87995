"""The page for accounts, preferences and training data."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QLayout

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.pages.language_choice import LanguageChoice
from chaffinch_desktop.app.pages.page import Page
from chaffinch_desktop.app.pages.training import TrainingCard
from chaffinch_desktop.app.setup.account_dialogs import (
    confirm_account_removal,
    edit_folders,
    edit_sign_in,
)
from chaffinch_desktop.app.setup.wizard import SetupWizard
from chaffinch_desktop.app.system.autostart import get_login_item
from chaffinch_desktop.app.widgets.controls import create_button, create_check_box
from chaffinch_desktop.app.widgets.layout import (
    STRETCH,
    create_card,
    create_column,
    create_row,
    update_tab_order,
)
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.status import AccountStatus, Activity
from chaffinch_engine.types.text import join_texts


class _AccountRow(QFrame):
    def __init__(self, page: Page, address: str) -> None:
        super().__init__()
        backend = page.backend
        self.state_label = Label(role="muted")
        folders = create_button(self.tr("Folders…"), partial(edit_folders, page, backend, address))
        sign_in = create_button(self.tr("Sign-in…"), partial(edit_sign_in, page, backend, address))
        remove = create_button(
            self.tr("Remove…"),
            partial(confirm_account_removal, page, backend, page.marker, address),
        )
        for account_button in (folders, sign_in, remove):
            account_button.setAccessibleDescription(address)
        for account_button in (sign_in, remove):
            account_button.setDisabled(backend.demo)
        self.warnings_label = Label()
        texts = create_column(
            Label(address, "strong"), self.state_label, self.warnings_label, spacing=0
        )
        self.setLayout(create_row(texts, folders, sign_in, remove, stretched=texts))


def _create_described_option(option: QCheckBox, text: str) -> QLayout:
    description = Label(text, "muted")
    description.setContentsMargins(25, 0, 0, 0)  # aligned with the check box's text
    option.setAccessibleDescription(text)
    return create_column(option, description, spacing=0)


class SettingsPage(Page):
    def __init__(self, backend: Backend, marker: MessageMarker) -> None:
        super().__init__(backend, marker)
        self._rows: dict[str, _AccountRow] = {}
        self._accounts_layout = create_column()
        add = create_button(
            self.tr("Add an account…"), lambda: SetupWizard(self, backend, marker).open()
        )
        settings = self.service.settings
        self._restore_check_box = self._create_setting_check_box(
            self.tr("Bring good mail back from Junk"),
            lambda is_on: settings.update(auto_restore=is_on),
        )
        self._digest_check_box = self._create_setting_check_box(
            self.tr("Put a daily summary in my Inbox"),
            lambda is_on: settings.update(daily_digest=is_on),
        )
        self._pretrained_check_box = self._create_setting_check_box(
            self.tr("Use what Chaffinch already knows about spam"),
            lambda is_on: settings.update(use_pretrained=is_on),
        )
        self._notify_check_box = self._create_setting_check_box(
            self.tr("Tell me now and then how much spam was moved"),
            lambda is_on: settings.update(notify_of_spam=is_on),
        )
        self._autostart_check_box = create_check_box(
            self.tr("Start Chaffinch when I log in"), self._set_autostart
        )
        for widget in (add, self._autostart_check_box):
            widget.setDisabled(backend.demo)
        self.training_card = TrainingCard(backend, marker)
        general = create_column(
            _create_described_option(
                self._digest_check_box,
                self.tr(
                    "It lists possible scams and good mail in Junk, so that you see them on your "
                    "phone too. There is none on a day with nothing to check."
                ),
            ),
            _create_described_option(
                self._restore_check_box,
                self.tr(
                    "For new mail that answers yours, or that your provider confirms is from "
                    "someone you know."
                ),
            ),
            _create_described_option(
                self._pretrained_check_box,
                self.tr(
                    "With this, it can filter even if your Junk is empty. What it learns from "
                    "your own mail counts for more."
                ),
            ),
            _create_described_option(
                self._notify_check_box,
                self.tr(
                    "You are always told of possible scams, of good mail in Junk, and when "
                    "filtering stops."
                ),
            ),
            self._autostart_check_box,
            LanguageChoice(
                settings.get().language,
                lambda code: backend.apply_setting(partial(settings.set_language, code)),
            ),
        )
        privacy = self.tr(
            "Your mail is judged on this computer, and none of it is sent anywhere. Chaffinch "
            "connects to your mail provider, and at setup looks up its settings. When you choose "
            "to unsubscribe, it sends one request to the link that the sender gave, which tells "
            "them who is leaving and shows your internet address."
        )
        storage_text = self.tr("Chaffinch keeps its data in {0} and its log in {1}.")
        self.set_content(
            create_card(
                create_row(Label(self.tr("Accounts"), "heading"), STRETCH, add),
                self._accounts_layout,
            ),
            create_card(Label(self.tr("Preferences"), "heading"), general),
            self.training_card,
            create_card(
                Label(self.tr("Privacy"), "heading"),
                Label(privacy),
                Label(
                    storage_text.format(self.service.data_directory, self.service.log_file), "muted"
                ),
            ),
            STRETCH,
            is_scrollable=True,
        )
        backend.status_changed.connect(self.refresh_if_visible)

    def refresh(self) -> None:
        settings = self.service.settings.get()
        self._restore_check_box.setChecked(settings.auto_restore)
        self._digest_check_box.setChecked(settings.daily_digest)
        self._pretrained_check_box.setChecked(settings.use_pretrained)
        self._notify_check_box.setChecked(settings.notify_of_spam)
        self._autostart_check_box.setChecked(
            not self.backend.demo and get_login_item().is_enabled()
        )
        accounts = {account.address: account for account in self.service.accounts.get_all()}
        for address in self._rows.keys() - accounts.keys():
            self._rows.pop(address).deleteLater()
        statuses = {status.address: status for status in self.backend.status.accounts}
        for address, account in accounts.items():
            if address not in self._rows:
                self._rows[address] = _AccountRow(self, address)
                self._accounts_layout.addWidget(self._rows[address])
                update_tab_order(self.window())
            status = statuses.get(address) or AccountStatus(address, Activity.CONNECTING)
            details = [
                formatting.format_activity(
                    formatting.get_effective_activity(status.activity, self.backend.status)
                )
            ]
            details.append(self.tr("moves nothing") if account.watch_only else account.server.host)
            self._rows[address].state_label.setText(" · ".join(details))
            self._rows[address].warnings_label.setText(join_texts(status.folder_warnings, "\n"))
            self._rows[address].warnings_label.setVisible(bool(status.folder_warnings))

    def _create_setting_check_box(self, text: str, change: Callable[[bool], object]) -> QCheckBox:
        return create_check_box(
            text, lambda is_on: self.backend.apply_setting(partial(change, is_on))
        )

    def _set_autostart(self, enabled: bool) -> None:
        self.backend.submit_write(
            self, lambda: get_login_item().set_enabled(enabled), lambda _: self.refresh()
        )
