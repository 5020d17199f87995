"""Uses timestamps to distinguish a delivery from a moved or imported message. No I/O.

A move preserves INTERNALDATE, so the message appears long after that date. An import may reset
INTERNALDATE, but not the topmost Received header. The margins are estimates, not measurements.
"""

from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple

from chaffinch_engine.mail.message import Message

_MAX_DELIVERY_DELAY_SECONDS = 180  # a server may list a message some time after receiving it
_SLOW_DELIVERY_SECONDS = 60  # lower, to detect a slow server before spam is missed
_MAX_QUEUE_DELAY_SECONDS = 900  # mail may wait in the provider's queue
_MIN_OLD_AGE_SECONDS = 86_400


class ArrivalTimestamps(NamedTuple):
    received: float  # the server's INTERNALDATE
    last_hop: float | None  # from the topmost Received header
    last_sync: float  # the account's last sync, by the local clock
    # Latest date among earlier arrivals in this folder since the last sync.
    preceding_arrival: float
    account_latest: float  # latest date in the account at the last sync
    is_delay_reliable: bool = True  # False if the local clock is fast or the server is slow
    # True once the provider's Received dates are known to be correct.
    is_last_hop_reliable: bool = False


def parse_last_hop_date(message: Message) -> float | None:
    received_header = next((value for name, value in message.headers if name == "received"), "")
    with suppress(ValueError, OverflowError):
        if parsed := parsedate_tz(received_header.rpartition(";")[2]):
            return mktime_tz(parsed)
    return None


def was_moved_or_imported(timestamps: ArrivalTimestamps) -> bool:
    if is_old(timestamps):
        return True
    if timestamps.is_delay_reliable:
        return _compute_delay(timestamps) > _MAX_DELIVERY_DELAY_SECONDS
    # The local clock is unreliable, so the server's own dates must also show the delay.
    return (
        min(timestamps.last_sync, timestamps.account_latest) - timestamps.received
        > _MAX_QUEUE_DELAY_SECONDS
    )


def is_old(timestamps: ArrivalTimestamps) -> bool:
    """Return whether the age exceeds what a slow server or clock skew is likely to explain."""
    last_hop = timestamps.last_hop if timestamps.is_last_hop_reliable else None
    is_redated = last_hop is not None and timestamps.received - last_hop > _MIN_OLD_AGE_SECONDS
    return is_redated or timestamps.last_sync - timestamps.received > _MIN_OLD_AGE_SECONDS


def is_slow_delivery(timestamps: ArrivalTimestamps) -> bool:
    return _compute_delay(timestamps) > _SLOW_DELIVERY_SECONDS and not is_old(timestamps)


def is_last_hop_consistent(timestamps: ArrivalTimestamps) -> bool:
    return (
        timestamps.last_hop is not None
        and abs(timestamps.received - timestamps.last_hop) <= _MAX_QUEUE_DELAY_SECONDS
    )


def _compute_delay(timestamps: ArrivalTimestamps) -> float:
    """Return the seconds after INTERNALDATE for which the message was absent from the folder."""
    return max(timestamps.last_sync, timestamps.preceding_arrival) - timestamps.received
