"""Sender metadata of messages, and the label counts for each distinct value."""

import json
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from chaffinch_engine.policy.authentication import AuthenticationChecks, NameType, ResultSource
from chaffinch_engine.policy.label_counts import LabelCounts, SenderLabelCounts
from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.policy.sender_repository import SenderField
from chaffinch_engine.store.database import Database
from chaffinch_engine.store.sql import HAS_TRUSTED_LABEL, LACKS_TRUSTED_LABEL
from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.senders import AuthenticationStatus, MessageCategory
from chaffinch_engine.types.warnings import SenderWarning, WarningCode

# In the order of `_serialize_metadata` and `_deserialize_metadata`.
_COLUMN_NAMES = (
    "sender",
    "name",
    "organisation",
    "list_id",
    "list_address",
    "kind",
    "can_unsubscribe",
    "is_at_home",
    "account_id",
    "findings",
    "reply_to",
    "statuses",
    "has_failure",
    "is_inbound",
    "has_pass",
)
_COLUMNS = ", ".join(_COLUMN_NAMES)
_PLACEHOLDERS = ", ".join("?" * len(_COLUMN_NAMES))
_USER_SPAM = f"is_spam AND trust = {LabelSource.USER}"
_PROVIDER_SPAM = f"is_spam AND trust = {LabelSource.INFERRED}"
_HAM = f"NOT is_spam AND {HAS_TRUSTED_LABEL}"
# In the order of the fields of `LabelCounts`.
_COUNTS_QUERY = f"""SELECT {", ".join(f"origins.{field}" for field in _COLUMN_NAMES)},
    count(*) FILTER (WHERE {_HAM}),
    count(*) FILTER (WHERE {_PROVIDER_SPAM}),
    count(*) FILTER (WHERE {_USER_SPAM}),
    count(*) FILTER (WHERE {LACKS_TRUSTED_LABEL}),
    coalesce(max(received) FILTER (WHERE {_HAM}), 0),
    coalesce(max(received) FILTER (WHERE {_PROVIDER_SPAM}), 0),
    coalesce(max(labelled_at) FILTER (
        WHERE trust = {LabelSource.USER} AND NOT is_spam AND NOT imported), 0),
    coalesce(max(labelled_at) FILTER (WHERE {_USER_SPAM}), 0),
    coalesce(min(labelled_at) FILTER (WHERE {_USER_SPAM}), 0),
    coalesce(min(received) FILTER (WHERE {LACKS_TRUSTED_LABEL}), 0)
    FROM origins CROSS JOIN messages ON origin_id = origins.id WHERE {{}} GROUP BY origins.id"""
# The Message-IDs that junked mail has or cites, with its display name.
JUNKED_IDS = f"""SELECT id_key, origins.name, messages.id AS junked_id FROM mentions
    JOIN messages ON messages.id = mentions.message_id JOIN origins ON origins.id = origin_id
    WHERE {_USER_SPAM} AND origins.name != ''
    """
_CATEGORIES_BY_VALUE = {category.value: category for category in MessageCategory}


class SenderMetadataRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def put(self, message_id: int, metadata: SenderMetadata, id_keys: Sequence[int]) -> None:
        values = _serialize_metadata(metadata)
        existing_id = self._db.fetch_value(
            f"""SELECT id FROM origins INDEXED BY origins_by_sender
            WHERE ({_COLUMNS}) IS ({_PLACEHOLDERS})""",
            *values,
        )
        insert_sql = f"INSERT INTO origins ({_COLUMNS}) VALUES ({_PLACEHOLDERS})"
        metadata_id = existing_id or self._db.execute(insert_sql, *values).lastrowid
        self._db.execute("UPDATE messages SET origin_id = ? WHERE id = ?", metadata_id, message_id)
        self._db.execute("DELETE FROM outdated_origins WHERE message_id = ?", message_id)
        self._db.execute_many(
            "INSERT OR IGNORE INTO mentions (message_id, id_key) VALUES (?, ?)",
            [(message_id, key) for key in id_keys],
        )

    def get(self, metadata_ids: Collection[int]) -> dict[int, SenderMetadata]:
        rows = self._db.fetch_rows(
            f"SELECT {_COLUMNS}, id FROM origins WHERE id IN (SELECT value FROM json_each(?))",
            json.dumps([*metadata_ids]),
        )
        return {row[-1]: _deserialize_metadata(row) for row in rows}

    def get_for_message(self, message_id: int) -> SenderMetadata | None:
        rows = self._db.fetch_rows(
            f"""SELECT {_COLUMNS} FROM origins
            WHERE id = (SELECT origin_id FROM messages WHERE id = ?)""",
            message_id,
        )
        return _deserialize_metadata(rows[0]) if rows else None

    def get_counts(self, field: SenderField, value: str) -> list[SenderLabelCounts]:
        return self._select_counts(f"origins.{field} = ?", value) if value else []

    def get_all_counts(self) -> list[SenderLabelCounts]:
        return self._select_counts("1")

    def is_junked_id(self, id_key_and_name: tuple[int, str]) -> bool:
        sql = f"SELECT 1 FROM ({JUNKED_IDS}) WHERE id_key = ? AND name = ?"
        return bool(self._db.fetch_value(sql, *id_key_and_name))

    def get_junked_ids(self) -> frozenset[tuple[int, str]]:
        return frozenset(self._db.fetch_rows(f"SELECT id_key, name FROM ({JUNKED_IDS})"))

    def get_ham_organizational_domains(self) -> list[str]:
        """Return the organizational domains that have sent ham, even if it was later relabelled."""
        return self._db.fetch_column(
            "SELECT DISTINCT organisation FROM origins INDEXED BY kept_organisations WHERE was_kept"
        )

    def get_newest_checks(
        self, account_id: int | None, sender_count: int
    ) -> list[AuthenticationChecks]:
        """Return the checks of inbound ham, one per sender, newest first by date of receipt."""
        # SQLite takes the bare columns from the row that has the maximum.
        rows = self._db.fetch_rows(
            """SELECT statuses, has_failure, is_inbound,
            max((SELECT max(received) FROM messages WHERE origin_id = origins.id)) AS newest
            FROM origins INDEXED BY kept_origins WHERE was_kept AND account_id IS ? AND is_inbound
            GROUP BY sender ORDER BY newest DESC LIMIT ?""",
            account_id,
            sender_count,
        )
        return [_deserialize_checks(*row[:3]) for row in rows]

    def _select_counts(self, condition: str, *values: object) -> list[SenderLabelCounts]:
        return [
            SenderLabelCounts(
                _deserialize_metadata(row), LabelCounts._make(row[len(_COLUMN_NAMES) :])
            )
            for row in self._db.fetch_rows(_COUNTS_QUERY.format(condition), *values)
        ]


def _serialize_metadata(metadata: SenderMetadata) -> tuple[object, ...]:
    checks = metadata.checks
    statuses = [
        (source.name, source.name_type, source.hop_count, int(source.is_repeated), status)
        for source, status in checks.statuses
    ]
    return (
        metadata.sender,
        metadata.name,
        metadata.organizational_domain,
        metadata.list_id,
        metadata.list_address,
        metadata.category,
        metadata.can_unsubscribe,
        metadata.links_to_sender_domain,
        metadata.account_id,
        json.dumps(metadata.static_warnings, separators=(",", ":"))
        if metadata.static_warnings
        else "",
        metadata.reply_to,
        json.dumps(statuses, separators=(",", ":")),
        checks.has_failure,
        checks.is_inbound,
        checks.has_pass,
    )


def _deserialize_metadata(row: Any) -> SenderMetadata:
    return SenderMetadata(
        sender=row[0],
        name=row[1],
        organizational_domain=row[2],
        list_id=row[3],
        list_address=row[4],
        category=_CATEGORIES_BY_VALUE[row[5]],
        can_unsubscribe=row[6],
        links_to_sender_domain=row[7],
        account_id=row[8],
        static_warnings=_deserialize_findings(row[9]) if row[9] else (),
        reply_to=row[10],
        checks=_deserialize_checks(*row[11:14]),
    )


def _deserialize_findings(text: str) -> tuple[SenderWarning, ...]:
    return tuple(
        SenderWarning(WarningCode(code), tuple(arguments)) for code, arguments in json.loads(text)
    )


@lru_cache(maxsize=256)  # thousands of rows share a few values
def _deserialize_checks(statuses: str, has_failure: int, is_inbound: int) -> AuthenticationChecks:
    return AuthenticationChecks(
        tuple(
            (
                ResultSource(name, NameType(name_type), hop_count, bool(is_repeated)),
                AuthenticationStatus(status),
            )
            for name, name_type, hop_count, is_repeated, status in json.loads(statuses)
        ),
        bool(has_failure),
        bool(is_inbound),
    )
