"""Suspected false positives for the user to review before the provider purges Junk."""

from collections.abc import Sequence

from chaffinch_engine.store import Store
from chaffinch_engine.types.false_positives import SuspectedFalsePositive
from chaffinch_engine.verdicts.classification_service import ClassificationService
from chaffinch_engine.verdicts.suspected_false_positives import find_suspected_false_positives


class FalsePositiveService:
    def __init__(self, store: Store, classification: ClassificationService) -> None:
        self._store = store
        self._classification = classification

    def get_all(self) -> list[SuspectedFalsePositive]:
        """Return the suspected false positives, highest review priority first."""
        return find_suspected_false_positives(self._store, self._classification)

    def get_badge_count(self) -> int:
        """Return the tray badge count: unread mail from a known sender or notified as ham."""
        return sum(suspect.is_in_badge_count for suspect in self.get_all())

    def dismiss(self, message_ids: Sequence[int]) -> None:
        """Mark `message_ids` as reviewed. They stay in Junk and their labels do not change."""
        with self._store.transaction():
            self._store.false_positives.dismiss(message_ids)
