"""Dialogs that edit, repair and remove an account."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.resources import tr
from chaffinch_desktop.app.setup.folders import FoldersForm
from chaffinch_desktop.app.setup.sign_in import SignInForm, SignInResult
from chaffinch_desktop.app.widgets.dialog import Dialog, ask_confirmation
from chaffinch_desktop.app.widgets.notice import NoticeAction
from chaffinch_engine.types.accounts import Account, FolderOptions
from chaffinch_engine.types.errors import (
    ChaffinchError,
    JunkFolderUnknownError,
    KeyringUnavailableError,
    SignInRejectedError,
    TemporaryError,
    UntrustedCertificateError,
)


class _AccountDialog(Dialog):
    def __init__(self, parent: QWidget, backend: Backend, title: str) -> None:
        super().__init__(parent, title)
        self.backend = backend
        self.accounts = backend.service.accounts

    def save_account(self, account: Account, secret: str | None) -> None:
        def update_account() -> None:
            self.accounts.update(account, secret)
            self.accounts.retry(account.address)

        self.notice.show_message(self.tr("Saving…"))
        self.main_button.setEnabled(False)
        self.backend.run_in_thread(self, update_account, lambda _: self.accept(), self.show_error)

    def show_error(self, error: ChaffinchError) -> None:
        self.main_button.setEnabled(True)
        self.notice.show_error(error)


class FoldersDialog(_AccountDialog):
    def __init__(
        self, parent: QWidget, backend: Backend, account: Account, secret: str | None = None
    ) -> None:
        super().__init__(parent, backend, tr("Folders"))
        self.title.setText(self.tr("Folders of {0}").format(account.address))
        self._secret = secret
        self._form = FoldersForm(account)
        self.set_content(self._form, self.tr("Save"), self._submit_form)
        self.notice.show_message(self.tr("Fetching your folders…"))
        check = partial(self.accounts.validate, account, secret)
        backend.run_in_thread(self, check, self._show_folders, self.show_error)

    def _show_folders(self, folders: FolderOptions) -> None:
        self.notice.hide()
        self._form.set_folders(folders)

    def _submit_form(self) -> None:
        try:
            self.save_account(self._form.get_account(), self._secret)
        except ChaffinchError as error:
            self.show_error(error)


class SignInDialog(_AccountDialog):
    def __init__(self, parent: QWidget, backend: Backend, account: Account) -> None:
        super().__init__(parent, backend, tr("Sign in again"))
        self._parent = parent
        self.form = SignInForm(backend, self.notice, account, is_new=False)
        self.set_content(self.form, self.tr("Sign in"), self.form.submit)
        self.form.busy_changed.connect(self.main_button.setDisabled)
        self.form.signed_in.connect(self._on_signed_in)
        self.form.focus_first_empty_field()
        discover = partial(self.accounts.discover, account.address)
        # Ignore errors: discovery only adds help text here.
        backend.run_in_thread(self, discover, self.form.apply_discovery, lambda _: None)

    def _on_signed_in(self, result: SignInResult) -> None:
        account, folders = result.account, result.folders
        if folders.junk and {*account.watched_folders, *account.ham_folders} <= {*folders.names}:
            self.save_account(account, result.secret)
        else:
            self.accept()
            FoldersDialog(self._parent, self.backend, account, result.secret).open()


def edit_sign_in(parent: QWidget, backend: Backend, address: str) -> SignInDialog:
    dialog = SignInDialog(parent, backend, backend.service.accounts.get(address))
    dialog.open()
    return dialog


def edit_folders(parent: QWidget, backend: Backend, address: str) -> None:
    FoldersDialog(parent, backend, backend.service.accounts.get(address)).open()


def create_recovery_actions(
    parent: QWidget, backend: Backend, address: str, error: ChaffinchError
) -> list[NoticeAction]:
    """Return the notice actions that may resolve `error`, most likely first."""
    retry = partial(backend.submit_write, backend, partial(backend.service.accounts.retry, address))
    sign_in = partial(edit_sign_in, parent, backend, address)
    actions: list[NoticeAction] = [(tr("Try again"), retry)]
    if isinstance(error, SignInRejectedError):
        actions.insert(0, (tr("Sign in…"), sign_in))
    elif isinstance(error, UntrustedCertificateError):
        actions.append((tr("Check the server…"), sign_in))
    elif isinstance(error, JunkFolderUnknownError):
        actions.insert(0, (tr("Choose Junk…"), partial(edit_folders, parent, backend, address)))
    elif not isinstance(error, TemporaryError | KeyringUnavailableError):
        actions.append((tr("Sign in…"), sign_in))
    return actions


def confirm_account_removal(
    parent: QWidget, backend: Backend, marker: MessageMarker, address: str
) -> None:
    def remove_account() -> None:
        marker.clear_undo_stack()
        removal = partial(backend.service.accounts.remove, address, erase.isChecked())
        backend.run_in_thread(backend, removal, lambda _: backend.refresh())

    erase = QCheckBox(tr("Also erase what Chaffinch stored and learned from it"))
    detail = tr("Chaffinch stops filtering it and forgets its password. Your mail is not touched.")
    ask_confirmation(
        parent, tr("Remove {0}?").format(address), detail, tr("Remove"), remove_account, erase
    )
