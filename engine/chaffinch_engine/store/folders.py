"""Tracked folders, the message at each of their UIDs, and ignored folders."""

from collections.abc import Iterable, Set
from dataclasses import astuple, replace

from chaffinch_engine.store.database import Database
from chaffinch_engine.store.inbox_index import InboxIndexRepository
from chaffinch_engine.store.inbox_tasks import InboxTaskRepository
from chaffinch_engine.store.sql import (
    IS_HAM_FOLDER,
    LACKS_TRUSTED_LABEL,
    LOCATION_COLUMNS,
    MATCHES_HEADER_KEY,
    deserialize_location,
)
from chaffinch_engine.types.sync_state import Folder, FolderRole, JunkState, MessageLocation, Move

# In the order of the fields of `Folder`, after `id`.
_FOLDER_COLUMNS = """account_id, name, role, uid_validity, first_uid, last_uid, older, uid_next,
    newest_date, to_train"""


class FolderRepository:
    def __init__(self, database: Database) -> None:
        self._db = database
        self.inbox_index = InboxIndexRepository(database)
        self.inbox_tasks = InboxTaskRepository(database)

    def get_all(self, account_id: int) -> list[Folder]:
        return self._select_folders("account_id = ?", account_id)

    def get_by_role(self, account_id: int, role: FolderRole) -> list[Folder]:
        return self._select_folders("account_id = ? AND role = ?", account_id, role)

    def get_with_untracked_mail(self, account_id: int, backfill_only: bool) -> list[Folder]:
        condition = "account_id = ? AND older AND (to_train OR NOT ?)"
        return self._select_folders(condition, account_id, backfill_only)

    def get(self, folder_id: int) -> Folder:
        return self._select_folders("id = ?", folder_id)[0]

    def add(self, folder: Folder) -> None:
        sql = f"INSERT INTO folders ({_FOLDER_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        self._db.execute(sql, *astuple(folder)[1:])

    def update(
        self,
        folder: Folder,
        *,
        uid_validity: int | None = None,
        first_uid: int | None = None,
        last_uid: int | None = None,
        untracked_count: int | None = None,
        uid_next: int | None = None,
        backfill_remaining: int | None = None,
    ) -> Folder:
        """Store the arguments that are not None, and return `folder` with them applied."""
        columns = {
            "uid_validity": uid_validity,
            "first_uid": first_uid,
            "last_uid": last_uid,
            "older": untracked_count,
            "uid_next": uid_next,
            "to_train": backfill_remaining,
        }
        updates = {name: value for name, value in columns.items() if value is not None}
        self._db.update_row("folders", {"id": folder.id}, updates)
        return replace(
            folder,
            uid_validity=updates.get("uid_validity", folder.uid_validity),
            first_uid=updates.get("first_uid", folder.first_uid),
            last_uid=updates.get("last_uid", folder.last_uid),
            untracked_count=updates.get("older", folder.untracked_count),
            uid_next=updates.get("uid_next", folder.uid_next),
            backfill_remaining=updates.get("to_train", folder.backfill_remaining),
        )

    def rename(self, folder: Folder, name: str) -> None:
        self._db.execute("UPDATE folders SET name = ? WHERE id = ?", name, folder.id)

    def update_newest_date(self, folder: Folder, date: float) -> None:
        sql = "UPDATE folders SET newest_date = max(newest_date, ?) WHERE id = ?"
        self._db.execute(sql, date, folder.id)

    def remove(self, folder: Folder) -> None:
        self._db.execute("DELETE FROM folders WHERE id = ?", folder.id)

    def remove_all(self, account_id: int) -> None:
        self._db.execute("DELETE FROM folders WHERE account_id = ?", account_id)

    def record_former_junk(self, folder: Folder) -> None:
        sql = "INSERT OR IGNORE INTO former_junk (account_id, uid_validity) VALUES (?, ?)"
        self._db.execute(sql, folder.account_id, folder.uid_validity)

    def get_former_junk_validities(self, account_id: int) -> set[int]:
        """Return the UIDVALIDITY of each folder that previously had the Junk folder's name."""
        sql = "SELECT uid_validity FROM former_junk WHERE account_id = ?"
        return set(self._db.fetch_column(sql, account_id))

    def count_below_uid(self, folder: Folder, uid: int) -> int:
        sql = "SELECT count(*) FROM copies WHERE folder_id = ? AND uid >= ? AND uid < ?"
        tracked_count = self._db.fetch_value(sql, folder.id, folder.first_uid, uid)
        return folder.untracked_count + int(tracked_count)

    def get_uids_from(self, folder: Folder, uid: int) -> list[int]:
        """Return tracked UIDs only. Locations below `first_uid` belong to the Inbox index."""
        sql = "SELECT uid FROM copies WHERE folder_id = ? AND uid >= ?"
        return self._db.fetch_column(sql, folder.id, max(uid, folder.first_uid))

    def add_location(
        self,
        folder: Folder,
        uid: int,
        message_id: int | None,
        location_id: int | None = None,
        *,
        has_junk_keyword: bool | None = None,
    ) -> None:
        """`message_id` is None for an unreadable or irrelevant UID, which is only counted."""
        self._db.execute(
            """INSERT INTO copies (id, folder_id, uid, message_id, has_junk_keyword)
            VALUES (?, ?, ?, ?, ?)""",
            location_id,
            folder.id,
            uid,
            message_id,
            has_junk_keyword,
        )

    def get_junk_keyword_states(
        self, folder: Folder, limit: int
    ) -> dict[MessageLocation, bool | None]:
        """Return whether each of the newest `limit` locations had `$Junk`; None if unrecorded."""
        rows = self._db.fetch_rows(
            """SELECT id, message_id, uid, has_junk_keyword FROM copies
            WHERE folder_id = ? AND +message_id IS NOT NULL ORDER BY uid DESC LIMIT ?""",
            folder.id,
            limit,
        )
        return {
            MessageLocation(location_id, message_id, uid, folder.id, folder.role): (
                None if state is None else bool(state)
            )
            for location_id, message_id, uid, state in rows
        }

    def set_junk_keyword_state(self, location_id: int, has_junk_keyword: bool) -> None:
        sql = "UPDATE copies SET has_junk_keyword = ? WHERE id = ?"
        self._db.execute(sql, has_junk_keyword, location_id)

    def remove_locations(self, folder: Folder, uids: Iterable[int]) -> None:
        sql = "DELETE FROM copies WHERE folder_id = ? AND uid = ?"
        self._db.execute_many(sql, [(folder.id, uid) for uid in uids])

    def unlink_location(self, location_id: int) -> None:
        """Unlink the message from a deleted location that the server may still list."""
        self._db.execute("UPDATE copies SET message_id = NULL WHERE id = ?", location_id)

    def set_expected_folder(self, account_id: int, move: Move) -> None:
        """List the message under `move.target` before a scan has found it there."""
        self._db.execute(
            """UPDATE messages SET folder_id = folders.id FROM folders
            WHERE messages.id = ?1 AND account_id = ?2 AND name = ?3
            AND NOT EXISTS (SELECT 1 FROM copies WHERE message_id = ?1 AND id > ?4)""",
            move.message_id,
            account_id,
            move.target,
            move.newest_location_id,
        )

    def is_expected_folder(self, folder: Folder, message_id: int) -> bool:
        """Return whether `set_expected_folder` set `folder`. Call before adding the location."""
        sql = "SELECT 1 FROM messages WHERE id = ? AND folder_id = ?"
        return bool(self._db.fetch_value(sql, message_id, folder.id))

    def reset_expected_folders(self, account_id: int) -> None:
        """Reset expected folders to recorded locations. Call after scanning every folder."""
        self._db.execute(
            """UPDATE messages SET folder_id = (
                SELECT folder_id FROM copies WHERE message_id = messages.id ORDER BY id DESC)
            WHERE id IN (SELECT message_id FROM moves WHERE account_id = ?) AND folder_id NOT IN (
                SELECT folder_id FROM copies WHERE message_id = messages.id)""",
            account_id,
        )

    def get_newest_location_id(self) -> int:
        return self._db.get_last_id("copies")

    def get_folder_and_uid(self, location_id: int | None) -> tuple[Folder, int] | None:
        """Return the folder and UID of a location, even if it is unlinked from its message."""
        rows = self._db.fetch_rows("SELECT folder_id, uid FROM copies WHERE id = ?", location_id)
        return (self.get(rows[0][0]), rows[0][1]) if rows else None

    def get_locations_by_uid(self, folder: Folder, uids: Iterable[int]) -> list[MessageLocation]:
        condition = "copies.folder_id = ? AND uid = ?"
        return [
            location
            for uid in uids
            for location in self._select_locations(condition, folder.id, uid)
        ]

    def get_locations(self, account_id: int, message_id: int) -> list[MessageLocation]:
        return self._select_locations("message_id = ? AND +account_id = ?", message_id, account_id)

    def get_other_account_locations(
        self, account_id: int, message_id: int
    ) -> list[MessageLocation]:
        return self._select_locations("message_id = ? AND account_id != ?", message_id, account_id)

    def find_states_by_header_key(
        self, account_id: int, header_key: str
    ) -> list[tuple[int, JunkState]]:
        """Return the ID and Junk state of the messages with `header_key` that have a state."""
        rows = self._db.fetch_rows(
            f"""SELECT id, side FROM messages CROSS JOIN placements
            ON message_id = id AND account_id = ?1
            WHERE {MATCHES_HEADER_KEY} AND side IS NOT NULL""",
            account_id,
            header_key,
        )
        return [(message_id, JunkState(junk_state)) for message_id, junk_state in rows]

    def get_ham_candidates(
        self, account_id: int, received_before: float, seen_after: float, max_probability: float
    ) -> list[MessageLocation]:
        """Return mail outside Junk that has no trusted label and is under `max_probability`."""
        return self._select_locations(
            f"""account_id = ?1 AND {IS_HAM_FOLDER} AND message_id IN (
                SELECT id FROM messages JOIN placements ON message_id = id AND account_id = ?1
                WHERE coalesce(side, 'outside') = 'outside' AND received < ?2 AND first_seen > ?3
                AND coalesce(probability, 0) < ?4 AND ruled IS NOT 'spam' AND NOT is_old
                AND NOT is_cleared AND {LACKS_TRUSTED_LABEL})""",
            account_id,
            received_before,
            seen_after,
            max_probability,
        )

    def _select_folders(self, condition: str, *parameters: object) -> list[Folder]:
        sql = f"SELECT id, {_FOLDER_COLUMNS} FROM folders WHERE {condition} ORDER BY id"
        rows = self._db.fetch_rows(sql, *parameters)
        return [Folder(row[0], row[1], row[2], FolderRole(row[3]), *row[4:]) for row in rows]

    def _select_locations(self, condition: str, *parameters: object) -> list[MessageLocation]:
        rows = self._db.fetch_rows(
            f"""SELECT {LOCATION_COLUMNS}
            FROM copies JOIN folders ON folders.id = folder_id
            WHERE message_id IS NOT NULL AND {condition} ORDER BY copies.id""",
            *parameters,
        )
        return [*map(deserialize_location, rows)]


class IgnoredFolderRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_names(self, account_id: int, reason: str) -> list[str]:
        sql = "SELECT name FROM ignored_folders WHERE account_id = ? AND why = ? ORDER BY name"
        return self._db.fetch_column(sql, account_id, reason)

    def replace(self, account_id: int, reason: str, names: Set[str]) -> None:
        if names != set(self.get_names(account_id, reason)):
            with self._db.transaction():
                sql = "DELETE FROM ignored_folders WHERE account_id = ? AND why = ?"
                self._db.execute(sql, account_id, reason)
                sql = "INSERT INTO ignored_folders (account_id, name, why) VALUES (?, ?, ?)"
                self._db.execute_many(sql, [(account_id, name, reason) for name in names])

    def add_deliveries(self, folder: Folder, count: int) -> None:
        with self._db.transaction():
            sql = """INSERT INTO deliveries (folder_id, count) VALUES (?1, ?2)
            ON CONFLICT DO UPDATE SET count = count + ?2"""
            self._db.execute(sql, folder.id, count)

    def get_names_with_deliveries(self, account_id: int, min_count: int) -> list[str]:
        """Return folder names by descending delivery count."""
        return self._db.fetch_column(
            """SELECT name FROM deliveries JOIN folders ON id = folder_id
            WHERE account_id = ? AND count >= ? ORDER BY count DESC, name""",
            account_id,
            min_count,
        )
