"""The part of the facade that needs no account. It starts faster than the whole `Service`."""

from pathlib import Path

from chaffinch_engine.service.app_paths import resolve_paths, translate_file_errors
from chaffinch_engine.service.training import TrainingService
from chaffinch_engine.store import Store
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing
from chaffinch_engine.verdicts.classification_service import ClassificationService
from chaffinch_engine.verdicts.trainer import Trainer


class CoreService:
    def __init__(self, data_directory: Path | None = None, timing: Timing = DEFAULT_TIMING) -> None:
        self.timing = timing
        self.data_directory, self.log_file = resolve_paths(data_directory)
        with translate_file_errors():
            self.data_directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._store = store = Store(self.data_directory, timing=timing)
        self._model_cache = model_cache = ModelCache(store)
        self._classification = ClassificationService(store, model_cache)
        self._trainer = Trainer(store, model_cache, timing)
        self.training = TrainingService(store, model_cache, self._classification, self._trainer)

    def close(self) -> None:
        self._model_cache.release_model()
        self._store.database.close()
