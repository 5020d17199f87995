"""The dialogs that clear senders' mail to the archive, or choose a read-later folder."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.inbox_scan import load_sender_mail
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.widgets.dialog import ask_confirmation
from chaffinch_desktop.app.widgets.notice import NoticeAction
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_desktop.plain_text import sanitize_line
from chaffinch_engine.types.bulk_senders import (
    BulkSender,
    CleanupPlan,
    CleanupUndoRecord,
    SenderGroupUndoRecord,
)
from chaffinch_engine.types.errors import ChaffinchError


class SenderFiling(QObject):
    def __init__(self, backend: Backend, marker: MessageMarker, parent: QWidget) -> None:
        super().__init__(parent)
        self._backend = backend
        self._marker = marker
        self._parent = parent
        self._filing = backend.service.filing
        # The clean-up whose end is still to be reported. Any later outcome supersedes it.
        self._running_cleanup: CleanupUndoRecord | None = None
        marker.outcome_reported.connect(self._forget_cleanup)
        backend.data_changed.connect(self._load_cleared_count)

    def create_clear_actions(self, senders: Sequence[BulkSender]) -> list[NoticeAction]:
        count = sum(sender.inbox_count for sender in senders)
        text = self.tr("Clear %Ln from Inbox…", "", count)
        return [(text, partial(self.start_cleanup, senders))] if count else []

    def start_cleanup(self, senders: Sequence[BulkSender]) -> None:
        plan_cleanup = partial(
            self._backend.run_in_thread,
            self,
            partial(self._filing.plan_cleanup, senders),
            partial(self._confirm_cleanup, senders),
        )
        load_sender_mail(self._parent, self._backend, senders, plan_cleanup)

    def start_read_later(self, senders: Sequence[BulkSender]) -> None:
        self._backend.submit_read(
            self, self._filing.get_read_later_folders, partial(self._ask_for_folder, senders)
        )

    def _confirm_cleanup(self, senders: Sequence[BulkSender], plan: CleanupPlan) -> None:
        if not plan.archives:
            self._marker.report_outcome(self.tr("There is nothing to clear from your Inbox."))
            self._backend.refresh()
            return
        count = len(plan.message_ids)
        if len(senders) == 1:
            question = self.tr("Move %Ln message(s) from {0} to your archive?", "", count).format(
                formatting.format_bulk_sender(senders[0])
            )
        else:
            question = self.tr("Move %Ln message(s) from these senders to your archive?", "", count)
        creation_text = self.tr(
            "{0} has no archive yet, so Chaffinch will create the folder “{1}”."
        )
        ask_confirmation(
            self._parent,
            question,
            self.tr(
                "Receipts, codes, bookings and starred mail stay in your Inbox. "
                "Nothing is deleted or reported as spam."
            ),
            self.tr("Create and move") if plan.missing_archives else self.tr("Move to archive"),
            partial(
                self._backend.run_in_thread,
                self,
                partial(self._filing.clear_inbox, plan),
                self._on_cleared,
            ),
            *(
                Label(sanitize_line(creation_text.format(archive.address, archive.folder)))
                for archive in plan.missing_archives
            ),
        )

    def _on_cleared(self, undo: CleanupUndoRecord) -> None:
        count = len(undo.message_ids)
        text = self.tr("Moving %Ln message(s) to your archive. Starred mail stays.", "", count)
        self._marker.report_undoable_action(
            self._marker.append_deferred_move_hint(text),
            partial(self._filing.undo_cleanup, undo),
            self.tr("Moving the mail back to your Inbox. That can take a while."),
        )
        self._running_cleanup = undo
        self._load_cleared_count()

    def _forget_cleanup(self) -> None:
        self._running_cleanup = None

    def _load_cleared_count(self) -> None:
        if self._running_cleanup:
            count_cleared = partial(self._filing.count_cleared, self._running_cleanup)
            self._backend.submit_read(self, count_cleared, self._report_cleared_count)

    def _report_cleared_count(self, count: int | None) -> None:
        # Clearing the undo stack reports no outcome, and disables the action.
        if count is not None and self._running_cleanup and self._marker.undo_action.isEnabled():
            self._marker.report_outcome(
                self.tr("Moved %Ln message(s) to your archive. Starred mail stays.", "", count),
                (self.tr("Undo"), self._marker.undo_action.trigger),
            )

    def _ask_for_folder(self, senders: Sequence[BulkSender], folders: Sequence[str]) -> None:
        name = senders[0].read_later_folder or next(iter(folders), self.tr("Read later"))
        field = QLineEdit(name)
        field.setAccessibleName(self.tr("Folder"))
        if len(senders) == 1:
            question = self.tr("Read mailings from {0} later?").format(
                formatting.format_bulk_sender(senders[0])
            )
        else:
            question = self.tr("Read mailings from %Ln sender(s) later?", "", len(senders))
        ask_confirmation(
            self._parent,
            question,
            self.tr(
                "New mailings go to this folder, unread. It is created if you do not have it. "
                "Receipts and codes still reach your Inbox."
            ),
            self.tr("Use this folder"),
            lambda: self._set_folder(senders, field.text()),
            field,
        )
        if isinstance(dialog := field.window(), QDialog):
            field.returnPressed.connect(dialog.accept)
        field.setFocus()
        field.selectAll()

    def _set_folder(self, senders: Sequence[BulkSender], folder: str) -> None:
        def on_success(undo: SenderGroupUndoRecord) -> None:
            self._marker.report_undoable_action(
                self.tr("New mailings will go to “{0}”.").format(sanitize_line(folder)),
                partial(self._backend.service.senders.undo_all, undo),
                self.tr("Mail from %Ln sender(s) is treated as before.", "", len(senders)),
                *self.create_clear_actions(senders),
            )

        def on_error(error: ChaffinchError) -> None:
            retry = partial(self.start_read_later, senders)
            self._marker.report_error(error, (self.tr("Choose a folder…"), retry))

        self._backend.run_in_thread(
            self, partial(self._filing.read_later, senders, folder), on_success, on_error
        )
