"""Conversions between log-odds, probability and verdict."""

import math

from chaffinch_engine.types.labels import Verdict

DEFAULT_THRESHOLD = 0.9
UNSURE_THRESHOLD = 0.2
MIN_EXAMPLES_PER_CLASS = 10  # required before any message is moved


def to_probability(log_odds: float) -> float:
    odds = math.exp(-abs(log_odds))
    return 1 / (1 + odds) if log_odds >= 0 else odds / (1 + odds)


def to_log_odds(probability: float) -> float:
    return math.log(probability / (1 - probability))


def get_verdict(probability: float, threshold: float) -> Verdict:
    if probability >= threshold:
        return Verdict.SPAM
    return Verdict.UNSURE if probability >= UNSURE_THRESHOLD else Verdict.HAM
