"""A message hash that is stable across moves, UID resets and headers added by mail stores.

Identities are stored permanently, so the algorithm must not change.
"""

import hashlib
import re

from chaffinch_engine.mail.truncation import HASHED_BODY_BYTES, normalize_line_endings

IDENTITY_HEADERS = ("Message-ID", "Date", "From", "To", "Subject")
HEADER_KEY_LENGTH = 24

_IDENTITY_FIELD = re.compile(
    rb"\n(%b)[ \t]*:(.*(?:\n[ \t].*)*)" % "|".join(IDENTITY_HEADERS).encode(), re.IGNORECASE
)
_RECEIVED = re.compile(rb"\nreceived[ \t]*:(.*(?:\n[ \t].*)*)", re.IGNORECASE)


def compute_identity(truncated_message: bytes) -> str:
    """Return the header key followed by a hash of the Received headers and the body.

    The Received headers give two deliveries of the same spam different identities.
    """
    header, _, body = truncated_message.partition(b"\n\n")
    hops = b"".join(b"".join(_RECEIVED.findall(b"\n" + header)).split())
    return compute_header_key(header) + _compute_digest(hops + b"\n" + body[:HASHED_BODY_BYTES])


def compute_header_key(header_bytes: bytes) -> str:
    """Hash the IDENTITY_HEADERS, ignoring their order, folding and the case of their names."""
    header = normalize_line_endings(header_bytes).partition(b"\n\n")[0]
    fields = sorted(
        name.lower() + b":" + b"".join(value.split())
        for name, value in _IDENTITY_FIELD.findall(b"\n" + header)
    )
    return _compute_digest(b"\n".join(fields))


def _compute_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:HEADER_KEY_LENGTH]
