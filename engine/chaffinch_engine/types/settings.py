"""User settings other than accounts and rules, and the learning methods."""

from dataclasses import dataclass
from enum import StrEnum


class LearningMethod(StrEnum):
    MULTI_INSTANCE = "multi-instance"
    ACTIVE_LEARNING = "active-learning"
    SELF_TRAINING = "self-training"
    CAMPAIGNS = "campaigns"
    THRESHOLD_TUNING = "threshold-tuning"
    NOISE_REWEIGHTING = "curriculum"
    DISCRETIZATION = "discretization"
    META_FEATURES = "meta-features"
    RULES = "rules"
    PRETRAINED = "starter"


# Only the methods with a measured benefit; see docs/learning.md.
DEFAULT_METHODS = frozenset(LearningMethod) - {
    LearningMethod.DISCRETIZATION,
    LearningMethod.META_FEATURES,
}


MIN_THRESHOLD = 0.5  # minimum in the GUI: below it, probable ham would be moved


@dataclass(frozen=True, slots=True)
class Settings:
    threshold: float
    paused: bool = False
    notify_of_spam: bool = True
    use_pretrained: bool = True  # include the pretrained model in the score
    auto_restore: bool = True  # move mail that has a `RestoreReason` out of Junk
    expecting_until: float = 0.0  # until this timestamp, nothing is junked by score
    tune_threshold: bool = False  # apply the suggested threshold automatically
    cautious: bool = True  # selects the false-positive cost for the suggested threshold
    daily_digest: bool = False  # append a digest to each account's Inbox
    language: str = ""  # a key of `LANGUAGES`; empty selects the system's language
