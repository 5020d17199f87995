"""Message listing, message details, and user labels."""

from collections.abc import Sequence
from operator import itemgetter

from chaffinch_engine.store import Store
from chaffinch_engine.store.listing import StoredMessageRow
from chaffinch_engine.sync.state import corrections
from chaffinch_engine.types.classification import ClassificationResult, VerdictSource
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.labels import Label, LabelSource, Verdict
from chaffinch_engine.types.messages import (
    FolderCategory,
    LabelUndoRecord,
    MessageDetail,
    MessageQuery,
    MessageRow,
    MessageSnapshot,
    SortKey,
)
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.status import PendingRelabel
from chaffinch_engine.types.text import Text
from chaffinch_engine.verdicts.classification_service import ClassificationService
from chaffinch_engine.verdicts.policy_inputs import load_message


class MessageService:
    def __init__(self, store: Store, classification: ClassificationService) -> None:
        self._store = store
        self._classification = classification

    def find_ids(self, query: MessageQuery) -> list[int]:
        if query.verdict is None and query.sort is not SortKey.SCORE:
            return self._store.listing.find_ids(query)
        matches = self._classification.find_verdicts(query)
        if query.sort is SortKey.SCORE:
            matches.sort(key=itemgetter(0), reverse=query.descending)
        return [
            message_id for _, verdict, message_id in matches if query.verdict in (None, verdict)
        ]

    def get_rows(self, message_ids: Sequence[int]) -> list[MessageRow]:
        with self._store.transaction(read_only=True):
            results = self._classification.get_stored_results(message_ids)
            return [
                _build_row(stored, results[stored.id])
                for stored in self._store.listing.get_rows(message_ids)
            ]

    def get_detail(self, message_id: int) -> MessageDetail:
        with self._store.transaction(read_only=True):
            if not (stored := self._store.listing.get_rows([message_id])):
                raise ChaffinchError(
                    Text("Chaffinch no longer has this message."), Text("Choose another.")
                )
            classified = self._classification.get_stored_results_with_inputs([message_id])[
                message_id
            ]
        row = _build_row(stored[0], classified.result)
        if not (message := load_message(self._store, message_id)):
            return MessageDetail(row, "", (), (), row.list_id, None)
        return MessageDetail(
            row=row,
            text=message.text,
            links=message.links,
            attachments=tuple(
                attachment.name or attachment.content_type for attachment in message.attachments
            ),
            list_id=message.list_id,
            explanation=self._classification.explain_stored_result(message, classified),
        )

    def mark(self, message_ids: Sequence[int], is_spam: bool) -> LabelUndoRecord:
        """Label the messages now, and queue their moves until each account is reachable."""
        reason = MoveReason.MARKED_SPAM if is_spam else MoveReason.MARKED_HAM
        with self._store.transaction():
            rows = self._store.listing.get_rows(message_ids)
            corrections.apply_labels(
                self._store, {row.id: Label(is_spam, LabelSource.USER) for row in rows}
            )
            for row in rows:
                self._enqueue_move(row.id, reason, to_junk=is_spam)
        return LabelUndoRecord(
            tuple(
                MessageSnapshot(
                    row.id, row.label, row.folder, row.folder_category is FolderCategory.JUNK
                )
                for row in rows
            )
        )

    def undo(self, undo: LabelUndoRecord) -> None:
        with self._store.transaction():
            corrections.restore_labels(
                self._store, {snapshot.message_id: snapshot.label for snapshot in undo.snapshots}
            )
            for message_id, _, folder, in_junk in undo.snapshots:
                self._enqueue_move(message_id, MoveReason.UNDONE, to_junk=in_junk, target=folder)

    def resolve_pending_relabel(self, relabel: PendingRelabel, is_confirmed: bool) -> None:
        """Resolve `relabel`. If it is not confirmed, move the junked messages back."""
        corrections.resolve_pending_relabel(self._store, relabel, is_confirmed)

    def find_inbox_spam(self, address: str = "") -> list[int]:
        """Return unmoved Inbox messages classified as spam, highest probability first."""
        spam_ids = self.find_ids(
            MessageQuery(
                folder_category=FolderCategory.INBOX, verdict=Verdict.SPAM, address=address
            )
        )
        suspects = [
            (result.probability, message_id)
            for message_id, result in self._classification.get_stored_results(spam_ids).items()
            if result.verdict_source is not VerdictSource.USER
        ]
        return [message_id for _, message_id in sorted(suspects, key=itemgetter(0), reverse=True)]

    def _enqueue_move(
        self, message_id: int, reason: MoveReason, *, to_junk: bool, target: str = ""
    ) -> None:
        store = self._store
        for account_id in store.message_states.get_account_ids(message_id):
            store.moves.enqueue(account_id, message_id, reason, to_junk=to_junk, target=target)


def _build_row(stored: StoredMessageRow, result: ClassificationResult) -> MessageRow:
    return MessageRow(
        id=stored.id,
        address=stored.address,
        folder=stored.folder,
        folder_category=stored.folder_category,
        sender=stored.sender,
        sender_name=stored.sender_name,
        subject=stored.subject,
        received=stored.received,
        label=stored.label,
        last_move=stored.last_move,
        is_move_pending=stored.is_move_pending,
        category=stored.category,
        list_id=stored.list_id,
        probability=None if result.score is None else result.probability,
        verdict=result.verdict,
        verdict_source=result.verdict_source,
        rule=result.rule,
        restore_reason=result.restore_reason,
        warning=result.warning,
        authentication_status=result.authentication_status,
        reputation=result.reputation,
        is_known_ham=result.is_known_ham,
    )
