"""Runs all retraining. Other code only stores labels, and the schedule decides when to retrain."""

import logging
from collections.abc import Callable
from functools import partial

from chaffinch_engine.store import Store
from chaffinch_engine.store.messages import CorruptContentError
from chaffinch_engine.training import model_file
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.status import ProgressCallback, ignore_progress
from chaffinch_engine.types.text import Text
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing
from chaffinch_engine.verdicts.classification_service import ClassificationService
from chaffinch_engine.verdicts.worker import Job, Worker

log = logging.getLogger(__name__)


class Trainer:
    def __init__(
        self, store: Store, model_cache: ModelCache, timing: Timing = DEFAULT_TIMING
    ) -> None:
        self._grace_seconds = timing.self_training_grace_seconds
        self.worker: Worker | None = None  # if None, jobs run in this process
        self._store = store
        self._model_cache = model_cache
        # Its decision cache spares each in-process retraining most policy evaluations.
        self._classification = ClassificationService(store, model_cache)

    def retrain_if_due(self, progress: ProgressCallback = ignore_progress) -> bool:
        if not self._model_cache.get_retrain_urgency():
            return False
        # Wait for a concurrent training, which may suffice.
        with model_file.create_lock(self._store):
            is_due = self._model_cache.get_retrain_urgency()
        if is_due:
            self.retrain(progress)
        return True

    def retrain(self, progress: ProgressCallback = ignore_progress) -> None:
        if self.worker:
            self.worker.run_job(Job.RETRAIN)
            # The worker runs the installed code, which an upgrade may have replaced.
            if not model_file.read_record(self._store):
                raise ChaffinchError(
                    Text("Chaffinch cannot read the filter that it built."),
                    Text("Restart Chaffinch."),
                )
        else:
            from chaffinch_engine.training.retraining import retrain_model

            self._run_with_corruption_recovery(
                partial(
                    retrain_model,
                    self._store,
                    self._model_cache,
                    self._classification,
                    self._grace_seconds,
                    progress,
                )
            )

    def refresh_review_queue(self) -> None:
        if self.worker:
            self.worker.run_job(Job.REVIEW)
        else:
            from chaffinch_engine.training.review_queue import refresh_review_queue

            self._run_with_corruption_recovery(
                partial(refresh_review_queue, self._store, self._model_cache)
            )

    def _run_with_corruption_recovery(self, job: Callable[[], None]) -> None:
        try:
            job()
        except CorruptContentError:
            log.warning("Dropping corrupt stored messages and retrying the job")
            self._store.messages.delete_corrupt_content()
            job()
        self._model_cache.features.save_new_vectors()
