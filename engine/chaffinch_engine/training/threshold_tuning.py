"""Suggests a threshold from the user's stored outcomes, as a bandit whose arms are thresholds.

A true positive earns 1, and a false positive costs `false_positive_cost`. One message's score and
label determine the reward of every arm, so no exploration on real mail is needed.
"""

from collections.abc import Sequence

import numpy as np

from chaffinch_engine.store import Store
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.training.thresholds import read_thresholds
from chaffinch_engine.types.insights import ScoredMessage

# The cost of one false positive, in false negatives.
CAUTIOUS_COST = 50.0
AGGRESSIVE_COST = 5.0

CANDIDATE_THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.97, 0.98, 0.99, 0.995, 0.999)
MAX_OUTCOME_COUNT = 5000  # older outcomes were scored by a model with less training data

_MIN_CLASS_COUNT = 30
_PRIOR_SAMPLE_COUNT = 30
_POSTERIOR_SAMPLE_COUNT = 1000
_MIN_CONFIDENCE = 0.6  # required probability that the suggestion beats the current threshold


def suggest_threshold(
    outcomes: Sequence[tuple[float, bool]], current_threshold: float, false_positive_cost: float
) -> float | None:
    """`outcomes` holds each message's probability on arrival, and whether it was spam.

    Return None if `current_threshold` is adequate, or if there are too few outcomes.
    """
    probabilities = np.array([probability for probability, _ in outcomes])
    is_spam = np.array([label for _, label in outcomes], np.bool_)
    if min(is_spam.sum(), (~is_spam).sum()) < _MIN_CLASS_COUNT:
        return None
    arms = np.unique([*CANDIDATE_THRESHOLDS, current_threshold])
    band = np.searchsorted(arms, probabilities, side="right")  # band 0 is below every arm
    spam_counts, ham_counts = (
        np.bincount(band[mask], minlength=len(arms) + 1)[1:] for mask in (is_spam, ~is_spam)
    )
    # The prior assumes that the probabilities are calibrated.
    prior_probabilities = np.minimum((arms + np.append(arms[1:], 1)) / 2, 0.9999)
    ham_fractions = np.random.default_rng(0).beta(
        ham_counts + _PRIOR_SAMPLE_COUNT * (1 - prior_probabilities),
        spam_counts + _PRIOR_SAMPLE_COUNT * prior_probabilities,
        (_POSTERIOR_SAMPLE_COUNT, len(arms)),
    )
    band_rewards = (spam_counts + ham_counts) * (
        1 - ham_fractions - false_positive_cost * ham_fractions
    )
    rewards = np.cumsum(band_rewards[:, ::-1], axis=1)[:, ::-1]
    gains = rewards - rewards[:, arms == current_threshold]
    # Ties go to the highest threshold.
    best_index = len(arms) - 1 - int(gains.mean(axis=0)[::-1].argmax())
    return float(arms[best_index]) if np.mean(gains[:, best_index] > 0) >= _MIN_CONFIDENCE else None


def get_outcomes(store: Store, limit: int, account_id: int | None) -> list[ScoredMessage]:
    """Return recent mail of `account_id` or, if it is None, mail under the shared threshold."""
    excluded_ids = store.accounts.get_threshold_overrides() if account_id is None else ()
    return store.listing.get_scored_messages(limit, account_id, excluded_ids)


def get_suggested_threshold(
    store: Store, false_positive_cost: float | None = None, account_id: int | None = None
) -> float | None:
    """Suggest a threshold for `account_id` or, if it is None, a shared threshold."""
    settings = read_settings(store)
    outcomes = [
        (row.probability, row.is_spam) for row in get_outcomes(store, MAX_OUTCOME_COUNT, account_id)
    ]
    cost = false_positive_cost or (CAUTIOUS_COST if settings.cautious else AGGRESSIVE_COST)
    return suggest_threshold(outcomes, read_thresholds(store).get_effective(account_id), cost)


def tune_threshold_if_enabled(store: Store) -> None:
    """Tune only the shared threshold: an account's own is the user's explicit choice."""
    if read_settings(store).tune_threshold and (threshold := get_suggested_threshold(store)):
        store.settings.put("threshold", threshold)
