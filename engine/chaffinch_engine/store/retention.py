"""Eviction of stored messages at the size limits, and erasure on request."""

from collections import deque

from chaffinch_engine.policy.suspected_false_positives import JUNK_RETENTION_SECONDS
from chaffinch_engine.store.database import Database
from chaffinch_engine.store.messages import MessageRepository
from chaffinch_engine.store.moves import MoveRepository
from chaffinch_engine.store.sql import CLEAR_LABELS, IS_TRAINING_EXAMPLE
from chaffinch_engine.types.labels import LabelSource

MAX_CONTENT_BYTES = 90_000_000
# The rest of MAX_CONTENT_BYTES is reserved for recent mail, which the user may still label.
EXAMPLE_BYTES_FRACTION = 0.9
MAX_UNLABELLED_WITH_CONTENT = 5_000
MAX_EXAMPLE_COUNT = 30_000
MAX_ROWS_WITHOUT_CONTENT = 50_000
_LOW_WATERMARK_FRACTION = 0.95  # evict below the limit, because each eviction forces a retrain

_HAS_NO_MOVE_IN_FLIGHT = "id NOT IN (SELECT message_id FROM moves WHERE state = 'sent')"
_EVICTION_TIERS = (
    f"trust = {LabelSource.SELF_TRAINED}",
    f"trust = {LabelSource.INFERRED}",
    f"trust = {LabelSource.USER} AND imported",
    f"trust = {LabelSource.USER}",
)


class RetentionRepository:
    def __init__(self, database: Database, messages: MessageRepository) -> None:
        self._db = database
        self._messages = messages

    def enforce_limits(self) -> None:
        with self._db.transaction():
            example_bytes = self._db.fetch_value(
                "SELECT total(extract_size) FROM messages WHERE trust IS NOT NULL"
            )
            available_bytes = MAX_CONTENT_BYTES - min(
                example_bytes, MAX_CONTENT_BYTES * EXAMPLE_BYTES_FRACTION
            )
            self._evict_unlabelled(available_bytes)
            self._evict_examples(example_bytes)
            # User-labelled rows are deleted last: an unjunked message must never be moved again.
            self._db.execute(
                f"""DELETE FROM messages WHERE {_HAS_NO_MOVE_IN_FLIGHT} AND id IN (
                SELECT id FROM messages WHERE NOT extract_size
                ORDER BY trust IS {LabelSource.USER} DESC, received DESC, id DESC
                LIMIT -1 OFFSET ?)""",
                MAX_ROWS_WITHOUT_CONTENT,
            )
        self._db.release_free_pages()

    def erase_account(self, account_id: int) -> None:
        """Delete the messages that have been only in this account."""
        self._db.execute(
            """DELETE FROM messages WHERE id IN (SELECT message_id FROM placements
            GROUP BY 1 HAVING count(*) = 1 AND min(account_id) = ?)""",
            account_id,
        )
        self._db.execute("DELETE FROM undo_steps")

    def erase_training(self) -> None:
        """Delete all training data. Accounts, rules and in-flight moves are preserved."""
        self._db.execute(f"DELETE FROM messages WHERE {_HAS_NO_MOVE_IN_FLIGHT}")
        self._db.execute(CLEAR_LABELS)
        self._db.execute("DELETE FROM correspondents")
        self._db.execute("DELETE FROM undo_steps")
        self._db.execute(
            "DELETE FROM folders WHERE account_id NOT IN"
            " (SELECT account_id FROM moves WHERE state = 'sent')"
        )
        self._db.execute(
            "UPDATE accounts SET trained = 0, training_bytes = 0, revision = revision + 1"
        )

    def _evict_unlabelled(self, max_bytes: float) -> None:
        """Evict from the longer queue, so that mail that may be reverted retains up to half."""
        moves, since = MoveRepository(self._db), self._db.get_time() - JUNK_RETENTION_SECONDS
        revertible_ids = {
            message_id
            for account_id in self._db.fetch_column("SELECT id FROM accounts")
            for message_id in moves.get_auto_junked_ids(account_id, since)
        }
        unlabelled = self._get_eviction_queue("trust IS NULL")
        queues = (
            deque(entry for entry in unlabelled if entry[0] not in revertible_ids),
            deque(entry for entry in unlabelled if entry[0] in revertible_ids),
        )
        size = sum(size for _, size in unlabelled)
        while sum(map(len, queues)) > MAX_UNLABELLED_WITH_CONTENT or size > max_bytes:
            size -= self._evict_oldest(max(queues, key=len))

    def _evict_examples(self, size: float) -> None:
        count = self._db.fetch_value(f"SELECT count(*) FROM messages WHERE {IS_TRAINING_EXAMPLE}")
        max_bytes = MAX_CONTENT_BYTES * EXAMPLE_BYTES_FRACTION
        if count <= MAX_EXAMPLE_COUNT and size <= max_bytes:
            return
        for tier in _EVICTION_TIERS:
            class_queues = [
                self._get_eviction_queue(f"{tier} AND is_spam = {is_spam}") for is_spam in (0, 1)
            ]
            while any(class_queues):
                if (
                    count <= MAX_EXAMPLE_COUNT * _LOW_WATERMARK_FRACTION
                    and size <= max_bytes * _LOW_WATERMARK_FRACTION
                ):
                    return
                size -= self._evict_oldest(max(class_queues, key=len))
                count -= 1

    def _get_eviction_queue(self, condition: str) -> deque[tuple[int, int]]:
        return deque(
            self._db.fetch_rows(
                f"""SELECT id, extract_size FROM messages WHERE extract_size AND {condition}
                ORDER BY iif(trust = {LabelSource.USER}, labelled_at, received), id"""
            )
        )

    def _evict_oldest(self, queue: deque[tuple[int, int]]) -> int:
        message_id, size = queue.popleft()
        self._messages.delete_content(message_id)
        return size
