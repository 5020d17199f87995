"""The classifier without a store or server, trained on fictional mail."""

from functools import cache

from chaffinch_engine.classifier.examples import Correction, Example
from chaffinch_engine.classifier.explanation import explain_score
from chaffinch_engine.classifier.training.trainer import train_classifier
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.training.bundled import create_extractor, load_pretrained_model
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD, to_probability
from chaffinch_engine.types.settings import DEFAULT_METHODS
from tests.support.mail import make_ham, make_spam

HELD_OUT_INDICES = range(200, 224)


def parse_raw_message(raw):
    return parse_message(truncate_message(raw))


@cache
def extract_raw_features(raw, methods=DEFAULT_METHODS):
    return create_extractor(methods=methods).extract(parse_raw_message(raw))


def make_example(raw, is_spam, label_source=LabelSource.USER, methods=DEFAULT_METHODS):
    return Example(extract_raw_features(raw, methods), Label(is_spam, label_source))


def make_training_examples(
    count=40,
    label_source=LabelSource.INFERRED,
    spam_factory=make_spam,
    ham_factory=make_ham,
    methods=DEFAULT_METHODS,
):
    return [
        *(make_example(spam_factory(n), True, label_source, methods) for n in range(count)),
        *(make_example(ham_factory(n), False, label_source, methods) for n in range(count)),
    ]


def train_without_pretrained(examples=None, methods=DEFAULT_METHODS):
    """Return a classifier trained on `examples`, without the pretrained model."""
    return train_classifier(
        make_training_examples() if examples is None else examples, methods
    ).classifier


def train_with_pretrained(examples, methods=DEFAULT_METHODS):
    return train_classifier(examples, methods, load_pretrained_model())


def is_scored_as_spam(classifier, raw):
    return (
        to_probability(classifier.score(extract_raw_features(raw, classifier.methods)))
        >= DEFAULT_THRESHOLD
    )


def measure_spam_fraction(classifier, message_factory):
    return sum(is_scored_as_spam(classifier, message_factory(n)) for n in HELD_OUT_INDICES) / len(
        HELD_OUT_INDICES
    )


def apply_corrections(classifier, *examples):
    """Return `classifier` with `examples` applied as corrections, without retraining."""
    return classifier.apply_corrections([Correction(example, None) for example in examples])


def explain_raw_message(classifier, raw, rules=()):
    return explain_score(classifier, create_extractor(rules), parse_raw_message(raw))
