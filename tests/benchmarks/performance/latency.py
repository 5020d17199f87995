"""Latency from an EXISTS response to the completed move, into or out of Junk."""

import threading
import time
from contextlib import contextmanager
from statistics import median

from chaffinch_engine.verdicts.worker import Job, Worker
from tests.benchmarks.performance.context import (
    SETTLE_SECONDS,
    Measurement,
    get_percentile,
    record_move_times,
    record_response_times,
    run_in_background,
    wait_until_quiet,
)
from tests.benchmarks.performance.message_generator import replace_sender
from tests.support.app import run_chaffinch
from tests.support.mail import add_auth_results
from tests.support.waiting import wait_until

SMALL_EXAMPLE_COUNT = 200
MOVES_PER_DIRECTION = 20  # Dovecot delays each EXISTS notification by 0.5 s
MOVE_TIMEOUT_SECONDS = 5
FRIEND = "robin@friends.example"
TITLE = "Announcement to completed move or rescue"


def measure_latency(context):
    data_directory, _ = context.run_training(*context.write_files(SMALL_EXAMPLE_COUNT))
    yield from _measure_move_latency(context, data_directory, SMALL_EXAMPLE_COUNT)
    yield from _measure_move_latency(
        context,
        context.use_trained_data_directory(),
        context.stored_example_count,
        should_measure_after_idle=True,
    )


def _measure_move_latency(context, data_directory, example_count, should_measure_after_idle=False):
    run_chaffinch("rule", "add", "allow", "sender", FRIEND)
    moves_per_direction = min(MOVES_PER_DIRECTION, max(3, context.scale_count(MOVES_PER_DIRECTION)))
    spam = _select_high_scoring_spam(context, 2 * moves_per_direction + 1)
    with context.open_account() as (mailbox, proxy), run_in_background("watch") as watcher:
        announced, moved = (
            record_response_times(proxy, "IDLE", b" EXISTS"),
            record_move_times(proxy),
        )
        response_times = record_response_times(proxy, "", b"")

        def time_move(raw, folder="INBOX"):
            wait_until(lambda: proxy.idle_connection_count == 2)
            for timestamps in (announced, moved, response_times):
                timestamps.clear()
            mailbox.deliver(raw, folder)
            deadline = time.monotonic() + MOVE_TIMEOUT_SECONDS
            wait_until(
                lambda: moved or (proxy.idle_connection_count and time.monotonic() > deadline),
                60,
                0.05,
            )
            if not moved:  # the verdict in an account can differ from that on a file
                return None
            end = moved[0]
            # A new model triggers a sync, which may fetch the message before its EXISTS.
            return (
                end
                - next((timestamp for timestamp in announced if timestamp < end), response_times[0])
            ) * 1000

        def time_both_directions(title_suffix):
            moves, restores = [], []
            for raw in context.mail.generate_class(False, moves_per_direction):
                moves.append(time_move(spam.pop()))
                restores.append(
                    time_move(add_auth_results(replace_sender(raw, f"From: {FRIEND}")), "Junk")
                )
            moves, restores = ([*filter(None, latencies)] for latencies in (moves, restores))
            assert len(moves + restores) >= 1.8 * moves_per_direction, "Too few messages were moved"
            p95 = get_percentile(moves + restores, 0.95)
            medians = f"medians {median(moves):.0f} and {median(restores):.0f} ms"
            title = f"{TITLE}, {example_count:,} examples{title_suffix}: 95th percentile"
            return Measurement(title, "50 ms", f"{p95:.0f} ms ({medians})", p95 <= 50)

        wait_until_quiet(watcher, proxy, 1)
        yield time_both_directions("")
        if should_measure_after_idle:
            wait_until_quiet(watcher, proxy, SETTLE_SECONDS)
            latency_after_idle = time_move(spam[0])
            title = f"Announcement to completed move, {example_count:,} examples, once after a rest"
            yield Measurement(
                title, "50 ms", f"{latency_after_idle:.0f} ms", latency_after_idle <= 50
            )
        with _retrain_in_background(data_directory):
            yield time_both_directions(", while a build runs")


@contextmanager
def _retrain_in_background(data_directory):
    """Run retraining jobs back to back in the app's worker process."""
    stop_event = threading.Event()

    def retrain_until_stopped():
        while not stop_event.is_set():
            Worker(data_directory).run_job(Job.RETRAIN)

    thread = threading.Thread(target=retrain_until_stopped)
    thread.start()
    try:
        yield
        assert thread.is_alive(), "The retraining thread raised an exception"
    finally:
        stop_event.set()
        thread.join()


def _select_high_scoring_spam(context, message_count):
    """Return the highest-scoring spam, as a message that is not moved cannot be timed."""
    directory = context.create_directory()
    for index, raw in enumerate(context.mail.generate_class(True, 3 * message_count)):
        (directory / f"{index}.eml").write_bytes(raw)
    lines = [line.split("\t") for line in run_chaffinch("classify", directory).stdout.splitlines()]
    lines.sort(key=lambda line: (line[0] == "spam", float(line[1])), reverse=True)
    return [(directory / name).read_bytes() for _, _, name in lines[:message_count]]
