import numpy as np
import pytest

from chaffinch_engine.classifier.training.trainer import train_classifier
from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.probability import to_probability
from chaffinch_engine.types.settings import LearningMethod
from tests.support.classifier import (
    extract_raw_features,
    make_example,
    make_training_examples,
    measure_spam_fraction,
)
from tests.support.mail import compose_message, make_ham, make_spam


@pytest.mark.parametrize("methods", [frozenset(), frozenset(LearningMethod)])
@pytest.mark.parametrize("selection", [slice(0), slice(1), slice(40), slice(40, 80)])
def test_training_accepts_empty_and_single_class_examples(selection, methods):
    examples = make_training_examples(methods=methods)[selection]
    result = train_classifier(examples, methods)
    assert len(result.held_out_scores) == len(examples)
    assert np.isfinite(result.held_out_scores).all()
    assert any(result.classifier.missing_examples)
    assert not result.suspect_indices


def test_training_is_deterministic():
    first = train_classifier(make_training_examples()).classifier.to_arrays()
    train_classifier([*make_training_examples(), make_example(make_ham(100), True)])
    second = train_classifier(make_training_examples()).classifier.to_arrays()
    assert all(np.array_equal(first[name], second[name]) for name in first)


def test_training_is_independent_of_example_order():
    vectors = [
        extract_raw_features(make_message(n))
        for n in range(100, 108)
        for make_message in (make_spam, make_ham)
    ]
    forward_scores, reversed_scores = (
        train_classifier(order).classifier.score_batch(vectors)
        for order in (make_training_examples(), make_training_examples()[::-1])
    )
    assert forward_scores.tolist() == reversed_scores.tolist()


def test_held_out_score_is_independent_of_own_label():
    outlier = compose_message(
        "Zebra quartz", "Vexing jumbo waltz, glyph fjord.", "Q <q@fjord.example>"
    )
    as_spam, as_ham = (
        train_classifier([*make_training_examples(), make_example(outlier, label)])
        for label in (True, False)
    )
    assert as_spam.held_out_scores[-1] == pytest.approx(as_ham.held_out_scores[-1], abs=1.5)
    assert as_spam.classifier.score(extract_raw_features(outlier)) > as_spam.held_out_scores[-1] + 5


def test_held_out_scores_separate_classes_in_small_training_set():
    probabilities = [
        to_probability(log_odds)
        for log_odds in train_classifier(make_training_examples(24)).held_out_scores
    ]
    assert max(probabilities[24:]) < 0.5 < min(probabilities[:24])


def test_mislabelled_spam_is_suspect_and_does_not_lower_recall():
    mislabelled = [make_example(make_spam(n), False, LabelSource.INFERRED) for n in range(100, 105)]
    result = train_classifier(make_training_examples(60) + mislabelled)
    assert sorted(result.suspect_indices) == list(range(120, 125))
    assert measure_spam_fraction(result.classifier, make_spam) == 1
