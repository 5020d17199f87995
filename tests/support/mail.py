"""Fictional messages for tests: deterministic, with CRLF line endings."""

import hashlib
import re
from datetime import UTC, datetime, timedelta
from email import message_from_bytes
from email.policy import SMTP
from functools import cache

from chaffinch_desktop.demo.sample_mail import (
    OWNER,
    build_delivered_headers,
    load_templates,
    render_sample,
)

FIRST_DATE = datetime(2026, 3, 2, 9, 0, tzinfo=UTC)


def make_spam(n):
    """Return unambiguous spam, distinct for each `n`. Eight in a row cover every campaign."""
    return _make_sample(n, is_spam=True)


def make_ham(n):
    """Return unambiguous ham, distinct for each `n`. Eight in a row cover every template."""
    return _make_sample(n, is_spam=False)


def compose_message(
    subject="A short note",
    body="Nothing much to report.",
    sender="Sam Tester <sam@example.com>",
    *,
    to=OWNER,
    date=FIRST_DATE,
    html=None,
    headers=None,
):
    """Return a message whose Message-ID is a hash of the arguments.

    `headers` adds or replaces fields; a value of None removes one.
    """
    token = _hash_content(repr((subject, body, sender, to, date, html, headers)).encode())
    message = build_delivered_headers(sender=sender, to=to, subject=subject, date=date, token=token)
    message.set_content(body)
    if html is not None:
        message.add_alternative(html, subtype="html")
        message.set_boundary(f"=_{token}")
    for name, value in (headers or {}).items():
        del message[name]
        if value is not None:
            message[name] = value
    return message.as_bytes()


def add_auth_results(raw, result="pass"):
    """Prepend a provider's Authentication-Results. `result` is "pass", "fail" or "none"."""
    domain = message_from_bytes(raw, policy=SMTP)["From"].addresses[0].domain
    results = (
        f"Authentication-Results: mx.example.org; dkim={result} header.d={domain};\r\n"
        f" spf={result} smtp.mailfrom={domain}; dmarc={result} header.from={domain}\r\n"
        "Received: from out.sender.test ([192.0.2.1]) by mx.example.org\r\n"
    )
    return results.encode() + raw


def make_near_duplicate(raw, n=0):
    """Return a near-duplicate of `raw`: a new Message-ID, a later date and one more line."""
    token = _hash_content(raw + str(n).encode())
    message = message_from_bytes(raw, policy=SMTP)
    domain = message["From"].addresses[0].domain
    del message["Message-ID"]
    message["Message-ID"] = f"<{token}@{domain}>"
    message.replace_header("Date", message["Date"].datetime + timedelta(minutes=n + 1))
    for part in message.walk():
        if part.get_content_maintype() == "text" and not part.is_attachment():
            part.set_content(
                f"{part.get_content()}\nRef {token[:6]}\n",
                subtype=part.get_content_subtype(),
                charset=part.get_content_charset(),
                cte=part["Content-Transfer-Encoding"],
            )
    return message.as_bytes()


@cache
def _make_sample(n, is_spam):
    templates = load_templates(spam=is_spam)
    raw = render_sample(templates[n % len(templates)], n, FIRST_DATE + timedelta(minutes=7 * n))
    # Real spam is rarely relayed by a host in its sender's domain.
    vps_host = b"vps%d.rented%d.example" % (n, n % 7)
    return re.sub(rb"(?<=[ (])mail\.[\w.-]+", vps_host, raw, count=2) if is_spam else raw


def _hash_content(content):
    return hashlib.sha256(content).hexdigest()[:20]
