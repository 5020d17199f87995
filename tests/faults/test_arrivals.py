"""Flags, dates and moves from servers, imports and other programs are not user actions."""

from email.utils import format_datetime

import pytest

from chaffinch_engine.sync.scan import folder_list
from chaffinch_engine.sync.state.transitions import EXPLICIT_HAM, INFERRED_HAM, INFERRED_SPAM
from chaffinch_engine.types.events import FalsePositivesSuspected
from chaffinch_engine.types.sync_state import FolderRole
from tests.support.automatic_moves import (
    advance_clock,
    make_correspondent_message,
    send_to_correspondent,
    sync_and_get_event_ids,
)
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mailbox import get_past_time, to_crlf
from tests.support.providers import PROVIDERS

SEEN = [r"\Seen"]


def add_received_header(raw, date):
    """Prepend the Received header of the provider's last hop, with `date`."""
    return f"Received: by store.example.org; {format_datetime(date)}\r\n".encode() + raw


def test_notjunk_keyword_on_all_arrivals_is_ignored(engine, mailbox):
    for n in range(5):
        mailbox.deliver(make_new_ham(n), flags=["$NotJunk"])
    mailbox.deliver(make_new_spam(), flags=["$NotJunk"])
    engine.sync()
    assert mailbox.fetch_server_message(make_new_spam(), "Junk").flags == {
        "$Junk",
        "ChaffinchCaught",
    }


def test_notjunk_quirk_is_detected_during_backfill(mailbox, new_engine):
    for n in range(5):
        mailbox.deliver(make_new_ham(n), flags=["$NotJunk"], date=get_past_time(days=9))
    engine = new_engine(mailbox)
    mailbox.deliver(make_new_spam(), flags=["$NotJunk"])
    engine.sync()
    assert mailbox.find_folders(make_new_spam()) == ["Junk"]


def test_flags_set_while_offline_are_not_detected_as_quirk(engine, mailbox, monkeypatch):
    for n in range(12):
        mailbox.deliver(make_new_spam(n), flags=["$NotJunk"])
        mailbox.deliver(make_new_ham(n), flags=SEEN)
    advance_clock(monkeypatch, 5 * 3600)
    engine.sync()
    assert mailbox.count_messages("Junk") == 0


def test_seen_on_arrival_quirk_is_reported_until_it_ends(engine, mailbox):
    for n in range(10):
        mailbox.deliver(make_new_ham(n), flags=SEEN)
    assert "already marked as read" in engine.try_sync().cause
    assert "already marked as read" in engine.account_status.error.cause
    for n in range(10, 14):
        mailbox.deliver(make_new_ham(n))
    engine.sync()
    assert engine.account_status.error is None


def test_junk_keyword_on_all_junk_arrivals_does_not_prevent_restore(engine, mailbox):
    send_to_correspondent(mailbox)
    for n in range(5):
        mailbox.deliver(make_new_spam(n), "Junk", ["$Junk", *SEEN])
    mailbox.deliver(unread := make_correspondent_message("Unread"), "Junk", ["$Junk"])
    mailbox.deliver(read := make_correspondent_message("Read"), "Junk", ["$Junk", *SEEN])
    assert sync_and_get_event_ids(engine, FalsePositivesSuspected) == [engine.get_message_id(read)]
    assert [message.raw for message in mailbox.fetch_all_messages()] == [unread]


def test_imported_old_messages_are_not_moved_or_notified(engine, mailbox):
    send_to_correspondent(mailbox)
    for n in range(12):
        mailbox.deliver(make_new_spam(n), date=get_past_time(days=900 - 70 * n))
    mailbox.deliver(make_correspondent_message(), "Junk", date=get_past_time(days=40))
    assert sync_and_get_event_ids(engine, FalsePositivesSuspected) == []
    assert (mailbox.count_messages(), mailbox.count_messages("Junk")) == (12, 1)


def test_import_with_new_internaldates_is_detected_by_received_header(mailbox, new_engine):
    mailbox.deliver(
        add_received_header(make_new_ham(), date := get_past_time(days=3)), "Archive", date=date
    )
    engine = new_engine(mailbox)
    send_to_correspondent(mailbox)
    for n in range(12):
        mailbox.deliver(add_received_header(make_new_spam(n), get_past_time(days=2 ** (n + 1))))
    mailbox.deliver(
        add_received_header(make_correspondent_message(), get_past_time(days=2)), "Junk"
    )
    assert sync_and_get_event_ids(engine, FalsePositivesSuspected) == []
    assert (mailbox.count_messages(), mailbox.count_messages("Junk")) == (12, 1)
    engine.deliver_and_assert_junked(
        add_received_header(make_new_spam(12), get_past_time(seconds=0))
    )


def test_invalid_or_skewed_received_date_does_not_stop_filtering(engine):
    for n, header in enumerate([b"1 Jan 99999999999 00:00:00 +0000", b"no date"]):
        engine.deliver_and_assert_junked(
            b"Received: by store.example.org; " + header + b"\r\n" + make_new_spam(n)
        )
    engine.deliver_and_assert_junked(add_received_header(make_new_spam(2), get_past_time(hours=8)))


def test_unread_message_moved_to_inbox_from_user_folder_is_not_junked(engine, mailbox):
    mailbox.create_folder("Unknown senders")
    mailbox.deliver(make_new_spam(), "Unknown senders", date=get_past_time(minutes=5))
    engine.sync()
    mailbox.move_message(make_new_spam(), "Unknown senders", "INBOX")
    engine.sync()
    assert mailbox.find_folders(make_new_spam()) == ["INBOX"]


def test_message_moved_to_inbox_while_offline_is_not_junked(mailbox, new_engine, monkeypatch):
    with monkeypatch.context() as patch:
        advance_clock(patch, -5 * 3600)
        engine = new_engine(mailbox)
    mailbox.deliver(make_new_spam(0), "Archive", date=get_past_time(hours=3))
    mailbox.deliver(make_new_spam(1), date=get_past_time(hours=2))
    mailbox.move_message(make_new_spam(0), "Archive", "INBOX")
    engine.sync()
    assert [mailbox.find_folders(make_new_spam(n)) for n in range(2)] == [["INBOX"], ["Junk"]]


@pytest.fixture
def offline_engine(mailbox, new_engine, monkeypatch):
    for n in range(6):  # offsets the Inbox's UIDs from Junk's, as in a real account
        mailbox.deliver(make_new_ham(n), flags=SEEN, date=get_past_time(days=1))
    with monkeypatch.context() as patch:
        advance_clock(patch, -5 * 3600)
        return new_engine(mailbox)


def test_unread_message_unjunked_while_offline_is_not_junked(mailbox, offline_engine):
    mailbox.deliver(make_new_spam(0), date=get_past_time(hours=4.5))
    mailbox.deliver(make_new_spam(1), "Junk", date=get_past_time(hours=4))
    mailbox.deliver(unjunked := make_new_spam(2), "Junk", date=get_past_time(hours=3))
    mailbox.move_message(unjunked, "Junk", "INBOX")
    mailbox.deliver(make_new_spam(3), "Junk", date=get_past_time(hours=2))
    mailbox.deliver(make_new_spam(4), date=get_past_time(hours=1))
    offline_engine.sync()
    assert [message.raw for message in mailbox.fetch_all_messages()][6:] == [to_crlf(unjunked)]
    assert offline_engine.get_label(unjunked) is None


def test_uid_gap_in_empty_junk_applies_to_one_sync_cycle(mailbox, offline_engine):
    mailbox.deliver(unjunked := make_new_spam(0), "Junk", date=get_past_time(hours=3))
    mailbox.move_message(unjunked, "Junk", "INBOX")
    offline_engine.sync()
    offline_engine.deliver_and_assert_junked(make_new_spam(1))
    assert mailbox.find_folders(unjunked) == ["INBOX"]


def test_uid_gap_exempts_at_most_one_message_per_missing_uid(mailbox, offline_engine):
    for n in range(1, 5):
        mailbox.deliver(make_new_spam(n), date=get_past_time(hours=4))
    mailbox.deliver(make_new_spam(0), "Junk", date=get_past_time(hours=3))
    mailbox.delete_message(make_new_spam(0), "Junk")
    offline_engine.sync()
    assert mailbox.count_messages("Junk") == 3


def test_known_messages_moved_through_junk_exempt_no_spam(mailbox, offline_engine):
    mailbox.move_all("INBOX", "Junk")
    mailbox.move_all("Junk", "INBOX")
    offline_engine.deliver_and_assert_junked(make_new_spam())


def test_fast_local_clock_does_not_block_moves(engine, mailbox, monkeypatch):
    send_to_correspondent(mailbox)
    advance_clock(monkeypatch, 1800)
    engine.sync()
    for n in range(5):
        advance_clock(monkeypatch, 700)
        mailbox.deliver(make_new_ham(n))
        engine.sync()
    mailbox.deliver(make_correspondent_message(), "Junk")
    mailbox.deliver(make_new_spam(1), date=get_past_time(hours=1))
    engine.deliver_and_assert_junked(make_new_spam(0))
    assert (
        mailbox.find_folders(make_correspondent_message())
        == mailbox.find_folders(make_new_spam(1))
        == ["INBOX"]
    )


def test_message_delivered_during_60_days_offline_is_filtered(engine, mailbox, monkeypatch):
    advance_clock(monkeypatch, 60 * 86_400)
    engine.deliver_and_assert_junked(make_new_spam())


def test_clock_skew_that_ages_all_arrivals_is_reported(engine, mailbox, monkeypatch):
    advance_clock(monkeypatch, 9 * 86_400)
    engine.sync()
    errors = []
    for n in range(10):
        advance_clock(monkeypatch, 4000)
        mailbox.deliver(make_new_ham(n))
        errors.append(engine.try_sync())
    assert not any(errors[:-1])
    assert "clock" in errors[-1].hint


def test_unjunk_of_message_outside_backfill_range_labels_ham(mailbox, new_engine, monkeypatch):
    monkeypatch.setitem(folder_list._BACKFILL_LIMITS, FolderRole.JUNK, 2)
    for n in range(4):
        mailbox.deliver(make_new_spam(n), "Junk", date=get_past_time(days=9 - n))
    engine = new_engine(mailbox)
    assert engine.get_message_id(make_new_spam(0)) is None
    mailbox.move_message(make_new_spam(0), "Junk", "INBOX")
    engine.deliver_and_assert_junked(make_new_spam(4))
    assert (mailbox.find_folders(make_new_spam(0)), engine.get_label(make_new_spam(0))) == (
        ["INBOX"],
        EXPLICIT_HAM,
    )

    mailbox.delete_message(make_new_spam(1), "Junk")  # one message is purged while two are imported
    for n in (5, 6):
        mailbox.deliver(make_new_spam(n), date=get_past_time(days=40))
    engine.sync()
    assert [engine.get_label(make_new_spam(n)) for n in (5, 6)] == [None, None]


def test_trashed_or_junked_message_in_all_mail_is_not_labelled_ham(
    new_mailbox, new_engine, monkeypatch
):
    def deliver_with_all_mail(raw, folder):
        for target in (folder, "All Mail"):
            mailbox.deliver(raw, target, SEEN, get_past_time(days=5))

    monkeypatch.setitem(folder_list._BACKFILL_LIMITS, FolderRole.JUNK, 1)
    mailbox = new_mailbox(folders=PROVIDERS["Proton Bridge"].folders)
    for n, folder in enumerate(["Trash", "Spam", "Spam"]):
        deliver_with_all_mail(make_new_spam(n), folder)
    mailbox.deliver(make_new_ham(0), "All Mail")
    engine = new_engine(mailbox)
    assert [engine.get_label(make_new_spam(n)) for n in range(3)] == [None, None, INFERRED_SPAM]
    assert engine.get_label(make_new_ham(0)) == INFERRED_HAM

    deliver_with_all_mail(make_new_ham(1), "Trash")  # like a false negative that the user deleted
    mailbox.deliver(make_new_ham(2), "All Mail", SEEN, get_past_time(days=5))
    engine.sync()
    assert [engine.get_label(make_new_ham(n)) for n in (1, 2)] == [None, INFERRED_HAM]
