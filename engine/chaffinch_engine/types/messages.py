"""Message types for the front ends. Strings come from the message and are untrusted."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from chaffinch_engine.types.classification import Explanation, RestoreReason, VerdictSource
from chaffinch_engine.types.labels import Label, Verdict
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.senders import AuthenticationStatus, MessageCategory, Reputation


class FolderCategory(StrEnum):
    INBOX = "inbox"  # or another watched folder
    JUNK = "junk"
    OTHER = "elsewhere"  # archived, deleted, or imported from a file


@dataclass(frozen=True, slots=True)
class MessageRow:
    id: int
    address: str  # of the account; empty when the message is in none
    folder: str
    folder_category: FolderCategory
    sender: str
    sender_name: str
    subject: str
    received: float
    probability: float | None  # leave-one-out; None before the first training
    verdict: Verdict  # current, not as of arrival
    label: Label | None
    last_move: MoveReason | None
    is_move_pending: bool  # requested but not completed: offline, paused or queued
    verdict_source: VerdictSource = VerdictSource.CLASSIFIER
    rule: str = ""  # this field and the next five are copied from `ClassificationResult`
    restore_reason: RestoreReason | None = None
    warning: str = ""
    authentication_status: AuthenticationStatus = AuthenticationStatus.UNCHECKED
    reputation: Reputation = Reputation.UNKNOWN_SENDER
    is_known_ham: bool = False
    category: MessageCategory = MessageCategory.PERSONAL
    list_id: str = ""


class SortKey(StrEnum):
    RECEIVED = "received"
    SENDER = "sender"
    SUBJECT = "subject"
    SCORE = "score"
    FOLDER_CATEGORY = "place"


@dataclass(frozen=True, slots=True)
class MessageQuery:
    text: str = ""  # search terms for the sender and subject
    folder_category: FolderCategory | None = None  # None: the Inbox and Junk together
    verdict: Verdict | None = None
    address: str = ""
    sort: SortKey = SortKey.RECEIVED
    descending: bool = True


@dataclass(frozen=True, slots=True)
class MessageDetail:
    row: MessageRow
    text: str
    links: tuple[tuple[str, str], ...]  # (displayed text, target URL)
    attachments: tuple[str, ...]
    list_id: str
    explanation: Explanation | None  # current; None if the truncated message was evicted


class MessageSnapshot(NamedTuple):
    message_id: int
    label: Label | None
    folder: str
    in_junk: bool


@dataclass(frozen=True, slots=True)
class LabelUndoRecord:
    """The state of some messages before the user labelled or moved them."""

    snapshots: tuple[MessageSnapshot, ...]
