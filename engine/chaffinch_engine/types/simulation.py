"""The simulated user of `evaluate`, and the evaluation results."""

from dataclasses import dataclass
from typing import NamedTuple

from chaffinch_engine.types.labels import Verdict


@dataclass(frozen=True, slots=True)
class SimulatedUser:
    """The defaults describe a user who labels every message immediately and correctly."""

    label_fraction: float = 1.0  # fraction of messages labelled without a query
    labels_errors_only: bool = False  # labels only misclassified and unsure messages
    label_delay: int = 0  # number of messages that arrive before a label is applied
    noise_rate: float = 0.0  # fraction of labels that are wrong
    query_budget: int = 0  # review questions answered over the whole run
    false_positive_cost: float | None = None  # if set, the user applies the suggested threshold


class Prediction(NamedTuple):
    """A message's true label, and the classifier's output on arrival."""

    is_spam: bool
    log_odds: float
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Metrics:
    """Rates from 0 to 1."""

    ranking_error: float
    miss_rate_at_fpr_1_in_1000: float  # at a false-positive rate of 0.1 %
    miss_rate_at_fpr_1_in_100: float
    false_positive_rate: float  # at the active threshold
    recall: float
    unsure_rate: float


@dataclass(frozen=True, slots=True)
class EvaluationResult:
    predictions: tuple[Prediction, ...]  # in the order of the index
    warm_up_count: int  # the number of initial messages excluded from the metrics
    metrics: Metrics | None  # None unless both spam and ham were measured
    unreadable_count: int
    click_count: int
    self_trained_count: int
    threshold: float  # at the end
