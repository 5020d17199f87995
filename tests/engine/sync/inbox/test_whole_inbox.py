import pytest

from chaffinch_engine.imap import session
from chaffinch_engine.sync.inbox import worker
from chaffinch_engine.sync.scan import folder_list
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.timing import Timing
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mailbox import get_past_time
from tests.support.newsletters import ADDRESS, make_newsletter, make_shop_message
from tests.support.waiting import wait_until

# Its headers are those of a mailing, so only the body shows that it is a booking.
BOOKING = make_shop_message(
    "See you on Friday",
    {"List-Unsubscribe": "<https://larder.example/out>"},
    "pass",
    "Your booking is confirmed. Booking reference QX41ZP. Total paid: 84.00. Receipt below.\n\n",
)
NEWSLETTERS = [make_newsletter(index) for index in range(14)]
ONE_STEP_PER_ROUND = Timing(inbox_round_seconds=0)


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    """Track only the newest two messages, and use pages of four."""
    monkeypatch.setattr(folder_list, "_INBOX_BACKFILL_LIMIT", 2)
    monkeypatch.setattr(session, "_MAX_MESSAGES_PER_COMMAND", 4)
    monkeypatch.setattr(worker, "_DOWNLOAD_BATCH_SIZE", 4)


def create_engine(new_engine, mailbox, old_messages):
    for raw in [*old_messages, make_new_ham(0), make_new_ham(1)]:
        mailbox.deliver(raw, date=get_past_time(days=400))
    return new_engine(mailbox, timing=ONE_STEP_PER_ROUND)


def get_unstored_uids(engine):
    return engine.store.database.fetch_column("SELECT uid FROM unstored_inbox_messages ORDER BY 1")


def load_shop_mail(engine, **options):
    sender = engine.service.senders.get_by_name(ADDRESS)
    is_loaded = engine.service.inbox.load_senders([sender], **options)
    return is_loaded, set(engine.service.senders.get_inbox_ids(sender))


def test_scan_resumes_and_follows_expunges_and_uid_validity_change(mailbox, new_engine):
    engine = create_engine(new_engine, mailbox, NEWSLETTERS)
    inbox = engine.service.inbox
    assert inbox.get_scan_status() == (2, 16, False, False, False)

    assert not inbox.scan(should_stop=lambda: inbox.get_scan_status().done_count > 2)
    inbox.start_scan(resume=False)
    engine.sync()
    assert inbox.get_scan_status() == (6, 16, False, False, True)

    # One below the cursor and one above it.
    for index in (1, 11):
        mailbox.delete_message(NEWSLETTERS[index], "INBOX")
    engine.sync()
    assert inbox.get_scan_status()[:2] == (5, 14)
    engine.proxy.stub_response(r"FETCH \d+:\d+ .*HEADER", "NO Try later", times=1)
    assert inbox.scan()
    assert inbox.get_scan_status() == (14, 14, True, False, False)
    # UID 14 is stored, to represent the sender.
    assert get_unstored_uids(engine) == [1, *range(3, 12), 13]

    for index in (0, 6, 13):
        mailbox.delete_message(NEWSLETTERS[index], "INBOX")
    engine.sync()
    assert get_unstored_uids(engine) == [3, 4, 5, 6, 8, 9, 10, 11, 13]
    is_loaded, message_ids = load_shop_mail(engine)
    expected_ids = {
        engine.get_message_id(NEWSLETTERS[index]) for index in (2, 3, 4, 5, 7, 8, 9, 10, 12)
    }
    assert (is_loaded, message_ids) == (True, expected_ids)

    mailbox.host.reset_uids(mailbox)
    engine.sync()
    assert load_shop_mail(engine) == (True, expected_ids)
    [folder] = [item for item in engine.store.folders.get_all(1) if item.name == "INBOX"]
    locations = engine.store.folders.get_locations_by_uid(folder, range(20))
    server_ids = [engine.get_message_id(item.raw) for item in mailbox.fetch_all_messages()]
    assert [location.message_id for location in locations] == server_ids
    assert not any(item.flags for item in mailbox.fetch_all_messages())


def test_loading_categorizes_from_body_and_adds_no_training_data(mailbox, new_engine):
    engine = create_engine(new_engine, mailbox, [BOOKING, *NEWSLETTERS[:10]])
    for raw in NEWSLETTERS[:10]:
        mailbox.add_flags(raw, "INBOX", r"\Seen")
    examples = engine.store.labels.get_examples()
    assert engine.service.inbox.scan()

    is_loaded, message_ids = load_shop_mail(
        engine, should_stop=lambda: len(get_unstored_uids(engine)) < 10
    )
    assert (is_loaded, len(message_ids)) == (False, 5)
    is_loaded, message_ids = load_shop_mail(engine)
    expected_ids = {*map(engine.get_message_id, NEWSLETTERS[:10])}
    assert (is_loaded, message_ids) == (True, expected_ids)
    assert engine.get_message_id(BOOKING) and not get_unstored_uids(engine)

    now = engine.store.get_time()
    assert engine.store.labels.get_examples() == examples
    candidates = [
        *engine.store.folders.get_ham_candidates(1, now, 0, 1),
        *engine.store.labels.get_unlabelled(100),
    ]
    assert expected_ids.isdisjoint(candidate.message_id for candidate in candidates)
    assert sum(bool(engine.store.messages.get_compressed_content(n)) for n in expected_ids) == 1


def test_watcher_moves_new_spam_during_spam_check_and_old_spam_on_request(mailbox, new_engine):
    old_spam, flagged_spam, recent_spam, new_spam = map(make_new_spam, range(4))
    mailbox.deliver(flagged_spam, flags=[r"\Flagged"])
    for raw in [old_spam, *NEWSLETTERS[:9], recent_spam, make_new_ham()]:
        mailbox.deliver(raw, date=get_past_time(days=400))
    engine, other_engine = (new_engine(mailbox, timing=ONE_STEP_PER_ROUND) for _ in range(2))
    service = engine.service
    engine.start_watching()
    engine.proxy.run_before(r"FETCH \d+:\d+ .*HEADER", lambda: mailbox.deliver(new_spam))
    assert service.inbox.count_unchecked() == 11
    assert service.inbox.check_for_spam()
    assert service.inbox.count_unchecked() == 0
    assert mailbox.find_folders(new_spam) == ["Junk"]
    commands = engine.proxy.find_commands(r"UID MOVE|UID FETCH .*BODY.PEEK\[\]")
    assert "UID MOVE" not in commands[-1]

    found_ids = service.messages.find_inbox_spam()
    assert set(found_ids) == {*map(engine.get_message_id, (old_spam, recent_spam))}
    assert not engine.get_message_id(NEWSLETTERS[0])
    # The other computer polls `$Junk` after it is set, and before the move.
    engine.proxy.run_before("UID MOVE", other_engine.sync, times=2)
    undo = service.inbox.move_spam(found_ids)
    for raw in (old_spam, recent_spam):
        engine.wait_until_junked(raw)
    wait_until(lambda: not engine.store.moves.get_sent(1))
    assert engine.get_label(old_spam) is None
    assert engine.get_label(recent_spam) == Label(True, LabelSource.USER)
    other_engine.sync()
    assert other_engine.get_label(recent_spam) == Label(True, LabelSource.INFERRED)
    for computer in engine, other_engine:
        assert not any(day.false_negatives for day in computer.service.insights.get_daily_counts(7))

    service.messages.undo(undo)
    for raw in (old_spam, recent_spam):
        engine.wait_until_junked(raw, "INBOX")
        flags = mailbox.fetch_server_message(raw, "INBOX").flags
        assert flags - {"$Phishing", "ChaffinchWarned"} == {"ChaffinchReturned"}
    other_engine.sync()
    for raw in (old_spam, recent_spam):
        assert other_engine.get_label(raw) is None
        assert mailbox.find_folders(raw) == ["INBOX"]


def test_refused_message_is_skipped_and_unreachable_server_raises(mailbox, new_engine):
    engine = create_engine(new_engine, mailbox, NEWSLETTERS[:3])
    assert engine.service.inbox.scan()
    engine.proxy.stub_response(r"UID FETCH 1\b.*BODY", "NO Cannot read it")
    assert engine.service.inbox.check_for_spam()
    assert engine.service.inbox.count_unchecked() == 1

    engine.proxy.clear_faults()
    engine.proxy.disconnect_before(r"UID FETCH 1\b.*BODY")
    with pytest.raises(ChaffinchError):
        load_shop_mail(engine)
    assert get_unstored_uids(engine) == [1, 2]
    assert len(load_shop_mail(engine)[1]) == 3
