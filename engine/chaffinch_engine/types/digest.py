"""The daily digest, which the window calls the daily summary."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from chaffinch_engine.types.warnings import SenderWarning


class DigestItem(NamedTuple):
    """The strings come from the message and are untrusted."""

    message_id: int
    sender: str
    sender_name: str
    subject: str
    received: float
    warnings: tuple[SenderWarning, ...]
    is_in_junk: bool


@dataclass(frozen=True, slots=True)
class Digest:
    address: str
    day: date
    since: float  # the start of the period of the two counts
    warned: tuple[DigestItem, ...]
    suspected_false_positives: tuple[DigestItem, ...]
    restored: tuple[DigestItem, ...]
    auto_junked_count: int  # this count and the next exclude the listed messages
    provider_junked_count: int

    @property
    def items(self) -> tuple[DigestItem, ...]:
        return *self.warned, *self.suspected_false_positives, *self.restored


class DigestHeader(NamedTuple):
    """What a digest in the mailbox tells every computer about itself."""

    token: str  # random
    day: date
    listed_keys: tuple[str, ...]  # the header key of each item


class DigestReport(NamedTuple):
    digest: Digest
    subject: str
    text: str
    is_written: bool  # a digest for `digest.day` has been appended to the Inbox
