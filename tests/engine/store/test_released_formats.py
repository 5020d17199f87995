"""Databases and backups from every release open without data loss."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from chaffinch_engine.service import Service
from chaffinch_engine.store import Store
from chaffinch_engine.types.accounts import Account, Server
from chaffinch_engine.types.bulk_senders import SenderDecision
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.messages import MessageQuery
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.senders import MessageCategory
from tests.support.app import write_message_files

DUMP_DIRECTORY = Path(__file__).parent / "released"
LUNCH_MESSAGE = (
    b"From: ann@example.com\nTo: robin@example.org\nSubject: Lunch\nMessage-ID: <5@example.net>\n"
    b"Received: from a.example.net by mx.example.org; Mon, 2 Mar 2026 09:00:00 +0000\n\n"
    b"Noon at the canteen?\n"
)
UNSUBSCRIBED_AT = 1799572205.8602035  # in both format 2 dumps


def load_dump(dump, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(dump.read_text())
    return path


def assert_training_data_is_preserved(service, tmp_path):
    assert service.rules.get_all() == [Rule(Condition.DOMAIN_IS, "example.com", Effect.ALLOW)]
    # If the identity hash had changed, this would be counted as a fifth message.
    service.training.import_files([], [write_message_files(tmp_path / "again", [LUNCH_MESSAGE])])
    status = service.get_status()
    assert (status.spam_count, status.ham_count, status.threshold) == (2, 2, 0.95)


@pytest.mark.parametrize(
    "dump", sorted(DUMP_DIRECTORY.glob("database-*.sql")), ids=lambda path: path.stem
)
def test_released_database_opens_without_data_loss(dump, tmp_path):
    load_dump(dump, tmp_path / "chaffinch.sqlite3")

    with closing(Service(tmp_path)) as service:
        assert service.accounts.get_all() == [
            Account(
                "robin@example.org", Server("imap.example.org"), "robin", watched_folders=("Other",)
            )
        ]
        rows = service.messages.get_rows(service.messages.find_ids(MessageQuery()))
        assert {row.subject: (row.folder, row.label, row.is_move_pending) for row in rows} == {
            "Lunch": ("INBOX", Label(False, LabelSource.INFERRED), False),
            "You won": ("Junk", Label(True, LabelSource.INFERRED), False),
            "Invoice 17": ("INBOX", Label(False, LabelSource.USER), False),
            "Cheap watches": ("INBOX", Label(True, LabelSource.USER), True),
        }
        [unjunk_entry] = service.insights.get_history(10)
        assert (
            service.messages.get_detail(unjunk_entry.message.id).text.strip()
            == "Thanks for your order."
        )
        assert_training_data_is_preserved(service, tmp_path)


@pytest.mark.parametrize(
    "dump", sorted(DUMP_DIRECTORY.glob("backup-*.sql")), ids=lambda path: path.stem
)
def test_released_backup_restores_without_data_loss(dump, tmp_path):
    with closing(Service()) as service:
        service.training.restore_backup(load_dump(dump, tmp_path / "backup"))

        assert_training_data_is_preserved(service, tmp_path)


def query_rows(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


def assert_address_book_and_unsubscription_are_preserved(store):
    assert [(book.name, book.address_count) for book in store.address_books.get_all()] == [
        ("friends.vcf", 1)
    ]
    assert store.senders.get_contacts() == {"bea@example.net"}
    assert store.senders.get_unsubscriptions() == {("news@larder.example", ""): UNSUBSCRIBED_AT}


def test_database_2_preserves_sender_data(tmp_path):
    path = load_dump(DUMP_DIRECTORY / "database-2.sql", tmp_path / "chaffinch.sqlite3")
    [(sent_id_key,)] = query_rows(path, "SELECT DISTINCT id_key FROM sent")

    store = Store(tmp_path)
    with closing(store.database):
        assert_address_book_and_unsubscription_are_preserved(store)
        sent_at = datetime(2026, 3, 1, 9, tzinfo=UTC).timestamp()
        assert store.senders.get_last_sent_time("ann@example.com") == sent_at
        assert store.senders.get_sent_to_list_flags() == {sent_id_key: False}

    assert query_rows(
        path,
        """SELECT subject, origins.sender, kind, can_unsubscribe
        FROM messages JOIN origins ON origins.id = origin_id ORDER BY subject""",
    ) == [
        ("Cheap watches", "deals@example.net", MessageCategory.PERSONAL, False),
        ("Invoice 17", "shop@example.com", MessageCategory.TRANSACTIONAL, False),
        ("Larder letter", "news@larder.example", MessageCategory.BULK, True),
        ("Lunch", "ann@example.com", MessageCategory.PERSONAL, False),
        ("You won", "prize@example.net", MessageCategory.PERSONAL, False),
    ]
    assert query_rows(
        path, "SELECT subject FROM messages JOIN placements ON message_id = id WHERE is_read"
    ) == [("Lunch",)]
    with closing(Service(tmp_path)) as service:
        assert (
            service.senders.get_by_name("news@larder.example").decision
            is SenderDecision.UNSUBSCRIBED
        )


def test_database_2_preserves_cached_features_and_model_record(tmp_path):
    path = load_dump(DUMP_DIRECTORY / "database-2.sql", tmp_path / "chaffinch.sqlite3")
    feature_rows = query_rows(path, "SELECT message_id, recipe, packed FROM features")
    [(expected_record,)] = query_rows(path, "SELECT record FROM model")
    assert len(feature_rows) == 5

    store = Store(tmp_path)
    with closing(store.database):
        assert store.model.get_record() == expected_record
        for message_id, cache_key, expected_features in feature_rows:
            assert store.messages.get_packed_features(message_id, cache_key) == expected_features


def test_backup_2_restores_address_book_and_unsubscription(tmp_path):
    data_directory = tmp_path / "home"
    with closing(Service(data_directory)) as service:
        service.training.restore_backup(
            load_dump(DUMP_DIRECTORY / "backup-2.sql", tmp_path / "backup")
        )

    store = Store(data_directory)
    with closing(store.database):
        assert_address_book_and_unsubscription_are_preserved(store)
