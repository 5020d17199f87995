"""Assigns a sender's reputation. docs/senders.md has the same list, in the same order."""

from collections.abc import Callable

from chaffinch_engine.policy.impersonation import has_personal_name
from chaffinch_engine.policy.label_counts import MIN_PATTERN_COUNT, is_usual, merge_counts
from chaffinch_engine.policy.sender_profile import SenderProfile
from chaffinch_engine.policy.sender_repository import SenderField, ThreadRelation
from chaffinch_engine.types.senders import AuthenticationStatus, MessageCategory, Reputation


def _is_private_reply(sender: SenderProfile) -> bool:
    # Real bounces share their address with backscatter, which the user may have junked.
    is_accepted = sender.category is MessageCategory.DSN or not sender.is_rejected
    return sender.thread is ThreadRelation.PRIVATE and is_accepted


def _is_correspondent(sender: SenderProfile) -> bool:
    return sender.written_at is not None and not sender.is_rejected


def _is_contact(sender: SenderProfile) -> bool:
    return sender.is_contact and not sender.is_rejected


def _is_junked_thread(sender: SenderProfile) -> bool:
    return sender.thread is ThreadRelation.JUNKED and not sender.is_known


def _is_in_junked_category(sender: SenderProfile) -> bool:
    is_deliberate = sender.is_junked and not sender.category_counts.may_be_mislabelled
    return sender.category is MessageCategory.BULK and is_deliberate


def _is_junked_mailing(sender: SenderProfile) -> bool:
    """Return False if spam labels are rare among ham: those are scams that a platform relayed."""
    counts = sender.category_counts
    return _is_in_junked_category(sender) and not is_usual(counts.ham_count, counts.user_spam_count)


def _is_mixed_source(sender: SenderProfile) -> bool:
    """Return whether the sender carries both ham and spam, as a contact form or a list does."""
    if _is_in_junked_category(sender):
        return True
    if sender.category is MessageCategory.REWRITTEN_LIST_POST or (
        sender.category is MessageCategory.LIST_POST and not sender.is_known
    ):
        list_counts = sender.list_counts
        spam_count = list_counts.provider_spam_count + list_counts.user_spam_count
        return list_counts.ham_count > 0 and spam_count >= MIN_PATTERN_COUNT
    counts = sender.category_counts
    if sender.category is MessageCategory.TRANSACTIONAL and not counts.ham_count:
        counts = sender.non_bulk_counts  # a form's subject may be written by its visitor
    has_user_spam = (
        counts.user_spam_count > 0
        and (counts.is_junked() or counts.user_spam_count > 1)
        and (sender.is_rejected or not is_usual(counts.ham_count, counts.user_spam_count))
    )
    # Bulk and transactional mail has one author, however the provider labels it.
    has_multiple_authors = not sender.category.is_bulk and not (
        sender.category is MessageCategory.TRANSACTIONAL and sender.category_counts.ham_count
    )
    has_spam = has_user_spam or (has_multiple_authors and counts.is_mostly_provider_spam)
    if not has_spam or (
        sender.category is MessageCategory.BULK
        and (counts.is_confirmed or counts.may_be_mislabelled)
    ):
        return False
    is_reputable = sender.has_own_domain or (has_user_spam and sender.has_well_known_domain)
    return (
        sender.is_known
        or (sender.is_authenticated and is_reputable)
        or (has_user_spam and sender.category is MessageCategory.DSN)
    )


def _is_junked_sender(sender: SenderProfile) -> bool:
    is_personal = sender.category in (MessageCategory.PERSONAL, MessageCategory.LIST_POST)
    return is_personal and sender.category_counts.is_junked() and not sender.is_known


def _has_ham(sender: SenderProfile) -> bool:
    if sender.category is MessageCategory.REWRITTEN_LIST_POST:  # the address is the list's
        return False
    counts = sender.address_counts
    return sender.category_counts.ham_count > 0 or counts.ham_count > counts.user_spam_count


def _is_regular_sender(sender: SenderProfile) -> bool:
    counts = sender.address_counts
    is_regular = counts.ham_count >= MIN_PATTERN_COUNT or counts.confirmed_at > 0
    return sender.is_authenticated and is_regular and _has_ham(sender)


def _is_accountable(sender: SenderProfile) -> bool:
    """Return whether the domain identifies the author, and is not mostly spam in this category."""
    # A provider's bounces are authenticated even when they are backscatter.
    if (
        sender.category in (MessageCategory.DSN, MessageCategory.REWRITTEN_LIST_POST)
        or sender.has_open_domain
    ):
        return False
    counts = merge_counts(
        counts
        for key, counts in sender.domain_counts_by_key.items()
        if key.category is sender.category and key.status is sender.status
    )
    is_provider_spam = (
        counts.is_mostly_provider_spam and sender.category is not MessageCategory.TRANSACTIONAL
    )
    return counts.user_spam_count <= counts.ham_count and not is_provider_spam


def _is_well_known_domain(sender: SenderProfile) -> bool:
    return sender.is_authenticated and sender.has_well_known_domain and _is_accountable(sender)


def _is_known_domain(sender: SenderProfile) -> bool:
    if not sender.is_authenticated or not _is_accountable(sender):
        return False
    domain_items = sender.domain_counts_by_key.items()
    ham_count = sum(
        counts.ham_count
        for key, counts in domain_items
        if key.status is AuthenticationStatus.PASSED
    )
    return ham_count >= MIN_PATTERN_COUNT


def _is_occasional_sender(sender: SenderProfile) -> bool:
    return sender.is_authenticated and _has_ham(sender)


def _is_non_mailing(sender: SenderProfile) -> bool:
    return (
        sender.is_authenticated
        and sender.category in (MessageCategory.TRANSACTIONAL, MessageCategory.PERSONAL)
        and sender.has_other_junked_category
        and not sender.non_bulk_counts.user_spam_count
    )


def _is_public_reply(sender: SenderProfile) -> bool:
    return sender.thread is ThreadRelation.PUBLIC and not sender.is_junked


def _is_unauthenticated_sender(sender: SenderProfile) -> bool:
    # Anyone can guess the user's own address, or a mailer daemon's.
    return _has_ham(sender) and not sender.is_own and sender.category is not MessageCategory.DSN


def _is_self_linked_transactional(sender: SenderProfile) -> bool:
    if (
        sender.category is not MessageCategory.TRANSACTIONAL
        or not sender.metadata.links_to_sender_domain
    ):
        return False
    # Phishing often names the user's own domain as its sender, as its server and in its links.
    is_plausible = sender.status is AuthenticationStatus.UNCHECKED and not sender.has_own_domain
    return (sender.is_authenticated or is_plausible) and _is_accountable(sender)


def _is_junked_name(sender: SenderProfile) -> bool:
    if not has_personal_name(sender.metadata):
        return False
    counts = merge_counts(sender.get_counts_by_key(SenderField.NAME, sender.metadata.name).values())
    return counts.user_spam_count > 0 and not counts.ham_count


# The first match applies.
REPUTATION_PREDICATES: dict[Reputation, Callable[[SenderProfile], bool]] = {
    Reputation.PRIVATE_REPLY: _is_private_reply,
    Reputation.UNVERIFIED: lambda sender: sender.is_unverified,
    Reputation.CORRESPONDENT: _is_correspondent,
    Reputation.CONTACT: _is_contact,
    Reputation.JUNKED_THREAD: _is_junked_thread,
    Reputation.JUNKED_MAILING: _is_junked_mailing,
    Reputation.MIXED_SOURCE: _is_mixed_source,
    Reputation.JUNKED_SENDER: _is_junked_sender,
    Reputation.REGULAR_SENDER: _is_regular_sender,
    Reputation.WELL_KNOWN_DOMAIN: _is_well_known_domain,
    Reputation.KNOWN_DOMAIN: _is_known_domain,
    Reputation.NON_MAILING: _is_non_mailing,
    Reputation.OCCASIONAL_SENDER: _is_occasional_sender,
    Reputation.PUBLIC_REPLY: _is_public_reply,
    Reputation.UNAUTHENTICATED_SENDER: _is_unauthenticated_sender,
    Reputation.SELF_LINKED_TRANSACTIONAL: _is_self_linked_transactional,
    Reputation.JUNKED_NAME: _is_junked_name,
}
# An impersonator gets no credit for its own ham, or for citing a possibly stolen Message-ID.
_IMPERSONATOR_PREDICATES = {
    reputation: predicate
    for reputation, predicate in REPUTATION_PREDICATES.items()
    if reputation.is_junked or reputation in (Reputation.CORRESPONDENT, Reputation.CONTACT)
}


def assign_reputation(sender: SenderProfile, *, is_impersonator: bool) -> Reputation:
    if is_impersonator and sender.is_unverified:
        return Reputation.UNVERIFIED
    for reputation, predicate in (
        _IMPERSONATOR_PREDICATES if is_impersonator else REPUTATION_PREDICATES
    ).items():
        if predicate(sender):
            return reputation
    return Reputation.UNKNOWN_SENDER


def is_content_only(sender: SenderProfile, reputation: Reputation) -> bool:
    """Return whether to ignore header features, as they are shared with mail of another class."""
    if reputation in (Reputation.MIXED_SOURCE, Reputation.JUNKED_MAILING):
        return True
    if sender.is_unverified:  # header features would restore the reputation that was denied
        return sender.is_known
    is_distinct = (
        _has_ham(sender)
        or sender.category is MessageCategory.TRANSACTIONAL
        or _is_non_mailing(sender)
    )
    return sender.has_other_junked_category and is_distinct
