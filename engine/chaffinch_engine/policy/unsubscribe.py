"""Selects a safe unsubscribe method from a message's headers (RFC 2369 and 8058)."""

import re
import string
from urllib.parse import quote, unquote, urlsplit

from chaffinch_engine.mail.message import Message
from chaffinch_engine.types.bulk_senders import UnsubscribeMethod

_BRACKETED_URL = re.compile(r"<([^<>]{1,4000})>")
# Excludes IP addresses in any notation.
_DOMAIN_PATTERN = r"(?:[a-z0-9_-]{1,63}\.)+[a-z][a-z0-9-]{1,62}"
_HOST = re.compile(rf"{_DOMAIN_PATTERN}(?::[0-9]{{1,5}})?", re.IGNORECASE)
_LOCAL_SUFFIXES = (".local", ".localhost", ".localdomain", ".internal", ".lan", ".home.arpa")
_ADDRESS = re.compile(rf"[a-z0-9._+=*~/-]{{1,500}}@{_DOMAIN_PATTERN}", re.IGNORECASE)
_SCHEME_PREFERENCE = ("https:", "mailto:", "http:")


def find_unsubscribe_action(
    message: Message, *, allow_one_click: bool
) -> tuple[UnsubscribeMethod, str] | None:
    """Return the method and URL. `allow_one_click`: an aligned signature covers both headers."""
    fields = dict(reversed(message.headers))
    header_value = fields.get("list-unsubscribe", "")
    links = [
        _sanitize_url("".join(candidate.split()))
        for candidate in _BRACKETED_URL.findall(header_value) or [header_value]
    ]
    target = next(
        (link for scheme in _SCHEME_PREFERENCE for link in links if link.startswith(scheme)), None
    )
    if not target:
        return None
    if target.startswith("mailto:"):
        return UnsubscribeMethod.MAILTO, target
    offers_one_click = (
        fields.get("list-unsubscribe-post", "").strip().lower() == "list-unsubscribe=one-click"
    )
    is_one_click = allow_one_click and offers_one_click and target.startswith("https:")
    return (UnsubscribeMethod.ONE_CLICK if is_one_click else UnsubscribeMethod.LINK), target


def _sanitize_url(link: str) -> str:
    """Return `link` normalized, or "" if its host is ambiguous or on the local network."""
    try:
        parts = urlsplit(quote(link, safe=string.punctuation))
    except ValueError:
        return ""
    if parts.scheme == "mailto":
        return _sanitize_mailto(unquote(parts.path), parts.query)
    is_remote = _HOST.fullmatch(parts.netloc) and not (parts.hostname or "").endswith(
        _LOCAL_SUFFIXES
    )
    return parts.geturl() if is_remote else ""


def _sanitize_mailto(address: str, query: str) -> str:
    """Return a mailto URL with only subject and body, so no extra recipients or attachments."""
    if not _ADDRESS.fullmatch(address):
        return ""
    parameters = []
    for name, _, value in (field.partition("=") for field in query.split("&")):
        if name.lower() in ("subject", "body"):
            parameters.append(f"{name.lower()}={quote(' '.join(unquote(value).split()), safe='')}")
    return f"mailto:{address}?{'&'.join(parameters)}".removesuffix("?")
