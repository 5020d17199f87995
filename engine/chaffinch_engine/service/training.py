"""Training from files, file classification, backup, restore and reset."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from chaffinch_engine.service import message_files
from chaffinch_engine.service.app_paths import translate_file_errors
from chaffinch_engine.store import Store
from chaffinch_engine.sync.locks import create_account_lock
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.types.classification import ClassificationResult, Explanation
from chaffinch_engine.types.status import ProgressCallback, ignore_progress
from chaffinch_engine.verdicts.classification_service import ClassificationService
from chaffinch_engine.verdicts.trainer import Trainer


class TrainingService:
    def __init__(
        self,
        store: Store,
        model_cache: ModelCache,
        classification: ClassificationService,
        trainer: Trainer,
    ) -> None:
        self._store = store
        self._model_cache = model_cache
        self._classification = classification
        self._trainer = trainer

    def import_files(
        self,
        spam: Sequence[Path],
        ham: Sequence[Path],
        progress: ProgressCallback = ignore_progress,
    ) -> tuple[int, int, int]:
        """Return the spam, ham and unreadable counts. `progress` gets a total of 0 if unknown."""
        # In-process training reuses the features extracted here, without parsing the mail again.
        feature_cache = self._model_cache.features.memory_cache
        with translate_file_errors():
            try:
                active_cache = None if self._trainer.worker else feature_cache
                counts = message_files.import_files(self._store, active_cache, spam, ham, progress)
                self._trainer.retrain_if_due(progress)
            finally:
                feature_cache.clear()
        return counts

    def classify_files(self, paths: Sequence[Path]) -> Iterator[tuple[str, ClassificationResult]]:
        self._train_if_due()
        return message_files.classify_files(self._store, self._classification, paths)

    def explain_file(self, path: Path) -> Explanation:
        self._train_if_due()
        return message_files.explain_file(self._store, self._classification, path)

    def retrain(self, progress: ProgressCallback = ignore_progress) -> None:
        with translate_file_errors():
            self._trainer.retrain(progress)

    def write_backup(self, path: Path) -> None:
        with translate_file_errors():
            self._store.messages.delete_corrupt_content()
            self._store.backup.write(path)

    def restore_backup(self, path: Path) -> None:
        """Replace all labels, rules, address books, unsubscriptions and the threshold."""
        with translate_file_errors():
            self._store.backup.restore(path)
        self.retrain()

    def reset(self) -> None:
        """Delete all training data and the history. The backfill then runs again."""
        store = self._store
        with ExitStack() as locks:
            for stored in store.accounts.get_all():
                locks.enter_context(create_account_lock(store, stored.id))
            with store.transaction():
                store.retention.erase_training()
        store.database.purge_deleted_rows()
        self.retrain()

    def _train_if_due(self) -> None:
        with translate_file_errors():
            self._trainer.retrain_if_due()
