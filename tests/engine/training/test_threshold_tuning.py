import numpy as np
import pytest

from chaffinch_engine.training.threshold_tuning import (
    AGGRESSIVE_COST,
    CAUTIOUS_COST,
    suggest_threshold,
)

SEPARABLE_OUTCOMES = [(0.001, False), (0.9999, True)] * 100


@pytest.mark.parametrize("false_positive_cost", [CAUTIOUS_COST, AGGRESSIVE_COST])
@pytest.mark.parametrize("overconfidence", [-1.5, 0, 1.5])
def test_suggested_threshold_cost_is_near_optimal(false_positive_cost, overconfidence):
    generator = np.random.default_rng(0)
    log_odds = generator.uniform(-3, 9, 5000)
    true_probabilities = 1 / (1 + np.exp(overconfidence - log_odds))
    predicted = 1 / (1 + np.exp(-log_odds))
    outcomes = list(zip(predicted, generator.random(5000) < true_probabilities, strict=True))

    def compute_cost(threshold):
        return np.where(
            predicted >= threshold,
            false_positive_cost * (1 - true_probabilities),
            true_probabilities,
        ).sum()

    suggested = suggest_threshold(outcomes, 0.9, false_positive_cost) or 0.9
    assert compute_cost(suggested) <= 1.2 * min(map(compute_cost, predicted[:500]))


def test_false_positives_raise_threshold_above_their_scores():
    assert suggest_threshold(SEPARABLE_OUTCOMES + [(0.96, False)] * 8, 0.9, AGGRESSIVE_COST) > 0.96


def test_false_negatives_lower_threshold_only_at_low_false_positive_cost():
    outcomes = SEPARABLE_OUTCOMES + [(0.82, True)] * 60
    assert suggest_threshold(outcomes, 0.9, AGGRESSIVE_COST) == 0.8
    assert suggest_threshold(outcomes, 0.9, CAUTIOUS_COST) is None


def test_accepted_suggestion_is_not_repeated():
    outcomes = SEPARABLE_OUTCOMES + [(0.96, False)] * 8
    suggested = suggest_threshold(outcomes, 0.9, CAUTIOUS_COST)
    assert suggest_threshold(outcomes, suggested, CAUTIOUS_COST) is None


@pytest.mark.parametrize("current", [0.01, 0.9, 0.93])
@pytest.mark.parametrize(
    "outcomes", [[], [(0.95, False)] * 9, [(0.7, True)] * 500, SEPARABLE_OUTCOMES]
)
def test_sparse_single_class_or_separable_outcomes_give_no_suggestion(outcomes, current):
    assert suggest_threshold(outcomes, current, CAUTIOUS_COST) is None
