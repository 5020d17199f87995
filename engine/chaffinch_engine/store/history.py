"""Completed moves, as a list and as daily counts, and the command line's undo stack."""

import json
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from chaffinch_engine.store.database import Database
from chaffinch_engine.store.sql import IS_MOVE_UNFINISHED, build_search_filter
from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.move_causes import describe_cause
from chaffinch_engine.types.moves import JunkActor, MoveReason


class CompletedMove(NamedTuple):
    message_id: int
    moved_at: float
    reason: MoveReason
    source: str
    target: str
    probability: float | None
    rule: str
    address: str
    to_junk: bool
    verdict_source: VerdictSource | None


class HistoryCursor(NamedTuple):
    """A history position. Moves complete out of ID order, and the clock may be set back."""

    newest_id: int
    unfinished_ids: list[int]


class DailyMoveCount(NamedTuple):
    """The number of moves with the same attributes on one day."""

    day: date
    reason: MoveReason
    by_rule: bool  # this move or, for one out of Junk, the move that it corrected
    junked_by: JunkActor | None  # set for a move out of Junk
    matches_label: bool  # the message's label is still the user's, and agrees with the move
    message_count: int


class HistoryRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_moves(self, limit: int, offset: int, text: str, address: str) -> list[CompletedMove]:
        """Return completed moves, newest first."""
        search_filter, terms = build_search_filter(text)
        return self._select_moves(
            f"""state = 'done' AND (? = '' OR address = ?1)
            {search_filter}
            ORDER BY at DESC, moves.id DESC LIMIT ? OFFSET ?""",
            address,
            *terms,
            limit,
            offset,
        )

    def count_completed(self, move_ids: Collection[int]) -> int | None:
        """Return None while any of `move_ids` is unfinished. A skipped move has no row."""
        total_count, done_count = self._db.fetch_rows(
            """SELECT count(*), count(*) FILTER (WHERE state = 'done')
            FROM json_each(?) CROSS JOIN moves ON moves.id = value""",
            json.dumps([*move_ids]),
        )[0]
        return int(done_count) if done_count == total_count else None

    def get_cursor(self) -> HistoryCursor:
        return HistoryCursor(
            self._db.get_last_id("moves"),
            self._db.fetch_column(f"SELECT id FROM moves WHERE {IS_MOVE_UNFINISHED}"),
        )

    def get_moves_after(self, cursor: HistoryCursor) -> list[CompletedMove]:
        return self._select_moves(
            """+state = 'done' AND moves.id IN (
                SELECT id FROM moves WHERE id > ? UNION SELECT value FROM json_each(?))
            ORDER BY moves.id""",
            cursor.newest_id,
            json.dumps(cursor.unfinished_ids),
        )

    def get_daily_counts(self, since: float) -> list[DailyMoveCount]:
        rows = self._db.fetch_rows(
            """SELECT date(at, 'unixepoch', 'localtime'), reason, '' != iif(to_junk, moves.rule,
                (SELECT rule FROM moves AS earlier INDEXED BY moves_by_message
                WHERE (message_id, account_id) = (moves.message_id, moves.account_id)
                AND to_junk AND state = 'done' AND id < moves.id ORDER BY id DESC LIMIT 1)),
            junked_by, trust IS ? AND is_spam IS to_junk, count(DISTINCT message_id)
            FROM moves JOIN messages ON messages.id = message_id
            WHERE state = 'done' AND at >= ? GROUP BY 1, 2, 3, 4, 5""",
            LabelSource.USER,
            since,
        )
        return [
            DailyMoveCount(
                date.fromisoformat(day),
                MoveReason(reason),
                bool(by_rule),
                junked_by and JunkActor(junked_by),
                bool(matches_label),
                message_count,
            )
            for day, reason, by_rule, junked_by, matches_label, message_count in rows
        ]

    def _select_moves(self, condition: str, *parameters: object) -> list[CompletedMove]:
        rows = self._db.fetch_rows(
            f"""SELECT message_id, at, reason, source, target, moves.probability, moves.rule,
            address, to_junk, decider FROM moves JOIN messages ON messages.id = message_id
            JOIN accounts ON accounts.id = moves.account_id WHERE {condition}""",
            *parameters,
        )
        moves = map(CompletedMove._make, rows)
        return [
            move._replace(
                reason=MoveReason(move.reason),
                rule=describe_cause(move.rule),
                to_junk=bool(move.to_junk),
                verdict_source=move.verdict_source and VerdictSource(move.verdict_source),
            )
            for move in moves
        ]
