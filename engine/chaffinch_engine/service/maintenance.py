"""Background maintenance that never blocks an account: retraining and retention."""

import logging
import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from chaffinch_engine.service.app_paths import translate_file_errors
from chaffinch_engine.store import Store
from chaffinch_engine.sync.thread_errors import suppress_and_report_errors
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.training.schedule import RetrainUrgency
from chaffinch_engine.training.threshold_tuning import tune_threshold_if_enabled
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.status import ProgressCallback, ignore_progress
from chaffinch_engine.verdicts.classification_service import ClassificationService
from chaffinch_engine.verdicts.trainer import Trainer
from chaffinch_engine.verdicts.worker import Worker

log = logging.getLogger(__name__)

_DEBOUNCE_SECONDS = 5.0  # so that a burst of corrections causes one retrain
_RETRY_DELAY_SECONDS = 300.0
_PRUNE_INTERVAL_SECONDS = 600.0
_MIN_ARRIVALS_FOR_REVIEW = 25


class MaintenanceWorker:
    def __init__(self, store: Store, model_cache: ModelCache, trainer: Trainer) -> None:
        self.error: ChaffinchError | None = None
        self.thread = threading.Thread(target=self._run_loop, name="upkeep", daemon=True)
        self._store = store
        self._model_cache = model_cache
        self._trainer = trainer
        self._classification = ClassificationService(store, model_cache)
        self._worker = Worker(store.data_directory)
        self._change_event = threading.Event()
        self._stop_event = threading.Event()
        self._pruned_at = -math.inf
        self._is_backfilling: Callable[[], bool] = lambda: False

    def train_if_due(self, progress: ProgressCallback = ignore_progress) -> bool:
        """Return whether a new model was trained. After a failure the saved model stays in use."""
        try:
            with translate_file_errors():
                was_trained = self._trainer.retrain_if_due(progress)
        except ChaffinchError as error:
            self._record_error(error)
            return False
        self._record_error(None)
        return was_trained

    def prune_and_tune(self) -> None:
        self._store.retention.enforce_limits()
        tune_threshold_if_enabled(self._store)

    def start(self, is_backfilling: Callable[[], bool]) -> None:
        self._is_backfilling = is_backfilling
        self._trainer.worker = self._worker
        self.thread.start()

    def notify_change(self) -> None:
        self._change_event.set()

    def stop(self) -> None:
        self._stop_event.set()
        self._change_event.set()
        self._worker.stop()

    def _run_loop(self) -> None:
        due_at = time.monotonic() + _DEBOUNCE_SECONDS
        while not self._stop_event.is_set():
            # Debounce from the first change; later changes do not extend the delay.
            if self._change_event.wait(min(due_at - time.monotonic(), _PRUNE_INTERVAL_SECONDS)):
                self._change_event.clear()
                due_at = min(due_at, time.monotonic() + _DEBOUNCE_SECONDS)
            if is_debounced := time.monotonic() >= due_at:
                due_at = math.inf
            with suppress_and_report_errors(self._record_error):
                self._run_due_tasks(is_debounced)
            if self.error:
                self._stop_event.wait(_RETRY_DELAY_SECONDS)
                due_at = time.monotonic()
        self._store.database.close()

    def _run_due_tasks(self, is_debounced: bool) -> None:
        # During the backfill, train once to start filtering, and once more when it completes.
        if self._stop_event.is_set() or (
            self._is_backfilling() and self._model_cache.get_readiness().is_ready
        ):
            return
        self._classification.store_missing_facts()
        if is_debounced or self._model_cache.get_retrain_urgency() is RetrainUrgency.IMMEDIATE:
            self.train_if_due()
        if is_debounced and time.monotonic() - self._pruned_at > _PRUNE_INTERVAL_SECONDS:
            self.prune_and_tune()
            # Refresh unprompted, so that the user is shown new spam campaigns.
            if self._store.suggestions.count_arrivals_since_review() >= _MIN_ARRIVALS_FOR_REVIEW:
                self._trainer.refresh_review_queue()
            self._pruned_at = time.monotonic()

    def _record_error(self, error: ChaffinchError | None) -> None:
        if self._stop_event.is_set():  # stopping terminates the worker, which is not an error
            return
        self.error = error
        if error:
            log.warning("%s", error.cause)
        with suppress(ChaffinchError):  # the disk may be what failed
            self._store.model.set_error(error)
