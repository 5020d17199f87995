"""Groups unlabelled mail, so that one click can label all the messages of one template."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier.features.extraction import FeatureVector
from chaffinch_engine.classifier.features.similarity import (
    assign_clusters,
    compute_embeddings,
    compute_text_similarities,
    select_diverse_top_k,
)
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD, UNSURE_THRESHOLD, to_probability

_UNSURE_LOG_ODDS = math.log(UNSURE_THRESHOLD / (1 - UNSURE_THRESHOLD))
_MIN_CLUSTER_SIZE = 3
# Cosine, for every pair of members. At 0.4, mailings that share only a long footer form a group.
_MIN_TEXT_SIMILARITY = 0.5
# The model's confidence grows with its ham count, and 200 notices of one shop add little variety.
_MAX_HAM_CLUSTER_SIZE = 30
_OUTLIER_MARGIN = 3.0  # log-odds beyond the "unsure" boundary, on the opposite side from the group


class Campaign(NamedTuple):
    member_indices: tuple[int, ...]  # indices, the most typical first
    is_new_spam: bool  # the median probability is unsure: suspicious, but below the threshold


def find_campaigns(
    features: Sequence[FeatureVector], log_odds: Sequence[float], prioritize_spam: bool = False
) -> list[Campaign]:
    """Return clusters of similar messages, ranked by size, uncertainty and diversity.

    Set `prioritize_spam` for weakly labelled ham, where only spam is informative. Clusters
    with many sources then rank first, because similar ham usually has a single source.
    """
    if len(features) < _MIN_CLUSTER_SIZE:
        return []
    vectors = compute_embeddings(features)
    margins = np.clip(np.asarray(log_odds) - _UNSURE_LOG_ODDS, -50, 50)
    campaigns, centroids, utilities = [], [], []
    for cluster in _find_clusters(features):
        median_margin = float(np.median(margins[cluster]))
        # One click labels all members, so exclude those that clearly score as the other class.
        members = cluster[margins[cluster] * np.sign(median_margin) > -_OUTLIER_MARGIN]
        if len(members) >= _MIN_CLUSTER_SIZE:
            centroid = vectors[members].sum(axis=0)
            members = members[np.argsort(-vectors[members] @ centroid, kind="stable")]
            if prioritize_spam:
                source_count = len({features[index].source_hash for index in members})
                utilities.append(source_count**2 / len(members))
            else:
                utilities.append(
                    len(members) * to_probability(median_margin) * to_probability(-median_margin)
                )
            members = members if median_margin > 0 else members[:_MAX_HAM_CLUSTER_SIZE]
            is_new_spam = (
                UNSURE_THRESHOLD
                <= to_probability(median_margin + _UNSURE_LOG_ODDS)
                < DEFAULT_THRESHOLD
            )
            campaigns.append(Campaign(tuple(members.tolist()), is_new_spam))
            centroids.append(centroid / (np.linalg.norm(centroid) + 1e-9))
    if not campaigns:
        return []
    return [
        campaigns[index]
        for index in select_diverse_top_k(np.array(centroids), np.array(utilities), len(campaigns))
    ]


def _find_clusters(features: Sequence[FeatureVector]) -> Iterator[NDArray[np.intp]]:
    """Cluster by text alone: unrelated messages of one mailbox share most of their header."""
    cluster_ids = assign_clusters(compute_text_similarities(features), _MIN_TEXT_SIMILARITY)
    for cluster_id in np.flatnonzero(np.bincount(cluster_ids) >= _MIN_CLUSTER_SIZE):
        yield np.flatnonzero(cluster_ids == cluster_id)
