"""Parsing throughput on ordinary mail, and time and memory on pathological mail.

usage: python -m tests.benchmarks.mail_reading FOLDER

Fails if a message takes over a second, or the process over 200 MB. Needs Linux.
"""

import resource
import sys
import time
from pathlib import Path

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.training.bundled import create_extractor
from tests.support.pathological_mail import PATHOLOGICAL_MESSAGES

MAX_SECONDS, MAX_MEGABYTES = 1, 200


def print_rates(directory):
    seconds = {"all mail": [], "plain text": [], "HTML": []}
    for path in sorted(directory.rglob("*.eml")):
        raw = path.read_bytes()
        start = time.process_time()
        body_type = "HTML" if parse_message(truncate_message(raw)).markup else "plain text"
        seconds["all mail"].append(time.process_time() - start)
        seconds[body_type].append(seconds["all mail"][-1])
    for body_type, times in seconds.items():
        if times:
            print(f"{body_type}: {len(times):,} messages at {len(times) / sum(times):,.0f}/s")


def main(directory):
    max_seconds = 0
    for name, raw in PATHOLOGICAL_MESSAGES.items():
        start = time.process_time()
        create_extractor().extract(parse_message(truncate_message(raw)))
        seconds = time.process_time() - start
        max_seconds = max(max_seconds, seconds)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{name:26}{seconds:6.3f} s {megabytes:5.0f} MB so far, whole process")
    print_rates(directory)
    return max_seconds > MAX_SECONDS or megabytes > MAX_MEGABYTES


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
