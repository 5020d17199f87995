"""Walks a MIME tree, and collects its displayed text, alternative text and attachments."""

import binascii
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from fast_mail_parser import ParseError, PyLazyMimePart, parse_email_tree

from chaffinch_engine.mail.charsets import decode_text
from chaffinch_engine.mail.headers import decode_words, find_declared_charset
from chaffinch_engine.mail.message import Attachment
from chaffinch_engine.mail.smime import read_signed_content
from chaffinch_engine.mail.transfer_encoding import decode_base64, is_probably_base64

MAX_DEPTH = 20
MAX_PARTS = 200

_TRANSFER_ENCODING = re.compile(rb"\ncontent-transfer-encoding", re.IGNORECASE)
_INDENTED_PART = re.compile(
    rb"(\n--.+\n|\n(?i:content-type: *message/rfc822)(?:.*\n){1,9}?\n)(?=[ \t])"
)
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]++\n")  # gateways pad lines of quoted-printable
_HTML_START = re.compile(r"\s*<(?:!doctype|html|body)", re.IGNORECASE)
_SIGNED_TYPES = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_UNDECODED_HEADER = "x-undecoded-transfer-encoding"


class TextPart(NamedTuple):
    content: str
    is_html: bool
    is_displayed: bool


@dataclass(slots=True)
class MimeParts:
    texts: list[TextPart] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    enclosed_message: bytes = b""  # a whole message attached at the top level


def read_parts(entity: bytes) -> MimeParts:
    """`entity` is the message's Content- headers, a blank line and its body."""
    entity = _PADDED_SOFT_BREAK.sub(b"=\n", entity)
    try:
        return _parse_entity(entity)
    except ParseError:
        pass
    try:
        return _parse_entity(_sanitize_entity(entity))
    except ParseError:
        return MimeParts([_decode_as_single_part(entity)], types=["text/plain"])


def _sanitize_entity(entity: bytes) -> bytes:
    """Work around two ParseError causes: truncated base64, and a part that starts with a space."""
    entity = _TRANSFER_ENCODING.sub(b"\n" + _UNDECODED_HEADER.encode(), entity)
    return _INDENTED_PART.sub(rb"\1\n", entity)


def _parse_signed_entity(entity: bytes) -> PyLazyMimePart:
    """Parse S/MIME signed content, which has its own line endings and is often truncated."""
    entity = _PADDED_SOFT_BREAK.sub(b"=\n", b"mime-version: 1.0\n" + entity.replace(b"\r\n", b"\n"))
    return parse_email_tree(_sanitize_entity(entity), mode="lazy")


def _parse_entity(entity: bytes) -> MimeParts:
    parts = MimeParts()
    root = parse_email_tree(entity, mode="lazy")
    _collect_parts(root, parts, depth=0, is_displayed=True)
    if enclosed := next((child.content for child in root.children if child.is_message), None):
        parts.enclosed_message = enclosed.replace(
            _UNDECODED_HEADER.encode(), b"Content-Transfer-Encoding"
        )
    if not parts.texts and not parts.attachments:
        # No boundary was found, or MAX_DEPTH or MAX_PARTS was reached.
        parts.texts.append(_decode_as_single_part(entity))
    return parts


def _decode_as_single_part(entity: bytes) -> TextPart:
    text = decode_text(
        entity.partition(b"\n\n")[2], find_declared_charset(entity.decode("latin-1"))
    )
    return TextPart(text, is_html=bool(_HTML_START.match(text)), is_displayed=True)


def _collect_parts(part: PyLazyMimePart, parts: MimeParts, depth: int, is_displayed: bool) -> None:
    if depth > MAX_DEPTH or len(parts.types) >= MAX_PARTS:
        return
    content_type = part.content_type
    parts.types.append(content_type)
    if part.children:
        if part.filename:
            parts.attachments.append(_create_attachment(part))
        displayed_child = (
            _select_alternative(part) if content_type == "multipart/alternative" else None
        )
        for child in part.children:
            _collect_parts(
                child,
                parts,
                depth + 1,
                is_displayed and (displayed_child is None or child is displayed_child),
            )
    elif _is_body_text(part):
        parts.texts.append(
            TextPart(_decode_part_text(part), content_type == "text/html", is_displayed)
        )
    elif content_type in _SIGNED_TYPES and (entity := read_signed_content(_decode_content(part))):
        _collect_parts(_parse_signed_entity(entity), parts, depth + 1, is_displayed)
    elif not content_type.startswith("multipart/"):
        parts.attachments.append(_create_attachment(part))


def _create_attachment(part: PyLazyMimePart) -> Attachment:
    name = part.filename
    if not name.isascii() and max(name) <= "\xff":  # the parser reads raw 8-bit names as Latin-1
        name = decode_text(name.encode("latin-1"))
    return Attachment(decode_words(name), part.content_type)


def _is_body_text(part: PyLazyMimePart) -> bool:
    is_text = part.content_type.startswith("text/") or "/" not in part.content_type
    return is_text and part.disposition != "attachment"


def _select_alternative(part: PyLazyMimePart) -> PyLazyMimePart | None:
    """Return the last HTML or multipart child, as clients do. With only plain text, return None."""
    candidates = (
        child
        for child in reversed(part.children)
        if (child.children and not child.is_message)
        or (child.content_type == "text/html" and child.encoded_size)
    )
    return next(candidates, None)


def _decode_part_text(part: PyLazyMimePart) -> str:
    text = decode_text(
        _decode_content(part), find_declared_charset(_get_header(part, "content-type"))
    )
    return text.replace("\r\n", "\n") if "\r" in text else text


def _decode_content(part: PyLazyMimePart) -> bytes:
    data = part.content or b""
    encoding = _get_header(part, _UNDECODED_HEADER).lower()
    if "base64" in encoding and is_probably_base64(data):
        return decode_base64(data)
    return binascii.a2b_qp(data) if "quoted-printable" in encoding else data


def _get_header(part: PyLazyMimePart, header_name: str) -> str:
    for name, values in part.headers.items():
        if name.lower() == header_name:
            return values[0]
    return ""
