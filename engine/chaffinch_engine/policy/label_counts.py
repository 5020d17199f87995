"""How the user and the provider have labelled a set of messages."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.types.labels import Label, LabelSource

# Neither is fitted. tests.benchmarks.senders measures the false warnings that result.
MIN_PATTERN_COUNT = 3  # messages that establish what is usual for a sender
USUAL_PER_EXCEPTION = 10  # a rate of 1 in this many messages, or lower, is an exception


class LabelCounts(NamedTuple):
    ham_count: int = 0
    provider_spam_count: int = 0  # found in Junk
    user_spam_count: int = 0
    unlabelled_count: int = 0  # unread mail, for example. May include the message being evaluated
    last_ham_at: float = 0.0  # time of receipt
    last_provider_spam_at: float = 0.0  # time of receipt
    confirmed_at: float = 0.0  # when the user last labelled one as ham explicitly
    last_junked_at: float = 0.0
    first_junked_at: float = 0.0
    first_unlabelled_at: float = 0.0

    def is_junked(self, written_at: float = 0.0) -> bool:
        """Return whether junking is the user's latest action on these messages."""
        last_ham_action_at = max(self.last_ham_at, self.confirmed_at, written_at)
        return self.user_spam_count > 0 and self.last_junked_at >= last_ham_action_at

    @property
    def is_confirmed(self) -> bool:
        """Whether the user's latest explicit label is ham."""
        return self.confirmed_at > self.last_junked_at

    @property
    def may_be_mislabelled(self) -> bool:
        """Whether the user junked exactly one message and did not junk earlier ones."""
        has_others = self.ham_count > 0 or 0 < self.first_unlabelled_at < self.last_junked_at
        return self.user_spam_count == 1 and has_others

    @property
    def is_mostly_provider_spam(self) -> bool:
        return self.provider_spam_count >= MIN_PATTERN_COUNT + self.ham_count

    def subtract(self, label: Label | None) -> Self:
        """Return the counts without one message that has `label` (leave-one-out)."""
        if label is None or label.source < LabelSource.INFERRED:
            return self
        if not label.is_spam:
            return self._replace(ham_count=self.ham_count - 1)
        if label.source is LabelSource.USER:
            return self._replace(user_spam_count=self.user_spam_count - 1)
        return self._replace(provider_spam_count=self.provider_spam_count - 1)


class SenderLabelCounts(NamedTuple):
    metadata: SenderMetadata
    counts: LabelCounts


NO_COUNTS = LabelCounts()


def merge_counts(parts: Iterable[LabelCounts]) -> LabelCounts:
    rows = list(parts)
    if len(rows) <= 1:
        return rows[0] if rows else NO_COUNTS
    ham, provider_spam, user_spam, unlabelled, *last_times, first_junked, first_unlabelled = zip(
        *rows, strict=True
    )
    return LabelCounts._make(
        (
            *map(sum, (ham, provider_spam, user_spam, unlabelled)),
            *map(max, last_times),
            *(min(filter(None, times), default=0.0) for times in (first_junked, first_unlabelled)),
        )
    )


def is_usual(count: int, exception_count: int) -> bool:
    """Return whether `count` messages establish a pattern despite `exception_count` others."""
    return count >= max(MIN_PATTERN_COUNT, USUAL_PER_EXCEPTION * exception_count)
