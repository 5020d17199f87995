"""Indexes a folder's untracked messages from a few header fields, newest first."""

import logging
from collections.abc import Sequence

from chaffinch_engine.imap.errors import CommandRejectedError
from chaffinch_engine.imap.fetch_items import FetchItem
from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.policy.categories import CATEGORY_HEADERS, estimate_category
from chaffinch_engine.store import Store
from chaffinch_engine.store.inbox_index import IndexCursor, IndexedSender, IndexEntry
from chaffinch_engine.store.messages import MAX_SUMMARY_FIELD_LENGTH
from chaffinch_engine.sync.state import keywords
from chaffinch_engine.types.errors import UnreadableMessageError
from chaffinch_engine.types.inbox import InboxTask
from chaffinch_engine.types.sync_state import Folder

log = logging.getLogger(__name__)


def index_next_page(store: Store, session: MailSession, folder: Folder) -> None:
    """Index the page below the cursor, and queue the tracked UIDs that have no message."""
    index = store.folders.inbox_index
    cursor = index.get_cursor(folder) or IndexCursor(folder.first_uid, folder.untracked_count)
    # An expunge only lowers sequence numbers, so this may overlap but never skips.
    last_number = min(cursor.unindexed_count, session.message_count)
    first_number = max(1, last_number - session.page_size + 1)
    items = _fetch_page(session, first_number, last_number) if last_number else []
    items = [item for item in items if item.uid < cursor.lowest_uid]
    entries = [_build_entry(item) for item in items if item.content]
    with store.transaction():
        index.put_entries(folder, entries)
        index.add_unfetched(folder, [item.uid for item in items if not item.content])
        index.add_unfetched(folder, index.get_unlinked_uids(folder))
        lowest_uid = items[0].uid if items else cursor.lowest_uid
        # After the last page, any UID that a later listing reveals is in the indexed range.
        index.put_cursor(
            folder, IndexCursor(lowest_uid if first_number > 1 else 0, first_number - 1)
        )
        request_samples_if_due(store, folder)


def index_uids(store: Store, session: MailSession, folder: Folder, uids: Sequence[int]) -> None:
    entries = [*map(_build_entry, session.fetch_headers(uids, CATEGORY_HEADERS))]
    with store.transaction():
        store.folders.inbox_index.put_entries(folder, entries)
        store.folders.inbox_tasks.finish(folder, uids)
        request_samples_if_due(store, folder)


def request_samples_if_due(store: Store, folder: Folder) -> None:
    """Call in the transaction of each scan step, so that the scan never appears complete early."""
    tasks = store.folders.inbox_tasks
    if not store.folders.inbox_index.count_unindexed(folder) and not any(
        tasks.get_uids(folder, task, 1) for task in (InboxTask.FETCH_HEADERS, InboxTask.SAMPLE)
    ):
        tasks.request_samples(folder)


def _fetch_page(session: MailSession, first_number: int, last_number: int) -> list[FetchItem]:
    """Return items without content if the server refuses: `index_uids` isolates the cause."""
    try:
        return session.fetch_headers_by_sequence(first_number, last_number, CATEGORY_HEADERS)
    except CommandRejectedError as error:
        log.info("Headers %d:%d were refused: %s", first_number, last_number, error.cause)
        return session.fetch_by_sequence(first_number, last_number)


def _build_entry(item: FetchItem) -> IndexEntry:
    try:
        message = parse_message(truncate_message(item.content))
    except UnreadableMessageError:
        return IndexEntry(item.uid, None)
    sender = IndexedSender(
        message.sender[-MAX_SUMMARY_FIELD_LENGTH:],
        message.list_id[:MAX_SUMMARY_FIELD_LENGTH],
        estimate_category(message),
    )
    return IndexEntry(
        item.uid,
        None if item.is_deleted else sender,
        item.internal_date or 0,
        keywords.was_read(item.flags),
    )
