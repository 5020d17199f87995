"""Collects a message's warnings: the stored ones, and those that depend on the user's mail."""

from collections import Counter

from chaffinch_engine.policy.impersonation import check_impersonation
from chaffinch_engine.policy.label_counts import MIN_PATTERN_COUNT, is_usual
from chaffinch_engine.policy.phishing.arguments import make_warning
from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.policy.sender_profile import SenderProfile
from chaffinch_engine.policy.sender_repository import SenderField
from chaffinch_engine.types.senders import AuthenticationStatus
from chaffinch_engine.types.warnings import SenderWarning, WarningCode


def collect_warnings(profile: SenderProfile, *, is_allowlisted: bool) -> tuple[SenderWarning, ...]:
    """Return at most one warning about the sender's identity, then those about the content.

    `is_allowlisted`: an allow rule names the sender's address or domain.
    """
    static_warnings = profile.metadata.static_warnings
    identity_warning = _check_authentication(profile, is_allowlisted)
    is_accepted = is_allowlisted or profile.address_counts.is_confirmed
    if not identity_warning and not is_accepted:
        stored = (warning for warning in static_warnings if warning.code.is_impersonation)
        identity_warning = check_impersonation(profile) or next(stored, None)
    content_warnings = (warning for warning in static_warnings if not warning.code.is_impersonation)
    warnings = (identity_warning or _check_reply_to(profile), *content_warnings)
    return tuple(filter(None, warnings))


def _check_authentication(profile: SenderProfile, is_allowlisted: bool) -> SenderWarning | None:
    # Discussion lists invalidate DKIM signatures.
    if not profile.is_unverified or profile.list_counts.ham_count:
        return None
    sender = profile.metadata.sender
    if profile.status is AuthenticationStatus.UNALIGNED:
        return make_warning(WarningCode.AUTHENTICATION_MISSING, sender)
    if profile.is_own:
        return make_warning(WarningCode.OWN_ADDRESS_FAILED)
    usually_passes = profile.pass_count >= MIN_PATTERN_COUNT
    if is_allowlisted or profile.is_known or usually_passes or profile.has_well_known_domain:
        return make_warning(WarningCode.AUTHENTICATION_FAILED, sender)
    return None


def _check_reply_to(profile: SenderProfile) -> SenderWarning | None:
    metadata = profile.metadata
    if metadata.category.is_bulk or not (reply_to := _get_reply_to(metadata, profile)):
        return None
    ham_counts: Counter[str] = Counter()
    for other, counts in profile.repository.find_counts(SenderField.SENDER, metadata.sender):
        other_reply_to = _get_reply_to(other, profile)
        if other_reply_to == reply_to and counts.is_confirmed:
            return None
        own_label = profile.label if other == metadata else None
        ham_counts[other_reply_to] += counts.subtract(own_label).ham_count
    usual_count = max((count for key, count in ham_counts.items() if key != reply_to), default=0)
    if not is_usual(usual_count, ham_counts.total() - usual_count):
        return None
    return make_warning(WarningCode.REPLY_TO_CHANGED, reply_to)


def _get_reply_to(metadata: SenderMetadata, profile: SenderProfile) -> str:
    """Return `metadata.reply_to` if it diverts replies to a third party, else ""."""
    reply_to, repository = metadata.reply_to, profile.repository
    if "@" in reply_to:  # at the sender's domain, which is one party unless it is open to all
        is_third_party = profile.has_open_domain and reply_to not in repository.own_addresses
    else:
        is_own_domain = reply_to in repository.own_domains
        is_third_party = not is_own_domain or repository.domains.has_open_registration(reply_to)
    return reply_to if is_third_party else ""
