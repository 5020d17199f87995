"""Merges the levels of each numeric attribute into equal-frequency bins (Yang and Webb, 2009)."""

import math
import warnings
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import KBinsDiscretizer

from chaffinch_engine.classifier.features.extraction import FeatureVector
from chaffinch_engine.classifier.features.namespaces import OFFSETS, Namespace
from chaffinch_engine.classifier.features.numeric import ATTRIBUTE_COUNT, LEVEL_COUNT

FIRST_INDEX = int(OFFSETS[Namespace.NUMERIC])


def fit_bins(vectors: Sequence[FeatureVector]) -> NDArray[np.uint32]:
    """Return, for each numeric feature index from FIRST_INDEX on, the index of its bin.

    The bin count is the square root of the example count, so bin count and bin size both grow.
    """
    indices = np.array([vector.get_indices(Namespace.NUMERIC) for vector in vectors], np.int64)
    discretizer = KBinsDiscretizer(max(2, math.isqrt(len(vectors))), encode="ordinal")
    with warnings.catch_warnings(action="ignore"):  # KBinsDiscretizer warns when ties merge bins
        discretizer.fit((indices - FIRST_INDEX) % LEVEL_COUNT)
    bins = discretizer.transform(np.arange(LEVEL_COUNT)[:, None].repeat(ATTRIBUTE_COUNT, axis=1))
    starts = FIRST_INDEX + LEVEL_COUNT * np.arange(ATTRIBUTE_COUNT)
    return np.asarray((bins + starts).T.ravel(), np.uint32)


def apply_bins(vector: FeatureVector, bins: NDArray[np.uint32]) -> FeatureVector:
    is_numeric = vector.indices >= FIRST_INDEX
    indices = vector.indices.copy()
    indices[is_numeric] = bins[indices[is_numeric] - FIRST_INDEX]
    return vector._replace(indices=indices)
