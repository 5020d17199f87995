"""Converts moves to labels, and defers a suspicious bulk relabel until the user confirms it."""

from collections.abc import Mapping, Sequence

from chaffinch_engine.store import Store
from chaffinch_engine.types.labels import Correction, Label, LabelSource
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.probability import UNSURE_THRESHOLD
from chaffinch_engine.types.status import PendingRelabel

# Validated with correct and mistaken moves of 10 to 2,000 messages on both public corpora.
DEBOUNCE_INTERVAL_SECONDS = 120.0  # a mail client splits a bulk move into many small commands
_MIN_MESSAGE_COUNT = 8  # fewer wrong labels are outweighed by the other examples
_MIN_SENDER_COUNT = 3  # junking one newsletter's past issues is deliberate
_MIN_CONTRADICTING_FRACTION = 0.4  # of the messages in the bulk move
_MIN_BULK_UNJUNK_COUNT = 50
_MAJORITY_FRACTION = 0.5
_MAX_PROVIDER_FILING_AGE_SECONDS = 7 * 86_400


def apply_labels(store: Store, labels: Mapping[int, Label]) -> None:
    """Apply the `labels` that moves into or out of Junk imply. Requires a transaction."""
    if not labels:
        return
    corrections = store.corrections
    corrections.expire_if_idle(DEBOUNCE_INTERVAL_SECONDS)
    pending_labels = corrections.get_pending_labels()
    for message_id, label in labels.items():
        if message_id not in pending_labels:
            if (previous_label := store.labels.get(message_id)) != label:
                corrections.add(message_id, label, previous_label)
                store.labels.put(message_id, label)
        elif pending_labels[message_id].is_spam != label.is_spam:  # it was moved back
            corrections.remove([message_id])
    for is_spam in {label.is_spam for label in labels.values()}:
        remaining_count = store.labels.get_class_counts()[is_spam]
        batch = corrections.get_recent(is_spam, DEBOUNCE_INTERVAL_SECONDS)
        remaining_count -= sum(
            correction.is_pending
            and bool(correction.previous_label and correction.previous_label.is_spam != is_spam)
            for correction in batch
        )
        newly_pending = [
            correction
            for correction in _select_for_confirmation(batch, remaining_count)
            if not correction.is_pending
        ]
        corrections.mark_pending(correction.message_id for correction in newly_pending)
        for correction in newly_pending:
            store.labels.put(correction.message_id, correction.previous_label)


def restore_labels(store: Store, labels: Mapping[int, Label | None]) -> None:
    """Restore `labels` and remove their correction records. Requires a transaction."""
    store.corrections.remove(labels)
    for message_id, label in labels.items():
        store.labels.put(message_id, label)


def get_pending_relabel(store: Store) -> PendingRelabel | None:
    """Return a pending relabel. Moves to Junk come first, as the provider will purge them."""
    pending_labels = store.corrections.get_pending_labels()
    for to_junk in (True, False):
        if message_ids := tuple(
            message_id for message_id, label in pending_labels.items() if label.is_spam == to_junk
        ):
            return PendingRelabel(to_junk, message_ids)
    return None


def resolve_pending_relabel(store: Store, relabel: PendingRelabel, is_confirmed: bool) -> None:
    """Apply or reject `relabel`. Rejecting reverts moves to Junk, but not moves out of it."""
    with store.transaction():
        pending_labels = store.corrections.get_pending_labels()
        message_ids = [
            message_id for message_id in relabel.message_ids if message_id in pending_labels
        ]
        store.corrections.remove(message_ids)
        for message_id in message_ids:
            if is_confirmed:
                store.labels.put(
                    message_id, pending_labels[message_id]._replace(source=LabelSource.USER)
                )
            elif relabel.to_junk:
                for account_id in store.message_states.get_account_ids(message_id):
                    store.moves.enqueue(account_id, message_id, MoveReason.UNDONE, to_junk=False)


def _select_for_confirmation(batch: Sequence[Correction], remaining_count: int) -> list[Correction]:
    """Return the corrections that need confirmation because they contradict the other examples.

    All of `batch` has one direction. `remaining_count` is the size of the class that it reduces.
    """
    # The provider files only new mail, so old mail that turns up in Junk was moved there.
    user_moves = [
        correction
        for correction in batch
        if correction.label.source is LabelSource.USER
        or correction.age_seconds > _MAX_PROVIDER_FILING_AGE_SECONDS
    ]
    if len(user_moves) < _MIN_MESSAGE_COUNT:
        return []
    takes_majority = len(user_moves) >= _MAJORITY_FRACTION * (len(user_moves) + remaining_count)
    if user_moves[0].label.is_spam:
        contradicting = [
            correction
            for correction in user_moves
            if _was_predicted_ham(correction) and (correction.is_known_ham_sender or takes_majority)
        ]
    elif takes_majority or len(user_moves) >= _MIN_BULK_UNJUNK_COUNT:
        contradicting = [
            correction
            for correction in user_moves
            if not _was_predicted_ham(correction) and not correction.is_known_ham_sender
        ]
    else:
        contradicting = []
    is_varied = len({correction.sender for correction in contradicting}) >= _MIN_SENDER_COUNT
    return (
        user_moves
        if is_varied and len(contradicting) >= _MIN_CONTRADICTING_FRACTION * len(user_moves)
        else []
    )


def _was_predicted_ham(correction: Correction) -> bool:
    if correction.probability is None:  # no model yet, so only the previous label is available
        return bool(correction.previous_label and not correction.previous_label.is_spam)
    return correction.probability < UNSURE_THRESHOLD
