"""A full disk, a dead or hung thread and a wrong clock are reported or do not stop filtering."""

import resource
import threading
import time
from contextlib import closing

import pytest

from chaffinch_engine.service import Service
from chaffinch_engine.service.maintenance import MaintenanceWorker
from chaffinch_engine.store import Store
from chaffinch_engine.sync import watcher
from chaffinch_engine.sync.scan import fetch_retry
from chaffinch_engine.sync.synchronizer import AccountSynchronizer
from chaffinch_engine.types.errors import TemporaryError
from chaffinch_engine.types.status import Activity
from chaffinch_engine.types.timing import Timing
from tests.support.app import run_watch_command
from tests.support.engine import make_new_spam
from tests.support.supervisor_loop import wait_for_supervisor_iteration
from tests.support.waiting import wait_until


class Panic(BaseException):
    """Not an Exception, like the PanicException of a Rust extension module."""


def make_timing(**limits):
    return Timing(supervisor_tick_interval_seconds=0.05, **limits)


@pytest.fixture
def timing():
    """Tests override this fixture by parametrizing it."""
    return make_timing()


@pytest.fixture
def engine(mailbox, new_engine, timing):
    return new_engine(mailbox, timing=timing)


@pytest.fixture
def second_service(engine):
    """A second Service on the same data directory, as in another process."""
    with closing(Service(engine.data_directory, engine.service.timing)) as service:
        yield service


def wait_for_error(expected_text, *services):
    def is_reported(service):
        status = service.get_status()
        error_text = f"{status.error} {status.accounts[0].error}"
        return status.activity is Activity.ACTION_REQUIRED and expected_text in error_text

    wait_until(lambda: all(map(is_reported, services)))


def test_offline_error_is_identical_in_second_process(engine, second_service):
    engine.proxy.is_reachable = False
    engine.service.start()
    wait_until(lambda: second_service.get_status().activity is Activity.OFFLINE)
    remote_error, local_error = (
        second_service.get_status().accounts[0].error,
        engine.account_status.error,
    )
    assert (type(remote_error), str(remote_error)) == (TemporaryError, str(local_error))


def test_full_disk_is_reported_to_second_process_until_resolved(engine, mailbox, monkeypatch):
    monkeypatch.setenv("CHAFFINCH_HOME", str(engine.data_directory))
    with run_watch_command() as process:
        engine.wait_until_idle()
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1024, resource.RLIM_INFINITY))
        mailbox.deliver(make_new_spam())
        wait_for_error("free space", engine.service)
        assert "Could not write" in engine.account_status.error.cause
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        engine.wait_until_junked(make_new_spam())
        engine.wait_for_activity(Activity.WATCHING)


@pytest.mark.parametrize("timing", [make_timing(max_reconnect_delay_seconds=0.05)])
def test_account_thread_reports_base_exception_and_continues(engine, second_service, monkeypatch):
    def raise_panic(*_):
        raise Panic

    engine.service.subscribe(raise_panic)
    with monkeypatch.context() as patch:
        patch.setattr(AccountSynchronizer, "run_cycle", raise_panic)
        engine.service.start()
        wait_for_error("internal error (Panic)", engine.service, second_service)
    engine.mailbox.deliver(make_new_spam())
    engine.wait_until_junked(make_new_spam())


@pytest.mark.parametrize("timing", [make_timing(stall_timeout_seconds=1)])
def test_hung_account_thread_is_reported(engine, second_service, monkeypatch):
    blocked, released, check = threading.Event(), threading.Event(), AccountSynchronizer.run_cycle
    monkeypatch.setattr(
        AccountSynchronizer,
        "run_cycle",
        lambda self: blocked.set() or (released.wait() and check(self)),
    )
    engine.service.start()
    wait_until(blocked.is_set)
    wait_for_error("stuck while reading mail", engine.service, second_service)
    released.set()
    engine.wait_for_activity(Activity.WATCHING)


@pytest.mark.parametrize("timing", [make_timing(stall_timeout_seconds=1)])
def test_long_idle_is_not_reported_as_hang(engine, monkeypatch, disabled_retraining):
    engine.start_watching()
    engine.wait_until_idle()
    connection_count = engine.proxy.total_connection_count
    time.sleep(engine.service.timing.stall_timeout_seconds)
    wait_for_supervisor_iteration(monkeypatch)
    assert engine.proxy.total_connection_count == connection_count
    assert engine.account_status.activity is Activity.WATCHING


@pytest.mark.parametrize("timing", [make_timing(max_report_age_seconds=0.3)])
def test_hung_supervisor_is_reported(engine, second_service, monkeypatch):
    released = threading.Event()
    engine.start_watching()
    monkeypatch.setattr(watcher.AccountWatcher, "report_stall", lambda _: released.wait())
    wait_for_error("stopped responding", engine.service, second_service)
    released.set()


def test_dead_maintenance_thread_is_reported(engine, second_service, monkeypatch):
    monkeypatch.setattr(MaintenanceWorker, "_run_loop", lambda _: None)
    with closing(Service(engine.data_directory, engine.service.timing)) as service:
        service.start()
        wait_for_error("stopped learning", service, second_service)


@pytest.mark.parametrize("years", [-10, 10])
def test_download_failure_is_retried_after_clock_jump(engine, years):
    engine.mailbox.deliver(make_new_spam())
    engine.proxy.stub_response("UID FETCH", "NO Not now", times=1)
    engine.sync()
    [account] = engine.store.accounts.get_all()
    assert not fetch_retry.get_due_failures(engine.store, account.id, engine.service.timing)
    skewed_store = Store(engine.data_directory, lambda: time.time() + years * 365 * 86_400)
    with closing(skewed_store.database):
        assert fetch_retry.get_due_failures(skewed_store, account.id, engine.service.timing)
