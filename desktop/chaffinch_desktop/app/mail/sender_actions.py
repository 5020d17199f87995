"""Actions that record the user's decision about bulk senders."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QAction, QDesktopServices
from PySide6.QtWidgets import QWidget

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.mail.sender_filing import SenderFiling
from chaffinch_desktop.app.resources import load_icon
from chaffinch_desktop.app.widgets.controls import create_action
from chaffinch_desktop.app.widgets.dialog import ask_confirmation
from chaffinch_desktop.app.widgets.layout import create_card
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_desktop.plain_text import sanitize_line
from chaffinch_engine.types.bulk_senders import (
    BulkSender,
    SenderDecision,
    SenderGroupUndoRecord,
    SenderUndoRecord,
    UnsubscribeAction,
    UnsubscribeMethod,
)
from chaffinch_engine.types.errors import ChaffinchError

_MAX_LINK_LENGTH = 240


class SenderActions(QObject):
    def __init__(self, backend: Backend, marker: MessageMarker, parent: QWidget) -> None:
        super().__init__(parent)
        self._backend = backend
        self._marker = marker
        self._parent = parent
        self._senders = backend.service.senders
        self._selected: Sequence[BulkSender] = ()
        self._filing = SenderFiling(backend, marker, parent)
        self.allow_action = self._create_action(self.tr("Keep"), self._allow_senders)
        self.read_later_action = self._create_action(
            self.tr("Read later…"), self._filing.start_read_later
        )
        self.block_action = self._create_action(self.tr("Block"), self._block_senders)
        self.unsubscribe_action = self._create_action(
            self.tr("Unsubscribe…"), lambda senders: self._find_unsubscribe_action(senders[0])
        )
        self.clear_inbox_action = self._create_action(
            self.tr("Clear from Inbox…"), self._filing.start_cleanup
        )
        self.reset_action = self._create_action(self.tr("Forget my choice"), self._reset_senders)
        self.allow_action.setIcon(load_icon("good"))
        self.block_action.setIcon(load_icon("spam"))
        self.all_actions = [
            self.allow_action,
            self.read_later_action,
            self.block_action,
            self.unsubscribe_action,
            self.clear_inbox_action,
            self.reset_action,
        ]
        self.show_senders(())

    def show_senders(self, senders: Sequence[BulkSender]) -> None:
        self._selected = senders
        decisions = {sender.decision for sender in senders}
        are_bulk = all(sender.is_bulk for sender in senders)
        self.allow_action.setEnabled(bool(decisions - {SenderDecision.ALLOWED}))
        self.block_action.setEnabled(bool(decisions - {SenderDecision.BLOCKED}))
        self.read_later_action.setVisible(are_bulk)
        self.read_later_action.setEnabled(bool(senders))
        # Each destination needs its own confirmation.
        self.unsubscribe_action.setEnabled(len(senders) == 1 and senders[0].can_unsubscribe)
        self.clear_inbox_action.setVisible(are_bulk or decisions == {SenderDecision.BLOCKED})
        self.clear_inbox_action.setEnabled(any(sender.inbox_count for sender in senders))
        self.reset_action.setVisible(any(decisions))

    def _create_action(self, text: str, handler: Callable[[Sequence[BulkSender]], None]) -> QAction:
        return create_action(
            self, text, lambda: handler(self._selected) if self._selected else None
        )

    def _allow_senders(self, senders: Sequence[BulkSender]) -> None:
        if len(senders) == 1:
            outcome = self.tr("Mail from {0} will stay in your Inbox.")
        else:
            outcome = self.tr("Mail from %Ln sender(s) will stay in your Inbox.", "", len(senders))
        self._submit_decision(self._senders.allow, senders, outcome)

    def _block_senders(self, senders: Sequence[BulkSender]) -> None:
        sender, outcome = senders[0], self.tr("New mail from {0} will go to Junk.")
        if len(senders) > 1:
            outcome = self.tr(
                "Mailings from %Ln sender(s) will go to Junk. Receipts and codes still reach you.",
                "",
                len(senders),
            )
        elif sender.is_message_exempt:
            outcome = self.tr(
                "Only mailings from {0} will go to Junk. Receipts and codes still reach you. "
                "If this message is a scam, mark it as spam."
            )
        elif sender.is_bulk and not sender.is_list:
            outcome = self.tr(
                "Mailings from {0} will go to Junk. Receipts and codes still reach you."
            )
        self._submit_decision(self._senders.block, senders, outcome, is_blocked=True)

    def _reset_senders(self, senders: Sequence[BulkSender]) -> None:
        if len(senders) == 1:
            outcome = self.tr("Mail from {0} will be judged like any other.")
        else:
            outcome = self.tr(
                "Mail from %Ln sender(s) will be judged like any other.", "", len(senders)
            )
        self._submit_decision(self._senders.reset, senders, outcome)

    def _submit_decision(
        self,
        decide: Callable[[BulkSender], SenderUndoRecord],
        senders: Sequence[BulkSender],
        outcome: str,
        *,
        is_blocked: bool = False,
    ) -> None:
        self._backend.submit_write(
            self,
            partial(self._senders.apply_to_all, decide, senders),
            partial(self._report_outcome, senders, outcome, is_blocked),
        )

    def _report_outcome(
        self,
        senders: Sequence[BulkSender],
        outcome: str,
        is_blocked: bool,
        undo: SenderGroupUndoRecord,
    ) -> None:
        """`{0}` in `outcome` is the first sender's name."""
        name = formatting.format_bulk_sender(senders[0])
        if len(senders) == 1:
            undone_text = self.tr("Mail from {0} is treated as before.").format(name)
        else:
            undone_text = self.tr("Mail from %Ln sender(s) is treated as before.", "", len(senders))
        self._marker.report_undoable_action(
            outcome.format(name),
            partial(self._senders.undo_all, undo),
            undone_text,
            *(self._filing.create_clear_actions(senders) if is_blocked else ()),
        )

    def _find_unsubscribe_action(self, sender: BulkSender, one_click: bool = True) -> None:
        find = partial(self._senders.get_unsubscribe_action, sender, one_click=one_click)
        self._backend.submit_write(self, find, self._confirm_unsubscribe)

    def _confirm_unsubscribe(self, unsubscribe_action: UnsubscribeAction) -> None:
        explanation, button_text = {
            UnsubscribeMethod.ONE_CLICK: (
                self.tr(
                    "Chaffinch will send one request to {0}. The link below tells them who is "
                    "leaving, and they see your internet address. Nothing else is sent. "
                    "The request cannot be called back."
                ),
                self.tr("Unsubscribe"),
            ),
            UnsubscribeMethod.LINK: (
                self.tr(
                    "Your browser will open a page at {0}, where you finish unsubscribing. "
                    "Go on only if that looks like the sender’s own site or mailing service."
                ),
                self.tr("Open the page"),
            ),
            UnsubscribeMethod.MAILTO: (
                self.tr("Your mail program will open a message to {0}, for you to send."),
                self.tr("Open the message"),
            ),
        }[unsubscribe_action.method]
        grace_period_text = self.tr("Mailings that still come after a few days go to Junk.")
        if self._backend.demo:
            grace_period_text += " " + self.tr("In this demo, nothing is sent or opened.")
        link = unsubscribe_action.target[:_MAX_LINK_LENGTH] + "…" * (
            len(unsubscribe_action.target) > _MAX_LINK_LENGTH
        )
        ask_confirmation(
            self._parent,
            self.tr("Unsubscribe from {0}?").format(
                formatting.format_bulk_sender(unsubscribe_action.sender)
            ),
            explanation.format(sanitize_line(unsubscribe_action.destination)),
            button_text,
            partial(self._unsubscribe, unsubscribe_action),
            create_card(Label(sanitize_line(link), "muted")),
            Label(grace_period_text),
        )

    def _unsubscribe(self, unsubscribe_action: UnsubscribeAction) -> None:
        def on_error(error: ChaffinchError) -> None:
            try_other_method = partial(
                self._find_unsubscribe_action, unsubscribe_action.sender, one_click=False
            )
            self._marker.report_error(error, (self.tr("Try another way…"), try_other_method))

        if unsubscribe_action.method is UnsubscribeMethod.ONE_CLICK:
            self._marker.report_outcome(
                self.tr("Asking {0}…").format(sanitize_line(unsubscribe_action.destination))
            )
        elif not (self._backend.demo or QDesktopServices.openUrl(QUrl(unsubscribe_action.target))):
            cause = self.tr("This computer has no program set up to open that.")
            self._marker.report_error(ChaffinchError(cause, self.tr("You can block the sender.")))
            return
        unsubscribe = partial(self._senders.unsubscribe, unsubscribe_action)
        self._backend.run_in_thread(
            self, unsubscribe, partial(self._on_unsubscribed, unsubscribe_action), on_error
        )

    def _on_unsubscribed(
        self, unsubscribe_action: UnsubscribeAction, undo: SenderUndoRecord
    ) -> None:
        if unsubscribe_action.method is UnsubscribeMethod.ONE_CLICK:
            outcome = self.tr("You are unsubscribed from {0}.")
            self._marker.report_outcome(
                outcome.format(formatting.format_bulk_sender(unsubscribe_action.sender)),
                *self._filing.create_clear_actions([unsubscribe_action.sender]),
            )
            self._backend.refresh()
        else:
            outcome = self.tr("Finish unsubscribing from {0} in the window that has opened.")
            self._report_outcome(
                [unsubscribe_action.sender], outcome, True, SenderGroupUndoRecord((undo,))
            )
