"""Idle CPU and memory, and total CPU time for a simulated day."""

import time
from pathlib import Path

from chaffinch_engine.service.maintenance import _MIN_ARRIVALS_FOR_REVIEW as NEW_MAIL_FOR_REVIEW
from chaffinch_engine.verdicts.worker import Job, Worker
from tests.benchmarks.performance.context import (
    MB,
    SETTLE_SECONDS,
    Measurement,
    get_children_cpu_seconds,
    list_model_files,
    run_in_background,
    wait_until_quiet,
)
from tests.support.app import COMMAND
from tests.support.desktop import Desktop
from tests.support.waiting import wait_until

IDLE_SAMPLE_SECONDS = 10
NOTIFIED_SECONDS = 32  # long enough for the tray's first spam notification to appear and expire
ARRIVAL_COUNT = 200
SESSION_COUNT = 4
JUNKED_PER_SESSION = 4


def measure_idle_watch(context):
    context.use_trained_data_directory()
    with context.open_account() as (mailbox, proxy), run_in_background("watch") as watcher:
        yield from _measure_idle_process("`watch`", 100, context, mailbox, proxy, watcher)


def measure_idle_tray(context):
    context.use_trained_data_directory()
    with (
        context.open_account() as (mailbox, proxy),
        Desktop() as desktop,
        run_in_background("--background", env=desktop.environment) as app,
    ):
        yield from _measure_idle_process(
            "tray app", 150, context, mailbox, proxy, app, NOTIFIED_SECONDS
        )
        desktop.launch_process(*COMMAND).wait()  # a second launch asks the first to open its window
        wait_until(lambda: desktop.find_window_id("Chaffinch"))
        yield from _measure_idle_process("tray app, window open", 150, context, mailbox, proxy, app)


def measure_daily_cpu(context):
    """Every correction contradicts the classifier, and each session includes one unjunk."""
    data_directory = context.use_trained_data_directory()
    arrivals_per_session = max(
        2 * JUNKED_PER_SESSION + 4, context.scale_count(ARRIVAL_COUNT) // SESSION_COUNT
    )
    models, review_cpu = list_model_files(data_directory), 0
    with context.open_account() as (mailbox, proxy), run_in_background("watch") as watcher:
        wait_until_quiet(watcher, proxy, 1)
        before = _get_cpu_seconds(watcher)
        for _ in range(SESSION_COUNT):
            for _, raw in context.mail.generate_mixed(arrivals_per_session):
                command_count = proxy.round_trips
                mailbox.deliver(raw)
                wait_until(
                    lambda old=command_count: (
                        proxy.round_trips > old and proxy.idle_connection_count
                    )
                )
            wait_until_quiet(watcher, proxy, 1)
            models |= list_model_files(data_directory)
            review_cpu += _measure_review_cpu(
                data_directory, arrivals_per_session // NEW_MAIL_FOR_REVIEW
            )
            auto_junked = mailbox.fetch_all_messages("Junk")[-1][0]
            mailbox.move_all("INBOX", "Junk", newest_count=JUNKED_PER_SESSION)
            mailbox.move_message(auto_junked, "Junk", "INBOX")
        wait_until_quiet(watcher, proxy, SETTLE_SECONDS)
        seconds = _get_cpu_seconds(watcher) - before + review_cpu
    retrain_count = len(models | list_model_files(data_directory)) - 1
    title = (
        f"CPU for a day of {arrivals_per_session * SESSION_COUNT} arrivals and "
        f"{(JUNKED_PER_SESSION + 1) * SESSION_COUNT} corrections, "
        f"{context.stored_example_count:,} examples"
    )
    measured = f"{seconds:.0f} s, with {retrain_count} builds and {review_cpu:.0f} s for Review"
    yield Measurement(title, "60 s", measured, seconds <= 60)


def _measure_review_cpu(data_directory, run_count):
    """Run review jobs directly: the app's ten-minute interval exceeds the simulated day."""
    before = get_children_cpu_seconds()
    for _ in range(run_count):
        Worker(data_directory).run_job(Job.REVIEW)
    return get_children_cpu_seconds() - before


def _measure_idle_process(
    name, max_megabytes, context, mailbox, proxy, process, settle_seconds=SETTLE_SECONDS
):
    wait_until_quiet(process, proxy, 1)
    # Simulate a day's arrivals, which loads the model into memory.
    context.dovecot.load_messages(mailbox, context.mail.generate_class(True, 5), "Junk")
    context.deliver_mixed_messages(mailbox, 200)
    wait_until_quiet(process, proxy, settle_seconds)
    cpu = _get_cpu_seconds(process)
    time.sleep(IDLE_SAMPLE_SECONDS)
    percent = (_get_cpu_seconds(process) - cpu) / IDLE_SAMPLE_SECONDS * 100
    process_tree = [process, *process.children(recursive=True)]
    megabytes = sum(member.memory_info().rss for member in process_tree) / MB
    assert mailbox.count_messages("Junk") > 5
    title = f"At rest, {name}"
    yield Measurement(f"{title}: CPU", "0.1 %", f"{percent:.3f} %", percent < 0.1)
    is_target_met = megabytes <= max_megabytes
    yield Measurement(
        f"{title}: resident", f"{max_megabytes} MB", f"{megabytes:.0f} MB", is_target_met
    )


def _get_cpu_seconds(process):
    """Read schedstat, since the counters in /proc/PID/stat have a resolution of 10 ms."""
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    cpu_times = process.cpu_times()
    thread_seconds = sum(int(path.read_text().split()[0]) for path in threads) / 1e9
    return thread_seconds + cpu_times.children_user + cpu_times.children_system
