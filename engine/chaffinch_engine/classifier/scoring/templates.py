"""Removes the boilerplate features of senders that carry both ham and spam.

A contact form, a forwarder or a payment service wraps every message in the same headers and text.
A fake payment request and a real one differ only in the note.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier import hyperparameters
from chaffinch_engine.classifier.examples import Example
from chaffinch_engine.classifier.features.extraction import FeatureVector


class SenderTemplates(NamedTuple):
    sender_hashes: NDArray[np.uint32] = np.zeros(0, np.uint32)  # sorted
    offsets: NDArray[np.int64] = np.zeros(1, np.int64)  # of each sender's part of `indices`
    indices: NDArray[np.uint32] = np.zeros(0, np.uint32)

    @classmethod
    def from_examples(cls, examples: Sequence[Example]) -> Self:
        """Find each sender's template, which needs at least two messages of one class."""
        by_sender: dict[int, tuple[list[FeatureVector], ...]] = defaultdict(lambda: ([], []))
        for vector, label, _ in examples:
            if label:
                by_sender[vector.sender_hash][label.is_spam].append(vector)
        templates = {
            sender_hash: np.union1d(_find_common_indices(ham), _find_common_indices(spam))
            for sender_hash, (ham, spam) in sorted(by_sender.items())
            if len(spam) > 1
        }
        return cls(
            np.array([*templates], np.uint32),
            np.cumsum([0, *map(len, templates.values())]),
            np.concatenate([cls().indices, *templates.values()]),
        )

    def remove_template(self, vector: FeatureVector) -> FeatureVector:
        position = np.searchsorted(self.sender_hashes, np.uint32(vector.sender_hash))
        if vector.sender_hash not in self.sender_hashes[position : position + 1]:
            return vector
        template = self.indices[self.offsets[position] : self.offsets[position + 1]]
        return vector.select(np.isin(vector.indices, template, assume_unique=True, invert=True))


def _find_common_indices(vectors: Sequence[FeatureVector]) -> NDArray[np.uint32]:
    index_arrays = [np.zeros(0, np.uint32), *(vector.indices for vector in vectors)]
    indices, counts = np.unique(np.concatenate(index_arrays), return_counts=True)
    return indices[counts >= max(2, hyperparameters.TEMPLATE_FREQUENCY * len(vectors))]
