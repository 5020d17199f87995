"""The messages whose `$Phishing` keyword Chaffinch maintains."""

from collections.abc import Iterable

from chaffinch_engine.store.database import Database, Update
from chaffinch_engine.types.warning_states import (
    MAX_REPORTED_AGE_SECONDS,
    WarningRecord,
    WarningState,
)


class WarningRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, account_id: int, message_id: int, *, needs_notification: bool) -> None:
        """Record that the message has a warning. An existing record is unchanged."""
        self._db.execute(
            """INSERT OR IGNORE INTO warning_states
            (account_id, message_id, had_warning, needs_notification) VALUES (?, ?, 1, ?)""",
            account_id,
            message_id,
            needs_notification,
        )

    def get_records(self, account_id: int) -> list[WarningRecord]:
        """Return the records of messages that are in a folder other than Trash, oldest first."""
        rows = self._db.fetch_rows(
            """SELECT messages.id, state, had_warning, needs_notification, received > ?2,
            max(role = 'junk'), max(role = 'watched')
            FROM warning_states CROSS JOIN messages ON messages.id = warning_states.message_id
            CROSS JOIN copies ON copies.message_id = messages.id
            CROSS JOIN folders ON folders.id = copies.folder_id AND folders.account_id = ?1
            WHERE warning_states.account_id = ?1 AND role != 'trash' GROUP BY 1 ORDER BY 1""",
            account_id,
            self._db.get_time() - MAX_REPORTED_AGE_SECONDS,
        )
        return [
            WarningRecord(message_id, state and WarningState(state), *map(bool, values))
            for message_id, state, *values in rows
        ]

    def update(
        self,
        account_id: int,
        message_id: int,
        *,
        state: Update[WarningState] = ...,
        had_warning: Update[bool] = ...,
        needs_notification: Update[bool] = ...,
    ) -> None:
        self._db.update_row(
            "warning_states",
            {"account_id": account_id, "message_id": message_id},
            {"state": state, "had_warning": had_warning, "needs_notification": needs_notification},
        )

    def remove(self, account_id: int, message_id: int) -> None:
        sql = "DELETE FROM warning_states WHERE account_id = ? AND message_id = ?"
        self._db.execute(sql, account_id, message_id)

    def is_backfill_due(self, account_id: int) -> bool:
        sql = """SELECT 1 FROM accounts WHERE id = ? AND trained
        AND id NOT IN (SELECT account_id FROM warning_backfills)"""
        return bool(self._db.fetch_value(sql, account_id))

    def get_recent_watched_ids(self, account_id: int) -> list[int]:
        return self._db.fetch_column(
            """SELECT messages.id FROM messages JOIN folders ON folders.id = folder_id
            WHERE account_id = ? AND role = 'watched' AND received > ?""",
            account_id,
            self._db.get_time() - MAX_REPORTED_AGE_SECONDS,
        )

    def record_backfill(self, account_id: int, warned_ids: Iterable[int]) -> None:
        for message_id in warned_ids:
            self.add(account_id, message_id, needs_notification=False)
        self._db.execute("INSERT INTO warning_backfills (account_id) VALUES (?)", account_id)
