"""The saved model's metadata record, and the last maintenance error."""

import zlib

from chaffinch_engine.store.database import Database
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.text import deserialize_text, serialize_text


class ModelRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_record(self) -> bytes | None:
        """Return None if there is no record or its checksum does not match."""
        rows = self._db.fetch_rows("SELECT CAST(record AS BLOB), checksum FROM model")
        return next(
            (record for record, checksum in rows if zlib.crc32(record or b"") == checksum), None
        )

    def put_record(self, record: bytes) -> None:
        self._db.execute("DELETE FROM model")
        self._db.execute(
            "INSERT INTO model (record, checksum) VALUES (?, ?)", record, zlib.crc32(record)
        )

    def get_error(self) -> ChaffinchError | None:
        ((cause, hint),) = self._db.fetch_rows("SELECT trouble_cause, trouble_remedy FROM upkeep")
        return ChaffinchError(*map(deserialize_text, (cause, hint))) if cause else None

    def set_error(self, error: ChaffinchError | None) -> None:
        with self._db.transaction():
            self._db.execute(
                """UPDATE upkeep SET trouble_cause = ?1, trouble_remedy = ?2
                WHERE trouble_cause IS NOT ?1""",
                *(map(serialize_text, (error.cause, error.hint)) if error else (None, None)),
            )
