from datetime import UTC, datetime, timedelta

import pytest

from chaffinch_engine.store.accounts import AccountRepository
from chaffinch_engine.sync.state.transitions import EXPLICIT_SPAM, INFERRED_HAM
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.status import Activity
from chaffinch_engine.types.timing import Timing
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.waiting import wait_until


def test_read_retained_mail_is_labelled_ham_after_minimum_age(engine, mailbox):
    last_week = datetime.now(UTC) - timedelta(days=7)
    cases = [
        (make_new_ham(0), [r"\Seen"], last_week),
        (make_new_ham(1), [], last_week),
        (make_new_ham(2), [r"\Seen"], None),
        (make_new_spam(0), [r"\Seen"], last_week),
    ]
    for raw, flags, date in cases:
        mailbox.deliver(raw, flags=flags, date=date)
    engine.sync()
    assert [engine.get_label(raw) for raw, *_ in cases] == [INFERRED_HAM, None, None, None]


def test_read_status_is_recorded_for_inbox_and_trashed_mail(engine, mailbox):
    for index in range(3):
        mailbox.deliver(make_new_ham(index))
    engine.sync()
    for index in range(2):
        mailbox.add_flags(make_new_ham(index), "INBOX", r"\Seen")
    mailbox.move_message(make_new_ham(1), "INBOX", "Trash")
    engine.sync()
    sql = "SELECT is_read FROM placements ORDER BY message_id"
    assert engine.store.database.fetch_column(sql) == [1, 1, 0]


def test_clearing_sender_adds_no_label_on_any_computer_and_skips_flagged_mail(
    engine, mailbox, new_engine
):
    mailbox.deliver(make_new_ham(0), flags=[r"\Seen"])
    mailbox.deliver(make_new_ham(1), flags=[r"\Flagged"])
    engine.sync()
    second_engine = new_engine(mailbox)
    with engine.store.transaction():
        for index in range(2):
            engine.store.moves.enqueue(
                1, engine.get_message_id(make_new_ham(index)), MoveReason.CLEARED, to_junk=True
            )
    engine.sync()
    second_engine.sync()
    assert [mailbox.find_folders(make_new_ham(index)) for index in range(2)] == [
        ["Junk"],
        ["INBOX"],
    ]
    labels = [
        instance.get_label(make_new_ham(0))
        for instance in (engine, second_engine, new_engine(mailbox))
    ]
    assert labels == [None, INFERRED_HAM, None]


def test_watch_only_classifies_and_labels_without_moving(mailbox, new_engine):
    engine = new_engine(mailbox, watch_only=True)
    mailbox.deliver(make_new_spam())
    engine.sync()
    assert engine.was_classified(make_new_spam())
    assert mailbox.fetch_server_message(make_new_spam(), "INBOX").flags == set()
    mailbox.move_message(make_new_spam(), "INBOX", "Junk")
    engine.sync()
    assert engine.get_label(make_new_spam()) == EXPLICIT_SPAM


def test_extra_watched_folders_are_filtered_and_ham_folders_are_labelled(engine, mailbox):
    engine.restart_service(Timing(poll_interval_seconds=0.1))
    for folder in ("Lists", "Family", "Other"):
        mailbox.create_folder(folder)
    mailbox.deliver(make_new_ham(), "Family")
    mailbox.deliver(make_new_spam(0), "Lists")
    engine.add_account(watched_folders=("Lists",), ham_folders=("Family",))
    engine.sync()
    assert engine.get_label(make_new_ham()) == INFERRED_HAM

    engine.start_watching()
    mailbox.deliver(make_new_spam(1), "Other")
    mailbox.deliver(make_new_spam(2), "Lists")
    engine.wait_until_junked(make_new_spam(2))
    assert [mailbox.find_folders(make_new_spam(index)) for index in range(2)] == [
        ["Lists"],
        ["Other"],
    ]
    engine.mark_message(make_new_spam(2), is_spam=False)
    wait_until(lambda: mailbox.find_folders(make_new_spam(2)) == ["Lists"])


def test_spam_is_junked_after_pause_unless_read(engine, mailbox):
    engine.start_watching()
    engine.service.settings.update(paused=True)
    for index in range(2):
        mailbox.deliver(make_new_spam(index))
    wait_until(lambda: engine.was_classified(make_new_spam(1)))
    engine.wait_until_idle()
    assert mailbox.count_messages("Junk") == 0
    mailbox.add_flags(make_new_spam(0), "INBOX", r"\Seen")
    engine.service.settings.update(paused=False)
    engine.wait_until_junked(make_new_spam(1))
    assert mailbox.find_folders(make_new_spam(0)) == ["INBOX"]


def test_move_to_junk_overrides_ham_label_set_in_trash(engine, mailbox):
    mailbox.move_message(engine.deliver_and_assert_junked(make_new_spam()), "Junk", "Trash")
    engine.sync()
    engine.mark_message(make_new_spam(), is_spam=False)
    engine.sync()
    mailbox.move_message(make_new_spam(), "Trash", "Junk")
    engine.sync()
    assert engine.get_label(make_new_spam()) == EXPLICIT_SPAM


def test_stalled_account_does_not_block_other_account(engine, new_mailbox):
    other_mailbox = new_mailbox()
    engine.service.accounts.add(other_mailbox.account)
    engine.sync()
    stall_rule = engine.proxy.run_before("SELECT", engine.proxy.blackhole_connections)
    engine.service.start()
    wait_until(lambda: stall_rule.hit_count)
    other_mailbox.deliver(make_new_spam())
    wait_until(lambda: other_mailbox.find_folders(make_new_spam()) == ["Junk"])
    assert engine.account_status.activity is Activity.CONNECTING


def test_account_uses_at_most_two_connections(engine, mailbox):
    wait_until(lambda: not engine.proxy.open_connection_count)
    engine.proxy.peak_connection_count = 0
    engine.start_watching()
    mailbox.deliver(make_new_spam())
    engine.wait_until_junked(make_new_spam())
    mailbox.move_message(make_new_spam(), "Junk", "Archive")
    wait_until(lambda: engine.get_label(make_new_spam()))
    assert engine.proxy.peak_connection_count == 2


def test_log_contains_no_password_or_message_content(engine, mailbox):
    raw = engine.deliver_and_assert_junked(make_new_spam())
    engine.proxy.stub_response("LOGIN", f"BAD Cannot parse LOGIN {mailbox.password}", times=1)
    engine.proxy.stub_response(
        "LOGIN", f"NO [UNAVAILABLE] LOGIN {mailbox.password}", times=1
    ).skip = 1
    engine.proxy.rewrite_responses(
        "UID FETCH", lambda response: response.replace(b"}\r\n", b"}?\r\n")
    )
    mailbox.deliver(raw)
    assert [bool(engine.try_sync()) for _ in range(3)] == [True, True, False]
    log = engine.service.log_file.read_bytes()
    assert b"Moved 1" in log
    assert mailbox.password.encode() not in log
    assert not any(line in log for line in raw.splitlines() if len(line) > 20)


def test_account_is_still_watched_after_failed_removal(engine, mailbox, monkeypatch):
    def raise_disk_full(*_):
        raise ChaffinchError("The disk is full.", "Free some space.")

    engine.start_watching()
    monkeypatch.setattr(AccountRepository, "remove", raise_disk_full)
    with pytest.raises(ChaffinchError, match="disk is full"):
        engine.service.accounts.remove(mailbox.account.address, erase=False)
    mailbox.deliver(make_new_spam())
    engine.wait_until_junked(make_new_spam())
