import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from chaffinch_engine.service import Service
from chaffinch_engine.store import Store, backup
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.rules import Condition, Effect, Rule

RULE = Rule(Condition.DOMAIN_IS, "example.com", Effect.ALLOW)


@pytest.fixture
def service(tmp_path):
    with closing(Service(tmp_path / "home")) as service:
        yield service


def test_backup_refuses_to_overwrite_mbox_or_foreign_database(service, tmp_path):
    (tmp_path / "precious.mbox").write_bytes(b"From - \nSubject: Fiction\n\nKeep me.\n")
    with closing(sqlite3.connect(tmp_path / "other.sqlite")) as other:
        other.execute("CREATE TABLE examples (a)")
    for path in (tmp_path / "precious.mbox", tmp_path / "other.sqlite"):
        expected = path.read_bytes()
        with pytest.raises(ChaffinchError, match="is not a Chaffinch backup"):
            service.training.write_backup(path)
        assert path.read_bytes() == expected


def test_backup_replaces_empty_file_and_previous_backup(service, tmp_path):
    (path := tmp_path / "backup").touch()
    service.training.write_backup(path)
    service.rules.add(RULE)
    service.training.write_backup(path)
    service.rules.remove(RULE)

    service.training.restore_backup(path)

    assert service.rules.get_all() == [RULE]


def test_sqlite_accepts_uri_of_unc_path(tmp_path):
    """Windows reads the first component as a host. On Linux both forms name the same file."""
    unc_path = PureWindowsPath(f"/{tmp_path.as_posix()}/my #1?")
    (tmp_path / "my #1?").touch()
    with closing(sqlite3.connect(backup._build_uri(unc_path, "rw"), uri=True)) as connection:
        connection.execute("CREATE TABLE examples (a)")
    assert unc_path.drive.startswith("\\\\")
    assert (tmp_path / "my #1?").stat().st_size


def add_sender_data(data_directory, name):
    store = Store(data_directory)
    with closing(store.database), store.transaction():
        store.address_books.add(f"{name}.vcf", [f"{name}@example.com"])
        store.database.execute(
            "INSERT INTO unsubscriptions VALUES (?, '', 5.0)", f"{name}@example.net"
        )


def get_sender_data(data_directory):
    store = Store(data_directory)
    with closing(store.database):
        books = [book.name for book in store.address_books.get_all()]
        entries = store.database.fetch_column("SELECT address FROM address_book_entries")
        return books, entries, store.senders.get_unsubscriptions()


def test_restore_replaces_address_books_and_unsubscriptions(service, tmp_path):
    add_sender_data(service.data_directory, "ann")
    service.training.write_backup(tmp_path / "backup")

    with closing(Service(tmp_path / "elsewhere")) as other:
        add_sender_data(other.data_directory, "bob")
        other.training.restore_backup(tmp_path / "backup")

    assert get_sender_data(other.data_directory) == (
        ["ann.vcf"],
        ["ann@example.com"],
        {("ann@example.net", ""): 5},
    )


def test_version_1_restore_preserves_address_books_and_unsubscriptions(service, tmp_path):
    with closing(sqlite3.connect(tmp_path / "backup")) as connection:
        connection.executescript((Path(__file__).parent / "released" / "backup-1.sql").read_text())
    add_sender_data(service.data_directory, "ann")
    expected = get_sender_data(service.data_directory)

    service.training.restore_backup(tmp_path / "backup")

    assert (get_sender_data(service.data_directory), service.rules.get_all()) == (expected, [RULE])
