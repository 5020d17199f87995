"""Corrupt and oversized mail. tests/benchmarks/mail_reading.py measures its time and memory."""

import dataclasses
import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chaffinch_engine.classifier.spam_classifier import SpamClassifier
from chaffinch_engine.mail.identity import compute_header_key, compute_identity
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import MAX_READ_BYTES, truncate_message
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.types.errors import UnreadableMessageError
from tests.support.mail import make_ham, make_spam
from tests.support.pathological_mail import HTML, PATHOLOGICAL_MESSAGES, make_nested_multipart

DETERMINISTIC_SETTINGS = settings(max_examples=300, derandomize=True, database=None, deadline=None)
FRAGMENTS = [
    *(b"\n", b"\r", b"\n\n", b"\n ", b"\0", b"\xff\xfe", b"\xef\xbb\xbf", b"\x1b$B", b"\xd6\xd0"),
    *(b"\n>From ", b"\nStatus: O\n", b"\n--b0x\n", b"=?utf-7?q?+2AA-?=", b"=?utf-16?b?ANg?="),
    *(b"\nContent-Transfer-Encoding: base64\n", b"\nContent-Type: message/rfc822\n"),
    *(b"; charset=utf-16", b"; name*=x''%ff", b"&#xD800;", b"<frameset>", b"<a href>", b"<?x>"),
    *(b"<p style='color:#12;font:.'>", b"<style>}{@", b"<base href=//[>", b"<svg>", b'"', b"<"),
]
SEEDS = [
    *map(make_spam, range(8)),
    *map(make_ham, range(8)),
    make_nested_multipart(3),
    HTML + b"<p>Fiction</p>" * 9,
]


@st.composite
def generate_corrupt_message(draw, repeats=(1,)):
    raw = draw(st.sampled_from(SEEDS))
    for _ in range(draw(st.integers(1, 6))):
        start = draw(st.integers(0, len(raw)))
        fragment = draw(st.sampled_from(FRAGMENTS) | st.binary(max_size=8))
        deleted_length = draw(st.sampled_from([0, 0, 1, 40, 5_000]))
        raw = (
            raw[:start] + fragment * draw(st.sampled_from(repeats)) + raw[start + deleted_length :]
        )
    return raw


def assert_scored_or_rejected(raw):
    try:
        truncated = truncate_message(raw)
    except UnreadableMessageError as error:
        assert error.hint
        return
    assert len(truncated) < MAX_READ_BYTES
    assert truncate_message(truncated) == truncated
    assert compute_identity(truncated).startswith(compute_header_key(truncated))
    message = parse_message(truncated)
    json.dumps(dataclasses.astuple(message), ensure_ascii=False).encode()  # no lone surrogate
    assert math.isfinite(SpamClassifier().score(create_extractor().extract(message)))


@DETERMINISTIC_SETTINGS
@given(generate_corrupt_message() | st.binary())
def test_corrupt_message_is_scored_or_rejected(raw):
    assert_scored_or_rejected(raw)


@settings(DETERMINISTIC_SETTINGS, max_examples=60)
@given(generate_corrupt_message(repeats=(1, 3_000, 100_000)))
def test_oversized_message_is_scored_or_rejected(raw):
    assert_scored_or_rejected(raw)


@pytest.mark.parametrize("name", PATHOLOGICAL_MESSAGES)
def test_pathological_message_is_scored_or_rejected(name):
    assert_scored_or_rejected(PATHOLOGICAL_MESSAGES[name])
