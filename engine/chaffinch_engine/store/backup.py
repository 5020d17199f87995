"""Backup of training data and user choices as one SQLite file, without accounts or secrets."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from chaffinch_engine.store.database import Database
from chaffinch_engine.store.messages import CorruptContentError, decompress_content
from chaffinch_engine.store.sql import CLEAR_LABELS, INCREMENT_SENDERS_REVISION
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.text import Text

_APPLICATION_ID = 0x43484642  # "CHFB"
_BACKUP_VERSION = 3
_SUMMARY_COLUMNS = "identity, sender, sender_name, subject, searchable, received, imported"
_LABEL_COLUMNS = "is_spam, trust, labelled_at"
# Tables that are copied in full: name -> (columns, first backup version that contains it).
_COPIED_TABLES = {
    "rules": ("condition, value, effect", 1),
    "unsubscriptions": ("sender, list_id, at", 2),
    "address_books": ("id, name, imported_at", 2),
    "address_book_entries": ("book_id, address", 2),
    "read_later_senders": ("key, is_list, folder", 3),
}


class BackupRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def write(self, path: Path) -> None:
        """Write atomically. An existing file is replaced only if it is empty or a backup."""
        if str(path.resolve()).startswith(str(self._db.path.resolve())):  # also -wal and -shm
            raise ChaffinchError(
                Text("{path} is Chaffinch's own data.", path=path), Text("Choose another name.")
            )
        if path.is_dir() or not path.parent.is_dir():
            cause = (
                Text("{path} is a folder.", path=path)
                if path.is_dir()
                else Text("There is no folder {parent}.", parent=path.parent)
            )
            raise ChaffinchError(cause, Text("Name a file in a folder that exists."))
        if path.exists() and not _is_replaceable(path):
            raise ChaffinchError(
                Text(
                    "{path} exists and is not a Chaffinch backup, so it was left as it is.",
                    path=path,
                ),
                Text("Choose another name."),
            )
        descriptor, temporary_name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        os.close(descriptor)
        try:
            with self._attach_backup(Path(temporary_name), "rw"), self._db.transaction():
                self._db.execute(f"PRAGMA backup.application_id = {_APPLICATION_ID}")
                self._db.execute(f"PRAGMA backup.user_version = {_BACKUP_VERSION}")
                self._db.execute(
                    f"""CREATE TABLE backup.examples AS
                    SELECT {_SUMMARY_COLUMNS}, {_LABEL_COLUMNS}, deflated
                    FROM messages LEFT JOIN extracts ON message_id = id
                    WHERE trust IS NOT NULL ORDER BY id"""
                )
                for name, (columns, _) in _COPIED_TABLES.items():
                    self._db.execute(
                        f"CREATE TABLE backup.{name} AS SELECT {columns} FROM main.{name}"
                    )
                self._db.execute(
                    """CREATE TABLE backup.settings AS
                    SELECT name, json FROM main.settings WHERE name = 'threshold'"""
                )
            _validate_backup(Path(temporary_name))
            Path(temporary_name).replace(path)
        finally:
            Path(temporary_name).unlink(missing_ok=True)

    def restore(self, path: Path) -> None:
        """Replace all data that the backup's version covers, in one transaction."""
        version = _validate_backup(path)
        with self._attach_backup(path, "ro"), self._db.transaction():
            self._db.execute(f"{CLEAR_LABELS} WHERE trust IS NOT NULL")
            self._db.execute(
                f"""INSERT INTO messages
                    ({_SUMMARY_COLUMNS}, {_LABEL_COLUMNS}, first_seen, extract_size)
                SELECT {_SUMMARY_COLUMNS}, {_LABEL_COLUMNS}, labelled_at,
                    coalesce(length(deflated), 0)
                FROM backup.examples WHERE 1 ORDER BY rowid ON CONFLICT (identity) DO UPDATE SET
                ({_LABEL_COLUMNS}) = (excluded.is_spam, excluded.trust, excluded.labelled_at),
                extract_size = max(extract_size, excluded.extract_size)"""
            )
            self._db.execute(
                """INSERT OR REPLACE INTO extracts (message_id, deflated) SELECT id, deflated
                FROM backup.examples JOIN messages USING (identity) WHERE deflated IS NOT NULL"""
            )
            for name, (columns, min_version) in _COPIED_TABLES.items():
                if min_version <= version:
                    self._db.execute(f"DELETE FROM main.{name}")
                    self._db.execute(
                        f"INSERT INTO main.{name} ({columns}) SELECT {columns} FROM backup.{name}"
                    )
            for name in ("corrections", "undo_steps"):  # these could reinstate replaced labels
                self._db.execute(f"DELETE FROM main.{name}")
            self._db.execute(INCREMENT_SENDERS_REVISION)
            self._db.execute("DELETE FROM main.settings WHERE name = 'threshold'")
            self._db.execute(
                "INSERT INTO main.settings (name, json) SELECT name, json FROM backup.settings"
            )

    @contextmanager
    def _attach_backup(self, path: Path, mode: str) -> Iterator[None]:
        self._db.execute("ATTACH ? AS backup", _build_uri(path.resolve(), mode))
        try:
            yield
        finally:
            self._db.execute("DETACH backup")


def _build_uri(path: PurePath, mode: str) -> str:
    """Return a SQLite URI for the absolute `path`, with an empty authority and no locking.

    SQLite rejects a host in a URI, so a UNC path becomes `file:////host/share`. Network shares
    often lack file locks; none are needed, because a backup is renamed only when it is complete.
    """
    uri_path = quote(os.fsencode(path.as_posix()), safe="/:")
    prefix = "file://" if uri_path.startswith("/") else "file:///"  # the latter precedes a drive
    return f"{prefix}{uri_path}?mode={mode}&nolock=1"


def _is_replaceable(path: Path) -> bool:
    """Return whether `path` is a backup, or an empty file such as mktemp creates."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(72)
    return not header or (
        header.startswith(b"SQLite") and header[68:] == _APPLICATION_ID.to_bytes(4)
    )


def _validate_backup(path: Path) -> int:
    """Check the integrity of the backup at `path` and return its format version."""
    path.open("rb").close()  # an OSError is more specific than SQLite's error
    hint = Text("Choose a file that Chaffinch's backup made.")
    connection = sqlite3.connect(_build_uri(path.resolve(), "ro"), uri=True)
    try:
        application_id, version, check_result = (
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "quick_check")
        )
        if application_id != _APPLICATION_ID or check_result != "ok":
            raise sqlite3.DatabaseError
        if version > _BACKUP_VERSION:
            raise ChaffinchError(
                Text("{path} was made by a newer Chaffinch.", path=path),
                Text("Install the latest version."),
            )
        for (compressed,) in connection.execute("SELECT deflated FROM examples"):
            if compressed is not None:
                decompress_content(compressed)
        return int(version)
    except (sqlite3.DatabaseError, CorruptContentError) as error:
        raise ChaffinchError(
            Text("{path} is not a whole Chaffinch backup.", path=path), hint
        ) from error
    finally:
        connection.close()
