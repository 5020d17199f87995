"""SQLite connections, transactions, migrations and error translation."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import EllipsisType
from typing import Any

from chaffinch_engine.store.schema import MIGRATIONS
from chaffinch_engine.types.errors import ChaffinchError, TemporaryError
from chaffinch_engine.types.text import Text

type Update[T] = T | EllipsisType  # a column's new value, or `...` to leave it unchanged

_BUSY_TIMEOUT_SECONDS = 60
_CACHE_KB = 400  # per thread; the operating system also caches the file
_BULK_CACHE_KB = 20_000  # large enough for the indexes of a full database
_MAX_FREE_PAGES = 2500  # 10 MB


class Database:
    """Thread-safe: each thread has its own connection."""

    def __init__(
        self, path: Path, clock: Callable[[], float] | None = None, *, durable: bool = True
    ) -> None:
        self.path = path
        self._clock = clock
        self._durable = durable
        self.on_commit: Callable[[], None] = lambda: None
        self._local = threading.local()
        # SQLite copies this file's permissions to its -wal and -shm files.
        path.touch(mode=0o600)
        self._apply_migrations()

    def get_time(self) -> float:
        """Return the timestamp for stored rows. Simulations inject their own `clock`."""
        return self._clock() if self._clock else time.time()

    def execute(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        try:
            return self._connection.execute(sql, parameters)
        except sqlite3.Error as error:
            raise self._translate_error(error) from error

    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        try:
            self._connection.executemany(sql, rows)
        except sqlite3.Error as error:
            raise self._translate_error(error) from error

    def fetch_rows(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self.execute(sql, *parameters).fetchall()
        except sqlite3.Error as error:
            raise self._translate_error(error) from error

    def fetch_column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.fetch_rows(sql, *parameters)]

    def fetch_value(self, sql: str, *parameters: object) -> Any:
        return next(iter(self.fetch_column(sql, *parameters)), None)

    def get_last_id(self, table: str) -> int:
        """Return the highest AUTOINCREMENT ID ever assigned in `table`, or 0."""
        return int(self.fetch_value("SELECT seq FROM sqlite_sequence WHERE name = ?", table) or 0)

    def update_row(self, table: str, key: Mapping[str, int], columns: Mapping[str, object]) -> None:
        """Set the `columns` whose value is not `...` in the row that matches `key`.

        An unchanged row is not written, so it does not trigger `on_commit`.
        """
        updates = {name: value for name, value in columns.items() if value is not ...}
        names, placeholders = ", ".join(updates), ", ".join("?" * len(updates))
        key_condition = " AND ".join(f"{name} = ?" for name in key)
        self.execute(
            f"""UPDATE {table} SET ({names}) = ({placeholders})
            WHERE {key_condition} AND ({names}) IS NOT ({placeholders})""",
            *updates.values(),
            *key.values(),
            *updates.values(),
        )

    @contextmanager
    def transaction(self, *, read_only: bool = False) -> Iterator[None]:
        """Run the block atomically on one snapshot. A nested call joins the outer transaction."""
        connection = self._connection
        if connection.in_transaction:
            yield
            return
        initial_change_count = connection.total_changes
        self.execute("BEGIN" if read_only else "BEGIN IMMEDIATE")
        try:
            yield
            self.execute("COMMIT")
        finally:
            connection.rollback()
        if connection.total_changes != initial_change_count:
            self.on_commit()

    @contextmanager
    def use_bulk_cache(self) -> Iterator[None]:
        """Enlarge this thread's page cache, which cuts the time of bulk inserts by a quarter."""
        self.execute(f"PRAGMA cache_size = -{_BULK_CACHE_KB}")
        try:
            yield
        finally:
            self.execute(f"PRAGMA cache_size = -{_CACHE_KB}")

    def get_data_version(self) -> int:
        """Return a value that changes, for this thread, when any other connection commits."""
        return int(self.fetch_value("PRAGMA data_version"))

    def release_free_pages(self) -> None:
        """Release free pages to the file system if there are more than _MAX_FREE_PAGES."""
        if self.fetch_value("PRAGMA freelist_count") > _MAX_FREE_PAGES:
            try:  # `execute` would stop after the first page
                self._connection.executescript("PRAGMA incremental_vacuum")
            except sqlite3.Error as error:
                raise self._translate_error(error) from error
            self.fetch_rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def purge_deleted_rows(self) -> None:
        """Remove deleted rows from the database file and its write-ahead log."""
        self.execute("VACUUM")
        self.fetch_rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        """Close this thread's connection. Other connections close when their threads exit."""
        if connection := vars(self._local).pop("connection", None):
            connection.close()

    @property
    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            new_connection = sqlite3.connect(
                self.path.absolute(), timeout=_BUSY_TIMEOUT_SECONDS, isolation_level=None, uri=True
            )
            # FULL, because a move's journal entry must be on disk before the move is sent.
            synchronous = "FULL" if self._durable else "OFF"
            new_connection.executescript(
                f"PRAGMA foreign_keys = ON; PRAGMA synchronous = {synchronous};"
                "PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 4000000;"
                f"PRAGMA cache_size = -{_CACHE_KB}"
            )
            self._local.connection = new_connection
        connection: sqlite3.Connection = self._local.connection
        return connection

    def _apply_migrations(self) -> None:
        if self.fetch_value("PRAGMA user_version") == len(MIGRATIONS):
            return
        self.execute("PRAGMA auto_vacuum = INCREMENTAL")
        self.fetch_rows("PRAGMA journal_mode = WAL")
        with self.transaction():
            version = self.fetch_value("PRAGMA user_version")
            if version > len(MIGRATIONS):
                raise ChaffinchError(
                    Text("{path} was written by a newer Chaffinch.", path=self.path),
                    Text("Install the latest version."),
                )
            for migration in MIGRATIONS[version:]:
                for statement in migration:
                    self.execute(statement)
            self.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _translate_error(self, error: sqlite3.Error) -> Exception:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY:
                return TemporaryError(
                    Text("Chaffinch's data is busy."), Text("Try again in a moment.")
                )
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return ChaffinchError(
                    Text("{path} is damaged.", path=self.path),
                    Text(
                        "Move it away, add your accounts again and restore a backup if you have "
                        "one. Your mail is not affected."
                    ),
                )
            case (
                sqlite3.SQLITE_FULL
                | sqlite3.SQLITE_IOERR
                | sqlite3.SQLITE_READONLY
                | sqlite3.SQLITE_CANTOPEN
            ):
                return ChaffinchError(
                    Text("Could not write to {path} ({reason}).", path=self.path, reason=error),
                    Text("Check that the disk has free space and that the folder is yours."),
                )
        return error
