"""Mailbox state that persists between sync cycles. The enum values are stored."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.labels import Label
from chaffinch_engine.types.moves import JunkActor, MoveReason


class FolderRole(StrEnum):
    """How Chaffinch uses an IMAP folder."""

    WATCHED = "watched"  # new mail here is filtered
    JUNK = "junk"
    HAM = "good"  # the archive, or a folder selected as a source of ham
    MIRROR = "mirror"  # duplicates the other folders, like Gmail's All Mail
    OTHER = "other"  # scanned only to find messages that left Junk
    TRASH = "trash"
    SENT = "sent"


@dataclass(frozen=True, slots=True)
class Folder:
    """A folder's sync cursor.

    Every message from `first_uid` to `last_uid` has a `MessageLocation`. `untracked_count` is the
    number of messages below `first_uid`.
    """

    id: int
    account_id: int
    name: str
    role: FolderRole
    uid_validity: int
    first_uid: int
    last_uid: int
    untracked_count: int
    uid_next: int  # UIDNEXT at the last complete scan; 0 if the server reported none
    newest_date: float
    backfill_remaining: int  # untracked messages that the backfill has yet to fetch


class MessageLocation(NamedTuple):
    """One message in one folder. `id` increases monotonically, so it gives observation order."""

    id: int
    message_id: int
    uid: int
    folder_id: int
    role: FolderRole


class JunkState(StrEnum):
    """Where a message was last known to be, relative to Junk."""

    OUTSIDE = "outside"
    JUNK = "junk"
    MISSING = "missing"  # expected in Junk but not found there; the next scan searches for it
    GONE = "gone"  # left Junk and was found nowhere, or only in Trash
    UNCONFIRMED = "unconfirmed"  # left Junk, and no location proves that the user unjunked it


class AutoUnjunkState(StrEnum):
    """Ensures that Chaffinch automatically moves a message out of Junk at most once."""

    PERFORMED = "made"  # by this computer or another, and it has not been junked since
    BLOCKED = "barred"  # the user junked it again, or acted on it in Junk


class MessageState(NamedTuple):
    """The stored state of a message in one account."""

    junk_state: JunkState | None = None
    label: Label | None = None
    is_move_pending: bool = False  # a move was sent, or a user-requested move is queued
    received: float = 0  # the earliest INTERNALDATE of any location
    other_account_state: JunkState | None = None  # set if it has been in Junk in another account
    junked_by: JunkActor | None = None
    auto_unjunk_state: AutoUnjunkState | None = None
    user_folder: str = ""  # a watched, ham or other folder in which it is recorded
    needs_full_scan: bool = False  # the other folders have not been scanned since it entered Junk
    lacked_not_junk_keyword: bool = False  # when it was last seen in Junk
    is_restorable: bool = False  # another computer may move it out of Junk
    is_read: bool = False


class UidGap(NamedTuple):
    """UIDs that a folder assigned and expunged between two scans."""

    uids: range
    earliest: float  # bounds on the INTERNALDATE of those messages
    latest: float
    header_key: str = ""  # of a single message that is flagged \Deleted, and not yet expunged

    def covers_date(self, received: float) -> bool:
        return self.earliest <= received <= self.latest


class GapMatch(NamedTuple):
    """An arrival that accounts for one UID of a gap."""

    received: float | None  # None: an older message, which fits any gap
    is_from_junk: bool | None  # None: the source folder is unknown


class GapCandidate(NamedTuple):
    """An undecided arrival that may have used a UID of a gap."""

    message_id: int
    received: float
    probability: float
    header_key: str = ""


class MoveCandidate(NamedTuple):
    """A message that Chaffinch may move automatically."""

    message_id: int
    reason: MoveReason
    may_move: bool = True  # if false, only a notification is allowed
    undecided_since: float | None = None  # its arrival time, if still undecided


class ServerQuirk(StrEnum):
    """A pattern that a server or another client may apply to all new mail."""

    READ = "read"
    FLAGGED = "flagged"
    NOT_JUNK = "not-junk"  # sets `$NotJunk`
    BACKDATED = "backdated"  # INTERNALDATE is too old for it to count as a delivery
    LATE = "late"  # appears after its INTERNALDATE: a slow server, or a fast local clock
    HOP_DATED = "hop-dated"  # INTERNALDATE equals the date of the topmost Received header
    JUNK_MARKED = "junk-marked"  # sets `$Junk` on messages that it delivers to Junk
    JUNK_READ = "junk-read"


class ObservationWindow(NamedTuple):
    observations: tuple[bool, ...]  # for each recent arrival, whether it showed the quirk
    updated_at: float


class SyncCheckpoints(NamedTuple):
    locations_recorded_at: float = 0
    newest_location_id: int = 0  # as of `locations_recorded_at`
    # The verdict revision at which auto-junked mail was last reclassified.
    reviewed_version: str = ""
    untracked_departure_count: int = 0  # from below Junk's `first_uid`; reset by an Inbox scan
    stores_keywords: bool = True


@dataclass(frozen=True, slots=True)
class Move:
    """A move that is queued, or was sent and is not yet confirmed."""

    id: int
    message_id: int
    reason: MoveReason
    to_junk: bool
    target: str  # empty: Junk, or the folder from which Chaffinch moved the message
    location_id: int | None  # the source location, once sent
    newest_location_id: int  # when sent; a location with a higher ID results from this move
    rule: str = ""  # `encode_cause` of the rule or restore reason of an automatic move
    verdict_source: VerdictSource | None = None
    undone_reason: MoveReason | None = None  # for UNDONE, the reason of the preceding move
