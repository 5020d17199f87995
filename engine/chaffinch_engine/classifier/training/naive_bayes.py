"""Each feature's log-likelihood ratio (LLR), and each example's leave-one-out mean LLRs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier import hyperparameters
from chaffinch_engine.classifier.features.namespaces import Namespace
from chaffinch_engine.classifier.scoring.formula import (
    FeatureSums,
    Floats,
    compute_llr_terms,
    compute_vocabulary_coverage,
)
from chaffinch_engine.classifier.training.dataset import (
    Dataset,
    binarize_matrix,
    multiply_by_columns,
)

_ROUTING_NAMESPACES = (Namespace.ROUTE, Namespace.LINK_HOSTS, Namespace.LINK_SHAPES)


class FeatureCounts(NamedTuple):
    """Weighted example counts: per feature column, and in total."""

    ham: Floats
    spam: Floats
    ham_total: float
    spam_total: float

    def compute_ratios(self, ham_frequencies: Floats) -> Floats:
        spam_prior = (self.spam_total + 1) / (self.ham_total + self.spam_total + 2)
        # More smoothing when ham is scarce, as a feature's absence from it is then uninformative.
        smoothing = hyperparameters.COUNT_SMOOTHING * max(1, spam_prior / (1 - spam_prior)) ** 0.5
        spam = self.spam / spam_prior + smoothing
        ham = self.ham / (1 - spam_prior) + smoothing
        # Impute ham counts from `ham_frequencies`, so common ham features are never spam-like.
        imputed_total = hyperparameters.BACKGROUND_HAM_FRACTION * self.ham_total / (1 - spam_prior)
        return np.asarray(np.log(spam / np.clip(spam, ham, ham + imputed_total * ham_frequencies)))

    def find_known_features(self, namespaces: NDArray[np.intp]) -> Floats:
        """Return two columns: whether each is a word seen in ham, and a bigram seen in spam."""
        is_known = (
            (namespaces == Namespace.WORDS) & (self.ham > 0),
            (namespaces == Namespace.BIGRAMS) & (self.spam > 0),
        )
        return np.column_stack(is_known).astype(np.float32)

    def leave_one_out(self, *, is_spam: bool) -> FeatureCounts:
        if is_spam:
            return self._replace(spam=np.maximum(0, self.spam - 1))
        return self._replace(ham=np.maximum(0, self.ham - 1))


class NaiveBayes:
    def __init__(self, dataset: Dataset, sample_weights: Floats) -> None:
        self._dataset, self._sample_weights = dataset, sample_weights
        class_weights = (
            np.column_stack([~dataset.is_spam, dataset.is_spam]) * sample_weights[:, None]
        )
        presence = binarize_matrix(dataset.matrix)
        ham, spam = multiply_by_columns(presence.T, class_weights.astype(np.float32)).T
        self.counts = FeatureCounts(ham.copy(), spam.copy(), *class_weights.sum(axis=0).tolist())
        # For each column, from 0 (masked) to about 1.
        self.relevance: Floats = 1 - _find_leakage_features(dataset, self.counts)

    def compute_ratios(self, counts: FeatureCounts | None = None) -> Floats:
        return self.relevance * (counts or self.counts).compute_ratios(
            self._dataset.ham_frequencies
        )

    def sum_centroids(self) -> FeatureSums:
        dataset = self._dataset
        scores = np.take(hyperparameters.CENTROID_SCORES, dataset.centroid_is_spam)
        numerators, denominators = (
            dataset.sum_by_group(dataset.centroids, terms)
            for terms in compute_llr_terms(self.compute_ratios())
        )
        weights = np.zeros_like(numerators)
        return FeatureSums(scores, weights, numerators, denominators, np.ones(len(scores)))

    def sum_held_out(self) -> FeatureSums:
        """Return each example's sums without its own counts, interpolated for a partial weight."""
        dataset, weights = self._dataset, self._sample_weights
        sums = np.zeros((len(weights), 6))
        for fractions, counts in (
            (1 - weights, self.counts),
            (weights * ~dataset.is_spam, self.counts.leave_one_out(is_spam=False)),
            (weights * dataset.is_spam, self.counts.leave_one_out(is_spam=True)),
        ):
            if len(rows := np.flatnonzero(fractions > 1e-3)):
                content, header = dataset.select_by_group(rows)
                llr_sums = [
                    matrix @ terms
                    for terms in compute_llr_terms(self.compute_ratios(counts))
                    for matrix in (content, header)
                ]
                is_known = counts.find_known_features(dataset.namespaces)
                known_counts = multiply_by_columns(binarize_matrix(content), is_known)
                parts = np.column_stack([*llr_sums, known_counts])
                sums[rows] += fractions[rows, None] * parts
        numerators, denominators, known_counts = np.hsplit(sums, 3)
        return FeatureSums(
            dataset.pretrained_scores,
            np.zeros_like(numerators),
            numerators,
            denominators,
            compute_vocabulary_coverage(known_counts, dataset.sizes),
        )


def _find_leakage_features(dataset: Dataset, counts: FeatureCounts) -> Floats:
    """Return 1 for each leakage feature: one that the provider added, correlated with the label.

    Junk holds mail that the provider tagged, while the spam left to detect is untagged. Junk also
    spans a month and the Inbox years, so a new gateway appears mostly in spam. Real spam is varied,
    so a feature that is frequent in spam and rare in ham was probably added in transit.
    """
    spam_frequencies = counts.spam / max(1, counts.spam_total)
    is_spam_like = spam_frequencies > 2 * counts.ham / max(1, counts.ham_total)
    max_frequencies = np.where(
        np.isin(dataset.namespaces, _ROUTING_NAMESPACES),
        hyperparameters.MAX_ROUTING_SPAM_FREQUENCY,
        hyperparameters.MAX_SPAM_FREQUENCY,
    )
    is_shared = is_spam_like & (spam_frequencies > max_frequencies)
    is_shared &= counts.spam > hyperparameters.MIN_LEAKAGE_COUNT
    # If they make up most of the spam-like feature counts, they are one campaign's content.
    is_campaign = 2 * counts.spam[is_shared].sum() > counts.spam[is_spam_like].sum()
    return np.asarray(is_shared & ~is_campaign, np.float32)
