"""Chart data, move history and review queues."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date, datetime, time, timedelta

from chaffinch_engine.service.accuracy import estimate_accuracy
from chaffinch_engine.service.messages import MessageService
from chaffinch_engine.service.threshold_preview import get_preview_scores
from chaffinch_engine.store import Store
from chaffinch_engine.store.history import CompletedMove, DailyMoveCount
from chaffinch_engine.training import threshold_tuning
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.types.accuracy import AccuracyEstimate
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.insights import (
    DailyMoveCounts,
    HistoryEntry,
    MessageCluster,
    ScoredMessage,
)
from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.messages import FolderCategory
from chaffinch_engine.types.moves import JunkActor, MoveReason
from chaffinch_engine.types.text import Text
from chaffinch_engine.verdicts.classification_service import ClassificationService
from chaffinch_engine.verdicts.trainer import Trainer

_MIN_CLUSTER_SIZE = 2
_MAX_SUSPECT_LABELS = 20  # an Inbox full of spam has hundreds; clusters label those faster


class InsightService:
    def __init__(
        self,
        store: Store,
        model_cache: ModelCache,
        classification: ClassificationService,
        trainer: Trainer,
        messages: MessageService,
    ) -> None:
        self._store = store
        self._model_cache = model_cache
        self._classification = classification
        self._trainer = trainer
        self._messages = messages

    def get_scores(self, address: str = "") -> list[ScoredMessage]:
        """Return scores for the account `address`, or for the shared threshold if it is empty."""
        return get_preview_scores(self._store, self._classification, self._find_account_id(address))

    def get_daily_counts(self, day_count: int) -> list[DailyMoveCounts]:
        """Return an entry for each of the last `day_count` days, oldest first."""
        first_day = date.fromtimestamp(self._store.get_time()) - timedelta(day_count - 1)
        rows_by_day = defaultdict(list)
        for row in self._store.history.get_daily_counts(
            datetime.combine(first_day, time()).timestamp()
        ):
            rows_by_day[row.day].append(row)
        days = (first_day + timedelta(offset) for offset in range(day_count))
        return [_sum_move_counts(day, rows_by_day[day]) for day in days]

    def get_history(
        self, limit: int, offset: int = 0, text: str = "", address: str = ""
    ) -> list[HistoryEntry]:
        """Return moves, newest first, filtered by search `text` and by account `address`."""
        self._require_account(address)
        with self._store.transaction(read_only=True):
            return self._build_entries(self._store.history.get_moves(limit, offset, text, address))

    def follow_history(self) -> Callable[[], list[HistoryEntry]]:
        """Return a function that returns the moves completed since its last call, oldest first."""
        store = self._store
        with store.transaction(read_only=True):
            cursor = store.history.get_cursor()

        def poll_new_entries() -> list[HistoryEntry]:
            nonlocal cursor
            with store.transaction(read_only=True):
                entries = self._build_entries(store.history.get_moves_after(cursor))
                cursor = store.history.get_cursor()
            return entries

        return poll_new_entries

    def estimate_accuracy(self, address: str = "") -> AccuracyEstimate:
        """Estimate accuracy for the account `address`, or for all accounts if it is empty."""
        self._require_account(address)
        return estimate_accuracy(self._store, self._model_cache, self._classification, address)

    def get_question_ids(self) -> list[int]:
        """Return messages with suspect labels, then the most informative unlabelled messages."""
        suggestions = self._store.suggestions
        suspect_ids = self._filter_unanswered(suggestions.get_suspect_label_ids())[
            :_MAX_SUSPECT_LABELS
        ]
        return self._filter_unanswered([*suspect_ids, *suggestions.get_question_ids()])

    def get_clusters(self) -> list[MessageCluster]:
        """Return clusters, split by whether messages have a warning: one answer labels them all."""
        clusters = []
        for cluster in self._store.suggestions.get_clusters():
            rows = self._messages.get_rows(self._filter_unanswered([*cluster.message_ids]))
            for has_warning in (False, True):
                message_ids = tuple(row.id for row in rows if bool(row.warning) is has_warning)
                clusters.append(MessageCluster(message_ids, cluster.is_suspected_campaign))
        return [cluster for cluster in clusters if len(cluster.message_ids) >= _MIN_CLUSTER_SIZE]

    def refresh_review(self) -> None:
        self._trainer.refresh_review_queue()

    def suggest_threshold(self, address: str = "") -> float | None:
        account_id = self._find_account_id(address)
        return threshold_tuning.get_suggested_threshold(self._store, account_id=account_id)

    def _build_entries(self, moves: list[CompletedMove]) -> list[HistoryEntry]:
        rows = self._messages.get_rows([move.message_id for move in moves])
        return [
            HistoryEntry(*move[1:7], row, move.address, move.to_junk, move.verdict_source)
            for move, row in zip(moves, rows, strict=True)
        ]

    def _find_account_id(self, address: str) -> int | None:
        self._require_account(address)
        stored = self._store.accounts.find_by_address(address)
        return stored.id if stored else None

    def _require_account(self, address: str) -> None:
        if address and not self._store.accounts.find_by_address(address):
            raise ChaffinchError(
                Text("There is no account {address}.", address=address),
                Text("Check the list of accounts."),
            )

    def _filter_unanswered(self, message_ids: list[int]) -> list[int]:
        return [
            row.id
            for row in self._messages.get_rows(list(dict.fromkeys(message_ids)))
            if not (row.label and row.label.source is LabelSource.USER)
            and (row.folder_category is not FolderCategory.OTHER or row.label)
        ]


def _sum_move_counts(day: date, rows: list[DailyMoveCount]) -> DailyMoveCounts:
    """Aggregate one day's `rows`. A correction that the user later reversed is not counted."""
    totals: Counter[str] = Counter()
    for row in rows:
        is_false_positive = row.junked_by is JunkActor.CHAFFINCH and not row.by_rule
        match row.reason:
            case MoveReason.AUTO_JUNKED:
                totals["by_rule" if row.by_rule else "auto_junked"] += row.message_count
            case MoveReason.RESTORED:
                totals["restored"] += row.message_count
            case MoveReason.REVERTED if is_false_positive:
                totals["reverted"] += row.message_count
            case MoveReason.MARKED_SPAM | MoveReason.JUNKED_EXTERNALLY if row.matches_label:
                totals["false_negatives"] += row.message_count
            case MoveReason.MARKED_HAM | MoveReason.UNJUNKED_EXTERNALLY if row.matches_label:
                if is_false_positive:
                    totals["false_positives"] += row.message_count
                elif row.junked_by is JunkActor.PROVIDER:
                    totals["provider_false_positives"] += row.message_count
    return DailyMoveCounts(
        day,
        auto_junked=totals["auto_junked"],
        false_negatives=totals["false_negatives"],
        false_positives=totals["false_positives"],
        reverted=totals["reverted"],
        provider_false_positives=totals["provider_false_positives"],
        restored=totals["restored"],
        by_rule=totals["by_rule"],
    )
