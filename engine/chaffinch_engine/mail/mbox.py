"""Splits an mbox of any size into its messages."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from chaffinch_engine.mail.truncation import MAX_FILE_BYTES

_CHUNK_SIZE = 1024 * 1024
_MAX_SEPARATOR_LENGTH = 2048
# Requires a sender, a time, a year and a following header, to exclude body text that starts with
# "From ". Some exporters write no date, and only "-" as the sender.
_SEPARATOR = re.compile(
    rb"\nFrom (?:(?=[^\n]{1,900}? \d?\d:\d\d)(?=[^\n]{0,900}? \d{4})[^\n]{1,998}"
    rb"|(?:-|MAILER-DAEMON|[^\s@]{1,99}@\S{1,99})? ?)\n"
    rb"(?=[!-9;-~]{1,200}:|>From )"
)
_ESCAPED_FROM = re.compile(rb"\n>(>*From )")


def is_mbox(prefix: bytes) -> bool:
    return (
        prefix[:64].lstrip(b"\xef\xbb\xbf\xff\xfe\0\r\n").replace(b"\0", b"").startswith(b"From ")
    )


def split_mbox(file: BinaryIO, prefix: bytes) -> Iterator[bytes]:
    """Yield the first MAX_FILE_BYTES of each message. `prefix` is the first bytes of `file`."""
    is_utf16 = prefix.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    pending = b""
    # Universal newline mode converts line endings to LF, also across chunk boundaries.
    with io.TextIOWrapper(file, "utf-16" if is_utf16 else "latin-1", "ignore") as text:
        while chunk := text.read(_CHUNK_SIZE):
            data = chunk.encode("utf-8" if is_utf16 else "latin-1")
            *complete, pending = _SEPARATOR.split(pending + data)
            yield from (_unescape_from_lines(message) for message in complete if message.strip())
            if len(pending) > MAX_FILE_BYTES + _MAX_SEPARATOR_LENGTH:
                pending = pending[:MAX_FILE_BYTES] + pending[-_MAX_SEPARATOR_LENGTH:]
    yield _unescape_from_lines(pending)


def _unescape_from_lines(message: bytes) -> bytes:
    return _ESCAPED_FROM.sub(rb"\n\1", message[:MAX_FILE_BYTES])
