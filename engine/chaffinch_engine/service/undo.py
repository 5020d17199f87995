"""Persistent undo for a front end that exits after each action, such as the command line."""

from dataclasses import astuple
from typing import Any

from chaffinch_engine.service.messages import MessageService
from chaffinch_engine.service.senders import SenderService
from chaffinch_engine.store import Store
from chaffinch_engine.store.labels import deserialize_label
from chaffinch_engine.types.bulk_senders import (
    CleanupUndoRecord,
    SenderGroupUndoRecord,
    SenderUndoRecord,
)
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.messages import LabelUndoRecord, MessageSnapshot
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.senders import AddressBook
from chaffinch_engine.types.text import Text

UndoStep = LabelUndoRecord | SenderGroupUndoRecord | CleanupUndoRecord | AddressBook


class UndoService:
    def __init__(self, store: Store, messages: MessageService, senders: SenderService) -> None:
        self._store = store
        self._messages = messages
        self._senders = senders

    def push(self, step: UndoStep) -> None:
        steps = self._store.undo_steps
        with self._store.transaction():
            match step:
                case LabelUndoRecord(snapshots):
                    steps.push(
                        "messages",
                        [
                            (snapshot, self._get_user_label(snapshot.message_id))
                            for snapshot in snapshots
                        ],
                    )
                case SenderGroupUndoRecord(records):
                    steps.push("senders", [*map(astuple, records)])
                case CleanupUndoRecord(move_ids):
                    steps.push("cleanup", move_ids)
                case AddressBook():
                    steps.push("address-book", step)

    def undo_last(self) -> UndoStep:
        """Undo the most recent step and return it."""
        with self._store.transaction():
            match self._store.undo_steps.pop():
                case "messages", snapshots:
                    return self._undo_messages(snapshots)
                case "sender", fields:  # stored by database format 3
                    return self._undo_senders([fields])
                case "senders", records:
                    return self._undo_senders(records)
                case "cleanup", move_ids:
                    message_ids = self._store.cleanups.enqueue_reversals(move_ids)
                    return CleanupUndoRecord(tuple(move_ids), tuple(message_ids))
                case "address-book", fields:
                    book = AddressBook(*fields)
                    self._store.address_books.remove(book.id)
                    return book
        raise ChaffinchError(
            Text("There is nothing to undo."), Text("Only commands can be undone here.")
        )

    def _undo_messages(self, snapshots: list[Any]) -> LabelUndoRecord:
        """Skip the messages that the user has relabelled since, in any client."""
        undo = LabelUndoRecord(
            tuple(
                MessageSnapshot(message_id, label and deserialize_label(*label), folder, in_junk)
                for (message_id, label, folder, in_junk), user_label in snapshots
                if self._get_user_label(message_id) == user_label
                and self._messages.get_rows([message_id])
            )
        )
        self._messages.undo(undo)
        return undo

    def _undo_senders(self, records: list[Any]) -> SenderGroupUndoRecord:
        undo = SenderGroupUndoRecord(tuple(_deserialize_sender(*fields) for fields in records))
        self._senders.undo_all(undo)
        return undo

    def _get_user_label(self, message_id: int) -> bool | None:
        match self._store.labels.get(message_id):
            case Label(is_spam, LabelSource.USER):
                return is_spam
        return None


def _deserialize_sender(
    key: str, is_list: bool, rule: Any, unsubscriptions: Any, folder: str = ""
) -> SenderUndoRecord:
    previous_rule = rule and Rule(Condition(rule[0]), rule[1], Effect(rule[2]))
    return SenderUndoRecord(key, is_list, previous_rule, tuple(map(tuple, unsubscriptions)), folder)
