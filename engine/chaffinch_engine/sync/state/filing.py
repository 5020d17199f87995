"""What an arrival implies for read-later senders and for cleared mail."""

from chaffinch_engine.store import Store
from chaffinch_engine.sync.state import keywords, move_policy
from chaffinch_engine.sync.state.transitions import Observation, StateTransition
from chaffinch_engine.types.classification import ClassificationResult
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.sync_state import FolderRole


def record_arrival(
    store: Store,
    account_id: int,
    message_id: int,
    observation: Observation,
    transition: StateTransition,
    classification: ClassificationResult | None,
) -> None:
    """Call after the message and its classification are stored. Requires a transaction."""
    if observation.role is not FolderRole.WATCHED:
        if keywords.has_any(observation.flags, keywords.ARCHIVED):
            store.cleanups.set_cleared(message_id, True)
        return
    store.cleanups.set_cleared(message_id, False)
    if (
        transition.may_move
        and classification
        and move_policy.may_file(classification)
        and store.read_later.find_folder(message_id)
    ):
        store.moves.enqueue(account_id, message_id, MoveReason.READ_LATER, to_junk=False)
