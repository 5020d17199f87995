"""After any fault during a move, the message exists exactly once, with its flags and date."""

import itertools
import subprocess

import pytest

from chaffinch_engine.sync.state.transitions import EXPLICIT_HAM
from chaffinch_engine.types.messages import FolderCategory, MessageQuery
from tests.support.app import COMMAND, populate_mailbox
from tests.support.automatic_moves import advance_clock
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import make_near_duplicate
from tests.support.mailbox import get_past_time
from tests.support.proxy import DISCONNECT
from tests.support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("disabled_retraining")

NO_MOVE, NO_MOVE_OR_UIDPLUS = ("MOVE",), ("MOVE", "UIDPLUS")
WRITE_COMMANDS = "UID (STORE|COPY|MOVE|EXPUNGE)"
parametrize_move_capabilities = pytest.mark.parametrize(
    "hidden", [(), NO_MOVE, NO_MOVE_OR_UIDPLUS], ids=str
)


def deliver_with_keyword_and_date(mailbox, raw):
    """Deliver `raw` with a custom keyword. Return its INTERNALDATE, which is in the past."""
    mailbox.deliver(
        raw, flags=["Mine"], date=(date := get_past_time(seconds=20).replace(microsecond=0))
    )
    return date


def assert_moved_intact(mailbox, raw, folder, date):
    assert mailbox.find_undeleted_folders(raw) == [folder]
    [message] = [
        candidate
        for candidate in mailbox.fetch_all_messages(folder)
        if candidate.raw == raw and not candidate.is_deleted
    ]
    assert message.date == date
    own_keywords = {"$Junk", "$NotJunk", "ChaffinchCaught", "$Phishing", "ChaffinchWarned"}
    assert message.flags - own_keywords == {"Mine"}


@pytest.mark.parametrize("hidden", [NO_MOVE, NO_MOVE_OR_UIDPLUS], ids=str)
def test_move_does_not_expunge_other_deleted_messages(new_mailbox, new_engine, hidden):
    mailbox = new_mailbox(hidden_capabilities=hidden)
    engine = new_engine(mailbox)
    mailbox.deliver(make_new_ham(0), "INBOX", [r"\Deleted"])
    mailbox.deliver(make_new_ham(1), "Junk", [r"\Deleted"])
    mailbox.deliver(make_new_spam())
    engine.sync()
    assert mailbox.find_undeleted_folders(make_new_spam()) == ["Junk"]
    engine.mark_message(make_new_spam(), is_spam=False)
    engine.sync()
    assert [mailbox.find_folders(make_new_ham(n)) for n in range(2)] == [["INBOX"], ["Junk"]]
    assert not engine.proxy.find_commands("CLOSE|EXPUNGE|UID MOVE")
    assert bool(engine.proxy.find_commands("UID EXPUNGE")) == (hidden == NO_MOVE)


def test_source_flagged_deleted_is_ignored_after_uidvalidity_reset(new_mailbox, new_engine):
    mailbox = new_mailbox(hidden_capabilities=NO_MOVE_OR_UIDPLUS)
    engine = new_engine(mailbox)
    mailbox.deliver(make_new_spam())
    engine.sync()
    mailbox.host.reset_uids(mailbox)
    engine.sync()
    assert mailbox.find_folders(make_new_spam()) == ["INBOX", "Junk"]
    mailbox.delete_message(make_new_spam(), "Junk")
    engine.sync()
    assert mailbox.find_undeleted_folders(make_new_spam()) == []
    assert engine.get_label(make_new_spam()) is None


@pytest.mark.parametrize("is_deleted", [False, True])
def test_moved_message_is_listed_in_junk_before_next_sync(engine, mailbox, is_deleted):
    def find_junk_message_ids():
        return engine.service.messages.find_ids(MessageQuery(folder_category=FolderCategory.JUNK))

    mailbox.deliver(make_new_spam())
    engine.proxy.run_after("UID MOVE", lambda: engine.proxy.disconnect_before(".*"))
    assert engine.try_sync()
    assert find_junk_message_ids() == [engine.get_message_id(make_new_spam())]
    if is_deleted:
        mailbox.delete_message(make_new_spam(), "Junk")
    engine.sync()
    assert len(find_junk_message_ids()) == mailbox.count_messages("Junk")


@parametrize_move_capabilities
@pytest.mark.parametrize("is_before", [True, False], ids=["before", "after"])
@pytest.mark.parametrize("to_junk", [True, False], ids=["to Junk", "from Junk"])
def test_disconnect_at_any_move_step_leaves_one_message(
    new_mailbox, new_engine, hidden, is_before, to_junk
):
    mailbox = new_mailbox(hidden_capabilities=hidden)
    engine = new_engine(mailbox)
    for step in itertools.count():
        raw = make_new_spam(step)
        date = deliver_with_keyword_and_date(mailbox, raw)
        if not to_junk:
            engine.sync()
            engine.mark_message(raw, is_spam=False)
        add_disconnect = (
            engine.proxy.disconnect_before if is_before else engine.proxy.disconnect_after
        )
        fault = add_disconnect(WRITE_COMMANDS, skip=step)
        assert bool(engine.try_sync()) == bool(fault.hit_count)
        engine.proxy.clear_faults()
        engine.sync()
        assert_moved_intact(mailbox, raw, "Junk" if to_junk else "INBOX", date)
        assert engine.get_label(raw) == (None if to_junk else EXPLICIT_HAM)
        if not fault.hit_count:
            break
    assert step >= 2


@pytest.mark.parametrize(("hidden", "command"), [((), "UID MOVE"), (NO_MOVE, "UID COPY")])
def test_sigkill_during_move_leaves_one_message(
    new_mailbox, new_engine, monkeypatch, hidden, command
):
    mailbox = new_mailbox(hidden_capabilities=hidden)
    engine = new_engine(mailbox)
    date = deliver_with_keyword_and_date(mailbox, make_new_spam())
    monkeypatch.setenv("CHAFFINCH_HOME", str(engine.data_directory))
    engine.proxy.run_after(command, lambda: process.kill() or DISCONNECT)
    process = subprocess.Popen([*COMMAND, "sync"])
    assert process.wait() < 0
    engine.sync()
    assert_moved_intact(mailbox, make_new_spam(), "Junk", date)
    assert engine.get_label(make_new_spam()) is None


@pytest.mark.parametrize("folder", ["INBOX", "Junk"])
def test_uidvalidity_reset_after_interrupted_copy_leaves_one_message(
    new_mailbox, new_engine, folder
):
    mailbox = new_mailbox(hidden_capabilities=NO_MOVE)
    engine = new_engine(mailbox)
    mailbox.deliver(make_new_ham())
    date = deliver_with_keyword_and_date(mailbox, make_new_spam())
    engine.proxy.disconnect_after("UID COPY")
    assert engine.try_sync()
    mailbox.delete_message(make_new_ham(), "INBOX")
    mailbox.deliver(make_new_ham(1))  # after the reset, it has the spam's former UID
    mailbox.host.reset_uids(mailbox, folder)
    engine.sync()
    assert_moved_intact(mailbox, make_new_spam(), "Junk", date)
    assert mailbox.find_undeleted_folders(make_new_ham(1)) == ["INBOX"]


def test_source_is_not_expunged_when_target_is_missing_or_different(new_mailbox, new_engine):
    mailbox = new_mailbox(hidden_capabilities=NO_MOVE)
    engine = new_engine(mailbox)
    date = deliver_with_keyword_and_date(mailbox, make_new_spam())
    engine.proxy.disconnect_after("UID COPY")
    assert engine.try_sync()
    mailbox.delete_message(make_new_spam(), "Junk")
    mailbox.deliver(make_near_duplicate(make_new_spam()), "Junk")
    engine.sync()
    assert_moved_intact(mailbox, make_new_spam(), "Junk", date)


@pytest.mark.parametrize(
    ("hidden", "flags"), [(NO_MOVE, []), ((), ["ChaffinchCaught"])], ids=["copy", "label"]
)
def test_server_filed_duplicate_is_not_target_of_interrupted_move(
    new_mailbox, new_engine, hidden, flags
):
    mailbox = new_mailbox(hidden_capabilities=hidden)
    engine = new_engine(mailbox)
    mailbox.deliver(make_new_spam())
    # With Gmail's labels, the message has the same flags in every folder.
    mailbox.deliver(make_new_spam(), "Archive", flags)
    engine.proxy.disconnect_before("UID (MOVE|COPY)")
    assert engine.try_sync()
    engine.sync()
    assert mailbox.find_folders(make_new_spam()) == ["Archive", "Junk"]
    assert engine.get_label(make_new_spam()) is None


def test_interrupted_move_completes_after_user_moves_target(new_mailbox, new_engine):
    mailbox = new_mailbox(hidden_capabilities=NO_MOVE)
    engine = new_engine(mailbox)
    mailbox.deliver(make_new_spam())
    engine.proxy.disconnect_after("UID COPY")
    assert engine.try_sync()
    mailbox.move_message(make_new_spam(), "Junk", "Archive")
    engine.sync()
    assert (mailbox.find_folders(make_new_spam()), engine.get_label(make_new_spam())) == (
        ["Archive"],
        EXPLICIT_HAM,
    )


def test_copy_is_not_repeated_while_target_fetch_fails(new_mailbox, new_engine, monkeypatch):
    mailbox = new_mailbox(hidden_capabilities=NO_MOVE)
    engine = new_engine(mailbox)
    date = deliver_with_keyword_and_date(mailbox, make_new_spam())
    engine.proxy.disconnect_after("UID COPY")
    assert engine.try_sync()
    engine.proxy.stub_response("UID FETCH.*BODY", "NO [UNAVAILABLE] Server error", times=1)
    engine.sync()
    advance_clock(monkeypatch, 60)
    engine.sync()
    assert_moved_intact(mailbox, make_new_spam(), "Junk", date)
    assert len(engine.proxy.find_commands("UID COPY")) == 1


def test_move_over_quota_leaves_source_unchanged_and_is_retried(new_mailbox, new_engine):
    mailbox = new_mailbox(hidden_capabilities=NO_MOVE, quota_messages=2)
    engine = new_engine(mailbox)
    mailbox.deliver(make_new_ham())
    date = deliver_with_keyword_and_date(mailbox, make_new_spam())
    assert "Free some space" in engine.try_sync().hint
    assert mailbox.fetch_server_message(make_new_spam(), "INBOX").flags == {"Mine"}
    assert len(engine.proxy.find_commands("UID COPY")) == 2
    mailbox.delete_message(make_new_ham(), "INBOX")
    engine.sync()
    assert_moved_intact(mailbox, make_new_spam(), "Junk", date)


def test_undeletable_source_does_not_block_other_moves(new_mailbox, new_engine):
    mailbox = new_mailbox(hidden_capabilities=NO_MOVE)
    engine = new_engine(mailbox)
    engine.proxy.stub_response(r"UID STORE 1 .*Deleted", "NO [NOPERM] On hold")
    mailbox.deliver(make_new_spam(0))
    assert "On hold" in engine.try_sync().cause
    mailbox.deliver(make_new_spam(1))
    assert "On hold" in engine.try_sync().cause
    assert mailbox.find_folders(make_new_spam(0)) == ["INBOX", "Junk"]
    assert mailbox.find_folders(make_new_spam(1)) == ["Junk"]


def test_unjunk_with_failing_fetch_reports_error_without_looping(engine):
    engine.mark_message(engine.deliver_and_assert_junked(make_new_spam()), is_spam=False)
    engine.proxy.stub_response("UID FETCH", "NO Cannot be read")
    assert "Junk" in engine.try_sync().cause
    engine.proxy.clear_faults()
    engine.sync()
    assert engine.mailbox.find_folders(make_new_spam()) == ["INBOX"]


def test_message_read_between_fetch_and_move_is_not_moved(engine, mailbox):
    engine.start_watching()
    engine.wait_until_idle()
    read_fault = engine.proxy.run_after(
        r"UID FETCH.*BODY", lambda: mailbox.add_flags(make_new_spam(0), "INBOX", r"\Seen")
    )
    mailbox.deliver(make_new_spam(0))
    wait_until(lambda: read_fault.hit_count)
    mailbox.deliver(make_new_spam(1))
    engine.wait_until_junked(make_new_spam(1))
    assert mailbox.find_folders(make_new_spam(0)) == ["INBOX"]


def test_backfill_and_scan_do_not_modify_mailbox(mailbox, new_engine):
    populate_mailbox(mailbox, count=12)
    for n, folder in enumerate(["Archive", "Sent", "Drafts", "Trash"]):
        mailbox.deliver(make_new_ham(n), folder)
    before = {folder: mailbox.fetch_all_messages(folder) for folder in mailbox.list_folder_names()}
    engine = new_engine(mailbox, trained=False)
    engine.sync()
    assert engine.store.labels.get_class_counts() == (12, 13)
    assert {
        folder: mailbox.fetch_all_messages(folder) for folder in mailbox.list_folder_names()
    } == before
    assert not engine.proxy.find_commands(f"{WRITE_COMMANDS}|APPEND|CREATE|SUBSCRIBE")
