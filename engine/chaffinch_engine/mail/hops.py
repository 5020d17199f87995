"""Parses Received headers."""

import re
from collections.abc import Sequence
from functools import lru_cache

from chaffinch_engine.mail.domains import strip_public_suffix

_HOP = re.compile(r"(from (\S++).{0,300}?) by ([^\s;]{1,255})")
_PRIVATE = r"127\.|10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|(?i:ipv6:)?::1[\])]"
_PRIVATE_ADDRESS = re.compile(rf"[\[(](?:{_PRIVATE})")
_PUBLIC_ADDRESS = re.compile(
    rf"(?:[\[(]|^from )(?!{_PRIVATE})(?:\d+\.\d+\.|(?i:ipv6:)?[0-9a-fA-F]*:)"
)
_RECEIVER = re.compile(r"(?:^| )by ([^\s;]{1,255})")
_COMMENT = re.compile(r"\([^()]*\)")
_PROTOCOL = re.compile(r"\swith\s+([^\s;]+)")
_AUTHENTICATED_PROTOCOL = re.compile(r"(?:e|utf8)smtps?a")


# Authentication, sender metadata and route features all parse the same headers.
@lru_cache(maxsize=256)
def get_external_client(received: str) -> str:
    """Return the from-clause of `received` if the hop is between organizations, else ""."""
    hop = _HOP.match(received)
    if hop is None or _is_private(hop[1]):
        return ""
    sender, receiver = (strip_public_suffix(host.lower()).split(".") for host in (hop[2], hop[3]))
    # Microsoft relays mail between outlook.com and outlook.office365.com.
    return "" if sender[-1] in receiver or receiver[-1] in sender[-2:] else hop[1]


@lru_cache(maxsize=16)
def is_local(received: str) -> bool:
    """Return whether the hop is internal. A hop between a provider's customers is public."""
    hop = _HOP.match(received)
    if hop is None:
        return True
    if _PUBLIC_ADDRESS.search(hop[1]):
        return False
    return "." not in hop[2] or not get_external_client(received)


def get_receiving_host(received: str) -> str:
    """Return the name of the host that wrote the header."""
    match = _RECEIVER.search(received)
    return match[1].lower() if match else ""


def is_authenticated_submission(received_headers: Sequence[str]) -> bool:
    """Whether the provider's server accepted the message after SMTP AUTH (RFC 3848).

    Only the topmost public hop counts, as the sender wrote those below it.
    """
    border = next((value for value in received_headers if not is_local(value)), None)
    return any(map(_is_authenticated_hop, [border] if border else received_headers))


def _is_authenticated_hop(received: str) -> bool:
    """The client's HELO name can contain a "with" clause, so every such clause must agree."""
    protocols = _PROTOCOL.findall(_COMMENT.sub("", received.lower()))
    return bool(protocols) and all(map(_AUTHENTICATED_PROTOCOL.fullmatch, protocols))


def _is_private(client: str) -> bool:
    """Return whether `client` has only private IP addresses. A HELO address alone can be false."""
    return bool(_PRIVATE_ADDRESS.search(client)) and not _PUBLIC_ADDRESS.search(client)
