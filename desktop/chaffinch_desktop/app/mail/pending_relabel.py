"""Asks the user to confirm a bulk relabel that is withheld from training."""

from functools import partial

from PySide6.QtWidgets import QWidget

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.mail.table import Column, MessageTable
from chaffinch_desktop.app.resources import tr
from chaffinch_desktop.app.widgets.controls import create_button
from chaffinch_desktop.app.widgets.dialog import Dialog
from chaffinch_desktop.app.widgets.layout import create_column
from chaffinch_desktop.app.widgets.notice import Notice
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.status import PendingRelabel


class PendingRelabelPrompt(Notice):
    def __init__(self, backend: Backend, marker: MessageMarker) -> None:
        super().__init__()
        self._backend = backend
        self._marker = marker

    def show_question(self, pending_relabel: PendingRelabel | None) -> None:
        if pending_relabel is None:
            self.hide()
            return
        reject_text, confirm_text = _get_answer_texts(pending_relabel)
        self.show_message(
            pending_relabel.question,
            (reject_text, partial(self._submit_answer, pending_relabel, False)),
            (confirm_text, partial(self._submit_answer, pending_relabel, True)),
            (self.tr("See them…"), partial(self._show_messages, self.window(), pending_relabel)),
            severity="warning",
            prominent_count=2,
        )

    def _show_messages(self, parent: QWidget, pending_relabel: PendingRelabel) -> None:
        def answer_and_close(is_confirmed: bool) -> None:
            self._submit_answer(pending_relabel, is_confirmed)
            dialog.accept()

        dialog = Dialog(parent, self.tr("Did you mean to move these?"))
        table = MessageTable(
            self._backend, self.tr("Messages that were moved"), Column.VERDICT, Column.OUTCOME
        )
        table.setSelectionMode(MessageTable.SelectionMode.NoSelection)
        table.show_ids(list(pending_relabel.message_ids))
        explanation = Label(self.tr("Until you answer, Chaffinch learns nothing from it."), "muted")
        reject_text, confirm_text = _get_answer_texts(pending_relabel)
        content = create_column(Label(pending_relabel.question), table, explanation)
        dialog.set_content(
            content,
            reject_text,
            partial(answer_and_close, False),
            create_button(confirm_text, partial(answer_and_close, True)),
        )
        dialog.cancel_button.setText(self.tr("Not now"))
        dialog.open()

    def _submit_answer(self, pending_relabel: PendingRelabel, is_confirmed: bool) -> None:
        def on_answered(_: None) -> None:
            self._marker.report_outcome(outcome)
            self._backend.refresh()

        if is_confirmed:
            outcome = self.tr("Thank you. Chaffinch will learn from them.")
        elif pending_relabel.to_junk:
            outcome = self.tr(
                "They are going back, and Chaffinch has learned nothing from the move."
            )
        else:
            outcome = self.tr("They stay where they are, and Chaffinch still counts them as spam.")
        submit_answer = partial(
            self._backend.service.messages.resolve_pending_relabel, pending_relabel, is_confirmed
        )
        self._backend.submit_write(self, submit_answer, on_answered)


def _get_answer_texts(pending_relabel: PendingRelabel) -> tuple[str, str]:
    if pending_relabel.to_junk:
        return tr("No, put them back"), tr("Yes, they are spam")
    return tr("No, they are spam"), tr("Yes, they are good")
