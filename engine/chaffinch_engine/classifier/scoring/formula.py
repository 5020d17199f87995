"""The score, as training, classification and explanation all compute it.

    log-odds = a * pretrained + gain * sum over content and header of (b * LLR + feature weights)

LLR is a weighted mean of naive Bayes log-likelihood ratios r: sum(r |r|) / sum(r^2 + 1). Large
ratios dominate it, and long mail does not saturate. All coefficients are fitted.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier import hyperparameters
from chaffinch_engine.classifier.features.namespaces import HEADER, Namespace

type Floats = NDArray[np.floating]


class FeatureSums(NamedTuple):
    """Sums over the features of each message, weighted by their values."""

    pretrained: Floats  # by message, with the intercept
    weights: Floats  # these three by message and group
    llr_numerators: Floats
    llr_denominators: Floats
    vocabulary_coverage: Floats  # by message

    @property
    def llr_scales(self) -> Floats:
        return hyperparameters.LLR_SCALE / (self.llr_denominators + hyperparameters.LLR_DAMPING)

    @property
    def mean_llrs(self) -> Floats:
        return self.llr_numerators * self.llr_scales


def compute_llr_terms(ratios: Floats) -> tuple[Floats, Floats]:
    """Return each feature's term in the numerator and the denominator of the mean LLR."""
    return ratios * np.abs(ratios), ratios * ratios + 1


def compute_vocabulary_coverage(known_counts: Floats, sizes: NDArray[np.intp]) -> Floats:
    """Return the fraction of words seen in ham or, if larger, of bigrams seen in spam.

    `known_counts` has those two counts for each message. Low coverage reduces the personal score,
    which would otherwise classify as spam any language that occurs only in the user's spam.
    """
    totals = sizes[:, [Namespace.WORDS, Namespace.BIGRAMS]] + 1
    return np.asarray(((known_counts + np.array([1, 0])) / totals).max(axis=1))


def compute_log_odds(
    sums: FeatureSums, coefficients: Floats, content_only: NDArray[np.bool_] | bool = False
) -> tuple[Floats, Floats]:
    """Return the log-odds, and the gain applied to the personal score of each group."""
    personal_scores = sums.mean_llrs * coefficients[1:] + sums.weights
    gains = np.ones_like(personal_scores)
    gains[:, HEADER] = np.logical_not(content_only)
    coverage_gain = np.interp(sums.vocabulary_coverage, hyperparameters.COVERAGE_RANGE, (0, 1))
    gains *= np.where((personal_scores * gains).sum(axis=1) > 0, coverage_gain, 1)[:, None]
    return coefficients[0] * sums.pretrained + (personal_scores * gains).sum(axis=1), gains


def bound_log_odds(log_odds: Floats) -> Floats:
    """Compress extreme scores, which correlated features inflate, and keep their order."""
    return hyperparameters.MAX_LOG_ODDS * np.tanh(log_odds / hyperparameters.MAX_LOG_ODDS)
