"""Handles a UIDVALIDITY change by matching the new UIDs to stored messages."""

from dataclasses import replace
from itertools import batched

from chaffinch_engine.imap.fetch_items import FetchItem
from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.store import Store
from chaffinch_engine.sync.scan.fetch_retry import RetryingFetcher
from chaffinch_engine.sync.scan.ingestor import DOWNLOAD_BATCH_SIZE, MessageIngestor
from chaffinch_engine.sync.scan.message_fetch import Download
from chaffinch_engine.types.sync_state import Folder, FolderRole, MessageLocation

_MAX_REMATCHED_COUNT = 5000
_ARRIVAL_MARGIN_COUNT = 200  # covers arrivals that an equal number of expunges hides from the count


def handle_uid_validity_change(
    store: Store, ingestor: MessageIngestor, session: MailSession, folder: Folder
) -> Folder:
    """Store the result in one final transaction, so that a crash only repeats the work."""
    renumbered = replace(
        folder, uid_validity=session.selected_folder.uid_validity if session.selected_folder else 0
    )
    old_uids = store.folders.get_uids_from(folder, 0)
    old_locations = store.folders.get_locations_by_uid(folder, old_uids)
    unmatched: dict[int | None, list[MessageLocation]] = {}
    for location in old_locations:
        unmatched.setdefault(location.message_id, []).append(location)

    added_count = max(0, session.message_count - folder.untracked_count - len(old_uids))
    older_count = max(
        0,
        session.message_count
        - min(len(old_uids), _MAX_REMATCHED_COUNT)
        - added_count
        - _ARRIVAL_MARGIN_COUNT,
    )
    uids = sorted(
        {
            entry.uid
            for first_index in range(older_count + 1, session.message_count + 1, session.page_size)
            for entry in session.fetch_by_sequence(
                first_index, min(first_index + session.page_size - 1, session.message_count)
            )
        }
    )

    matched: dict[int, MessageLocation] = {}
    unknown: list[Download] = []
    were_dates_reset = False
    filed_headers: list[FetchItem] = []
    for batch in batched(uids, DOWNLOAD_BATCH_SIZE, strict=False):
        fetched = RetryingFetcher(store, ingestor).fetch(session, renumbered, batch, is_new=True)
        filed_headers += fetched.filed_headers
        for download in fetched.downloads:
            message_id = store.messages.find_id_by_identity(download.record.identity)
            if unmatched.get(message_id):
                matched[download.entry.uid] = unmatched[message_id].pop(0)
                were_dates_reset |= (download.entry.internal_date or 0) > folder.newest_date
            else:
                unknown.append(download)
    # A migration may reset every date, but old mail still has UIDs below the matched messages.
    max_matched_uid = max(matched) if were_dates_reset else 0
    arrived = [
        download
        for download in unknown
        if _is_new_arrival(store, folder, download, max_matched_uid)
    ]

    new_uids = {download.entry.uid for download in arrived}
    with store.transaction():
        ingestor.record_filed_headers(renumbered, filed_headers)
        if folder.role is FolderRole.JUNK:
            store.folders.record_former_junk(folder)
        store.fetch_failures.mark_all_old(renumbered)
        ingestor.record_departures(
            location for locations in unmatched.values() for location in locations
        )
        store.folders.remove_locations(folder, old_uids)
        for uid in sorted(set(uids) - new_uids):
            old_location = matched.get(uid)
            store.folders.add_location(
                folder,
                uid,
                old_location and old_location.message_id,
                old_location and old_location.id,
            )
        ingestor.record_messages(folder, sorted(new_uids), arrived, is_new=True)
        return store.folders.update(
            folder,
            uid_validity=renumbered.uid_validity,
            first_uid=uids[0] if uids else 1,
            last_uid=uids[-1] if uids else 0,
            untracked_count=older_count,
            uid_next=0,
        )


def _is_new_arrival(store: Store, folder: Folder, download: Download, max_matched_uid: int) -> bool:
    if not folder.untracked_count or folder.role is FolderRole.SENT:
        return True  # every earlier message of this folder is stored
    message_id = store.messages.find_id_by_identity(download.record.identity)
    if (
        message_id is not None
        and store.message_states.get(folder.account_id, message_id).junk_state
    ):
        return True  # it was in another folder
    entry = download.entry
    return entry.uid > max_matched_uid and 0 < folder.newest_date < (entry.internal_date or 0)
