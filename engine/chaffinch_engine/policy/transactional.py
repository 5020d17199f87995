"""Identifies the addresses from which legitimate organisations send receipts and codes."""

import re
from collections.abc import Sequence

from chaffinch_engine.mail.domains import get_address_domain
from chaffinch_engine.policy.known_domains import KnownDomains
from chaffinch_engine.policy.label_counts import SenderLabelCounts
from chaffinch_engine.policy.service_words import GENERIC_WORDS
from chaffinch_engine.policy.skeletons import make_skeleton
from chaffinch_engine.types.senders import MessageCategory

_WORD = re.compile(r"[^\W\d_]+")


def is_transactional_sender(
    address: str, rows: Sequence[SenderLabelCounts], domains: KnownDomains
) -> bool:
    """Return whether blocking all mail from `address` could junk legitimate transactional mail.

    `rows` are those of `address`. A well-known domain qualifies whatever the labels, since a
    scam sent through a payment service may be the only message received from it so far.
    """
    domain = get_address_domain(address)
    if domains.has_open_registration(domain):
        return False
    is_established = domains.is_established(domain) and any(
        row.metadata.checks.has_pass for row in rows
    )
    transactional_count = personal_count = 0
    for metadata, counts in rows:
        message_count = counts.ham_count
        if metadata.checks.has_pass:
            message_count += counts.unlabelled_count
            if is_established:
                message_count += counts.user_spam_count + counts.provider_spam_count
        if metadata.category in (MessageCategory.TRANSACTIONAL, MessageCategory.DSN):
            transactional_count += message_count
        elif metadata.category is MessageCategory.PERSONAL:
            personal_count += message_count
    if _is_role_address(address):
        return is_established or transactional_count > 0
    # Personal mail is occasionally categorized as transactional by its subject.
    return transactional_count >= max(personal_count, 1)


def _is_role_address(address: str) -> bool:
    """Return whether the local part names a function, such as `no-reply` or `billing`."""
    words = _WORD.findall(address.rpartition("@")[0].partition("+")[0])
    return bool(words) and all(make_skeleton(word) in GENERIC_WORDS for word in words)
