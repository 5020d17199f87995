"""Messages by identity: their summary fields, truncated content, cached features and scores."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, Self

from isal import isal_zlib  # zlib's format, at five times its speed

from chaffinch_engine.mail.identity import compute_identity
from chaffinch_engine.mail.message import Message
from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.policy.sent_messages import hash_referenced_ids
from chaffinch_engine.store.database import Database
from chaffinch_engine.store.known_domains import load_known_domains
from chaffinch_engine.store.message_facts import MessageFactsRepository
from chaffinch_engine.store.sender_metadata import SenderMetadataRepository
from chaffinch_engine.store.sql import LACKS_TRUSTED_LABEL
from chaffinch_engine.types.classification import ClassificationResult, VerdictSource

MAX_SUMMARY_FIELD_LENGTH = 300


class MessageRecord(NamedTuple):
    """A message prepared for storage. It needs no database, so workers can create it."""

    identity: str
    sender: str
    sender_name: str
    subject: str
    compressed: bytes
    sender_metadata: SenderMetadata | None = None
    id_keys: Sequence[int] = ()

    @classmethod
    def from_message(cls, truncated_message: bytes, message: Message) -> Self:
        summary_fields = (message.sender, message.sender_name, message.subject)
        sender, name, subject = (text[:MAX_SUMMARY_FIELD_LENGTH] for text in summary_fields)
        sender_fields = (
            SenderMetadata.from_message(message, load_known_domains()),
            hash_referenced_ids(message),
        )
        return cls(
            compute_identity(truncated_message),
            sender,
            name,
            subject,
            isal_zlib.compress(truncated_message),
            *sender_fields,
        )


class CorruptContentError(Exception):
    """A stored truncated message cannot be decompressed."""


def decompress_content(compressed: bytes) -> bytes:
    try:
        return isal_zlib.decompress(compressed)
    except isal_zlib.error as error:  # type: ignore[misc]
        raise CorruptContentError from error


class MessageRepository:
    def __init__(self, database: Database) -> None:
        self._db = database
        self.sender_metadata = SenderMetadataRepository(database)
        self.facts = MessageFactsRepository(database)

    def put(
        self,
        record: MessageRecord,
        received: float,
        *,
        imported: bool = False,
        account_id: int | None = None,
    ) -> int:
        """Insert the message unless its identity is already stored, and return its ID."""
        ((message_id, origin_id),) = self._db.fetch_rows(
            """INSERT INTO messages (identity, sender, sender_name, subject, searchable, received,
            first_seen, imported, extract_size) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (identity) DO UPDATE SET imported = max(imported, excluded.imported),
            received = min(received, excluded.received), extract_size = excluded.extract_size
            RETURNING id, origin_id""",
            record.identity,
            record.sender,
            record.sender_name,
            record.subject,
            f"{record.subject}\n{record.sender_name}\n{record.sender}".casefold(),
            received,
            self._db.get_time(),
            imported,
            len(record.compressed),
        )
        sql = "INSERT OR IGNORE INTO extracts (message_id, deflated) VALUES (?, ?)"
        self._db.execute(sql, message_id, record.compressed)
        if record.sender_metadata and (origin_id is None or account_id is not None):
            self.sender_metadata.put(
                message_id, record.sender_metadata._replace(account_id=account_id), record.id_keys
            )
        return int(message_id)

    def get_newest_id(self) -> int:
        return int(self._db.fetch_value("SELECT max(id) FROM messages") or 0)

    def find_id_by_identity(self, message_identity: str) -> int | None:
        message_id: int | None = self._db.fetch_value(
            "SELECT id FROM messages WHERE identity = ?", message_identity
        )
        return message_id

    def get_compressed_content(self, message_id: int) -> bytes | None:
        compressed: bytes | None = self._db.fetch_value(
            "SELECT deflated FROM extracts WHERE message_id = ?", message_id
        )
        return compressed

    def get_truncated_message(self, message_id: int) -> bytes | None:
        """Return None if the truncated message was evicted or is corrupt."""
        with suppress(CorruptContentError):
            return decompress_content(self.get_compressed_content(message_id) or b"")
        return None

    def get_packed_features(self, message_id: int, cache_key: int) -> bytes | None:
        packed: bytes | None = self._db.fetch_value(
            "SELECT packed FROM features WHERE message_id = ? AND recipe = ?", message_id, cache_key
        )
        return packed

    def put_features(self, rows: Iterable[tuple[int, int, bytes]]) -> None:
        """Cache (message ID, cache key, packed features) until the truncated message is evicted."""
        self._db.execute_many(
            """INSERT OR REPLACE INTO features (message_id, recipe, packed)
            SELECT message_id, ?2, ?3 FROM extracts WHERE message_id = ?1""",
            rows,
        )

    def delete_content(self, message_id: int) -> None:
        self._db.execute("DELETE FROM extracts WHERE message_id = ?", message_id)
        self._db.execute("UPDATE messages SET extract_size = 0 WHERE id = ?", message_id)

    def delete_corrupt_content(self) -> None:
        stored_ids = self._db.fetch_column("SELECT id FROM messages WHERE extract_size")
        corrupt_ids = [
            message_id
            for message_id in stored_ids
            if self.get_truncated_message(message_id) is None
        ]
        with self._db.transaction():
            for message_id in corrupt_ids:
                self.delete_content(message_id)

    def record_classification(self, message_id: int, result: ClassificationResult) -> None:
        """Store the latest pre-label score, for lists, and the first probability, for charts."""
        is_scored = result.score is not None
        by_score = (
            result.verdict_source.is_score or result.verdict_source is VerdictSource.NOT_READY
        )
        self._db.execute(
            f"""UPDATE messages SET score = coalesce(?2, score),
            probability = iif(scored_on_arrival, probability, ?3),
            ruled = iif(scored_on_arrival, ruled, ?4), scored_on_arrival = scored_on_arrival OR ?5
            WHERE id = ?1 AND {LACKS_TRUSTED_LABEL}""",
            message_id,
            result.score,
            result.probability if is_scored else None,
            None if by_score else result.verdict,
            is_scored,
        )

    def record_scores(self, scores: Iterable[tuple[int, float, float]]) -> None:
        """Store (message ID, classifier score, probability with policy weights) from training."""
        self._db.execute_many(
            """UPDATE messages SET score = ?2, probability = iif(scored_on_arrival, probability, ?3)
            WHERE id = ?1""",
            scores,
        )
