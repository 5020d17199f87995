"""Evaluates the policy for one message, and combines the result with the classifier's score."""

import math
from collections.abc import Callable, Collection
from typing import NamedTuple

from chaffinch_engine.mail.domains import get_organizational_domain
from chaffinch_engine.policy.impersonation import generate_base_names, has_personal_name
from chaffinch_engine.policy.lookalikes import LookalikeIndex
from chaffinch_engine.policy.reputation import assign_reputation, is_content_only
from chaffinch_engine.policy.rule_index import RuleIndex
from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.policy.sender_profile import SenderProfile
from chaffinch_engine.policy.sender_repository import SenderRepository, ThreadRelation
from chaffinch_engine.policy.sender_warnings import collect_warnings
from chaffinch_engine.policy.weights import WEIGHTS
from chaffinch_engine.types import probability
from chaffinch_engine.types.classification import (
    ClassificationResult,
    MailingBlock,
    RestoreReason,
    VerdictSource,
)
from chaffinch_engine.types.labels import Label, LabelSource, Verdict
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.senders import (
    UNSUBSCRIBE_GRACE_SECONDS,
    AuthenticationStatus,
    MessageCategory,
    Reputation,
)
from chaffinch_engine.types.warnings import SenderWarning

_MAX_RESTORE_SCORE = 0.5  # the provider junked it, so the classifier must score it as ham
_ADDRESS_CONDITIONS = (Condition.SENDER_IS, Condition.DOMAIN_IS)
_RELATIONSHIP_VERDICT_SOURCES = {
    Reputation.PRIVATE_REPLY: VerdictSource.THREAD,
    Reputation.CORRESPONDENT: VerdictSource.CORRESPONDENT,
    Reputation.CONTACT: VerdictSource.CONTACT,
}


class PolicyInput(NamedTuple):
    """The arguments of `evaluate_policy`, from either a parsed message or its stored facts."""

    metadata: SenderMetadata
    thread: ThreadRelation = ThreadRelation.NONE
    content_rules: tuple[Rule, ...] = ()  # those that its subject or text matches
    received: float = math.inf
    label: Label | None = None


class Override(NamedTuple):
    """A verdict from the user's own label or rule."""

    verdict_source: VerdictSource
    verdict: Verdict
    rule: Rule | MailingBlock | None = None


class PolicyDecision(NamedTuple):
    """Everything that determines a verdict except the classifier's score."""

    metadata: SenderMetadata
    status: AuthenticationStatus
    override: Override | None
    reputation: Reputation
    warnings: tuple[SenderWarning, ...]
    log_odds: float  # the sum of the weights of `reputation` and `warnings`
    content_only: bool
    restore_reason: RestoreReason | None  # applies only if the score passes too
    is_known_sender: bool
    is_first_contact: bool

    @property
    def is_protected(self) -> bool:
        """Whether the message must not be learned as spam merely because it is in Junk."""
        if self.override:
            return self.override.verdict is Verdict.HAM
        is_reply = self.reputation is Reputation.PRIVATE_REPLY
        is_trusted = is_reply or (self.is_known_sender and self.reputation.is_trusted)
        return is_trusted and not self.warnings

    def adjust_score(self, score: float) -> float:
        """Return the probability of spam, given the classifier's probability `score`."""
        if not self.log_odds:
            return score
        spam_weight = score * math.exp(self.log_odds)
        return spam_weight / (spam_weight + (1 - score))

    def get_verdict(self, score: float | None, threshold: float) -> tuple[float, Verdict]:
        """Return the probability and the verdict. `score` is None until the classifier is ready."""
        if score is None:
            spam_probability = 0.5
            verdict = (
                Verdict.HAM if self.reputation in _RELATIONSHIP_VERDICT_SOURCES else Verdict.UNSURE
            )
        else:
            spam_probability = self.adjust_score(score)
            verdict = probability.get_verdict(spam_probability, threshold)
        if self.override:
            verdict = self.override.verdict
        if self.warnings and verdict is Verdict.HAM:
            return max(spam_probability, probability.UNSURE_THRESHOLD), Verdict.UNSURE
        return spam_probability, verdict

    def make_result(self, score: float | None, threshold: float) -> ClassificationResult:
        probability, verdict = self.get_verdict(score, threshold)
        is_passing = score is not None and score < min(threshold, _MAX_RESTORE_SCORE)
        return ClassificationResult(
            probability=probability,
            verdict=verdict,
            verdict_source=self._get_verdict_source(verdict, has_score=score is not None),
            user_rule=self.override.rule if self.override else None,
            restore_reason=self.restore_reason if is_passing else None,
            warnings=self.warnings,
            authentication_status=self.status,
            reputation=self.reputation,
            score=score,
            is_known_sender=self.is_known_sender,
            is_first_contact=self.is_first_contact,
        )

    def _get_verdict_source(self, verdict: Verdict, *, has_score: bool) -> VerdictSource:
        if self.override:
            return self.override.verdict_source
        if verdict is not Verdict.SPAM:
            default = VerdictSource.CLASSIFIER if has_score else VerdictSource.NOT_READY
            return _RELATIONSHIP_VERDICT_SOURCES.get(self.reputation, default)
        if self.reputation is Reputation.JUNKED_MAILING:
            return VerdictSource.JUNKED
        is_forged = any(warning.code.is_authentication_failure for warning in self.warnings)
        return VerdictSource.FORGED if is_forged else VerdictSource.CLASSIFIER


def evaluate_policy(
    message: PolicyInput, rules: RuleIndex, repository: SenderRepository
) -> PolicyDecision:
    sender = SenderProfile(message.metadata, repository, message.thread, message.label)
    rule = _select_rule([*rules.match_sender(message.metadata), *message.content_rules], sender)
    is_allowlisted = _is_allowlisted(rule, sender)
    warnings = collect_warnings(sender, is_allowlisted=is_allowlisted)
    if message.label == Label(False, LabelSource.USER):
        warnings = ()
    is_impersonator = any(warning.code.is_impersonation for warning in warnings)
    reputation = assign_reputation(sender, is_impersonator=is_impersonator)
    override = _find_override(message, rule, sender, reputation)
    may_restore = not warnings and not (override and override.verdict is Verdict.SPAM)
    restore_reason = (
        _find_restore_reason(sender, reputation, is_allowlisted) if may_restore else None
    )
    return PolicyDecision(
        metadata=message.metadata,
        status=sender.status,
        override=override,
        reputation=reputation,
        warnings=warnings,
        log_odds=WEIGHTS[reputation] + sum(WEIGHTS[warning.code] for warning in warnings),
        # The classifier learns a known sender's headers as ham, even if the account is hijacked.
        content_only=restore_reason is not None or is_content_only(sender, reputation),
        restore_reason=restore_reason,
        is_known_sender=sender.is_known,
        is_first_contact=not warnings and _is_first_contact(sender, reputation),
    )


def make_validity_predicate(
    changed: Collection[SenderMetadata],
) -> Callable[[PolicyDecision], bool]:
    """Return a predicate: is a cached decision still valid after mail from `changed` senders?"""
    organizational_domains = {metadata.organizational_domain for metadata in changed}
    list_ids = {metadata.list_id for metadata in changed if metadata.list_id}
    names = {metadata.name for metadata in changed if metadata.name}
    lookalike_index = LookalikeIndex(organizational_domains)

    def is_valid(decision: PolicyDecision) -> bool:
        metadata = decision.metadata
        if metadata.organizational_domain in organizational_domains or metadata.list_id in list_ids:
            return False
        if decision.is_known_sender and decision.reputation.is_trusted:
            return True  # the name and lookalike-domain checks were skipped
        return (
            "@" not in metadata.name
            and names.isdisjoint(generate_base_names(metadata.name))
            and not lookalike_index.find_matches(metadata.organizational_domain)
        )

    return is_valid


def _find_override(
    message: PolicyInput, rule: Rule | None, sender: SenderProfile, reputation: Reputation
) -> Override | None:
    if message.label and message.label.source is LabelSource.USER:
        return Override(VerdictSource.USER, Verdict.SPAM if message.label.is_spam else Verdict.HAM)
    if rule:
        verdict = Verdict.HAM if rule.effect is Effect.ALLOW else Verdict.SPAM
        return Override(VerdictSource.RULE, verdict, rule)
    unsubscribed_at = sender.repository.get_unsubscribed_at(message.metadata)
    if (
        unsubscribed_at is not None
        and message.received >= unsubscribed_at + UNSUBSCRIBE_GRACE_SECONDS
        and not 0 < unsubscribed_at < sender.category_counts.confirmed_at
        and reputation is not Reputation.PRIVATE_REPLY
    ):
        block = MailingBlock.UNSUBSCRIBED if unsubscribed_at else MailingBlock.BLOCKED
        return Override(VerdictSource.UNSUBSCRIBED, Verdict.SPAM, block)
    return None


def _select_rule(matches: list[Rule], sender: SenderProfile) -> Rule | None:
    """Return the first allow rule, or else the first block rule."""
    # Spam forges the user's own address most often, so a domain rule does not match it.
    if sender.is_own:
        matches = [rule for rule in matches if rule.condition is not Condition.DOMAIN_IS]
    return min(matches, key=lambda rule: rule.effect is not Effect.ALLOW, default=None)


def _is_allowlisted(rule: Rule | None, sender: SenderProfile) -> bool:
    """Return whether `rule` allows the sender's identity, and not merely some text."""
    if rule is None or rule.effect is not Effect.ALLOW:
        return False
    if rule.condition is not Condition.LIST_IS:
        return rule.condition in _ADDRESS_CONDITIONS
    # Anyone can write a List-Id, so it counts only from the list's domain or a known member.
    is_list_domain = (
        get_organizational_domain(sender.metadata.list_id) == sender.metadata.organizational_domain
    )
    return is_list_domain or sender.category_counts.ham_count > 0


def _find_restore_reason(
    sender: SenderProfile, reputation: Reputation, is_allowlisted: bool
) -> RestoreReason | None:
    if reputation is Reputation.PRIVATE_REPLY and (
        sender.category is MessageCategory.DSN or not sender.is_junked
    ):
        return RestoreReason.PRIVATE_REPLY
    if not sender.is_authenticated or sender.is_junked:
        return None
    if is_allowlisted:
        return RestoreReason.ALLOW_RULE
    if (
        sender.is_stale
        or sender.category is MessageCategory.REWRITTEN_LIST_POST
        or reputation is Reputation.MIXED_SOURCE
    ):
        return None
    if sender.written_at is not None:
        return RestoreReason.CORRESPONDENT
    if sender.is_contact:
        return RestoreReason.CONTACT
    return RestoreReason.CONFIRMED if sender.related_counts.confirmed_at else None


def _is_first_contact(sender: SenderProfile, reputation: Reputation) -> bool:
    """Return whether the message is personal mail from a person with no history."""
    metadata = sender.metadata
    is_person = has_personal_name(metadata) or sender.has_open_domain
    return (
        sender.category is MessageCategory.PERSONAL
        and is_person
        and not (metadata.reply_to or reputation.is_junked or sender.is_known)
        and not sender.address_counts.provider_spam_count
    )
