"""Resolves where messages that left Junk went, and labels the unjunked ones as ham."""

from collections.abc import Iterable
from typing import NamedTuple

from chaffinch_engine.store import Store
from chaffinch_engine.sync.state import corrections, transitions
from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.sync_state import (
    AutoUnjunkState,
    FolderRole,
    JunkState,
    MessageLocation,
)

_DAY_SECONDS = 86_400


class Departures(NamedTuple):
    junk_states: dict[int, JunkState]
    unjunked: list[MessageLocation]
    unconfirmed: list[MessageLocation]
    in_another_account: list[MessageLocation]
    has_unresolved: bool  # some cannot be resolved without a full scan


def find_departures(store: Store, account_id: int, *, is_after_full_scan: bool) -> Departures:
    missing = store.message_states.get_missing(account_id)
    junk_states: dict[int, JunkState] = {}
    unjunked: list[MessageLocation] = []
    unconfirmed: list[MessageLocation] = []
    in_another_account: list[MessageLocation] = []
    for message_id, newest_location_id in missing:
        locations = store.folders.get_locations(account_id, message_id)
        state = store.message_states.get(account_id, message_id)
        junk_state = transitions.resolve_junk_state(
            locations, newest_location_id, state, is_after_full_scan=is_after_full_scan
        )
        if junk_state is not JunkState.MISSING:
            junk_states[message_id] = junk_state
        if junk_state in (JunkState.OUTSIDE, JunkState.UNCONFIRMED):
            newest_location = next(
                location
                for location in reversed(locations)
                if location.role is not FolderRole.TRASH
            )
            (unjunked if junk_state is JunkState.OUTSIDE else unconfirmed).append(newest_location)
        elif junk_state is JunkState.GONE:
            other_locations = store.folders.get_other_account_locations(account_id, message_id)
            in_another_account += transitions.filter_unjunk_locations(
                other_locations, newest_location_id
            )[-1:]
    return Departures(
        junk_states, unjunked, unconfirmed, in_another_account, len(junk_states) < len(missing)
    )


def record_departures(store: Store, account_id: int, departures: Departures) -> None:
    if not departures.junk_states:
        return
    with store.transaction():
        for message_id, junk_state in departures.junk_states.items():
            store.message_states.put(account_id, message_id, junk_state)
        for location in departures.unconfirmed:
            _retract_spam_label(store, account_id, location.message_id)
        stores_keywords = store.arrivals.get_checkpoints(account_id).stores_keywords
        user_unjunked = []
        for location in departures.unjunked + departures.in_another_account:
            state = store.message_states.get(account_id, location.message_id)
            # Without keywords, a restore by another computer looks like an unread unjunk.
            may_be_restore = state.is_restorable and not (
                stores_keywords or state.is_read or state.is_move_pending
            )
            # By another computer.
            if state.auto_unjunk_state is AutoUnjunkState.PERFORMED or may_be_restore:
                record_restore(store, account_id, location.message_id)
            elif not state.is_move_pending:
                user_unjunked.append(location)
        corrections.apply_labels(
            store, {location.message_id: transitions.EXPLICIT_HAM for location in user_unjunked}
        )
        for location in user_unjunked:
            folder_name = store.folders.get(location.folder_id).name
            store.moves.record_user_move(
                account_id, location.message_id, MoveReason.UNJUNKED_EXTERNALLY, folder_name
            )


def record_restore(store: Store, account_id: int, message_id: int) -> None:
    """Record an automatic move out of Junk, which implies no label. Requires a transaction."""
    store.message_states.update(account_id, message_id, auto_unjunk_state=AutoUnjunkState.PERFORMED)
    label = store.labels.get(message_id)
    if label and label.is_spam and label.source is not LabelSource.USER:
        corrections.restore_labels(store, {message_id: None})


def complete_full_scan(
    store: Store, account_id: int, message_ids: Iterable[int], newest_location_id: int
) -> None:
    """Discard locations up to `newest_location_id` as unjunk evidence for mail still in Junk.

    They existed when the message arrived in Junk, so a server rule filed them. Requires a
    transaction, and a scan of Junk after those locations were recorded.
    """
    for message_id in message_ids:
        state = store.message_states.get(account_id, message_id)
        if state.junk_state is JunkState.MISSING:
            continue  # `find_departures` needs the flag
        store.message_states.update(account_id, message_id, needs_full_scan=False)
        # A move out of Junk by COPY also has two locations temporarily.
        if state.junk_state is JunkState.JUNK and not (
            state.is_move_pending or state.auto_unjunk_state is AutoUnjunkState.PERFORMED
        ):
            store.message_states.update(
                account_id, message_id, newest_location_id=newest_location_id
            )


def _retract_spam_label(store: Store, account_id: int, message_id: int) -> None:
    """The message may have been unjunked or deleted, so it is an example of neither class."""
    state = store.message_states.get(account_id, message_id)
    label = store.corrections.get_pending_labels().get(message_id, state.label)
    if label and label.is_spam and not state.is_move_pending:
        corrections.restore_labels(store, {message_id: None})


def discount_coexisting_locations(store: Store, account_id: int) -> None:
    """Discard as unjunk evidence a location that has coexisted with one in Junk for a day.

    Otherwise a job that copies all mail after delivery would make each purge of Junk look like an
    unjunk. Call immediately after a full scan.
    """
    checkpoints = store.arrivals.get_checkpoints(account_id)
    if abs(store.get_time() - checkpoints.locations_recorded_at) > _DAY_SECONDS:
        with store.transaction():
            store.message_states.advance_location_cursors(
                account_id, checkpoints.newest_location_id
            )
            store.arrivals.update_checkpoints(
                account_id,
                locations_recorded_at=store.get_time(),
                newest_location_id=store.folders.get_newest_location_id(),
            )
