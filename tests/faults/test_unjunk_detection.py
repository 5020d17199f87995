"""A message that leaves Junk is labelled ham only if its destination shows an unjunk."""

import pytest

from chaffinch_engine.sync.scan.folder_warnings import get_folder_warnings
from chaffinch_engine.sync.state.transitions import (
    EXPLICIT_HAM,
    EXPLICIT_SPAM,
    INFERRED_HAM,
    INFERRED_SPAM,
)
from tests.support.engine import make_new_spam
from tests.support.mail import add_auth_results, compose_message

pytestmark = pytest.mark.usefixtures("disabled_retraining")

UNKNOWN_TRASH = "Sbwriel"
FIRST_MESSAGE, SECOND_MESSAGE = (
    add_auth_results(compose_message(f"Offer {n}", sender="deals@pitch.example")) for n in (1, 2)
)


def is_sender_restored(engine, mailbox):
    mailbox.deliver(SECOND_MESSAGE, "Junk")
    engine.sync()
    return "Junk" not in mailbox.find_folders(SECOND_MESSAGE)


@pytest.mark.parametrize("duplicate_folder", ["Backup", "Archive", "INBOX"])
def test_emptying_junk_is_not_unjunk_when_duplicate_exists(engine, mailbox, duplicate_folder):
    mailbox.create_folder("Backup")
    for folder in ("Junk", duplicate_folder):
        mailbox.deliver(FIRST_MESSAGE, folder)
    engine.sync()
    mailbox.delete_message(FIRST_MESSAGE, "Junk")
    engine.sync()
    assert engine.get_label(FIRST_MESSAGE) == INFERRED_SPAM
    assert not is_sender_restored(engine, mailbox)


def test_move_to_archive_is_unjunk_despite_duplicate(engine, mailbox):
    mailbox.create_folder("Backup")
    for folder in ("Junk", "Backup"):
        mailbox.deliver(FIRST_MESSAGE, folder)
    engine.sync()
    mailbox.move_message(FIRST_MESSAGE, "Junk", "Archive")
    engine.sync()
    assert engine.get_label(FIRST_MESSAGE) == EXPLICIT_HAM
    assert is_sender_restored(engine, mailbox)


@pytest.mark.parametrize("disconnect_after_move", [False, True])
def test_purge_of_auto_junked_message_is_not_unjunk_when_archive_has_duplicate(
    engine, mailbox, disconnect_after_move
):
    for folder in ("Archive", "INBOX"):
        mailbox.deliver(make_new_spam(), folder)
    if disconnect_after_move:
        engine.proxy.disconnect_after("UID MOVE")
    assert bool(engine.try_sync()) == disconnect_after_move
    mailbox.delete_message(make_new_spam(), "Junk")
    engine.sync()
    assert engine.get_label(make_new_spam()) is None


def test_move_during_full_scan_is_unjunk(engine, mailbox):
    mailbox.deliver(FIRST_MESSAGE, "Junk")
    race = engine.proxy.run_before(
        "STATUS.*Archive", lambda: mailbox.move_message(FIRST_MESSAGE, "Junk", "INBOX")
    )
    engine.sync()
    assert race.hit_count
    assert engine.get_label(FIRST_MESSAGE) == EXPLICIT_HAM


@pytest.mark.parametrize(
    ("folder", "expected_label"),
    [("Elementy usunięte", INFERRED_SPAM), ("Кошик", INFERRED_SPAM), (UNKNOWN_TRASH, None)],
)
@pytest.mark.parametrize("flags", [[], ["$NotJunk"]], ids=["no keyword", "stale keyword"])
def test_move_to_trash_without_special_use_does_not_allow_sender(
    engine, mailbox, folder, expected_label, flags
):
    mailbox.create_folder(folder)
    mailbox.deliver(FIRST_MESSAGE, "Junk", flags)
    engine.sync()
    mailbox.move_message(FIRST_MESSAGE, "Junk", folder)
    engine.sync()
    assert engine.get_label(FIRST_MESSAGE) == expected_label
    assert mailbox.fetch_server_message(FIRST_MESSAGE, folder).flags == set(flags)
    assert not is_sender_restored(engine, mailbox)


def test_notjunk_keyword_confirms_unjunk_to_unknown_folder(engine, mailbox):
    mailbox.create_folder("Projects")
    mailbox.deliver(FIRST_MESSAGE, "Junk")
    engine.sync()
    mailbox.unjunk_message(FIRST_MESSAGE, "Junk", "Projects")
    engine.sync()
    assert engine.get_label(FIRST_MESSAGE) == EXPLICIT_HAM
    assert is_sender_restored(engine, mailbox)


@pytest.mark.parametrize("delivered_to", ["INBOX", "Junk"])
@pytest.mark.parametrize(
    ("target", "expected_label"), [("INBOX", EXPLICIT_HAM), ("Junk", EXPLICIT_SPAM)]
)
def test_mail_in_unknown_folder_stays_and_next_move_labels_it(
    engine, mailbox, delivered_to, target, expected_label
):
    mailbox.deliver(make_new_spam(), delivered_to)
    engine.sync()
    mailbox.create_folder("Projects")
    mailbox.move_message(make_new_spam(), "Junk", "Projects")
    engine.sync()
    assert (mailbox.find_folders(make_new_spam()), engine.get_label(make_new_spam())) == (
        ["Projects"],
        None,
    )
    assert "$Junk" not in mailbox.fetch_server_message(make_new_spam(), "Projects").flags
    mailbox.move_message(make_new_spam(), "Projects", target)
    engine.sync()
    assert (mailbox.find_folders(make_new_spam()), engine.get_label(make_new_spam())) == (
        [target],
        expected_label,
    )


def test_unknown_folder_is_reported_until_configured_as_ham_folder(engine, mailbox):
    mailbox.create_folder("Projects")
    mailbox.move_message(engine.deliver_and_assert_junked(make_new_spam()), "Junk", "Projects")
    engine.sync()
    [account_id] = engine.store.accounts.get_ids()
    [warning] = get_folder_warnings(engine.store, account_id)
    assert f"from Junk to “{mailbox.host.encode_folder_name('Projects')}”" in warning
    engine.add_account(ham_folders=("Projects",))
    engine.sync()
    assert engine.get_label(make_new_spam()) == INFERRED_HAM
    assert not get_folder_warnings(engine.store, account_id)
