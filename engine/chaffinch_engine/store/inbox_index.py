"""Header summaries of the mail in watched folders that has no stored message."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from chaffinch_engine.store.database import Database
from chaffinch_engine.types.inbox import InboxTask
from chaffinch_engine.types.senders import MessageCategory
from chaffinch_engine.types.sync_state import Folder


class IndexCursor(NamedTuple):
    """Every UID from `lowest_uid` to below `Folder.first_uid` has an entry."""

    lowest_uid: int
    unindexed_count: int  # messages below `lowest_uid`


class IndexedSender(NamedTuple):
    address: str
    list_id: str
    category: MessageCategory  # estimated from the headers


class IndexEntry(NamedTuple):
    uid: int
    sender: IndexedSender | None  # None if the message is deleted or unreadable
    received: float = 0
    is_read: bool = False


class InboxIndexRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_cursor(self, folder: Folder) -> IndexCursor | None:
        sql = "SELECT lowest_uid, unindexed_count FROM inbox_cursors WHERE folder_id = ?"
        return next(map(IndexCursor._make, self._db.fetch_rows(sql, folder.id)), None)

    def put_cursor(self, folder: Folder, cursor: IndexCursor) -> None:
        self._db.execute(
            """INSERT OR REPLACE INTO inbox_cursors (folder_id, lowest_uid, unindexed_count)
            VALUES (?, ?, ?)""",
            folder.id,
            *cursor,
        )

    def count_unindexed(self, folder: Folder) -> int:
        cursor = self.get_cursor(folder)
        untracked_count = cursor.unindexed_count if cursor else folder.untracked_count
        return untracked_count + len(self.get_unlinked_uids(folder))

    def count_entries(self, folder: Folder, uids: range) -> int:
        sql = "SELECT count(*) FROM inbox_entries WHERE folder_id = ? AND uid >= ? AND uid < ?"
        return int(self._db.fetch_value(sql, folder.id, uids.start, uids.stop))

    def get_uids(self, folder: Folder, uids: range) -> list[int]:
        sql = "SELECT uid FROM inbox_entries WHERE folder_id = ? AND uid >= ? AND uid < ?"
        return self._db.fetch_column(sql, folder.id, uids.start, uids.stop)

    def put_entries(self, folder: Folder, entries: Sequence[IndexEntry]) -> None:
        senders = {entry.sender for entry in entries if entry.sender}
        self._db.execute_many(
            """INSERT OR IGNORE INTO inbox_senders (folder_id, sender, list_id, kind)
            VALUES (?, ?, ?, ?)""",
            [(folder.id, *sender) for sender in senders],
        )
        self._db.execute_many(
            """INSERT OR REPLACE INTO inbox_entries (folder_id, uid, received, is_read, sender_id)
            VALUES (?1, ?2, ?3, ?4, (SELECT id FROM inbox_senders
                WHERE sender = ?5 AND list_id = ?6 AND kind = ?7 AND folder_id = ?1))""",
            [
                (folder.id, uid, received, is_read, *(sender or (None, None, None)))
                for uid, sender, received, is_read in entries
            ],
        )

    def add_unfetched(self, folder: Folder, uids: Iterable[int]) -> None:
        self._db.execute_many(
            "INSERT OR IGNORE INTO inbox_entries (folder_id, uid, task) VALUES (?, ?, ?)",
            [(folder.id, uid, InboxTask.FETCH_HEADERS) for uid in uids],
        )

    def get_unlinked_uids(self, folder: Folder) -> list[int]:
        """Return the tracked UIDs that have neither a stored message nor an entry.

        Retention deletes messages, and a UIDVALIDITY change leaves some UIDs unmatched.
        """
        return self._db.fetch_column(
            """SELECT uid FROM copies INDEXED BY copies_by_message
            WHERE message_id IS NULL AND folder_id = ?1 AND uid >= ?2
            AND NOT EXISTS (SELECT 1 FROM moves WHERE copy_id = copies.id)
            AND uid NOT IN (SELECT uid FROM fetch_failures WHERE folder_id = ?1)
            AND NOT EXISTS (
                SELECT 1 FROM inbox_entries WHERE folder_id = ?1 AND uid = copies.uid)""",
            folder.id,
            folder.first_uid,
        )

    def remove_entries(self, folder: Folder, uids: Iterable[int]) -> None:
        sql = "DELETE FROM inbox_entries WHERE folder_id = ? AND uid = ?"
        self._db.execute_many(sql, [(folder.id, uid) for uid in uids])

    def reset(self, folder: Folder) -> None:
        """Delete the folder's index, and the locations that were stored from it."""
        sql = "DELETE FROM copies WHERE folder_id = ? AND uid < ?"
        self._db.execute(sql, folder.id, folder.first_uid)
        for table in ("inbox_entries", "inbox_cursors"):
            self._db.execute(f"DELETE FROM {table} WHERE folder_id = ?", folder.id)

    def mark_old(self, message_id: int) -> None:
        self._db.execute("UPDATE messages SET is_old = 1 WHERE id = ?", message_id)

    def get_listed_spam(self) -> list[int]:
        return self._db.fetch_column("SELECT message_id FROM listed_spam")

    def replace_listed_spam(self, message_ids: Iterable[int]) -> None:
        self._db.execute("DELETE FROM listed_spam")
        self._db.execute_many(
            "INSERT INTO listed_spam (message_id) SELECT id FROM messages WHERE id = ?",
            [(message_id,) for message_id in message_ids],
        )

    def filter_old_ids(self, message_ids: Iterable[int]) -> set[int]:
        old_ids = self._db.fetch_column("SELECT id FROM messages WHERE is_old")
        return set(message_ids).intersection(old_ids)
