"""Predicts a feature's relevance from its properties (Krupka, Navot and Tishby, 2008).

The properties are its namespace, script, length and rarity.
"""

from collections.abc import Sequence

import numpy as np
from sklearn.tree import DecisionTreeRegressor

from chaffinch_engine.classifier.features.extraction import FeatureVector
from chaffinch_engine.classifier.scoring.formula import Floats
from chaffinch_engine.classifier.training.dataset import Dataset
from chaffinch_engine.classifier.training.naive_bayes import FeatureCounts

_SELECTED_FRACTION = 0.25  # on the SpamAssassin corpus, these rank as well as all features do
_MAX_SAMPLE_SIZE = 20_000
_MIN_LEAF_SIZE = 100


def predict_relevance(
    dataset: Dataset, vectors: Sequence[FeatureVector], counts: FeatureCounts
) -> Floats:
    """Return a multiplier for each column: 0 for all but the most useful features."""
    totals = counts.ham + counts.spam
    repeated = np.flatnonzero(totals >= 2)
    if len(repeated) < _MIN_LEAF_SIZE:
        return np.ones_like(totals)
    packed = np.zeros(len(totals), np.uint8)
    packed[dataset.matrix.indices] = np.concatenate([vector.properties for vector in vectors])
    rarities = np.minimum(np.log2(np.maximum(totals, 1)), 3).astype(np.intp)
    properties = np.column_stack([dataset.namespaces, packed >> 2, packed & 3, rarities])

    # The target is the rate at which a feature predicts the class of a held-out example.
    without_ham, without_spam = (
        counts.leave_one_out(is_spam=is_spam).compute_ratios(dataset.ham_frequencies)
        for is_spam in (False, True)
    )
    sample = repeated[:: 1 + len(repeated) // _MAX_SAMPLE_SIZE]
    correct = counts.ham * (without_ham < 0) + counts.spam * (without_spam > 0)
    accuracies = correct[sample] / totals[sample]
    tree = DecisionTreeRegressor(min_samples_leaf=_MIN_LEAF_SIZE, random_state=0)
    relevance = tree.fit(properties[sample], accuracies).predict(properties)
    relevance /= max(0.5, accuracies.mean())
    least_useful_first = np.argsort(relevance * totals, kind="stable")
    relevance[least_useful_first[: int(len(totals) * (1 - _SELECTED_FRACTION))]] = 0
    return np.asarray(relevance, np.float32)
