"""The trained classifier: scoring, near-duplicate corrections and serialization."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import batched
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier.examples import Correction, Example
from chaffinch_engine.classifier.features.batch import FeatureBatch
from chaffinch_engine.classifier.features.extraction import BATCH_SIZE, FeatureVector
from chaffinch_engine.classifier.features.namespaces import FEATURE_COUNT
from chaffinch_engine.classifier.scoring.formula import Floats, bound_log_odds
from chaffinch_engine.classifier.scoring.linear_model import RATIO, LinearModel
from chaffinch_engine.classifier.scoring.near_duplicates import (
    CorrectionEntry,
    NearDuplicateIndex,
    apply_matches,
)
from chaffinch_engine.classifier.scoring.templates import SenderTemplates
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.probability import MIN_EXAMPLES_PER_CLASS
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod

MODEL_VERSION = 9


class ScoreBreakdown(NamedTuple):
    """`contributions`, `intercept` and the two adjustments add up to the score."""

    indices: NDArray[np.uint32]  # the features that were scored
    contributions: Floats  # for each of them
    pretrained: Floats  # the pretrained model's part of each contribution
    intercept: float
    multi_instance_adjustment: float
    near_duplicate_adjustment: float


def _create_untrained_model() -> LinearModel:
    table = np.broadcast_to(np.float16(0), (FEATURE_COUNT, 4))
    return LinearModel(table, np.zeros(3), np.zeros(()))


@dataclass(frozen=True)
class SpamClassifier:
    methods: frozenset[LearningMethod] = DEFAULT_METHODS
    model: LinearModel = field(default_factory=_create_untrained_model)
    templates: SenderTemplates = field(default_factory=SenderTemplates)
    corrections: NearDuplicateIndex = field(default_factory=NearDuplicateIndex)
    ham_senders: frozenset[int] = frozenset()  # hashes
    ham_count: int = 0  # of examples, without self-training
    spam_count: int = 0

    @property
    def missing_examples(self) -> tuple[int, int]:
        return count_missing_examples(self.methods, self.ham_count, self.spam_count)

    def score(self, vector: FeatureVector) -> float:
        """Return the log-odds that the message is spam."""
        return float(self.score_batch([vector])[0])

    def score_batch(
        self, vectors: Sequence[FeatureVector], content_only: Sequence[bool] = ()
    ) -> Floats:
        """Return log-odds. `content_only` disables header features per message (contact forms)."""
        flags, log_odds = np.zeros(len(vectors), np.bool_), np.zeros(len(vectors))
        flags[: len(content_only)] = content_only
        for rows in map(list, batched(range(len(vectors)), BATCH_SIZE, strict=False)):
            batch = FeatureBatch(
                [self.remove_template(vectors[row], bool(flags[row])) for row in rows]
            )
            log_odds[rows] = self.model.score(
                batch, flags[rows], multi_instance=self._is_multi_instance
            )
        return bound_log_odds(apply_matches(log_odds, self.match_corrections(vectors)))

    def break_down_score(self, vector: FeatureVector, content_only: bool = False) -> ScoreBreakdown:
        scored = self.remove_template(vector, content_only)
        batch, flags = FeatureBatch([scored]), np.array([content_only])
        log_odds = self.model.score(batch, flags, multi_instance=self._is_multi_instance)
        matched = apply_matches(log_odds, self.match_corrections([vector]))
        pretrained, personal, intercept, multi_instance_adjustment = self.model.compute_attribution(
            batch, flags, multi_instance=self._is_multi_instance
        )
        scale = (bound_log_odds(matched) / matched).item() if matched.any() else 1.0
        return ScoreBreakdown(
            scored.indices,
            scale * (pretrained + personal),
            scale * pretrained,
            scale * intercept,
            scale * multi_instance_adjustment,
            scale * (matched - log_odds).item(),
        )

    def get_likelihood_ratios(self, indices: Sequence[int]) -> list[float]:
        """Return the log of how much more often the user's spam has each feature than their ham."""
        return [float(self.model.table[index, RATIO]) for index in indices]

    def remove_template(self, vector: FeatureVector, content_only: bool = False) -> FeatureVector:
        """Remove the sender's template, unless the sender sends only spam: it is then useful."""
        carries_ham = content_only or vector.sender_hash in self.ham_senders
        return self.templates.remove_template(vector) if carries_ham else vector

    def match_corrections(self, vectors: Sequence[FeatureVector]) -> Floats:
        return np.array([
            self.corrections.match(vector, sender_sends_ham=vector.sender_hash in self.ham_senders)
            for vector in vectors
        ])  # fmt: skip

    def apply_corrections(self, corrections: Sequence[Correction]) -> Self:
        """Return a copy in which near-duplicates follow `corrections`, whatever their order.

        The weights change only in training, which sees all examples together.
        """
        labelled = [example for example, _ in corrections if _is_explicit(example.label)]
        # A withdrawn spam label remains in the weights until retraining, so it is offset here.
        withdrawn = [
            CorrectionEntry(example.vector, is_spam=False)
            for example, previous_label in corrections
            if previous_label == Label(True, LabelSource.USER) and not _is_explicit(example.label)
        ]
        entries = [*map(self.create_entry, labelled), *withdrawn]
        removed = [example.vector for example, _ in corrections]
        ham_senders = {entry.vector.sender_hash for entry in entries if not entry.is_spam}
        return replace(
            self,
            corrections=self.corrections.update(removed, entries),
            ham_senders=self.ham_senders | ham_senders,
        )

    def create_entry(self, example: Example) -> CorrectionEntry:
        is_spam = bool(example.label and example.label.is_spam)
        is_sender_specific = is_spam and example.is_transactional
        if is_sender_specific:
            pretrained_score = self.model.score_pretrained(FeatureBatch([example.vector]))
            is_sender_specific = bool(is_legitimate_transactional(np.True_, pretrained_score))
        return CorrectionEntry(example.vector, is_spam, is_sender_specific)

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {
            "methods": np.array(sorted(self.methods), np.str_),
            "ham_senders": np.array(sorted(self.ham_senders), np.uint32),
            "counts": np.array([self.ham_count, self.spam_count]),
            "model.table": self.model.table,
            "model.coefficients": self.model.coefficients,
            "model.pretrained_intercept": self.model.pretrained_intercept,
            "templates.sender_hashes": self.templates.sender_hashes,
            "templates.offsets": self.templates.offsets,
            "templates.indices": self.templates.indices,
            "corrections.indices": self.corrections.indices,
            "corrections.entry_ids": self.corrections.entry_ids,
            "corrections.entries": self.corrections.entries,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        """Use `arrays` without copying them."""
        ham_count, spam_count = arrays["counts"].tolist()
        return cls(
            frozenset(map(LearningMethod, arrays["methods"])),
            ham_senders=frozenset(arrays["ham_senders"].tolist()),
            ham_count=ham_count,
            spam_count=spam_count,
            model=LinearModel(
                table=arrays["model.table"],
                coefficients=arrays["model.coefficients"],
                pretrained_intercept=arrays["model.pretrained_intercept"],
            ),
            templates=SenderTemplates(
                sender_hashes=arrays["templates.sender_hashes"],
                offsets=arrays["templates.offsets"],
                indices=arrays["templates.indices"],
            ),
            corrections=NearDuplicateIndex(
                indices=arrays["corrections.indices"],
                entry_ids=arrays["corrections.entry_ids"],
                entries=arrays["corrections.entries"],
            ),
        )

    @property
    def _is_multi_instance(self) -> bool:
        return LearningMethod.MULTI_INSTANCE in self.methods


def count_missing_examples(
    methods: frozenset[LearningMethod], ham_count: int, spam_count: int
) -> tuple[int, int]:
    """Return how many more spam and ham examples are needed before mail may be moved."""
    missing_spam = (
        0 if LearningMethod.PRETRAINED in methods else max(0, MIN_EXAMPLES_PER_CLASS - spam_count)
    )
    return missing_spam, max(0, MIN_EXAMPLES_PER_CLASS - ham_count)


def is_legitimate_transactional(
    is_transactional: NDArray[np.bool_] | np.bool_, pretrained_scores: Floats
) -> NDArray[np.bool_]:
    """Return a mask of the transactional mail that the pretrained model scores as ham.

    A spam label on such mail applies to its sender only: the confirmations in a sign-up flood are
    identical to one that the user requested.
    """
    return np.asarray(is_transactional & (pretrained_scores < 0))


def _is_explicit(label: Label | None) -> bool:
    return label is not None and label.source is LabelSource.USER
