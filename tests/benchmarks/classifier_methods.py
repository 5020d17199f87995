"""Ablation of the classifier's methods. `learning_methods` prints the rows."""

import numpy as np

from chaffinch_engine.classifier.examples import Example
from chaffinch_engine.classifier.training.trainer import train_classifier
from chaffinch_engine.evaluation.metrics import compute_ranking_error
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD, to_log_odds
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod

SPAM_COUNT, HAM_COUNT, MISLABELLED_COUNT = 30, 300, 100
METHODS = (
    LearningMethod.PRETRAINED,
    LearningMethod.MULTI_INSTANCE,
    LearningMethod.NOISE_REWEIGHTING,
    LearningMethod.DISCRETIZATION,
    LearningMethod.META_FEATURES,
    LearningMethod.RULES,
)


def measure_method(mail, pretrained, method):
    """Yield (metric name, value off, value on). `mail` is shuffled (message, is_spam) pairs."""
    variants = (DEFAULT_METHODS - {method}, DEFAULT_METHODS | {method})
    cases = {"": 0}
    if method is LearningMethod.NOISE_REWEIGHTING:
        cases[f", {MISLABELLED_COUNT} read spam in the Inbox"] = MISLABELLED_COUNT
    for suffix, mislabelled_count in cases.items():
        off, on = (
            _compute_metrics(mail, pretrained, methods, mislabelled_count) for methods in variants
        )
        for name in on:
            yield name + suffix, off[name], on[name]


def _compute_metrics(mail, pretrained, methods, mislabelled_count):
    extractor = create_extractor(methods=methods)
    spam, ham = (
        extractor.extract_batch([message for message, is_spam in mail if is_spam is expected])
        for expected in (True, False)
    )
    inbox = ham[:HAM_COUNT] + spam[SPAM_COUNT : SPAM_COUNT + mislabelled_count]
    examples = [Example(vector, Label(True, LabelSource.USER)) for vector in spam[:SPAM_COUNT]]
    examples += [Example(vector, Label(False, LabelSource.INFERRED)) for vector in inbox]
    tested_spam = spam[SPAM_COUNT + MISLABELLED_COUNT :]
    classifier = train_classifier(examples, methods, pretrained).classifier
    scores = classifier.score_batch(tested_spam + ham[HAM_COUNT:])
    is_spam = np.arange(len(scores)) < len(tested_spam)
    return {
        "1-ROCA %": 100 * compute_ranking_error(is_spam, scores),
        "Recall %": 100 * np.mean(scores[is_spam] >= to_log_odds(DEFAULT_THRESHOLD)),
    }
