"""The single classification path: builds a `MessageClassifier` from the store and the model."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import batched
from typing import NamedTuple

from chaffinch_engine.mail.message import Message
from chaffinch_engine.policy.authentication import is_unsubscribe_signed
from chaffinch_engine.policy.decision import PolicyDecision, PolicyInput
from chaffinch_engine.policy.rule_index import RuleIndex
from chaffinch_engine.store import Store
from chaffinch_engine.store.message_facts import ScoreRow
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.training.thresholds import read_thresholds, resolve_message_thresholds
from chaffinch_engine.types.classification import ClassificationResult, Explanation
from chaffinch_engine.types.labels import Label, Verdict
from chaffinch_engine.types.messages import MessageQuery
from chaffinch_engine.types.probability import to_probability
from chaffinch_engine.types.senders import AuthenticationStatus
from chaffinch_engine.verdicts.decision_cache import DecisionCache
from chaffinch_engine.verdicts.evicted_messages import is_ham_without_content
from chaffinch_engine.verdicts.message_classifier import MessageClassifier, apply_user_label
from chaffinch_engine.verdicts.policy_inputs import (
    PolicyInputLoader,
    load_message,
    store_missing_facts,
)
from chaffinch_engine.verdicts.sender_repositories import (
    RepositoryFactory,
    load_repository,
    make_lazy_repository,
    select_repository_factory,
)

_CLASSIFICATION_BATCH_SIZE = 100


class StoredResult(NamedTuple):
    """A stored message's policy input, and its result from the stored score."""

    policy_input: PolicyInput
    result: ClassificationResult


class ClassificationService:
    def __init__(self, store: Store, model_cache: ModelCache) -> None:
        self._store = store
        self._model_cache = model_cache
        self._decision_cache = DecisionCache(store)

    def create_classifier(self) -> MessageClassifier:
        """Return a classifier that does not reference the store, for use in another process."""
        with self._open_classifier(load_repository) as classifier:
            return classifier

    def get_revision(self) -> Hashable:
        """Return a value that changes whenever any verdict may have changed."""
        store, thresholds = self._store, read_thresholds(self._store)
        policy_state = (
            *store.rules.get_all(),
            thresholds.shared,
            *thresholds.overrides.items(),
            store.senders.get_revision(),
        )
        return self._model_cache.get_revision(), *policy_state

    def store_missing_facts(self) -> None:
        """Store the facts that older or restored messages lack. Call outside a transaction."""
        store_missing_facts(self._store, self._load_rules())

    def classify_messages(
        self, messages: Sequence[Message], account_id: int | None = None
    ) -> list[ClassificationResult]:
        with self._open_classifier(select_repository_factory(len(messages))) as classifier:
            return classifier(messages, account_id)

    def classify_stored(
        self, message_ids: Sequence[int], account_id: int | None = None
    ) -> Iterator[tuple[int, ClassificationResult]]:
        """Classify with the current model. Without stored content, yield only a ham result.

        `account_id` selects the threshold, as in `resolve_message_thresholds`.
        """
        store = self._store
        for ids in batched(message_ids, _CLASSIFICATION_BATCH_SIZE, strict=False):
            messages = {
                message_id: message
                for message_id in ids
                if (message := load_message(store, message_id))
            }
            with self._open_classifier(make_lazy_repository) as classifier:
                decisions = {
                    message_id: decision
                    for (message_id, *_), decision in self._get_decisions([*messages])
                }
                thresholds = resolve_message_thresholds(store, [*decisions], account_id)
            results = classifier.score_messages(
                [messages[message_id] for message_id in decisions],
                [*decisions.values()],
                [*thresholds.values()],
            )
            yield from zip(decisions, results, strict=True)
            if evicted_ids := [message_id for message_id in ids if message_id not in messages]:
                rules = store.rules.get_all()
                for message_id, result in self.get_stored_results(evicted_ids, account_id).items():
                    if is_ham_without_content(result, rules):
                        yield message_id, result

    def get_stored_results(
        self, message_ids: Sequence[int], account_id: int | None = None
    ) -> dict[int, ClassificationResult]:
        """Return results from the stored held-out scores, without loading the model."""
        thresholds = resolve_message_thresholds(self._store, message_ids, account_id)
        return {
            message_id: decision.make_result(score, thresholds[message_id])
            for (message_id, _, score), decision in self._get_decisions(message_ids)
        }

    def get_stored_results_with_inputs(self, message_ids: Sequence[int]) -> dict[int, StoredResult]:
        store = self._store
        with store.transaction(read_only=True):
            results = self.get_stored_results(message_ids)
            input_loader = PolicyInputLoader(
                store, self._load_rules(), store.messages.facts.get_score_rows(message_ids)
            )
            return {
                message_id: StoredResult(policy_input, results[message_id])
                for message_id, policy_input in input_loader.load_inputs(results)
            }

    def find_verdicts(self, query: MessageQuery) -> list[tuple[float, Verdict, int]]:
        """Return (probability, verdict, message ID) from the stored scores, for all matches.

        Fast enough for the whole store. The probability of an unscored message is -1.
        """
        self.store_missing_facts()
        with self._store.transaction(read_only=True):
            score_rows = self._store.listing.get_score_rows(query)
            decisions = self._decision_cache.get_decisions(score_rows)
            thresholds = resolve_message_thresholds(self._store, [row[0] for row in score_rows])
        return [
            (-1 if score is None else spam_probability, verdict, message_id)
            for (message_id, _, score), decision in zip(score_rows, decisions, strict=True)
            for spam_probability, verdict in [decision.get_verdict(score, thresholds[message_id])]
        ]

    def explain_message(self, message: Message, label: Label | None) -> Explanation:
        """Explain a message that was read from a file."""
        with self._open_classifier(make_lazy_repository) as classifier:
            result = apply_user_label(classifier([message])[0], label)
            return classifier.explain_result(message, classifier.make_policy_input(message), result)

    def explain_stored_result(self, message: Message, stored_result: StoredResult) -> Explanation:
        with self._open_classifier(make_lazy_repository) as classifier:
            return classifier.explain_result(message, *stored_result)

    def can_unsubscribe_in_one_click(self, message_id: int) -> bool:
        result = self.get_stored_results([message_id]).get(message_id)
        message = load_message(self._store, message_id)
        is_authenticated = (
            result is not None and result.authentication_status is AuthenticationStatus.PASSED
        )
        return is_authenticated and message is not None and is_unsubscribe_signed(message)

    def find_protected_ids(self, message_ids: Sequence[int]) -> set[int]:
        """Return the IDs whose sender is known or allowlisted, which overrides provider labels."""
        return {
            message_id
            for (message_id, *_), decision in self._get_decisions(message_ids)
            if decision.is_protected
        }

    def record_scores(self, log_odds: Mapping[int, tuple[float, float]]) -> None:
        """Store each message's held-out score. `log_odds` has it with and without the header."""
        scores = []
        for (message_id, *_), decision in self._get_decisions([*log_odds]):
            score = to_probability(log_odds[message_id][decision.content_only])
            scores.append((message_id, score, decision.adjust_score(score)))
        with self._store.transaction():
            self._store.messages.record_scores(scores)

    @contextmanager
    def _open_classifier(self, make_repository: RepositoryFactory) -> Iterator[MessageClassifier]:
        store = self._store
        # Before the transaction, as a retraining may make its snapshot stale.
        spam_classifier = self._model_cache.get_classifier()
        with store.transaction(read_only=True):
            thresholds = read_thresholds(store)
            repository = make_repository(store, self._decision_cache.get_provider_profiles())
            yield MessageClassifier(
                spam_classifier, thresholds, self._load_rules(), repository, store.get_time()
            )

    def _load_rules(self) -> RuleIndex:
        return RuleIndex(self._store.rules.get_all())

    def _get_decisions(self, ids: Sequence[int]) -> Iterator[tuple[ScoreRow, PolicyDecision]]:
        with self._store.transaction(read_only=True):
            score_rows = self._store.messages.facts.get_score_rows(ids)
            return zip(score_rows, self._decision_cache.get_decisions(score_rows), strict=True)
