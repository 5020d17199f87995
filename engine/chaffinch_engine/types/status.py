"""Runtime status of the accounts and the classifier."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.text import PluralText

ProgressCallback = Callable[[int, int], None]  # done, total


def ignore_progress(done: int, total: int) -> None:
    """A no-op `ProgressCallback`."""


class Activity(StrEnum):
    """In ascending order of display priority."""

    STOPPED = "stopped"
    WATCHING = "watching"
    CONNECTING = "connecting"
    LEARNING = "learning"
    PAUSED = "paused"
    OFFLINE = "offline"
    ACTION_REQUIRED = "needs-you"


@dataclass(frozen=True, slots=True)
class AccountStatus:
    address: str
    activity: Activity
    error: ChaffinchError | None = None  # front ends select the recovery action by its class
    backfill_progress: tuple[int, int] | None = None  # (done, total) while the backfill runs
    is_backfilled: bool = False  # the backfill is complete and its scores are stored
    last_synced_at: float | None = None
    folder_warnings: tuple[str, ...] = ()  # about relevant folders that are not filtered


@dataclass(frozen=True, slots=True)
class PendingRelabel:
    """A bulk move that contradicts the other labels. Its labels apply only after confirmation."""

    to_junk: bool
    message_ids: tuple[int, ...]

    @property
    def question(self) -> str:
        if self.to_junk:
            return PluralText(
                "{count:,} message that looks like good mail was moved to Junk. Is it spam?",
                "{count:,} messages that look like good mail were moved to Junk. Are they spam?",
                len(self.message_ids),
            )
        return PluralText(
            "{count:,} message that looks like spam was moved out of Junk. Is it good mail?",
            "{count:,} messages that look like spam were moved out of Junk. Are they good mail?",
            len(self.message_ids),
        )


@dataclass(frozen=True, slots=True)
class Status:
    activity: Activity
    accounts: tuple[AccountStatus, ...]
    threshold: float
    spam_count: int
    ham_count: int
    spam_needed: int  # while this or `ham_needed` is positive, the classifier moves nothing
    ham_needed: int
    moved_today: int
    is_ready: bool = True  # false while no examples are needed means that training is running
    pending_relabel: PendingRelabel | None = None
    error: ChaffinchError | None = None  # from background work that is not specific to an account
