"""Message counts per sender and per mailing list."""

import json
from collections.abc import Collection
from typing import NamedTuple

from chaffinch_engine.store.database import Database
from chaffinch_engine.types.moves import JunkActor
from chaffinch_engine.types.senders import MessageCategory
from chaffinch_engine.types.sync_state import JunkState

IS_LIST = (
    f"(kind IN ('{MessageCategory.LIST_POST}', '{MessageCategory.REWRITTEN_LIST_POST}') "
    "AND list_id != '')"
)
IS_BULK = f"(kind = '{MessageCategory.BULK}' OR {IS_LIST})"
SENDER_KEY = f"iif({IS_LIST}, list_id, origins.sender)"
_IS_CLEARABLE = f"kind NOT IN ('{MessageCategory.TRANSACTIONAL}', '{MessageCategory.DSN}')"
_IN_INBOX = "folder_id IN (SELECT id FROM folders WHERE role = 'watched')"
_IS_NOT_JUNKED = (
    f"(side IS NULL OR side = '{JunkState.OUTSIDE}' OR junked_by = '{JunkActor.SENDER_CLEANUP}')"
)
_SENDER_MESSAGES = "messages INDEXED BY messages_by_origin_and_date WHERE origin_id = origins.id"
_SENDER_MESSAGE_STATES = """messages INDEXED BY messages_by_origin_and_date
    CROSS JOIN placements ON message_id = id WHERE origin_id = origins.id"""
_NEWEST_ONLY = "ORDER BY received DESC LIMIT 1"


class SenderScope(NamedTuple):
    """A discussion list, an address's bulk mail, or all mail from an address."""

    key: str
    is_list: bool
    is_bulk: bool


class SenderMessageCounts(NamedTuple):
    """Message counts for one row of `origins`."""

    key: str
    is_list: bool
    has_authentication_failure: bool  # by the provider's authentication results
    received_count: int
    read_count: int
    inbox_count: int  # excluding transactional mail and DSNs
    last_received_at: float
    newest_id: int
    newest_non_junk_id: int | None  # the newest message that was not left in Junk as spam

    def add(self, received_count: int, read_count: int, inbox_count: int) -> SenderMessageCounts:
        return self._replace(
            received_count=self.received_count + received_count,
            read_count=self.read_count + read_count,
            inbox_count=self.inbox_count + inbox_count,
        )


class BulkSenderRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_counts(
        self, since: float, scope: SenderScope | None = None
    ) -> list[SenderMessageCounts]:
        """Return counts for `scope`, or for all bulk mail. Imported files are excluded."""
        condition, parameters = _build_scope_condition(scope) if scope else (IS_BULK, ())
        rows = self._db.fetch_rows(
            f"""SELECT {SENDER_KEY}, {IS_LIST},
            has_failure AND NOT has_pass,
            count(message_id), count(nullif(is_read, 0)),
            (SELECT count(*) FROM {_SENDER_MESSAGES} AND {_IS_CLEARABLE} AND {_IN_INBOX}),
            (SELECT max(received) FROM {_SENDER_MESSAGES}),
            (SELECT id FROM {_SENDER_MESSAGE_STATES} {_NEWEST_ONLY}) AS newest,
            (SELECT id FROM {_SENDER_MESSAGE_STATES} AND {_IS_NOT_JUNKED} {_NEWEST_ONLY})
            FROM origins LEFT JOIN messages AS recent INDEXED BY messages_by_origin_and_date
            ON recent.origin_id = origins.id AND recent.received >= ?1
            LEFT JOIN placements ON message_id = recent.id
            WHERE {condition} AND origins.sender != '' GROUP BY origins.id HAVING newest""",
            since,
            *parameters,
        )
        unstored_rows = self._db.fetch_rows(
            f"""SELECT {SENDER_KEY}, {IS_LIST}, sum(received >= ?1),
            sum(received >= ?1 AND is_read), sum({_IS_CLEARABLE})
            FROM unstored_inbox_messages AS origins WHERE {condition} GROUP BY 1, 2""",
            since,
            *parameters,
        )
        unstored_counts = {row[:2]: row[2:] for row in unstored_rows}
        # A sender's unstored mail is added to its first row, preferably one with non-junk mail.
        all_counts = sorted(
            map(SenderMessageCounts._make, rows), key=lambda counts: not counts.newest_non_junk_id
        )
        return [
            counts.add(*unstored_counts.pop((counts.key, counts.is_list), (0, 0, 0)))
            for counts in all_counts
        ]

    def get_inbox_ids(self, scope: SenderScope) -> list[int]:
        """Return message IDs, newest first, excluding transactional mail and DSNs."""
        condition, parameters = _build_scope_condition(scope)
        return self._db.fetch_column(
            f"""SELECT messages.id FROM origins CROSS JOIN messages ON origin_id = origins.id
            WHERE {condition} AND {_IS_CLEARABLE} AND {_IN_INBOX} ORDER BY received DESC""",
            *parameters,
        )

    def get_display_info(self, message_ids: Collection[int]) -> dict[int, tuple[str, bool]]:
        """Map each message ID to its display name and whether its truncated message is stored."""
        rows = self._db.fetch_rows(
            """SELECT id, sender_name, extract_size > 0 FROM messages
            WHERE id IN (SELECT value FROM json_each(?))""",
            json.dumps([*message_ids]),
        )
        return {message_id: (name, bool(has_content)) for message_id, name, has_content in rows}


def _build_scope_condition(scope: SenderScope) -> tuple[str, tuple[str]]:
    if scope.is_list:
        return f"list_id = ? AND {IS_LIST}", (scope.key,)
    category_condition = f"kind = '{MessageCategory.BULK}'" if scope.is_bulk else f"NOT {IS_LIST}"
    return f"origins.sender = ? AND {category_condition}", (scope.key,)
