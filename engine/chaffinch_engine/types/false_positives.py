"""Suspected false positives: messages in Junk that may be ham."""

from enum import StrEnum
from typing import NamedTuple


class ReviewReason(StrEnum):
    """Why a message may not belong in Junk, the strongest reason first."""

    KNOWN_SENDER = "known-sender"  # allow rule, correspondent, trusted sender, or a reply
    CLASSIFIED_HAM = "looks-good"
    KNOWN_ADDRESS = "known-address"  # known address, but has a warning or is classified as spam
    UNSURE = "unsure"  # probability below the threshold
    BORDERLINE = "borderline"  # probability slightly above the threshold
    FIRST_CONTACT = "first-contact"  # personal mail from a new sender, junked by Chaffinch

    @property
    def is_strong(self) -> bool:
        return self in (ReviewReason.KNOWN_SENDER, ReviewReason.CLASSIFIED_HAM)


class JunkMessage(NamedTuple):
    message_id: int
    received: float
    is_read: bool
    was_notified: bool
    is_unresolved: bool  # not labelled, moved or dismissed by the user, nor in a pending relabel
    is_auto_junked: bool = False  # moved there by Chaffinch


class SuspectedFalsePositive(NamedTuple):
    message_id: int
    reason: ReviewReason
    purge_at: float  # an estimate: most providers empty Junk after 30 days
    is_purge_imminent: bool
    is_in_badge_count: bool  # counted in the tray icon's badge

    @property
    def is_probable_ham(self) -> bool:
        return self.reason.is_strong
