"""Fetching with concurrent clients, UIDVALIDITY resets, and huge or unreadable messages."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from chaffinch_engine.mail.truncation import MAX_READ_BYTES
from chaffinch_engine.sync.scan import folder_list
from chaffinch_engine.sync.state.transitions import EXPLICIT_HAM, EXPLICIT_SPAM
from chaffinch_engine.types.errors import ServerBusyError
from chaffinch_engine.types.status import Activity
from chaffinch_engine.types.timing import Timing
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import compose_message
from tests.support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("disabled_retraining")

YAHOO_ERROR = "NO [UNAVAILABLE] UID FETCH Server error - Please try again later"


@pytest.fixture
def zero_retry_delay(engine):
    """A failed download is due for a retry immediately."""
    engine.restart_service(Timing(initial_fetch_retry_delay_seconds=0))


def make_numbered_messages(count):
    return (b"From: sam@example.com\r\nSubject: %d\r\n\r\nHello\r\n" % n for n in range(count))


@pytest.mark.parametrize("command", ["FETCH", "UID FETCH.*BODY", r"UID FETCH.*FLAGS\)", "UID MOVE"])
def test_message_expunged_at_any_step_is_skipped(engine, mailbox, command):
    for n in range(3):
        mailbox.deliver(make_new_spam(n))
    removal = engine.proxy.run_before(
        command, lambda: mailbox.delete_message(make_new_spam(1), "INBOX")
    )
    engine.sync()
    assert removal.hit_count
    assert [mailbox.find_folders(make_new_spam(n)) for n in range(3)] == [["Junk"], [], ["Junk"]]


def test_message_read_during_fetch_is_not_moved(engine, mailbox):
    mailbox.deliver(make_new_spam())
    engine.proxy.run_after(
        "UID FETCH.*BODY", lambda: mailbox.add_flags(make_new_spam(), "INBOX", r"\Seen")
    )
    engine.sync()
    assert mailbox.find_folders(make_new_spam()) == ["INBOX"]


def test_unsolicited_fetch_responses_do_not_hide_messages(engine, mailbox):
    untagged_responses = b"* 1 FETCH (FLAGS (\\Draft))\r\n* 9 FETCH (UID 9999 FLAGS (\\Seen))\r\n"
    engine.proxy.rewrite_responses("(UID )?FETCH", lambda response: untagged_responses + response)
    engine.deliver_and_assert_junked(make_new_spam(0))
    engine.proxy.clear_faults()
    engine.deliver_and_assert_junked(make_new_spam(1))


@pytest.mark.parametrize("body", [b"NIL", b'""'])
def test_empty_body_is_not_classified_or_stored(engine, mailbox, body):
    literal = re.compile(rb"\{\d+\}\r\n.*(?=\)\r\n$)", re.DOTALL)
    engine.proxy.rewrite_responses("UID FETCH", lambda response: literal.sub(body, response))
    mailbox.deliver(make_new_spam(0))
    mailbox.deliver(make_new_spam(1), "Junk")
    newest_id = engine.store.messages.get_newest_id()
    engine.sync()
    assert engine.store.messages.get_newest_id() == newest_id
    assert mailbox.find_folders(make_new_spam(0)) == ["INBOX"]


@pytest.mark.parametrize("folders", [["INBOX"], ["Junk"], ["INBOX", "Junk", "Archive"]], ids=str)
@pytest.mark.parametrize("backfill_limit", [1, 10], ids=["part of the Inbox", "all of it"])
def test_uidvalidity_reset_moves_and_labels_only_new_messages(
    mailbox, new_engine, monkeypatch, folders, backfill_limit
):
    monkeypatch.setattr(folder_list, "_INBOX_BACKFILL_LIMIT", backfill_limit)
    old, unjunked, auto_junked, junked, new = map(make_new_spam, range(5))
    mailbox.deliver(old)
    mailbox.deliver(make_new_ham())
    engine = new_engine(mailbox)
    mailbox.move_message(engine.deliver_and_assert_junked(unjunked), "Junk", "INBOX")
    mailbox.deliver(junked, flags=[r"\Seen"])
    engine.deliver_and_assert_junked(auto_junked)
    mailbox.move_message(junked, "INBOX", "Junk")
    engine.sync()
    last_label_change = engine.store.labels.get_last_change_id()

    mailbox.deliver(new, date=datetime.now(UTC) + timedelta(minutes=1))
    for folder in folders:
        mailbox.host.reset_uids(mailbox, folder)
    engine.sync()
    assert [mailbox.find_folders(raw) for raw in (old, unjunked, new)] == [
        ["INBOX"],
        ["INBOX"],
        ["Junk"],
    ]
    assert [engine.get_label(raw) for raw in (unjunked, auto_junked, junked)] == [
        EXPLICIT_HAM,
        None,
        EXPLICIT_SPAM,
    ]
    assert engine.store.labels.get_last_change_id() == last_label_change


def test_migration_with_new_internaldates_does_not_move_old_messages(
    mailbox, new_engine, monkeypatch
):
    monkeypatch.setattr(folder_list, "_INBOX_BACKFILL_LIMIT", 2)
    old = [make_new_spam(0), make_new_ham(0), make_new_ham(1)]
    for raw in old:
        mailbox.deliver(raw, date=datetime(2020, 1, 1, tzinfo=UTC))
    engine = new_engine(mailbox)
    for raw in old:
        mailbox.delete_message(raw, "INBOX")
        mailbox.deliver(raw)
    mailbox.host.reset_uids(mailbox)
    assert mailbox.count_messages() == 3  # assigns their UIDs before the new message arrives
    engine.deliver_and_assert_junked(make_new_spam(1))
    assert mailbox.find_folders(make_new_spam(0)) == ["INBOX"]


def count_normalized_bytes(responses):
    """Return the size of `responses` without the parts that vary for the same work.

    In a sync cycle of 2,700 bytes, the longer UIDs of a folder of 20,000 add 124 bytes. The LOGOUT
    response, which the client does not wait for, adds 0 or 43. Dovecot's timings vary by 24.
    """
    text = b"".join(responses)
    text = re.sub(rb"(?m)^(\* BYE|\S+ OK Logout) .*\n", b"", text)
    text = re.sub(rb" \([\d.+ ]+ secs\)", b"", text)
    return len(re.sub(rb"\d+", b"0", text))


def test_sync_cost_without_changes_is_independent_of_folder_size(
    new_mailbox, new_engine, monkeypatch
):
    monkeypatch.setattr(folder_list, "_INBOX_BACKFILL_LIMIT", 20)

    def measure_sync_cost(message_count):
        mailbox = new_mailbox()
        mailbox.host.load_messages(mailbox, [compose_message()] * message_count)
        engine = new_engine(mailbox)
        mailbox.deliver(make_new_spam())
        engine.sync()
        assert mailbox.count_messages("Junk") == 1
        assert max(map(len, engine.proxy.commands)) < 1000
        assert engine.proxy.bytes_received < 100_000
        engine.proxy.reset_counts()
        responses = []
        engine.proxy.rewrite_responses("", lambda response: responses.append(response) or response)
        engine.sync()
        return len(engine.proxy.find_commands("(?!LOGOUT)")), count_normalized_bytes(responses)

    command_count, byte_count = measure_sync_cost(100)
    assert byte_count > 0
    assert measure_sync_cost(20_000) == (command_count, pytest.approx(byte_count, rel=0.05))


def test_commands_respect_messagelimit(new_mailbox, new_engine):
    mailbox = new_mailbox(extra_capabilities=("MESSAGELIMIT=5",))
    mailbox.host.load_messages(mailbox, make_numbered_messages(12))
    engine = new_engine(mailbox)
    for n in range(12):
        mailbox.deliver(make_new_spam(n))
    engine.sync()
    assert mailbox.count_messages("Junk") == 12
    commands = engine.proxy.find_commands("(UID )?(FETCH|STORE|MOVE|SEARCH)")
    assert commands
    for command in commands:
        sequence_set = re.search(r"[\d:,*]+", command)[0].replace("*", "12")
        ranges = [[int(end) for end in part.split(":")] for part in sequence_set.split(",")]
        assert sum(bounds[-1] - bounds[0] + 1 for bounds in ranges) <= 5, command


def test_50_mb_message_is_classified_from_partial_fetch(engine, mailbox):
    huge = compose_message() + (b"word " * 199 + b"end\r\n") * 50_000
    mailbox.host.load_messages(mailbox, [huge])
    engine.proxy.reset_counts()
    engine.sync()
    assert engine.was_classified(huge)
    assert engine.proxy.bytes_received < 2 * MAX_READ_BYTES


def test_malformed_messages_do_not_block_later_messages(engine, mailbox):
    nested = b"".join(
        b"Content-Type: multipart/mixed; boundary=%d\r\n\r\n--%d\r\n" % (n, n) for n in range(2000)
    )
    malformed = [b"", b"\r\n", bytes(range(256)) * 50, b"Subject: " + b"=?x?b?" * 50_000, nested]
    mailbox.host.load_messages(mailbox, malformed)
    mailbox.deliver(make_new_spam())
    engine.try_sync()
    assert mailbox.find_folders(make_new_spam()) == ["Junk"]
    assert mailbox.count_messages("INBOX") + mailbox.count_messages("Junk") == len(malformed) + 1


@pytest.mark.parametrize("status", ["NO The message could not be converted", YAHOO_ERROR])
def test_fetch_failure_of_one_message_does_not_block_others(engine, mailbox, status):
    for n in range(3):
        mailbox.deliver(make_new_spam(n))
    engine.proxy.stub_response(r"UID FETCH (1:3|1:2|2) ", status)
    engine.sync()
    assert [mailbox.find_folders(make_new_spam(n)) for n in range(3)] == [
        ["Junk"],
        ["INBOX"],
        ["Junk"],
    ]
    engine.proxy.reset_counts()
    engine.sync()
    assert not engine.proxy.find_commands("UID FETCH.*BODY")


def test_message_that_causes_disconnect_is_skipped_after_retries(engine, mailbox):
    for n in range(3):
        mailbox.deliver(make_new_spam(n))
    mailbox.host.make_unreadable(mailbox, make_new_spam(1))
    assert engine.try_sync()
    assert any(engine.try_sync() is None for _ in range(10))
    assert (mailbox.count_messages("INBOX"), mailbox.count_messages("Junk")) == (1, 2)


@pytest.mark.parametrize(
    "outage",
    [
        pytest.param(lambda proxy: proxy.stub_response("UID FETCH", YAHOO_ERROR), id="unavailable"),
        pytest.param(
            lambda proxy: proxy.stub_response("UID FETCH", "NO [LIMIT] Slow"), id="throttled"
        ),
        pytest.param(lambda proxy: proxy.stub_response("UID FETCH", "OK Nothing"), id="empty"),
        pytest.param(lambda proxy: proxy.disconnect_after("UID FETCH", times=99), id="cuts"),
    ],
)
def test_message_is_classified_after_repeated_fetch_failures(
    engine, mailbox, zero_retry_delay, outage
):
    mailbox.deliver(make_new_spam())
    outage(engine.proxy)
    for _ in range(7):
        engine.try_sync()
    engine.proxy.clear_faults()
    engine.sync()
    assert mailbox.find_folders(make_new_spam()) == ["Junk"]


def test_deferred_download_is_moved_after_later_message(engine, mailbox, zero_retry_delay):
    mailbox.deliver(make_new_spam(0), date=datetime.now(UTC) - timedelta(hours=2))
    engine.proxy.stub_response("UID FETCH (1|1:2) ", YAHOO_ERROR)
    engine.deliver_and_assert_junked(make_new_spam(1))
    engine.proxy.clear_faults()
    engine.sync()
    assert mailbox.find_folders(make_new_spam(0)) == ["Junk"]


def test_fetch_failure_is_reported_until_fetch_succeeds(engine, mailbox):
    engine.restart_service(Timing(initial_fetch_retry_delay_seconds=0.2))
    engine.proxy.stub_response("UID FETCH", YAHOO_ERROR)
    for n in range(3):
        mailbox.deliver(make_new_spam(n))
    engine.service.start()
    engine.wait_for_activity(Activity.ACTION_REQUIRED)
    assert "not filtered. localhost is busy: [UNAVAILABLE]" in engine.account_status.error.cause
    engine.proxy.clear_faults()
    wait_until(lambda: mailbox.count_messages("Junk") == 3)
    engine.wait_for_activity(Activity.WATCHING)


def test_unparsable_arrivals_are_reported_while_in_majority(engine, mailbox):
    for expected in (False, False, True):
        mailbox.deliver(b"\x01 encrypted at rest")
        assert ("is not mail" in str(engine.try_sync())) is expected
    for n in range(3):
        mailbox.deliver(make_new_ham(n))
    engine.sync()


def test_fetch_outage_during_backfill_loses_no_example(mailbox, new_engine):
    mailbox.host.load_messages(mailbox, make_numbered_messages(24))
    engine = new_engine(
        mailbox, trained=False, set_up=False, timing=Timing(initial_fetch_retry_delay_seconds=0)
    )
    engine.add_account()
    engine.proxy.stub_response("UID FETCH", YAHOO_ERROR)
    assert isinstance(engine.try_sync(), ServerBusyError)
    assert len(engine.proxy.find_commands("UID FETCH")) < 30
    engine.proxy.clear_faults()
    engine.sync()
    assert engine.store.labels.get_class_counts() == (0, 24)


def test_stray_response_lines_and_invalid_keywords_do_not_hide_messages(engine, mailbox):
    def corrupt_response(response):
        return b"\r\nServer is hot\r\n" + response.replace(b"FLAGS (", b'FLAGS ([W\xf6rk" ')

    engine.proxy.rewrite_responses("SELECT|LIST|(UID )?FETCH", corrupt_response)
    engine.deliver_and_assert_junked(make_new_spam())


@pytest.mark.parametrize("status", ["NO [LIMIT] Too many keywords", "NO [UNAVAILABLE] Later"])
def test_rejected_keyword_store_does_not_block_move(engine, status):
    fault = engine.proxy.stub_response("UID STORE", status)
    engine.deliver_and_assert_junked(make_new_spam())
    assert fault.hit_count


@pytest.mark.parametrize(
    "quirk",
    [
        pytest.param(lambda proxy: proxy.stub_response("UID SEARCH", "BAD Unknown"), id="refused"),
        pytest.param(
            lambda proxy: proxy.stub_response("UID SEARCH", YAHOO_ERROR), id="unavailable"
        ),
        pytest.param(
            lambda proxy: proxy.rewrite_commands(" DELETED", " ALL"), id="finds everything"
        ),
        pytest.param(
            lambda proxy: proxy.stub_response("UID SEARCH", "OK Done"), id="finds nothing"
        ),
    ],
)
def test_unjunk_detection_works_without_search(mailbox, new_engine, quirk):
    flagged_deleted, marked = make_new_spam(0), make_new_spam(1)
    mailbox.host.load_messages(mailbox, [flagged_deleted], "Junk")
    mailbox.count_messages("Junk")
    # More than a sync without changes fetches.
    mailbox.host.load_messages(mailbox, make_numbered_messages(25), "Junk")
    engine = new_engine(mailbox)
    quirk(engine.proxy)
    engine.deliver_and_assert_junked(marked)
    assert engine.proxy.find_commands("UID SEARCH")
    engine.mark_message(marked, is_spam=False)
    mailbox.copy_message(flagged_deleted, "Junk", "Archive")
    mailbox.add_flags(flagged_deleted, "Junk", r"\Deleted")
    engine.sync()
    assert mailbox.find_folders(marked) == ["INBOX"]
    assert engine.get_label(flagged_deleted) == EXPLICIT_HAM


def test_move_takes_at_most_seven_round_trips_after_idle_update(engine, mailbox):
    engine.start_watching()
    engine.wait_until_idle()
    engine.proxy.reset_counts()
    mailbox.deliver(make_new_spam())
    engine.wait_until_junked(make_new_spam())
    names = [command.removeprefix("UID ").split()[0] for command in engine.proxy.commands]
    assert names[:2] == ["DONE", "DONE"]  # one for each IDLE connection
    assert names.index("MOVE") <= 7
