"""A mail client sets or clears `$Junk` without moving the message."""

import pytest

from chaffinch_engine.sync.state.transitions import EXPLICIT_HAM, EXPLICIT_SPAM, INFERRED_SPAM
from chaffinch_engine.types.timing import Timing
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("disabled_retraining")


def clear_junk_keyword(mailbox):
    mailbox.client.select_folder("INBOX")
    mailbox.client.remove_flags(mailbox.client.search(), ["$Junk"])


@pytest.fixture
def tagged_message(engine, mailbox):
    for index in range(2):
        mailbox.deliver(make_new_ham(index))
    engine.sync()
    mailbox.add_flags(make_new_ham(0), "INBOX", "$Junk")
    engine.sync()
    return make_new_ham(0)


def test_setting_junk_keyword_labels_spam_without_move(engine, mailbox, tagged_message):
    assert (engine.get_label(tagged_message), engine.get_label(make_new_ham(1))) == (
        EXPLICIT_SPAM,
        None,
    )
    assert mailbox.count_messages("INBOX") == 2


@pytest.mark.parametrize(("flag", "expected_label"), [(r"\Seen", None), ("$NotJunk", EXPLICIT_HAM)])
def test_clearing_junk_keyword_reverts_label(engine, mailbox, tagged_message, flag, expected_label):
    mailbox.add_flags(tagged_message, "INBOX", flag)
    clear_junk_keyword(mailbox)
    engine.sync()
    assert engine.get_label(tagged_message) == expected_label


def test_unchanged_junk_keyword_does_not_override_later_label(engine, tagged_message):
    engine.mark_message(tagged_message, is_spam=False)
    engine.sync()
    engine.sync()
    assert engine.get_label(tagged_message) == EXPLICIT_HAM


@pytest.mark.parametrize(("folder", "expected_label"), [("INBOX", INFERRED_SPAM), ("Junk", None)])
def test_junk_keyword_on_arrival_is_weak_label_unless_unjunked(
    engine, mailbox, folder, expected_label
):
    mailbox.deliver(make_new_spam(), folder, ["$Junk", r"\Seen"])
    if folder == "Junk":
        mailbox.move_message(make_new_spam(), "Junk", "INBOX")
    engine.sync()
    assert engine.get_label(make_new_spam()) == expected_label


def test_junk_keyword_of_interrupted_auto_junk_sets_no_label(engine, mailbox, new_engine):
    observer = new_engine(mailbox, watch_only=True)
    mailbox.deliver(make_new_spam())
    observer.sync()
    engine.proxy.disconnect_before("UID MOVE")
    assert engine.try_sync()
    observer.sync()
    assert "$Junk" in mailbox.fetch_server_message(make_new_spam(), "INBOX").flags
    assert observer.get_label(make_new_spam()) is None


def test_junk_keyword_is_polled_while_watching(engine, mailbox):
    engine.restart_service(
        Timing(idle_renewal_interval_seconds=0.2, keyword_poll_interval_seconds=0.1)
    )
    mailbox.deliver(make_new_ham())
    engine.start_watching()
    mailbox.add_flags(make_new_ham(), "INBOX", "$Junk")
    wait_until(lambda: engine.get_label(make_new_ham()) == EXPLICIT_SPAM)
