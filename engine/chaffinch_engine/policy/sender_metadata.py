"""A message's sender metadata. It is stored, so it must depend on the message alone."""

import re
from typing import NamedTuple, Self

from chaffinch_engine.mail.domains import get_address_domain, get_organizational_domain
from chaffinch_engine.mail.message import Message
from chaffinch_engine.policy.authentication import AuthenticationChecks
from chaffinch_engine.policy.categories import categorize_message, get_list_address
from chaffinch_engine.policy.known_domains import KnownDomains
from chaffinch_engine.policy.lookalikes import normalize_name
from chaffinch_engine.policy.phishing import find_warnings
from chaffinch_engine.types.senders import MessageCategory
from chaffinch_engine.types.warnings import SenderWarning

_MAX_FIELD_LENGTH = 300
_MAX_LINK_COUNT = 30
# As in a browser, a backslash ends the authority and the host follows its last "@".
_LINK_HOST = re.compile(r"\s*(?:https?://(?:[^/\\?#]*@)?|mailto:[^@?]*@)([^/\\?#:\s]+)")
_HOST_NAME = re.compile(r"(?<![\w.@-])[\w-]++(?:\.[\w-]++)++(?!@)")  # not part of an address
_SUBADDRESS = re.compile(r"\+[^@]*")


class SenderMetadata(NamedTuple):
    sender: str
    name: str  # the display name, normalized by `normalize_name`
    organizational_domain: str
    list_id: str
    list_address: str
    category: MessageCategory
    can_unsubscribe: bool
    links_to_sender_domain: bool  # and has a pass or a Received header for that domain
    account_id: int | None  # None for a file
    static_warnings: tuple[SenderWarning, ...] = ()  # the warnings that depend on the message alone
    reply_to: str = ""  # an organizational domain or an address: see `_normalize_reply_to`
    checks: AuthenticationChecks = AuthenticationChecks()

    @classmethod
    def from_message(
        cls, message: Message, domains: KnownDomains, account_id: int | None = None
    ) -> Self:
        fields = dict(message.headers)
        sender = message.sender[-_MAX_FIELD_LENGTH:]
        domain = get_organizational_domain(get_address_domain(sender))
        checks, category = (
            AuthenticationChecks.from_message(message),
            categorize_message(message, fields),
        )
        links_to_sender_domain = (
            bool(domain)
            and _has_link_to(domain, message)
            and (checks.has_pass or _has_hop_at(domain, message))
        )
        return cls(
            sender=sender,
            name=normalize_name(message.sender_name[:_MAX_FIELD_LENGTH]),
            organizational_domain=domain,
            list_id=message.list_id[:_MAX_FIELD_LENGTH],
            list_address=get_list_address(fields),
            category=category,
            can_unsubscribe="list-unsubscribe" in fields,
            links_to_sender_domain=links_to_sender_domain,
            account_id=account_id,
            static_warnings=find_warnings(message, domains),
            reply_to=_normalize_reply_to(message, category),
            checks=checks,
        )


def _normalize_reply_to(message: Message, category: MessageCategory) -> str:
    """Return the organizational domain of Reply-To if it differs from the sender's.

    Within the sender's domain, return the address without its "+tag" for personal mail, as another
    mailbox at a free-mail domain is another person. Return "" otherwise, and for list posts.
    """
    if category.is_list_post or not message.reply_to:
        return ""
    address = message.reply_to[-_MAX_FIELD_LENGTH:]
    domain = get_organizational_domain(get_address_domain(address))
    if domain != get_organizational_domain(get_address_domain(message.sender)):
        return domain
    address = _SUBADDRESS.sub("", address)
    return (
        address
        if category is MessageCategory.PERSONAL and address != _SUBADDRESS.sub("", message.sender)
        else ""
    )


def _has_link_to(domain: str, message: Message) -> bool:
    matches = (_LINK_HOST.match(link.target.lower()) for link in message.links[:_MAX_LINK_COUNT])
    return any(match and get_organizational_domain(match[1]) == domain for match in matches)


def _has_hop_at(domain: str, message: Message) -> bool:
    return any(
        get_organizational_domain(host) == domain
        for name, value in message.headers
        if name == "received"
        for host in _HOST_NAME.findall(value[:_MAX_FIELD_LENGTH].partition(" for ")[0].lower())
    )
