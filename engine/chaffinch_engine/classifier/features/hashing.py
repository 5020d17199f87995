"""Hashes the words, bigrams and character n-grams of a batch of texts."""

import math
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier.features import folding

_BASE = 0x01000193
_INVERSE_BASE = pow(_BASE, -1, 1 << 32)
_MIX_MULTIPLIER = 0x9E3779B1
_MAX_LINE_TOKENS = 16  # a longer line is split


class Hashes(NamedTuple):
    values: NDArray[np.uint32]
    text_indices: NDArray[np.intp]


class Tokens(NamedTuple):
    """Words and runs of punctuation. In a script without spaces, each character is a token."""

    values: NDArray[np.uint32]
    text_indices: NDArray[np.intp]
    starts: NDArray[np.intp]  # offsets into the texts joined by newlines
    ends: NDArray[np.intp]
    initials: NDArray[np.uint32]  # the first character, folded
    starts_line: NDArray[np.bool_]

    @property
    def is_unspaced(self) -> NDArray[np.bool_]:
        return np.asarray(self.initials & folding.CATEGORY_MASK == folding.UNSPACED)

    def get_properties(self) -> NDArray[np.intp]:
        """Return two bits of script (symbol, ASCII, other, unspaced) and two bits of length."""
        is_letter = self.initials & folding.CATEGORY_MASK == folding.LETTER
        scripts = is_letter * (1 + (self.initials >= 128 << 3)) + 3 * self.is_unspaced
        return np.asarray(scripts << 2 | np.minimum((self.ends - self.starts) // 3, 3))

    def get_line_numbers(self) -> NDArray[np.intp]:
        """Return each token's line, counted from 0 in each text."""
        positions = np.arange(len(self.values))
        line_starts = np.maximum.accumulate(positions * self.starts_line)
        line_numbers = np.cumsum((positions - line_starts) % _MAX_LINE_TOKENS == 0)
        token_counts = np.bincount(self.text_indices)
        text_starts = np.repeat(np.cumsum(token_counts) - token_counts, token_counts)
        return np.asarray(line_numbers - line_numbers.take(text_starts))

    def hash_words(self) -> Hashes:
        """Return one hash per token. In a script without spaces, two characters are a word."""
        values = self.values
        if self.is_unspaced.any():
            values = np.where(self.is_unspaced, self._combine_with_next(values), values)
        return Hashes(values, self.text_indices)

    def hash_bigrams(self) -> Hashes:
        """Return one hash per token, of it and the next word."""
        return Hashes(self._combine_with_next(self.hash_words().values), self.text_indices)

    def _combine_with_next(self, values: NDArray[np.uint32]) -> NDArray[np.uint32]:
        next_values = np.zeros_like(values)
        next_values[:-1] = values[1:] * (self.text_indices[1:] == self.text_indices[:-1])
        return _mix_bits(self.values * np.uint32(_BASE) + next_values)


def tokenize_texts(texts: Sequence[str]) -> Tokens:
    folded = folding.fold_code_points(folding.to_code_points("\n" + "\n".join(texts) + "\n"))
    categories = folded.astype(np.uint8) & folding.CATEGORY_MASK
    visible = None
    if folding.INVISIBLE in categories:
        visible = np.flatnonzero(categories != folding.INVISIBLE)
        folded, categories = folded[visible], categories[visible]
    in_token = categories >= folding.LETTER
    is_boundary = (categories[1:] != categories[:-1]) | (categories[1:] == folding.UNSPACED)
    starts = np.flatnonzero(is_boundary & in_token[1:]) + 1
    last_offsets = np.flatnonzero(is_boundary & in_token[:-1])
    # A span's polynomial hash is a difference of prefix sums, divided by the power at its start.
    powers, inverses = (_compute_powers(base, len(folded)) for base in (_BASE, _INVERSE_BASE))
    sums = np.cumsum(folded * powers, dtype=np.uint32)
    values = _mix_bits((sums.take(last_offsets) - sums.take(starts - 1)) * inverses.take(starts))
    starts_line = np.zeros(len(starts) + 1, np.bool_)
    starts_line[np.searchsorted(starts, np.flatnonzero(categories == folding.LINE_END))] = True
    initials = folded.take(starts)
    if visible is not None:
        starts, last_offsets = visible[starts], visible[last_offsets]
    starts -= 1
    bounds = np.searchsorted(starts, np.cumsum([len(text) + 1 for text in texts]))
    text_indices = np.repeat(np.arange(len(texts)), np.diff(bounds, prepend=0))
    return Tokens(values, text_indices, starts, last_offsets, initials, starts_line[:-1])


def hash_ngrams(texts: Sequence[str], length: int) -> Hashes:
    return _hash_windows(*_join_texts(texts, length), length)


def hash_folded_ngrams(texts: Sequence[str], length: int) -> Hashes:
    code_points, text_indices = _join_texts(texts, length)
    folded = np.where(code_points, folding.fold_code_points(code_points), 0)
    is_visible = folded != folding.INVISIBLE
    return _hash_windows(folded[is_visible], text_indices[is_visible], length)


def hash_shape_ngrams(texts: Sequence[str], length: int) -> Hashes:
    """Hash n-grams of word shapes: "Ann <ann7@b.example>" has the shape "Aa <a9@a.a>"."""
    code_points, text_indices = _join_texts(texts, length)
    shapes = _SHAPES.take(code_points, mode="clip")
    mask = shapes == 0
    mask[1:] |= shapes[1:] != shapes[:-1]
    mask[0] = True
    return _hash_windows(shapes[mask], text_indices[mask], length)


def hash_strings(string_lists: Sequence[Sequence[str]]) -> Hashes:
    checksums = [
        zlib.crc32(string.encode(errors="replace"))
        for strings in string_lists
        for string in strings
    ]
    text_indices = np.repeat(np.arange(len(string_lists)), [*map(len, string_lists)])
    return Hashes(_mix_bits(np.array(checksums, np.uint32)), text_indices)


def _join_texts(texts: Sequence[str], length: int) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """Separate `texts` by enough NULs that no n-gram of `length` spans two of them."""
    separator = "\0" * (length - 1)
    text_indices = np.repeat(np.arange(len(texts)), [len(text) + len(separator) for text in texts])
    return folding.to_code_points(separator.join(texts) + separator), text_indices


def _hash_windows(
    code_points: NDArray[np.uint32], text_indices: NDArray[np.intp], length: int
) -> Hashes:
    count = len(code_points) - length + 1
    values = code_points[:count].copy()
    for offset in range(1, length):
        values *= np.uint32(_BASE)
        values += code_points[offset : offset + count]
    starts_in_text = code_points[:count] != 0
    return Hashes(_mix_bits(values[starts_in_text]), text_indices[:count][starts_in_text])


def _mix_bits(values: NDArray[np.uint32]) -> NDArray[np.uint32]:
    mixed = (values ^ values >> 15) * np.uint32(_MIX_MULTIPLIER)
    return mixed.astype(np.uint32, copy=False)


def _compute_powers(base: int, count: int) -> NDArray[np.uint32]:
    """Use an outer product of two short series, which is much faster than one long cumprod."""
    row_length = math.isqrt(count) + 1
    low, high = (
        np.cumprod(np.full(row_length, factor, np.uint32), dtype=np.uint32)
        for factor in (base, pow(base, row_length, 1 << 32))
    )
    return np.outer(high, low).ravel()[:count]


def _get_shape(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a"
    return "9" if character.isdigit() else character


_SHAPES = folding.to_code_points("".join(_get_shape(chr(code_point)) for code_point in range(129)))
