"""Renders a digest as plain text, and as a message. No I/O."""

from collections.abc import Sequence
from datetime import date, datetime
from email.message import EmailMessage
from email.policy import SMTP

from chaffinch_engine.mail.defanging import defang_text
from chaffinch_engine.mail.digest_header import (
    DIGEST_DOMAIN,
    DIGEST_FIELD_NAME,
    format_digest_field,
)
from chaffinch_engine.types.digest import Digest, DigestHeader, DigestItem
from chaffinch_engine.types.text import PluralText, Text, join_texts
from chaffinch_engine.types.translation import translate
from chaffinch_engine.types.warnings import format_warning

_MAX_ITEMS_PER_SECTION = 20
_MAX_FIELD_LENGTH = 100
_INDENT = "  "


def format_subject(digest: Digest, language: str) -> str:
    """Return a subject that contains no text from mail."""
    if digest.warned:
        subject: Text = PluralText(
            "Daily summary: {count:,} message may be a scam",
            "Daily summary: {count:,} messages may be scams",
            len(digest.warned),
        )
    elif digest.items:
        subject = PluralText(
            "Daily summary: {count:,} message to check",
            "Daily summary: {count:,} messages to check",
            len(digest.items),
        )
    else:
        subject = Text("Daily summary: nothing to check")
    return translate(subject, language)


def format_body(digest: Digest, language: str) -> str:
    sections = (
        (
            digest.warned,
            Text("Be careful with these messages"),
            Text(
                "Before you pay, reply or open a link, ask the sender in another way, "
                "such as by a phone number that you already have."
            ),
        ),
        (
            digest.suspected_false_positives,
            Text("In Junk, but worth a look"),
            Text("If you want one of these, move it from Junk to your Inbox."),
        ),
        (
            digest.restored,
            Text("Brought back from Junk"),
            Text("If one of these is spam, move it to Junk again."),
        ),
    )
    paragraphs: list[str] = []
    for items, heading, advice in sections:
        if items:
            paragraphs.append(join_texts([translate(heading, language).upper(), advice], "\n"))
            paragraphs += _format_items(items, language, shows_junk=items is digest.warned)
    paragraphs.append(_format_counts(digest))
    if digest.items:
        paragraphs.append(
            Text(
                "Chaffinch wrote this summary on your computer. It has no links and never asks "
                "for a password. Addresses and long numbers are altered so that they cannot be "
                "tapped. You can turn the summary off in Chaffinch's settings."
            )
        )
    return translate(join_texts(paragraphs, "\n\n"), language)


def compose_message(digest: Digest, header: DigestHeader, language: str, now: float) -> bytes:
    message = EmailMessage(SMTP)
    message["From"] = f"Chaffinch <summary@{DIGEST_DOMAIN}>"
    message["To"] = digest.address
    message["Subject"] = format_subject(digest, language)
    message["Date"] = datetime.fromtimestamp(now).astimezone()
    message["Message-ID"] = f"<{header.token}@{DIGEST_DOMAIN}>"
    message["Auto-Submitted"] = "auto-generated"
    message[DIGEST_FIELD_NAME] = format_digest_field(header)
    message.set_content(format_body(digest, language), cte="quoted-printable")
    message["Content-Language"] = language
    return message.as_bytes()


def _format_items(items: Sequence[DigestItem], language: str, *, shows_junk: bool) -> list[str]:
    paragraphs: list[str] = []
    for item in items[:_MAX_ITEMS_PER_SECTION]:
        address = f"<{_format_field(item.sender)}>" if item.sender else ""
        sender = f"{_format_field(item.sender_name)} {address}".strip()
        lines = [
            Text("From: {sender}", sender=sender or Text("(no sender)")),
            Text("Subject: “{subject}”", subject=_format_field(item.subject)),
            *(
                # After translation, because the arguments of a warning come from the message.
                Text("Warning: {warning}", warning=defang_text(translate(text, language)))
                for text in map(format_warning, item.warnings)
            ),
            Text("It is in Junk now.") if shows_junk and item.is_in_junk else "",
        ]
        paragraphs.append(join_texts(["*", join_texts(lines, f"\n{_INDENT}")]))
    if omitted_count := len(items[_MAX_ITEMS_PER_SECTION:]):
        paragraphs.append(
            PluralText(
                "Open Chaffinch to see {count:,} more message.",
                "Open Chaffinch to see {count:,} more messages.",
                omitted_count,
            )
        )
    return paragraphs


def _format_field(text: str) -> str:
    """Truncate the middle, because the end of an address shows who really sent the message."""
    half_length = _MAX_FIELD_LENGTH // 2
    is_long = len(text) > _MAX_FIELD_LENGTH
    return defang_text(f"{text[:half_length]} … {text[-half_length:]}" if is_long else text)


def _format_counts(digest: Digest) -> str:
    """Return the paragraph of non-zero counts, or an empty string if both are zero."""
    lines: list[str] = []
    if digest.auto_junked_count:
        lines.append(
            PluralText(
                "Chaffinch moved {count:,} message there.",
                "Chaffinch moved {count:,} messages there.",
                digest.auto_junked_count,
            )
        )
    if digest.provider_junked_count:
        lines.append(
            PluralText(
                "Your provider put {count:,} message there.",
                "Your provider put {count:,} messages there.",
                digest.provider_junked_count,
            )
        )
    # Translators: Reorder the parts of the date as usual in your language.
    heading = Text("Other mail in Junk since {day:%Y-%m-%d}:", day=date.fromtimestamp(digest.since))
    return join_texts([heading, *lines], "\n") if lines else ""
