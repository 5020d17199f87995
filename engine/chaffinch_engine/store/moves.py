"""The move journal, with states waiting, sent and done. Completed moves form the history."""

from collections.abc import Iterable
from dataclasses import replace

from chaffinch_engine.store.database import Database
from chaffinch_engine.store.sql import LOCATION_COLUMNS, deserialize_location
from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.moves import AUTOMATIC_MOVE_REASONS, MoveReason
from chaffinch_engine.types.sync_state import MessageLocation, Move

_JUNKED_BY = """iif(to_junk, NULL, (SELECT junked_by FROM placements
    WHERE (message_id, account_id) = (moves.message_id, moves.account_id)))"""


class MoveRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def enqueue(
        self,
        account_id: int,
        message_id: int,
        reason: MoveReason,
        *,
        to_junk: bool,
        target: str = "",
        rule: str = "",
        verdict_source: VerdictSource | None = None,
    ) -> None:
        """Queue a move, replacing any unsent move of the same message."""
        self._db.execute(
            "DELETE FROM moves WHERE message_id = ? AND account_id = ? AND +state = 'waiting'",
            message_id,
            account_id,
        )
        self._insert_move(account_id, message_id, reason, to_junk, "", target, rule, verdict_source)

    def record_user_move(
        self, account_id: int, message_id: int, reason: MoveReason, target: str, source: str = ""
    ) -> None:
        to_junk = reason is not MoveReason.UNJUNKED_EXTERNALLY
        move_id = self._insert_move(
            account_id, message_id, reason, to_junk, source, target, "", None
        )
        self._mark_done(move_id)

    def get_waiting(self, account_id: int) -> list[Move]:
        return self._select_moves(account_id, "waiting")

    def get_sent(self, account_id: int) -> list[Move]:
        return self._select_moves(account_id, "sent")

    def get_newest_waiting_ids(self) -> dict[int, int]:
        """Map each account ID to the ID of its newest waiting move."""
        sql = "SELECT account_id, max(id) FROM moves WHERE state = 'waiting' GROUP BY 1"
        return dict(self._db.fetch_rows(sql))

    def mark_sent(
        self, move: Move, location_id: int, newest_location_id: int, source: str, target: str
    ) -> Move | None:
        """Return the updated move, or None if the user has cancelled it."""
        row_count = self._db.execute(
            """UPDATE moves SET state = 'sent', copy_id = ?, newest_copy_id = ?, source = ?,
            target = ? WHERE id = ? AND state = 'waiting'""",
            location_id,
            newest_location_id,
            source,
            target,
            move.id,
        ).rowcount
        sent_move = replace(
            move, location_id=location_id, newest_location_id=newest_location_id, target=target
        )
        return sent_move if row_count else None

    def mark_unsent(self, move: Move) -> None:
        """Requeue `move`, or delete it if a later move of the same message is waiting."""
        self._db.execute("UPDATE moves SET state = 'waiting' WHERE id = ?", move.id)
        self._db.execute(
            """DELETE FROM moves WHERE id = ?1 AND EXISTS (SELECT 1 FROM moves AS later
            WHERE later.message_id = ?2 AND later.id > ?1 AND later.state = 'waiting'
            AND later.account_id = moves.account_id)""",
            move.id,
            move.message_id,
        )

    def mark_done(self, move: Move) -> None:
        self._mark_done(move.id, needs_duplicate_check=move.reason in AUTOMATIC_MOVE_REASONS)

    def delete(self, move: Move) -> None:
        self._db.execute("DELETE FROM moves WHERE id = ?", move.id)

    def get_original_folder(self, account_id: int, move: Move) -> str:
        """Return the source folder of Chaffinch's last move to Junk; for an undo, of anyone's."""
        return str(
            self._db.fetch_value(
                """SELECT iif(copy_id OR ?, source, '') FROM moves
                WHERE message_id = ? AND account_id = ? AND to_junk AND +state = 'done'
                ORDER BY id DESC LIMIT 1""",
                move.reason is MoveReason.UNDONE,
                move.message_id,
                account_id,
            )
            or ""
        )

    def get_auto_junked_ids(self, account_id: int, since: float) -> list[int]:
        """Return the messages auto-junked after `since` that are in Junk and have no later move."""
        return self._db.fetch_column(
            """SELECT message_id FROM moves JOIN placements USING (message_id, account_id)
            WHERE state = 'done' AND at >= ?2 AND reason = 'caught' AND account_id = ?1
            AND side = 'junk' AND returned IS NULL AND NOT EXISTS (
                SELECT 1 FROM moves AS later INDEXED BY moves_by_message WHERE later.id > moves.id
                AND (later.message_id, later.account_id) = (moves.message_id, ?1))
            ORDER BY at DESC""",
            account_id,
            since,
        )

    def get_duplicate_candidates(self, account_id: int) -> dict[int, list[MessageLocation]]:
        """Map each move that needs a duplicate check to the locations since added to its target."""
        sql = "SELECT id FROM moves WHERE account_id = ? AND may_be_doubled"
        return {
            move_id: self._get_target_locations(move_id)
            for move_id in self._db.fetch_column(sql, account_id)
        }

    def mark_duplicates_checked(self, move_ids: Iterable[int]) -> None:
        sql = "UPDATE moves SET may_be_doubled = NULL WHERE id = ?"
        self._db.execute_many(sql, [(move_id,) for move_id in move_ids])

    def count_auto_junked_since(self, since: float) -> int:
        """Count auto-junked messages. Moves by rule are excluded: they need not be spam."""
        sql = """SELECT count(*) FROM moves
        WHERE state = 'done' AND at >= ? AND reason = 'caught' AND rule = ''"""
        return int(self._db.fetch_value(sql, since))

    def _insert_move(self, account_id: int, message_id: int, *fields: object) -> int:
        move_id = self._db.fetch_value(
            """INSERT INTO moves (account_id, message_id, reason, to_junk, source, target, rule,
            decider, at, state, probability) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, 'waiting',
            (SELECT probability FROM messages WHERE id = ?2)) RETURNING id""",
            account_id,
            message_id,
            *fields,
            self._db.get_time(),
        )
        return int(move_id)

    def _mark_done(self, move_id: int, needs_duplicate_check: bool = False) -> None:
        self._db.execute(
            f"""UPDATE moves SET state = 'done', at = ?, may_be_doubled = ?,
            junked_by = {_JUNKED_BY} WHERE id = ?""",
            self._db.get_time(),
            needs_duplicate_check,
            move_id,
        )

    def _get_target_locations(self, move_id: int) -> list[MessageLocation]:
        rows = self._db.fetch_rows(
            f"""SELECT {LOCATION_COLUMNS}
            FROM moves CROSS JOIN copies USING (message_id)
            CROSS JOIN folders ON folders.id = folder_id AND folders.account_id = moves.account_id
            WHERE moves.id = ? AND copies.id > newest_copy_id AND name = target""",
            move_id,
        )
        return [*map(deserialize_location, rows)]

    def _select_moves(self, account_id: int, state: str) -> list[Move]:
        rows = self._db.fetch_rows(
            """SELECT id, message_id, reason, to_junk, target, copy_id, newest_copy_id, rule,
            decider, iif(reason = ?, (
                SELECT reason FROM moves AS earlier INDEXED BY moves_by_message
                WHERE earlier.id < moves.id
                AND (earlier.message_id, earlier.account_id) = (moves.message_id, moves.account_id)
                ORDER BY earlier.id DESC LIMIT 1), NULL)
            FROM moves WHERE state = ? AND account_id = ? ORDER BY id""",
            MoveReason.UNDONE,
            state,
            account_id,
        )
        return [
            Move(
                *(row[0], row[1], MoveReason(row[2]), bool(row[3])),
                *(row[4], row[5], row[6], row[7], row[8] and VerdictSource(row[8])),
                row[9] and MoveReason(row[9]),
            )
            for row in rows
        ]
