"""The feature vectors of several messages, concatenated so that NumPy handles them at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier.features.extraction import FeatureVector
from chaffinch_engine.classifier.features.namespaces import Namespace

_SIZE_SMOOTHING = 10  # reduces the weight of a namespace with only one or two features


class FeatureBatch:
    def __init__(self, vectors: Sequence[FeatureVector]) -> None:
        self.vectors = vectors
        index_arrays = [np.zeros(0, np.uint32), *[vector.indices for vector in vectors]]
        self.indices = np.concatenate(index_arrays).view(np.int32)
        # Both are indexed by message and namespace.
        self.sizes = np.array([vector.sizes for vector in vectors], np.intp).reshape(
            -1, len(Namespace)
        )
        # Each namespace of a message has about unit length, however many features it has.
        self.values = 1 / np.sqrt(self.sizes + _SIZE_SMOOTHING)

    def get_positions(self, namespace: Namespace) -> NDArray[np.intp]:
        """Return the positions in `indices` of the features in `namespace`."""
        sizes = self.sizes[:, namespace]
        ends = np.cumsum(self.sizes).reshape(self.sizes.shape)[:, namespace]
        return np.arange(sizes.sum()) + np.repeat(ends - np.cumsum(sizes), sizes)

    def sum_by_namespace(self, terms: NDArray[np.float32]) -> NDArray[np.float32]:
        """Reduce the last axis from one entry per feature to message by namespace."""
        return sum_segments(terms, self.sizes.ravel()).reshape(*terms.shape[:-1], *self.sizes.shape)

    def expand_to_features(self, by_namespace: NDArray[np.floating]) -> NDArray[np.float32]:
        """Return, for each feature, the entry of `by_namespace` for its message and namespace."""
        return np.repeat(by_namespace.astype(np.float32).ravel(), self.sizes.ravel())


def sum_segments(terms: NDArray[np.float32], lengths: NDArray[np.intp]) -> NDArray[np.float32]:
    """Sum consecutive segments of the last axis. Unlike `reduceat`, allow a length of 0."""
    nonempty = np.flatnonzero(lengths)
    starts = (np.cumsum(lengths) - lengths)[nonempty]
    sums = np.zeros((*terms.shape[:-1], len(lengths)), np.float32)
    sums[..., nonempty] = np.add.reduceat(terms, starts, axis=-1)
    return sums
