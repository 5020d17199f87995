"""Detects the signals in a message. Their weights are fitted."""

import re
from collections.abc import Container

from chaffinch_engine.classifier.features.namespaces import OFFSETS, Namespace
from chaffinch_engine.classifier.features.structure import MAX_ITEMS, parse_host
from chaffinch_engine.mail.domains import get_address_domain, get_organizational_domain
from chaffinch_engine.mail.headers import parse_mailboxes
from chaffinch_engine.mail.message import Link, Message
from chaffinch_engine.types.signals import Signal

SIGNAL_INDICES = {
    signal: int(OFFSETS[Namespace.SIGNALS]) + position for position, signal in enumerate(Signal)
}

# Each is exceeded by at most 6 % of any large ham source, and by 18 % or more of some spam source.
_MAX_DISPLAY_NAME_LENGTH = 32
_MAX_HIDDEN_LENGTH, _MAX_HIDDEN_RATIO = 5000, 3
_MIN_TEXT_LENGTH = 200  # below it, a message with images counts as image-only

_HOMOGLYPHS = re.compile(r"[A-Za-z][\u0370-\u04ff]|[\u0370-\u04ff][A-Za-z]|[\U0001d400-\U0001d7ff]")
_DISPLAYED_HOST = re.compile(r"(?:https?://|(?=www\.))([\w.-]+\.[a-z]{2,})", re.IGNORECASE)
_IMAGE_TAG = re.compile(r"<img\b", re.IGNORECASE)


def detect_signals(message: Message, subject: str, free_mail: Container[str]) -> list[Signal]:
    """`subject` is without tags. `free_mail` holds the domains of free mail providers."""
    fields, links = dict(message.headers), message.links[:MAX_ITEMS]
    reply_addresses = _get_other_reply_addresses(message, fields)
    is_reply = "in-reply-to" in fields or "references" in fields
    max_hidden_length = max(_MAX_HIDDEN_LENGTH, _MAX_HIDDEN_RATIO * len(message.text))
    results = {
        Signal.UPPERCASE_SUBJECT: _is_mostly_uppercase(subject),
        Signal.EXCLAMATION_IN_SUBJECT: "!" in subject or "！" in subject,
        Signal.GAP_IN_SUBJECT: "    " in subject,
        Signal.EMPTY_SUBJECT: not subject,
        Signal.FAKE_REPLY: subject[:3].lower() == "re:" and not is_reply,
        Signal.REPLY: is_reply,
        Signal.QUOTED_TEXT: "\n>" in message.text,
        Signal.NO_DISPLAY_NAME: not message.sender_name,
        Signal.LONG_DISPLAY_NAME: len(message.sender_name) > _MAX_DISPLAY_NAME_LENGTH,
        Signal.NUMBERED_ADDRESS: message.sender.partition("@")[0][-2:].isdigit(),
        Signal.REPLY_TO_OTHER_DOMAIN: any(
            not _has_same_organizational_domain(
                get_address_domain(address), get_address_domain(message.sender)
            )
            for address in reply_addresses
        ),
        Signal.REPLY_TO_FREE_MAIL: any(
            get_address_domain(address) in free_mail for address in reply_addresses
        ),
        Signal.NO_RECIPIENT: not message.recipients,
        Signal.ADDRESSED_TO_SENDER: message.sender in message.recipients,
        Signal.AUTHENTICATION_FAILURE: message.authentication.indicates_forgery,
        Signal.MISMATCHED_LINK: any(map(_is_mismatched, links)),
        Signal.IP_ADDRESS_LINK: any(parse_host(link.target)[-1:].isdigit() for link in links),
        Signal.IMAGE_ONLY: len(message.text) < _MIN_TEXT_LENGTH and _has_image(message),
        Signal.HIDDEN_TEXT: message.hidden_text,
        Signal.MOSTLY_HIDDEN_TEXT: len(message.hidden_text) > max_hidden_length,
        Signal.HOMOGLYPHS: _HOMOGLYPHS.search(f"{subject} {message.sender_name}"),
    }
    return [signal for signal, result in results.items() if result]


def _get_other_reply_addresses(message: Message, fields: dict[str, str]) -> list[str]:
    """Return the Reply-To addresses other than From. Ignore list posts, as the list sets them."""
    if "reply-to" not in fields or "list-post" in fields:
        return []
    addresses = [address for _, address in parse_mailboxes(fields["reply-to"])[:MAX_ITEMS]]
    return [address for address in addresses if address != message.sender]


def _is_mostly_uppercase(subject: str) -> bool:
    """Count the letters, as `isupper` alone is true of Chinese text with one Latin capital."""
    return subject.isupper() and 2 * sum(map(str.isupper, subject)) > sum(map(str.isalpha, subject))


def _is_mismatched(link: Link) -> bool:
    displayed = link.text != link.target and _DISPLAYED_HOST.match(link.text)
    if not displayed or not (target := parse_host(link.target)):
        return False
    return not _has_same_organizational_domain(displayed[1].lower(), target)


def _has_image(message: Message) -> bool:
    has_image_part = any(part_type.startswith("image/") for part_type in message.part_types)
    return has_image_part or bool(_IMAGE_TAG.search(message.markup))


def _has_same_organizational_domain(host: str, other_host: str) -> bool:
    return host == other_host or get_organizational_domain(host) == get_organizational_domain(
        other_host
    )
