"""Derives labels from the flags of messages that were not moved.

Read, retained mail with a low score is inferred to be ham. A mail client that sets or clears
`$Junk` gives or retracts an explicit label.
"""

from collections.abc import Mapping

from chaffinch_engine.store import Store
from chaffinch_engine.sync.scan.scanner import FolderScanner
from chaffinch_engine.sync.state import corrections, keywords, transitions
from chaffinch_engine.types.labels import Label
from chaffinch_engine.types.probability import UNSURE_THRESHOLD
from chaffinch_engine.types.sync_state import FolderRole, MessageLocation

_DAY_SECONDS = 86_400
_MIN_RETAINED_AGE_SECONDS = 3 * _DAY_SECONDS
_MAX_RETAINED_AGE_SECONDS = 30 * _DAY_SECONDS
_MAX_READ_POLL_AGE_SECONDS = 90 * _DAY_SECONDS


def get_locations_to_poll(store: Store, account_id: int) -> list[MessageLocation]:
    """Return one location per message whose flags `update_labels_from_flags` needs."""
    unread_locations = store.message_states.get_unread_locations(
        account_id, store.get_time() - _MAX_READ_POLL_AGE_SECONDS
    )
    return [
        *{
            location.message_id: location
            for location in unread_locations + _get_retained_locations(store, account_id)
        }.values()
    ]


def update_labels_from_flags(
    store: Store, account_id: int, flags: Mapping[int, frozenset[str]]
) -> None:
    """`flags` is keyed by message ID."""
    read_ids = {
        message_id
        for message_id, message_flags in flags.items()
        if keywords.was_read(message_flags)
    }
    with store.transaction():
        for message_id in flags:
            store.message_states.update(account_id, message_id, is_read=message_id in read_ids)
        for message_id in read_ids.intersection(
            location.message_id for location in _get_retained_locations(store, account_id)
        ):
            store.labels.put(message_id, transitions.INFERRED_HAM)


def _get_retained_locations(store: Store, account_id: int) -> list[MessageLocation]:
    now, folders = store.get_time(), store.folders
    return [
        location
        for location in folders.get_ham_candidates(
            account_id,
            now - _MIN_RETAINED_AGE_SECONDS,
            now - _MAX_RETAINED_AGE_SECONDS,
            UNSURE_THRESHOLD,
        )
        # Proton's All Mail includes Trash.
        if location.role is not FolderRole.MIRROR
        or all(
            other.role is not FolderRole.TRASH
            for other in folders.get_locations(account_id, location.message_id)
        )
    ]


def poll_junk_keyword(
    store: Store, account_id: int, scanner: FolderScanner, message_count: int
) -> None:
    """Read the flags of the newest `message_count` messages of each watched folder."""
    for folder in scanner.get_folders(FolderRole.WATCHED):
        recorded = store.folders.get_junk_keyword_states(folder, message_count)
        for session, by_uid in scanner.open_location_folders(recorded):
            flags = {
                by_uid[entry.uid]: entry.flags
                for entry in session.fetch_flags(by_uid)
                if not entry.is_deleted
            }
            changed = {
                location: location_flags
                for location, location_flags in flags.items()
                if keywords.has_any(location_flags, keywords.JUNK) != recorded[location]
            }
            if changed:
                with store.transaction():
                    _record_keyword_changes(store, account_id, changed, recorded)


def _record_keyword_changes(
    store: Store,
    account_id: int,
    changed: Mapping[MessageLocation, frozenset[str]],
    recorded: Mapping[MessageLocation, bool | None],
) -> None:
    labels: dict[int, Label] = {}
    pending_labels = store.corrections.get_pending_labels()
    for location, flags in changed.items():
        has_keyword = keywords.has_any(flags, keywords.JUNK)
        store.folders.set_junk_keyword_state(location.id, has_keyword)
        state = store.message_states.get(account_id, location.message_id)
        is_own_change = state.is_move_pending or keywords.has_any(
            flags, keywords.AUTO_JUNKED, keywords.CLEARED, keywords.FOUND
        )
        if is_own_change or recorded[location] is None:
            continue
        label = pending_labels.get(location.message_id, state.label)
        if has_keyword:
            labels[location.message_id] = transitions.EXPLICIT_SPAM
        elif label and label.is_spam and keywords.has_any(flags, keywords.NOT_JUNK):
            labels[location.message_id] = transitions.EXPLICIT_HAM
        elif label and label.is_spam:
            corrections.restore_labels(store, {location.message_id: None})
    corrections.apply_labels(store, labels)
