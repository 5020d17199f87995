"""Labels, training examples, the label change log, and the user's recent corrections."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from chaffinch_engine.store.database import Database
from chaffinch_engine.store.sql import CLEAR_LABELS, HAS_TRUSTED_LABEL, IS_READ, IS_TRAINING_EXAMPLE
from chaffinch_engine.types.labels import Correction, Label, LabelSource


class LabelChange(NamedTuple):
    message_id: int | None  # None: an example was evicted or deleted
    before: Label | None
    after: Label | None
    probability: float | None  # leave-one-out


class UnlabelledMessage(NamedTuple):
    message_id: int
    first_seen: float
    in_junk: bool


def deserialize_label(is_spam: int | None, source: int | None) -> Label | None:
    return None if source is None else Label(bool(is_spam), LabelSource(source))


class LabelRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get(self, message_id: int) -> Label | None:
        rows = self._db.fetch_rows("SELECT is_spam, trust FROM messages WHERE id = ?", message_id)
        return deserialize_label(*rows[0]) if rows else None

    def put(self, message_id: int, label: Label | None) -> None:
        self._db.execute(
            """UPDATE messages SET is_spam = ?1, trust = ?2, labelled_at = ?3
            WHERE id = ?4 AND (is_spam, trust) IS NOT (?1, ?2)""",
            *(label or (None, None)),
            self._db.get_time(),
            message_id,
        )

    def get_class_counts(self) -> tuple[int, int]:
        """Return the numbers of spam and ham messages that have a user or inferred label."""
        sql = f"SELECT count(*) FROM messages WHERE is_spam = ? AND {HAS_TRUSTED_LABEL}"
        return self._db.fetch_value(sql, True), self._db.fetch_value(sql, False)

    def get_examples(self) -> list[tuple[int, Label]]:
        """Return (message ID, label) pairs, oldest label first."""
        rows = self._db.fetch_rows(
            f"""SELECT id, is_spam, trust FROM messages WHERE {IS_TRAINING_EXAMPLE}
            ORDER BY iif(trust = ?, received, labelled_at), id""",
            LabelSource.INFERRED,
        )
        return [
            (message_id, Label(bool(is_spam), LabelSource(source)))
            for message_id, is_spam, source in rows
        ]

    def get_unlabelled(
        self, limit: int, *, include_inferred: bool = False
    ) -> list[UnlabelledMessage]:
        """Return the newest `limit` unlabelled messages that are still in the mailbox."""
        rows = self._db.fetch_rows(
            """SELECT messages.id, first_seen, role = 'junk'
            FROM messages JOIN folders ON folders.id = folder_id
            WHERE (trust IS NULL OR ? AND trust = ? AND role = 'watched')
            AND extract_size AND NOT is_old AND role != 'trash'
            AND messages.id NOT IN (SELECT message_id FROM placements WHERE side = 'unconfirmed')
            AND NOT is_cleared ORDER BY received DESC LIMIT ?""",
            include_inferred,
            LabelSource.INFERRED,
            limit,
        )
        return [
            UnlabelledMessage(message_id, first_seen, bool(in_junk))
            for message_id, first_seen, in_junk in rows
        ]

    def unlabel_unread_ham(self) -> None:
        """Unlabel unread mail that is only in the Inbox, from senders never read or written to."""
        with self._db.transaction():
            self._db.execute(
                f"""{CLEAR_LABELS}
                WHERE is_spam = 0 AND trust = {LabelSource.INFERRED}
                AND (SELECT max(is_read) FROM placements WHERE message_id = messages.id) = 0
                AND NOT EXISTS (
                    SELECT 1 FROM copies JOIN folders ON folders.id = copies.folder_id
                    WHERE message_id = messages.id AND role IN ('good', 'other'))
                -- Gmail archives a message by leaving it in All Mail alone.
                AND (SELECT min(role = 'mirror') FROM copies
                    JOIN folders ON folders.id = copies.folder_id
                    WHERE message_id = messages.id) IS NOT 1
                AND sender NOT IN (SELECT address FROM correspondents WHERE NOT is_own)
                AND sender NOT IN (
                    SELECT sender FROM messages AS other WHERE is_spam = 0
                    AND (trust = {LabelSource.USER} OR {IS_READ.format("other")}))"""
            )

    def find_transactional(self, message_ids: Iterable[int]) -> set[int]:
        """Return the `message_ids` that are transactional and link to their sender's domain."""
        return set(
            self._db.fetch_column(
                """SELECT value FROM json_each(?) CROSS JOIN messages ON messages.id = value
                JOIN origins ON origins.id = origin_id WHERE kind = 'notice' AND is_at_home""",
                json.dumps([*message_ids]),
            )
        )

    def clear_self_trained(self) -> None:
        self._db.execute(f"{CLEAR_LABELS} WHERE trust = ?", LabelSource.SELF_TRAINED)

    def get_last_change_id(self) -> int:
        return self._db.get_last_id("label_changes")

    def get_changes_after(self, change_id: int) -> list[LabelChange]:
        """Return each message's net label change after `change_id`, the latest last."""
        rows = self._db.fetch_rows(
            """SELECT first.message_id, was_spam, was_trust, is_spam, trust, probability
            FROM (SELECT min(number) AS earliest, max(number) AS latest FROM label_changes
                WHERE number > ? GROUP BY message_id)
            JOIN label_changes AS first ON first.number = earliest
            LEFT JOIN messages ON messages.id = first.message_id
            WHERE first.message_id IS NULL
            OR extract_size AND (was_spam, was_trust) IS NOT (is_spam, trust) ORDER BY latest""",
            change_id,
        )
        return [
            LabelChange(row[0], deserialize_label(*row[1:3]), deserialize_label(*row[3:5]), row[5])
            for row in rows
        ]

    def delete_changes(self, last_change_id: int) -> None:
        self._db.execute("DELETE FROM label_changes WHERE number <= ?", last_change_id)


class CorrectionRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, message_id: int, label: Label, previous_label: Label | None) -> None:
        self._db.execute(
            """INSERT OR REPLACE INTO corrections
            (message_id, at, is_spam, trust, was_spam, was_trust) VALUES (?, ?, ?, ?, ?, ?)""",
            message_id,
            self._db.get_time(),
            *label,
            *(previous_label or (None, None)),
        )

    def remove(self, message_ids: Iterable[int]) -> None:
        sql = "DELETE FROM corrections WHERE message_id = ?"
        self._db.execute_many(sql, [(message_id,) for message_id in message_ids])

    def mark_pending(self, message_ids: Iterable[int]) -> None:
        sql = "UPDATE corrections SET held = 1 WHERE message_id = ?"
        self._db.execute_many(sql, [(message_id,) for message_id in message_ids])

    def expire_if_idle(self, idle_seconds: float) -> None:
        """Delete non-pending corrections if none was made within `idle_seconds` of now."""
        self._db.execute(
            """DELETE FROM corrections WHERE NOT held
            AND abs(?1 - (SELECT at FROM corrections ORDER BY abs(?1 - at) LIMIT 1)) > ?2""",
            self._db.get_time(),
            idle_seconds,
        )

    def get_pending_labels(self) -> dict[int, Label]:
        """Map each pending message ID to the label that it would get on confirmation."""
        rows = self._db.fetch_rows("SELECT message_id, is_spam, trust FROM corrections WHERE held")
        return {
            message_id: Label(bool(is_spam), LabelSource(source))
            for message_id, is_spam, source in rows
        }

    def get_recent(self, is_spam: bool, max_age_seconds: float) -> list[Correction]:
        """Return corrections to `is_spam`, except pending ones older than `max_age_seconds`."""
        rows = self._db.fetch_rows(
            """SELECT message_id, corrections.trust, was_spam, was_trust, held, sender, probability,
            at - received, EXISTS (SELECT 1 FROM correspondents WHERE address = moved.sender)
            OR EXISTS (SELECT 1 FROM messages AS kept WHERE kept.sender = moved.sender
                AND kept.is_spam = 0 AND kept.trust IS NOT NULL
                AND kept.id NOT IN (SELECT message_id FROM corrections))
            FROM corrections JOIN messages AS moved ON moved.id = message_id
            WHERE corrections.is_spam = ? AND (NOT held OR abs(? - at) <= ?)""",
            is_spam,
            self._db.get_time(),
            max_age_seconds,
        )
        return [
            Correction(
                message_id=row[0],
                label=Label(is_spam, LabelSource(row[1])),
                previous_label=deserialize_label(*row[2:4]),
                is_pending=bool(row[4]),
                sender=row[5],
                probability=row[6],
                age_seconds=row[7],
                is_known_ham_sender=bool(row[8]),
            )
            for row in rows
        ]
