"""The user's correspondents, address books and unsubscriptions."""

from collections.abc import Iterable

from chaffinch_engine.mail.message import Message
from chaffinch_engine.policy.sent_messages import SentMessage
from chaffinch_engine.store.database import Database
from chaffinch_engine.store.sql import INCREMENT_SENDERS_REVISION
from chaffinch_engine.types.senders import AddressBook


class AddressBookRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_all(self) -> list[AddressBook]:
        """Return the address books in import order."""
        rows = self._db.fetch_rows(
            """SELECT id, name, imported_at,
            (SELECT count(*) FROM address_book_entries WHERE book_id = id)
            FROM address_books ORDER BY id"""
        )
        return [AddressBook(*row) for row in rows]

    def add(self, name: str, addresses: Iterable[str]) -> None:
        sql = "INSERT INTO address_books (name, imported_at) VALUES (?, ?) RETURNING id"
        book_id = self._db.fetch_value(sql, name, self._db.get_time())
        sql = "INSERT OR IGNORE INTO address_book_entries (book_id, address) VALUES (?, ?)"
        self._db.execute_many(sql, [(book_id, address) for address in addresses])

    def remove(self, book_id: int) -> bool:
        return bool(self._db.execute("DELETE FROM address_books WHERE id = ?", book_id).rowcount)


_IS_LIST_POST = "max(to_a_list OR EXISTS (SELECT 1 FROM origins WHERE list_address = address))"


class SenderRelationshipRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_revision(self) -> tuple[object, ...]:
        """Return a value that changes whenever any data of this repository changes."""
        ((*parts,),) = self._db.fetch_rows(
            """SELECT number, (SELECT group_concat(id) FROM address_books),
            (SELECT group_concat(id) FROM accounts) FROM senders_revision"""
        )
        return tuple(parts)

    def increment_revision(self) -> None:
        self._db.execute(INCREMENT_SENDERS_REVISION)

    def record_sent(self, account_id: int, message: Message) -> None:
        """Record a message in Sent, of which SENT_HEADERS and SENT_BODY_BYTES are enough."""
        sent = SentMessage.from_message(message)
        recipients = sent.recipients if sent.is_correspondence else ()
        addresses = [address for address in (sent.sender, *recipients) if address]
        date = min(sent.date, self._db.get_time())
        with self._db.transaction():
            self._db.execute_many(
                """INSERT INTO correspondents
                (account_id, address, is_own, written_at, verified_written_at)
                VALUES (?1, ?2, ?3, ?4, ?4) ON CONFLICT DO UPDATE SET
                is_own = max(is_own, ?3), written_at = max(written_at, ?4),
                verified_written_at = max(coalesce(verified_written_at, 0), ?4)""",
                [(account_id, address, address == sent.sender, date) for address in addresses],
            )
            for id_key in sent.id_hashes:
                if sent.is_correspondence:
                    self._db.execute_many(
                        """INSERT OR IGNORE INTO sent (account_id, address, id_key, to_a_list)
                        VALUES (?, ?, ?, ?)""",
                        [(account_id, address, id_key, sent.is_list_post) for address in addresses],
                    )
                else:
                    self._retract_sent(account_id, id_key, date)

    def _retract_sent(self, account_id: int, id_key: int, date: float) -> None:
        """Undo what database 2 recorded of a message that is not correspondence.

        A recipient remains a correspondent while any other message to them is on record.
        """
        addresses = self._db.fetch_column(
            "DELETE FROM sent WHERE account_id = ? AND id_key = ? RETURNING address",
            account_id,
            id_key,
        )
        self._db.execute_many(
            """DELETE FROM correspondents WHERE account_id = ?1 AND address = ?2
            AND NOT is_own AND verified_written_at IS NULL
            AND NOT EXISTS (SELECT 1 FROM sent WHERE account_id = ?1 AND address = ?2)""",
            [(account_id, address) for address in addresses],
        )
        self._db.execute_many(
            """UPDATE correspondents SET written_at = coalesce(verified_written_at, 0)
            WHERE account_id = ? AND address = ? AND written_at <= ?""",
            [(account_id, address, date) for address in addresses],
        )

    def get_last_sent_time(self, address: str) -> float | None:
        sql = "SELECT max(written_at) FROM correspondents WHERE address = ?"
        written_at: float | None = self._db.fetch_value(sql, address)
        return written_at

    def get_last_sent_times(self) -> dict[str, float]:
        return dict(
            self._db.fetch_rows("SELECT address, max(written_at) FROM correspondents GROUP BY 1")
        )

    def was_sent_to_list(self, id_key: int) -> bool | None:
        """Return None if the user sent no message with `id_key`."""
        is_list_post = self._db.fetch_value(
            f"SELECT {_IS_LIST_POST} FROM sent WHERE id_key = ?", id_key
        )
        return None if is_list_post is None else bool(is_list_post)

    def get_sent_to_list_flags(self) -> dict[int, bool]:
        rows = self._db.fetch_rows(f"SELECT id_key, {_IS_LIST_POST} FROM sent GROUP BY 1")
        return {id_key: bool(is_list_post) for id_key, is_list_post in rows}

    def is_contact(self, address: str) -> bool:
        return bool(
            self._db.fetch_value("SELECT 1 FROM address_book_entries WHERE address = ?", address)
        )

    def get_contacts(self) -> frozenset[str]:
        return frozenset(self._db.fetch_column("SELECT address FROM address_book_entries"))

    def unsubscribe(self, sender: str, list_id: str, at: float | None = None) -> None:
        """An empty `list_id` covers all of `sender`'s bulk mail. `at=0` means no grace period."""
        with self._db.transaction():
            sql = "INSERT OR REPLACE INTO unsubscriptions (sender, list_id, at) VALUES (?, ?, ?)"
            self._db.execute(sql, sender, list_id, self._db.get_time() if at is None else at)

    def resubscribe(self, sender: str, list_id: str) -> None:
        """Delete the unsubscription. If `list_id` is not empty, `sender` is ignored."""
        with self._db.transaction():
            self._db.execute(
                "DELETE FROM unsubscriptions WHERE list_id = ?2 AND (?2 != '' OR sender = ?1)",
                sender,
                list_id,
            )

    def get_unsubscriptions(self) -> dict[tuple[str, str], float]:
        """Map (sender, List-Id) to the time of the unsubscription."""
        rows = self._db.fetch_rows("SELECT sender, list_id, at FROM unsubscriptions")
        return {(sender, list_id): at for sender, list_id, at in rows}
