"""The shared threshold, the accounts' own thresholds, and the named presets."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD
from chaffinch_engine.types.text import Text


class ThresholdPreset(StrEnum):
    AGGRESSIVE = "aggressive"
    BALANCED = "balanced"
    CAUTIOUS = "cautious"

    @property
    def threshold(self) -> float:
        return _PRESET_THRESHOLDS[self]


# For calibrated probabilities, optimal if a false positive costs 4, 9 and 99 false negatives.
_PRESET_THRESHOLDS = {
    ThresholdPreset.AGGRESSIVE: 0.8,
    ThresholdPreset.BALANCED: DEFAULT_THRESHOLD,
    ThresholdPreset.CAUTIOUS: 0.99,
}


class Thresholds(NamedTuple):
    shared: float
    overrides: Mapping[int, float]  # by account ID

    def get_effective(self, account_id: int | None) -> float:
        """`account_id` is None for a message that is in no account."""
        return self.shared if account_id is None else self.overrides.get(account_id, self.shared)


def validate_threshold(threshold: float | None) -> None:
    if threshold is not None and not 0 < threshold <= 1:
        raise ChaffinchError(
            Text("{threshold} cannot be a threshold.", threshold=threshold),
            Text(
                "Give a probability above 0 and at most 1, such as {example}.",
                example=DEFAULT_THRESHOLD,
            ),
        )
