"""Labels, label corrections and verdicts."""

from enum import IntEnum, StrEnum
from typing import NamedTuple


class LabelSource(IntEnum):
    """The source of a label, in ascending order of reliability. The values are stored."""

    SELF_TRAINED = 1
    INFERRED = 2
    USER = 3


class Label(NamedTuple):
    is_spam: bool
    source: LabelSource


class Correction(NamedTuple):
    """The label change of one message that the user moved into or out of Junk."""

    message_id: int
    label: Label
    previous_label: Label | None
    is_pending: bool
    sender: str
    probability: float | None  # before the move
    age_seconds: float  # from arrival to the move
    is_known_ham_sender: bool  # a correspondent, or has ham that was not part of the move


class Verdict(StrEnum):
    SPAM = "spam"
    UNSURE = "unsure"
    HAM = "ham"  # printed by the command line
