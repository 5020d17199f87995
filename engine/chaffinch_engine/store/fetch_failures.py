"""Messages that the server failed to return, or that could not be parsed."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from chaffinch_engine.store.database import Database
from chaffinch_engine.types.sync_state import Folder, FolderRole
from chaffinch_engine.types.text import deserialize_text, serialize_text


class FetchFailure(NamedTuple):
    folder_id: int
    uid: int
    attempt_count: int
    attempted_at: float
    is_new: bool


class FetchFailureRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_attempt_counts(self, folder: Folder) -> dict[int, int]:
        sql = "SELECT uid, tries FROM fetch_failures WHERE folder_id = ? AND uid_validity = ?"
        return dict(self._db.fetch_rows(sql, folder.id, folder.uid_validity))

    def record(self, folder: Folder, causes: Mapping[int, str], *, is_new: bool) -> None:
        now = self._db.get_time()
        with self._db.transaction():
            self._db.execute_many(
                """INSERT INTO fetch_failures
                (folder_id, uid_validity, uid, tries, tried_at, is_new, cause)
                VALUES (?1, ?2, ?3, 1, ?4, ?5, ?6) ON CONFLICT
                DO UPDATE SET tries = tries + 1, tried_at = ?4, is_new = ?5, cause = ?6""",
                [
                    (folder.id, folder.uid_validity, uid, now, is_new, serialize_text(cause))
                    for uid, cause in causes.items()
                ],
            )

    def remove(self, folder: Folder, uids: Iterable[int]) -> None:
        self._db.execute_many(
            "DELETE FROM fetch_failures WHERE folder_id = ? AND uid_validity = ? AND uid = ?",
            [(folder.id, folder.uid_validity, uid) for uid in uids],
        )

    def mark_all_old(self, folder: Folder) -> None:
        """After a UIDVALIDITY change, a message that failed to fetch may not be a new arrival."""
        parameters = folder.id, folder.uid_validity
        self._db.execute(
            "DELETE FROM fetch_failures WHERE folder_id = ? AND uid_validity != ?",
            *parameters,
        )
        self._db.execute("UPDATE fetch_failures SET is_new = 0 WHERE folder_id = ?", folder.id)

    def get_deferred(self, account_id: int) -> list[FetchFailure]:
        """Return failures behind the cursor that are still in their folder, new arrivals first."""
        rows = self._db.fetch_rows(
            """SELECT folder_id, uid, tries, tried_at, is_new FROM fetch_failures AS failure
            CROSS JOIN folders ON id = folder_id AND folders.uid_validity = failure.uid_validity
            WHERE account_id = ? AND EXISTS (
                SELECT 1 FROM copies WHERE folder_id = failure.folder_id AND uid = failure.uid)
            ORDER BY is_new DESC, uid DESC""",
            account_id,
        )
        return [FetchFailure._make((*row[:4], bool(row[4]))) for row in rows]

    def get_recent_causes(self, account_id: int, limit: int) -> list[str]:
        """Return causes for arrivals among each watched folder's newest `limit`, newest first."""
        causes = self._db.fetch_column(
            """SELECT cause FROM fetch_failures AS failure
            CROSS JOIN folders ON id = folder_id AND folders.uid_validity = failure.uid_validity
            WHERE account_id = ? AND role = ? AND is_new AND uid IN (
                SELECT uid FROM copies WHERE folder_id = failure.folder_id
                ORDER BY uid DESC LIMIT ?)
            ORDER BY uid DESC""",
            account_id,
            FolderRole.WATCHED,
            limit,
        )
        return [*map(deserialize_text, causes)]
