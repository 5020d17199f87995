"""Review queues in display order, messages in Junk, and samples for the accuracy estimate."""

import json
from collections.abc import Iterable, Sequence
from itertools import groupby

from chaffinch_engine.store.database import Database
from chaffinch_engine.store.sql import HAS_TRUSTED_LABEL, IS_MOVE_UNFINISHED
from chaffinch_engine.types.accuracy import TrainingFolder
from chaffinch_engine.types.false_positives import JunkMessage
from chaffinch_engine.types.insights import MessageCluster
from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.moves import JunkActor, MoveReason


class FalsePositiveRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_junk_messages(self) -> list[JunkMessage]:
        rows = self._db.fetch_rows(
            f"""SELECT messages.id, received, is_read IS 1, announced_at IS NOT NULL,
            trust IS NOT ? AND coalesce(junked_by, '') NOT IN (?, ?)
            AND messages.id NOT IN dismissed_close_calls
            AND messages.id NOT IN (SELECT message_id FROM corrections WHERE held)
            AND messages.id NOT IN (
                SELECT message_id FROM moves WHERE {IS_MOVE_UNFINISHED} AND NOT to_junk),
            junked_by IS ?
            FROM folders CROSS JOIN copies ON copies.folder_id = folders.id
            CROSS JOIN messages ON messages.id = copies.message_id
            JOIN placements USING (message_id, account_id)
            WHERE role = 'junk' AND +messages.folder_id = folders.id GROUP BY messages.id""",
            LabelSource.USER,
            JunkActor.USER,
            JunkActor.SENDER_CLEANUP,
            JunkActor.CHAFFINCH,
        )
        return [*map(JunkMessage._make, rows)]

    def get_dismissed_ids(self) -> set[int]:
        return set(self._db.fetch_column("SELECT message_id FROM dismissed_close_calls"))

    def dismiss(self, message_ids: Iterable[int]) -> None:
        self._db.execute_many(
            """INSERT OR IGNORE INTO dismissed_close_calls (message_id)
            SELECT id FROM messages WHERE id = ?""",
            [(message_id,) for message_id in message_ids],
        )


_FROM_ACCOUNT_MESSAGES = """FROM messages JOIN folders ON folders.id = folder_id
    JOIN accounts ON accounts.id = account_id WHERE (?1 = '' OR address = ?1)"""


class AccuracySampleRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_training_folders(self, address: str) -> list[TrainingFolder]:
        rows = self._db.fetch_rows(
            f"""SELECT address, name, sum(is_spam), sum(NOT is_spam) {_FROM_ACCOUNT_MESSAGES}
            AND {HAS_TRUSTED_LABEL} GROUP BY folders.id ORDER BY accounts.id, count(*) DESC""",
            address,
        )
        return [TrainingFolder(*row) for row in rows]

    def get_junk_ids(self, address: str, limit: int) -> list[int]:
        """Return message IDs, newest first, excluding those moved by `clear_inbox`."""
        cleared = f"SELECT message_id FROM moves WHERE reason = '{MoveReason.CLEARED}'"
        return self._select_newest_ids(
            f"role = 'junk' AND messages.id NOT IN ({cleared})", address, limit
        )

    def get_ham_ids(self, address: str, limit: int) -> list[int]:
        return self._select_newest_ids(
            f"role != 'junk' AND {HAS_TRUSTED_LABEL} AND NOT is_spam", address, limit
        )

    def _select_newest_ids(self, condition: str, address: str, limit: int) -> list[int]:
        sql = (
            f"SELECT messages.id {_FROM_ACCOUNT_MESSAGES} AND {condition} ORDER "
            "BY received DESC LIMIT ?2"
        )
        return self._db.fetch_column(sql, address, limit)


# A message may have been deleted while the suggestions were being computed.
_FROM_EXISTING_IDS = "FROM json_each(?1) WHERE value IN (SELECT id FROM messages) ORDER BY key"


class SuggestionRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_suspect_label_ids(self) -> list[int]:
        return self._db.fetch_column("SELECT message_id FROM doubted ORDER BY rowid")

    def get_question_ids(self) -> list[int]:
        return self._db.fetch_column("SELECT message_id FROM questions ORDER BY rowid")

    def get_clusters(self) -> list[MessageCluster]:
        rows = self._db.fetch_rows(
            "SELECT message_id, group_number, is_new_spam FROM group_members ORDER BY rowid"
        )
        return [
            MessageCluster(tuple(row[0] for row in members), bool(is_new_spam))
            for (_, is_new_spam), members in groupby(rows, lambda row: row[1:])
        ]

    def put_suspect_label_ids(self, message_ids: Sequence[int]) -> None:
        self._db.execute("DELETE FROM doubted")
        self._db.execute(
            f"INSERT INTO doubted (message_id) SELECT value {_FROM_EXISTING_IDS}",
            json.dumps(message_ids),
        )

    def put_review(self, questions: Sequence[int], clusters: Sequence[MessageCluster]) -> None:
        self._db.execute("DELETE FROM questions")
        self._db.execute(
            f"INSERT INTO questions (message_id) SELECT value {_FROM_EXISTING_IDS}",
            json.dumps(questions),
        )
        self._db.execute("DELETE FROM group_members")
        self._db.execute_many(
            f"""INSERT INTO group_members (message_id, group_number, is_new_spam)
            SELECT value, ?2, ?3 {_FROM_EXISTING_IDS}""",
            [
                (json.dumps(cluster.message_ids), index, cluster.is_suspected_campaign)
                for index, cluster in enumerate(clusters)
            ],
        )
        self._db.execute(
            "UPDATE upkeep SET reviewed_through = (SELECT coalesce(max(id), 0) FROM messages)"
        )

    def count_arrivals_since_review(self) -> int:
        sql = "SELECT count(*) FROM messages WHERE id > (SELECT reviewed_through FROM upkeep)"
        return int(self._db.fetch_value(sql))

    def get_self_training_cursor(self) -> int:
        """Return the newest message ID that self-training has processed."""
        return int(self._db.fetch_value("SELECT self_trained_through FROM upkeep"))

    def set_self_training_cursor(self, last_message_id: int) -> None:
        self._db.execute("UPDATE upkeep SET self_trained_through = ?", last_message_id)
