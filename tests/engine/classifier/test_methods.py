"""Curriculum, discretization, meta-features and rules."""

import numpy as np
import pytest

from chaffinch_engine.classifier.examples import Example
from chaffinch_engine.classifier.explanation import get_rule_weights
from chaffinch_engine.classifier.features.namespaces import Namespace
from chaffinch_engine.classifier.scoring.linear_model import RATIO
from chaffinch_engine.classifier.training.discretization import fit_bins
from chaffinch_engine.classifier.training.trainer import train_classifier
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod
from tests.support.classifier import (
    explain_raw_message,
    extract_raw_features,
    make_example,
    make_training_examples,
    measure_spam_fraction,
    parse_raw_message,
    train_without_pretrained,
)
from tests.support.mail import compose_message, make_ham, make_spam


def get_method_variants(method):
    return DEFAULT_METHODS - {method}, DEFAULT_METHODS | {method}


@pytest.mark.parametrize(
    ("label_source", "is_ignored"), [(LabelSource.INFERRED, True), (LabelSource.USER, False)]
)
def test_curriculum_ignores_suspect_label_unless_explicit(label_source, is_ignored):
    examples = [*make_training_examples(60), make_example(make_spam(100), False, label_source)]
    off, on = (
        train_classifier(examples, methods)
        for methods in get_method_variants(LearningMethod.NOISE_REWEIGHTING)
    )
    assert on.suspect_indices[0] == 120
    off_score, on_score = (
        result.classifier.score(extract_raw_features(make_spam(100))) for result in (off, on)
    )
    assert (on_score > off_score + 3) == is_ignored


def test_bin_count_grows_with_example_count():
    def count_bins(count):
        raws = [compose_message(body="word " * int(1.07**n)) for n in range(10, 110, 100 // count)]
        return len(
            set(
                fit_bins(
                    [extract_raw_features(raw, frozenset(LearningMethod)) for raw in raws]
                ).tolist()
            )
        )

    assert count_bins(100) > count_bins(10)


def test_discretization_separates_classes_by_numeric_feature():
    def compose_repetitive_message(count, n):
        return compose_message(
            body=f"Note {n} " + "again " * count, subject=f"{n}", sender=f"{n}@example.net"
        )

    def get_score_difference(methods):
        examples = make_training_examples(
            20,
            LabelSource.USER,
            spam_factory=lambda n: compose_repetitive_message(90 + n, 2 * n),
            ham_factory=lambda n: compose_repetitive_message(3, 2 * n + 1),
            methods=methods,
        )
        vectors = [
            extract_raw_features(compose_repetitive_message(count, 99), methods)
            for count in (140, 3)
        ]
        return -np.diff(train_without_pretrained(examples, methods).score_batch(vectors)).item()

    off, on = map(get_score_difference, get_method_variants(LearningMethod.DISCRETIZATION))
    assert on > off + 0.5


def test_meta_features_retain_quarter_of_features_and_separate_classes():
    off, on = (
        train_without_pretrained(make_training_examples(methods=methods), methods)
        for methods in get_method_variants(LearningMethod.META_FEATURES)
    )
    all_count, selected_count = (
        np.count_nonzero(classifier.model.table[:, RATIO]) for classifier in (off, on)
    )
    assert selected_count == pytest.approx(all_count / 4, rel=0.1)
    assert (measure_spam_fraction(on, make_spam), measure_spam_fraction(on, make_ham)) == (1, 0)


def test_disabled_methods_add_no_features():
    vector = extract_raw_features(make_spam(0), frozenset())
    assert not vector.sizes[[Namespace.SIGNALS, Namespace.USER_RULES, Namespace.NUMERIC]].any()
    assert not vector.properties.size


def test_rule_weights_are_learned_from_examples():
    rules = [
        Rule(Condition.TEXT_CONTAINS, "click here", Effect.WEIGH),
        Rule(Condition.DOMAIN_IS, "home.example.net", Effect.WEIGH),
        Rule(Condition.TEXT_CONTAINS, "never written", Effect.WEIGH),
    ]
    examples = [
        Example(
            create_extractor(rules).extract(parse_raw_message(make_message(n))),
            Label(make_message is make_spam, LabelSource.USER),
        )
        for make_message in (make_spam, make_ham)
        for n in range(24)
    ]
    classifier = train_without_pretrained(examples)
    weights = get_rule_weights(classifier, rules)
    assert np.sign([weights[str(rule)] for rule in rules]).tolist() == [1, -1, 0]
    assert weights["the subject has an exclamation mark"] > 1

    probe = compose_message(body="Please click here.")
    off, on = (
        create_extractor(rules, methods).extract(parse_raw_message(probe))
        for methods in get_method_variants(LearningMethod.RULES)
    )
    assert classifier.score(on) > classifier.score(extract_raw_features(probe))
    assert not off.sizes[Namespace.USER_RULES]
    assert str(rules[0]) in [
        contribution.text for contribution in explain_raw_message(classifier, probe, rules).for_spam
    ]
