"""Moves of mail that Chaffinch never saw in the source folder, which only UID gaps reveal."""

import pytest

from chaffinch_engine.sync.locks import create_account_lock
from chaffinch_engine.sync.scan import folder_list
from chaffinch_engine.sync.state.transitions import EXPLICIT_HAM, EXPLICIT_SPAM
from chaffinch_engine.types.events import FalsePositivesSuspected
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.sync_state import FolderRole
from tests.support.automatic_moves import (
    advance_clock,
    get_move_history,
    make_correspondent_message,
    send_to_correspondent,
    sync_and_get_event_ids,
)
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import compose_message
from tests.support.mailbox import get_past_time
from tests.support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("disabled_retraining")

SEEN = [r"\Seen"]
BLOCK_CORRESPONDENT_RULE = Rule(Condition.SENDER_IS, "fran@friends.example", Effect.BLOCK)


@pytest.fixture
def engine(mailbox, new_engine, monkeypatch):
    """An engine whose last sync was five hours ago."""
    send_to_correspondent(mailbox)
    mailbox.create_folder("Friends")
    with monkeypatch.context() as clock:
        advance_clock(clock, -5 * 3600)
        return new_engine(mailbox)


def remove_message(mailbox, raw, folder, method):
    if method == "expunge":
        mailbox.delete_message(raw, folder)
    elif method == "flag":
        mailbox.add_flags(raw, folder, r"\Deleted")
    else:
        mailbox.move_message(raw, folder, method)


def move_message(mailbox, raw, source, target, method):
    mailbox.copy_message(raw, source, target)
    remove_message(mailbox, raw, source, method)


@pytest.mark.parametrize(("method", "exempt_count"), [("Trash", 0), ("flag", 0), ("expunge", 1)])
def test_bulk_deletion_from_junk_does_not_protect_inbox_spam(engine, mailbox, method, exempt_count):
    engine.service.rules.add(Rule(Condition.SUBJECT_CONTAINS, "Jackpot", Effect.BLOCK))
    for index in range(15):  # offsets the Inbox's UIDs from Junk's
        mailbox.deliver(make_new_ham(index), flags=SEEN, date=get_past_time(hours=4))
    for index in range(15):
        mailbox.deliver(
            compose_message(f"Jackpot {index}"), date=get_past_time(minutes=200 - index)
        )
        mailbox.deliver(make_new_spam(index), "Junk", date=get_past_time(minutes=200 - index))
        remove_message(mailbox, make_new_spam(index), "Junk", method)
    engine.sync()
    assert mailbox.count_messages("INBOX") == 15 + exempt_count


@pytest.mark.parametrize("method", ["expunge", "flag"])
def test_unread_unjunked_messages_stay_when_rest_of_junk_is_deleted(engine, mailbox, method):
    for index in range(11):
        mailbox.deliver(make_new_spam(index), "Junk", date=get_past_time(minutes=200 - index))
    for index in range(3):
        move_message(mailbox, make_new_spam(index), "Junk", "INBOX", method)
    mailbox.client.select_folder("Junk")
    mailbox.client.move(mailbox.client.search("UNDELETED"), "Trash")
    engine.sync()
    assert mailbox.count_messages("INBOX") == 3


def test_unjunk_of_known_message_does_not_explain_gap(engine, mailbox):
    mailbox.deliver(make_new_spam(0), "Junk")
    engine.sync()
    mailbox.deliver(make_new_spam(1), "Junk")
    mailbox.move_all("Junk", "INBOX")
    engine.sync()
    assert mailbox.count_messages("INBOX") == 2


def test_own_restore_does_not_explain_gap(engine, mailbox):
    def unjunk_unobserved_message():
        mailbox.deliver(make_new_spam(), "Junk")
        mailbox.move_message(make_new_spam(), "Junk", "INBOX")

    mailbox.deliver(make_correspondent_message(), "Junk")
    race = engine.proxy.run_after("UID MOVE", unjunk_unobserved_message)
    engine.sync()
    assert (race.hit_count, mailbox.count_messages("INBOX")) == (1, 2)


@pytest.mark.parametrize("command", ['SELECT "?INBOX', "UID FETCH", "STATUS"])
@pytest.mark.parametrize("is_unjunked", [True, False])
def test_junk_gap_survives_disconnect(engine, mailbox, command, is_unjunked):
    mailbox.deliver(
        make_new_spam(0), "Junk" if is_unjunked else "INBOX", date=get_past_time(hours=3)
    )
    if is_unjunked:
        mailbox.move_message(make_new_spam(0), "Junk", "INBOX")
    engine.proxy.disconnect_before(command)
    assert engine.try_sync()
    engine.sync()
    assert mailbox.find_folders(make_new_spam(0)) == ["INBOX" if is_unjunked else "Junk"]


def test_untracked_departure_count_survives_disconnect(mailbox, new_engine, monkeypatch):
    monkeypatch.setitem(folder_list._BACKFILL_LIMITS, FolderRole.JUNK, 1)
    for index in range(2):
        mailbox.deliver(make_new_spam(index), "Junk", date=get_past_time(days=9 - index))
    engine = new_engine(mailbox)
    mailbox.move_message(make_new_spam(0), "Junk", "INBOX")
    engine.proxy.disconnect_before('SELECT "?INBOX')
    assert engine.try_sync()
    engine.sync()
    assert engine.get_label(make_new_spam(0)) == EXPLICIT_HAM


def test_pending_junk_keyword_survives_disconnect(engine, mailbox):
    mailbox.deliver(make_new_ham())
    engine.sync()
    mailbox.move_message(make_new_ham(), "INBOX", "Junk")
    engine.proxy.disconnect_before("UID STORE")
    assert engine.try_sync()
    engine.sync()
    assert mailbox.fetch_server_message(make_new_ham(), "Junk").flags == {"$Junk"}


@pytest.mark.parametrize(
    ("source", "method"), [("INBOX", "expunge"), ("INBOX", "flag"), ("Friends", "expunge")]
)
@pytest.mark.parametrize("disconnect", [False, True])
def test_mail_junked_unread_offline_is_notified_and_not_restored(
    engine, mailbox, source, method, disconnect
):
    mailbox.deliver(raw := make_correspondent_message(), source, date=get_past_time(hours=3))
    move_message(mailbox, raw, source, "Junk", method)
    if disconnect:
        engine.proxy.disconnect_before("STATUS.*Trash")
        assert engine.try_sync()
    assert sync_and_get_event_ids(engine, FalsePositivesSuspected) == [engine.get_message_id(raw)]
    engine.sync()
    assert mailbox.find_undeleted_folders(raw) == ["Junk"]


@pytest.mark.parametrize("method", ["Trash", "Archive", "Friends", "flag"])
def test_false_positive_is_restored_when_inbox_gap_is_explained(engine, mailbox, method):
    mailbox.deliver(make_new_ham(), flags=SEEN, date=get_past_time(hours=4))
    remove_message(mailbox, make_new_ham(), "INBOX", method)
    mailbox.deliver(raw := make_correspondent_message(), "Junk", date=get_past_time(hours=3))
    engine.sync()
    assert mailbox.find_folders(raw) == ["INBOX"]


def test_only_mail_within_dates_of_inbox_gap_is_not_restored(engine, mailbox):
    mailbox.deliver(junked := make_correspondent_message("Junked"), date=get_past_time(hours=4))
    mailbox.move_message(junked, "INBOX", "Junk")
    mailbox.deliver(make_new_ham(), date=get_past_time(hours=3))
    mailbox.deliver(
        false_positive := make_correspondent_message("Misfiled"),
        "Junk",
        date=get_past_time(hours=2),
    )
    engine.sync()
    mailbox.deliver(later := make_correspondent_message("Later"), "Junk")
    engine.sync()
    folders = [mailbox.find_folders(raw) for raw in (junked, false_positive, later)]
    assert folders == [["Junk"], ["INBOX"], ["INBOX"]]


def test_spam_deleted_from_junk_does_not_explain_inbox_gap(engine, mailbox):
    mailbox.deliver(make_new_spam(), "Junk", date=get_past_time(hours=4))
    mailbox.move_message(make_new_spam(), "Junk", "Trash")
    mailbox.deliver(raw := make_correspondent_message(), date=get_past_time(hours=3))
    mailbox.move_message(raw, "INBOX", "Junk")
    engine.sync()
    assert mailbox.find_folders(raw) == ["Junk"]


@pytest.fixture
def keywordless_mailbox(new_mailbox):
    mailbox = new_mailbox(keywords=False)
    send_to_correspondent(mailbox)
    return mailbox


@pytest.mark.parametrize("is_idling", [False, True])
def test_second_instance_does_not_restore_blocked_mail_without_keywords(
    keywordless_mailbox, new_engine, is_idling
):
    mailbox = keywordless_mailbox
    first, second = new_engine(mailbox), new_engine(mailbox)
    first.service.rules.add(BLOCK_CORRESPONDENT_RULE)
    raw = make_correspondent_message()
    if is_idling:
        second.start_watching()
        second.wait_until_idle()
        with create_account_lock(second.store, second.store.accounts.get_ids()[0]):
            first.deliver_and_assert_junked(raw)
        wait_until(lambda: second.was_classified(raw))
        second.wait_until_idle()
    else:
        first.deliver_and_assert_junked(raw)
        second.sync()
    first.sync()
    assert mailbox.find_folders(raw) == ["Junk"]
    assert (first.get_label(raw), get_move_history(first, raw)) == (None, [("caught", None)])


@pytest.mark.parametrize("mover", ["second computer", "user"])
def test_restore_without_keywords_is_not_unjunk(keywordless_mailbox, new_engine, mover):
    mailbox = keywordless_mailbox
    first, second = new_engine(mailbox), new_engine(mailbox)
    first.service.rules.add(BLOCK_CORRESPONDENT_RULE)
    mailbox.deliver(raw := make_correspondent_message(), "Junk")
    first.sync()
    if mover == "user":
        mailbox.add_flags(raw, "Junk", *SEEN)
        mailbox.move_message(raw, "Junk", "INBOX")
    second.sync()
    first.sync()
    assert mailbox.find_folders(raw) == ["INBOX"]
    assert first.get_label(raw) == (EXPLICIT_HAM if mover == "user" else None)


def test_auto_junk_without_keywords_is_not_user_label(keywordless_mailbox, new_engine):
    mailbox = keywordless_mailbox
    first, second = new_engine(mailbox), new_engine(mailbox)
    second.service.settings.update(paused=True)
    for raw in (make_new_spam(), make_new_ham()):
        mailbox.deliver(raw)
    second.sync()
    first.sync()
    mailbox.move_message(make_new_ham(), "INBOX", "Junk")
    second.sync()
    assert mailbox.count_messages("Junk") == 2
    assert (second.get_label(make_new_spam()), second.get_label(make_new_ham())) == (
        None,
        EXPLICIT_SPAM,
    )
