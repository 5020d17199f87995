"""Builds observations of arriving messages from server data and stored account state."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from chaffinch_engine.store import Store
from chaffinch_engine.sync.scan.message_fetch import Download
from chaffinch_engine.sync.state import delivery_dates, gap_evidence, keywords, server_quirks
from chaffinch_engine.sync.state.delivery_dates import ArrivalTimestamps
from chaffinch_engine.sync.state.transitions import Observation
from chaffinch_engine.types.sync_state import Folder, FolderRole, ServerQuirk


def observe_arrivals(
    store: Store, folder: Folder, downloads: Sequence[Download], *, is_new: bool, was_deferred: bool
) -> dict[int, Observation]:
    """Update the quirk windows and return observations by UID, with quirks discounted.

    Requires a transaction.
    """
    if not downloads:
        return {}
    account_id = folder.account_id
    dated_downloads = zip(
        downloads, _iter_timestamps(store, folder, downloads, was_deferred), strict=True
    )
    observations = {
        download.entry.uid: Observation(
            role=folder.role,
            flags=download.entry.flags,
            is_new=is_new,
            timestamps=timestamps,
            has_restore_reason=bool(
                download.classification and download.classification.restore_reason
            ),
            is_in_junk_gap=keywords.has_any(download.entry.flags, keywords.JUNK)
            and gap_evidence.is_in_junk_gap(store, account_id, timestamps.received),
        )
        for download, timestamps in dated_downloads
    }
    first_observations = [
        observations[download.entry.uid]
        for download in downloads
        if not _is_tracked(store, account_id, download)
    ]
    windows = store.arrivals.get_quirk_windows(account_id)
    changed = server_quirks.update_windows(windows, first_observations, store.get_time())
    store.arrivals.put_quirk_windows(account_id, changed)
    windows |= changed
    ignored_flags = server_quirks.get_ignored_flags(windows, folder.role)
    return {
        uid: replace(
            observation,
            flags=observation.flags - ignored_flags,
            timestamps=server_quirks.apply_date_quirks(windows, observation.timestamps),
            junk_arrives_read=server_quirks.has_quirk(windows, ServerQuirk.JUNK_READ),
        )
        for uid, observation in observations.items()
    }


def mark_untracked_unjunks(
    observations: dict[int, Observation], departure_count: int
) -> dict[int, Observation]:
    """Mark old arrivals as unjunked if their count equals `departure_count`.

    For the part of Junk that the backfill skipped, only the message count is known.
    """
    old_observations = {
        uid: observation
        for uid, observation in observations.items()
        if delivery_dates.is_old(observation.timestamps)
    }
    if len(old_observations) != departure_count:
        return observations
    return observations | {
        uid: replace(observation, left_untracked_junk=True)
        for uid, observation in old_observations.items()
    }


def _iter_timestamps(
    store: Store, folder: Folder, downloads: Sequence[Download], was_deferred: bool
) -> Iterator[ArrivalTimestamps]:
    now, stored_account = store.get_time(), store.accounts.get(folder.account_id)
    last_sync_time = stored_account.last_synced_at if stored_account else None
    # Before the first sync, and after a failed fetch, the delay is ours and implies no move.
    is_timely = last_sync_time is not None and not was_deferred
    watched = store.folders.get_by_role(folder.account_id, FolderRole.WATCHED)
    account_latest_date = (
        0 if was_deferred else max(other_folder.newest_date for other_folder in (folder, *watched))
    )
    preceding_date = 0.0
    for download in downloads:
        received = download.entry.internal_date or now
        last_hop = delivery_dates.parse_last_hop_date(download.message)
        yield ArrivalTimestamps(
            received,
            last_hop,
            min(now, last_sync_time or now),
            preceding_date,
            account_latest_date,
            is_timely,
        )
        if received <= now:
            preceding_date = max(preceding_date, received)


def _is_tracked(store: Store, account_id: int, download: Download) -> bool:
    message_id = store.messages.find_id_by_identity(download.record.identity)
    return bool(message_id and store.message_states.get(account_id, message_id).junk_state)
