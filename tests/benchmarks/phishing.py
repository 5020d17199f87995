"""Measures how often the message-only phishing checks warn, and how long they take.

python -m tests.benchmarks.phishing DIRECTORY... [--show]

Each DIRECTORY holds one message per file.
"""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.policy.phishing import find_warnings
from chaffinch_engine.store.known_domains import load_known_domains
from chaffinch_engine.types.errors import UnreadableMessageError
from chaffinch_engine.types.warnings import format_warning


def measure_directory(directory, show_warnings):
    domains, code_counts, durations, warned_count = load_known_domains(), Counter(), [], 0
    for path in sorted(directory.iterdir()):
        try:
            message = parse_message(truncate_message(path.read_bytes()))
        except UnreadableMessageError:
            continue
        start = time.perf_counter()
        warnings = find_warnings(message, domains)
        durations.append(time.perf_counter() - start)
        warned_count += bool(warnings)
        code_counts.update(warning.code.value for warning in warnings)
        if show_warnings and warnings:
            print(" ", path.name, message.sender, *map(format_warning, warnings))
    print(
        f"{directory}: {warned_count} of {len(durations)} ({warned_count / len(durations):.2%}),",
        f"median {statistics.median(durations) * 1e6:.0f} µs",
        dict(code_counts),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directories", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true", help="print each warning")
    arguments = parser.parse_args()
    for directory in arguments.directories:
        measure_directory(directory, arguments.show)


if __name__ == "__main__":
    main()
