"""Active learning: selects the messages and groups whose labels are most informative."""

import math
from collections.abc import Sequence

import numpy as np

from chaffinch_engine.classifier.features.extraction import FeatureVector
from chaffinch_engine.classifier.features.similarity import compute_embeddings, select_diverse_top_k
from chaffinch_engine.store import Store
from chaffinch_engine.training.campaigns import find_campaigns
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.types.insights import MessageCluster

# A model with few examples is deliberately biased toward ham, so p = 0.5 is nearly always spam.
# Querying at p = 0.1 yields labels of both classes, which it needs to become more confident.
TARGET_LOG_ODDS = math.log(1 / 9)

_SHORTLIST_PER_QUESTION = 12
# log-odds distance from the target at which a question's utility is halved.
_HALF_UTILITY_DISTANCE = 3


def is_uncertain(log_odds: float) -> bool:
    """Return whether `log_odds` is close enough to the target to justify a question."""
    return abs(log_odds - TARGET_LOG_ODDS) < 2 * _HALF_UTILITY_DISTANCE


def select_question_indices(
    features: Sequence[FeatureVector], log_odds: Sequence[float], question_count: int
) -> list[int]:
    """Return the indices of up to `question_count` uncertain and diverse messages, best first."""
    distances = np.abs(np.asarray(log_odds) - TARGET_LOG_ODDS)
    shortlist = np.argsort(distances, kind="stable")[: question_count * _SHORTLIST_PER_QUESTION]
    vectors = compute_embeddings([features[index] for index in shortlist])
    selected = select_diverse_top_k(
        vectors, 1 / (_HALF_UTILITY_DISTANCE + distances[shortlist]), question_count
    )
    return [int(shortlist[index]) for index in selected]


_POOL_SIZE = 2000
_MAX_QUESTION_COUNT = 10
_MAX_GROUP_COUNT = 20
_MIN_SPAM_EXAMPLE_COUNT = 200


def refresh_review_queue(store: Store, model_cache: ModelCache) -> None:
    pool = ReviewPool(store, model_cache)
    questions, groups = pool.select_questions(_MAX_QUESTION_COUNT), pool.find_groups()
    with store.transaction():
        store.suggestions.put_review(questions, groups)


class ReviewPool:
    """The newest messages that are eligible for review."""

    def __init__(self, store: Store, model_cache: ModelCache) -> None:
        self._store = store
        self._classifier = model_cache.get_classifier()
        # With few spam examples, the most informative spam is in the Inbox, weakly labelled ham.
        self._needs_spam = store.labels.get_class_counts()[0] < _MIN_SPAM_EXAMPLE_COUNT
        with store.transaction(read_only=True):
            rows = store.labels.get_unlabelled(_POOL_SIZE, include_inferred=self._needs_spam)
            self.message_ids = [row.message_id for row in rows]
            self._features = model_cache.features.get_vectors(self.message_ids)
        self._scores = self._classifier.score_batch(self._features).tolist()

    def select_questions(self, question_count: int) -> list[int]:
        # A ready model is confident of weakly labelled messages only because it trained on them.
        is_ready = not any(self._classifier.missing_examples)
        eligible_indices = [
            index
            for index, message_id in enumerate(self.message_ids)
            if not is_ready
            or (is_uncertain(self._scores[index]) and not self._store.labels.get(message_id))
        ]
        features = [self._features[index] for index in eligible_indices]
        selected_indices = select_question_indices(
            features, [self._scores[index] for index in eligible_indices], question_count
        )
        return [self.message_ids[eligible_indices[index]] for index in selected_indices]

    def find_groups(self) -> list[MessageCluster]:
        seeking_spam = self._needs_spam and not self._classifier.missing_examples[1]
        return [
            MessageCluster(
                tuple(self.message_ids[index] for index in campaign.member_indices),
                campaign.is_new_spam,
            )
            for campaign in find_campaigns(self._features, self._scores, seeking_spam)[
                :_MAX_GROUP_COUNT
            ]
        ]
