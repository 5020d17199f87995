"""Navigation targets in the main window, and the notifications that link to them."""

from enum import StrEnum
from typing import NamedTuple


class Section(StrEnum):
    """The sidebar entries, in display order. Each value is an icon name."""

    MESSAGES = "messages"
    REVIEW = "review"
    SENDERS = "senders"
    HISTORY = "history"
    SETTINGS = "settings"


class NavigationTarget(NamedTuple):
    section: Section
    message_id: int | None = None


class Notification(NamedTuple):
    title: str
    text: str
    target: NavigationTarget | None = None  # None if a banner already shows it on every page
    is_warning: bool = False
