"""Polling for a condition that another thread or process brings about."""

import time


def wait_until(predicate, timeout=20.0, interval=0.02):
    """Return the predicate's first true value, or fail the test."""
    deadline = time.monotonic() + timeout
    while not (value := predicate()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Still not true after {timeout} s: {predicate}")
        time.sleep(interval)
    return value
