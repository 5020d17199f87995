"""Validates a host name from an address, a web server or DNS before lookup or display."""

import re

import idna


def normalize_host_name(text: str) -> str | None:
    """Return `text` in lower-case IDNA form, or None unless it is a fully qualified name."""
    try:
        name = idna.encode(text.strip().removesuffix("."), uts46=True).decode()
    except UnicodeError:
        return None
    return name if re.search(r"\.[a-z][^.]*$", name) else None
