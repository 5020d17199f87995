"""The kernel trick for a design matrix with far more columns than rows."""

import numpy as np

from chaffinch_engine.classifier.scoring.formula import Floats
from chaffinch_engine.classifier.training.dataset import Matrix

_MIN_DENSE_FRACTION = 0.03  # of nonzero entries in a column, above which BLAS is faster than CSR
_JITTER = 1e-8  # added to the diagonal, as duplicate rows make the Gram matrix singular


def factorize_gram_matrix(matrix: Matrix) -> Floats:
    """Return a square matrix whose rows have the same inner products as those of `matrix`.

    An L2-regularized linear model makes the same predictions for the rows of either.
    """
    row_count, column_count = matrix.shape
    entry_counts = np.bincount(matrix.indices, minlength=column_count)
    is_dense = entry_counts > _MIN_DENSE_FRACTION * row_count
    dense_part = matrix[:, np.flatnonzero(is_dense)].toarray().astype(np.float64)
    sparse_part = matrix[:, np.flatnonzero(~is_dense & (entry_counts > 0))]
    sparse_part.data = sparse_part.data.astype(np.float64)  # `sparse_part.astype` sorts the indices
    gram_matrix = dense_part @ dense_part.T + (sparse_part @ sparse_part.T).toarray()
    return np.asarray(np.linalg.cholesky(gram_matrix + _JITTER * np.eye(row_count)), np.float64)
