"""Parses header fields, encoded words, addresses and Message-IDs.

The MIME library's header parser loses the address in `Byron, Ada <ada@example.com>`, raw 8-bit
text, and a character split between two encoded words. The stdlib parser takes 35 times as long.
"""

import binascii
import re
from collections.abc import Callable
from functools import cache
from itertools import groupby

from chaffinch_engine.mail.charsets import decode_text, detect_charset, is_ascii_superset
from chaffinch_engine.mail.transfer_encoding import decode_base64

Fields = list[tuple[str, str]]

_FOLD = re.compile(r"\n[ \t]+")
_FIELD = re.compile(r"^([!-9;-~]+)[ \t]*:[ \t]*(.*)", re.MULTILINE)
_HEADER_LINE = re.compile(rb"[ \t]|[!-9;-~]+[ \t]*:")
_ENCODED_WORD = re.compile(r"=\?([^?\s]+)\?([bBqQ])\?([^?]*)\?=(?:\s+(?==\?))?")
# Each ISO-2022-JP word ends with this escape, and WHATWG treats consecutive escapes as an error.
_REDUNDANT_ESCAPE = re.compile(rb"\x1b\([BJ](?=\x1b)")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE | re.ASCII)
_PLAIN_MAILBOX = re.compile(  # fast path for most headers, at a fifth of the cost
    r'(?:"([^"\\]*+)" ?|([\w .-]*+))<([\w.+@-]+)>|([\w.+-]++@[\w.-]+)'
)
_ADDRESS_TOKEN = re.compile(
    r'"(?P<quoted>(?:[^"\\]|\\.){0,300}+)"|\((?P<comment>[^()]*)\)|<(?P<angled>[^<>]*)>'
    r'|(?P<end>[,;:]|\Z)|(?P<word>=\?[^?\s]+\?\w\?[^?]*\?=|[^"(<,;:\s]+)'
)


def split_header(truncated_message: bytes) -> tuple[bytes, bytes]:
    """Return the header and the body. Lines after the last field are body, blank line or not."""
    header, separator, body = truncated_message.partition(b"\n\n")
    end = len(header)
    while (start := header.rfind(b"\n", 0, end)) >= 0 and not _HEADER_LINE.match(header, start + 1):
        end = start
    return (
        (header, body)
        if end == len(header)
        else (header[:end], header[end + 1 :] + separator + body)
    )


def parse_fields(header: bytes, body: bytes) -> Fields:
    """Return lowercase names and unfolded values, in order. Encoded words are not decoded."""
    if header.isascii() and b"\x1b" not in header:
        text = header.decode()
    else:
        get_charset = cache(lambda: _get_message_charset(header + b"\n\n" + body))
        text = "\n".join([_decode_line(line, get_charset) for line in header.split(b"\n")])
    text = _FOLD.sub(" ", text)
    return [(name.lower(), value.rstrip()) for name, value in _FIELD.findall(text)]


def _decode_line(line: bytes, get_charset: Callable[[], str]) -> str:
    """Decode `line` as UTF-8 (RFC 6532), falling back to the charset of the body."""
    if b"\x1b" in line and line.isascii():
        return decode_text(line, "iso-2022-jp")
    try:
        return line.decode()
    except UnicodeDecodeError:
        return decode_text(line, get_charset())


def _get_message_charset(message: bytes) -> str:
    label = find_declared_charset(message.decode("latin-1"))
    return label if is_ascii_superset(label) else detect_charset(message)


def find_declared_charset(text: str) -> str:
    match = _CHARSET.search(text)
    return match[1].lower() if match else ""


def decode_words(value: str) -> str:
    """Decode RFC 2047 words. Adjacent words are joined first, as a character may span two."""
    if "=?" not in value:
        return value
    chunks: list[tuple[str, bytes]] = []
    position = 0
    for word in _ENCODED_WORD.finditer(value):
        if word.start() > position:
            chunks.append(("utf-8", value[position : word.start()].encode()))
        data = word[3].encode()
        data = decode_base64(data) if word[2] in "bB" else binascii.a2b_qp(data, header=True)
        chunks.append((word[1].lower().partition("*")[0], data))
        position = word.end()
    decoded = "".join(
        decode_text(_REDUNDANT_ESCAPE.sub(b"", b"".join(data for _, data in group)), charset)
        for charset, group in groupby(chunks, key=lambda chunk: chunk[0])
    )
    return " ".join((decoded + value[position:]).splitlines())


def parse_mailboxes(value: str) -> list[tuple[str, str]]:
    """Return (display name, lowercase address) pairs. An address inside a name is not parsed."""
    if match := _PLAIN_MAILBOX.fullmatch(value):
        return [((match[1] or match[2] or "").strip(), (match[3] or match[4]).lower())]
    results = []
    names: list[str] = []
    angle_address = bare_address = ""
    for token in _ADDRESS_TOKEN.finditer(value):
        token_type = token.lastgroup or ""
        text = token[token_type]
        if token_type == "angled":
            angle_address = text.rpartition(":")[2].strip()
        elif (
            token_type == "word" and "@" in text and not bare_address and not text.startswith("=?")
        ):
            bare_address = text
        elif token_type != "end":
            names.append(text.replace("\\", ""))
        elif angle_address or bare_address:
            name = " ".join([bare_address, *names] if angle_address and bare_address else names)
            results.append((name, (angle_address or bare_address).lower()))
            names, angle_address, bare_address = [], "", ""
    return results


_MAX_ID_COUNT = 12
_MESSAGE_ID_FIELDS = ("message-id", "in-reply-to", "x-original-message-id", "references")
_MESSAGE_ID = re.compile(r"<([^<>\s]{1,300})>")
# Starts with a literal, which the regular expression engine finds ten times faster.
_QUOTED_MESSAGE_ID = re.compile(r":(?<=(?i:message-id):)\s{0,9}<([^<>\s]{1,300})>")


def parse_rfc_message_ids(value: str) -> list[str]:
    return _MESSAGE_ID.findall(value) or value.split()[:1]


def find_referenced_ids(fields: Fields, body: bytes) -> tuple[str, ...]:
    """Return the IDs, most recent first. Bounces and read receipts cite theirs only in the body."""
    values = dict(reversed(fields))
    header_ids = [
        rfc_message_id
        for name in _MESSAGE_ID_FIELDS
        for rfc_message_id in reversed(parse_rfc_message_ids(values.get(name, "")))
    ]
    return tuple(
        dict.fromkeys([*header_ids[:_MAX_ID_COUNT], *find_quoted_ids(body.decode("latin-1"))])
    )


def find_quoted_ids(text: str) -> list[str]:
    return _QUOTED_MESSAGE_ID.findall(text)[:_MAX_ID_COUNT]
