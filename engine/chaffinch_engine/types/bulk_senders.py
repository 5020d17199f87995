"""Bulk sender types. All strings come from message headers and are untrusted."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import urlsplit

from chaffinch_engine.types.rules import Rule

COUNT_WINDOW_DAYS = 90
DEFAULT_READ_LATER_FOLDER = "Read later"


class SenderDecision(StrEnum):
    """The user's decision about a sender. The values appear in JSON output."""

    ALLOWED = "kept"
    BLOCKED = "blocked"
    UNSUBSCRIBED = "unsubscribed"
    READ_LATER = "read-later"


@dataclass(frozen=True, slots=True)
class BulkSender:
    key: str  # the sender address, or the List-Id of a discussion list
    is_list: bool
    name: str
    received_count: int  # messages in the last COUNT_WINDOW_DAYS days
    read_count: int  # read messages in the same window
    inbox_count: int  # messages of any age that `clear_inbox` would move
    last_received_at: float
    is_authenticated: bool  # whether `message_id` passed authentication
    can_unsubscribe: bool
    decision: SenderDecision | None
    message_id: int  # the sender's newest message outside Junk, or the queried message
    is_bulk: bool = True  # covers only bulk mail, not transactional or personal mail
    is_message_exempt: bool = False  # `message_id` is not bulk, so a block would not cover it
    read_later_folder: str = ""


class UnsubscribeMethod(StrEnum):
    ONE_CLICK = "one-click"  # Chaffinch sends the request
    LINK = "link"  # the front end opens the target in the user's browser
    MAILTO = "mail"  # the front end opens the target, a mailto: link, as a draft


@dataclass(frozen=True, slots=True)
class UnsubscribeAction:
    """An unsubscribe method and target. Shown to the user before it is performed."""

    sender: BulkSender
    method: UnsubscribeMethod
    target: str  # an https:, http: or mailto: link, in ASCII

    @property
    def destination(self) -> str:
        """The host of an HTTP(S) `target`, or the address of a mailto: `target`."""
        parts = urlsplit(self.target)
        return parts.path if self.method is UnsubscribeMethod.MAILTO else parts.hostname or ""


@dataclass(frozen=True, slots=True)
class SenderUndoRecord:
    """A sender's state before the user's decision. A sent unsubscribe request is irreversible."""

    key: str
    is_list: bool
    rule: Rule | None
    unsubscriptions: tuple[tuple[str, str, float], ...]  # address, List-Id, timestamp
    read_later_folder: str = ""


@dataclass(frozen=True, slots=True)
class SenderGroupUndoRecord:
    """The states before one decision about any number of senders."""

    records: tuple[SenderUndoRecord, ...]


class ArchiveTarget(NamedTuple):
    address: str
    folder: str
    exists: bool  # False: `clear_inbox` creates it, so the front end asks first


@dataclass(frozen=True, slots=True)
class CleanupPlan:
    message_ids: tuple[int, ...]  # includes starred mail, which is skipped when it is moved
    archives: tuple[ArchiveTarget, ...]

    @property
    def missing_archives(self) -> list[ArchiveTarget]:
        return [archive for archive in self.archives if not archive.exists]


@dataclass(frozen=True, slots=True)
class CleanupUndoRecord:
    move_ids: tuple[int, ...]
    message_ids: tuple[int, ...]
