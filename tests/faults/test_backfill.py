"""A crash, a full disk or a second process during the backfill."""

import resource
import subprocess

import pytest

from tests.support.app import COMMAND, TRAINING_COUNT_PER_CLASS, populate_mailbox
from tests.support.engine import make_new_spam
from tests.support.proxy import DISCONNECT
from tests.support.waiting import wait_until


@pytest.fixture
def untrained_engine(mailbox, new_engine, monkeypatch):
    populate_mailbox(mailbox)
    engine = new_engine(mailbox, trained=False, set_up=False)
    engine.add_account()
    monkeypatch.setenv("CHAFFINCH_HOME", str(engine.data_directory))
    return engine


def assert_backfill_completes(engine):
    engine.sync()
    assert engine.store.database.fetch_value("PRAGMA integrity_check") == "ok"
    assert engine.store.labels.get_class_counts() == (
        TRAINING_COUNT_PER_CLASS,
        TRAINING_COUNT_PER_CLASS,
    )
    engine.deliver_and_assert_junked(make_new_spam())


def test_backfill_resumes_after_sigkill(untrained_engine):
    untrained_engine.proxy.run_after("UID FETCH", lambda: process.kill() or DISCONNECT, skip=1)
    process = subprocess.Popen([*COMMAND, "sync"])
    assert process.wait() < 0
    # A batch is stored atomically.
    assert untrained_engine.store.labels.get_class_counts() == (0, 0)
    assert_backfill_completes(untrained_engine)


def test_backfill_reports_full_disk_and_resumes(untrained_engine):
    def limit_file_size():
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (4096, 4096))

    untrained_engine.proxy.run_after("UID FETCH", limit_file_size, skip=1)
    process = subprocess.Popen([*COMMAND, "sync"], stderr=subprocess.PIPE, text=True)
    [error_line] = process.communicate()[1].splitlines()
    assert process.returncode == 1
    assert "free space" in error_line
    assert_backfill_completes(untrained_engine)


def test_concurrent_backfills_fetch_every_message_once(untrained_engine):
    fetch_fault = untrained_engine.proxy.run_after("UID FETCH", lambda: None)
    with subprocess.Popen([*COMMAND, "sync"]) as process:
        wait_until(lambda: fetch_fault.hit_count)
        untrained_engine.sync()
    assert process.returncode == 0
    assert len(untrained_engine.proxy.find_commands("UID FETCH.*BODY")) == 2  # Junk and the Inbox
    assert_backfill_completes(untrained_engine)
