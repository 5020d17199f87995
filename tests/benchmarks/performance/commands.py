"""CLI throughput compared with bogofilter, and start-up time."""

import os
import time
from functools import cache, partial
from statistics import mean, median, median_low

from chaffinch_engine.store.retention import (
    EXAMPLE_BYTES_FRACTION,
    MAX_CONTENT_BYTES,
    MAX_EXAMPLE_COUNT,
)
from tests.benchmarks.performance.context import (
    Measurement,
    open_store,
    run_in_background,
    time_command,
)
from tests.support.app import COMMAND, read_cli_label_counts
from tests.support.desktop import Desktop
from tests.support.waiting import wait_until

BASELINE_VARIABLE = "CHAFFINCH_BENCHMARK_BASELINE"  # the path of another `chaffinch` executable
CLASSIFY_RUN_COUNT = 3
START_COUNT = 9
TRAY_START_COUNT = 5


def measure_classify(context):
    test_directories = context.write_files(context.examples)
    bogofilter, _ = _train_bogofilter(context)
    context.use_trained_data_directory()
    bogofilter_timing, chaffinch_timing = _time_alternately(
        CLASSIFY_RUN_COUNT,
        # bogofilter's exit status is the verdict on the last message.
        partial(time_command, *bogofilter, "-T", "-B", *test_directories, statuses=(0, 1, 2)),
        partial(time_command, *COMMAND, "classify", *test_directories),
    )
    assert (
        chaffinch_timing.output.count(b"\n")
        == bogofilter_timing.output.count(b"\n")
        == context.examples
    )
    title = f"`classify` on {context.examples:,} messages"
    min_ratio = 2 if context.scale >= 1 else 1
    yield _compare_throughput(
        title,
        f"{min_ratio} × bogofilter",
        min_ratio,
        context.examples,
        chaffinch_timing,
        [bogofilter_timing],
    )


def measure_train(context):
    data_directory, chaffinch_timing = context.training
    _, bogofilter_timing = _train_bogofilter(context)
    context.use_trained_data_directory()
    assert sum(read_cli_label_counts().values()) > 0.99 * min(context.examples, 20_000)
    title = f"`train` on {context.examples:,} messages"
    yield _compare_throughput(
        title,
        "0.8 × bogofilter; goal 1 ×",
        0.8,
        context.examples,
        chaffinch_timing,
        bogofilter_timing,
    )
    with open_store(data_directory) as store:
        sizes = [
            len(store.messages.get_compressed_content(message_id))
            for message_id, _ in store.labels.get_examples()
        ]
    capacity = min(
        MAX_EXAMPLE_COUNT, round(MAX_CONTENT_BYTES * EXAMPLE_BYTES_FRACTION / mean(sizes), -2)
    )
    measured = f"{capacity:,.0f}, at {mean(sizes) / 1000:.1f} kB each; `train` kept {len(sizes):,}"
    yield Measurement(
        "Examples that fit the disk limit", "say how many", measured, is_target_met=True
    )


def measure_start(context):
    context.use_trained_data_directory()
    message = context.create_directory() / "message.eml"
    message.write_bytes(next(context.mail.generate_class(True, 1)))
    for title, arguments, target in (
        ("Start: `status`", ["status"], 0.3),
        ("Start: `classify` of one message", ["classify", message], 0.5),
    ):
        seconds = median(time_command(*COMMAND, *arguments).seconds for _ in range(START_COUNT))
        yield Measurement(title, f"{target} s", f"{seconds:.2f} s", seconds <= target)
    if baseline_executable := os.environ.get(BASELINE_VARIABLE):
        yield _compare_start_with_baseline(context, baseline_executable, message)


def _compare_start_with_baseline(context, baseline_executable, message):
    """The baseline trains its own data directory, whose format may differ, on the same mail."""
    # PYTHONPATH would make the baseline import this checkout.
    baseline_home = f"CHAFFINCH_HOME={context.create_directory()}"
    baseline = ["env", "-u", "PYTHONPATH", baseline_home, baseline_executable]
    spam, ham = context.training_files
    time_command(*baseline, "train", "--spam", spam, "--ham", ham)
    baseline_timing, timing = _time_alternately(
        START_COUNT,
        partial(time_command, *baseline, "classify", message),
        partial(time_command, "env", *COMMAND, "classify", message),
    )
    ratio = baseline_timing.seconds / timing.seconds
    return Measurement(
        "Start: `classify` of one message, against the baseline",
        "2 × the baseline",
        f"{ratio:.2f} ×: {timing.seconds:.2f} s against {baseline_timing.seconds:.2f} s",
        ratio >= 2,
    )


def _time_alternately(run_count, *timers):
    """Return each timer's median `Timing`. Alternating exposes all to the same machine load."""
    rounds = [[timer() for timer in timers] for _ in range(run_count)]
    return [median_low(timings) for timings in zip(*rounds, strict=True)]


def measure_tray_start(context):
    context.use_trained_data_directory()
    with context.open_account(), Desktop() as desktop:
        for title, arguments in (("at login", ["--background"]), ("with the window", [])):
            seconds = median(
                _measure_seconds_to_icon(desktop, arguments) for _ in range(TRAY_START_COUNT)
            )
            yield Measurement(f"Start: tray icon, {title}", "1 s", f"{seconds:.2f} s", seconds <= 1)


def _measure_seconds_to_icon(desktop, arguments):
    wait_until(lambda: not desktop.get_tray_icon_ids())
    start = time.perf_counter()
    with run_in_background(*arguments, env=desktop.environment):
        wait_until(desktop.get_tray_icon_ids)
        return time.perf_counter() - start


@cache
def _train_bogofilter(context):
    command = ["bogofilter", "-C", "-d", context.create_directory()]
    spam, ham = context.training_files
    return command, [
        time_command(*command, "-s", "-B", spam),
        time_command(*command, "-n", "-B", ham),
    ]


def _compare_throughput(
    title, target, min_ratio, message_count, chaffinch_timing, bogofilter_timing
):
    bogofilter_seconds = sum(run.seconds for run in bogofilter_timing)
    bogofilter_cpu = sum(run.cpu_seconds for run in bogofilter_timing)
    ratio = bogofilter_seconds / chaffinch_timing.seconds
    measured = (
        f"{ratio:.2f} × bogofilter: {message_count / chaffinch_timing.seconds:,.0f}/s against "
        f"{message_count / bogofilter_seconds:,.0f}/s"
        f" (CPU {chaffinch_timing.cpu_seconds:.1f} s against {bogofilter_cpu:.1f} s)"
    )
    return Measurement(title, target, measured, ratio >= min_ratio)
