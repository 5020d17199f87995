"""Requests for work on the Inbox index. Any process writes them; the account's thread runs them."""

from collections.abc import Iterable

from chaffinch_engine.store.database import Database
from chaffinch_engine.types.inbox import InboxTask
from chaffinch_engine.types.senders import MessageCategory
from chaffinch_engine.types.sync_state import Folder

_MAX_SAMPLE_COUNT = 3  # per sender: the body may show that a sample is a receipt
# An address that sent this many messages without list headers may still send mailings.
_MIN_PERSONAL_COUNT_FOR_SAMPLE = 5

_IS_LIST_POST = f"""(list_id != ''
    AND kind IN ('{MessageCategory.LIST_POST}', '{MessageCategory.REWRITTEN_LIST_POST}'))"""
_IS_IN_ACCOUNT = "folder_id IN (SELECT id FROM folders WHERE ?1 IN (0, account_id))"
_HAS_UNJUNKED_MESSAGE = """EXISTS (
    SELECT 1 FROM messages INDEXED BY messages_by_origin_and_date
    CROSS JOIN placements ON message_id = messages.id
    WHERE origin_id = origins.id AND side = 'outside')"""


class InboxTaskRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_revision(self) -> int:
        """Return a number that each request increments."""
        return int(self._db.fetch_value("SELECT revision FROM inbox_scan"))

    def get_scan_stopped(self) -> bool | None:
        """Return None if no scan has been requested."""
        is_stopped = self._db.fetch_value("SELECT is_stopped FROM inbox_scan")
        return None if is_stopped is None else bool(is_stopped)

    def set_scan_stopped(self, is_stopped: bool) -> None:
        sql = "UPDATE inbox_scan SET is_stopped = ?, revision = revision + 1"
        self._db.execute(sql, is_stopped)

    def count(self, *tasks: InboxTask, account_id: int = 0) -> int:
        sql = f"SELECT count(*) FROM inbox_entries WHERE task = ?2 AND +{_IS_IN_ACCOUNT}"
        return sum(self._db.fetch_value(sql, account_id, task) for task in tasks)

    def get_uids(self, folder: Folder, task: InboxTask, limit: int) -> list[int]:
        """Return the highest `limit` UIDs that have `task`."""
        return self._db.fetch_column(
            """SELECT uid FROM inbox_entries INDEXED BY inbox_entries_by_task
            WHERE task = ? AND folder_id = ? ORDER BY uid DESC LIMIT ?""",
            task,
            folder.id,
            limit,
        )

    def finish(self, folder: Folder, uids: Iterable[int], checked_uids: Iterable[int] = ()) -> None:
        """Clear the task of `uids`. The spam check skips `checked_uids` from now on."""
        for assignment, selected_uids in (("task = NULL", uids), ("is_checked = 1", checked_uids)):
            self._db.execute_many(
                f"UPDATE inbox_entries SET {assignment} WHERE folder_id = ? AND uid = ?",
                [(folder.id, uid) for uid in selected_uids],
            )

    def cancel(self, task: InboxTask) -> None:
        self._db.execute("UPDATE inbox_entries SET task = NULL WHERE task = ?", task)

    def request_store(self, key: str, *, is_list: bool) -> None:
        """Request every unstored message of the address or List-Id `key`."""
        self._request(
            InboxTask.STORE,
            f"""(folder_id, uid) IN (SELECT folder_id, uid FROM unstored_inbox_messages
            WHERE {"list_id = ?1" if is_list else f"sender = ?1 AND NOT {_IS_LIST_POST}"})""",
            key,
        )

    def request_check(self, account_id: int) -> None:
        """Request every unchecked message of the account, or of all accounts for 0."""
        condition = f"task IS NULL AND NOT is_checked AND {_IS_IN_ACCOUNT}"
        self._request(InboxTask.CHECK, condition, account_id)

    def count_unchecked(self, account_id: int) -> int:
        sql = f"SELECT count(*) FROM inbox_entries WHERE NOT is_checked AND {_IS_IN_ACCOUNT}"
        return int(self._db.fetch_value(sql, account_id))

    def reset_checks(self, account_id: int) -> None:
        sql = f"UPDATE inbox_entries SET is_checked = 0 WHERE {_IS_IN_ACCOUNT}"
        self._db.execute(sql, account_id)

    def request_samples(self, folder: Folder) -> None:
        """Request the newest unsampled message of each likely bulk sender with no stored one."""
        self._db.execute(
            f"""UPDATE inbox_entries SET task = ?2, is_sampled = 1 WHERE folder_id = ?1 AND uid IN (
            SELECT uid FROM (
                SELECT {_IS_LIST_POST} AS is_list, iif({_IS_LIST_POST}, list_id, sender) AS key,
                    kind = '{MessageCategory.PERSONAL}' AS is_personal, count(*) AS message_count,
                    sum(is_sampled) AS sample_count, max(iif(is_sampled, NULL, uid)) AS uid
                FROM inbox_senders CROSS JOIN inbox_entries ON sender_id = inbox_senders.id
                WHERE inbox_senders.folder_id = ?1
                AND kind NOT IN ('{MessageCategory.TRANSACTIONAL}', '{MessageCategory.DSN}')
                GROUP BY 1, 2, 3)
            WHERE key != '' AND CASE
                WHEN is_personal THEN message_count >= ?4 AND NOT sample_count
                    AND NOT EXISTS (SELECT 1 FROM origins WHERE sender = key)
                WHEN is_list THEN sample_count < ?3 AND NOT EXISTS (SELECT 1 FROM origins
                    WHERE list_id = key AND {_IS_LIST_POST} AND {_HAS_UNJUNKED_MESSAGE})
                ELSE sample_count < ?3 AND NOT EXISTS (SELECT 1 FROM origins WHERE sender = key
                    AND kind = '{MessageCategory.BULK}' AND {_HAS_UNJUNKED_MESSAGE}) END)""",
            folder.id,
            InboxTask.SAMPLE,
            _MAX_SAMPLE_COUNT,
            _MIN_PERSONAL_COUNT_FOR_SAMPLE,
        )

    def _request(self, task: InboxTask, condition: str, parameter: object) -> None:
        sql = f"UPDATE inbox_entries SET task = ?2 WHERE {condition}"
        if self._db.execute(sql, parameter, task).rowcount:
            self._db.execute("UPDATE inbox_scan SET revision = revision + 1")
