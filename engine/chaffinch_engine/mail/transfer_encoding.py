"""Lenient base64 decoding of corrupt or truncated content."""

import binascii
import re
from itertools import takewhile

_BASE64_CHARACTERS = re.compile(rb"[A-Za-z0-9+/]+")
_BASE64_START = re.compile(rb"\s*+(?:[A-Za-z0-9+/=]{40}|[A-Za-z0-9+/]++(?:=|\n|\Z))")


def is_probably_base64(data: bytes) -> bool:
    """Return False for plain text: gateways and archives decode a part but keep its header."""
    prefix = data[:400]
    return bool(_BASE64_START.match(data)) or (prefix.isascii() and b" " not in prefix)


def decode_base64(data: bytes) -> bytes:
    # Padding is followed by either another base64 chunk or a mailing list's footer.
    first, *remaining_chunks = data.split(b"=")
    chunks = [first, *takewhile(lambda chunk: b" " not in chunk.rstrip(), remaining_chunks)]
    encoded_chunks = (b"".join(_BASE64_CHARACTERS.findall(chunk)) for chunk in chunks)
    return b"".join(
        binascii.a2b_base64((encoded[:-1] if len(encoded) % 4 == 1 else encoded) + b"==")
        for encoded in encoded_chunks
        if len(encoded) > 1
    )
