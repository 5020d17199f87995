"""The digests that any computer has written, the APPEND journal, and what a digest may list."""

import json
from datetime import date
from typing import NamedTuple

from chaffinch_engine.mail.identity import HEADER_KEY_LENGTH
from chaffinch_engine.store.database import Database
from chaffinch_engine.types.digest import DigestHeader
from chaffinch_engine.types.moves import JunkActor
from chaffinch_engine.types.warning_states import MAX_REPORTED_AGE_SECONDS

_RETENTION_SECONDS = 60 * 86_400  # longer than a message can be restored from Junk


class StoredDigest(NamedTuple):
    header: DigestHeader
    written_at: float
    inbox_uid: int | None  # where it was last seen in the Inbox


class PendingAppend(NamedTuple):
    header: DigestHeader
    first_uid: int  # the Inbox's next UID before APPEND


class RecentMessage(NamedTuple):
    message_id: int
    header_key: str
    received: float
    is_read: bool
    is_restored: bool
    junked_by: JunkActor | None  # None if it is not in Junk


class DigestRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def put(self, account_id: int, digest: StoredDigest) -> None:
        """Record `digest`, or only its new UID if it is known. Expired digests are deleted."""
        with self._db.transaction():
            self._db.execute(
                """INSERT INTO digests (account_id, token, day, listed_keys, written_at, inbox_uid)
                VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET inbox_uid = coalesce(excluded.inbox_uid, inbox_uid)""",
                account_id,
                *_serialize_header(digest.header),
                digest.written_at,
                digest.inbox_uid,
            )
            self._db.execute(
                "DELETE FROM digests WHERE written_at < ?", self._db.get_time() - _RETENTION_SECONDS
            )

    def get_all(self, account_id: int) -> list[StoredDigest]:
        return self._select_digests("account_id = ?", account_id)

    def get_for_day(self, account_id: int, day: date) -> list[StoredDigest]:
        return self._select_digests("account_id = ? AND day = ?", account_id, day.isoformat())

    def remove(self, account_id: int, token: str) -> None:
        with self._db.transaction():
            sql = "DELETE FROM digests WHERE account_id = ? AND token = ?"
            self._db.execute(sql, account_id, token)

    def begin_append(self, account_id: int, pending_append: PendingAppend) -> None:
        with self._db.transaction():
            self._db.execute(
                """INSERT INTO digest_appends (account_id, token, day, listed_keys, first_uid)
                VALUES (?, ?, ?, ?, ?)""",
                account_id,
                *_serialize_header(pending_append.header),
                pending_append.first_uid,
            )

    def get_pending_append(self, account_id: int) -> PendingAppend | None:
        sql = "SELECT token, day, listed_keys, first_uid FROM digest_appends WHERE account_id = ?"
        rows = self._db.fetch_rows(sql, account_id)
        return PendingAppend(_deserialize_header(*rows[0][:3]), rows[0][3]) if rows else None

    def finish_append(self, account_id: int) -> None:
        with self._db.transaction():
            self._db.execute("DELETE FROM digest_appends WHERE account_id = ?", account_id)

    def get_recent_messages(self, account_id: int) -> list[RecentMessage]:
        """Return undeleted mail that was recently received or restored, newest first."""
        rows = self._db.fetch_rows(
            f"""SELECT messages.id, substr(identity, 1, {HEADER_KEY_LENGTH}), received,
            is_read IS 1, returned IS 'made' AND side = 'outside',
            iif(role = 'junk', junked_by, NULL)
            FROM messages CROSS JOIN folders ON folders.id = folder_id AND folders.account_id = ?1
            CROSS JOIN placements ON message_id = messages.id AND placements.account_id = ?1
            WHERE role != 'trash' AND messages.id IN (
                SELECT id FROM messages WHERE origin_id IS NOT NULL AND received > ?2
                UNION SELECT message_id FROM moves
                WHERE state = 'done' AND at > ?2 AND reason = 'taken-back')
            ORDER BY received DESC, messages.id DESC""",
            account_id,
            self._db.get_time() - MAX_REPORTED_AGE_SECONDS,
        )
        return [
            RecentMessage(
                message_id,
                key,
                received,
                bool(is_read),
                bool(is_restored),
                actor and JunkActor(actor),
            )
            for message_id, key, received, is_read, is_restored, actor in rows
        ]

    def _select_digests(self, condition: str, *parameters: object) -> list[StoredDigest]:
        rows = self._db.fetch_rows(
            f"SELECT token, day, listed_keys, written_at, inbox_uid FROM digests WHERE {condition}",
            *parameters,
        )
        return [StoredDigest(_deserialize_header(*row[:3]), *row[3:]) for row in rows]


def _serialize_header(header: DigestHeader) -> tuple[str, str, str]:
    return header.token, header.day.isoformat(), json.dumps(header.listed_keys)


def _deserialize_header(token: str, day: str, listed_keys: str) -> DigestHeader:
    return DigestHeader(token, date.fromisoformat(day), tuple(json.loads(listed_keys)))
