"""The header fields that a message's sender controls.

A provider's verdict may be in a header of any name, so only fields that senders write are read.
"""

import re
from typing import NamedTuple

from chaffinch_engine.mail.hops import get_external_client
from chaffinch_engine.mail.message import Message

_MAX_VALUE_LENGTH = 100
_MAX_FIELDS = 40
_MAX_HOPS = 8

_SHAPE_FIELDS = frozenset({"from", "reply-to", "message-id", "date", "content-type"})
# As n-grams, a mailing list's fields or "text/html" would add dozens of redundant features.
_NGRAM_FIELDS = frozenset({
    "from", "reply-to", "message-id", "organization", "content-disposition", "content-language",
    "x-mailer", "user-agent", "x-mimeole", "x-priority", "x-msmail-priority", "importance",
})  # fmt: skip
_ORDER_FIELDS = _SHAPE_FIELDS | _NGRAM_FIELDS | {
    "to", "cc", "subject", "in-reply-to", "references", "thread-index", "dkim-signature",
    "mime-version", "content-transfer-encoding",
    "list-unsubscribe", "list-unsubscribe-post",
}  # fmt: skip

# Any tag that a provider prepends: "[Junk?] ", "*** BULK *** ", "{Spam 7.1} ", "【广告】".
_TAGS = re.compile(r"(?:\s*(?:[\[{(<【（].{0,40}?[\]})>】）]|([*#+=])\1++.{0,40}?\1\1++):?)+\s*")
_ADDRESS = re.compile(r"[\w.+=-]++@[\w.-]*+")
_PER_DELIVERY_CLAUSE = re.compile(r" (?:for|id) \S+")


class SenderHeaders(NamedTuple):
    subject: str  # without tags
    ngram_text: str
    shape_text: str
    field_order: str
    recipients: str  # each address is replaced by "@", so that no feature identifies an account
    hops: list[str]  # from the one that reached the provider back to the first
    return_path: str  # a forwarding account rewrites it, so it belongs to the route


def read_sender_headers(message: Message) -> SenderHeaders:
    fields = [
        (name, value[:_MAX_VALUE_LENGTH])
        for name, value in message.headers
        if name in _ORDER_FIELDS
    ][:_MAX_FIELDS]
    tags = _TAGS.match(message.subject[:300])
    recipients = "\n".join([value for name, value in fields if name in ("to", "cc")])
    return SenderHeaders(
        subject=mask_recipient(message.subject[tags.end() if tags else 0 : 300], message),
        ngram_text="\n".join([value for name, value in fields if name in _NGRAM_FIELDS]),
        shape_text="\n".join([value for name, value in fields if name in _SHAPE_FIELDS]),
        field_order=" ".join([name for name, _ in fields]).replace("-", ""),
        recipients=_ADDRESS.sub("@", recipients),
        hops=_get_external_hops([value for name, value in message.headers if name == "received"]),
        return_path=dict(reversed(message.headers)).get("return-path", "")[:_MAX_VALUE_LENGTH],
    )


def mask_recipient(text: str, message: Message) -> str:
    """Replace the recipient's address, which phishing uses as a greeting, by a fixed token."""
    return text.replace(message.recipients[0], " @@ ") if message.recipients else text


def _get_external_hops(received: list[str]) -> list[str]:
    """Omit the provider's servers, dates and the recipient, which do not describe the sender."""
    for index, value in enumerate(received):
        if client := get_external_client(value):
            earlier_hops = (
                _PER_DELIVERY_CLAUSE.sub("", hop[:400].partition(";")[0])
                for hop in received[index + 1 : index + _MAX_HOPS]
            )
            return [client, *earlier_hops]
    return []
