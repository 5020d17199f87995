"""The metrics of the TREC Spam Track, computed from scores and verdicts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.simulation import Metrics, Prediction

WARM_UP_COUNT = 200  # leading messages that are excluded from the steady-state metrics


def compute_ranking_error(is_spam: NDArray[np.bool_], scores: NDArray[np.float64]) -> float:
    """Return 1 - ROCA: the fraction of (spam, ham) pairs that are ranked in the wrong order."""
    from sklearn.metrics import roc_auc_score

    return 1 - float(roc_auc_score(is_spam, scores))


def compute_false_negative_rate(
    is_spam: NDArray[np.bool_], scores: NDArray[np.float64], false_positive_rate: float
) -> float:
    """Return the false negative rate at the threshold that gives `false_positive_rate`."""
    ham_scores = np.sort(scores[~is_spam])[::-1]
    threshold = ham_scores[int(false_positive_rate * len(ham_scores))]
    return float(np.mean(scores[is_spam] <= threshold))


def compute_metrics(outcomes: Sequence[Prediction]) -> Metrics | None:
    """Return None unless `outcomes` contains both spam and ham."""
    is_spam = np.array([outcome.is_spam for outcome in outcomes], np.bool_)
    if is_spam.all() or not is_spam.any():
        return None
    scores = np.array([outcome.log_odds for outcome in outcomes])
    is_junked = np.array([outcome.verdict is Verdict.SPAM for outcome in outcomes])
    return Metrics(
        ranking_error=compute_ranking_error(is_spam, scores),
        miss_rate_at_fpr_1_in_1000=compute_false_negative_rate(is_spam, scores, 0.001),
        miss_rate_at_fpr_1_in_100=compute_false_negative_rate(is_spam, scores, 0.01),
        false_positive_rate=float(is_junked[~is_spam].mean()),
        recall=float(is_junked[is_spam].mean()),
        unsure_rate=float(np.mean([outcome.verdict is Verdict.UNSURE for outcome in outcomes])),
    )
