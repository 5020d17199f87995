"""Accuracy estimates measured on the user's own mail."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from chaffinch_engine.types.text import PluralText, Text, join_texts

MIN_SAMPLE_SIZE = 30  # with fewer messages, a rate could be off by 18 percentage points


class Recommendation(StrEnum):
    """The user action that would improve accuracy most."""

    MORE_HAM = "more-good-mail"
    CHECK_JUNK = "check-junk"
    CHECK_INBOX = "check-inbox"
    ADDRESS_BOOK = "address-book"
    MORE_SPAM = "more-spam"
    NOTHING = "nothing"


class TrainingFolder(NamedTuple):
    address: str  # of the account
    name: str
    spam_count: int
    ham_count: int


@dataclass(frozen=True, slots=True)
class AccuracyEstimate:
    """Accuracy from held-out scores: no message is scored by a model trained on it."""

    is_ready: bool
    uses_pretrained: bool
    spam_count: int
    true_positive_count: int
    ham_count: int
    false_positive_count: int
    folders: tuple[TrainingFolder, ...]
    recommendation: Recommendation

    @property
    def recall(self) -> float | None:
        """The fraction of spam detected, or None with under MIN_SAMPLE_SIZE spam messages."""
        return (
            self.true_positive_count / self.spam_count
            if self.spam_count >= MIN_SAMPLE_SIZE
            else None
        )

    @property
    def summary(self) -> str:
        if not self.is_ready:
            return Text("Chaffinch has not yet learned enough to move spam.")
        return join_texts([self._describe_recall(), self._describe_false_positives()])

    @property
    def recommendation_text(self) -> str:
        return _RECOMMENDATION_TEXTS[self.recommendation]

    def _describe_recall(self) -> str:
        if self.recall is not None:
            return Text(
                "Tried on your own mail, Chaffinch caught {caught_count:,} of {spam_count:,} "
                "spam messages ({percent} %).",
                caught_count=self.true_positive_count,
                spam_count=self.spam_count,
                percent=self.true_positive_count * 100 // self.spam_count,
            )
        insufficient_spam_text = Text(
            "There is too little spam in Junk to measure how much Chaffinch will catch."
        )
        if self.uses_pretrained:
            return join_texts(
                [insufficient_spam_text, Text("It starts from what it knows of spam in general.")]
            )
        return insufficient_spam_text

    def _describe_false_positives(self) -> str:
        if self.ham_count < MIN_SAMPLE_SIZE:
            return Text(
                "There is too little good mail to measure how often it mistakes good mail for spam."
            )
        if not self.false_positive_count:
            return Text(
                "None of the {ham_count:,} messages that you kept looks like spam.",
                ham_count=self.ham_count,
            )
        return PluralText(
            "Of the {ham_count:,} messages that you kept, {count:,} looks like spam. It may be "
            "spam that your provider missed, or good mail that Chaffinch misjudges.",
            "Of the {ham_count:,} messages that you kept, {count:,} look like spam. They may be "
            "spam that your provider missed, or good mail that Chaffinch misjudges.",
            self.false_positive_count,
            ham_count=self.ham_count,
        )


_RECOMMENDATION_TEXTS = {
    Recommendation.MORE_HAM: Text("Choose more folders of good mail to learn from."),
    Recommendation.CHECK_JUNK: Text(
        "Some mail in Junk looks good. Check whether you want it back."
    ),
    Recommendation.CHECK_INBOX: Text(
        "Some mail that you kept looks like spam. Check it, and mark any that is spam."
    ),
    Recommendation.ADDRESS_BOOK: Text(
        "Import your address book, so that people you know are trusted."
    ),
    Recommendation.MORE_SPAM: Text(
        "When spam reaches your Inbox, move it to Junk instead of deleting it."
    ),
    Recommendation.NOTHING: Text(
        "Nothing more is needed. Move any mistake, and Chaffinch learns from it."
    ),
}
