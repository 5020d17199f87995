"""System suspend, unresponsive servers, disconnects, restarts and IDLE edge cases."""

import itertools
import time
from types import SimpleNamespace

import pytest

from chaffinch_engine.service import supervisor
from chaffinch_engine.sync import backoff
from chaffinch_engine.types.errors import TemporaryError
from chaffinch_engine.types.status import Activity
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing
from tests.support.app import run_watch_command
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.supervisor_loop import wait_for_supervisor_iteration
from tests.support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("disabled_retraining")

EXISTS_DELAY_SECONDS = 0.7  # Dovecot sends EXISTS 0.5 s after delivery


@pytest.fixture
def idle_engine(engine):
    engine.start_watching()
    engine.wait_until_idle()
    return engine


@pytest.fixture
def clock(engine, monkeypatch):
    """The supervisor's clock. `wall_offset` advances `time`; `shared_offset` both clocks."""
    clock = SimpleNamespace(sleep=time.sleep, wall_offset=0, shared_offset=0)
    clock.time = lambda: time.time() + clock.wall_offset + clock.shared_offset
    clock.monotonic = lambda: time.monotonic() + clock.shared_offset
    monkeypatch.setattr(supervisor, "time", clock)
    engine.restart_service(Timing(supervisor_tick_interval_seconds=0.05))
    return clock


def test_resume_from_suspend_reconnects_and_classifies_missed_mail(clock, idle_engine, mailbox):
    idle_engine.proxy.blackhole_connections()
    mailbox.deliver(make_new_spam())
    clock.wall_offset = 3600
    idle_engine.wait_until_junked(make_new_spam())


def test_app_nap_timer_delay_does_not_reconnect(clock, idle_engine, monkeypatch):
    initial_connection_count = idle_engine.proxy.total_connection_count
    for _ in range(4):
        clock.shared_offset += 12
        wait_for_supervisor_iteration(monkeypatch)
    assert idle_engine.proxy.total_connection_count == initial_connection_count


def test_idle_renewal_detects_unresponsive_connection(engine, mailbox):
    timing = engine.service.timing
    assert timing.idle_renewal_interval_seconds + timing.socket_timeout_seconds + 15 < 6 * 60
    engine.restart_service(Timing(idle_renewal_interval_seconds=0.3, socket_timeout_seconds=0.7))
    engine.start_watching()
    wait_until(lambda: len(engine.proxy.find_commands("IDLE")) > 2)
    engine.proxy.blackhole_connections()
    mailbox.deliver(make_new_spam())
    engine.wait_until_junked(make_new_spam())


@pytest.mark.parametrize(
    "disconnect",
    [
        pytest.param(
            lambda engine: engine.proxy.inject_response(b"* BYE Session expired\r\n"), id="bye"
        ),
        pytest.param(lambda engine: engine.proxy.disconnect_all(), id="cut"),
        pytest.param(lambda engine: engine.mailbox.host.restart(), id="restart"),
    ],
)
def test_disconnect_during_idle_reconnects(idle_engine, mailbox, disconnect):
    initial_connection_count = idle_engine.proxy.total_connection_count
    disconnect(idle_engine)
    mailbox.deliver(make_new_spam())
    idle_engine.wait_until_junked(make_new_spam())
    assert idle_engine.proxy.total_connection_count >= initial_connection_count + 2


def test_outage_reports_offline_and_limits_reconnect_rate(idle_engine, mailbox):
    initial_connection_count, started_at = (
        idle_engine.proxy.total_connection_count,
        time.monotonic(),
    )
    idle_engine.proxy.is_reachable = False
    idle_engine.proxy.disconnect_all()
    idle_engine.wait_for_activity(Activity.OFFLINE)
    mailbox.deliver(make_new_spam())
    assert idle_engine.proxy.total_connection_count - initial_connection_count <= 1 + 4 * (
        time.monotonic() - started_at
    )
    idle_engine.proxy.is_reachable = True
    idle_engine.wait_until_junked(make_new_spam())
    idle_engine.wait_for_activity(Activity.WATCHING)


def test_backoff_delay_grows_with_jitter_up_to_15_seconds():
    error = TemporaryError("Lost.", "Wait.")
    delays = [backoff.compute_delay(error, failure_count) for failure_count in range(50)]
    assert min(delays) >= 0.25
    assert 7.5 <= min(delays[5:]) < max(delays) <= 15
    assert sum(delays) > 5 * 60


def test_shutdown_does_not_wait_for_unresponsive_server(engine, monkeypatch):
    monkeypatch.setenv("CHAFFINCH_HOME", str(engine.data_directory))
    with run_watch_command() as process:
        engine.wait_until_idle()
        engine.proxy.blackhole_connections()
        process.terminate()
        assert process.wait(DEFAULT_TIMING.socket_timeout_seconds / 3) == 0


@pytest.mark.parametrize("command", ["LOGIN", "LIST", "SELECT", "UID FETCH", "UID MOVE"])
def test_command_times_out_on_unresponsive_server(engine, mailbox, command):
    engine.restart_service(Timing(socket_timeout_seconds=0.3))
    mailbox.deliver(make_new_spam())
    engine.proxy.run_before(command, engine.proxy.blackhole_connections)
    assert "did not answer" in engine.try_sync().cause


def test_endless_untagged_responses_hit_command_timeout(engine):
    engine.restart_service(Timing(command_timeout_seconds=0.2))
    engine.proxy.rewrite_responses("LIST", lambda _: [b"* OK Still here\r\n"] * 1000)
    assert "did not answer" in engine.try_sync().cause


@pytest.mark.parametrize("command", ["UID FETCH", "UID MOVE"])
def test_message_delivered_during_batch_is_classified(idle_engine, mailbox, command):
    delivery_fault = idle_engine.proxy.run_after(command, lambda: mailbox.deliver(make_new_spam(1)))
    mailbox.deliver(make_new_spam(0))
    wait_until(lambda: delivery_fault.hit_count)
    idle_engine.wait_until_junked(make_new_spam(1))


@pytest.mark.parametrize(
    "build_packets",
    [
        pytest.param(lambda prompt, exists: [exists + prompt], id="before continuation"),
        pytest.param(lambda prompt, exists: [prompt + exists], id="same packet"),
        pytest.param(lambda prompt, exists: [prompt, exists[:6], exists[6:]], id="two packets"),
    ],
)
def test_exists_response_at_idle_start_triggers_sync(engine, mailbox, build_packets):
    idle_counter = itertools.count()

    def inject_exists(response):
        if not response.startswith(b"+"):
            return b""  # the server's own EXISTS would mask a missed one
        return response if next(idle_counter) else build_packets(response, b"* 1 EXISTS\r\n")

    engine.proxy.rewrite_responses("IDLE", inject_exists)
    delivery_fault = engine.proxy.run_before("IDLE", lambda: mailbox.deliver(make_new_spam()))
    initial_connection_count = engine.proxy.total_connection_count
    engine.start_watching()
    wait_until(lambda: delivery_fault.hit_count)
    engine.wait_until_junked(make_new_spam())
    assert engine.proxy.total_connection_count == initial_connection_count + 2


def test_keepalive_and_flag_updates_during_idle_send_no_commands(engine, mailbox):
    mailbox.deliver(make_new_ham())
    engine.start_watching()
    engine.wait_until_idle()
    engine.proxy.reset_counts()
    engine.proxy.inject_response(b"* OK Still here\r\n")
    mailbox.add_flags(make_new_ham(), "INBOX", r"\Seen")
    time.sleep(EXISTS_DELAY_SECONDS)
    assert engine.proxy.commands == []


def test_refused_idle_falls_back_to_polling(engine, mailbox):
    engine.restart_service(Timing(poll_interval_seconds=0.1))
    engine.proxy.stub_response("IDLE", "BAD Not today")
    engine.start_watching()
    mailbox.deliver(make_new_spam())
    engine.wait_until_junked(make_new_spam())
    assert len(engine.proxy.find_commands("IDLE")) <= 2


@pytest.mark.parametrize("status", ["NO [ALERT] Too many simultaneous connections", "NO No"])
def test_single_connection_limit_falls_back_to_polling(engine, mailbox, status):
    engine.restart_service(Timing(poll_interval_seconds=0.1))
    engine.proxy.stub_response("LOGIN", status).skip = 1
    engine.start_watching()
    mailbox.deliver(make_new_spam())
    engine.wait_until_junked(make_new_spam())
