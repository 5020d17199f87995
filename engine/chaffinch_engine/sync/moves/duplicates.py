"""Removes the duplicate that results when two computers make the same move concurrently.

Both COPY commands precede the deletion of the original, so the first scan after a move finds
both results. A duplicate that appears later has another cause and is not removed.
"""

import logging
from collections.abc import Mapping
from contextlib import suppress

from chaffinch_engine.imap.errors import CommandRejectedError
from chaffinch_engine.imap.fetch_items import FetchItem
from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.store import Store
from chaffinch_engine.sync.scan.scanner import FolderScanner
from chaffinch_engine.sync.state import keywords
from chaffinch_engine.types.sync_state import MessageLocation

log = logging.getLogger(__name__)

_MAX_COMPARED_BYTES = 50_000_000


def remove_duplicates(store: Store, account_id: int, scanner: FolderScanner) -> None:
    """Call after Junk and the watched folders have been scanned since the last move."""
    unchecked = store.moves.get_duplicate_candidates(account_id)
    for locations in unchecked.values():
        if len(locations) > 1:
            with suppress(CommandRejectedError):  # a remaining duplicate is harmless
                for session, by_uid in scanner.open_location_folders(locations, writable=True):
                    _delete_higher_uids(store, session, by_uid)
    if unchecked:
        with store.transaction():
            store.moves.mark_duplicates_checked(unchecked)


def _delete_higher_uids(
    store: Store, session: MailSession, by_uid: Mapping[int, MessageLocation]
) -> None:
    """Retain the lowest UID. All computers choose the same one, so they cannot delete both."""
    entries = sorted(
        session.fetch_message_prefixes(by_uid, _MAX_COMPARED_BYTES), key=lambda entry: entry.uid
    )
    undeleted = [entry for entry in entries if not entry.is_deleted]
    duplicate_uids = [
        entry.uid for entry in undeleted[1:] if _is_exact_duplicate(entry, undeleted[0])
    ]
    if duplicate_uids and session.delete_duplicates(duplicate_uids, undeleted[0].uid):
        with store.transaction():
            for uid in duplicate_uids:
                store.folders.unlink_location(by_uid[uid].id)
        log.info("Removed %d duplicates of a moved message", len(duplicate_uids))


def _is_exact_duplicate(duplicate: FetchItem, retained: FetchItem) -> bool:
    """Return whether deleting `duplicate` loses no content, date or flag."""
    return (
        0 < len(duplicate.content) < _MAX_COMPARED_BYTES
        and (duplicate.content, duplicate.internal_date)
        == (retained.content, retained.internal_date)
        and keywords.strip_move_keywords(duplicate.flags) <= retained.flags | {"\\recent"}
        # A second delivery lacks the keywords that each computer sets before its move.
        and keywords.has_any(duplicate.flags, *keywords.CHAFFINCH_KEYWORDS)
        == keywords.has_any(retained.flags, *keywords.CHAFFINCH_KEYWORDS)
    )
