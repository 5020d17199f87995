"""Accuracy estimate from the leave-one-out scores of the user's own mail."""

from dataclasses import replace
from itertools import starmap

from chaffinch_engine.policy.suspected_false_positives import get_review_reason, is_probably_ham
from chaffinch_engine.store import Store
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.training.thresholds import resolve_message_thresholds
from chaffinch_engine.types.accuracy import MIN_SAMPLE_SIZE, AccuracyEstimate, Recommendation
from chaffinch_engine.types.classification import ClassificationResult, VerdictSource
from chaffinch_engine.types.false_positives import ReviewReason
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.verdicts.classification_service import ClassificationService

_MAX_SAMPLE_SIZE = 2000  # per class
_TARGET_RECALL = 0.95


def estimate_accuracy(
    store: Store, model_cache: ModelCache, classification: ClassificationService, address: str
) -> AccuracyEstimate:
    settings, readiness = read_settings(store), model_cache.get_readiness()
    account = store.accounts.find_by_address(address)
    account_id = account.id if account else None

    def is_moved(message_id: int, result: ClassificationResult) -> bool:
        # The user's label would mask exactly the misclassifications.
        if result.verdict_source is VerdictSource.USER:
            return result.probability >= thresholds[message_id]
        return result.verdict is Verdict.SPAM

    with store.transaction(read_only=True):
        junk_results = classification.get_stored_results(
            store.accuracy_samples.get_junk_ids(address, _MAX_SAMPLE_SIZE), account_id
        )
        ham_results = classification.get_stored_results(
            store.accuracy_samples.get_ham_ids(address, _MAX_SAMPLE_SIZE), account_id
        )
        thresholds = resolve_message_thresholds(store, [*junk_results, *ham_results], account_id)
        folders = store.accuracy_samples.get_training_folders(address)
        unresolved_ids = {
            entry.message_id
            for entry in store.false_positives.get_junk_messages()
            if entry.is_unresolved
        }
    spam = {
        message_id: result
        for message_id, result in junk_results.items()
        if _is_measurable(result) and get_review_reason(result) is not ReviewReason.KNOWN_SENDER
    }
    ham = {
        message_id: result for message_id, result in ham_results.items() if _is_measurable(result)
    }
    estimate = AccuracyEstimate(
        is_ready=readiness.is_ready,
        uses_pretrained=settings.use_pretrained,
        spam_count=len(spam),
        true_positive_count=sum(starmap(is_moved, spam.items())),
        ham_count=len(ham),
        false_positive_count=sum(starmap(is_moved, ham.items())),
        folders=tuple(folders),
        recommendation=Recommendation.NOTHING,
    )
    conditions = {
        Recommendation.MORE_HAM: readiness.missing_ham_count or len(ham_results) < MIN_SAMPLE_SIZE,
        Recommendation.CHECK_JUNK: any(
            is_probably_ham(junk_results[message_id])
            for message_id in junk_results.keys() & unresolved_ids
        ),
        Recommendation.CHECK_INBOX: any(result.verdict is Verdict.SPAM for result in ham.values()),
        Recommendation.MORE_SPAM: (estimate.recall or 0) < _TARGET_RECALL,
        Recommendation.ADDRESS_BOOK: not store.address_books.get_all(),
    }
    recommendation = next(
        (key for key, applies in conditions.items() if applies), Recommendation.NOTHING
    )
    return replace(estimate, recommendation=recommendation)


def _is_measurable(result: ClassificationResult) -> bool:
    """Exclude unscored messages, and blocked ones, which do not measure the classifier."""
    is_blocked = result.rule and result.verdict is Verdict.SPAM
    return result.score is not None and not is_blocked
