"""Stores UID gaps and their matches, and cancels automatic moves that they make unsafe.

Every function that writes runs within the caller's transaction.
"""

from collections.abc import Iterable, Mapping

from chaffinch_engine.imap.fetch_items import FetchItem
from chaffinch_engine.mail import identity
from chaffinch_engine.store import Store
from chaffinch_engine.sync.state import keywords, uid_gaps
from chaffinch_engine.training.thresholds import read_thresholds
from chaffinch_engine.types.sync_state import (
    Folder,
    FolderRole,
    GapMatch,
    JunkState,
    MessageState,
    UidGap,
)

_DELIVERY_DELAY_SECONDS = 180  # between a message's INTERNALDATE and its appearance in a folder


def record_gaps(
    store: Store, folder: Folder, arrival_dates: Mapping[int, float], end_uid: int
) -> None:
    """Call in the transaction that advances the cursor of `folder` to `end_uid`."""
    earliest = min(folder.newest_date, store.get_time())
    if folder.role is FolderRole.OTHER and (
        stored_account := store.accounts.get(folder.account_id)
    ):
        # Its mail is not downloaded, so no date is recorded.
        earliest = stored_account.last_synced_at or 0
    if folder.role is not FolderRole.JUNK:
        earliest -= _DELIVERY_DELAY_SECONDS
    gaps = uid_gaps.find_gaps(folder, arrival_dates, end_uid, earliest, store.get_time())
    if gaps and folder.role is FolderRole.JUNK:
        # Not applied elsewhere: an Inbox is sparse because its user deletes and archives mail.
        tracked_uids = store.folders.get_uids_from(
            folder, folder.last_uid - uid_gaps.UID_SAMPLE_SIZE
        )
        if uid_gaps.has_sparse_uids([*{*tracked_uids, *arrival_dates}]):
            return
    store.uid_gaps.add_gaps(folder, gaps)


def record_deleted_arrivals(store: Store, folder: Folder, entries: Iterable[FetchItem]) -> None:
    """Record a one-UID gap for each original of a move by COPY. `entries` hold identity headers."""
    gaps = [
        UidGap(range(uid, uid + 1), date or 0, date or 0, identity.compute_header_key(headers))
        for uid, _, date, headers in entries
    ]
    store.uid_gaps.add_gaps(folder, gaps)


def record_filed_match(store: Store, folder: Folder, header_key: str, entry: FetchItem) -> None:
    """Record an arrival in a folder that is neither watched nor Junk, if the user moved it there.

    Unread mail outside Trash may have been delivered by a server rule.
    """
    is_moved = folder.role is FolderRole.TRASH or keywords.was_read(entry.flags)
    is_moved |= keywords.has_any(entry.flags, *keywords.FILING_KEYWORDS)
    if not is_moved or not entry.internal_date or entry.is_deleted:
        return
    if not store.folders.find_states_by_header_key(folder.account_id, header_key):
        store.uid_gaps.add_match(folder.account_id, header_key, GapMatch(entry.internal_date, None))


def record_arrival_match(
    store: Store,
    folder: Folder,
    header_key: str,
    entry: FetchItem,
    state: MessageState,
    is_own_move: bool,
) -> None:
    """Record an arrival in Junk or a watched folder, if its source folder is evident."""
    match = None
    if folder.role is FolderRole.JUNK:
        if not state.junk_state and keywords.has_any(
            entry.flags, keywords.AUTO_JUNKED, keywords.CLEARED
        ):
            match = GapMatch(entry.internal_date or 0, is_from_junk=False)
    elif not state.junk_state and keywords.has_any(entry.flags, keywords.RESTORED):
        match = GapMatch(entry.internal_date or 0, is_from_junk=True)
    elif state.junk_state is JunkState.OUTSIDE and not (state.user_folder or is_own_move):
        match = GapMatch(None, is_from_junk=True)  # it left this folder and returned
    store.uid_gaps.remove_match(folder.account_id, header_key)  # All Mail may have listed it first
    if match:
        store.uid_gaps.add_match(folder.account_id, header_key, match)


def is_in_junk_gap(store: Store, account_id: int, received: float) -> bool:
    gaps = store.uid_gaps.get_gaps(account_id, in_junk=True, unapplied=True)
    return any(gap.covers_date(received) for gap in gaps)


def protect_possible_unjunks(store: Store, account_id: int) -> None:
    """Call once Trash and the watched folders have been scanned after Junk."""
    evidence = store.uid_gaps
    for message_id in uid_gaps.select_possible_unjunks(
        evidence.get_junking_candidates(account_id),
        evidence.get_gaps(account_id, in_junk=True, unapplied=True),
        evidence.get_gaps(account_id, in_junk=False),
        evidence.get_matches(account_id),
        read_thresholds(store).get_effective(account_id),
    ):
        store.arrivals.remove(account_id, message_id)
    evidence.mark_junk_gaps_applied(account_id)


def forbid_ambiguous_restores(store: Store, account_id: int) -> None:
    """Call after a full scan. The messages can still trigger notifications."""
    evidence = store.uid_gaps
    for message_id in uid_gaps.select_possibly_junked(
        evidence.get_restore_candidates(account_id),
        evidence.get_gaps(account_id, in_junk=True),
        evidence.get_gaps(account_id, in_junk=False),
        evidence.get_matches(account_id),
    ):
        store.arrivals.forbid_move(account_id, message_id)
