"""The rows of the table, and the order in which they are measured."""

import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tests.benchmarks.performance import (
    commands,
    footprint,
    large_store,
    latency,
    learning,
    over_imap,
    whole_inbox,
)
from tests.benchmarks.performance.context import BenchmarkContext, Measurement

SEQUENTIAL_ROWS = {
    "classify": commands.measure_classify,
    "train": commands.measure_train,
    "latency": latency.measure_latency,
    "build": learning.measure_retraining,
    "retrain": learning.measure_retraining_after_correction,
    "mark": learning.measure_correction,
    "first-training": over_imap.measure_backfill,
    "catch-up": over_imap.measure_catch_up,
    "whole-inbox": whole_inbox.measure_whole_inbox,
    "tray-start": commands.measure_tray_start,
    "start": commands.measure_start,
}
# These measure CPU time and memory and are mostly idle, so they run in subprocesses during `years`.
CONCURRENT_ROWS = {
    "day": footprint.measure_daily_cpu,
    "tray-at-rest": footprint.measure_idle_tray,
    "watch-at-rest": footprint.measure_idle_watch,
}
ROWS = {
    **SEQUENTIAL_ROWS,
    **CONCURRENT_ROWS,
    "years": large_store.measure_large_store,
    "window": large_store.measure_window_on_large_store,
}
CONCURRENT_FIRST_INDEX = 10_000_000  # beyond the message indices that the other rows use


def measure_row(name, context):
    """Report an exception as a failed measurement, so that the other rows still run."""
    measurements, start = [], time.perf_counter()
    try:
        measurements.extend(ROWS[name](context))
    except Exception:
        traceback.print_exc()
        measurements.append(Measurement(f"The row `{name}`", "", "failed", is_target_met=None))
    print(f"({name} took {time.perf_counter() - start:.0f} s)", file=sys.stderr)
    return measurements


def measure_row_in_subprocess(name, corpus, scale, rebuilt):
    with BenchmarkContext(corpus, scale, CONCURRENT_FIRST_INDEX) as context:
        context.rebuilt = rebuilt
        return measure_row(name, context)


def measure_rows(rows, corpus, scale):
    with BenchmarkContext(corpus, scale) as context:
        for name in filter(rows.__contains__, SEQUENTIAL_ROWS):
            yield from measure_row(name, context)
        with ProcessPoolExecutor(2, get_context("spawn")) as pool:
            futures = [
                pool.submit(measure_row_in_subprocess, name, corpus, scale, context.rebuilt)
                for name in filter(rows.__contains__, CONCURRENT_ROWS)
            ]
            large_store_measurements = measure_row("years", context) if "years" in rows else []
            for future in futures:
                yield from future.result()
        yield from large_store_measurements
        if "window" in rows:  # last, as it starts Qt in this process
            yield from measure_row("window", context)
