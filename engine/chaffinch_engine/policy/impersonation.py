"""Detects spoofing of a known sender's display name or domain by an unknown sender."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

from chaffinch_engine.policy.label_counts import SenderLabelCounts
from chaffinch_engine.policy.lookalikes import get_domain_label
from chaffinch_engine.policy.phishing.arguments import make_warning
from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.policy.sender_profile import SenderProfile
from chaffinch_engine.policy.sender_repository import SenderField, SenderRepository
from chaffinch_engine.types.senders import AuthenticationStatus, MessageCategory
from chaffinch_engine.types.warnings import SenderWarning, WarningCode

_MIN_BRAND_LENGTH = 4  # shorter labels are acronyms that unrelated firms share
_MAX_NAME_WORDS = 5  # bounds the look-ups for a name with words added
_ROLE_WORDS = frozenset({
    "account", "accounts", "admin", "administrator", "alerts", "billing", "care", "center",
    "customer", "daemon", "delivery", "department", "desk", "help", "info", "mail", "news",
    "newsletter", "notification", "notifications", "office", "reply", "resources", "sales",
    "security", "service", "services", "support", "system", "team",
})  # fmt: skip


def check_impersonation(profile: SenderProfile) -> SenderWarning | None:
    if profile.is_known or profile.list_counts.ham_count:
        return None
    # Platforms send under their users' names, and well-known domains can be similar by coincidence.
    if profile.is_authenticated and profile.has_well_known_domain:
        return None
    return _check_domain(profile) or _check_name(profile)


def generate_base_names(name: str) -> Iterator[str]:
    """Yield the normalized `name`, then each variant of it with one or two words removed."""
    yield name
    words = name.split()
    if len(words) > _MAX_NAME_WORDS:
        return
    for length in range(len(words) - 1, max(0, len(words) - 3), -1):
        for base in combinations(words, length):
            # A single word is a firm's name: "Fernmill Billing" imitates it, "Fernmill Choir" not.
            if length > 1 or _ROLE_WORDS.issuperset(set(words) - set(base)):
                yield " ".join(base)


def has_personal_name(metadata: SenderMetadata) -> bool:
    """Return whether the display name is a full name, in Latin or in CJK script."""
    name, words = metadata.name, metadata.name.split()
    is_full = len(words) > 1 or (len(name) > 1 and min(name) > "\u2e80")
    return (
        is_full
        and _ROLE_WORDS.isdisjoint(words)
        and metadata.category in (MessageCategory.PERSONAL, MessageCategory.LIST_POST)
    )


def _check_name(profile: SenderProfile) -> SenderWarning | None:
    metadata, repository = profile.metadata, profile.repository
    rows = [
        row
        for name in generate_base_names(metadata.name)
        for row in repository.find_ham_senders(SenderField.NAME, name)
        if has_personal_name(row.metadata) or _has_domain_name(row.metadata)
    ]
    for word in metadata.name.split():
        if "@" in word:  # an address, displayed in place of the real one
            rows += repository.find_ham_senders(SenderField.SENDER, word)
    rows = [row for row in rows if row.metadata.sender != metadata.sender]
    if not (usual_address := _find_usual_address(rows, repository)):
        return None
    is_colleague = (
        any(row.metadata.organizational_domain == metadata.organizational_domain for row in rows)
        and profile.status is not AuthenticationStatus.FAILED
        and not profile.has_open_domain
    )
    return None if is_colleague else make_warning(WarningCode.KNOWN_NAME, usual_address)


def _check_domain(profile: SenderProfile) -> SenderWarning | None:
    metadata, repository = profile.metadata, profile.repository
    if metadata.organizational_domain in repository.domains.ranked or any(
        counts.ham_count for counts in profile.domain_counts_by_key.values()
    ):
        return None
    for known_domain in repository.lookalike_index.find_matches(metadata.organizational_domain):
        # At a free-mail domain, only the full address identifies a sender.
        if known_domain in repository.domains.free_mail:
            address = f"{metadata.sender.rpartition('@')[0]}@{known_domain}"
            rows = repository.find_ham_senders(SenderField.SENDER, address)
        else:
            rows = repository.find_ham_senders(SenderField.ORGANIZATIONAL_DOMAIN, known_domain)
        same_name_rows = [row for row in rows if row.metadata.name == metadata.name]
        for candidates in (same_name_rows, rows):
            if usual_address := _find_usual_address(candidates, repository):
                code = WarningCode.LOOKALIKE_KNOWN_DOMAIN
                return make_warning(
                    code, metadata.organizational_domain, known_domain, usual_address
                )
    return None


def _has_domain_name(metadata: SenderMetadata) -> bool:
    """Return whether the display name spells the sender's domain, as a firm's does."""
    label = get_domain_label(metadata.organizational_domain).replace("-", "")
    words = [word for word in metadata.name.split() if word not in _ROLE_WORDS and word in label]
    return _MIN_BRAND_LENGTH <= len(label) <= sum(map(len, words))


def _find_usual_address(rows: Iterable[SenderLabelCounts], repository: SenderRepository) -> str:
    ham_counts: Counter[str] = Counter()
    for metadata, counts in rows:
        if repository.get_status(metadata) is not AuthenticationStatus.FAILED:
            ham_counts[metadata.sender] += counts.ham_count
    # A single message in the Inbox may be unlabelled spam.
    addresses = [
        address
        for address, count in ham_counts.items()
        if count > 1 or repository.get_written_at(address) is not None
    ]
    return max(sorted(addresses), key=ham_counts.__getitem__, default="")
