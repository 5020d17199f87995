"""Diffs a folder's UIDs against the store, at a cost proportional to the change."""

from typing import NamedTuple

from chaffinch_engine.imap.fetch_items import FetchItem
from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.store.folders import FolderRepository
from chaffinch_engine.types.sync_state import Folder

_INITIAL_PAGE_SIZE = 20
_PAGE_GROWTH_FACTOR = 50


class UidDiff(NamedTuple):
    arrived: list[int]
    vanished: list[int]
    flagged_deleted: list[int]
    older_count: int
    arrived_deleted: set[int]  # those of `arrived` that are already flagged \Deleted


def compute_uid_diff(session: MailSession, folders: FolderRepository, folder: Folder) -> UidDiff:
    """List UIDs in descending pages until the sequence numbers match the stored counts.

    New messages always get higher UIDs, so an equal count below a UID implies an equal set.
    """
    unlisted_count, page_size = session.message_count, _INITIAL_PAGE_SIZE
    uid_next = session.selected_folder.uid_next if session.selected_folder else 0
    stored_count = folders.count_below_uid(folder, folder.last_uid + 1)
    if uid_next and uid_next == folder.uid_next and unlisted_count == stored_count:
        return UidDiff([], [], [], folder.untracked_count, set())

    listed: dict[int, FetchItem] = {}
    lowest_uid = 0
    while unlisted_count:
        first_index = max(1, unlisted_count - min(page_size, session.page_size) + 1)
        entries = session.fetch_by_sequence(first_index, unlisted_count)
        listed |= {entry.uid: entry for entry in entries}
        # Concurrent changes by other clients can add or hide entries.
        is_complete = len(entries) == unlisted_count - first_index + 1
        unlisted_count, page_size = first_index - 1, page_size * _PAGE_GROWTH_FACTOR
        lowest_uid = entries[0].uid if is_complete and unlisted_count else 0
        if lowest_uid and lowest_uid <= folder.first_uid:
            break
        if 0 < lowest_uid <= folder.last_uid + 1 and unlisted_count == folders.count_below_uid(
            folder, lowest_uid
        ):
            break

    tracked_uids = folders.get_uids_from(folder, lowest_uid)
    has_reached_untracked = lowest_uid <= folder.first_uid
    return UidDiff(
        arrived=[uid for uid in sorted(listed) if uid > folder.last_uid],
        vanished=[uid for uid in tracked_uids if uid not in listed],
        flagged_deleted=[uid for uid in tracked_uids if uid in listed and listed[uid].is_deleted],
        older_count=unlisted_count + sum(lowest_uid <= uid < folder.first_uid for uid in listed)
        if has_reached_untracked
        else folder.untracked_count,
        arrived_deleted={uid for uid in listed if uid > folder.last_uid and listed[uid].is_deleted},
    )
