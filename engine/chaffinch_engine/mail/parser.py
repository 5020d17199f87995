"""Parses a truncated message into a `Message`."""

import re
from contextlib import suppress
from itertools import filterfalse

from chaffinch_engine.mail.authentication import parse_authentication
from chaffinch_engine.mail.headers import (
    Fields,
    decode_words,
    find_referenced_ids,
    parse_fields,
    parse_mailboxes,
    split_header,
)
from chaffinch_engine.mail.hops import is_local
from chaffinch_engine.mail.html_text import render_html
from chaffinch_engine.mail.message import Link, Message
from chaffinch_engine.mail.parts import TextPart, read_parts
from chaffinch_engine.mail.truncation import MAX_READ_BYTES, truncate_message
from chaffinch_engine.types.errors import UnreadableMessageError

# Each starts with a literal, which the regular expression engine finds ten times faster.
_URL_END = r"""[^\s<>"'\u3000-\u303f\uff00-\uffef]+"""
_URL = re.compile(rf"://(?:(?<=(?i:http)://)|(?<=(?i:http(s))://)){_URL_END}")
_BARE_URL = re.compile(rf"www\.(?<![/a-zA-Z.]www\.){_URL_END}")
_WORD = re.compile(r"\w+")
_PUNCTUATION_TO_SPACES = re.sub(rb"[^\w\x80-\xff]", b" ", bytes(range(256)))
_CONTENT_FIELDS = ("content-type", "content-transfer-encoding", "content-disposition")


def parse_message(truncated_message: bytes) -> Message:
    """Parse a message. If the provider's spam filter wrapped it in a report, parse the original."""
    message, enclosed = _parse_outer_message(truncated_message)
    # A wrapper with only local hops cannot have been created by the sender.
    if enclosed and all(is_local(value) for name, value in message.headers if name == "received"):
        with suppress(UnreadableMessageError):
            original, _ = _parse_outer_message(truncate_message(enclosed))
            if original.sender == message.sender:
                return original
    return message


def _parse_outer_message(truncated_message: bytes) -> tuple[Message, bytes]:
    header, body = split_header(truncated_message[:MAX_READ_BYTES])
    fields = parse_fields(header, body)
    first_values = dict(reversed(fields))
    content_header = "".join(
        f"\n{name}: {first_values[name]}" for name in _CONTENT_FIELDS if name in first_values
    )
    parts = read_parts(f"mime-version: 1.0{content_header}\n\n".encode() + body)
    text, hidden_text, links = _render_text_parts(parts.texts)
    sender_name, sender = next(
        iter(parse_mailboxes(first_values.get("from", ""))), (first_values.get("from", ""), "")
    )
    list_header = decode_words(first_values.get("list-id", ""))
    authentication, result_headers = parse_authentication(fields)
    message = Message(
        headers=tuple(
            [(field[0], decode_words(field[1])) if "=?" in field[1] else field for field in fields]
        ),
        subject=decode_words(first_values.get("subject", "")),
        sender=sender,
        sender_name=decode_words(sender_name),
        recipients=_parse_recipients(fields),
        list_id=list_header.rpartition("<")[2].partition(">")[0].strip().lower(),
        authentication=authentication,
        result_headers=result_headers,
        reply_to=next(
            (address for _, address in parse_mailboxes(first_values.get("reply-to", ""))), ""
        ),
        text=text,
        hidden_text=hidden_text,
        markup="\n".join(
            part.content for part in parts.texts if part.is_html and part.is_displayed
        ),
        links=tuple(links),
        attachments=tuple(parts.attachments),
        part_types=tuple(parts.types),
        referenced_ids=find_referenced_ids(fields, body),
        size=len(truncated_message),
    )
    return message, parts.enclosed_message


def _parse_recipients(fields: Fields) -> tuple[str, ...]:
    values = [value for name, value in fields if name in ("to", "cc")]
    return tuple({address: None for value in values for _, address in parse_mailboxes(value)})


def _render_text_parts(texts: list[TextPart]) -> tuple[str, str, list[Link]]:
    visible_texts, alternative_texts, hidden_texts, links = [], [], [], []
    for part in texts:
        text, hidden_text, anchors = (
            render_html(part.content) if part.is_html else (part.content, "", [])
        )
        if part.is_displayed:
            visible_texts.append(text.strip("\n").rstrip())
            hidden_texts.append(hidden_text)
            links += anchors + _find_text_links(text, anchors)
        else:
            alternative_texts.append(text)
    visible_text = "\n\n".join(filter(None, visible_texts))
    if alternative_texts:
        hidden_texts.append(
            _find_extra_words(visible_text, _URL.sub("", "\n".join(alternative_texts)))
        )
    return visible_text, "\n".join(filter(None, hidden_texts)), links


def _find_extra_words(visible_text: str, other_text: str) -> str:
    """Return the words of `other_text` that are not in `visible_text`."""
    # Splitting is several times faster than `_WORD.findall`, and eliminates most words.
    known_words = {"http", "https", *_split_at_ascii_punctuation(visible_text)}
    words = _WORD.findall(
        " ".join(filterfalse(known_words.__contains__, _split_at_ascii_punctuation(other_text)))
    )
    if words:
        known_words.update(_WORD.findall(" ".join(filterfalse(str.isascii, known_words))))
    return " ".join(filterfalse(known_words.__contains__, words))


def _split_at_ascii_punctuation(text: str) -> list[str]:
    return text.encode(errors="replace").translate(_PUNCTUATION_TO_SPACES).decode().split()


def _find_text_links(text: str, anchors: list[Link]) -> list[Link]:
    """Return the URLs in `text`, except those that are the label of one of `anchors`."""
    urls = [("https" if url[1] else "http") + url[0] for url in _URL.finditer(text)]
    labels = {anchor.text for anchor in anchors}
    return [
        Link(url, f"http://{url}" if url[0] == "w" else url)
        for raw_url in urls + _BARE_URL.findall(text)
        if (url := raw_url.rstrip(".,;:!?)]")) not in labels
    ]
