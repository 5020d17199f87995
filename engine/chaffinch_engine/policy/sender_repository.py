"""The sender queries that the policy needs."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from chaffinch_engine.mail.domains import get_address_domain, get_organizational_domain
from chaffinch_engine.policy.authentication import ProviderProfile
from chaffinch_engine.policy.known_domains import KnownDomains
from chaffinch_engine.policy.label_counts import LabelCounts, SenderLabelCounts, merge_counts
from chaffinch_engine.policy.lookalikes import LookalikeIndex
from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.types.senders import AuthenticationStatus, MessageCategory

_MAX_HAM_SENDERS = 20  # bounds the work, as thousands of addresses may share a name


class SenderField(StrEnum):
    """The indexed fields of `SenderMetadata`. The values are SQL column names."""

    SENDER = "sender"
    NAME = "name"
    ORGANIZATIONAL_DOMAIN = "organisation"
    LIST = "list_id"

    def get_value(self, metadata: SenderMetadata) -> str:
        match self:
            case SenderField.SENDER:
                return metadata.sender
            case SenderField.NAME:
                return metadata.name
            case SenderField.ORGANIZATIONAL_DOMAIN:
                return metadata.organizational_domain
            case SenderField.LIST:
                return metadata.list_id


class ThreadRelation(Enum):
    """Whose Message-IDs a message cites."""

    NONE = auto()
    JUNKED = auto()  # those of mail with the same display name that the user junked
    PUBLIC = auto()  # the user's, sent to a list where anyone can read the ID
    PRIVATE = auto()  # the user's


def classify_thread(sent_to_list: Iterable[bool | None], *, cites_junked: bool) -> ThreadRelation:
    """`sent_to_list` has one value per cited Message-ID: None if the user did not send it."""
    values = set(sent_to_list)
    if False in values:
        return ThreadRelation.PRIVATE
    if cites_junked:
        return ThreadRelation.JUNKED
    return ThreadRelation.PUBLIC if True in values else ThreadRelation.NONE


class ReputationKey(NamedTuple):
    """Groups a sender's mail. Forgeries differ in `status`, so they are counted separately."""

    category: MessageCategory
    list_id: str
    status: AuthenticationStatus


class CountIndex:
    """An in-memory implementation of `SenderRepository.find_counts`."""

    def __init__(self, rows: Iterable[SenderLabelCounts]) -> None:
        self._rows = list(rows)
        self._indexes: dict[SenderField, dict[str, list[SenderLabelCounts]]] = {}

    def __call__(self, sender_field: SenderField, value: str) -> Sequence[SenderLabelCounts]:
        if sender_field not in self._indexes:
            index = defaultdict(list)
            for row in self._rows:
                index[sender_field.get_value(row.metadata)].append(row)
            self._indexes[sender_field] = index
        return self._indexes[sender_field].get(value, ())


@dataclass
class SenderRepository:
    """A snapshot. Its callables read either in-memory tables or an open transaction."""

    domains: KnownDomains
    providers: Mapping[int | None, ProviderProfile]  # by account ID; None is for files
    own_addresses: frozenset[str]
    unsubscriptions: Mapping[tuple[str, str], float]  # by sender and list
    find_counts: Callable[[SenderField, str], Sequence[SenderLabelCounts]]
    get_written_at: Callable[[str], float | None]
    is_contact: Callable[[str], bool]
    was_sent_to_list: Callable[[int], bool | None]  # by Message-ID key; None if never sent
    is_junked_id: Callable[[tuple[int, str]], bool]  # by Message-ID key and display name
    get_ham_domains: Callable[[], Collection[str]]
    _counts_cache: dict[tuple[SenderField, str], dict[ReputationKey, LabelCounts]] = field(
        default_factory=dict
    )
    _ham_senders: dict[tuple[SenderField, str], list[SenderLabelCounts]] = field(
        default_factory=dict
    )

    @cached_property
    def lookalike_index(self) -> LookalikeIndex:
        return LookalikeIndex(self.get_ham_domains())

    @cached_property
    def own_domains(self) -> frozenset[str]:
        return frozenset(
            get_organizational_domain(get_address_domain(address)) for address in self.own_addresses
        )

    @cached_property
    def _unsubscribe_times(self) -> dict[str, float]:
        items = self.unsubscriptions.items()
        return {name: time for (sender, list_id), time in items if (name := list_id or sender)}

    def get_status(self, metadata: SenderMetadata) -> AuthenticationStatus:
        provider = self.providers.get(metadata.account_id) or self.providers[None]
        return provider.get_status(metadata.checks)

    def get_key(self, metadata: SenderMetadata) -> ReputationKey:
        return ReputationKey(metadata.category, metadata.list_id, self.get_status(metadata))

    def find_ham_senders(self, sender_field: SenderField, value: str) -> list[SenderLabelCounts]:
        """Return the rows with the most ham, in descending order."""
        if not value or not (rows := self.find_counts(sender_field, value)):
            return []
        if (sender_field, value) not in self._ham_senders:
            ham_rows = [row for row in rows if row.counts.ham_count]
            ham_rows.sort(key=lambda row: (-row.counts.ham_count, row.metadata.sender))
            self._ham_senders[sender_field, value] = ham_rows[:_MAX_HAM_SENDERS]
        return self._ham_senders[sender_field, value]

    def get_counts_by_key(
        self, sender_field: SenderField, value: str
    ) -> Mapping[ReputationKey, LabelCounts]:
        if not value:
            return {}
        if (counts_by_key := self._counts_cache.get((sender_field, value))) is None:
            groups = defaultdict(list)
            for metadata, counts in self.find_counts(sender_field, value):
                groups[self.get_key(metadata)].append(counts)
            counts_by_key = {key: merge_counts(group) for key, group in groups.items()}
            if counts_by_key:
                self._counts_cache[sender_field, value] = counts_by_key
        return counts_by_key

    def get_unsubscribed_at(self, metadata: SenderMetadata) -> float | None:
        """Return when the user unsubscribed from this list or sender: 0 for a block, else None."""
        if not metadata.category.is_bulk:
            return None
        is_own_mailing = metadata.category is MessageCategory.BULK or not metadata.list_id
        names = (metadata.list_id, metadata.sender if is_own_mailing else "")
        times = self._unsubscribe_times
        return min((times[name] for name in names if name in times), default=None)
