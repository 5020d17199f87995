"""The list of mail that the user should check."""

from enum import StrEnum
from typing import NamedTuple

from chaffinch_engine.types.false_positives import SuspectedFalsePositive


class ReviewCategory(StrEnum):
    """In display order."""

    WARNING = "warning"
    SUSPECTED_FALSE_POSITIVE = "close-call"
    QUESTION = "question"


class ReviewItem(NamedTuple):
    message_id: int
    category: ReviewCategory
    suspect: SuspectedFalsePositive | None = None  # set for SUSPECTED_FALSE_POSITIVE
