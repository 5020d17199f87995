"""UID gaps, and the arrivals that may be the messages that used those UIDs."""

from collections.abc import Iterable

from chaffinch_engine.mail.identity import HEADER_KEY_LENGTH
from chaffinch_engine.store.database import Database
from chaffinch_engine.types.sync_state import Folder, GapCandidate, GapMatch, UidGap

_FOLDER_IDS = "SELECT id FROM folders WHERE account_id = ?1"


class UidGapRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add_gaps(self, folder: Folder, gaps: Iterable[UidGap]) -> None:
        self._db.execute_many(
            """INSERT INTO uid_gaps (folder_id, first_uid, end_uid, earliest, latest,
            header_key, newest_copy_id) VALUES (?, ?, ?, ?, ?, ?,
            coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'copies'), 0))""",
            [(folder.id, gap.uids.start, gap.uids.stop, *gap[1:]) for gap in gaps],
        )

    def get_gaps(self, account_id: int, *, in_junk: bool, unapplied: bool = False) -> list[UidGap]:
        """Return the gaps in Junk, or in all other folders. `unapplied` omits applied gaps."""
        rows = self._db.fetch_rows(
            """SELECT uid_gaps.first_uid, end_uid, earliest, latest, header_key
            FROM uid_gaps CROSS JOIN folders ON folders.id = folder_id
            WHERE account_id = ? AND (role = 'junk') = ? AND NOT (is_applied AND ?)""",
            account_id,
            in_junk,
            unapplied,
        )
        return [UidGap(range(first_uid, end_uid), *rest) for first_uid, end_uid, *rest in rows]

    def mark_junk_gaps_applied(self, account_id: int) -> None:
        sql = f"""UPDATE uid_gaps SET is_applied = 1
        WHERE folder_id IN ({_FOLDER_IDS} AND role = 'junk')"""
        self._db.execute(sql, account_id)

    def add_match(self, account_id: int, header_key: str, match: GapMatch) -> None:
        """Record `match` once per message, regardless of how many folders contain it."""
        self._db.execute(
            """INSERT OR IGNORE INTO gap_matches (account_id, header_key, received, is_from_junk)
            VALUES (?, ?, ?, ?)""",
            account_id,
            header_key,
            *match,
        )

    def remove_match(self, account_id: int, header_key: str) -> None:
        sql = "DELETE FROM gap_matches WHERE account_id = ? AND header_key = ?"
        self._db.execute(sql, account_id, header_key)

    def get_matches(self, account_id: int) -> list[GapMatch]:
        sql = "SELECT received, is_from_junk FROM gap_matches WHERE account_id = ?"
        return [
            GapMatch(received, None if is_from_junk is None else bool(is_from_junk))
            for received, is_from_junk in self._db.fetch_rows(sql, account_id)
        ]

    def get_junking_candidates(self, account_id: int) -> list[GapCandidate]:
        """Return undecided mail that reached a watched folder after an unapplied gap in Junk."""
        return self._get_candidates(
            f"""NOT in_junk AND EXISTS (
                SELECT 1 FROM copies WHERE copies.message_id = messages.id
                AND copies.folder_id IN ({_FOLDER_IDS} AND role = 'watched') AND copies.id > (
                    SELECT min(newest_copy_id) FROM uid_gaps WHERE NOT is_applied
                    AND uid_gaps.folder_id IN ({_FOLDER_IDS} AND role = 'junk')))""",
            account_id,
        )

    def get_restore_candidates(self, account_id: int) -> list[GapCandidate]:
        """Return undecided mail in Junk that may be moved."""
        return self._get_candidates("in_junk AND may_move", account_id)

    def clear_evidence(self, account_id: int) -> None:
        """Delete all gaps and matches, except the unapplied gaps in Junk."""
        self._db.execute(
            f"""DELETE FROM uid_gaps WHERE folder_id IN ({_FOLDER_IDS}
            AND (role != 'junk' OR is_applied))""",
            account_id,
        )
        self._db.execute("DELETE FROM gap_matches WHERE account_id = ?", account_id)

    def has_evidence(self, account_id: int) -> bool:
        sql = f"""SELECT EXISTS (SELECT 1 FROM uid_gaps WHERE folder_id IN ({_FOLDER_IDS}))
        OR EXISTS (SELECT 1 FROM gap_matches WHERE account_id = ?1)"""
        return bool(self._db.fetch_value(sql, account_id))

    def _get_candidates(self, condition: str, account_id: int) -> list[GapCandidate]:
        rows = self._db.fetch_rows(
            f"""SELECT messages.id, received, iif(ruled = 'spam', 1, coalesce(probability, 0)),
            substr(identity, 1, {HEADER_KEY_LENGTH})
            FROM undecided CROSS JOIN messages ON messages.id = undecided.message_id
            WHERE undecided.account_id = ?1 AND {condition}""",
            account_id,
        )
        return [GapCandidate._make(row) for row in rows]
