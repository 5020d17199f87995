"""Reduces text to a skeleton, which is equal for strings that look alike."""

import re
import unicodedata
from contextlib import suppress

from chaffinch_engine.mail.confusables import HOMOGLYPHS_TO_ASCII

_ASCII_CONFUSABLES = str.maketrans("01i5", "olls")
_TOKEN = re.compile(r"[^\W_\u2e80-\uffff]+|[^\W\0-\u2e7f]+")  # also splits Latin from CJK
_INVISIBLE_LETTERS = "\u115f\u1160"  # Hangul fillers, after NFKD


def strip_marks(text: str) -> str:
    """Return `text` in NFKD, without combining marks and invisible characters."""
    if text.isascii():
        return text
    return "".join(
        character
        for character in unicodedata.normalize("NFKD", text)
        if unicodedata.category(character) not in ("Mn", "Cf")
        and character not in _INVISIBLE_LETTERS
    )


def fold_homoglyphs(text: str) -> str:
    """Return `text` in lowercase, with non-ASCII homoglyphs replaced by ASCII letters."""
    if text.isascii():
        return text.lower()
    return strip_marks(text).translate(HOMOGLYPHS_TO_ASCII).casefold()


def make_skeleton(text: str) -> str:
    """Also merge the ASCII confusables, so that `paypa1` equals `paypal`."""
    folded = fold_homoglyphs(text).translate(_ASCII_CONFUSABLES)
    return folded.replace("rn", "m").replace("vv", "w")


def split_tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def decode_label(label: str) -> str:
    """Return the Unicode form of a DNS label. Invalid Punycode is returned unchanged."""
    if label.startswith("xn--"):
        with suppress(UnicodeError):
            return label[4:].encode().decode("punycode")
    return label
