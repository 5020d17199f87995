"""Reconnection backoff, and which errors need user action."""

import random

from chaffinch_engine.types.errors import (
    ChaffinchError,
    ImapDisabledError,
    KeyringUnavailableError,
    ServerBusyError,
    SignInRejectedError,
    TemporaryError,
    UnknownUserError,
)
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing

_MAX_FAST_RETRY_COUNT = 50  # about ten minutes of retries
_MIN_FAILURES_TO_REPORT = 3


def compute_delay(
    error: ChaffinchError, failure_count: int, timing: Timing = DEFAULT_TIMING
) -> float:
    """Return the delay in seconds after `failure_count` earlier errors of the same type."""
    multiplier, delay_cap = 2.0, timing.max_reconnect_delay_seconds
    if isinstance(error, SignInRejectedError):
        # A saved secret has worked before. This rate is too low to trigger an account lockout.
        is_unknown_user = isinstance(error, UnknownUserError)
        initial_delay = (
            timing.initial_unknown_user_retry_delay_seconds if is_unknown_user else 120.0
        )
        multiplier = 4.0
        max_delay = delay_cap = timing.max_sign_in_retry_delay_seconds
    elif isinstance(error, ServerBusyError | ImapDisabledError):
        initial_delay, max_delay = 5.0, delay_cap
    elif isinstance(error, KeyringUnavailableError):
        initial_delay, max_delay = 5.0, 300.0
    elif isinstance(error, TemporaryError):
        initial_delay, max_delay = 0.5, 15.0 if failure_count < _MAX_FAST_RETRY_COUNT else 60.0
    else:  # certificate, folder or disk errors: may be transient, and cannot cause a lockout
        initial_delay, max_delay = 2.0, 300.0
    delay = min(initial_delay * multiplier ** min(failure_count, 10), max_delay, delay_cap)
    return delay * random.uniform(0.5, 1)


def needs_user_action(error: ChaffinchError, failure_count: int) -> bool:
    if isinstance(error, UnknownUserError | ImapDisabledError):  # these can also be transient
        return failure_count >= _MIN_FAILURES_TO_REPORT
    return not isinstance(error, TemporaryError)
