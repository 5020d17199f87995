"""The bundled model: a logistic regression, and statistics of the mail that it was fitted to."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray


class PretrainedModel(NamedTuple):
    """The default instance is an empty model."""

    indices: NDArray[np.uint32] = np.zeros(0, np.uint32)  # of the features that it knows, sorted
    weights: NDArray[np.float16] = np.zeros(0, np.float16)  # for each of `indices`
    ham_frequencies: NDArray[np.float16] = np.zeros(0, np.float16)  # the largest in any ham source
    intercept: NDArray[np.float64] = np.zeros(())
    # The mean vectors of clusters of messages, as a CSR matrix whose columns are `indices`.
    centroid_values: NDArray[np.float16] = np.zeros(0, np.float16)
    centroid_columns: NDArray[np.int32] = np.zeros(0, np.int32)
    centroid_offsets: NDArray[np.int32] = np.zeros(1, np.int32)
    centroid_is_spam: NDArray[np.bool_] = np.zeros(0, np.bool_)

    def to_arrays(self) -> dict[str, Any]:
        """Return the arrays by their keys in model.npz."""
        return {
            "indices": self.indices,
            "weights": self.weights,
            "ham_frequencies": self.ham_frequencies,
            "intercept": self.intercept,
            "centroid_values": self.centroid_values,
            "centroid_columns": self.centroid_columns,
            "centroid_offsets": self.centroid_offsets,
            "centroid_is_spam": self.centroid_is_spam,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        return cls(
            indices=arrays["indices"],
            weights=arrays["weights"],
            ham_frequencies=arrays["ham_frequencies"],
            intercept=arrays["intercept"],
            centroid_values=arrays["centroid_values"],
            centroid_columns=arrays["centroid_columns"],
            centroid_offsets=arrays["centroid_offsets"],
            centroid_is_spam=arrays["centroid_is_spam"],
        )
