"""Rewrites untrusted text as one line in which a mail client detects no link."""

import re
import unicodedata

# A decimal number is matched first, so that its point is not bracketed. An IPv4 address is not one.
_LINK_SYNTAX = re.compile(
    r"(?P<decimal>(?<![\w.])[0-9]+\.[0-9]+(?!\w|\.[^\s.]))"
    r"|[.。](?=[^\s.])|(?<=[^\W\d]):(?=\S)|:(?=/)|@|(?<=/)/|(?<=\\)\\"
)
# Phones link a telephone number, which is all that a callback scam needs.
_PHONE_NUMBER = re.compile(r"\d(?:[ ()./\u2010-\u2015\u2212-]{0,3}\d){6,}")


def defang_text(text: str) -> str:
    """Bracket the punctuation of URLs, domains and addresses, and elide long numbers.

    Control, bidirectional and other invisible characters are removed first.
    """
    line = " ".join(unicodedata.normalize("NFKC", text).split())
    line = "".join(filter(str.isprintable, line))
    line = _LINK_SYNTAX.sub(lambda match: match["decimal"] or f"[{match[0]}]", line)
    return _PHONE_NUMBER.sub(lambda match: f"{match[0][:2]}…{match[0][-2:]}", line)
