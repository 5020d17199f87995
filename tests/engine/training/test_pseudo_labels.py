from chaffinch_engine.classifier.hyperparameters import WEAK_LABEL_WEIGHT
from chaffinch_engine.training.self_training import (
    PseudoLabelCandidate,
    SelfTrainingResult,
    select_pseudo_labels,
)
from chaffinch_engine.types.labels import LabelSource
from tests.support.classifier import extract_raw_features, make_example, make_training_examples
from tests.support.mail import make_ham, make_near_duplicate, make_spam

TRUSTED_EXAMPLES = make_training_examples(16, LabelSource.USER)


def create_candidates(make_message, log_odds, in_junk, count=48):
    return [
        PseudoLabelCandidate(extract_raw_features(make_message(100 + index)), log_odds, in_junk)
        for index in range(count)
    ]


def create_self_trained_examples(make_message, is_spam, count):
    return [
        make_example(make_message(200 + index), is_spam, LabelSource.SELF_TRAINED)
        for index in range(count)
    ]


def test_confident_uncorrected_verdicts_are_adopted():
    decision = select_pseudo_labels(
        TRUSTED_EXAMPLES,
        create_candidates(make_spam, 6, True) + create_candidates(make_ham, -9, False),
    )
    assert set(range(48)) <= set(decision.adopted_indices)
    assert len(decision.adopted_indices) > 72
    assert not decision.should_roll_back


def test_uncertain_or_folder_conflicting_candidates_are_rejected():
    candidates = [
        *create_candidates(make_spam, 1, True),
        *create_candidates(make_spam, 9, False),
        *create_candidates(make_ham, -9, True),
    ]
    assert select_pseudo_labels(TRUSTED_EXAMPLES, candidates) == SelfTrainingResult()


def test_spam_content_is_not_adopted_as_ham():
    assert (
        select_pseudo_labels(TRUSTED_EXAMPLES, create_candidates(make_spam, -9, False))
        == SelfTrainingResult()
    )


def test_candidate_with_suspicious_neighbour_is_not_adopted_as_ham():
    duplicates = [
        PseudoLabelCandidate(
            extract_raw_features(make_near_duplicate(make_ham(0), index)), -9, False
        )
        for index in range(4)
    ]
    others = create_candidates(make_ham, -9, False)
    assert 0 in select_pseudo_labels(TRUSTED_EXAMPLES, duplicates + others).adopted_indices
    duplicates[3] = duplicates[3]._replace(log_odds=0.0)
    assert 0 not in select_pseudo_labels(TRUSTED_EXAMPLES, duplicates + others).adopted_indices


def test_pseudo_label_weight_is_capped_at_trusted_weight():
    existing_examples = create_self_trained_examples(make_spam, True, 40)
    adopted = select_pseudo_labels(
        TRUSTED_EXAMPLES + existing_examples, create_candidates(make_spam, 6, True)
    ).adopted_indices
    assert (40 + len(adopted)) * WEAK_LABEL_WEIGHT == 16


def test_pseudo_labels_that_increase_loss_are_rejected():
    assert (
        select_pseudo_labels(TRUSTED_EXAMPLES, create_candidates(make_ham, 6, True))
        == SelfTrainingResult()
    )


def test_rollback_applies_only_to_harmful_pseudo_labels():
    candidates = create_candidates(make_spam, 0, False, count=1)
    assert select_pseudo_labels(
        TRUSTED_EXAMPLES + create_self_trained_examples(make_ham, True, 48), candidates
    ) == SelfTrainingResult(should_roll_back=True)
    assert (
        select_pseudo_labels(
            TRUSTED_EXAMPLES + create_self_trained_examples(make_spam, True, 48), candidates
        )
        == SelfTrainingResult()
    )


def test_nothing_is_adopted_before_model_is_ready():
    assert (
        select_pseudo_labels(make_training_examples(3), create_candidates(make_spam, 6, True))
        == SelfTrainingResult()
    )
