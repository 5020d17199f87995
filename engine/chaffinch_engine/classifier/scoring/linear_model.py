"""The fitted weights, applied to a batch of messages."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier import hyperparameters
from chaffinch_engine.classifier.features.batch import FeatureBatch, sum_segments
from chaffinch_engine.classifier.features.extraction import LINE_COUNT
from chaffinch_engine.classifier.features.namespaces import GROUPS, Namespace
from chaffinch_engine.classifier.scoring.formula import (
    FeatureSums,
    Floats,
    compute_llr_terms,
    compute_log_odds,
    compute_vocabulary_coverage,
)

PRETRAINED, WEIGHT, RATIO, IS_KNOWN = range(4)  # the columns of the table
_NUMERATOR, _DENOMINATOR = RATIO, 4  # the rows of the terms that differ from those columns
_GROUP_MATRIX = np.eye(2)[GROUPS]  # namespace by group


class Attribution(NamedTuple):
    """The parts of one message's log-odds. They add up to it."""

    pretrained: Floats  # for each feature
    personal: Floats  # for each feature
    intercept: float
    # The amount by which the spam-like lines alone score above the whole message.
    multi_instance_adjustment: float


class LinearModel(NamedTuple):
    table: NDArray[np.float16]  # feature by column
    coefficients: Floats  # of the pretrained score, the content LLR and the header LLR
    pretrained_intercept: Floats

    def score(
        self, batch: FeatureBatch, content_only: NDArray[np.bool_], *, multi_instance: bool
    ) -> Floats:
        terms = self._gather_terms(batch)
        totals = batch.sum_by_namespace(terms)
        log_odds, _ = compute_log_odds(
            self._sum_features(batch, totals), self.coefficients, content_only
        )
        if not multi_instance:
            return log_odds
        totals, ham_bigram_counts = _sum_spam_lines(batch, terms, totals)
        instance_scores, _ = compute_log_odds(
            self._sum_features(batch, totals), self.coefficients, content_only
        )
        shortfall = np.maximum(0, hyperparameters.MIN_INSTANCE_SCORE - instance_scores)
        instance_scores -= hyperparameters.INSTANCE_SCORE_PENALTY * shortfall
        may_be_attack = ham_bigram_counts >= hyperparameters.MIN_ATTACK_BIGRAM_COUNT
        return np.where(may_be_attack, np.maximum(log_odds, instance_scores), log_odds)

    def score_pretrained(self, batch: FeatureBatch) -> Floats:
        return self._sum_features(
            batch, batch.sum_by_namespace(self._gather_terms(batch))
        ).pretrained

    def compute_attribution(
        self, batch: FeatureBatch, content_only: NDArray[np.bool_], *, multi_instance: bool
    ) -> Attribution:
        """`batch` holds one message."""
        terms = self._gather_terms(batch)
        sums = self._sum_features(batch, batch.sum_by_namespace(terms))
        log_odds, gains = compute_log_odds(sums, self.coefficients, content_only)
        weight_scales = batch.values * gains[:, GROUPS]
        llr_scales = weight_scales * (sums.llr_scales * self.coefficients[1:])[:, GROUPS]
        return Attribution(
            terms[PRETRAINED] * batch.expand_to_features(batch.values * self.coefficients[0]),
            terms[WEIGHT] * batch.expand_to_features(weight_scales)
            + terms[_NUMERATOR] * batch.expand_to_features(llr_scales),
            float(self.coefficients[0] * self.pretrained_intercept),
            (self.score(batch, content_only, multi_instance=multi_instance) - log_odds).item(),
        )

    def _gather_terms(self, batch: FeatureBatch) -> NDArray[np.float32]:
        terms = np.empty((5, len(batch.indices)), np.float32)
        terms[:_DENOMINATOR] = self.table.take(batch.indices, axis=0).T
        terms[_NUMERATOR], terms[_DENOMINATOR] = compute_llr_terms(terms[RATIO])
        return terms

    def _sum_features(self, batch: FeatureBatch, totals: NDArray[np.float32]) -> FeatureSums:
        by_group = (totals * batch.values) @ _GROUP_MATRIX
        known_counts = totals[IS_KNOWN][:, [Namespace.WORDS, Namespace.BIGRAMS]]
        return FeatureSums(
            by_group[PRETRAINED].sum(axis=1) + self.pretrained_intercept,
            by_group[WEIGHT],
            by_group[_NUMERATOR],
            by_group[_DENOMINATOR],
            compute_vocabulary_coverage(known_counts, batch.sizes),
        )


def _sum_spam_lines(
    batch: FeatureBatch, terms: NDArray[np.float32], totals: NDArray[np.float32]
) -> tuple[NDArray[np.float32], Floats]:
    """Return `totals` over only the spam-like lines, and the count of non-spam bigrams.

    This is multiple-instance learning against good-word attacks: a message is spam if either it or
    those lines are. Lines are selected by LLR, not position, so inserted text may be interleaved.
    """
    sizes = batch.sizes[:, Namespace.BIGRAMS]
    bigram_terms = terms.take(batch.get_positions(Namespace.BIGRAMS), axis=1)
    line_ids = np.arange(len(sizes)).repeat(sizes) * LINE_COUNT
    line_ids += np.concatenate([vector.line_numbers for vector in batch.vectors])
    is_spam_line = np.bincount(line_ids, bigram_terms[_NUMERATOR]).take(line_ids) > 0
    spam_line_totals = totals.copy()
    for row in (PRETRAINED, WEIGHT, _NUMERATOR, _DENOMINATOR):
        spam_line_totals[row, :, Namespace.WORDS] = 0
        spam_line_totals[row, :, Namespace.BIGRAMS] = sum_segments(
            bigram_terms[row] * is_spam_line, sizes
        )
    spam_bigram_counts = sum_segments(np.float32(1) * (bigram_terms[_NUMERATOR] > 0), sizes)
    return spam_line_totals, sizes - spam_bigram_counts
