import logging
import sys
from contextlib import ExitStack

import pytest
from PySide6.QtCore import QLocale

from chaffinch_desktop.app.main import configure_application
from chaffinch_desktop.app.shell import Shell
from chaffinch_engine.service import Service
from chaffinch_engine.types.timing import DEFAULT_TIMING
from chaffinch_engine.verdicts.__main__ import perform_job
from chaffinch_engine.verdicts.worker import Worker
from tests.desktop.app.driver import AppDriver, run_event_loop
from tests.support.mail import make_ham, make_spam

TRAINING_COUNT_PER_CLASS = 40


@pytest.fixture(scope="session")
def qapp_args():
    return [sys.argv[0], "-platform", "offscreen"]


@pytest.fixture(scope="session")
def prepared_app(qapp):
    QLocale.setDefault(QLocale("en_US"))
    configure_application(qapp)
    return qapp


@pytest.fixture
def in_process_worker(monkeypatch):
    """Runs the real jobs in the calling thread, which saves two seconds of imports for each.

    The tests that start the app as a process, and test_worker.py, cover the worker process.
    """
    monkeypatch.setattr(
        Worker, "_run_subprocess", lambda worker, job: perform_job(worker._data_directory, job)
    )


@pytest.fixture
def app_launcher(prepared_app, qtbot, caplog, in_process_worker):
    """A function that starts the app on the real engine with `accounts`, and returns its driver."""

    def launch_app(*accounts, demo=False, background=False, timing=DEFAULT_TIMING):
        service = Service(timing=timing)
        for account in accounts:
            service.accounts.add(account)
        shell = Shell(service, demo)
        cleanup.callback(_close_shell, shell)
        shell.start(background)
        run_event_loop(0)
        return AppDriver(shell)

    with ExitStack() as cleanup:
        yield launch_app
    assert [
        record for record in caplog.get_records("call") if record.levelno >= logging.ERROR
    ] == []


@pytest.fixture
def populated_mailbox(mailbox, dovecot):
    """Spam in Junk and ham in the Inbox. Message indices from 100 are unused."""
    dovecot.load_messages(mailbox, map(make_spam, range(TRAINING_COUNT_PER_CLASS)), "Junk")
    dovecot.load_messages(mailbox, map(make_ham, range(TRAINING_COUNT_PER_CLASS)), seen=True)
    return mailbox


@pytest.fixture
def user(app_launcher, populated_mailbox):
    """The driver of an app that has finished the backfill of `mailbox` and is watching it."""
    user = app_launcher(populated_mailbox.account)
    user.wait_until_watching()
    return user


def _close_shell(shell):
    shell.close()
    shell.deleteLater()
    run_event_loop(0)
