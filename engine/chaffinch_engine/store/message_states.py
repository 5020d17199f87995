"""The state of each message in each account that has contained it."""

from chaffinch_engine.store.database import Database, Update
from chaffinch_engine.store.labels import deserialize_label
from chaffinch_engine.store.sql import (
    IS_HAM_FOLDER,
    LOCATION_COLUMNS,
    MATCHES_HEADER_KEY,
    deserialize_location,
)
from chaffinch_engine.types.moves import AUTOMATIC_MOVE_REASONS, JunkActor
from chaffinch_engine.types.sync_state import (
    AutoUnjunkState,
    JunkState,
    MessageLocation,
    MessageState,
)
from chaffinch_engine.types.timing import Timing

_AUTOMATIC_REASONS_SQL = ", ".join(f"'{reason}'" for reason in AUTOMATIC_MOVE_REASONS)


class MessageStateRepository:
    def __init__(self, database: Database, timing: Timing) -> None:
        self._db = database
        self._same_delivery_window_seconds = timing.same_delivery_window_seconds

    def get(self, account_id: int, message_id: int) -> MessageState:
        rows = self._db.fetch_rows(
            f"""SELECT side, is_spam, trust, received, junked_by, returned, EXISTS (
                SELECT 1 FROM moves INDEXED BY moves_by_message
                WHERE message_id = ?2 AND account_id = ?1
                AND (state = 'sent'
                    OR state = 'waiting' AND reason NOT IN ({_AUTOMATIC_REASONS_SQL}))),
            (SELECT side FROM placements
                WHERE message_id = ?2 AND account_id != ?1 AND side != 'outside'
                AND (side = 'gone' OR trust IS NOT NULL OR first_seen < ?3)),
            (SELECT name FROM copies JOIN folders ON folders.id = copies.folder_id
                WHERE message_id = ?2 AND +account_id = ?1
                AND role IN ('watched', 'good', 'other')),
            needs_full_scan, lacked_not_junk_keyword, is_restorable, is_read
            FROM messages LEFT JOIN placements ON message_id = ?2 AND account_id = ?1
            WHERE id = ?2""",
            account_id,
            message_id,
            self._db.get_time() - self._same_delivery_window_seconds,
        )
        if not rows:
            return MessageState()
        (
            junk_state,
            is_spam,
            label_source,
            received,
            junked_by,
            unjunk_state,
            is_move_pending,
            other_state,
        ) = rows[0][:8]
        folder, needs_full_scan, lacked_not_junk_keyword, is_restorable, is_read = rows[0][8:]
        return MessageState(
            junk_state=junk_state and JunkState(junk_state),
            label=deserialize_label(is_spam, label_source),
            is_move_pending=bool(is_move_pending),
            received=received,
            other_account_state=other_state and JunkState(other_state),
            junked_by=junked_by and JunkActor(junked_by),
            auto_unjunk_state=unjunk_state and AutoUnjunkState(unjunk_state),
            user_folder=folder or "",
            needs_full_scan=bool(needs_full_scan),
            lacked_not_junk_keyword=bool(lacked_not_junk_keyword),
            is_restorable=bool(is_restorable),
            is_read=bool(is_read),
        )

    def put(
        self,
        account_id: int,
        message_id: int,
        junk_state: JunkState | None,
        newest_location_id: int | None = None,
    ) -> None:
        """Only locations after `newest_location_id` can prove an unjunk. None keeps its value."""
        self._db.execute(
            """INSERT INTO placements (message_id, account_id, side, newest_copy_id)
            VALUES (?1, ?2, ?3, coalesce(?4, 0)) ON CONFLICT
            DO UPDATE SET side = ?3, newest_copy_id = coalesce(?4, newest_copy_id)""",
            message_id,
            account_id,
            junk_state,
            newest_location_id,
        )

    def update(
        self,
        account_id: int,
        message_id: int,
        *,
        newest_location_id: Update[int] = ...,
        junked_by: Update[JunkActor | None] = ...,
        auto_unjunk_state: Update[AutoUnjunkState | None] = ...,
        is_read: Update[bool | None] = ...,
        notified_at: Update[float] = ...,
        needs_full_scan: Update[bool] = ...,
        needs_junk_keyword: Update[bool] = ...,
        lacked_not_junk_keyword: Update[bool | None] = ...,
        is_restorable: Update[bool] = ...,
    ) -> None:
        columns = {
            "newest_copy_id": newest_location_id,
            "junked_by": junked_by,
            "returned": auto_unjunk_state,
            "is_read": is_read,
            "announced_at": notified_at,
            "needs_full_scan": needs_full_scan,
            "needs_junk_keyword": needs_junk_keyword,
            "lacked_not_junk_keyword": lacked_not_junk_keyword,
            "is_restorable": is_restorable,
        }
        self._db.update_row(
            "placements", {"account_id": account_id, "message_id": message_id}, columns
        )

    def mark_read(self, account_id: int, header_key: str) -> None:
        self._db.execute(
            f"""UPDATE placements SET is_read = 1 WHERE account_id = ?1 AND is_read IS NOT 1
            AND message_id IN (SELECT id FROM messages WHERE {MATCHES_HEADER_KEY})""",
            account_id,
            header_key,
        )

    def get_unread_locations(self, account_id: int, received_after: float) -> list[MessageLocation]:
        rows = self._db.fetch_rows(
            f"""SELECT {LOCATION_COLUMNS} FROM folders
            JOIN copies ON copies.folder_id = folders.id
            JOIN placements USING (message_id, account_id) JOIN messages ON messages.id = message_id
            WHERE account_id = ? AND {IS_HAM_FOLDER} AND is_read IS NOT 1 AND received > ?""",
            account_id,
            received_after,
        )
        return [*map(deserialize_location, rows)]

    def get_provider_junked_scores(
        self, account_id: int, max_age_seconds: float
    ) -> list[tuple[float, float]]:
        """Return (age, probability) of recent provider-junked mail that was not moved out.

        Mail decided by a rule or a relationship is excluded: spam from a hijacked correspondent
        scores near 0, and would suppress notifications for a month.
        """
        return self._db.fetch_rows(
            """SELECT ?2 - received, probability FROM placements JOIN messages ON id = message_id
            WHERE account_id = ?1 AND junked_by = 'provider' AND received > ?2 - ?3
            AND side NOT IN ('outside', 'unconfirmed') AND probability IS NOT NULL
            AND ruled IS NULL""",
            account_id,
            self._db.get_time(),
            max_age_seconds,
        )

    def advance_location_cursors(self, account_id: int, newest_location_id: int) -> None:
        """For all mail in Junk, let only locations after `newest_location_id` prove an unjunk."""
        self._db.execute(
            """UPDATE placements SET newest_copy_id = ?2
            WHERE account_id = ?1 AND side = 'junk' AND newest_copy_id < ?2""",
            account_id,
            newest_location_id,
        )

    def get_missing(self, account_id: int) -> list[tuple[int, int]]:
        """Return (message ID, newest location ID when last in Junk) for each missing message."""
        return self._db.fetch_rows(
            """SELECT message_id, newest_copy_id FROM placements
            WHERE side = 'missing' AND account_id = ?""",
            account_id,
        )

    def get_ids_needing_full_scan(self, account_id: int) -> list[int]:
        sql = """SELECT message_id FROM placements INDEXED BY placements_needing_full_scan
        WHERE account_id = ? AND needs_full_scan"""
        return self._db.fetch_column(sql, account_id)

    def get_ids_needing_junk_keyword(self, account_id: int) -> list[int]:
        sql = """SELECT message_id FROM placements INDEXED BY placements_needing_junk_keyword
        WHERE account_id = ? AND needs_junk_keyword"""
        return self._db.fetch_column(sql, account_id)

    def get_unconfirmed_folder_names(self, account_id: int, max_age: float) -> list[str]:
        """Return the user's folders with unlabelled mail from Junk under `max_age` seconds old."""
        return self._db.fetch_column(
            """SELECT DISTINCT name FROM placements INDEXED BY placements_unconfirmed
            CROSS JOIN messages ON messages.id = placements.message_id
            CROSS JOIN copies ON copies.message_id = messages.id
            CROSS JOIN folders ON folders.id = copies.folder_id AND folders.account_id = ?1
            WHERE placements.account_id = ?1 AND side = 'unconfirmed' AND role = 'other'
            AND copies.id > newest_copy_id AND trust IS NULL AND received > ?2 ORDER BY name""",
            account_id,
            self._db.get_time() - max_age,
        )

    def get_account_ids(self, message_id: int) -> list[int]:
        return self._db.fetch_column(
            "SELECT account_id FROM placements WHERE message_id = ?", message_id
        )

    def has_junk_history(self, account_id: int, header_key: str) -> bool:
        """Return whether a message with `header_key` has been in Junk or has a move in flight."""
        return bool(
            self._db.fetch_value(
                f"""SELECT 1 FROM messages JOIN placements ON message_id = id AND account_id = ?1
                WHERE {MATCHES_HEADER_KEY} AND (side != 'outside' OR EXISTS (
                    SELECT 1 FROM moves WHERE moves.message_id = messages.id AND state = 'sent'))
                """,
                account_id,
                header_key,
            )
        )

    def is_mirrored(self, account_id: int, header_key: str) -> bool:
        """Return whether a message with `header_key` is recorded in a mirror folder (All Mail)."""
        return bool(
            self._db.fetch_value(
                f"""SELECT 1 FROM messages CROSS JOIN copies ON message_id = messages.id
                CROSS JOIN folders ON folders.id = copies.folder_id
                WHERE {MATCHES_HEADER_KEY} AND account_id = ?1 AND role = 'mirror'""",
                account_id,
                header_key,
            )
        )

    def count_outside_junk(self, account_id: int) -> int:
        sql = "SELECT count(*) FROM placements WHERE account_id = ? AND side = 'outside'"
        return int(self._db.fetch_value(sql, account_id))
