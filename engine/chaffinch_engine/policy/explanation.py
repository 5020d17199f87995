"""The policy's part of an explanation: the sender, the user's history with it, and weights."""

from collections.abc import Iterator

from chaffinch_engine.policy.sender_profile import SenderProfile
from chaffinch_engine.policy.weights import WEIGHTS, WeightCode
from chaffinch_engine.types.classification import (
    ClassificationResult,
    FeatureContribution,
    FeatureType,
    TopContributions,
)
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.senders import AuthenticationStatus, MessageCategory, Reputation
from chaffinch_engine.types.text import PluralText, Text, join_texts

_STATUS_TEMPLATES = {
    AuthenticationStatus.PASSED: Text("It was sent from {source}."),
    AuthenticationStatus.UNALIGNED: Text(
        "It says that it is from {sender}, but your provider found no proof of that."
    ),
    AuthenticationStatus.FAILED: Text(
        "It says that it is from {sender}, but it failed your provider's check of that."
    ),
    AuthenticationStatus.UNCHECKED: Text(
        "It says that it is from {sender}, which your provider has not checked."
    ),
}
_MAX_OPPOSING_CONTRIBUTIONS = 2


def describe_sender(sender: SenderProfile, result: ClassificationResult) -> tuple[str, ...]:
    metadata = sender.metadata
    if not metadata.sender:
        return (Text("It names no sender."),)
    source = metadata.sender if sender.is_known else sender.domain
    sentences = [
        _STATUS_TEMPLATES[sender.status].format(sender=metadata.sender, source=source),
        join_texts(_describe_history(sender))
        or Text("You have no other history with this address."),
    ]
    if sender.is_authenticated and not sender.is_known and not sender.has_well_known_domain:
        sentences[0] = join_texts([sentences[0], Text("That does not show who is behind it.")])
    if not sender.category.is_bulk and _has_rejected_mailings(sender):
        sentences.append(
            Text("It does not look like one of their mailings, so it is judged separately.")
        )
    if result.reputation is Reputation.MIXED_SOURCE:
        sentences.append(
            Text("Good mail may come this way as well as spam, so only its content counts.")
        )
    return tuple(sentences)


def add_policy_contributions(
    explanation: TopContributions, result: ClassificationResult
) -> TopContributions:
    """Prepend the policy's weights, and drop the sender contributions that contradict them."""
    spam_contributions, ham_contributions, reputation = (
        explanation.for_spam,
        explanation.for_ham,
        result.reputation,
    )
    is_mixed = reputation is Reputation.MIXED_SOURCE
    if is_mixed or reputation.is_trusted:
        spam_contributions = tuple(
            contribution
            for contribution in spam_contributions
            if contribution.feature_type is not FeatureType.SENDER
        )
    if is_mixed or reputation.is_junked or reputation is Reputation.UNVERIFIED or result.warnings:
        ham_contributions = tuple(
            contribution
            for contribution in ham_contributions
            if contribution.feature_type is not FeatureType.SENDER
        )
    if result.verdict is Verdict.HAM:
        spam_contributions = spam_contributions[:_MAX_OPPOSING_CONTRIBUTIONS]
    elif result.verdict is Verdict.SPAM:
        ham_contributions = ham_contributions[:_MAX_OPPOSING_CONTRIBUTIONS]
    codes: list[WeightCode] = [reputation, *(warning.code for warning in result.warnings)]
    policy_contributions = [
        FeatureContribution(FeatureType.POLICY, code.description, WEIGHTS[code]) for code in codes
    ]
    return TopContributions(
        (
            *(contribution for contribution in policy_contributions if contribution.weight > 0),
            *spam_contributions,
        ),
        (
            *(contribution for contribution in policy_contributions if contribution.weight < 0),
            *ham_contributions,
        ),
    )


def _has_rejected_mailings(sender: SenderProfile) -> bool:
    bulk_metadata = sender.metadata._replace(category=MessageCategory.BULK)
    is_junked = sender.address_counts.user_spam_count > sender.non_bulk_counts.user_spam_count
    return is_junked or sender.repository.get_unsubscribed_at(bulk_metadata) is not None


def _describe_history(sender: SenderProfile) -> Iterator[str]:
    counts = sender.address_counts
    if sender.is_own:
        yield Text("It is one of your own addresses.")
    if sender.written_at is not None:
        yield Text("You have written to this sender.")
    elif sender.is_contact:
        yield Text("This sender is in your address book.")
    if sender.is_unverified and sender.pass_count:
        yield Text("Other mail from this address has passed that check.")
    if counts.ham_count:
        yield PluralText(
            "You have kept {count:,} message from this address.",
            "You have kept {count:,} messages from this address.",
            counts.ham_count,
        )
    if counts.user_spam_count and sender.category_counts.user_spam_count:
        yield PluralText(
            "You have junked {count:,} message from this address.",
            "You have junked {count:,} messages from this address.",
            counts.user_spam_count,
        )
    elif counts.user_spam_count:
        yield PluralText(
            "You have junked {count:,} message of another kind from this address.",
            "You have junked {count:,} messages of another kind from this address.",
            counts.user_spam_count,
        )
    if counts.provider_spam_count:
        yield PluralText(
            "Junk has held {count:,} message from this address.",
            "Junk has held {count:,} messages from this address.",
            counts.provider_spam_count,
        )
    has_labels = counts.ham_count or counts.user_spam_count or counts.provider_spam_count
    if counts.unlabelled_count > 1 and not has_labels and not sender.is_unverified:
        yield Text(
            "Other mail has come from this address, but none of it counts as kept or junked yet."
        )
