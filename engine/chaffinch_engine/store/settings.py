"""The user's settings, as named JSON values, and the user's rules."""

import json
from typing import Any

from chaffinch_engine.store.database import Database


class SettingRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get(self, name: str, default: Any = None) -> Any:
        stored = self._db.fetch_value("SELECT json FROM settings WHERE name = ?", name)
        return default if stored is None else json.loads(stored)

    def put(self, name: str, value: object) -> None:
        with self._db.transaction():
            sql = "INSERT OR REPLACE INTO settings (name, json) VALUES (?, ?)"
            self._db.execute(sql, name, json.dumps(value))
