"""The undo stack of the command line."""

import json
from typing import Any

from chaffinch_engine.store.database import Database

MAX_UNDO_STEPS = 20


class UndoStepRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def push(self, step_type: str, details: object) -> None:
        sql = "INSERT INTO undo_steps (kind, json) VALUES (?, ?)"
        self._db.execute(sql, step_type, json.dumps(details))
        self._db.execute(
            "DELETE FROM undo_steps WHERE id <= (SELECT max(id) FROM undo_steps) - ?",
            MAX_UNDO_STEPS,
        )

    def pop(self) -> tuple[str, Any] | None:
        rows = self._db.fetch_rows(
            """DELETE FROM undo_steps WHERE id = (SELECT max(id) FROM undo_steps)
            RETURNING kind, json"""
        )
        return (rows[0][0], json.loads(rows[0][1])) if rows else None
