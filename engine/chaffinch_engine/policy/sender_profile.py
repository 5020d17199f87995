"""The facts about one message's sender that the policy tests."""

from collections.abc import Mapping
from functools import cached_property

from chaffinch_engine.mail.domains import get_address_domain
from chaffinch_engine.policy.label_counts import (
    MIN_PATTERN_COUNT,
    NO_COUNTS,
    LabelCounts,
    is_usual,
    merge_counts,
)
from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.policy.sender_repository import (
    ReputationKey,
    SenderField,
    SenderRepository,
    ThreadRelation,
)
from chaffinch_engine.types.labels import Label
from chaffinch_engine.types.senders import AuthenticationStatus, MessageCategory

# Neither is measured.
_SESSION_SECONDS = 3600  # labels set within this interval may be a single mistake
_STALE_SECONDS = 365 * 86_400


class SenderProfile:
    def __init__(
        self,
        metadata: SenderMetadata,
        repository: SenderRepository,
        thread: ThreadRelation = ThreadRelation.NONE,
        label: Label | None = None,
    ) -> None:
        """`label` is the message's own stored label, which is left out of every count."""
        self.metadata, self.repository = metadata, repository
        self.thread, self.label = thread, label
        self._key = key = repository.get_key(metadata)
        self.category, self.status = key.category, key.status
        self.domain = get_address_domain(metadata.sender)
        self.is_authenticated = key.status is AuthenticationStatus.PASSED
        self.is_own = metadata.sender in repository.own_addresses
        is_person = not self.is_own and self.category is not MessageCategory.REWRITTEN_LIST_POST
        self.written_at = repository.get_written_at(metadata.sender) if is_person else None
        self.is_contact = is_person and repository.is_contact(metadata.sender)
        self.has_relationship = self.written_at is not None or self.is_contact

        self._counts_by_key = self.get_counts_by_key(SenderField.SENDER, metadata.sender)
        sender_items = [item for item in self._counts_by_key.items() if self._is_same_sender(*item)]
        self.address_counts = merge_counts(counts for _, counts in sender_items)
        self.category_counts = merge_counts(
            counts for other_key, counts in sender_items if other_key[:2] == key[:2]
        )
        self.non_bulk_counts = merge_counts(
            counts for other_key, counts in sender_items if not other_key.category.is_bulk
        )

    def get_counts_by_key(
        self, sender_field: SenderField, value: str
    ) -> Mapping[ReputationKey, LabelCounts]:
        """Return leave-one-out counts. `value` must be this message's value of `sender_field`."""
        counts_by_key = self.repository.get_counts_by_key(sender_field, value)
        if self.label and self._key in counts_by_key:
            return {**counts_by_key, self._key: counts_by_key[self._key].subtract(self.label)}
        return counts_by_key

    @property
    def related_counts(self) -> LabelCounts:
        """The counts that apply to this category: labels on bulk mail do not affect a receipt."""
        if self.category.is_bulk:
            return self.category_counts
        if self.category is MessageCategory.PERSONAL and not self.non_bulk_counts.ham_count:
            return self.address_counts
        return self.non_bulk_counts

    @cached_property
    def list_counts(self) -> LabelCounts:
        """All posts to the discussion list that delivered this message, if one did."""
        if not self.category.is_list_post:
            return NO_COUNTS
        return merge_counts(
            self.get_counts_by_key(SenderField.LIST, self.metadata.list_id).values()
        )

    @cached_property
    def domain_counts_by_key(self) -> Mapping[ReputationKey, LabelCounts]:
        return self.get_counts_by_key(
            SenderField.ORGANIZATIONAL_DOMAIN, self.metadata.organizational_domain
        )

    @cached_property
    def has_well_known_domain(self) -> bool:
        return self.repository.domains.is_established(self.domain)

    @cached_property
    def has_open_domain(self) -> bool:
        return self.repository.domains.has_open_registration(self.domain)

    @property
    def has_own_domain(self) -> bool:
        own_domains = self.repository.own_domains
        return self.metadata.organizational_domain in own_domains and not self.has_open_domain

    @property
    def is_known(self) -> bool:
        """Whether the user knows the From address, whether or not this message is from it."""
        return self.is_own or self.has_relationship or self.address_counts.ham_count > 0

    @cached_property
    def pass_count(self) -> int:
        return sum(
            counts.ham_count + counts.unlabelled_count
            for key, counts in self._counts_by_key.items()
            if key.status is AuthenticationStatus.PASSED
        )

    @cached_property
    def is_unverified(self) -> bool:
        """Whether the message may be forged, and so gets none of its address's reputation."""
        if self.status in (AuthenticationStatus.PASSED, AuthenticationStatus.UNCHECKED):
            return False
        same_status_counts = merge_counts(
            counts for key, counts in self._counts_by_key.items() if key[1:] == self._key[1:]
        )
        if same_status_counts.is_confirmed:
            return False
        if self.status is AuthenticationStatus.UNALIGNED:
            return is_usual(self.pass_count, same_status_counts.ham_count)
        # Forgeries that were read count as ham, so that ham is ignored if the address can pass.
        can_pass = self.pass_count > 0 or self.is_own or self.has_well_known_domain
        return can_pass or same_status_counts.ham_count < MIN_PATTERN_COUNT

    @property
    def is_junked(self) -> bool:
        return self.related_counts.is_junked(self.written_at or 0.0)

    @property
    def is_rejected(self) -> bool:
        """Whether the user's spam labels outnumber ham, or span more than _SESSION_SECONDS."""
        counts = self.related_counts
        duration = counts.last_junked_at - counts.first_junked_at
        is_repeated = counts.user_spam_count > 1 and duration > _SESSION_SECONDS
        return self.is_junked and (counts.user_spam_count > counts.ham_count or is_repeated)

    @property
    def is_stale(self) -> bool:
        """Whether the provider still junks mail _STALE_SECONDS after the last contact with it."""
        counts = self.address_counts
        last_contact_at = max(self.written_at or 0.0, counts.last_ham_at, counts.confirmed_at)
        return (
            counts.provider_spam_count >= MIN_PATTERN_COUNT
            and counts.last_provider_spam_at - last_contact_at > _STALE_SECONDS
        )

    @property
    def has_other_junked_category(self) -> bool:
        return self.address_counts.user_spam_count > self.category_counts.user_spam_count

    def _is_same_sender(self, key: ReputationKey, counts: LabelCounts) -> bool:
        if key.status in (self.status, AuthenticationStatus.PASSED):
            return True
        # Unauthenticated spam may have been forged, so it does not count against the address.
        has_spam = counts.provider_spam_count or counts.user_spam_count
        return key.status is not AuthenticationStatus.FAILED and not has_spam
