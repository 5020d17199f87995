"""The keywords of warnings and digests, and the policy for `$Phishing`. No I/O."""

from datetime import date
from typing import NamedTuple

from chaffinch_engine.types.warning_states import WarningRecord, WarningState

PHISHING = "$Phishing"
# Never removed. With `$Phishing` it shows that the provider did not set that keyword, and alone it
# shows another computer that the warning was dismissed.
WARNED = "ChaffinchWarned"
DIGEST = "ChaffinchDigest"
# These outlast a deleted digest. Two suffice to tell today's digest from yesterday's.
LISTED_KEYWORDS = ("ChaffinchListedEven", "ChaffinchListedOdd")

_REMOVED_STATES = (WarningState.WITHDRAWN, WarningState.GENUINE)


class KeywordChange(NamedTuple):
    state: WarningState
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()


def get_listed_keyword(day: date) -> str:
    return LISTED_KEYWORDS[day.toordinal() % len(LISTED_KEYWORDS)]


def has_foreign_phishing_keyword(flags: frozenset[str]) -> bool:
    return PHISHING.lower() in flags and WARNED.lower() not in flags


def choose_keyword_change(
    record: WarningRecord, target_state: WarningState, flags: frozenset[str]
) -> KeywordChange:
    """Return the change that brings a location with lowercase `flags` to `target_state`."""
    has_phishing, has_warned = PHISHING.lower() in flags, WARNED.lower() in flags
    if target_state in _REMOVED_STATES:
        should_remove = has_phishing and (has_warned or target_state is WarningState.GENUINE)
        needs_warned = should_remove or (
            record.had_warning and target_state is WarningState.GENUINE
        )
        return KeywordChange(
            target_state,
            (WARNED,) if needs_warned and not has_warned else (),
            (PHISHING,) if should_remove else (),
        )
    # After its own removal this computer may set the keyword again, because the user can undo.
    if has_warned and not has_phishing and record.state not in _REMOVED_STATES:
        return KeywordChange(WarningState.DISMISSED)
    if has_phishing or target_state is WarningState.UNMARKED:
        return KeywordChange(target_state)
    return KeywordChange(target_state, (PHISHING, WARNED))
