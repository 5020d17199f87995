"""Bulk synchronization against a real server with simulated network latency."""

import time
from itertools import chain, repeat

from tests.benchmarks.performance.context import (
    MB,
    WAIT_TIMEOUT_SECONDS,
    Measurement,
    record_move_times,
    run_in_background,
    time_command,
    wait_until_quiet,
)
from tests.support.app import COMMAND, run_chaffinch
from tests.support.waiting import wait_until

NETWORK_OPTIONS = {"round_trip_seconds": 0.05, "bytes_per_second": 20 * MB / 8}
DISTINCT_HAM_COUNT = 6_000  # exceeds what the backfill reads, which is newest first
JUNK_FRACTION = 0.05


def measure_backfill(context):
    context.use_empty_data_directory()
    size = context.scale_count(100_000)
    junk = round(size * JUNK_FRACTION)
    with context.open_account(**NETWORK_OPTIONS) as (mailbox, proxy):
        newest = list(context.mail.generate_class(False, min(DISTINCT_HAM_COUNT, size - junk)))
        older = repeat(newest[0], size - junk - len(newest))
        context.dovecot.load_messages(mailbox, chain(older, newest), seen=True)
        context.dovecot.load_messages(mailbox, context.mail.generate_class(True, junk), "Junk")
        # Dovecot also indexes them now.
        assert mailbox.count_messages() + mailbox.count_messages("Junk") == size
        moved = record_move_times(proxy)
        proxy.reset_counts()
        start = time.perf_counter()
        with run_in_background("watch") as watcher:
            # Deliver one spam a second until one is moved.
            for raw in context.mail.generate_class(True, 120):
                time.sleep(1)
                if moved:
                    break
                mailbox.deliver(raw)
            wait_until(lambda: proxy.idle_connection_count, WAIT_TIMEOUT_SECONDS)
            finished = time.perf_counter() - start
            wait_until_quiet(watcher, proxy, 1)
    title = f"First training, {size:,} messages, 50 ms and 20 Mbit/s"
    seconds, megabytes = moved[0] - start, proxy.bytes_received / MB
    measured = f"{seconds:.1f} s (training ends at {finished:.0f} s)"
    yield Measurement(f"{title}: first spam moved", "15 s", measured, seconds <= 15)
    yield Measurement(f"{title}: downloaded", "60 MB", f"{megabytes:.0f} MB", megabytes < 60)


def measure_catch_up(context):
    context.use_trained_data_directory()
    size = context.scale_count(1000)
    with context.open_account(round_trip_seconds=NETWORK_OPTIONS["round_trip_seconds"]) as (
        mailbox,
        proxy,
    ):
        run_chaffinch("sync")
        arrivals = list(context.mail.generate_mixed(size))
        context.dovecot.load_messages(mailbox, (raw for _, raw in arrivals))
        assert mailbox.count_messages() == size
        proxy.reset_counts()
        seconds = time_command(*COMMAND, "sync").seconds
        moved, spam = mailbox.count_messages("Junk"), sum(is_spam for is_spam, _ in arrivals)
    assert moved > spam / 2, f"Only {moved} of {spam} spam were moved"
    title = f"Catching up on {size:,} messages, 50 ms away: `sync`, whole process"
    measured = f"{seconds:.1f} s ({moved:,} moved, {proxy.round_trips} round trips)"
    yield Measurement(title, "5 s", measured, seconds <= 5)
