"""Composes fictional messages from the templates in sample_mail/. Output is deterministic."""

import html
import random
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, parseaddr
from functools import cache
from importlib.resources import files
from typing import Any
from zlib import crc32

OWNER_ADDRESS = "robin@example.org"
OWNER = f"Robin Ashby <{OWNER_ADDRESS}>"


@dataclass(frozen=True)
class MessageTemplate:
    """One type of message, such as a receipt or a spam campaign. Texts may have {placeholders}."""

    name: str
    senders: Sequence[str]
    subjects_and_openings: Sequence[Sequence[str]]  # (subject, opening paragraph)
    filler_sentences: Sequence[str]  # two are sampled to follow the opening
    closing: str
    is_rare: bool = False  # borderline or unusual, so the classifier may be unsure of it
    to: str = OWNER
    charset: str = "utf-8"
    has_html: bool = False
    hidden_text: str = ""  # included in the HTML with display:none
    link: Sequence[str] = ()  # (link text, target URL)
    attachment: Sequence[str] = ()  # file name, media type and content
    headers: Mapping[str, str] = field(default_factory=dict)


def load_templates(*, spam: bool, rare: bool = False) -> list[MessageTemplate]:
    templates = map(_parse_template, _load_toml("spam" if spam else "good")["kind"])
    return [template for template in templates if template.is_rare == rare]


def load_scripted_templates() -> dict[str, MessageTemplate]:
    """Return the templates of the demo's scripted messages, by name."""
    return {entry["name"]: _parse_template(entry) for entry in _load_toml("scenes")["kind"]}


def _parse_template(entry: Mapping[str, Any]) -> MessageTemplate:
    return MessageTemplate(
        name=entry["name"],
        senders=entry["senders"],
        subjects_and_openings=entry["letters"],
        filler_sentences=entry["asides"],
        closing=entry["closing"],
        is_rare=entry.get("rare", False),
        to=entry.get("to", OWNER),
        charset=entry.get("charset", "utf-8"),
        has_html=entry.get("html", False),
        hidden_text=entry.get("hidden", ""),
        link=entry.get("link", ()),
        attachment=entry.get("attachment", ()),
        headers=entry.get("headers", {}),
    )


def render_sample(template: MessageTemplate, seed: int, date: datetime) -> bytes:
    """Return a raw message from `template`, including the headers added on delivery."""
    rng = random.Random(f"{template.name} {seed}")
    placeholders = {name: rng.choice(choices) for name, choices in _load_toml("words").items()}
    placeholders["number"] = rng.randrange(10_000, 100_000)
    placeholders["price"] = f"{rng.uniform(4, 190):.2f}"
    placeholders["code"] = rng.randbytes(4).hex().upper()
    sender = rng.choice(template.senders).format_map(placeholders)
    placeholders["sender"], address = parseaddr(sender)
    placeholders["domain"] = address.partition("@")[2]

    subject, opening = rng.choice(template.subjects_and_openings)
    message = build_delivered_headers(
        sender=sender,
        to=template.to,
        subject=subject.format_map(placeholders),
        date=date,
        token=rng.randbytes(10).hex(),
    )
    for name, value in template.headers.items():
        message[name] = value.format_map(placeholders)
    paragraphs = [
        *opening.split("\n\n"),
        " ".join(rng.sample(template.filler_sentences, 2)),
        template.closing,
    ]
    _write_body(
        message, template, [text.format_map(placeholders) for text in paragraphs], placeholders
    )
    for part in message.walk():
        if part.is_multipart():
            part.set_boundary(f"=_{rng.randbytes(12).hex()}")
    return message.as_bytes()


def build_delivered_headers(
    *, sender: str, to: str, subject: str, date: datetime, token: str
) -> EmailMessage:
    """Return a message with headers and no body. `token` makes its Message-ID unique."""
    address = parseaddr(sender)[1]
    domain = address.partition("@")[2]
    relay = f"mail.{domain} (mail.{domain} [198.51.100.{crc32(domain.encode()) % 254 + 1}])"
    message = EmailMessage(SMTP)
    message["Return-Path"] = f"<{address}>"
    message["Delivered-To"] = OWNER_ADDRESS
    message["Received"] = (
        f"from {relay} by mx.example.org with ESMTPS id {token[:10].upper()} "
        f"for <{OWNER_ADDRESS}>; {format_datetime(date)}"
    )
    message["From"] = sender
    message["To"] = to
    message["Subject"] = subject
    message["Date"] = date
    message["Message-ID"] = f"<{token}@{domain}>"
    return message


def _write_body(
    message: EmailMessage,
    template: MessageTemplate,
    paragraphs: list[str],
    placeholders: Mapping[str, object],
) -> None:
    *content, closing = paragraphs
    link = [text.format_map(placeholders) for text in template.link]
    plain_paragraphs = [*content, ": ".join(link), closing] if link else paragraphs
    message.set_content(
        "\n\n".join(plain_paragraphs), charset=template.charset, cte="quoted-printable"
    )
    if template.has_html:
        blocks = [f"<p>{html.escape(text)}</p>" for text in paragraphs]
        if link:
            blocks.insert(-1, f'<p><a href="{link[1]}">{html.escape(link[0])}</a></p>')
        if template.hidden_text:
            blocks.append(f'<div style="display:none">{template.hidden_text}</div>')
        document = "\n".join(["<html><body>", *blocks, "</body></html>"])
        message.add_alternative(
            document, subtype="html", charset=template.charset, cte="quoted-printable"
        )
    if template.attachment:
        name, media_type, text = (part.format_map(placeholders) for part in template.attachment)
        maintype, subtype = media_type.split("/")
        message.add_attachment(text.encode(), maintype=maintype, subtype=subtype, filename=name)


@cache
def _load_toml(name: str) -> dict[str, Any]:
    path = files("chaffinch_resources") / "sample_mail" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))
