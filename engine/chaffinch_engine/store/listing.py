"""Queries behind the lists and charts."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from chaffinch_engine.store.database import Database
from chaffinch_engine.store.labels import deserialize_label
from chaffinch_engine.store.message_facts import SCORE_ROW_COLUMNS, ScoreRow
from chaffinch_engine.store.sql import (
    HAS_TRUSTED_LABEL,
    IS_READ,
    LACKS_TRUSTED_LABEL,
    build_search_filter,
)
from chaffinch_engine.types.insights import ScoredMessage
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.messages import FolderCategory, MessageQuery, SortKey
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD
from chaffinch_engine.types.senders import MessageCategory

_IS_PRESUMED_HAM = (
    f"({LACKS_TRUSTED_LABEL} AND role IS NOT 'junk' AND NOT {IS_READ.format('messages')})"
)
_ROLES_BY_CATEGORY = {
    None: "'watched', 'junk'",
    FolderCategory.INBOX: "'watched'",
    FolderCategory.JUNK: "'junk'",
    FolderCategory.OTHER: "'good', 'mirror', 'other', 'trash'",
}
_CATEGORIES_BY_ROLE = {"watched": FolderCategory.INBOX, "junk": FolderCategory.JUNK}
_SORT_EXPRESSIONS = {
    SortKey.RECEIVED: "received",
    SortKey.SENDER: "coalesce(nullif(sender_name, ''), sender) COLLATE NOCASE",
    SortKey.SUBJECT: "searchable",
    SortKey.SCORE: "id",
    SortKey.FOLDER_CATEGORY: "folder_id IN (SELECT id FROM folders WHERE role = 'junk')",
}


class StoredMessageRow(NamedTuple):
    """The stored fields of a `MessageRow`, without the classification result."""

    id: int
    address: str
    folder: str
    folder_category: FolderCategory
    sender: str
    sender_name: str
    subject: str
    received: float
    label: Label | None
    last_move: MoveReason | None
    is_move_pending: bool
    category: MessageCategory
    list_id: str


class ListingRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def find_ids(self, query: MessageQuery) -> list[int]:
        """Return matching IDs. The caller applies the verdict filter and sorts by score."""
        # One JSON value, because fetching each row would contend for the GIL.
        sql, *parameters = _build_query("id", query)
        message_ids: list[int] = json.loads(
            self._db.fetch_value(f"SELECT json_group_array(id) FROM ({sql})", *parameters)
        )
        return message_ids

    def get_score_rows(self, query: MessageQuery) -> list[ScoreRow]:
        return self._db.fetch_rows(*_build_query(SCORE_ROW_COLUMNS, query))

    def get_rows(self, message_ids: Sequence[int]) -> list[StoredMessageRow]:
        rows = self._db.fetch_rows(
            """SELECT messages.id, address, folders.name, role, messages.sender, sender_name,
            subject, received, is_spam, trust, kind, list_id,
            (SELECT reason FROM moves WHERE message_id = messages.id AND +state = 'done'
                ORDER BY id DESC LIMIT 1),
            EXISTS (SELECT 1 FROM moves WHERE message_id = messages.id AND +state != 'done')
            FROM json_each(?) AS requested JOIN messages ON messages.id = requested.value
            LEFT JOIN origins ON origins.id = origin_id LEFT JOIN folders ON folders.id = folder_id
            LEFT JOIN accounts ON accounts.id = folders.account_id ORDER BY requested.key""",
            json.dumps(list(message_ids)),
        )
        return [_deserialize_row(row) for row in rows]

    def get_account_ids(self, message_ids: Sequence[int]) -> list[tuple[int, int]]:
        """Return (message ID, ID of the account under which it is listed), if it has one."""
        return self._db.fetch_rows(
            """SELECT messages.id, account_id FROM json_each(?) AS requested
            CROSS JOIN messages ON messages.id = requested.value
            CROSS JOIN folders ON folders.id = folder_id""",
            json.dumps(list(message_ids)),
        )

    def get_scored_messages(
        self, limit: int, account_id: int | None = None, excluded_account_ids: Collection[int] = ()
    ) -> list[ScoredMessage]:
        """Return recent messages of known class whose verdict depended on the threshold.

        Each has its probability on arrival. If `account_id` is None, any account matches.
        """
        rows = self._db.fetch_rows(
            f"""SELECT messages.id, probability,
            iif({HAS_TRUSTED_LABEL}, is_spam, role IS 'junk'), {_IS_PRESUMED_HAM}
            FROM messages INDEXED BY latest_messages LEFT JOIN folders ON folders.id = folder_id
            WHERE origin_id IS NOT NULL AND probability IS NOT NULL AND ruled IS NULL
            AND ({HAS_TRUSTED_LABEL} OR role != 'trash')
            AND (trust IS {LabelSource.USER} OR messages.id NOT IN doubted)
            -- Unread, unlabelled mail that scores as spam is not ham for being outside Junk.
            AND (probability < ?1 OR NOT {_IS_PRESUMED_HAM})
            AND (?2 IS NULL OR account_id = ?2)
            AND coalesce(account_id, 0) NOT IN (SELECT value FROM json_each(?3))
            ORDER BY received DESC LIMIT ?4""",
            DEFAULT_THRESHOLD,
            account_id,
            json.dumps([*excluded_account_ids]),
            limit,
        )
        return [
            ScoredMessage(message_id, probability, bool(is_spam), bool(is_presumed_ham))
            for message_id, probability, is_spam, is_presumed_ham in rows
        ]


def _build_query(columns: str, query: MessageQuery) -> tuple[str, ...]:
    """Return the SQL statement followed by its parameters."""
    search_filter, terms = build_search_filter(query.text)
    direction = "DESC" if query.descending else "ASC"
    return (
        f"""SELECT {columns} FROM messages WHERE folder_id IN (
            SELECT folders.id FROM folders JOIN accounts ON accounts.id = account_id
            WHERE role IN ({_ROLES_BY_CATEGORY[query.folder_category]})
            AND (?1 = '' OR address = ?1))
        {search_filter}
        ORDER BY {_SORT_EXPRESSIONS[query.sort]} {direction}, id {direction}""",
        query.address,
        *terms,
    )


def _deserialize_row(row: Any) -> StoredMessageRow:
    message_id, address, folder, role, sender, name, subject, received = row[:8]
    is_spam, label_source, category, list_id, last_move, is_move_pending = row[8:]
    return StoredMessageRow(
        id=message_id,
        address=address or "",
        folder=folder or "",
        folder_category=_CATEGORIES_BY_ROLE.get(role, FolderCategory.OTHER),
        sender=sender,
        sender_name=name,
        subject=subject,
        received=received,
        label=deserialize_label(is_spam, label_source),
        last_move=last_move and MoveReason(last_move),
        is_move_pending=bool(is_move_pending),
        category=MessageCategory(category or MessageCategory.PERSONAL),
        list_id=list_id or "",
    )
