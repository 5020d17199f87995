"""Detects quirks: flags or dates that a server or client gives to all new mail. No I/O."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from chaffinch_engine.sync.state import delivery_dates, keywords
from chaffinch_engine.sync.state.delivery_dates import ArrivalTimestamps
from chaffinch_engine.sync.state.transitions import Observation
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.sync_state import FolderRole, ObservationWindow, ServerQuirk
from chaffinch_engine.types.text import Text

_MAX_PROMPT_AGE_SECONDS = 180  # mail observed this soon still has its delivery flags
# Older mail is sampled at these intervals, only for quirks that a user's reading cannot mimic.
_BULK_SAMPLE_INTERVAL_SECONDS = {
    ServerQuirk.NOT_JUNK: 3600,
    ServerQuirk.BACKDATED: 3600,
    ServerQuirk.HOP_DATED: 3600,
    ServerQuirk.LATE: 600,
}
_ERROR_TTL_SECONDS = 7 * 86_400
_WINDOW_SIZE = 20
_MIN_COUNT_TO_IGNORE = 5
_MIN_COUNT_TO_REPORT = 10
_MIN_FRACTION_TO_REPORT = 0.75  # tolerates a rule that marks some mailing lists as read

_QUIRK_FLAGS = {
    FolderRole.WATCHED: {
        ServerQuirk.READ: keywords.SEEN,
        ServerQuirk.FLAGGED: keywords.FLAGGED,
        ServerQuirk.NOT_JUNK: keywords.NOT_JUNK,
    },
    FolderRole.JUNK: {ServerQuirk.JUNK_MARKED: keywords.JUNK, ServerQuirk.JUNK_READ: keywords.SEEN},
}
_DATE_PREDICATES = {
    ServerQuirk.BACKDATED: delivery_dates.was_moved_or_imported,
    ServerQuirk.LATE: delivery_dates.is_slow_delivery,
    ServerQuirk.HOP_DATED: delivery_dates.is_last_hop_consistent,
}
_ERROR_TEXTS = {
    ServerQuirk.READ: (
        Text(
            "Most new mail is already marked as read when it arrives, and read mail is not "
            "filtered."
        ),
        Text("Look for a rule at your provider, or another mail program, that reads new mail."),
    ),
    ServerQuirk.FLAGGED: (
        Text("Most new mail is already flagged when it arrives, and flagged mail is not filtered."),
        Text("Look for a rule at your provider, or another mail program, that flags new mail."),
    ),
    ServerQuirk.BACKDATED: (
        Text("Most new mail is dated long before it appears, and old mail is not filtered."),
        Text("Check the computer's clock. If you are importing old mail, all is well."),
    ),
}


def update_windows(
    windows: Mapping[ServerQuirk, ObservationWindow], arrivals: Sequence[Observation], now: float
) -> dict[ServerQuirk, ObservationWindow]:
    """Return the updated windows. `arrivals` are in one folder and were not observed elsewhere."""
    arrivals = [
        observation
        for observation in arrivals
        if not keywords.has_any(observation.flags, *keywords.CHAFFINCH_KEYWORDS)
    ]
    if not arrivals:
        return {}
    role = arrivals[0].role
    quirks = [*_QUIRK_FLAGS.get(role, ()), ServerQuirk.HOP_DATED]
    quirks += [ServerQuirk.LATE, ServerQuirk.BACKDATED] if role is FolderRole.WATCHED else []
    arrivals = [
        replace(observation, timestamps=apply_date_quirks(windows, observation.timestamps))
        for observation in arrivals
    ]
    changed = {}
    for quirk in quirks:
        window = windows.get(quirk, ObservationWindow((), 0))
        if new_samples := _collect_samples(quirk, window, arrivals, now):
            changed[quirk] = ObservationWindow(
                (*window.observations, *new_samples)[-_WINDOW_SIZE:], now
            )
    return changed


def apply_date_quirks(
    windows: Mapping[ServerQuirk, ObservationWindow], timestamps: ArrivalTimestamps
) -> ArrivalTimestamps:
    return timestamps._replace(
        is_delay_reliable=timestamps.is_delay_reliable and not has_quirk(windows, ServerQuirk.LATE),
        is_last_hop_reliable=ServerQuirk.HOP_DATED in windows
        and any(windows[ServerQuirk.HOP_DATED].observations),
    )


def has_quirk(windows: Mapping[ServerQuirk, ObservationWindow], quirk: ServerQuirk) -> bool:
    return quirk in windows and _exceeds_thresholds(windows[quirk], _MIN_COUNT_TO_IGNORE, 0.5)


def get_ignored_flags(
    windows: Mapping[ServerQuirk, ObservationWindow], role: FolderRole
) -> frozenset[str]:
    """Return keywords that do not indicate user action. Read or flagged mail is never junked."""
    quirks = {ServerQuirk.NOT_JUNK: keywords.NOT_JUNK}
    if role is FolderRole.JUNK:
        quirks[ServerQuirk.JUNK_MARKED] = keywords.JUNK
    return frozenset(flag.lower() for quirk, flag in quirks.items() if has_quirk(windows, quirk))


def get_quirk_error(
    windows: Mapping[ServerQuirk, ObservationWindow], now: float
) -> ChaffinchError | None:
    """Return an error if a quirk prevents filtering of most new mail."""
    for quirk, error_texts in _ERROR_TEXTS.items():
        window = windows.get(quirk, ObservationWindow((), 0))
        is_current = abs(now - window.updated_at) < _ERROR_TTL_SECONDS
        if is_current and _exceeds_thresholds(
            window, _MIN_COUNT_TO_REPORT, _MIN_FRACTION_TO_REPORT
        ):
            return ChaffinchError(*error_texts)
    return None


def _collect_samples(
    quirk: ServerQuirk, window: ObservationWindow, arrivals: Sequence[Observation], now: float
) -> list[bool]:
    """Return the samples to append. A bulk unjunk or an import yields one, whatever its size."""
    samples = [_exhibits_quirk(quirk, observation) for observation in arrivals]
    is_due = abs(now - window.updated_at) > _BULK_SAMPLE_INTERVAL_SECONDS.get(quirk, math.inf)
    if quirk is ServerQuirk.HOP_DATED:
        return [any(samples)] if any(samples) or (is_due and arrivals[0].is_new) else []
    if not arrivals[0].is_new:
        # A keyword on most of the Inbox at backfill was not set by the user.
        return samples if quirk is ServerQuirk.NOT_JUNK and not window.observations else []
    if prompt_samples := [
        _exhibits_quirk(quirk, observation)
        for observation in arrivals
        if _is_prompt(observation.timestamps, now)
    ]:
        return prompt_samples
    return [all(samples)] if is_due else []


def _is_prompt(timestamps: ArrivalTimestamps, now: float) -> bool:
    return now - timestamps.received < _MAX_PROMPT_AGE_SECONDS and not delivery_dates.is_old(
        timestamps
    )


def _exhibits_quirk(quirk: ServerQuirk, observation: Observation) -> bool:
    if quirk in _DATE_PREDICATES:
        return _DATE_PREDICATES[quirk](observation.timestamps)
    return keywords.has_any(observation.flags, _QUIRK_FLAGS[observation.role][quirk])


def _exceeds_thresholds(window: ObservationWindow, min_count: int, min_fraction: float) -> bool:
    return sum(window.observations) >= min_count and sum(window.observations) > min_fraction * len(
        window.observations
    )
