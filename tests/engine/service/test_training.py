"""The model is a cache of the stored examples: backup, erasure, corruption and exact undo."""

import sqlite3
import stat
from contextlib import closing

import pytest

from chaffinch_engine.service import Service
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.support.app import (
    TRAINING_COUNT_PER_CLASS,
    classify_raw_message,
    find_message_id,
    get_label_counts,
    sync_accounts,
    write_message_files,
)
from tests.support.mail import compose_message, make_ham, make_near_duplicate, make_spam

UNIQUE = compose_message(
    subject="Xylophone consignment", body="Crates of mallets await collection."
)


def compute_probabilities(service):
    return [
        classify_raw_message(service, raw).probability
        for raw in (make_spam(90), make_ham(90), UNIQUE)
    ]


def read_database_bytes(service):
    return b"".join(path.read_bytes() for path in service.data_directory.glob("chaffinch.sqlite3*"))


def test_backup_restores_model_rules_and_threshold_in_other_directory(trained_service, tmp_path):
    rule = Rule(Condition.DOMAIN_IS, "example.com", Effect.ALLOW)
    trained_service.rules.add(rule)
    trained_service.settings.update(threshold=0.97)
    trained_service.training.write_backup(backup := tmp_path / "my #1 backup?.chaffinch")

    with closing(Service(tmp_path / "elsewhere")) as other:
        other.training.import_files([write_message_files(tmp_path / "stale", [UNIQUE])], [])
        other.training.restore_backup(backup)

        assert get_label_counts(other) == (TRAINING_COUNT_PER_CLASS, TRAINING_COUNT_PER_CLASS)
        assert compute_probabilities(other) == compute_probabilities(trained_service)
        assert (other.rules.get_all(), other.settings.get().threshold) == ([rule], 0.97)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "corrupt", [lambda data: data[: len(data) // 2], lambda _: b"", bytes.upper]
)
def test_corrupt_backup_is_rejected_without_changes(trained_service, tmp_path, corrupt):
    trained_service.training.write_backup(backup := tmp_path / "backup")
    backup.write_bytes(corrupt(backup.read_bytes()))
    before = compute_probabilities(trained_service)

    with pytest.raises(ChaffinchError, match="not a whole Chaffinch backup"):
        trained_service.training.restore_backup(backup)

    assert (compute_probabilities(trained_service), get_label_counts(trained_service)) == (
        before,
        (TRAINING_COUNT_PER_CLASS, TRAINING_COUNT_PER_CLASS),
    )


@pytest.mark.parametrize("corruption", ["missing", "truncated", "flipped"])
def test_corrupt_model_is_retrained_from_examples(trained_service, corruption):
    before = compute_probabilities(trained_service)
    [model] = (trained_service.data_directory / "model").iterdir()
    data = bytearray(model.read_bytes())
    model.unlink()
    if corruption != "missing":
        data[len(data) // 3] ^= 0xFF
        model.write_bytes(data[: len(data) // 2] if corruption == "truncated" else data)

    with closing(Service()) as restarted:
        assert compute_probabilities(restarted) == before


def test_undo_and_retraining_restore_exact_scores(synced_service, mailbox):
    mailbox.deliver(UNIQUE)
    sync_accounts(synced_service)
    synced_service.training.retrain()
    before = compute_probabilities(synced_service)

    undo = synced_service.messages.mark([find_message_id(synced_service, UNIQUE)], is_spam=True)
    synced_service.training.retrain()
    assert compute_probabilities(synced_service) != before
    synced_service.messages.undo(undo)
    synced_service.training.retrain()

    assert compute_probabilities(synced_service) == before


def test_undo_of_relabel_restores_exact_scores(synced_service, mailbox):
    before = compute_probabilities(synced_service)
    message_id = synced_service.insights.get_scores()[5].id
    was_spam = synced_service.messages.get_rows([message_id])[0].label.is_spam

    synced_service.messages.undo(synced_service.messages.mark([message_id], is_spam=not was_spam))
    synced_service.training.retrain()

    assert compute_probabilities(synced_service) == before


def test_correction_reaches_other_process_without_rewriting_model(trained_service, tmp_path):
    model = list((trained_service.data_directory / "model").iterdir())
    assert (
        classify_raw_message(trained_service, make_near_duplicate(UNIQUE)).verdict
        is not Verdict.SPAM
    )

    with closing(Service()) as other:
        other.training.import_files([write_message_files(tmp_path / "one", [UNIQUE])], [])

    assert (
        classify_raw_message(trained_service, make_near_duplicate(UNIQUE)).verdict is Verdict.SPAM
    )
    assert list((trained_service.data_directory / "model").iterdir()) == model


@pytest.mark.parametrize("erase", [True, False])
def test_account_removal_erases_messages_only_on_request(synced_service, mailbox, tmp_path, erase):
    synced_service.training.import_files(
        [write_message_files(tmp_path / "file", [make_spam(300)])], []
    )
    mailbox.deliver(UNIQUE, "Junk")
    sync_accounts(synced_service)

    synced_service.accounts.remove(mailbox.account.address.upper(), erase)

    assert synced_service.accounts.get_all() == []
    assert get_label_counts(synced_service) == (
        (1, 0) if erase else (TRAINING_COUNT_PER_CLASS + 2, TRAINING_COUNT_PER_CLASS)
    )
    assert (b"Xylophone" in read_database_bytes(synced_service)) != erase
    assert mailbox.find_folders(UNIQUE) == ["Junk"]


def test_reset_erases_labels_and_repeats_backfill_without_moves(synced_service, mailbox):
    mailbox.deliver(make_spam(301))
    synced_service.training.reset()
    assert get_label_counts(synced_service) == (0, 0)
    assert classify_raw_message(synced_service, make_spam(90)).verdict is Verdict.UNSURE

    sync_accounts(synced_service)

    # The unread spam is unlabelled.
    assert get_label_counts(synced_service) == (TRAINING_COUNT_PER_CLASS, TRAINING_COUNT_PER_CLASS)
    assert mailbox.find_folders(make_spam(301)) == ["INBOX"]


def test_data_files_are_accessible_only_to_owner(tmp_path, mailbox):
    (data_directory := tmp_path / "open").mkdir(mode=0o755)
    with closing(Service(data_directory)) as service:
        service.accounts.add(mailbox.account)
        sync_accounts(service)

        assert {path.stat().st_mode & 0o077 for path in data_directory.iterdir()} == {0}


def test_newer_schema_version_is_rejected(service):
    with closing(sqlite3.connect(service.data_directory / "chaffinch.sqlite3")) as database:
        database.execute("PRAGMA user_version = 1000")

    with pytest.raises(ChaffinchError, match="newer Chaffinch"):
        Service()


def test_corrupt_stored_message_is_skipped_and_repaired_by_restore(trained_service, tmp_path):
    def corrupt_stored_message():
        with (
            closing(
                sqlite3.connect(trained_service.data_directory / "chaffinch.sqlite3")
            ) as database,
            database,
        ):
            database.execute("UPDATE extracts SET deflated = x'0102' WHERE message_id = 1")

    before = compute_probabilities(trained_service)
    trained_service.training.write_backup(tmp_path / "earlier")
    corrupt_stored_message()
    trained_service.training.retrain()
    assert classify_raw_message(trained_service, make_spam(90)).verdict is Verdict.SPAM

    trained_service.training.restore_backup(tmp_path / "earlier")
    assert compute_probabilities(trained_service) == before

    corrupt_stored_message()
    trained_service.training.write_backup(tmp_path / "later")
    trained_service.training.restore_backup(tmp_path / "later")
    assert get_label_counts(trained_service) == (TRAINING_COUNT_PER_CLASS, TRAINING_COUNT_PER_CLASS)


def test_account_erasure_includes_messages_restored_from_backup(synced_service, mailbox, tmp_path):
    synced_service.training.write_backup(tmp_path / "backup")
    with closing(Service(tmp_path / "new")) as service:
        service.training.restore_backup(tmp_path / "backup")
        service.accounts.add(mailbox.account)
        sync_accounts(service)
        service.accounts.remove(mailbox.account.address, erase=True)
        assert get_label_counts(service) == (0, 0)


@pytest.mark.parametrize("suffix", ["", "-wal"])
def test_backup_refuses_to_overwrite_database_or_wal(trained_service, suffix):
    with pytest.raises(ChaffinchError, match="own data"):
        trained_service.training.write_backup(
            trained_service.data_directory / f"chaffinch.sqlite3{suffix}"
        )
