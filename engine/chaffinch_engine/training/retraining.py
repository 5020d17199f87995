"""Trains the classifier from the stored examples. The app runs this in its worker process."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from chaffinch_engine.classifier.examples import Example
from chaffinch_engine.classifier.training.trainer import train_classifier
from chaffinch_engine.store import Store
from chaffinch_engine.store.labels import UnlabelledMessage
from chaffinch_engine.training import model_file
from chaffinch_engine.training.bundled import load_pretrained_model
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.training.schedule import TrainingMetadata
from chaffinch_engine.training.self_training import PseudoLabelCandidate, select_pseudo_labels
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.settings import LearningMethod
from chaffinch_engine.types.status import ProgressCallback, ignore_progress

_MAX_UNLABELLED_COUNT = 2000
_MIN_HAM_EXAMPLES = 200  # unread mail is added up to this count, for users who read little
_PROVIDER_SPAM = Label(True, LabelSource.INFERRED)
_MIN_NEW_CANDIDATE_RATIO = 0.05  # per example; a round of self-training costs two trainings


class StoredMessageScorer(Protocol):
    """The part of the classification service that training needs from the layer above."""

    def store_missing_facts(self) -> None: ...
    def find_protected_ids(self, message_ids: Sequence[int]) -> set[int]: ...
    def record_scores(self, log_odds: Mapping[int, tuple[float, float]]) -> None: ...


def retrain_model(
    store: Store,
    model_cache: ModelCache,
    classification: StoredMessageScorer,
    grace_seconds: float,
    progress: ProgressCallback = ignore_progress,
) -> None:
    classification.store_missing_facts()
    with model_file.create_lock(store):
        store.labels.unlabel_unread_ham()
        with store.transaction(read_only=True):
            last_change, newest_id = (
                store.labels.get_last_change_id(),
                store.messages.get_newest_id(),
            )
            methods, cache_key = model_cache.get_methods(), model_cache.get_cache_key()
            labels: dict[int, Label | None] = dict(store.labels.get_examples())
            provider_spam_ids = [
                message_id for message_id, label in labels.items() if label == _PROVIDER_SPAM
            ]
            protected_ids = sorted(classification.find_protected_ids(provider_spam_ids))
            unlabelled = store.labels.get_unlabelled(_MAX_UNLABELLED_COUNT)
            ids = [*labels, *(message.message_id for message in unlabelled)]
            vectors = dict(zip(ids, model_cache.features.get_vectors(ids, progress), strict=True))
            transactional_ids = store.labels.find_transactional(labels)
        for message_id in protected_ids:
            del labels[message_id]
        labels |= dict.fromkeys(_select_unread_ids(unlabelled, labels))
        examples = [
            Example(vectors[message_id], label, message_id in transactional_ids)
            for message_id, label in labels.items()
        ]
        result = train_classifier(examples, methods, load_pretrained_model())
        classifier, other_ids = (
            result.classifier,
            [message_id for message_id in ids if message_id not in labels],
        )
        held_out = zip(result.held_out_scores.tolist(), result.content_scores.tolist(), strict=True)
        scores = dict(zip(labels, held_out, strict=True))
        other_vectors = [vectors[message_id] for message_id in other_ids]
        full_scores, content_scores = (
            classifier.score_batch(other_vectors, [content_only] * len(other_ids)).tolist()
            for content_only in (False, True)
        )
        scores |= zip(other_ids, zip(full_scores, content_scores, strict=True), strict=True)

        counts = classifier.ham_count, classifier.spam_count
        metadata = TrainingMetadata(
            store.get_time(), cache_key, *counts, *classifier.missing_examples, newest_id
        )
        record = model_file.write_model(store, classifier, last_change, metadata)
        if is_ready := not any(classifier.missing_examples):
            classification.record_scores(scores)
        with store.transaction():
            model_file.publish_record(store, record)
            suspect_ids = map([*labels].__getitem__, result.suspect_indices)
            store.suggestions.put_suspect_label_ids([*protected_ids, *suspect_ids])
        model_file.remove_stale_files(store, record)

    if is_ready and LearningMethod.SELF_TRAINING in methods:
        candidates = {
            message_id: PseudoLabelCandidate(vectors[message_id], scores[message_id][0], in_junk)
            for message_id, first_seen, in_junk in unlabelled
            if first_seen < store.get_time() - grace_seconds
        }
        _run_self_training(store, examples, candidates, methods)


def _select_unread_ids(
    unlabelled: Sequence[UnlabelledMessage], labels: Mapping[int, Label | None]
) -> list[int]:
    ham_count = sum(bool(label and not label.is_spam) for label in labels.values())
    outside_junk = [message.message_id for message in unlabelled if not message.in_junk]
    return outside_junk[: max(0, _MIN_HAM_EXAMPLES - ham_count)]


def _run_self_training(
    store: Store,
    examples: Sequence[Example],
    candidates: Mapping[int, PseudoLabelCandidate],
    methods: frozenset[LearningMethod],
) -> None:
    last_considered_id = store.suggestions.get_self_training_cursor()
    new_count = sum(message_id > last_considered_id for message_id in candidates)
    if new_count <= _MIN_NEW_CANDIDATE_RATIO * len(examples):
        return
    decision = select_pseudo_labels(
        examples, [*candidates.values()], methods, load_pretrained_model()
    )
    ids = list(candidates)
    with store.transaction():
        store.suggestions.set_self_training_cursor(max(ids))
        if decision.should_roll_back:
            store.labels.clear_self_trained()
        for message_id in (ids[index] for index in decision.adopted_indices):
            if store.labels.get(message_id) is None:  # the user may have labelled it meanwhile
                label = Label(candidates[message_id].in_junk, LabelSource.SELF_TRAINED)
                store.labels.put(message_id, label)
