"""Removes characters with which message text could control a terminal or reorder nearby text."""

import re

# Control characters except tab and line feed, bidirectional controls, and lone surrogates.
_UNSAFE_CHARACTERS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_LINE_BREAKS = re.compile(r"\r\n|[\t\n\r\u2028\u2029]")


def sanitize_text(text: str) -> str:
    return _UNSAFE_CHARACTERS.sub("", text)


def sanitize_line(text: str) -> str:
    return sanitize_text(_LINE_BREAKS.sub(" ", text))
