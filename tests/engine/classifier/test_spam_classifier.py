import math

import numpy as np
import pytest

from chaffinch_engine.classifier.examples import Correction
from chaffinch_engine.classifier.spam_classifier import SpamClassifier
from chaffinch_engine.types.labels import LabelSource, Verdict
from chaffinch_engine.types.probability import MIN_EXAMPLES_PER_CLASS, get_verdict, to_probability
from tests.support.classifier import (
    apply_corrections,
    extract_raw_features,
    is_scored_as_spam,
    make_example,
    make_training_examples,
    measure_spam_fraction,
    train_without_pretrained,
)
from tests.support.mail import make_ham, make_near_duplicate, make_spam


def test_probability_and_verdict_at_boundaries():
    assert [get_verdict(p, 0.9) for p in (0.9, 0.89, 0.01)] == list(Verdict)
    assert (to_probability(-1e4), to_probability(0), to_probability(1e4)) == (0, 0.5, 1)


def test_untrained_classifier_scores_and_reports_missing_examples():
    classifier = SpamClassifier()
    assert math.isfinite(classifier.score(extract_raw_features(make_spam(0))))
    assert not is_scored_as_spam(classifier, make_spam(0))
    classifier = train_without_pretrained(
        [
            make_example(make_spam(0), True),
            make_example(make_ham(0), False, LabelSource.SELF_TRAINED),
        ]
    )
    assert classifier.missing_examples == (MIN_EXAMPLES_PER_CLASS - 1, MIN_EXAMPLES_PER_CLASS)


@pytest.mark.parametrize("count", [20, 60])
def test_small_training_set_separates_clear_spam_and_ham(count):
    classifier = train_without_pretrained(make_training_examples(count, LabelSource.USER))
    assert classifier.missing_examples == (0, 0)
    assert (
        measure_spam_fraction(classifier, make_spam),
        measure_spam_fraction(classifier, make_ham),
    ) == (1, 0)


def test_scores_are_independent_of_correction_order():
    corrections = [make_example(make_ham(n), True) for n in range(100, 110)]
    vectors = [
        extract_raw_features(make_message(n))
        for n in range(200, 230)
        for make_message in (make_spam, make_ham)
    ]
    sequential_classifier = train_without_pretrained()
    for correction in reversed(corrections):
        sequential_classifier = apply_corrections(sequential_classifier, correction)
    assert sequential_classifier.score_batch(vectors) == pytest.approx(
        apply_corrections(train_without_pretrained(), *corrections).score_batch(vectors)
    )


def test_batch_scores_equal_single_scores():
    classifier = train_without_pretrained()
    vectors = [
        extract_raw_features(make_message(n))
        for n in range(100, 130)
        for make_message in (make_spam, make_ham)
    ]
    single_scores = [classifier.score(vector) for vector in vectors]
    assert classifier.score_batch(vectors) == pytest.approx(single_scores, abs=1e-9)
    assert len(set(single_scores)) == len(single_scores)


@pytest.mark.parametrize("label_source", [LabelSource.INFERRED, LabelSource.USER])
@pytest.mark.parametrize("template_index", range(8))
@pytest.mark.parametrize(("make_message", "is_spam"), [(make_ham, True), (make_spam, False)])
def test_correction_applies_to_near_duplicates_before_and_after_retraining(
    make_message, is_spam, template_index, label_source
):
    examples, raw = make_training_examples(32, label_source), make_message(104 + template_index)
    classifier = train_without_pretrained(examples)
    assert is_scored_as_spam(classifier, make_near_duplicate(raw)) != is_spam
    classifier = apply_corrections(classifier, make_example(raw, is_spam))
    assert is_scored_as_spam(classifier, make_near_duplicate(raw)) == is_spam
    assert (
        is_scored_as_spam(
            train_without_pretrained([*examples, make_example(raw, is_spam)]),
            make_near_duplicate(raw),
        )
        == is_spam
    )


def test_weak_spam_label_does_not_junk_near_duplicate_from_known_sender():
    classifier, correction = (
        train_without_pretrained(),
        make_example(make_ham(104), True, LabelSource.INFERRED),
    )
    classifier = apply_corrections(classifier, correction)
    assert not is_scored_as_spam(classifier, make_near_duplicate(make_ham(104)))
    assert not is_scored_as_spam(
        train_without_pretrained([*make_training_examples(), correction]),
        make_near_duplicate(make_ham(104)),
    )


def test_junking_forgery_does_not_junk_genuine_message():
    classifier, real = train_without_pretrained(), make_ham(104)
    forgery = b"From: Maya <maya@forged.example>\r\n" + real
    classifier = apply_corrections(classifier, make_example(forgery, True))
    assert is_scored_as_spam(classifier, make_near_duplicate(forgery))
    assert not is_scored_as_spam(classifier, make_near_duplicate(real))


@pytest.mark.parametrize("step", [1, -1])
def test_conflicting_corrections_resolve_to_ham(step):
    corrections = [
        make_example(make_ham(104), True),
        make_example(make_near_duplicate(make_ham(104)), False),
    ][::step]
    classifier = train_without_pretrained()
    for correction in corrections:
        classifier = apply_corrections(classifier, correction)
    assert not is_scored_as_spam(classifier, make_near_duplicate(make_ham(104), 1))
    assert not is_scored_as_spam(
        train_without_pretrained(make_training_examples() + corrections),
        make_near_duplicate(make_ham(104), 1),
    )


def test_pseudo_labels_never_override_explicit_label():
    pseudo_labelled = [
        make_example(make_near_duplicate(make_spam(104), n), True, LabelSource.SELF_TRAINED)
        for n in range(1, 40)
    ]
    ham_correction = make_example(make_spam(104), False)
    classifier = train_without_pretrained([*make_training_examples(), ham_correction])
    for pseudo_example in pseudo_labelled:
        classifier = apply_corrections(classifier, pseudo_example)
    assert not is_scored_as_spam(classifier, make_near_duplicate(make_spam(104)))
    assert not is_scored_as_spam(
        train_without_pretrained([*make_training_examples(), ham_correction, *pseudo_labelled]),
        make_near_duplicate(make_spam(104)),
    )


def test_applying_correction_does_not_mutate_original_classifier():
    classifier, probe = (
        train_without_pretrained(),
        extract_raw_features(make_near_duplicate(make_ham(104))),
    )
    before = classifier.score(probe)
    assert apply_corrections(classifier, make_example(make_ham(104), True)).score(probe) > 0
    assert classifier.score(probe) == before


def test_withdrawn_label_stops_affecting_near_duplicates_before_retraining():
    mislabelled = make_example(make_ham(104), True)
    classifier = train_without_pretrained(
        [*make_training_examples(), mislabelled]
    ).apply_corrections([Correction(mislabelled._replace(label=None), mislabelled.label)])
    assert (
        to_probability(classifier.score(extract_raw_features(make_near_duplicate(make_ham(104)))))
        < 0.1
    )


def test_classifier_round_trips_through_arrays():
    original = train_without_pretrained(
        [*make_training_examples(), make_example(make_ham(104), True)]
    )
    arrays = {name: array.copy() for name, array in original.to_arrays().items()}
    assert sum(array.nbytes for array in arrays.values()) < 20e6
    assert all(array.dtype == np.dtype(array.dtype.str) != object for array in arrays.values())
    restored = SpamClassifier.from_arrays(arrays)
    assert np.shares_memory(restored.to_arrays()["model.table"], arrays["model.table"])
    vectors = [
        extract_raw_features(make_message(n))
        for n in range(100, 110)
        for make_message in (make_spam, make_ham)
    ]
    assert restored.score_batch(vectors).tolist() == original.score_batch(vectors).tolist()
    assert (restored.methods, restored.missing_examples) == (
        original.methods,
        original.missing_examples,
    )
