"""Marks messages as spam or ham, reports the outcome of user actions, and undoes them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.resources import load_icon, localize, tr
from chaffinch_desktop.app.widgets.controls import Callback, create_action
from chaffinch_desktop.app.widgets.notice import NoticeAction
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.messages import LabelUndoRecord
from chaffinch_engine.types.status import Activity


class _UndoEntry(NamedTuple):
    undo: Callback
    undone_text: str  # shown after the undo
    message_ids: Sequence[int] = ()


class MessageMarker(QObject):
    marked = Signal(object, bool)  # emitted before the engine stores the label
    undone = Signal(object)
    outcome_reported = Signal(str, object, str)  # text, notice actions, severity

    def __init__(self, backend: Backend, parent: QObject) -> None:
        super().__init__(parent)
        self._backend = backend
        self._undo_stack: list[_UndoEntry] = []
        self.undo_action = create_action(self, self.tr("Undo"), self.undo, "Ctrl+Z")
        self.undo_action.setEnabled(False)

    def mark(self, ids: Sequence[int], is_spam: bool) -> None:
        messages = self._backend.service.messages
        # Filled by the write queue, so that a mark that is still queued can also be undone.
        undo_records: list[LabelUndoRecord] = []
        self._backend.submit_write(
            self,
            lambda: undo_records.append(messages.mark(ids, is_spam)),
            self._on_success,
            self._on_error,
        )
        self.marked.emit(ids, is_spam)
        if is_spam:
            text = self.tr("Marked %Ln message(s) as spam.", "", len(ids))
        else:
            text = self.tr("Marked %Ln message(s) as not spam.", "", len(ids))
        text = self.append_deferred_move_hint(text)
        undone_text = self.tr("Put %Ln message(s) back as before.", "", len(ids))
        self._push_undo_entry(
            text, _UndoEntry(lambda: list(map(messages.undo, undo_records)), undone_text, ids)
        )

    def append_deferred_move_hint(self, text: str) -> str:
        if self._backend.status.activity in (Activity.WATCHING, Activity.LEARNING):
            return text
        return text + " " + self.tr("Any move that has to wait is made as soon as it can be.")

    def report_undoable_action(
        self, text: str, undo: Callback, undone_text: str, *actions: NoticeAction
    ) -> None:
        """Report a completed action other than a mark, and push `undo` on the undo stack."""
        self._push_undo_entry(text, _UndoEntry(undo, undone_text), *actions)
        self._backend.refresh()

    def report_outcome(self, text: str, *actions: NoticeAction) -> None:
        self.outcome_reported.emit(text, actions, "info")

    def report_error(self, error: ChaffinchError, *actions: NoticeAction) -> None:
        self.outcome_reported.emit(localize(error.message), actions, "error")

    def undo(self) -> None:
        entry = self._undo_stack.pop()
        self.undo_action.setEnabled(bool(self._undo_stack))
        self._backend.submit_write(self, entry.undo, self._on_success, self._on_error)
        self.undone.emit(entry.message_ids)
        self.report_outcome(entry.undone_text)

    def clear_undo_stack(self) -> None:
        """Call when stored messages are replaced: old entries would refer to other messages."""
        self._undo_stack.clear()
        self.undo_action.setEnabled(False)

    def _push_undo_entry(self, text: str, entry: _UndoEntry, *actions: NoticeAction) -> None:
        self._undo_stack.append(entry)
        self.undo_action.setEnabled(True)
        self.report_outcome(text, *actions, (self.tr("Undo"), self.undo_action.trigger))

    def _on_success(self, _: object) -> None:
        self._backend.refresh()

    def _on_error(self, error: ChaffinchError) -> None:
        self._backend.failed.emit(error)
        self._backend.refresh()


def create_marking_actions(parent: QObject, mark: Callable[[bool], None]) -> list[QAction]:
    spam = create_action(parent, tr("Mark as spam"), lambda: mark(True), "Ctrl+J")
    ham = create_action(parent, tr("Not spam"), lambda: mark(False), "Ctrl+Shift+J")
    spam.setIcon(load_icon("spam"))
    ham.setIcon(load_icon("good"))
    return [spam, ham]
