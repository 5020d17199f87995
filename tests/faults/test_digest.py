"""The daily digest on Dovecot: its content, and that exactly one is written."""

import time
from datetime import datetime
from email import message_from_bytes
from email.policy import SMTP

import pytest

from chaffinch_engine.types.timing import Timing
from tests.support.app import get_label_counts, write_message_files
from tests.support.automatic_moves import (
    advance_clock,
    make_correspondent_message,
)
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import make_spam
from tests.support.waiting import wait_until
from tests.support.warned_mail import add_correspondent, is_digest, make_lookalike_message

pytestmark = pytest.mark.usefixtures("disabled_retraining", "local_noon")


@pytest.fixture
def local_noon():
    """A time zone in which it is about noon, so that no test spans midnight."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", f"TEST{time.gmtime().tm_hour - 12:+}")
        time.tzset()
        assert datetime.now().hour in (12, 13)
        yield
    time.tzset()


@pytest.fixture
def new_computer(new_engine):
    def create_engine(mailbox, **options):
        engine = new_engine(mailbox, **options)
        engine.service.settings.update(daily_digest=True)
        return engine

    return create_engine


def fetch_digests(mailbox, folder="INBOX"):
    return [message.raw for message in mailbox.fetch_all_messages(folder) if is_digest(message.raw)]


def get_text(raw):
    return message_from_bytes(raw, policy=SMTP).get_content()


def test_digest_lists_each_message_once_and_skips_quiet_days(mailbox, new_computer, monkeypatch):
    add_correspondent(mailbox)
    engine = new_computer(mailbox)
    mailbox.deliver(make_new_spam())
    mailbox.deliver(make_spam(3), "Junk")
    engine.sync()
    assert fetch_digests(mailbox) == []

    mailbox.deliver(make_lookalike_message("Pay at https://pay.example/x\u202e or +1 800 555 0199"))
    mailbox.deliver(make_correspondent_message("Restored"), "Junk")
    mailbox.deliver(make_new_ham(), "Junk")
    engine.restart_service(Timing(earliest_digest_hour=20))
    engine.sync()
    assert fetch_digests(mailbox) == []
    engine.restart_service(Timing())
    engine.sync()
    [raw] = fetch_digests(mailbox)
    assert mailbox.fetch_server_message(raw, "INBOX").flags == {"ChaffinchDigest"}
    message, text = message_from_bytes(raw, policy=SMTP), get_text(raw)
    assert message.get_content_type() == "text/plain"
    assert message["Subject"] == "Daily summary: 1 message may be a scam"
    warned, suspects, restored = text.split("* From: ")[1:]
    assert "Pay at https[:]/[/]pay[.]example/x or +1 …99" in warned
    assert "frlends[.]example looks like friends[.]example" in warned
    assert message_from_bytes(make_new_ham(), policy=SMTP)["Subject"] in suspects
    assert "“Restored”" in restored
    assert "Chaffinch moved 1 message there.\r\nYour provider put 1 message there." in text
    assert ".example" not in text
    [report] = engine.service.reports.get_digests()
    assert (report.is_written, report.text.split()) == (True, text.split())

    mailbox.deliver(make_lookalike_message("Later"))
    engine.sync()
    assert fetch_digests(mailbox) == [raw]
    for _ in range(2):
        advance_clock(monkeypatch, 86_400)
        engine.sync()
        _, next_raw = fetch_digests(mailbox)
        assert get_text(next_raw).count("Subject: ") == get_text(next_raw).count("“Later”") == 1


@pytest.mark.parametrize("keywords", [True, False])
def test_digest_is_never_classified_but_imitation_is(new_mailbox, new_computer, keywords, tmp_path):
    mailbox = new_mailbox(keywords=keywords)
    first, second = new_computer(mailbox), new_computer(mailbox)
    mailbox.deliver(make_new_ham(), "Junk")
    first.sync()
    [raw] = fetch_digests(mailbox)
    second.sync()
    assert fetch_digests(mailbox) == [raw]
    label_counts = get_label_counts(first.service)
    for source, target in ("INBOX", "Junk"), ("Junk", "Archive"):
        mailbox.move_message(raw, source, target)
        first.sync()
        second.sync()
        assert mailbox.find_folders(raw) == [target]
    first.service.training.import_files(
        [], [write_message_files(tmp_path / "ham", [raw, make_new_ham(1)])]
    )
    assert get_label_counts(first.service) == (label_counts[0], label_counts[1] + 1)
    for engine in (first, second, new_computer(mailbox)):
        assert engine.get_message_id(raw) is None
        assert engine.store.database.fetch_rows("SELECT * FROM fetch_failures") == []

    field = f"X-Chaffinch-Digest: {message_from_bytes(raw, policy=SMTP)['X-Chaffinch-Digest']}"
    first.deliver_and_assert_junked(
        make_new_spam().replace(b"\r\nFrom:", f"\r\n{field}\r\nFrom:".encode(), 1)
    )
    assert fetch_digests(mailbox) == []


@pytest.mark.parametrize("keywords", [True, False], ids=["expunged", "in Trash without keywords"])
def test_offline_computer_does_not_replace_deleted_digest(new_mailbox, new_computer, keywords):
    mailbox = new_mailbox(keywords=keywords)
    add_correspondent(mailbox)
    first, offline = new_computer(mailbox), new_computer(mailbox)
    mailbox.deliver(make_new_ham(), "Junk")
    first.sync()
    [raw] = fetch_digests(mailbox)
    mailbox.move_message(raw, "INBOX", "Trash")
    if keywords:
        mailbox.delete_message(raw, "Trash")
    mailbox.deliver(make_lookalike_message())
    for engine in (offline, first):
        engine.sync()
        assert engine.service.reports.get_digests()[0].digest.warned
    assert fetch_digests(mailbox) == []


def test_concurrent_appends_leave_one_digest(mailbox, new_computer):
    first, second = new_computer(mailbox), new_computer(mailbox)
    mailbox.deliver(make_new_ham(), "Junk")
    first.proxy.run_before("APPEND", second.sync)
    first.sync()
    second.sync()
    assert [len(engine.proxy.find_commands("APPEND")) for engine in (first, second)] == [1, 1]
    assert len(fetch_digests(mailbox)) == 1


@pytest.mark.parametrize("fault", ["refused", "lost request", "lost response", "then deleted"])
def test_failed_append_is_repeated_only_if_it_had_no_effect(mailbox, new_computer, fault):
    engine = new_computer(mailbox)
    mailbox.deliver(make_new_ham(), "Junk")
    if fault == "refused":
        engine.proxy.stub_response("APPEND", "NO [OVERQUOTA] Quota exceeded")
    elif fault == "lost request":
        engine.proxy.disconnect_before("APPEND")
    else:
        engine.proxy.disconnect_after("APPEND")
    assert bool(engine.try_sync()) == (fault != "refused")
    engine.proxy.clear_faults()
    if fault == "then deleted":
        mailbox.delete_message(*fetch_digests(mailbox), "INBOX")
    engine.sync()
    assert len(fetch_digests(mailbox)) == (fault != "then deleted")
    was_lost = fault in ("refused", "lost request")
    assert len(engine.proxy.find_commands("APPEND")) == 1 + was_lost


def test_watcher_writes_digest_after_its_delay(mailbox, new_computer):
    engine = new_computer(mailbox, timing=Timing(max_digest_delay_seconds=0.5))
    engine.start_watching()
    mailbox.deliver(make_new_ham(), "Junk")
    wait_until(lambda: fetch_digests(mailbox), interval=0.1)
