"""Parses LIST and STATUS responses one at a time, so that a malformed one affects no other.

IMAPClient's parser splits an unquoted name at tabs and fails on invalid modified UTF-7:
test_folder_is_selected_with_name_encoding_from_list
"""

import logging
import re
from collections.abc import Iterable
from typing import NamedTuple

from imapclient import imap_utf7

from chaffinch_engine.imap.fetch_items import normalize_flags
from chaffinch_engine.imap.folders import INBOX, ListedFolder
from chaffinch_engine.imap.transport import quote_string

log = logging.getLogger(__name__)

# Exchange leaves a name with tabs unquoted, so an unquoted name runs to the end of its line.
_NAME_PATTERN = rb'(?:"(?P<quoted>(?:[^"\\\r\n]|\\.)*)"|(?P<unquoted>[^"\r\n][^\r\n]*?))'
_LIST_RESPONSE = re.compile(
    rb' *\((?P<attributes>[^)]*)\) +(?:"\\?(?P<delimiter>.?)"|NIL) +%b(?:(?<=") .*)?'
    % _NAME_PATTERN,
    re.IGNORECASE,
)
_STATUS_RESPONSE = re.compile(
    rb"STATUS +%b +\((?P<items>[^()]*)\) *" % _NAME_PATTERN, re.IGNORECASE
)


class FolderStatus(NamedTuple):
    """A STATUS result. If all three values are unchanged, no message was added or expunged."""

    message_count: int
    uid_next: int
    uid_validity: int


class FolderNameEncoder:
    """Encodes folder names as the server listed them, which may not be valid modified UTF-7."""

    def __init__(self) -> None:
        self._raw_names: dict[str, bytes] = {}

    def record_name(self, name: str, raw_name: bytes) -> None:
        self._raw_names[name] = raw_name

    def encode_name(self, name: str) -> bytes:
        """Return `name` as a quoted command argument."""
        return quote_string(self._raw_names.get(name) or imap_utf7.encode(name))


def parse_list_responses(
    responses: Iterable[bytes], name_encoder: FolderNameEncoder
) -> list[ListedFolder]:
    """Parse the text after `* LIST`, and record the raw names in `name_encoder`."""
    folders = {INBOX: ListedFolder(INBOX, "", frozenset())}
    for response in responses:
        if match := _LIST_RESPONSE.fullmatch(response):
            name, attributes = _decode_name(match), normalize_flags(match["attributes"].split())
            if name and name.upper() != INBOX and "\\inbox" not in attributes:
                delimiter = (match["delimiter"] or b"").decode("latin-1")
                folders[name] = ListedFolder(name, delimiter, attributes)
                name_encoder.record_name(name, _get_raw_name(match))
        else:
            log.warning("Skipped a malformed LIST response: %r", response[:200])
    return list(folders.values())


def parse_status_responses(responses: Iterable[bytes]) -> dict[str, FolderStatus]:
    statuses = {}
    for match in filter(None, map(_STATUS_RESPONSE.fullmatch, responses)):
        items = dict(re.findall(rb"(\w+) (\d+)", match["items"].upper()))
        values = [items.get(name) for name in (b"MESSAGES", b"UIDNEXT", b"UIDVALIDITY")]
        if all(values) and (status := FolderStatus(*map(int, filter(None, values)))).uid_next:
            statuses[_decode_name(match)] = status
    return statuses


def _get_raw_name(match: re.Match[bytes]) -> bytes:
    return match["unquoted"] or re.sub(rb'\\(["\\])', rb"\1", match["quoted"])


def _decode_name(match: re.Match[bytes]) -> str:
    raw_name = _get_raw_name(match)
    try:
        return str(imap_utf7.decode(raw_name.decode("ascii").encode()))
    except UnicodeError:
        return raw_name.decode(errors="replace")
