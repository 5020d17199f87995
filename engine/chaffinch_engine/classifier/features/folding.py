"""Folds characters, so that case, accents, homoglyphs and invisible marks cannot hide a word."""

import sys
import unicodedata

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.mail.confusables import HOMOGLYPHS_TO_ASCII

# A folded character is its code point shifted left by three bits, plus one of these categories.
SPACE, LINE_END, LETTER, SYMBOL, UNSPACED, INVISIBLE = range(1, 7)
CATEGORY_MASK = 7

_ASCII_HOMOGLYPHS = str.maketrans("0l1", "oii")
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
_INVISIBLE_NAMES = ("COMBINING", "VARIATION SELECTOR", "FILLER")

_cache = np.zeros(sys.maxunicode + 1, np.uint32)  # by code point; 0 until first folded


def to_code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def fold_code_points(code_points: NDArray[np.uint32]) -> NDArray[np.uint32]:
    folded = _cache.take(code_points)
    if not folded.all():
        for code_point in set(code_points[folded == 0].tolist()):
            _cache[code_point] = _fold_character(chr(code_point))
        folded = _cache.take(code_points)
    return folded


def _fold_character(character: str) -> int:
    name = unicodedata.name(character, "")
    if character == "\n":
        return LINE_END
    if character.isspace():
        return SPACE
    if unicodedata.category(character) == "Cf" or any(word in name for word in _INVISIBLE_NAMES):
        return INVISIBLE
    if name.startswith(_UNSPACED_SCRIPTS):
        return ord(character) << 3 | UNSPACED
    base = unicodedata.normalize("NFKD", character).strip()[0]
    folded = base.casefold()[0].translate(HOMOGLYPHS_TO_ASCII).translate(_ASCII_HOMOGLYPHS)
    return ord(folded) << 3 | (LETTER if unicodedata.category(folded)[0] in "LMN" else SYMBOL)
