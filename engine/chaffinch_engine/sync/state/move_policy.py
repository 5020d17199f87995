"""Policy for automatic moves and notifications. No I/O."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from chaffinch_engine.policy.suspected_false_positives import is_probably_ham
from chaffinch_engine.sync.state import keywords, transitions
from chaffinch_engine.types.classification import ClassificationResult, VerdictSource
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.senders import AuthenticationStatus
from chaffinch_engine.types.sync_state import JunkState, MessageState, MoveCandidate

_DAY_SECONDS = 86_400
_WEEK_SECONDS = 7 * _DAY_SECONDS
_MAX_CANDIDATE_AGE_SECONDS = 4 * _DAY_SECONDS  # longer than a weekend with the computer off
_UNJUNK_GRACE_SECONDS = 2 * _DAY_SECONDS


class Action(Enum):
    MOVE = auto()
    DEFER = auto()  # classify the message again later
    NOTIFY = auto()
    SKIP = auto()


class MoveContext(NamedTuple):
    now: float
    watch_only: bool
    is_restore_enabled: bool
    is_expecting: bool


def may_auto_junk(classification: ClassificationResult) -> bool:
    return (
        classification.verdict is Verdict.SPAM
        or classification.verdict_source is VerdictSource.NOT_READY
    )


def may_file(classification: ClassificationResult) -> bool:
    """Return False for possible spam or a forgery, which a read-later folder would legitimize."""
    status = classification.authentication_status
    if may_auto_junk(classification) or classification.warnings:
        return False
    if classification.verdict is Verdict.HAM:
        return status is not AuthenticationStatus.FAILED
    return status is AuthenticationStatus.PASSED


def choose_action(
    candidate: MoveCandidate,
    state: MessageState,
    classification: ClassificationResult | None,
    context: MoveContext,
) -> Action:
    is_stale = (
        candidate.undecided_since is not None
        and abs(context.now - candidate.undecided_since) > _MAX_CANDIDATE_AGE_SECONDS
    )
    if not classification or is_stale or state.is_move_pending:
        return Action.SKIP
    may_move = candidate.may_move and not context.watch_only
    if candidate.reason is MoveReason.READ_LATER:
        is_eligible = may_move and state.junk_state is JunkState.OUTSIDE
        return Action.MOVE if is_eligible and may_file(classification) else Action.SKIP
    if candidate.reason is MoveReason.AUTO_JUNKED:
        is_eligible = (
            may_move
            and state.junk_state is JunkState.OUTSIDE
            and state.label != transitions.EXPLICIT_HAM
        )
        return _choose_inbox_action(classification, context) if is_eligible else Action.SKIP
    if (
        state.junk_state is not JunkState.JUNK
        or state.auto_unjunk_state
        or state.label == transitions.EXPLICIT_SPAM
    ):
        return Action.SKIP
    if candidate.reason is MoveReason.REVERTED:
        # UNSURE is not enough: any retraining could revert a message near the threshold.
        is_ham = classification.verdict is Verdict.HAM
        return Action.MOVE if may_move and is_ham else Action.SKIP
    if classification.restore_reason and may_move and context.is_restore_enabled:
        return Action.MOVE
    return Action.NOTIFY if context.is_expecting or is_probably_ham(classification) else Action.SKIP


def _choose_inbox_action(classification: ClassificationResult, context: MoveContext) -> Action:
    if not may_auto_junk(classification):
        return Action.SKIP
    is_deferred = context.is_expecting and classification.verdict_source.is_score
    return (
        Action.DEFER
        if is_deferred or classification.verdict_source is VerdictSource.NOT_READY
        else Action.MOVE
    )


def is_notification_score_based(classification: ClassificationResult, context: MoveContext) -> bool:
    return classification.verdict_source is VerdictSource.CLASSIFIER and not (
        classification.restore_reason or context.is_expecting
    )


def compute_notification_threshold(provider_junked: Sequence[tuple[float, float]]) -> float:
    """Return the spam probability below which a message in Junk triggers a notification.

    `provider_junked` holds (age in seconds, probability) of mail that the provider junked recently
    and the user left there. One such message per week scored this low, so about one notification
    per week is a false alarm, regardless of spam volume and classifier accuracy.
    """
    ignored = [(score, age) for age, score in provider_junked if age > _UNJUNK_GRACE_SECONDS]
    week_count = max(1, round(max((age for _, age in ignored), default=0) / _WEEK_SECONDS))
    return sorted(ignored)[week_count - 1][0] if len(ignored) >= week_count else 1.0


def is_cancelled_by_flags(flags: frozenset[str], reason: MoveReason) -> bool:
    """Return whether `flags`, fetched immediately before the move, cancel it."""
    match reason:
        case MoveReason.AUTO_JUNKED | MoveReason.READ_LATER:
            return not transitions.is_untouched_in_inbox(flags)
        case MoveReason.RESTORED:
            return not transitions.is_untouched_in_junk(flags)
        case MoveReason.REVERTED:
            return keywords.was_handled(flags) or keywords.has_any(flags, keywords.RESTORED)
        case MoveReason.CLEARED:
            return keywords.has_any(flags, keywords.FLAGGED)
    return False
