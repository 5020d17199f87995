"""Formats the header field that identifies a digest, and tells a digest from an imitation."""

import re
from datetime import date

from chaffinch_engine.mail.identity import HEADER_KEY_LENGTH
from chaffinch_engine.types.digest import DigestHeader

DIGEST_FIELD_NAME = "X-Chaffinch-Digest"
DIGEST_DOMAIN = "chaffinch.invalid"  # of the From address and the Message-ID

_HEADER_END = re.compile(rb"\n\r?\n")
_DIGEST_FIELD = re.compile(
    rb"\n%b:\s*(\d{4}-\d\d-\d\d)\s+(\w+)((?:\s+[0-9a-f]{%d}\b)*)"
    % (DIGEST_FIELD_NAME.encode(), HEADER_KEY_LENGTH),
    re.IGNORECASE,
)
# Delivery adds these above everything that the sender wrote. APPEND does not.
_TRACE_FIELD = re.compile(rb"\n(?:received|return-path|delivered-to)[ \t]*:", re.IGNORECASE)


def format_digest_field(header: DigestHeader) -> str:
    return " ".join((header.day.isoformat(), header.token, *header.listed_keys))


def parse_digest_header(raw: bytes, *, has_digest_keyword: bool = False) -> DigestHeader | None:
    """Return None unless `raw` is a digest that was appended by someone who can log in.

    A sender can copy any header field, but can neither set a keyword nor omit the trace fields.
    """
    header = b"\n" + _HEADER_END.split(raw, maxsplit=1)[0]
    match = _DIGEST_FIELD.search(header)
    if not match or (_TRACE_FIELD.search(header) and not has_digest_keyword):
        return None
    day, token, listed_keys = (group.decode() for group in match.groups())
    try:
        return DigestHeader(token, date.fromisoformat(day), tuple(listed_keys.split()))
    except ValueError:
        return None


def may_be_digest(identity_headers: bytes) -> bool:
    """Return whether a message must be downloaded for `parse_digest_header` to decide."""
    return f"@{DIGEST_DOMAIN}>".encode() in identity_headers
