"""Whether a message is authenticated for its From domain, and which result headers to trust."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Self

from chaffinch_engine.mail.domains import get_address_domain, get_organizational_domain
from chaffinch_engine.mail.hops import get_external_client, is_authenticated_submission
from chaffinch_engine.mail.message import Authentication, Message
from chaffinch_engine.types.senders import AuthenticationStatus

_MIN_SENDER_COUNT = 3  # from which an account's result sources are learned
_DMARC_PASSES = ("pass", "bestguesspass")  # Microsoft's word for alignment without a DMARC record
_DKIM_TAG = re.compile(r"(?:^|;)([a-z]+)=([^;]*)")
_UNSUBSCRIBE_HEADERS = ("list-unsubscribe", "list-unsubscribe-post")


class NameType(StrEnum):
    """What `ResultSource.name` holds. The values are stored."""

    AUTHSERV_ID = "id"
    # The organizational domain of an authserv-id that is the receiving host's own name. Such an ID
    # varies with the host, and each host strips only its own (RFC 8601, section 5).
    RECEIVER = "receiver"
    DOMAIN = "domain"  # the ID's organizational domain; schema version 2 stored only this


class ResultSource(NamedTuple):
    """The authserv-id and position of a result header."""

    name: str
    name_type: NameType
    hop_count: int  # public hops above the header. At 0, the sender cannot have written it
    is_repeated: bool  # it is below a hop, and follows another header with the same ID


class AuthenticationChecks(NamedTuple):
    """The statuses that a message's result headers give, if their sources are trusted."""

    # From the top down. Each status covers its own header and those above it.
    statuses: tuple[tuple[ResultSource, AuthenticationStatus], ...] = ()
    has_failure: bool = False  # in any header, trusted or not
    is_inbound: bool = False  # providers do not check local mail or their users' submissions

    @classmethod
    def from_message(cls, message: Message) -> Self:
        received = [value for name, value in message.headers if name == "received"]
        return_path = next((value for name, value in message.headers if name == "return-path"), "")
        envelope_domain = get_address_domain(return_path).strip("<> ").lower()
        from_domain = get_organizational_domain(get_address_domain(message.sender))
        summaries = [header.cumulative_results for header in message.result_headers]
        *statuses, overall_status = (
            _evaluate_alignment(results, envelope_domain, from_domain)
            for results in (*summaries, message.authentication)
        )
        is_inbound = bool(statuses) or any(map(get_external_client, received))
        return cls(
            tuple(zip(_identify_sources(message), statuses, strict=True)),
            AuthenticationStatus.FAILED in (*statuses, overall_status),
            is_inbound and not is_authenticated_submission(received),
        )

    @property
    def has_pass(self) -> bool:
        """Whether any header, trusted or not, reports an aligned pass."""
        return any(status is AuthenticationStatus.PASSED for _, status in self.statuses)


class ProviderProfile(NamedTuple):
    """The result sources of an account's provider, as learned from the account's ham."""

    sources: frozenset[ResultSource] = frozenset()
    is_learned: bool = False
    is_account: bool = True  # False for files, which may come from any provider

    @classmethod
    def from_samples(cls, samples: Sequence[AuthenticationChecks], *, is_account: bool) -> Self:
        """Trust each source that occurs in at least half of `samples`, which has one per sender."""
        if len(samples) < _MIN_SENDER_COUNT:
            return cls(is_account=is_account)
        counts = Counter(source for sample in samples for source in dict(sample.statuses))
        sources = frozenset(source for source, count in counts.items() if 2 * count >= len(samples))
        return cls(sources, is_learned=True, is_account=is_account)

    @classmethod
    def merge_for_files(cls, profiles: Collection[Self]) -> Self:
        return cls(
            frozenset().union(*(profile.sources for profile in profiles)),
            is_learned=any(profile.is_learned for profile in profiles),
            is_account=False,
        )

    def get_status(self, checks: AuthenticationChecks) -> AuthenticationStatus:
        # Servers prepend headers, so every header above a trusted one is also the provider's.
        for source, status in reversed(checks.statuses):
            if self._is_trusted(source):
                return status
        # A failure is accepted from any source: no sender forges one.
        return AuthenticationStatus.FAILED if checks.has_failure else AuthenticationStatus.UNCHECKED

    def _is_trusted(self, source: ResultSource) -> bool:
        is_receiver = source.name_type is NameType.RECEIVER
        if source in self.sources or (is_receiver and source.hop_count == 0):
            return True
        if self.is_learned:
            return source.name_type is NameType.DOMAIN and any(
                get_organizational_domain(trusted.name) == source.name for trusted in self.sources
            )
        is_border_mta = is_receiver and source.hop_count == 1 and not source.is_repeated
        return source.hop_count == 0 or (is_border_mta and not self.is_account)


def is_unsubscribe_signed(message: Message) -> bool:
    """Whether a passing, aligned DKIM signature covers both unsubscribe headers (RFC 8058)."""
    names = [name for name, _ in message.headers]
    if any(names.count(name) != 1 for name in _UNSUBSCRIBE_HEADERS):  # one may have been added
        return False
    from_domain = get_organizational_domain(get_address_domain(message.sender))
    signatures = [
        dict(_DKIM_TAG.findall("".join(value.lower().split())))
        for name, value in message.headers
        if name == "dkim-signature"
    ]
    for passed in message.authentication.signatures:
        # A result may match several signatures (Zoho's names none), so all must qualify.
        candidates = [
            tags
            for tags in signatures
            if passed.domain in ("", tags.get("d"))
            and passed.selector in ("", tags.get("s"))
            and tags.get("b", "").startswith(passed.prefix)
        ]
        if candidates and all(
            get_organizational_domain(tags.get("d", "")) == from_domain
            and set(tags.get("h", "").split(":")).issuperset(_UNSUBSCRIBE_HEADERS)
            for tags in candidates
        ):
            return True
    return False


def _identify_sources(message: Message) -> Iterator[ResultSource]:
    seen_ids = set()
    for authserv_id, hop_count, is_receiver, _ in message.result_headers:
        is_repeated = hop_count > 0 and authserv_id in seen_ids
        seen_ids.add(authserv_id)
        if is_receiver:
            # The exact count, as a sender can add a Received header that names any host.
            yield ResultSource(
                get_organizational_domain(authserv_id), NameType.RECEIVER, hop_count, is_repeated
            )
        else:
            # Only above or below, as the number of a provider's internal hops varies.
            yield ResultSource(authserv_id, NameType.AUTHSERV_ID, min(hop_count, 1), is_repeated)


def _evaluate_alignment(
    results: Authentication, envelope_domain: str, from_domain: str
) -> AuthenticationStatus:
    passed_domains = [signature.domain for signature in results.signatures]
    if results.spf == "pass":
        passed_domains.append(envelope_domain if results.spf_domain is None else results.spf_domain)
    if results.dmarc in _DMARC_PASSES:
        passed_domains.append(results.dmarc_domain or from_domain)
    outcomes = (results.spf, results.dkim, results.dmarc)
    if results.dmarc != "fail":
        if from_domain and from_domain in map(get_organizational_domain, passed_domains):
            return AuthenticationStatus.PASSED
        if "temperror" in outcomes or not any(outcomes):
            return AuthenticationStatus.UNCHECKED
    if results.is_submission:
        return AuthenticationStatus.UNCHECKED
    return (
        AuthenticationStatus.FAILED if results.indicates_forgery else AuthenticationStatus.UNALIGNED
    )
