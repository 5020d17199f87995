"""Undecided arrivals, server quirk observations and sync checkpoints of each account."""

from collections.abc import Mapping

from chaffinch_engine.store.database import Database, Update
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.sync_state import (
    MoveCandidate,
    ObservationWindow,
    ServerQuirk,
    SyncCheckpoints,
)


class ArrivalRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, account_id: int, message_id: int, *, in_junk: bool, may_move: bool) -> None:
        """Queue the message. If it is already queued, its timestamp is unchanged."""
        self._db.execute(
            """INSERT OR IGNORE INTO undecided (account_id, message_id, since, in_junk, may_move)
            VALUES (?, ?, ?, ?, ?)""",
            account_id,
            message_id,
            self._db.get_time(),
            in_junk,
            may_move,
        )

    def remove(self, account_id: int, message_id: int) -> None:
        sql = "DELETE FROM undecided WHERE account_id = ? AND message_id = ?"
        self._db.execute(sql, account_id, message_id)

    def forbid_move(self, account_id: int, message_id: int) -> None:
        sql = "UPDATE undecided SET may_move = 0 WHERE account_id = ? AND message_id = ?"
        self._db.execute(sql, account_id, message_id)

    def is_awaiting_junking(self, account_id: int, message_id: int) -> bool:
        """Return whether the message was classified as spam here, and has not been moved yet."""
        return bool(
            self._db.fetch_value(
                """SELECT 1 FROM moves INDEXED BY moves_by_message WHERE account_id = ?1
                AND message_id = ?2 AND state = 'waiting' AND reason = 'caught'
                UNION ALL SELECT 1 FROM undecided JOIN messages ON id = message_id
                WHERE account_id = ?1 AND message_id = ?2 AND NOT in_junk AND scored_on_arrival""",
                account_id,
                message_id,
            )
        )

    def get_undecided(self, account_id: int) -> list[MoveCandidate]:
        sql = "SELECT message_id, in_junk, may_move, since FROM undecided WHERE account_id = ?"
        reasons = MoveReason.AUTO_JUNKED, MoveReason.RESTORED
        return [
            MoveCandidate(message_id, reasons[in_junk], bool(may_move), since)
            for message_id, in_junk, may_move, since in self._db.fetch_rows(sql, account_id)
        ]

    def get_quirk_windows(self, account_id: int) -> dict[ServerQuirk, ObservationWindow]:
        sql = "SELECT habit, latest, noted_at FROM habits WHERE account_id = ?"
        return {
            ServerQuirk(quirk): ObservationWindow(
                tuple(digit == "1" for digit in digits), updated_at
            )
            for quirk, digits, updated_at in self._db.fetch_rows(sql, account_id)
        }

    def put_quirk_windows(
        self, account_id: int, windows: Mapping[ServerQuirk, ObservationWindow]
    ) -> None:
        self._db.execute_many(
            """INSERT OR REPLACE INTO habits (account_id, habit, latest, noted_at)
            VALUES (?, ?, ?, ?)""",
            [
                (
                    account_id,
                    quirk,
                    "".join(f"{observed:d}" for observed in observations),
                    updated_at,
                )
                for quirk, (observations, updated_at) in windows.items()
            ],
        )

    def get_checkpoints(self, account_id: int) -> SyncCheckpoints:
        rows = self._db.fetch_rows(
            """SELECT copies_noted_at, newest_copy_id, reviewed, untracked_departure_count,
            stores_keywords FROM landmarks WHERE account_id = ?""",
            account_id,
        )
        return SyncCheckpoints(*rows[0]) if rows else SyncCheckpoints()

    def add_untracked_departures(self, account_id: int, count: int) -> None:
        total = self.get_checkpoints(account_id).untracked_departure_count + count
        self.update_checkpoints(account_id, untracked_departure_count=total)

    def update_checkpoints(
        self,
        account_id: int,
        *,
        locations_recorded_at: Update[float] = ...,
        newest_location_id: Update[int] = ...,
        reviewed_version: Update[str] = ...,
        untracked_departure_count: Update[int] = ...,
        stores_keywords: Update[bool] = ...,
    ) -> None:
        self._db.execute("INSERT OR IGNORE INTO landmarks (account_id) VALUES (?)", account_id)
        columns = {
            "copies_noted_at": locations_recorded_at,
            "newest_copy_id": newest_location_id,
            "reviewed": reviewed_version,
            "untracked_departure_count": untracked_departure_count,
            "stores_keywords": stores_keywords,
        }
        self._db.update_row("landmarks", {"account_id": account_id}, columns)
