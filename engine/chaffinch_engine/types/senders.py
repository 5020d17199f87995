"""Sender authentication, message categories, reputation and address books."""

from enum import StrEnum
from typing import NamedTuple

from chaffinch_engine.types.text import Text


class AddressBook(NamedTuple):
    """One imported address book file."""

    id: int
    name: str  # the file name
    imported_at: float
    address_count: int


UNSUBSCRIBE_GRACE_SECONDS = 3 * 86_400  # Gmail and Yahoo give bulk senders two days


class AuthenticationStatus(StrEnum):
    """The provider's authentication result for the From address. The values are stored."""

    PASSED = "proven"
    UNALIGNED = "unproven"  # checked, but no passing result is aligned with the From domain
    FAILED = "failed"
    UNCHECKED = "unchecked"  # no results were recorded, or the check did not complete


class MessageCategory(StrEnum):
    """Part of the reputation key, together with the List-Id. The values are stored."""

    PERSONAL = "letter"  # none of the others
    TRANSACTIONAL = "notice"  # a receipt, code or booking, even with an unsubscribe header
    DSN = "report"  # a bounce or a read receipt
    BULK = "bulk"  # a newsletter or a promotion
    LIST_POST = "post"  # to a discussion list
    REWRITTEN_LIST_POST = "relayed"  # a list post whose From was rewritten to the list's address

    @property
    def is_list_post(self) -> bool:
        return self in (MessageCategory.LIST_POST, MessageCategory.REWRITTEN_LIST_POST)

    @property
    def is_bulk(self) -> bool:
        return self is MessageCategory.BULK or self.is_list_post


class Reputation(StrEnum):
    """A sender's reputation in the user's mail. Each code has a weight in `policy.weights`."""

    PRIVATE_REPLY = "private-reply"
    UNVERIFIED = "unverified"
    CORRESPONDENT = "correspondent"
    CONTACT = "contact"
    JUNKED_THREAD = "junked-thread"
    JUNKED_MAILING = "junked-mailing"
    MIXED_SOURCE = "mixed-source"
    JUNKED_SENDER = "junked-sender"
    REGULAR_SENDER = "regular-sender"
    WELL_KNOWN_DOMAIN = "well-known-domain"
    KNOWN_DOMAIN = "known-domain"
    NON_MAILING = "non-mailing"
    OCCASIONAL_SENDER = "occasional-sender"
    PUBLIC_REPLY = "public-reply"
    UNAUTHENTICATED_SENDER = "unauthenticated-sender"
    SELF_LINKED_TRANSACTIONAL = "linked-notice"
    JUNKED_NAME = "junked-name"
    UNKNOWN_SENDER = "stranger"

    @property
    def is_trusted(self) -> bool:
        return self in _TRUSTED_REPUTATIONS

    @property
    def is_junked(self) -> bool:
        return self in _JUNKED_REPUTATIONS

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self]


_TRUSTED_REPUTATIONS = frozenset(
    {
        Reputation.PRIVATE_REPLY,
        Reputation.CORRESPONDENT,
        Reputation.CONTACT,
        Reputation.REGULAR_SENDER,
        Reputation.WELL_KNOWN_DOMAIN,
        Reputation.KNOWN_DOMAIN,
        Reputation.OCCASIONAL_SENDER,
        Reputation.UNAUTHENTICATED_SENDER,
    }
)
_JUNKED_REPUTATIONS = frozenset(
    {
        Reputation.JUNKED_THREAD,
        Reputation.JUNKED_MAILING,
        Reputation.JUNKED_SENDER,
        Reputation.JUNKED_NAME,
    }
)
_DESCRIPTIONS = {
    Reputation.PRIVATE_REPLY: Text("it answers a message that you sent"),
    Reputation.UNVERIFIED: Text("its sender could not be verified"),
    Reputation.CORRESPONDENT: Text("you have written to this sender"),
    Reputation.CONTACT: Text("the sender is in your address book"),
    Reputation.JUNKED_THREAD: Text("it follows up a message that you junked"),
    Reputation.JUNKED_MAILING: Text("you have junked this sender's mailings"),
    Reputation.MIXED_SOURCE: Text("both good mail and spam come this way"),
    Reputation.JUNKED_SENDER: Text("you have junked this sender's mail"),
    Reputation.REGULAR_SENDER: Text("you keep this sender's mail"),
    Reputation.WELL_KNOWN_DOMAIN: Text("it was sent from a well-known domain"),
    Reputation.KNOWN_DOMAIN: Text("you keep other mail from this domain"),
    Reputation.NON_MAILING: Text("you have junked only this sender's mailings"),
    Reputation.OCCASIONAL_SENDER: Text("you have kept mail from this sender"),
    Reputation.PUBLIC_REPLY: Text("it answers a message that you sent to a public list"),
    Reputation.UNAUTHENTICATED_SENDER: Text("you have kept mail from this address"),
    Reputation.SELF_LINKED_TRANSACTIONAL: Text(
        "it is a receipt or notice that links to its sender's own site"
    ),
    Reputation.JUNKED_NAME: Text("you have junked mail under this name"),
    Reputation.UNKNOWN_SENDER: Text("you have no history with this sender"),
}
