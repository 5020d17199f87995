"""Merges warnings, suspected false positives and questions into one list."""

from chaffinch_engine.service.false_positives import FalsePositiveService
from chaffinch_engine.service.insights import InsightService
from chaffinch_engine.service.reports import ReportService
from chaffinch_engine.store import Store
from chaffinch_engine.types.review import ReviewCategory, ReviewItem


class ReviewListService:
    def __init__(
        self,
        store: Store,
        reports: ReportService,
        false_positives: FalsePositiveService,
        insights: InsightService,
    ) -> None:
        self._store = store
        self._reports = reports
        self._false_positives = false_positives
        self._insights = insights

    def get_items(self) -> list[ReviewItem]:
        """Return each message to check once, in the first `ReviewCategory` that has it."""
        items = {
            message_id: ReviewItem(message_id, ReviewCategory.WARNING)
            for message_id in self._reports.get_warned_ids()
        }
        for suspect in self._false_positives.get_all():
            item = ReviewItem(suspect.message_id, ReviewCategory.SUSPECTED_FALSE_POSITIVE, suspect)
            items.setdefault(item.message_id, item)
        # A dismissed message often has a suspect label too, and must not return as a question.
        dismissed_ids = self._store.false_positives.get_dismissed_ids()
        for message_id in self._insights.get_question_ids():
            if message_id not in dismissed_ids:
                items.setdefault(message_id, ReviewItem(message_id, ReviewCategory.QUESTION))
        return [*items.values()]
