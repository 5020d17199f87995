"""Finds filed messages by their headers, so that a large move downloads no message again."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from chaffinch_engine.imap.fetch_items import FetchItem
from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.mail.identity import HEADER_KEY_LENGTH, IDENTITY_HEADERS, compute_header_key
from chaffinch_engine.store import Store
from chaffinch_engine.sync.state import keywords
from chaffinch_engine.types.sync_state import Folder


def record_moved_messages(
    store: Store, session: MailSession, folder: Folder, message_ids: Collection[int]
) -> None:
    """Advance the cursor of the selected `folder` over the UIDs that a move has just added.

    It stops at the first UID that is missing or is another message. The scanner handles the rest.
    """
    ids_by_key = _get_ids_by_header_key(store, message_ids)
    first_uid = max(folder.last_uid + 1, folder.uid_next)
    uids = range(first_uid, first_uid + len(message_ids))
    entries = {entry.uid: entry for entry in session.fetch_headers(uids, IDENTITY_HEADERS)}
    key_counts = Counter(compute_header_key(entry.content) for entry in entries.values())
    with store.transaction():
        for uid in uids:
            if not (entry := entries.get(uid)) or entry.is_deleted:
                break
            key = compute_header_key(entry.content)
            if len(ids_by_key[key]) != 1 or key_counts[key] != 1:
                break
            has_keyword = keywords.has_any(entry.flags, keywords.JUNK)
            store.folders.add_location(
                folder, uid, ids_by_key[key][0], has_junk_keyword=has_keyword
            )
            store.folders.update(folder, last_uid=uid)


def search_messages(
    store: Store, session: MailSession, folder: Folder, message_ids: Collection[int]
) -> set[int]:
    """Record locations for `message_ids` in the selected `folder`, and return the IDs found.

    Gmail assigns no new UID to an archived message, so it may be below the tracked range.
    """
    ids_by_key = _get_ids_by_header_key(store, message_ids)
    found_ids: set[int] = set()
    for entries in _iter_header_pages(session):
        with store.transaction():
            for entry in entries:
                ids = ids_by_key.get(compute_header_key(entry.content))
                if ids and not entry.is_deleted and entry.uid <= folder.last_uid:
                    found_ids.add(message_id := ids.pop())
                    store.cleanups.link_location(folder, entry.uid, message_id)
        if len(found_ids) == len(message_ids):
            break
    return found_ids


def _iter_header_pages(session: MailSession) -> Iterator[list[FetchItem]]:
    for last_index in range(session.message_count, 0, -session.page_size):
        first_index = max(1, last_index - session.page_size + 1)
        yield session.fetch_headers_by_sequence(first_index, last_index, IDENTITY_HEADERS)


def _get_ids_by_header_key(store: Store, message_ids: Collection[int]) -> dict[str, list[int]]:
    ids_by_key = defaultdict(list)
    for message_id, identity in store.cleanups.get_identities(message_ids).items():
        ids_by_key[identity[:HEADER_KEY_LENGTH]].append(message_id)
    return ids_by_key
