"""Read-later senders, and the queued moves and message state of Inbox clean-ups."""

import json
from collections.abc import Collection

from chaffinch_engine.store.bulk_senders import IS_BULK, IS_LIST, SENDER_KEY
from chaffinch_engine.store.database import Database
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.sync_state import Folder

_CLEARABLE_MESSAGES = """FROM json_each(?1) AS requested
    CROSS JOIN messages ON messages.id = requested.value
    CROSS JOIN copies ON copies.message_id = messages.id
    CROSS JOIN folders ON folders.id = copies.folder_id AND role = 'watched'
    WHERE NOT EXISTS (SELECT 1 FROM moves INDEXED BY moves_by_message
        WHERE moves.message_id = messages.id AND state != 'done' AND to_junk)"""


class ReadLaterRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_all(self) -> dict[tuple[str, bool], str]:
        """Map (address or List-Id, is_list) to a folder name, the latest choice last."""
        sql = "SELECT key, is_list, folder FROM read_later_senders ORDER BY rowid"
        return {(key, bool(is_list)): folder for key, is_list, folder in self._db.fetch_rows(sql)}

    def put(self, key: str, is_list: bool, folder: str) -> None:
        """An empty `folder` removes the sender."""
        sql = "DELETE FROM read_later_senders WHERE key = ? AND is_list = ?"
        self._db.execute(sql, key, is_list)
        if folder:
            sql = "INSERT INTO read_later_senders (key, is_list, folder) VALUES (?, ?, ?)"
            self._db.execute(sql, key, is_list, folder)

    def find_folder(self, message_id: int) -> str:
        """Return the folder name if the message is bulk mail of a read-later sender, else ""."""
        folder = self._db.fetch_value(
            f"""SELECT folder FROM messages CROSS JOIN origins ON origins.id = origin_id
            CROSS JOIN read_later_senders ON key = {SENDER_KEY} AND is_list = {IS_LIST}
            WHERE messages.id = ? AND {IS_BULK}""",
            message_id,
        )
        return str(folder or "")


class CleanupRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_account_ids(self, message_ids: Collection[int]) -> list[int]:
        """Return the accounts in which `enqueue` would queue a move."""
        sql = f"SELECT DISTINCT account_id {_CLEARABLE_MESSAGES}"
        return self._db.fetch_column(sql, json.dumps([*message_ids]))

    def enqueue(self, account_id: int, message_ids: Collection[int], target: str) -> dict[int, int]:
        """Queue moves to `target`, except for mail bound for Junk. Map move IDs to message IDs."""
        clearable_ids = json.dumps(
            self._db.fetch_column(
                f"SELECT DISTINCT messages.id {_CLEARABLE_MESSAGES} AND account_id = ?2",
                json.dumps([*message_ids]),
                account_id,
            )
        )
        self._db.execute(
            """DELETE FROM moves WHERE state = 'waiting' AND account_id = ?
            AND message_id IN (SELECT value FROM json_each(?))""",
            account_id,
            clearable_ids,
        )
        rows = self._db.fetch_rows(
            """INSERT INTO moves
                (account_id, message_id, state, reason, to_junk, target, probability, at)
            SELECT ?, messages.id, 'waiting', ?, 0, ?, probability, ?
            FROM json_each(?) CROSS JOIN messages ON messages.id = value
            RETURNING id, message_id""",
            account_id,
            MoveReason.CLEARED,
            target,
            self._db.get_time(),
            clearable_ids,
        )
        return dict(rows)

    def enqueue_reversals(self, move_ids: Collection[int]) -> list[int]:
        """Cancel the unsent `move_ids`, and reverse the others unless a later move exists.

        Return the IDs of the affected messages.
        """
        ids_json = json.dumps([*move_ids])
        cancelled_ids = self._db.fetch_column(
            """DELETE FROM moves WHERE id IN (SELECT value FROM json_each(?))
            AND +state = 'waiting' RETURNING message_id""",
            ids_json,
        )
        reversed_ids = self._db.fetch_column(
            """INSERT INTO moves
                (account_id, message_id, state, reason, to_junk, source, target, probability, at)
            SELECT account_id, message_id, 'waiting', ?, 0, target, source, probability, ?
            FROM json_each(?) CROSS JOIN moves ON moves.id = value
            WHERE NOT EXISTS (
                SELECT 1 FROM moves AS later INDEXED BY moves_by_message WHERE later.id > moves.id
                AND (later.message_id, later.account_id) = (moves.message_id, moves.account_id))
            RETURNING message_id""",
            MoveReason.UNCLEARED,
            self._db.get_time(),
            ids_json,
        )
        return sorted({*cancelled_ids, *reversed_ids})

    def get_reversal_source(self, move_id: int) -> str:
        """Return the name of the folder from which an UNCLEARED move takes its message."""
        return str(self._db.fetch_value("SELECT source FROM moves WHERE id = ?", move_id) or "")

    def set_cleared(self, message_id: int, is_cleared: bool) -> None:
        sql = "UPDATE messages SET is_cleared = ?1 WHERE id = ?2 AND is_cleared != ?1"
        self._db.execute(sql, is_cleared, message_id)

    def get_identities(self, message_ids: Collection[int]) -> dict[int, str]:
        sql = "SELECT messages.id, identity FROM json_each(?) JOIN messages ON messages.id = value"
        return dict(self._db.fetch_rows(sql, json.dumps([*message_ids])))

    def link_location(self, folder: Folder, uid: int, message_id: int) -> None:
        """Record that `uid` holds the message, whether or not `uid` already has a location."""
        self._db.execute(
            """INSERT INTO copies (folder_id, uid, message_id) VALUES (?1, ?2, ?3)
            ON CONFLICT DO UPDATE SET message_id = ?3""",
            folder.id,
            uid,
            message_id,
        )
