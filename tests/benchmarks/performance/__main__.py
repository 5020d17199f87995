"""Prints Chaffinch's speed, memory and disk use beside the targets. Linux only."""

import argparse
import os
import platform
import sys
from pathlib import Path

import psutil

from tests.benchmarks.performance.commands import BASELINE_VARIABLE
from tests.benchmarks.performance.rows import ROWS, measure_rows
from tests.support.app import run_chaffinch


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.performance", description=__doc__)
    parser.add_argument(
        "corpus", type=Path, help="a directory of .eml files, or an index of `spam|ham PATH` lines"
    )
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--scale", type=float, default=1, help="multiplies every amount of mail")
    parser.add_argument(
        "--baseline", type=Path, help="another installation's `chaffinch`, to compare in `start`"
    )
    options = parser.parse_args()
    if options.baseline:
        os.environ[BASELINE_VARIABLE] = str(options.baseline.absolute())
    for variable_name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
        os.environ.pop(variable_name, None)
    run_chaffinch("--version")  # writes the .pyc files that an installation would have

    memory = psutil.virtual_memory().total / 2**30
    print(
        f"{os.cpu_count()} cores, {memory:.0f} GiB, {platform.machine()}, "
        f"Python {platform.python_version()}, load {os.getloadavg()[0]:.1f}\n"
    )
    print("| measure | measured | target | met |\n| --- | --- | --- | --- |", flush=True)
    has_failed = False
    for name, target, measured, is_target_met in measure_rows(
        options.rows, options.corpus, options.scale
    ):
        print(
            f"| {name} | {measured} | {target} | {'yes' if is_target_met else '**no**'} |",
            flush=True,
        )
        has_failed |= is_target_met is None
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
