"""An inverted index of the user's corrections, so that near-duplicates follow them at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier import hyperparameters
from chaffinch_engine.classifier.features.extraction import FeatureVector
from chaffinch_engine.classifier.features.namespaces import FEATURE_COUNT, Namespace
from chaffinch_engine.classifier.features.signals import SIGNAL_INDICES
from chaffinch_engine.classifier.scoring.formula import Floats
from chaffinch_engine.types.signals import Signal

_COMPARED_NAMESPACES = (Namespace.BIGRAMS, Namespace.SUBJECT, Namespace.LINK_HOSTS)
_REPLY_INDICES = frozenset(SIGNAL_INDICES[signal] for signal in Signal if signal.indicates_ham)
_CHECKSUM, _SENDER_HASH, _SIZE, _IS_SPAM, _IS_SENDER_SPECIFIC = range(5)  # the columns of entries


class CorrectionEntry(NamedTuple):
    vector: FeatureVector
    is_spam: bool
    is_sender_specific: bool = False  # it does not apply to other senders


@dataclass(frozen=True)
class NearDuplicateIndex:
    """`indices` are sorted feature indices, and `entry_ids` the entry that has each of them."""

    indices: NDArray[np.uint32] = field(default_factory=lambda: np.zeros(0, np.uint32))
    entry_ids: NDArray[np.uint32] = field(default_factory=lambda: np.zeros(0, np.uint32))
    entries: NDArray[np.int64] = field(default_factory=lambda: np.zeros((0, 5), np.int64))

    def update(
        self, removed: Sequence[FeatureVector], added: Sequence[CorrectionEntry]
    ) -> NearDuplicateIndex:
        """Return a new index without the entries of `removed` and with `added`."""
        is_retained = ~np.isin(
            self.entries[:, _CHECKSUM], [vector.compute_checksum() for vector in removed]
        )
        mask = is_retained.take(self.entry_ids)
        index_arrays = [_get_compared_indices(entry.vector) for entry in added]
        rows = [
            (vector.compute_checksum(), vector.sender_hash, len(indices), *flags)
            for (vector, *flags), indices in zip(added, index_arrays, strict=True)
        ]
        entries = np.concatenate([self.entries, np.array(rows, np.int64).reshape(-1, 5)])
        new_ids = np.arange(len(self.entries), len(entries), dtype=np.uint32)
        indices = np.concatenate([self.indices[mask], *index_arrays])
        entry_ids = np.concatenate([self.entry_ids[mask], new_ids.repeat(entries[new_ids, _SIZE])])
        order = np.argsort(indices, kind="stable")
        return NearDuplicateIndex(indices[order], entry_ids[order], entries)

    def match(self, vector: FeatureVector, *, sender_sends_ham: bool) -> float:
        """Return a strength from 1 (duplicate of a spam correction) to -1 (of a ham correction)."""
        if not len(self.indices):
            return 0.0
        entries, indices = self.entries.T, _get_compared_indices(vector)
        if not self._may_match(indices, vector.sender_hash):
            return 0.0
        overlaps = self._count_overlaps(indices)
        is_same_sender = entries[_SENDER_HASH] == vector.sender_hash
        similarities = overlaps / np.maximum(1, len(indices) + entries[_SIZE] - overlaps)
        similarities += hyperparameters.SAME_SENDER_BONUS * is_same_sender
        strengths = np.interp(similarities, hyperparameters.NEAR_DUPLICATE_RANGE, (0, 1))
        if not strengths.any():
            return 0.0
        strengths[(entries[_IS_SENDER_SPECIFIC] > 0) & ~is_same_sender] = 0
        is_spam = entries[_IS_SPAM] > 0
        if sender_sends_ham:
            # Forgeries copy real mail, replies quote it, and one template wraps both classes.
            is_repeat = overlaps >= hyperparameters.MIN_CONTAINMENT * entries[_SIZE]
            is_repeat &= _REPLY_INDICES.isdisjoint(vector.get_indices(Namespace.SIGNALS).tolist())
            strengths[is_spam & ~(is_same_sender & is_repeat)] = 0
        # The nearest corrections dominate. Ties go to the majority, with a bias towards ham.
        neighbor_weights = strengths * np.exp(
            hyperparameters.NEAREST_CORRECTION_SHARPNESS * similarities
        )
        if (
            neighbor_weights[is_spam].sum()
            > hyperparameters.FALSE_POSITIVE_COST * neighbor_weights[~is_spam].sum()
        ):
            return float(strengths[is_spam].max())
        return -float(strengths[~is_spam].max(initial=0))

    @cached_property
    def _is_indexed(self) -> NDArray[np.bool_]:
        is_indexed = np.zeros(FEATURE_COUNT, np.bool_)
        is_indexed[self.indices] = True
        return is_indexed

    @cached_property
    def _sender_hashes(self) -> frozenset[int]:
        return frozenset(self.entries[:, _SENDER_HASH].tolist())

    def _may_match(self, indices: NDArray[np.uint32], sender_hash: int) -> bool:
        """Test an upper bound of every entry's similarity, which rejects most messages cheaply."""
        bound = int(np.count_nonzero(self._is_indexed.take(indices))) / max(1, len(indices))
        bound += hyperparameters.SAME_SENDER_BONUS * (sender_hash in self._sender_hashes)
        return bound >= hyperparameters.NEAR_DUPLICATE_RANGE[0]

    def _count_overlaps(self, indices: NDArray[np.uint32]) -> NDArray[np.intp]:
        starts = np.searchsorted(self.indices, indices)
        counts = np.searchsorted(self.indices, indices, side="right") - starts
        positions = np.arange(counts.sum()) + np.repeat(starts + counts - counts.cumsum(), counts)
        return np.bincount(self.entry_ids.take(positions), minlength=len(self.entries))


def apply_matches(log_odds: Floats, matches: Floats) -> Floats:
    """Move each score 90% of the way to the corrected score, which preserves their order."""
    distances = np.maximum(0, hyperparameters.NEAR_DUPLICATE_SCORE - np.sign(matches) * log_odds)
    return np.asarray(log_odds + 0.9 * matches * distances)


def _get_compared_indices(vector: FeatureVector) -> NDArray[np.uint32]:
    return np.concatenate([vector.get_indices(namespace) for namespace in _COMPARED_NAMESPACES])
