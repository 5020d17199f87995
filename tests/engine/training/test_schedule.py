import pytest

from chaffinch_engine.store.labels import LabelChange
from chaffinch_engine.training.schedule import (
    RetrainUrgency,
    TrainingMetadata,
    compute_readiness,
    compute_urgency,
)
from chaffinch_engine.types.labels import Label, LabelSource

DAY_SECONDS = 86_400
METADATA = TrainingMetadata(
    trained_at=100 * DAY_SECONDS,
    cache_key="usual",
    ham_count=3000,
    spam_count=200,
    missing_spam_count=0,
    missing_ham_count=0,
)
USER_SPAM, USER_HAM = Label(True, LabelSource.USER), Label(False, LabelSource.USER)
INFERRED_SPAM, INFERRED_HAM = Label(True, LabelSource.INFERRED), Label(False, LabelSource.INFERRED)


def create_label_changes(count, label, probability):
    return [LabelChange(message_id, None, label, probability) for message_id in range(count)]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([], RetrainUrgency.NONE),
        (create_label_changes(10, INFERRED_SPAM, 0.99), RetrainUrgency.NONE),
        (create_label_changes(11, INFERRED_SPAM, 0.99), RetrainUrgency.DEBOUNCED),
        (create_label_changes(300, INFERRED_HAM, 0.01), RetrainUrgency.NONE),
        (create_label_changes(4, USER_SPAM, 0.95), RetrainUrgency.NONE),
        (create_label_changes(1, USER_SPAM, 0.8), RetrainUrgency.DEBOUNCED),
        (create_label_changes(1, USER_HAM, 0.95), RetrainUrgency.DEBOUNCED),
        (create_label_changes(1, INFERRED_HAM, None), RetrainUrgency.IMMEDIATE),
        (create_label_changes(1, USER_SPAM, None), RetrainUrgency.NONE),
        ([LabelChange(1, USER_SPAM, None, 0.1)], RetrainUrgency.DEBOUNCED),
        ([LabelChange(None, None, None, None)], RetrainUrgency.DEBOUNCED),
    ],
)
def test_urgency_depends_on_label_changes(changes, expected):
    assert (
        compute_urgency(METADATA, changes, "usual", METADATA.trained_at + DAY_SECONDS) is expected
    )


def test_single_provider_spam_label_triggers_retraining_when_spam_count_is_low():
    small_model = METADATA._replace(spam_count=30)
    assert (
        compute_urgency(
            small_model, create_label_changes(1, INFERRED_SPAM, 0.99), "usual", METADATA.trained_at
        )
        is RetrainUrgency.DEBOUNCED
    )
    assert (
        compute_urgency(
            small_model, create_label_changes(1, USER_SPAM, 0.99), "usual", METADATA.trained_at
        )
        is RetrainUrgency.NONE
    )


@pytest.mark.parametrize("days", [8, -3000])
def test_expired_or_future_training_time_triggers_retraining(days):
    assert (
        compute_urgency(METADATA, [], "usual", METADATA.trained_at + days * DAY_SECONDS)
        is RetrainUrgency.DEBOUNCED
    )


def test_changed_cache_key_or_missing_model_triggers_retraining():
    assert (
        compute_urgency(METADATA, [], "with a weighed rule", METADATA.trained_at)
        is RetrainUrgency.DEBOUNCED
    )
    assert compute_urgency(None, [], "usual", METADATA.trained_at) is RetrainUrgency.IMMEDIATE


def test_model_is_ready_only_after_training_on_enough_examples():
    small_model = METADATA._replace(ham_count=7, missing_ham_count=3)
    assert compute_readiness(small_model, create_label_changes(2, USER_HAM, None)) == (False, 0, 1)
    assert (
        compute_urgency(
            small_model, create_label_changes(2, USER_HAM, None), "usual", METADATA.trained_at
        )
        is RetrainUrgency.NONE
    )
    assert compute_readiness(small_model, create_label_changes(3, USER_HAM, None)) == (False, 0, 0)
    assert (
        compute_urgency(
            small_model, create_label_changes(3, USER_HAM, None), "usual", METADATA.trained_at
        )
        is RetrainUrgency.DEBOUNCED
    )
