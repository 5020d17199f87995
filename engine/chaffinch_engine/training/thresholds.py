"""Resolves the threshold that applies to an account or to a stored message."""

from collections.abc import Sequence

from chaffinch_engine.store import Store
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.types.thresholds import Thresholds


def read_thresholds(store: Store) -> Thresholds:
    return Thresholds(read_settings(store).threshold, store.accounts.get_threshold_overrides())


def resolve_message_thresholds(
    store: Store, message_ids: Sequence[int], account_id: int | None = None
) -> dict[int, float]:
    """Map each of `message_ids` to the threshold of `account_id`.

    If `account_id` is None, use the account under which each message is listed.
    """
    thresholds = read_thresholds(store)
    resolved = dict.fromkeys(message_ids, thresholds.get_effective(account_id))
    if account_id is None and thresholds.overrides:
        for message_id, listed_account_id in store.listing.get_account_ids(message_ids):
            resolved[message_id] = thresholds.get_effective(listed_account_id)
    return resolved
