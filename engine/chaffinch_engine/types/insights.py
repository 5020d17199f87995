"""Aggregates and history entries for the charts and the Review page."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.messages import MessageRow
from chaffinch_engine.types.moves import MoveReason


class ScoredMessage(NamedTuple):
    id: int
    probability: float  # leave-one-out: computed without this message's label
    is_spam: bool  # the label or, if there is none, whether the message is in Junk
    is_presumed_ham: bool = False  # unread, unlabelled and outside Junk


class DailyMoveCounts(NamedTuple):
    day: date
    auto_junked: int = 0  # moved to Junk by the classifier
    false_negatives: int = 0  # spam that the user moved to Junk
    false_positives: int = 0  # auto-junked messages that the user moved back
    reverted: int = 0  # auto-junked messages that Chaffinch moved back
    provider_false_positives: int = 0  # junked by the provider and moved out by the user
    restored: int = 0  # junked by the provider and moved out by Chaffinch
    by_rule: int = 0  # moved by a rule or an unsubscription; not included in `auto_junked`


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    moved_at: float
    reason: MoveReason
    source: str  # empty if only the destination of a user's move was observed
    target: str
    probability: float | None  # at the time of the move
    rule: str  # text of the deciding rule or of the restore reason
    message: MessageRow
    address: str  # of the account
    to_junk: bool
    # At the time of the move; None unless the move was automatic.
    verdict_source: VerdictSource | None


@dataclass(frozen=True, slots=True)
class MessageCluster:
    """Similar unlabelled messages, the most representative first."""

    message_ids: tuple[int, ...]
    is_suspected_campaign: bool
