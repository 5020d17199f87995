"""Stored message attributes, from which messages are classified without parsing them again."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from chaffinch_engine.store.database import Database
from chaffinch_engine.store.labels import deserialize_label
from chaffinch_engine.store.sender_metadata import JUNKED_IDS
from chaffinch_engine.types.labels import Label

# (message ID, metadata ID and label packed into one integer, score). A plain tuple, for speed.
ScoreRow = tuple[int, int | None, float | None]
SCORE_ROW_COLUMNS = "messages.id, origin_id * 8 + coalesce(trust * 2 + is_spam, 0), score"

_REQUESTED_IDS_JOIN = "json_each(?) AS requested CROSS JOIN"
_MIN_IDS_FOR_FULL_QUERY = 1000  # from this many IDs, a full query is faster than one lookup per ID


class MessageSummary(NamedTuple):
    sender: str
    sender_name: str
    subject: str
    account_id: int | None


class MessageFacts(NamedTuple):
    metadata_id: int | None
    label: Label | None
    received: float


class MessageFactsRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_score_rows(self, message_ids: Sequence[int]) -> list[ScoreRow]:
        sql = (
            f"SELECT {SCORE_ROW_COLUMNS} FROM {_REQUESTED_IDS_JOIN} messages ON "
            "messages.id = requested.value"
        )
        return self._db.fetch_rows(sql, json.dumps([*message_ids]))

    def get_facts(self, message_ids: Collection[int]) -> dict[int, MessageFacts]:
        rows = self._db.fetch_rows(
            f"""SELECT messages.id, origin_id, is_spam, trust, received
            FROM {_REQUESTED_IDS_JOIN} messages ON messages.id = requested.value""",
            json.dumps([*message_ids]),
        )
        return {row[0]: MessageFacts(row[1], deserialize_label(*row[2:4]), row[4]) for row in rows}

    def get_referenced_sent_keys(self, message_ids: Sequence[int]) -> dict[int, list[int]]:
        """Map at least `message_ids` to the keys of the sent Message-IDs that they reference."""
        sql = "SELECT message_id, id_key FROM mentions WHERE id_key IN (SELECT id_key FROM sent)"
        return self._group_by_message(sql, message_ids)

    def find_junked_thread_members(self, message_ids: Sequence[int]) -> Collection[int]:
        """Return at least the `message_ids` that share a Message-ID and name with junked mail."""
        # For many messages, start from the junked ones. For few, from the messages themselves.
        tables = ["mentions AS own", f"({JUNKED_IDS}) AS junked"]
        first, second = reversed(tables) if len(message_ids) >= _MIN_IDS_FOR_FULL_QUERY else tables
        sql = f"""SELECT own.message_id, junked_id FROM {first} CROSS JOIN {second} USING (id_key)
            WHERE junked_id != own.message_id AND junked.name = (
                SELECT name FROM messages JOIN origins ON origins.id = origin_id
                WHERE messages.id = own.message_id)"""
        return self._group_by_message(sql, message_ids).keys()

    def get_unsubscribed_dates(self, message_ids: Sequence[int]) -> dict[int, list[float]]:
        """Map at least the `message_ids` that an unsubscription may cover to their dates."""
        return self._group_by_message(
            """SELECT id AS message_id, received FROM messages WHERE origin_id IN (
            SELECT id FROM origins WHERE sender IN (SELECT sender FROM unsubscriptions)
            OR list_id IN (SELECT list_id FROM unsubscriptions WHERE list_id != ''))""",
            message_ids,
        )

    def get_matched_conditions(self, message_ids: Sequence[int]) -> dict[int, list[str]]:
        return self._group_by_message("SELECT message_id, test FROM tests_met", message_ids)

    def get_condition_cursors(self) -> dict[str, int]:
        """Map each subject or body condition to the newest message ID it was evaluated on."""
        return dict(self._db.fetch_rows("SELECT test, through FROM content_tests"))

    def record_condition_matches(
        self, conditions: Collection[str], last_message_id: int, matches: Iterable[tuple[int, str]]
    ) -> None:
        """Record `matches` of `conditions` up to `last_message_id`; delete all other conditions."""
        db, conditions_json = self._db, json.dumps([*conditions])
        db.execute(
            "DELETE FROM content_tests WHERE test NOT IN (SELECT value FROM json_each(?))",
            conditions_json,
        )
        db.execute(
            """INSERT INTO content_tests (test, through) SELECT value, ?2 FROM json_each(?1) WHERE 1
            ON CONFLICT DO UPDATE SET through = max(through, ?2)""",
            conditions_json,
            last_message_id,
        )
        db.execute_many(
            """INSERT OR IGNORE INTO tests_met (message_id, test)
            SELECT id, ?2 FROM messages WHERE id = ?1""",
            matches,
        )

    def get_ids_needing_metadata(self) -> list[int]:
        """Return messages from schema 1 or a backup, and those with outdated sender metadata."""
        return self._db.fetch_column(
            """SELECT id FROM messages WHERE origin_id IS NULL
            UNION SELECT message_id FROM outdated_origins ORDER BY 1"""
        )

    def get_ids_after(self, message_id: int) -> list[int]:
        return self._db.fetch_column("SELECT id FROM messages WHERE id > ? ORDER BY id", message_id)

    def get_ids_relabelled_after(self, change_id: int) -> list[int]:
        """Return one message ID per logged change after `change_id`, except for deletions."""
        sql = "SELECT message_id FROM label_changes WHERE number > ? AND message_id IS NOT NULL"
        return self._db.fetch_column(sql, change_id)

    def get_summary(self, message_id: int) -> MessageSummary:
        """Return a summary with empty fields if the message does not exist."""
        rows = self._db.fetch_rows(
            """SELECT sender, sender_name, subject,
            (SELECT min(account_id) FROM placements WHERE message_id = ?1)
            FROM messages WHERE id = ?1""",
            message_id,
        )
        return MessageSummary(*rows[0]) if rows else MessageSummary("", "", "", None)

    def _group_by_message(self, sql: str, message_ids: Sequence[int]) -> dict[int, list[Any]]:
        if len(message_ids) >= _MIN_IDS_FOR_FULL_QUERY:
            rows = self._db.fetch_rows(sql)
        else:
            filtered_sql = f"""SELECT matches.* FROM {_REQUESTED_IDS_JOIN} ({sql}) AS matches
            ON message_id = requested.value"""
            rows = self._db.fetch_rows(filtered_sql, json.dumps([*message_ids]))
        grouped = defaultdict(list)
        for message_id, value in rows:
            grouped[message_id].append(value)
        return dict(grouped)
