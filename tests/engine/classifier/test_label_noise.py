"""Label noise: an Inbox that contains more spam than Junk does, on fictional mail."""

import re

from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod
from tests.support.classifier import (
    extract_raw_features,
    make_example,
    measure_spam_fraction,
    train_with_pretrained,
)
from tests.support.mail import make_ham, make_spam

MISLABELLED_SEEDS = range(20, 80)


def replace_sender(raw, address):
    return re.sub(rb"\nFrom: [^\r]*", b"\nFrom: " + address.encode(), raw, count=1)


def make_unknown_sender_spam(n):
    return replace_sender(make_spam(n), f"someone{n}@elsewhere{n}.example")


def build_noisy_examples(make_mislabelled=make_unknown_sender_spam):
    """Return examples, beginning with the spam that is mislabelled as ham."""
    return [
        *(
            make_example(make_mislabelled(n), False, LabelSource.INFERRED)
            for n in MISLABELLED_SEEDS
        ),
        *(make_example(make_ham(n), False, LabelSource.INFERRED) for n in range(120)),
        *(make_example(make_unknown_sender_spam(n), True) for n in range(16)),
    ]


def test_mislabelled_spam_outnumbering_junk_is_suspect_and_similar_spam_is_detected():
    result = train_with_pretrained(build_noisy_examples())
    assert set(result.suspect_indices) >= set(range(len(MISLABELLED_SEEDS)))
    assert set(result.suspect_indices).isdisjoint(
        range(len(MISLABELLED_SEEDS), len(MISLABELLED_SEEDS) + 120)
    )
    assert measure_spam_fraction(result.classifier, make_unknown_sender_spam) > 0.8
    assert measure_spam_fraction(result.classifier, make_ham) == 0
    baseline = train_with_pretrained(
        build_noisy_examples(), DEFAULT_METHODS - {LearningMethod.NOISE_REWEIGHTING}
    ).classifier
    assert measure_spam_fraction(baseline, make_unknown_sender_spam) < 0.7


def test_regular_sender_stays_ham_despite_similarity_to_spam():
    def make_shop_message(n):
        return replace_sender(make_spam(n), "offers@shop.example")

    assert (
        measure_spam_fraction(
            train_with_pretrained(build_noisy_examples(make_shop_message)).classifier,
            make_shop_message,
        )
        < 0.2
    )


def test_explicit_ham_labels_hold_for_spam_like_messages():
    unjunked = [make_example(make_unknown_sender_spam(n), False) for n in MISLABELLED_SEEDS[:8]]
    classifier = train_with_pretrained(
        [*unjunked, *build_noisy_examples()[len(MISLABELLED_SEEDS) :]]
    ).classifier
    assert (classifier.score_batch([correction.vector for correction in unjunked]) < 0).all()


def test_ham_in_junk_does_not_make_unknown_senders_suspect():
    def make_unknown_sender_ham(n):
        return replace_sender(make_ham(n), f"someone{n}@elsewhere{n}.example")

    examples = [
        *(
            make_example(make_unknown_sender_ham(n), False, LabelSource.INFERRED)
            for n in MISLABELLED_SEEDS
        ),
        *(make_example(make_ham(n), False, LabelSource.INFERRED) for n in range(100, 220)),
        *(make_example(make_unknown_sender_ham(n), True, LabelSource.INFERRED) for n in range(16)),
    ]
    assert (
        measure_spam_fraction(train_with_pretrained(examples).classifier, make_unknown_sender_ham)
        == 0
    )


def test_noise_handling_is_independent_of_example_order():
    repeated_sender_examples = [
        make_example(replace_sender(make_spam(n + 90), f"someone{n}@elsewhere{n}.example"), True)
        for n in range(8)
    ]
    examples, vectors = (
        build_noisy_examples() + repeated_sender_examples,
        [extract_raw_features(make_spam(n)) for n in range(200, 208)],
    )
    forward_scores, reversed_scores = (
        train_with_pretrained(order).classifier.score_batch(vectors)
        for order in (examples, examples[::-1])
    )
    assert forward_scores.tolist() == reversed_scores.tolist()
