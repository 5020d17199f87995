"""Fetches message prefixes and parses them."""

import logging
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from chaffinch_engine.imap.fetch_items import FetchItem
from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.mail.digest_header import parse_digest_header
from chaffinch_engine.mail.message import Message
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import (
    EXTENDED_READ_BYTES,
    MAX_READ_BYTES,
    needs_extended_fetch,
    truncate_message,
)
from chaffinch_engine.policy.sent_messages import SENT_BODY_BYTES, SENT_HEADERS
from chaffinch_engine.store.messages import MessageRecord
from chaffinch_engine.sync.state import keywords, report_keywords
from chaffinch_engine.types.classification import ClassificationResult
from chaffinch_engine.types.digest import DigestHeader
from chaffinch_engine.types.errors import UnreadableMessageError

log = logging.getLogger(__name__)


class Download(NamedTuple):
    entry: FetchItem
    message: Message
    record: MessageRecord
    classification: ClassificationResult | None = None


class FetchResult(NamedTuple):
    """What a fetch observed. The caller stores it in the transaction that advances the cursor."""

    downloads: list[Download]
    # Identity headers of arrivals in Trash and Role.OTHER folders; most are not downloaded.
    filed_headers: Sequence[FetchItem] = ()


class DownloadResult(NamedTuple):
    """The fields of `FetchResult`, and the digests, which are stored apart from other mail."""

    downloads: list[Download]
    filed_headers: Sequence[FetchItem] = ()
    digests: Sequence[tuple[FetchItem, DigestHeader]] = ()


def identify_digest(entry: FetchItem) -> DigestHeader | None:
    has_digest_keyword = keywords.has_any(entry.flags, report_keywords.DIGEST)
    return parse_digest_header(entry.content, has_digest_keyword=has_digest_keyword)


def parse_entries(entries: Iterable[FetchItem]) -> list[Download]:
    """Parse `entries`, skipping deleted, empty and unparsable ones, and Chaffinch's digests."""
    downloads = []
    for entry in entries:
        if entry.is_deleted or not entry.content or identify_digest(entry):
            continue
        try:
            truncated_message = truncate_message(entry.content)
            message = parse_message(truncated_message)
        except UnreadableMessageError as error:
            log.info("Skipping unparsable UID %d: %s", entry.uid, error.cause)
        else:
            downloads.append(
                Download(entry, message, MessageRecord.from_message(truncated_message, message))
            )
    return downloads


def fetch_sent(session: MailSession, uids: Sequence[int]) -> list[FetchItem]:
    """Fetch selected headers and the start of the body, which may be an opt-out request."""
    entries = [
        entry for entry in session.fetch_headers(uids, SENT_HEADERS) if entry.content.strip()
    ]
    bodies = session.fetch_body_prefixes([entry.uid for entry in entries], SENT_BODY_BYTES)
    return [
        entry._replace(content=entry.content.rstrip() + b"\r\n\r\n" + bodies.get(entry.uid, b""))
        for entry in entries
    ]


def fetch_prefixes(session: MailSession, uids: Sequence[int]) -> list[FetchItem]:
    """Fetch MAX_READ_BYTES of each message, or more if its text follows a large attachment."""
    entries = list(session.fetch_message_prefixes(uids, MAX_READ_BYTES))
    truncated_uids = [entry.uid for entry in entries if needs_extended_fetch(entry.content)]
    refetched = (
        {
            entry.uid: entry
            for entry in session.fetch_message_prefixes(truncated_uids, EXTENDED_READ_BYTES)
        }
        if truncated_uids
        else {}
    )
    return [refetched.get(entry.uid, entry) for entry in entries]
