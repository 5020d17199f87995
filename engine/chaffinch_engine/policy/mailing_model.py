"""A logistic regression that separates mailings from transactional mail, and its features."""

import re
import string
from itertools import repeat

from chaffinch_engine.policy.mailing_weights import INTERCEPT, WEIGHTS

SUBJECT_PREFIX = "subject:"

_MAX_SUBJECT_LENGTH = 120
# The footer is omitted, since transactional mail has marketing there too.
_MAX_OPENING_LENGTH = 500
_MAX_SCANNED_LENGTH = 1200  # allows for a preheader's padding and for URLs
_MAX_BIGRAM_COUNT = 120
_URL = re.compile(r"https?://\S+")
_UNSPACED_SEQUENCE = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")
_SEPARATORS = string.punctuation.translate(str.maketrans("", "", "%$")).encode()
# Applied to UTF-8, as `bytes.translate` is several times faster than a regular expression.
_NORMALIZATION = bytes.maketrans(_SEPARATORS + b"123456789", b" " * len(_SEPARATORS) + b"000000000")


def extract_features(subject: str, text: str) -> set[str]:
    """Return the tokens of `subject` and of the opening of `text`.

    Subject tokens are returned both with and without SUBJECT_PREFIX.
    """
    subject_tokens = _tokenize_text(subject[:_MAX_SUBJECT_LENGTH])
    opening = _URL.sub("", text[:_MAX_SCANNED_LENGTH])[:_MAX_OPENING_LENGTH]
    return {
        *subject_tokens,
        *[SUBJECT_PREFIX + token for token in subject_tokens],
        *_tokenize_text(opening),
    }


def _tokenize_text(text: str) -> list[str]:
    """Return lowercase words with digits replaced by 0, and bigrams of unspaced scripts."""
    normalized = (
        text.lower().replace("’", " ").encode(errors="ignore").translate(_NORMALIZATION).decode()
    )
    tokens = normalized.split()
    if not normalized.isascii() and (sequences := _UNSPACED_SEQUENCE.findall(normalized)):
        characters = "".join(sequences)[:_MAX_BIGRAM_COUNT]
        tokens += map(str.__add__, characters, characters[1:], strict=False)
    return tokens


def compute_mailing_log_odds(subject: str, text: str) -> float:
    """Return the log-odds of a newsletter or promotion. Without known words, return INTERCEPT."""
    return INTERCEPT + sum(map(WEIGHTS.get, extract_features(subject, text), repeat(0.0)))
