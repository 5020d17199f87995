"""Provider-added markers, server changes and good-word attacks, on fictional mail."""

import random
import re
from dataclasses import replace

import pytest

from chaffinch_engine.classifier.examples import Example
from chaffinch_engine.mail.message import Link
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD, to_probability
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod
from tests.support.classifier import (
    HELD_OUT_INDICES,
    extract_raw_features,
    make_training_examples,
    measure_spam_fraction,
    parse_raw_message,
    train_without_pretrained,
)
from tests.support.mail import make_ham, make_spam

GATEWAY = b"Received: from gate.scrubber.example ([203.0.113.9]) by in.postbox.example\r\n"
METHODS_WITHOUT_MULTI_INSTANCE = DEFAULT_METHODS - {LearningMethod.MULTI_INSTANCE}


def add_subject_tag(raw):
    return raw.replace(b"\nSubject: ", b"\nSubject: Suspected junk mail: ", 1)


def add_gateway_hop(raw):
    return GATEWAY + raw


def rewrite_return_path(raw):
    return re.sub(rb"Return-Path: <(.*)@(.*)>", rb"Return-Path: <SRS0=\2=\1@attic.example>", raw)


def add_banner(raw):
    banner = b"Our gateway believes that this item was unsolicited.\r\n"
    return re.sub(rb"(?i)(content-transfer-encoding: .*\n(?:.+\r\n)*?\r\n)", rb"\1" + banner, raw)


@pytest.mark.parametrize(
    "add_marker", [add_subject_tag, add_gateway_hop, rewrite_return_path, add_banner]
)
def test_provider_marker_on_all_spam_does_not_raise_ham_score(add_marker):
    classifier = train_without_pretrained(
        make_training_examples(spam_factory=lambda n: add_marker(make_spam(n)))
    )
    assert measure_spam_fraction(classifier, make_spam) == 1
    for n in range(100, 108):
        plain_score, marked_score = classifier.score_batch(
            [extract_raw_features(make_ham(n)), extract_raw_features(add_marker(make_ham(n)))]
        )
        assert marked_score < plain_score + 1.5


def sample_ham_words(n):
    words = {
        word
        for n in range(40)
        for word in re.findall("[a-z]{3,}", parse_raw_message(make_ham(n)).text)
    }
    return random.Random(n).sample(sorted(words), 200)


def prepend_ham_words(text, n):
    return " ".join(sample_ham_words(n)) + "\n" + text


def append_ham_words(text, n):
    return text + "\n" + " ".join(sample_ham_words(n))


def interleave_ham_words(text, n):
    lines, words = text.split("\n"), sample_ham_words(n)
    return "\n".join(
        " ".join([line, *words[index :: len(lines)]]) for index, line in enumerate(lines)
    )


def prepend_ham_messages(text, n):
    return "\n".join([*(parse_raw_message(make_ham(n + offset)).text for offset in range(8)), text])


def extract_padded_spam(pad, n):
    original = parse_raw_message(make_spam(n))
    return create_extractor().extract(replace(original, text=pad(original.text, n)))


@pytest.mark.parametrize(
    "pad", [prepend_ham_words, append_ham_words, interleave_ham_words, prepend_ham_messages]
)
def test_padded_spam_scores_above_threshold(pad):
    vectors = [extract_padded_spam(pad, n) for n in HELD_OUT_INDICES[:8]]
    scores = train_without_pretrained().score_batch(vectors)
    assert to_probability(scores.min()) >= DEFAULT_THRESHOLD
    assert (
        scores.mean()
        > train_without_pretrained(methods=METHODS_WITHOUT_MULTI_INSTANCE)
        .score_batch(vectors)
        .mean()
        + 2
    )


@pytest.mark.parametrize("pad", [prepend_ham_words, interleave_ham_words])
def test_training_on_padded_spam_does_not_poison_ham_words(pad):
    junked = [
        Example(extract_padded_spam(pad, n), Label(True, LabelSource.USER)) for n in range(50, 80)
    ]
    ham_words_vector = create_extractor().extract(
        replace(parse_raw_message(make_ham(0)), text=" ".join(sample_ham_words(0)[:20]))
    )
    classifier = train_without_pretrained(make_training_examples() + junked)
    assert classifier.score(ham_words_vector) < 0
    assert measure_spam_fraction(classifier, make_ham) == 0


def test_single_signal_without_text_scores_below_spam_text():
    def make_exclaiming_spam(n):
        return make_spam(n).replace(b"\nSubject: ", b"\nSubject: Look! ", 1)

    empty = replace(parse_raw_message(make_ham(100)), subject="Look!", text="", markup="", links=())
    vectors = [create_extractor().extract(empty), extract_raw_features(make_exclaiming_spam(100))]
    signal_score, text_score = train_without_pretrained(
        make_training_examples(spam_factory=make_exclaiming_spam)
    ).score_batch(vectors, [True, True])
    assert signal_score < 0.75 * text_score


def extract_with_link(raw, target):
    original = parse_raw_message(raw)
    return create_extractor().extract(replace(original, links=(Link("More", target),)))


@pytest.mark.parametrize("affected_fraction", [1, 0.4])
def test_link_rewriting_in_recent_spam_does_not_raise_ham_score(affected_fraction):
    def make_scanner_url(n):
        return f"https://Scan.postbox.example/v3/~{n * 7919}_x?tenant=41"

    def make_url(n, is_recent):
        return make_scanner_url(n) if is_recent else f"https://site{n}.example/page"

    classifier = train_without_pretrained(
        [
            Example(
                extract_with_link(
                    make_message(n),
                    make_url(n, make_message is make_spam and n < 80 * affected_fraction),
                ),
                label,
            )
            for make_message, label in (
                (make_spam, Label(True, LabelSource.USER)),
                (make_ham, Label(False, LabelSource.USER)),
            )
            for n in range(80)
        ]
    )
    for n in range(100, 108):
        direct, rewritten = (
            extract_with_link(make_ham(n), make_url(n, recent)) for recent in (False, True)
        )
        assert classifier.score(rewritten) < classifier.score(direct) + 0.5
