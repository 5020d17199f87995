"""Lists spam that is still in the Inbox, and moves it to Junk on request, with undo."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.inbox_scan import InboxTaskProgress
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.mail.table import Column, MessageTable
from chaffinch_desktop.app.resources import load_icon, tr
from chaffinch_desktop.app.widgets.controls import create_button
from chaffinch_desktop.app.widgets.dialog import Dialog
from chaffinch_desktop.app.widgets.layout import STRETCH, create_column, create_panel, create_row
from chaffinch_desktop.app.widgets.notice import EmptyState, Notice
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.service import Service
from chaffinch_engine.types.messages import LabelUndoRecord
from chaffinch_engine.types.senders import MessageCategory


class _Findings(NamedTuple):
    message_ids: list[int]
    transactional_ids: set[int]
    unchecked_count: int


class InboxCleanupPanel(QWidget):
    """Reloads its list only after a check, so that exactly the messages shown are moved."""

    def __init__(self, backend: Backend, marker: MessageMarker, address: str = "") -> None:
        super().__init__()
        self._address = address
        self._backend = backend
        self._marker = marker
        self._excluded_ids: set[int] = set()
        self._unchecked_count = 0
        self._check_notice = Notice()
        self._check_progress = InboxTaskProgress(backend, self.tr("Checking your older mail…"))
        self._check_progress.hide()
        self._empty_state = EmptyState()
        self.table = MessageTable(backend, self.tr("Likely spam in your Inbox"), Column.VERDICT)
        self._intro_label = Label(
            self.tr(
                "This mail in your Inbox looks like spam. Nothing has been moved yet. "
                "To keep a message, select it and choose Not spam or Leave out."
            )
        )
        self._move_button = create_button("", self._move_all)
        self._move_button.setIcon(load_icon("spam"))
        self._ham_button = create_button(self.tr("Not spam"), self._mark_selected_as_ham)
        self._ham_button.setIcon(load_icon("good"))
        self._exclude_button = create_button(self.tr("Leave out"), self._exclude_selected)
        self._buttons = create_panel(
            create_row(self._move_button, self._ham_button, self._exclude_button, STRETCH)
        )
        self._moved_notice = Notice()
        self._results_panel = create_panel(
            create_column(self._intro_label, self.table, self._buttons, self._moved_notice)
        )
        self._results_panel.hide()
        self.setLayout(
            create_column(
                self._check_notice, self._check_progress, self._empty_state, self._results_panel
            )
        )
        self.table.selection_changed.connect(self._show_selection)
        self._check_progress.finished.connect(self.load_messages)
        self._check_progress.failed.connect(self.load_messages)
        self._check_progress.failed.connect(backend.failed)
        backend.data_changed.connect(self._redraw_table)

    def load_messages(self) -> None:
        find = partial(_find_spam, self._backend.service, self._address)
        self._backend.submit_read(self, find, self._show_findings)

    def _check_older_mail(self) -> None:
        self._check_notice.hide()
        self._check_progress.show()
        self._check_progress.button.setFocus()
        # The list grows when the check ends, which could be just before a click on this button.
        self._move_button.setEnabled(False)
        check_for_spam = self._backend.service.inbox.check_for_spam
        self._check_progress.start(partial(check_for_spam, address=self._address))

    def _show_findings(self, findings: _Findings) -> None:
        self._unchecked_count = findings.unchecked_count
        self._check_progress.hide()
        self._move_button.setEnabled(True)
        if findings.unchecked_count and self._backend.status.is_ready:
            self._check_notice.show_message(
                self.tr(
                    "Chaffinch has not checked %Ln older message(s) yet. That can take a while.",
                    "",
                    findings.unchecked_count,
                ),
                (self.tr("Check older mail"), self._check_older_mail),
            )
        self.table.subtitles = dict.fromkeys(
            findings.transactional_ids, self.tr("This may be a receipt, code or booking.")
        )
        self._show_moved(is_moved=False)
        self._show_messages(findings.message_ids)

    def _show_messages(self, ids: list[int]) -> None:
        ids = [message_id for message_id in ids if message_id not in self._excluded_ids]
        if not self._backend.status.is_ready:
            self._empty_state.show_message(
                self.tr("Nothing to tidy up yet"),
                self.tr("Once Chaffinch is ready, it offers to move spam out of your Inbox."),
            )
        elif self._unchecked_count:
            self._empty_state.show_message(
                self.tr("No spam so far"), self.tr("Your older mail has not all been checked.")
            )
        else:
            self._empty_state.show_message(
                self.tr("Your Inbox looks clean"), self.tr("There is nothing to tidy up.")
            )
        self._empty_state.setVisible(not ids)
        self._results_panel.setVisible(bool(ids))
        self._move_button.setText(self.tr("Move %Ln message(s) to Junk", "", len(ids)))
        self.table.show_ids(ids)
        self._show_selection()

    def _redraw_table(self) -> None:
        self.table.show_ids(self.table.ids)

    def _show_selection(self) -> None:
        for button in (self._ham_button, self._exclude_button):
            button.setEnabled(bool(self.table.get_selected_ids()))

    def _mark_selected_as_ham(self) -> None:
        self._marker.mark(self.table.get_selected_ids(), False)
        self._exclude_selected()

    def _exclude_selected(self) -> None:
        self._excluded_ids.update(self.table.get_selected_ids())
        self._show_messages(self.table.ids)

    def _move_all(self) -> None:
        self._buttons.hide()
        move_spam = partial(self._backend.service.inbox.move_spam, self.table.ids)
        # The marker owns the call, so that the move can be undone after this panel has closed.
        self._backend.submit_write(self._marker, move_spam, self._report_move)

    def _report_move(self, undo_record: LabelUndoRecord) -> None:
        message_count = len(undo_record.snapshots)
        text = tr("Moving %Ln message(s) to Junk.", "", message_count)
        self._marker.report_undoable_action(
            text,
            partial(self._backend.service.messages.undo, undo_record),
            tr("Put %Ln message(s) back as before.", "", message_count),
        )
        if isValid(self):
            self._moved_notice.show_message(text, (self.tr("Undo"), self._undo_move))
            self._show_moved(is_moved=True)

    def _undo_move(self) -> None:
        self._marker.undo()
        self._show_moved(is_moved=False)

    def _show_moved(self, *, is_moved: bool) -> None:
        self._intro_label.setVisible(not is_moved)
        self._buttons.setVisible(not is_moved)
        self._moved_notice.setVisible(is_moved)


def _find_spam(service: Service, address: str) -> _Findings:
    """List possible receipts first and then the least certain, where mistakes are most likely."""
    rows = service.messages.get_rows(service.messages.find_inbox_spam(address)[::-1])
    rows = [row for row in rows if not row.is_move_pending]
    transactional_ids = {row.id for row in rows if row.category is MessageCategory.TRANSACTIONAL}
    rows.sort(key=lambda row: row.id not in transactional_ids)
    return _Findings(
        [row.id for row in rows], transactional_ids, service.inbox.count_unchecked(address)
    )


def open_inbox_cleanup(parent: QWidget, backend: Backend, marker: MessageMarker) -> None:
    dialog = Dialog(parent, tr("Tidy up your Inbox"))
    cleanup_panel = InboxCleanupPanel(backend, marker)
    dialog.set_content(cleanup_panel, tr("Done"), dialog.accept)
    dialog.cancel_button.hide()
    cleanup_panel.load_messages()
    dialog.open()
