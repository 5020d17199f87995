"""The scan of the whole Inbox, which covers the mail that the backfill leaves out."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

StopPredicate = Callable[[], bool]


def never_stop() -> bool:
    """The default `StopPredicate`."""
    return False


class InboxTask(StrEnum):
    """Pending work on one indexed message, in descending priority. The values are stored."""

    FETCH_HEADERS = "headers"
    SAMPLE = "sample"  # store it to represent a sender that has no stored mailing
    STORE = "store"  # store it, so that it can be moved
    CHECK = "check"  # classify it, and store it only if it is spam


class InboxScanStatus(NamedTuple):
    """The progress of the header scan, summed over the watched folders of all accounts."""

    done_count: int
    total_count: int
    is_complete: bool
    is_running: bool  # requested, incomplete and not stopped
    is_stopped: bool  # by the user, while incomplete
