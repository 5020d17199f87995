"""Events that the engine emits to the front ends."""

from dataclasses import dataclass
from typing import NamedTuple

from chaffinch_engine.types.warnings import WarningCode


@dataclass(frozen=True, slots=True)
class StatusChanged:
    """An account's activity, error or progress changed."""


@dataclass(frozen=True, slots=True)
class DataChanged:
    """Messages, labels, rules or settings changed, in this process or another."""


@dataclass(frozen=True, slots=True)
class SpamMoved:
    """Chaffinch automatically moved `message_ids` to Junk."""

    address: str
    message_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MailMovedFromJunk:
    """Chaffinch automatically moved `message_ids` out of Junk."""

    address: str
    message_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class FalsePositivesSuspected:
    """`message_ids` arrived in Junk and were not moved, but are probable ham or expected mail."""

    address: str
    message_ids: tuple[int, ...]


class RaisedWarning(NamedTuple):
    message_id: int
    codes: tuple[WarningCode, ...]
    is_in_junk: bool


@dataclass(frozen=True, slots=True)
class WarningsRaised:
    """New messages have warnings. Each message is announced once."""

    address: str
    warnings: tuple[RaisedWarning, ...]


MailEvent = SpamMoved | MailMovedFromJunk | FalsePositivesSuspected | WarningsRaised
Event = StatusChanged | DataChanged | MailEvent
