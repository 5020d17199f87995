"""Banners above the current page for errors and states that prevent filtering."""

from PySide6.QtWidgets import QWidget

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.folder_warning import FolderWarningNotice
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.mail.pending_relabel import PendingRelabelPrompt
from chaffinch_desktop.app.pages.page import MARGIN
from chaffinch_desktop.app.resources import localize
from chaffinch_desktop.app.setup.account_dialogs import create_recovery_actions
from chaffinch_desktop.app.widgets.controls import Callback
from chaffinch_desktop.app.widgets.layout import create_column
from chaffinch_desktop.app.widgets.notice import Notice
from chaffinch_engine.types.status import AccountStatus, Activity

# Leaves room for the page when, for example, five accounts are offline at once.
_MAX_ERROR_BANNERS = 2


class Banners(QWidget):
    def __init__(self, backend: Backend, marker: MessageMarker, add_account: Callback) -> None:
        super().__init__()
        self._backend = backend
        self._add_account = add_account
        self._error_notices = [Notice() for _ in range(_MAX_ERROR_BANNERS)]
        self._general_notice = Notice()
        self._relabel_prompt = PendingRelabelPrompt(backend, marker)
        self._folder_warning = FolderWarningNotice(backend, self.show_status)
        self._notices = (
            *self._error_notices,
            self._general_notice,
            self._relabel_prompt,
            self._folder_warning,
        )
        layout = create_column(*self._notices, spacing=6)
        layout.setContentsMargins(MARGIN, 12, MARGIN, 0)
        self.setLayout(layout)

    def show_status(self) -> None:
        accounts = sorted(
            self._backend.status.accounts,
            key=lambda account: account.activity is not Activity.ACTION_REQUIRED,
        )
        account_errors = [(account, account.error) for account in accounts if account.error]
        for notice in self._error_notices[len(account_errors) :]:
            notice.hide()
        for notice, (account, error) in zip(self._error_notices, account_errors, strict=False):
            notice.show_message(
                self._prefix_with_address(account, localize(error.message)),
                *create_recovery_actions(self.window(), self._backend, account.address, error),
                severity="error" if account.activity is Activity.ACTION_REQUIRED else "warning",
            )
        self._show_general_notice(bool(account_errors))
        self._relabel_prompt.show_question(self._backend.status.pending_relabel)
        self._folder_warning.show_status()
        self.setVisible(not all(notice.isHidden() for notice in self._notices))

    def _prefix_with_address(self, account: AccountStatus, text: str) -> str:
        return text if account.address in text else f"{account.address}: {text}"

    def _show_general_notice(self, has_account_error: bool) -> None:
        backend, status, show_message = (
            self._backend,
            self._backend.status,
            self._general_notice.show_message,
        )
        backfill_progress = [
            account.backfill_progress for account in status.accounts if account.backfill_progress
        ]
        if backend.start_error:
            self._general_notice.show_error(
                backend.start_error, (self.tr("Try again"), backend.start_watching)
            )
        elif status.error:
            self._general_notice.show_error(status.error)
        elif not status.accounts:
            show_message(
                self.tr("Add your mail account, and Chaffinch starts to learn."),
                (self.tr("Add an account…"), self._add_account),
            )
        elif backend.is_paused:
            show_message(
                self.tr("Chaffinch is paused. New spam stays in your Inbox until you resume."),
                (self.tr("Resume"), backend.toggle_pause),
                severity="warning",
            )
        elif backfill_progress:
            progress = formatting.format_progress(*map(sum, zip(*backfill_progress, strict=True)))
            show_message(self.tr("Chaffinch is learning from your mail. {0}").format(progress))
        elif not status.is_ready and not has_account_error:
            training_text = self.tr(
                "Chaffinch is getting ready, and will start to filter in a moment."
            )
            show_message(formatting.format_training_shortfall(status) or training_text)
        elif until := backend.expecting_until:
            expecting_text = self.tr(
                "You are expecting a message. Until {0}, what looks like spam stays in your "
                "Inbox, and you are told of whatever your provider puts in Junk."
            )
            show_message(
                expecting_text.format(formatting.format_time_of_day(until)),
                (self.tr("It has come"), backend.toggle_expecting),
            )
        else:
            self._general_notice.hide()
