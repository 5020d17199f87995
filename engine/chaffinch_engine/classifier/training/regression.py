"""The two logistic regressions of the personal model: its coefficients and its feature weights."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from chaffinch_engine.classifier import hyperparameters
from chaffinch_engine.classifier.features.namespaces import GROUPS, HEADER
from chaffinch_engine.classifier.scoring.formula import FeatureSums, Floats
from chaffinch_engine.classifier.training.dataset import Dataset, Matrix
from chaffinch_engine.classifier.training.kernel import factorize_gram_matrix
from chaffinch_engine.classifier.training.naive_bayes import NaiveBayes

_PRIOR_INPUT = 2.0  # the value of a pseudo-observation's one input
_NEGLIGIBLE_MARGIN = 7.0  # beyond it, an example's gradient is under 0.001
_OFFSET_SCALE = 1e3  # see `_fit_with_offsets`
_MAX_KERNEL_ROW_COUNT = 1200  # the Gram matrix takes quadratic time and memory


class RegressionRows(NamedTuple):
    """The examples, and after them the centroids."""

    inputs: Floats  # the pretrained score and the two mean LLRs, all held out from the row's label
    is_spam: NDArray[np.bool_]
    sample_weights: Floats
    spam_saturation: float  # from near 0 with no spam examples towards 1 with many


class FeatureWeights(NamedTuple):
    by_column: Floats
    held_out_sums: Floats  # example by group, without what each example contributed itself


def collect_rows(
    dataset: Dataset, naive_bayes: NaiveBayes, held_out: FeatureSums, sample_weights: Floats
) -> RegressionRows:
    """Append the centroids, which prevent false positives on types of ham absent from the Inbox."""
    parts = (held_out, naive_bayes.sum_centroids())
    spam_total = naive_bayes.counts.spam_total
    return RegressionRows(
        np.vstack([np.column_stack([sums.pretrained, sums.mean_llrs]) for sums in parts]),
        np.concatenate([dataset.is_spam, dataset.centroid_is_spam]),
        np.concatenate([sample_weights, np.ones(len(dataset.centroid_is_spam))]),
        (spam_total + 1) / (spam_total + 1 + hyperparameters.HALF_WEIGHT_SPAM_COUNT),
    )


def fit_coefficients(rows: RegressionRows) -> Floats:
    """Fit the coefficients of the pretrained score and the two mean LLRs."""
    # The prior is the pretrained score alone, and loosens as spam examples accumulate. Without
    # them an LLR only measures similarity to the Inbox, and easy ham would inflate every score.
    inputs = _PRIOR_INPUT * np.eye(3)
    probabilities = expit(inputs @ [1, rows.spam_saturation, rows.spam_saturation])
    prior_count = hyperparameters.PRIOR_SAMPLE_COUNT / rows.spam_saturation**2
    prior_weights = prior_count * np.r_[probabilities, 1 - probabilities]
    regression = LogisticRegression(alpha=0, fit_intercept=False, solver="newton-cholesky").fit(
        np.vstack([rows.inputs, inputs, inputs]),
        np.concatenate([rows.is_spam, [True] * 3, [False] * 3]),
        np.concatenate([rows.sample_weights, prior_weights]),
    )
    return np.asarray(regression.coef_[0])


def fit_feature_weights(
    dataset: Dataset, rows: RegressionRows, coefficients: Floats, relevance: Floats
) -> FeatureWeights:
    """Fit per-feature weights to the rows whose score from `coefficients` is short of a margin."""
    example_count = len(dataset.is_spam)
    offsets = rows.inputs @ coefficients
    is_false_positive = ~dataset.is_spam & (offsets[:example_count] > 0)
    costs = np.ones(len(offsets))
    costs[np.flatnonzero(is_false_positive)] = hyperparameters.FALSE_POSITIVE_COST
    offsets[:example_count] -= _compute_margins(
        dataset, offsets[:example_count], rows.spam_saturation
    )
    is_active = np.where(rows.is_spam, offsets, -offsets) < _NEGLIGIBLE_MARGIN
    is_active &= rows.sample_weights > 1e-3
    # The prior limits the weight that one user's spam can give to a feature common in ham.
    scales = relevance * hyperparameters.PRIOR_VARIANCE**0.5
    scales /= 1 + hyperparameters.HAM_FREQUENCY_PENALTY * dataset.ham_frequencies
    scales[GROUPS.take(dataset.namespaces) == HEADER] *= hyperparameters.HEADER_PRIOR_SCALE
    scales[0] = 0
    active_examples = np.flatnonzero(is_active[:example_count])
    matrix = sparse.vstack(
        [dataset.matrix[active_examples], dataset.centroids[is_active[example_count:]]], "csr"
    )
    matrix.data *= scales.take(matrix.indices)
    matrix.eliminate_zeros()
    is_spam, sample_weights = rows.is_spam[is_active], (costs * rows.sample_weights)[is_active]
    probabilities = _fit_with_offsets(matrix, offsets[is_active], is_spam, sample_weights)
    residuals = sample_weights * (is_spam - probabilities)  # the dual solution
    weights = scales * (matrix.T @ residuals)
    held_out_sums = dataset.sum_by_group(dataset.matrix, weights)
    curvatures = sample_weights * probabilities * (1 - probabilities)
    influences = _estimate_influences(dataset, matrix, curvatures) * residuals[:, None]
    held_out_sums[active_examples] -= influences[: len(active_examples)]
    return FeatureWeights(weights, held_out_sums)


def _compute_margins(dataset: Dataset, scores: Floats, spam_saturation: float) -> Floats:
    """Return each example's margin. The spam margin scales with the ham that constrains it."""
    ham_fraction = (~dataset.is_spam).sum() / max(1, len(dataset.is_spam))
    spam_margin = hyperparameters.SPAM_MARGIN * (1 - spam_saturation) * ham_fraction
    spam_margin *= len(dataset.centroid_is_spam) > 0
    # A false positive must generalize to similar ham, however few spam examples there are.
    ham_margins = hyperparameters.HAM_MARGIN * spam_saturation + np.maximum(0, scores)
    return np.where(dataset.is_spam, spam_margin, -ham_margins)


def _estimate_influences(dataset: Dataset, matrix: Matrix, curvatures: Floats) -> Floats:
    """Return how far a unit residual moves each row's own score, by group.

    This is approximate leave-one-out, with a diagonal posterior variance from the other rows.
    """
    # `matrix.power(2)` would sort the indices first.
    squares = sparse.csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    own_precisions = squares.data * curvatures.repeat(np.diff(squares.indptr))
    squares.data /= 1 + (squares.T @ curvatures).take(squares.indices) - own_precisions
    return dataset.sum_by_group(squares, np.ones(matrix.shape[1]))


def _fit_with_offsets(
    matrix: Matrix, offsets: Floats, is_spam: NDArray[np.bool_], sample_weights: Floats
) -> Floats:
    """Return each row's fitted probability.

    scikit-learn takes no offsets. So they are one more column, and two heavy pseudo-observations
    hold its coefficient at 1.
    """
    prior_inputs = np.full((2, 1), _PRIOR_INPUT)
    if len(offsets) <= _MAX_KERNEL_ROW_COUNT:
        factor = factorize_gram_matrix(matrix)
        design = np.block([[factor, offsets[:, None]], [np.zeros((2, len(factor))), prior_inputs]])
    else:
        used_columns = np.flatnonzero(np.bincount(matrix.indices))
        design = sparse.block_array(
            [[matrix[:, used_columns], offsets[:, None]], [None, prior_inputs]], format="csr"
        )
    prior_weights = _OFFSET_SCALE * (len(offsets) + 1) * expit([_PRIOR_INPUT, -_PRIOR_INPUT])
    regression = LogisticRegression(fit_intercept=False, solver="newton-cg", tol=1e-8).fit(
        design, np.r_[is_spam, True, False], np.r_[sample_weights, prior_weights]
    )
    return np.asarray(regression.predict_proba(design)[:-2, 1])
