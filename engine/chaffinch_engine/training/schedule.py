"""Decides when the model is retrained. No I/O."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from chaffinch_engine.store.labels import LabelChange
from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD

MAX_CORRECTION_COUNT = 200  # corrections between trainings; each takes a millisecond to reload
_MAX_GROWTH_FRACTION = 0.1  # of the examples of either class
_MIN_GROWTH_COUNT = 4
# Examples per class. On the old corpus, each added example changes more verdicts below this count.
_STABLE_CLASS_SIZE = 400
_MAX_MODEL_AGE_SECONDS = 7 * 86_400


class RetrainUrgency(IntEnum):
    NONE = 0
    DEBOUNCED = 1  # debounced, so that a series of corrections costs one training
    IMMEDIATE = 2  # labelled mail has been downloaded that the model has never scored


class TrainingMetadata(NamedTuple):
    """Describes the data on which a model was trained."""

    trained_at: float
    cache_key: str  # encodes the methods and the feature rules
    ham_count: float  # sum of example weights
    spam_count: float
    missing_spam_count: int  # additional examples required before the model is ready
    missing_ham_count: int
    newest_message_id: int = 0


class Readiness(NamedTuple):
    is_ready: bool
    missing_spam_count: int
    missing_ham_count: int


def compute_readiness(metadata: TrainingMetadata, changes: Sequence[LabelChange]) -> Readiness:
    """If `is_ready` is False and both counts are 0, a retraining is due."""
    missing_counts = {True: metadata.missing_spam_count, False: metadata.missing_ham_count}
    return Readiness(
        not any(missing_counts.values()),
        *(
            max(0, missing_count - _count_added_labels(changes, is_spam))
            for is_spam, missing_count in missing_counts.items()
        ),
    )


def compute_urgency(
    metadata: TrainingMetadata | None,
    changes: Sequence[LabelChange],
    cache_key: str,
    now: float,
    newest_message_id: int = 0,
) -> RetrainUrgency:
    unscored_changes = (
        change
        for change in changes
        if change.after and change.probability is None and not is_user_change(change)
    )
    if metadata is None or any(unscored_changes):
        return RetrainUrgency.IMMEDIATE
    is_ready, *missing_counts = compute_readiness(metadata, changes)
    is_due = (
        metadata.cache_key != cache_key
        or abs(now - metadata.trained_at)
        > _MAX_MODEL_AGE_SECONDS  # abs: the clock may have been wrong
        or any(map(_is_label_retraction, changes))
        or sum(map(is_user_change, changes)) > MAX_CORRECTION_COUNT
        or _has_class_grown(metadata, changes)
        or (is_ready and _has_significant_weak_labels(metadata, changes))
        or (any(map(_is_error_correction, changes)) if is_ready else not any(missing_counts))
        # Unread mail has no label, and may still be enough for the classifier to become ready.
        or (
            not metadata.missing_spam_count
            and 0 < metadata.missing_ham_count <= newest_message_id - metadata.newest_message_id
        )
    )
    return RetrainUrgency.DEBOUNCED if is_due else RetrainUrgency.NONE


def is_user_change(change: LabelChange) -> bool:
    """Only user labels apply immediately. Labels inferred from folders wait for a retraining."""
    return any(
        label and label.source is LabelSource.USER for label in (change.before, change.after)
    )


def _has_class_grown(metadata: TrainingMetadata, changes: Sequence[LabelChange]) -> bool:
    """Return whether either class has grown by more than `_MAX_GROWTH_FRACTION`."""
    sizes = {False: metadata.ham_count, True: metadata.spam_count}
    return not (metadata.missing_spam_count or metadata.missing_ham_count) and any(
        _count_added_labels(changes, is_spam) > max(_MIN_GROWTH_COUNT, _MAX_GROWTH_FRACTION * size)
        for is_spam, size in sizes.items()
    )


def _has_significant_weak_labels(
    metadata: TrainingMetadata, changes: Sequence[LabelChange]
) -> bool:
    weak_changes = [change for change in changes if not is_user_change(change)]
    return any(
        _count_added_labels(weak_changes, is_spam)
        > _MAX_GROWTH_FRACTION * size * size / _STABLE_CLASS_SIZE
        for is_spam, size in ((False, metadata.ham_count), (True, metadata.spam_count))
    )


def _count_added_labels(changes: Sequence[LabelChange], is_spam: bool) -> int:
    return sum(bool(change.after and change.after.is_spam == is_spam) for change in changes)


def _is_error_correction(change: LabelChange) -> bool:
    """One error justifies retraining: similar mail may follow, or already be in Junk."""
    label, probability = change.after, change.probability
    if not label or label.source is not LabelSource.USER or probability is None:
        return False
    return probability < DEFAULT_THRESHOLD if label.is_spam else probability >= 0.5


def _is_label_retraction(change: LabelChange) -> bool:
    """Only a retraining removes an example's contribution from the weights."""
    before, after = change.before, change.after
    if change.message_id is None:
        return True
    return before is not None and (after is None or after.is_spam != before.is_spam)
