"""The result of classifying a message, and its explanation."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.move_causes import describe_cause, encode_cause
from chaffinch_engine.types.rules import Rule
from chaffinch_engine.types.senders import AuthenticationStatus, Reputation
from chaffinch_engine.types.warnings import SenderWarning, format_warnings


class FeatureType(StrEnum):
    WORD = "word"  # a word or phrase of the body, in its original spelling
    SUBJECT = "subject"  # a word or phrase of the subject
    SENDER = "sender"
    LINK = "link"  # a link's target host
    ATTACHMENT = "attachment"
    SIGNAL = "trait"  # the description of a `Signal`, such as "it contains hidden text"
    RULE = "rule"  # a rule whose weight is learned
    POLICY = "policy"  # a reputation or a warning, with its weight from the policy's table
    PRETRAINED = "starter"  # the bundled pretrained model


@dataclass(frozen=True, slots=True)
class FeatureContribution:
    feature_type: FeatureType
    text: str
    weight: float  # positive indicates spam


@dataclass(frozen=True, slots=True)
class TopContributions:
    """The largest contributions toward each class, by descending magnitude."""

    for_spam: tuple[FeatureContribution, ...] = ()
    for_ham: tuple[FeatureContribution, ...] = ()


class VerdictSource(StrEnum):
    """The source of a verdict. The values are stored."""

    CLASSIFIER = "filter"
    NOT_READY = "not-ready"  # too few examples, or the model is not trained yet
    RULE = "rule"
    CORRESPONDENT = "correspondent"  # the user has written to the sender
    CONTACT = "contact"  # the sender is in the user's address book
    THREAD = "thread"  # a reply to, or a DSN for, a message that the user sent
    FORGED = "forged"  # spam by score, including a known address's authentication failure
    JUNKED = "junked"  # spam by score, including the sender's junked bulk mail
    UNSUBSCRIBED = "unsubscribed"  # arrived after the unsubscribe grace period
    USER = "user"  # the user labelled this message
    UNREADABLE = "unreadable"

    @property
    def is_absolute(self) -> bool:
        return self in (VerdictSource.USER, VerdictSource.RULE, VerdictSource.UNSUBSCRIBED)

    @property
    def is_relationship(self) -> bool:
        return self in (VerdictSource.CORRESPONDENT, VerdictSource.CONTACT, VerdictSource.THREAD)

    @property
    def is_score(self) -> bool:
        return self in (VerdictSource.CLASSIFIER, VerdictSource.FORGED, VerdictSource.JUNKED)


class MailingBlock(StrEnum):
    """How the user opted out of a sender's bulk mail."""

    BLOCKED = "blocked"
    UNSUBSCRIBED = "unsubscribed"


class RestoreReason(StrEnum):
    """The relationship for which a message may be moved out of Junk."""

    PRIVATE_REPLY = "private-reply"
    ALLOW_RULE = "allow-rule"
    CORRESPONDENT = "correspondent"
    CONTACT = "contact"
    CONFIRMED = "confirmed"


class ClassificationResult(NamedTuple):
    probability: float
    verdict: Verdict
    verdict_source: VerdictSource
    user_rule: Rule | MailingBlock | None = None  # the one that set the verdict
    restore_reason: RestoreReason | None = None  # set if the message may be moved out of Junk
    warnings: tuple[SenderWarning, ...] = ()
    authentication_status: AuthenticationStatus = AuthenticationStatus.UNCHECKED
    reputation: Reputation = Reputation.UNKNOWN_SENDER
    score: float | None = None  # the classifier's probability, without the policy's weights
    is_known_sender: bool = False  # by its From address, which may be forged
    is_first_contact: bool = False

    @property
    def rule(self) -> str:
        """`user_rule` as text, or ""."""
        return describe_cause(encode_cause(self.user_rule))

    @property
    def restore_text(self) -> str:
        """`restore_reason` as text, or ""."""
        return describe_cause(encode_cause(self.restore_reason))

    @property
    def warning(self) -> str:
        """`warnings` as text, or ""."""
        return format_warnings(self.warnings)

    @property
    def is_known_ham(self) -> bool:
        """Whether the message is ham from a sender whom the user knows, not merely by its text."""
        is_regular = self.is_known_sender and self.reputation.is_trusted
        is_known = (
            is_regular or self.verdict_source.is_absolute or self.verdict_source.is_relationship
        )
        return is_known and self.verdict is Verdict.HAM


@dataclass(frozen=True, slots=True)
class Explanation:
    result: ClassificationResult
    contributions: TopContributions
    # sentences: who sent it, then the user's history with them.
    sender_summary: tuple[str, ...] = ()
