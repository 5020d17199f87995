"""Finds the suspected false positives among the stored messages in Junk."""

from itertools import batched

from chaffinch_engine.policy.suspected_false_positives import (
    get_review_reason,
    select_suspected_false_positives,
)
from chaffinch_engine.store import Store
from chaffinch_engine.types.false_positives import SuspectedFalsePositive
from chaffinch_engine.verdicts.classification_service import ClassificationService

_BATCH_SIZE = 2000  # limits peak memory, which CPython does not return to the system


def find_suspected_false_positives(
    store: Store, classification: ClassificationService
) -> list[SuspectedFalsePositive]:
    """Return the suspected false positives, highest review priority first."""
    with store.transaction(read_only=True):
        entries = store.false_positives.get_junk_messages()
        auto_junked_ids = {entry.message_id for entry in entries if entry.is_auto_junked}
        results = {
            message_id: result
            for batch in batched((entry.message_id for entry in entries), _BATCH_SIZE, strict=False)
            for message_id, result in classification.get_stored_results(batch).items()
            if get_review_reason(result, is_auto_junked=message_id in auto_junked_ids)
        }
    return select_suspected_false_positives(entries, results, store.get_time())
