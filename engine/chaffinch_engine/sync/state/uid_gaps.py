"""UIDs that were assigned and expunged between two scans, and what they imply. No I/O.

A gap in Junk may be mail that the user unjunked unread, which looks like a delivery to the Inbox.
A gap elsewhere may be mail that the user junked unread, which looks like the provider's filing.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from chaffinch_engine.types.sync_state import Folder, GapCandidate, GapMatch, UidGap

UID_SAMPLE_SIZE = 100
_MIN_STEP_COUNT = 3  # differences between adjacent UIDs, to detect a server that skips UIDs
# These two are estimates, not measurements. Users unjunk a few messages and delete many.
_MAX_SELECTIVE_COUNT = 5  # more unexplained departures from Junk than this are a bulk deletion
_BULK_DELETION_ODDS_RATIO = 10.0  # multiplies the odds that mail within such a gap is ham


def has_sparse_uids(recent_uids: Sequence[int]) -> bool:
    """Return whether most of `recent_uids` are not consecutive, so that a gap means nothing."""
    steps = [later - earlier for earlier, later in pairwise(sorted(recent_uids))]
    return len(steps) >= _MIN_STEP_COUNT and 2 * steps.count(1) < len(steps)


def find_gaps(
    folder: Folder, arrival_dates: Mapping[int, float], end_uid: int, earliest: float, now: float
) -> list[UidGap]:
    """Return the UIDs between the cursor of `folder` and `end_uid` that `arrival_dates` lacks.

    `arrival_dates` maps a UID to its INTERNALDATE, or to 0 if that is unknown. `earliest` is the
    lower bound on the date of any new delivery.
    """
    gaps = []
    cursor = max(folder.last_uid, folder.uid_next - 1)
    uids = sorted(uid for uid in arrival_dates if uid > cursor)
    for previous_uid, next_uid in pairwise([cursor, *uids, end_uid]):
        earliest = max(earliest, min(now, arrival_dates.get(previous_uid, 0)))
        if next_uid - previous_uid > 1:
            # A date before `earliest` belongs to a moved message, and is no upper bound.
            next_date = arrival_dates.get(next_uid, 0)
            latest = next_date if next_date and next_date >= earliest else now
            gaps.append(UidGap(range(previous_uid + 1, next_uid), earliest, latest))
    return gaps


def select_possible_unjunks(
    candidates: Sequence[GapCandidate],
    junk_gaps: Sequence[UidGap],
    other_gaps: Sequence[UidGap],
    matches: Sequence[GapMatch],
    threshold: float,
) -> list[int]:
    """Return the message IDs of the `candidates` for junking that may have come from Junk."""
    unexplained = _count_unexplained(junk_gaps, other_gaps, matches, in_junk=True)
    departure_count = sum(unexplained.values()) - sum(match.received is None for match in matches)
    identified = _filter_by_header_key(candidates, junk_gaps)
    suspects = [
        candidate
        for candidate in _filter_by_gaps(candidates, unexplained)
        if candidate not in identified
    ]
    suspects.sort(key=lambda candidate: candidate.probability)
    suspects = suspects[: max(0, departure_count)]
    if departure_count > _MAX_SELECTIVE_COUNT:
        # A bulk deletion may still include an unjunk, most likely of the lowest-scoring message.
        spam_odds = threshold * _BULK_DELETION_ODDS_RATIO
        raised_threshold = spam_odds / (spam_odds + 1 - threshold)
        suspects[1:] = [
            candidate for candidate in suspects[1:] if candidate.probability < raised_threshold
        ]
    return [candidate.message_id for candidate in identified + suspects]


def select_possibly_junked(
    candidates: Sequence[GapCandidate],
    junk_gaps: Sequence[UidGap],
    other_gaps: Sequence[UidGap],
    matches: Sequence[GapMatch],
) -> list[int]:
    """Return the message IDs of the `candidates` in Junk that may have come from another folder."""
    unexplained = _count_unexplained(other_gaps, junk_gaps, matches, in_junk=False)
    suspects = _filter_by_gaps(candidates, unexplained)
    return [
        candidate.message_id
        for candidate in suspects + _filter_by_header_key(candidates, other_gaps)
    ]


def _filter_by_header_key(
    candidates: Sequence[GapCandidate], gaps: Sequence[UidGap]
) -> list[GapCandidate]:
    header_keys = {gap.header_key for gap in gaps if gap.header_key}
    return [candidate for candidate in candidates if candidate.header_key in header_keys]


def _filter_by_gaps(
    candidates: Sequence[GapCandidate], unexplained: Mapping[UidGap, int]
) -> list[GapCandidate]:
    gaps = [gap for gap, count in unexplained.items() if count]
    return [
        candidate
        for candidate in candidates
        if any(gap.covers_date(candidate.received) for gap in gaps)
    ]


def _count_unexplained(
    gaps: Sequence[UidGap],
    opposite_gaps: Sequence[UidGap],
    matches: Sequence[GapMatch],
    *,
    in_junk: bool,
) -> dict[UidGap, int]:
    """Return the number of UIDs in each anonymous gap of `gaps` that no match accounts for.

    A match of unknown source is assigned to `opposite_gaps` first, so the result is an upper bound.
    """
    dates: dict[bool | None, list[float]] = {True: [], False: [], None: []}
    for received, is_from_junk in sorted(matches, key=lambda match: match.received or -math.inf):
        if received is not None:
            dates[is_from_junk].append(received)
    _assign_dates(opposite_gaps, dates[not in_junk], dates[None])
    remaining = _assign_dates(gaps, dates[in_junk], dates[None])
    return {gap: count for gap, count in remaining.items() if not gap.header_key}


def _assign_dates(gaps: Sequence[UidGap], *date_pools: list[float]) -> dict[UidGap, int]:
    """Remove one date from `date_pools` for each UID, and return each gap's remaining count."""
    remaining: dict[UidGap, int] = {}
    for gap in sorted(gaps, key=lambda gap: (not gap.header_key, gap.latest)):
        count = len(gap.uids)
        for pool in date_pools:
            for date in [date for date in pool if gap.covers_date(date)][:count]:
                pool.remove(date)
                count -= 1
        remaining[gap] = remaining.get(gap, 0) + count
    return remaining
