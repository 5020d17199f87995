"""The examples and the pretrained centroids as sparse matrices over the examples' features."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from chaffinch_engine.classifier.features.batch import FeatureBatch
from chaffinch_engine.classifier.features.extraction import FeatureVector
from chaffinch_engine.classifier.features.namespaces import (
    CONTENT,
    FEATURE_COUNT,
    GROUPS,
    HEADER,
    get_namespaces,
)
from chaffinch_engine.classifier.pretrained import PretrainedModel
from chaffinch_engine.classifier.scoring.formula import Floats

type Matrix = Any  # scipy.sparse.csr_array, which has no type annotations


class Dataset(NamedTuple):
    """Column 0 stands for every feature that no example has."""

    matrix: Matrix  # example by column
    is_spam: NDArray[np.bool_]
    sizes: NDArray[np.intp]  # example by namespace
    pretrained_scores: Floats
    centroids: Matrix  # centroid by column
    centroid_is_spam: NDArray[np.bool_]
    indices: NDArray[np.intp]  # the feature index of each column, and likewise the next two
    namespaces: NDArray[np.intp]
    ham_frequencies: Floats

    @classmethod
    def from_vectors(
        cls,
        vectors: Sequence[FeatureVector],
        is_spam: NDArray[np.bool_],
        pretrained: PretrainedModel,
    ) -> Self:
        batch = FeatureBatch(vectors)
        is_used = np.zeros(FEATURE_COUNT, np.bool_)
        is_used[batch.indices] = True
        indices = np.concatenate([[0], np.flatnonzero(is_used)])
        columns = np.zeros(FEATURE_COUNT, np.int32)
        columns[indices[1:]] = np.arange(1, len(indices))
        matrix = create_matrix(batch, columns.take(batch.indices), len(indices))

        pretrained_columns = columns.take(pretrained.indices)
        by_column = np.zeros((2, len(indices)), np.float32)
        by_column[:, pretrained_columns] = pretrained.weights, pretrained.ham_frequencies
        by_column[:, 0] = 0
        centroids = sparse.csr_array(
            (
                pretrained.centroid_values.astype(np.float32),
                pretrained_columns.take(pretrained.centroid_columns),
                pretrained.centroid_offsets,
            ),
            (len(pretrained.centroid_is_spam), len(indices)),
        )
        return cls(
            matrix,
            is_spam,
            batch.sizes,
            matrix @ by_column[0] + pretrained.intercept,
            centroids,
            pretrained.centroid_is_spam,
            indices,
            get_namespaces(indices),
            by_column[1],
        )

    def sum_by_group(self, matrix: Matrix, terms: Floats) -> Floats:
        """Return `matrix @ terms`, row by group. `terms` has an entry for each column."""
        header_start = np.searchsorted(GROUPS.take(self.namespaces), 1)
        by_group = np.zeros((len(terms), 2), np.float32)
        by_group[:header_start, 0] = terms[:header_start]
        by_group[header_start:, 1] = terms[header_start:]
        return multiply_by_columns(matrix, by_group)

    def select_by_group(self, rows: NDArray[np.intp]) -> tuple[Matrix, Matrix]:
        """Return `matrix[rows]` as two matrices: its content features and its header features."""
        # An example's features are sorted by group, so new row offsets split each row in two.
        group_sizes = self.sizes @ np.eye(2, dtype=np.intp)[GROUPS]
        offsets = np.r_[0, group_sizes.cumsum()].astype(self.matrix.indptr.dtype)
        split_matrix = sparse.csr_array(
            (self.matrix.data, self.matrix.indices, offsets),
            (group_sizes.size, self.matrix.shape[1]),
        )
        return split_matrix[2 * rows + CONTENT], split_matrix[2 * rows + HEADER]


def multiply_by_columns(matrix: Matrix, columns: Floats) -> Floats:
    """Return `matrix @ columns`. For two columns, SciPy's matrix product is slower than this."""
    return np.column_stack([matrix @ column for column in columns.T])


def create_matrix(batch: FeatureBatch, columns: NDArray[np.int32], column_count: int) -> Matrix:
    """`columns` has an entry for each of `batch.indices`."""
    offsets = np.cumsum([0, *batch.sizes.sum(axis=1)], dtype=np.int32)
    values = batch.expand_to_features(batch.values)
    return sparse.csr_array((values, columns, offsets), (len(batch.sizes), column_count))


def binarize_matrix(matrix: Matrix) -> Matrix:
    ones = np.broadcast_to(np.float32(1), matrix.data.shape).copy()
    return sparse.csr_array((ones, matrix.indices, matrix.indptr), matrix.shape)
