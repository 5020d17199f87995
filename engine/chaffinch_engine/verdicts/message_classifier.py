"""Joins the policy and the classifier: from messages to results and explanations."""

from collections.abc import Sequence
from dataclasses import dataclass

from chaffinch_engine.classifier.explanation import explain_score
from chaffinch_engine.classifier.features.extraction import FeatureExtractor
from chaffinch_engine.classifier.spam_classifier import SpamClassifier
from chaffinch_engine.mail.message import Message
from chaffinch_engine.policy.decision import PolicyDecision, PolicyInput, evaluate_policy
from chaffinch_engine.policy.explanation import add_policy_contributions, describe_sender
from chaffinch_engine.policy.rule_index import RuleIndex
from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.policy.sender_profile import SenderProfile
from chaffinch_engine.policy.sender_repository import SenderRepository, classify_thread
from chaffinch_engine.policy.sent_messages import hash_referenced_ids
from chaffinch_engine.types.classification import ClassificationResult, Explanation, VerdictSource
from chaffinch_engine.types.labels import Label, LabelSource, Verdict
from chaffinch_engine.types.probability import to_probability
from chaffinch_engine.types.thresholds import Thresholds

UNREADABLE_RESULT = ClassificationResult(0.5, Verdict.UNSURE, VerdictSource.UNREADABLE)


@dataclass(frozen=True)
class MessageClassifier:
    spam_classifier: SpamClassifier
    thresholds: Thresholds
    rules: RuleIndex
    repository: SenderRepository
    now: float

    @property
    def _extractor(self) -> FeatureExtractor:
        free_mail = self.repository.domains.free_mail
        return FeatureExtractor(
            free_mail, tuple(self.rules.feature_rules), self.spam_classifier.methods
        )

    def __call__(
        self, messages: Sequence[Message], account_id: int | None = None
    ) -> list[ClassificationResult]:
        """Classify mail that arrives now. `account_id` is None for files."""
        inputs = [self.make_policy_input(message, account_id) for message in messages]
        decisions = [evaluate_policy(item, self.rules, self.repository) for item in inputs]
        threshold = self.thresholds.get_effective(account_id)
        return self.score_messages(messages, decisions, [threshold] * len(messages))

    def make_policy_input(self, message: Message, account_id: int | None = None) -> PolicyInput:
        repository, id_keys = self.repository, hash_referenced_ids(message)
        metadata = SenderMetadata.from_message(message, repository.domains, account_id)
        thread = classify_thread(
            map(repository.was_sent_to_list, id_keys),
            cites_junked=any(repository.is_junked_id((key, metadata.name)) for key in id_keys),
        )
        return PolicyInput(metadata, thread, self.rules.match_content(message), self.now)

    def score_messages(
        self,
        messages: Sequence[Message],
        decisions: Sequence[PolicyDecision],
        thresholds: Sequence[float],
    ) -> list[ClassificationResult]:
        scores: Sequence[float | None] = [None] * len(messages)
        if messages and not any(self.spam_classifier.missing_examples):
            features = self._extractor.extract_batch(messages)
            content_only = [decision.content_only for decision in decisions]
            scores = [
                *map(
                    to_probability,
                    self.spam_classifier.score_batch(features, content_only).tolist(),
                )
            ]
        return [
            decision.make_result(score, threshold)
            for decision, score, threshold in zip(decisions, scores, thresholds, strict=True)
        ]

    def explain_result(
        self, message: Message, policy_input: PolicyInput, result: ClassificationResult
    ) -> Explanation:
        content_only = evaluate_policy(policy_input, self.rules, self.repository).content_only
        evidence = explain_score(self.spam_classifier, self._extractor, message, content_only)
        sender = SenderProfile(policy_input.metadata, self.repository, label=policy_input.label)
        return Explanation(
            result, add_policy_contributions(evidence, result), describe_sender(sender, result)
        )


def apply_user_label(result: ClassificationResult, label: Label | None) -> ClassificationResult:
    """For a file: a message that the user has labelled as ham is never spam."""
    if result.verdict is Verdict.SPAM and label == Label(False, LabelSource.USER):
        return result._replace(
            verdict=Verdict.HAM, verdict_source=VerdictSource.USER, user_rule=None, warnings=()
        )
    return result
