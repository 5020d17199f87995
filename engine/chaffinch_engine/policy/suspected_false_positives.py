"""Selects and orders the suspected false positives in Junk."""

from collections.abc import Mapping, Sequence

from chaffinch_engine.types.classification import ClassificationResult
from chaffinch_engine.types.false_positives import JunkMessage, ReviewReason, SuspectedFalsePositive
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.senders import AuthenticationStatus

_DAY_SECONDS = 86_400
JUNK_RETENTION_SECONDS = 30 * _DAY_SECONDS  # at most providers
# The last week in which a user who reviews Junk weekly can still see the message.
_PURGE_WARNING_SECONDS = 7 * _DAY_SECONDS
_MAX_BORDERLINE_PROBABILITY = 0.99  # not measured
# Messages that are listed for their score alone are limited to a small sample.
_MIN_SAMPLE_SIZE, _MAX_SAMPLE_SIZE, _SAMPLE_FRACTION = 3, 20, 0.1
_SAMPLED_REASONS = (ReviewReason.UNSURE, ReviewReason.BORDERLINE)


def get_review_reason(
    result: ClassificationResult, *, is_auto_junked: bool = False
) -> ReviewReason | None:
    """Return why a message in Junk may be ham, or None if there is no reason to review it."""
    if result.verdict_source.is_absolute and result.verdict is Verdict.SPAM:
        return None
    if not result.warnings and result.verdict is not Verdict.SPAM:
        is_regular = result.is_known_sender and result.reputation.is_trusted
        is_allowed = result.verdict_source.is_absolute or result.verdict_source.is_relationship
        if (
            is_allowed
            or result.restore_reason
            or (is_regular and result.authentication_status is AuthenticationStatus.PASSED)
        ):
            return ReviewReason.KNOWN_SENDER
        if result.verdict is Verdict.HAM:
            return ReviewReason.CLASSIFIED_HAM
    if result.is_known_sender and (is_auto_junked or result.verdict is not Verdict.SPAM):
        return ReviewReason.KNOWN_ADDRESS
    if result.is_first_contact and is_auto_junked:
        return ReviewReason.FIRST_CONTACT
    if result.score is None:
        return None
    if result.verdict is not Verdict.SPAM:
        return ReviewReason.UNSURE
    return ReviewReason.BORDERLINE if result.probability < _MAX_BORDERLINE_PROBABILITY else None


def is_probably_ham(result: ClassificationResult) -> bool:
    """Return whether a message in Junk is likely enough to be ham for a notification."""
    review_reason = get_review_reason(result)
    return review_reason is not None and review_reason.is_strong


def select_suspected_false_positives(
    junk_entries: Sequence[JunkMessage], results: Mapping[int, ClassificationResult], now: float
) -> list[SuspectedFalsePositive]:
    """Sort by review reason, then imminent purge first, then ascending spam probability."""
    candidates = sorted(
        (entry for entry in junk_entries if entry.message_id in results),
        key=lambda entry: results[entry.message_id].probability,
    )
    flagged = [
        (entry, review_reason)
        for entry in candidates
        if (
            review_reason := get_review_reason(
                results[entry.message_id], is_auto_junked=entry.is_auto_junked
            )
        )
    ]
    sample_size = min(
        max(int(len(junk_entries) * _SAMPLE_FRACTION), _MIN_SAMPLE_SIZE), _MAX_SAMPLE_SIZE
    )
    score_only_entries = [
        entry for entry, review_reason in flagged if review_reason in _SAMPLED_REASONS
    ]
    # Dismissing a message neither promotes the next one nor hides mail that arrives later.
    reviewed_until = max(
        (entry.received for entry in score_only_entries if not entry.is_unresolved), default=0
    )
    unreviewed_entries = [entry for entry in score_only_entries if entry.received > reviewed_until]
    sample_ids = {
        entry.message_id
        for entry in (*score_only_entries[:sample_size], *unreviewed_entries[:sample_size])
    }
    suspects = [
        _create_suspected_false_positive(entry, review_reason, now)
        for entry, review_reason in flagged
        if entry.is_unresolved
        and (review_reason not in _SAMPLED_REASONS or entry.message_id in sample_ids)
    ]
    return sorted(
        suspects,
        key=lambda suspect: (
            list(ReviewReason).index(suspect.reason),
            not suspect.is_purge_imminent,
        ),
    )


def _create_suspected_false_positive(
    entry: JunkMessage, review_reason: ReviewReason, now: float
) -> SuspectedFalsePositive:
    purge_at = entry.received + JUNK_RETENTION_SECONDS
    # A message long past `purge_at` is in a Junk folder that is never purged.
    is_purge_imminent = abs(purge_at - now) < _PURGE_WARNING_SECONDS
    # Notifications for a low score alone are rate-limited, so only those that were sent count.
    is_notified = review_reason is ReviewReason.KNOWN_SENDER or (
        review_reason.is_strong and bool(entry.was_notified)
    )
    return SuspectedFalsePositive(
        entry.message_id,
        review_reason,
        purge_at,
        is_purge_imminent,
        is_notified and not entry.is_read,
    )
