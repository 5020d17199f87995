"""The current classifier: the saved model plus the corrections stored since its training."""

import threading
import time
from collections.abc import Hashable
from contextlib import suppress

from chaffinch_engine.classifier.examples import Correction, Example
from chaffinch_engine.classifier.spam_classifier import SpamClassifier, count_missing_examples
from chaffinch_engine.store import Store
from chaffinch_engine.store.labels import LabelChange
from chaffinch_engine.training import model_file, schedule
from chaffinch_engine.training.feature_cache import FeatureCache, compute_cache_key
from chaffinch_engine.training.schedule import Readiness, RetrainUrgency
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod

_IDLE_TIMEOUT_SECONDS = 5.0


class ModelCache:
    """Never trains. Without a valid model file, it returns a classifier that is not ready."""

    def __init__(self, store: Store, methods: frozenset[LearningMethod] = DEFAULT_METHODS) -> None:
        self.features = FeatureCache(store, methods)
        self._store = store
        self._methods = methods
        self._lock = threading.RLock()
        self._record: model_file.ModelRecord | None = None
        self._is_file_valid = False
        self._last_change = -1
        self._changes: list[LabelChange] = []
        self._corrections: dict[LabelChange, Correction] = {}
        self._classifier: SpamClassifier | None = None
        self._is_stale = False
        self._last_used_at = 0.0

    def get_methods(self) -> frozenset[LearningMethod]:
        return self._methods - (
            set() if read_settings(self._store).use_pretrained else {LearningMethod.PRETRAINED}
        )

    def get_cache_key(self) -> str:
        return compute_cache_key(self.get_methods(), self._store.rules.get_weighted())

    def get_classifier(self) -> SpamClassifier:
        """Return the classifier. It is immutable, so any thread may retain and use it."""
        with self._lock, self._store.transaction(read_only=True):
            self._last_used_at = time.monotonic()
            self._refresh_state()
            if self._classifier is None or self._is_stale:
                self._classifier, self._is_stale = self._load_corrected_classifier(), False
            return self._classifier

    def get_revision(self) -> Hashable:
        """Return a value that changes whenever the model or the user's corrections change."""
        with self._lock, self._store.transaction(read_only=True):
            self._refresh_state()
            return self._record and self._record.file_name, *filter(
                schedule.is_user_change, self._changes
            )

    def get_retrain_urgency(self) -> RetrainUrgency:
        store = self._store
        with self._lock, store.transaction(read_only=True):
            self._refresh_state()
            newest_id = store.messages.get_newest_id()
            if not self._record and not self._changes and not newest_id:
                return RetrainUrgency.NONE
            metadata = self._record.metadata if self._record and self._is_file_valid else None
            return schedule.compute_urgency(
                metadata, self._changes, self.get_cache_key(), store.get_time(), newest_id
            )

    def get_readiness(self) -> Readiness:
        with self._lock, self._store.transaction(read_only=True):
            self._refresh_state()
            if self._record and self._is_file_valid:
                return schedule.compute_readiness(self._record.metadata, self._changes)
            spam_count, ham_count = self._store.labels.get_class_counts()
            return Readiness(
                False, *count_missing_examples(self.get_methods(), ham_count, spam_count)
            )

    def release_model(self) -> None:
        """Unmap the model file. Windows cannot delete a file that is mapped."""
        with self._lock:
            self._classifier = None

    def release_model_if_idle(self) -> None:
        """Free the model's memory while idle. Mapping it again takes milliseconds."""
        if time.monotonic() - self._last_used_at > _IDLE_TIMEOUT_SECONDS:
            self.release_model()

    def _refresh_state(self) -> None:
        store = self._store
        record, last_change = model_file.read_record(store), store.labels.get_last_change_id()
        if record != self._record:
            self._record, self._classifier, self._corrections = record, None, {}
            self._is_file_valid = bool(record and model_file.has_valid_checksum(store, record))
        elif last_change == self._last_change:
            return
        self._last_change, self._is_stale = last_change, True
        self._changes = store.labels.get_changes_after(record.last_change if record else 0)

    def _load_corrected_classifier(self) -> SpamClassifier:
        if not (self._record and self._is_file_valid):
            return SpamClassifier(self.get_methods())
        user_changes = [*filter(schedule.is_user_change, self._changes)][
            -schedule.MAX_CORRECTION_COUNT :
        ]
        applied_changes = list(self._corrections)
        self._corrections = {
            change: correction
            for change in user_changes
            if (correction := self._corrections.get(change) or self._create_correction(change))
        }
        corrections = list(self._corrections.values())
        if self._classifier and list(self._corrections)[: len(applied_changes)] == applied_changes:
            return self._classifier.apply_corrections(corrections[len(applied_changes) :])
        with suppress(OSError):
            return model_file.load_model(self._store, self._record).apply_corrections(corrections)
        self._is_file_valid = False
        return SpamClassifier(self.get_methods())

    def _create_correction(self, change: LabelChange) -> Correction | None:
        if not change.message_id or not (vector := self.features.get_vector(change.message_id)):
            return None
        is_transactional = bool(self._store.labels.find_transactional([change.message_id]))
        return Correction(Example(vector, change.after, is_transactional), change.before)
