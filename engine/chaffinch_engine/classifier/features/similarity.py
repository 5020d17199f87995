"""Similarity between messages, without labels: embeddings, clusters and diverse selection."""

__lazy_modules__ = ["scipy.cluster.hierarchy", "scipy.sparse"]

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from chaffinch_engine.classifier.features.extraction import FeatureVector
from chaffinch_engine.classifier.features.namespaces import FEATURE_COUNT, Namespace

_DIMENSIONS = 4096
_TEXT_NAMESPACES = (Namespace.WORDS, Namespace.BIGRAMS, Namespace.SUBJECT)


def compute_embeddings(vectors: Sequence[FeatureVector]) -> NDArray[np.float32]:
    """Return unit vectors whose dot products approximate the cosine of TF-IDF vectors."""
    counts = np.zeros(FEATURE_COUNT, np.float32)
    for vector in vectors:
        counts[vector.indices] += 1
    # A feature of only one message, such as a random word in spam, links it to no other.
    shared = np.flatnonzero(counts > 1)
    weights = np.zeros(FEATURE_COUNT, np.float32)
    signs = np.random.default_rng(0).choice([-1, 1], len(shared))  # so that collisions cancel
    weights[shared] = signs * np.log((len(vectors) + 1) / counts[shared])
    embeddings = np.zeros((len(vectors), _DIMENSIONS), np.float32)
    for embedding, vector in zip(embeddings, vectors, strict=True):
        # A long text must not outweigh the sender and the route.
        values = weights[vector.indices] * np.repeat((vector.sizes + 10) ** -0.25, vector.sizes)
        embedding[:] = np.bincount(vector.indices % _DIMENSIONS, values, _DIMENSIONS)
    embeddings /= np.linalg.norm(embeddings, axis=1, keepdims=True) + 1e-9
    return embeddings


def compute_text_similarities(vectors: Sequence[FeatureVector]) -> NDArray[np.float32]:
    """Return the pairwise TF-IDF cosines of subject and body.

    Unlike in `compute_embeddings`, features of only one message count toward its norm, so two
    different texts are not similar for sharing a footer.
    """
    rows = [np.concatenate([*map(vector.get_indices, _TEXT_NAMESPACES)]) for vector in vectors]
    _, columns, counts = np.unique(np.concatenate(rows), return_inverse=True, return_counts=True)
    weights = np.log1p(len(rows) / counts).astype(np.float32)
    matrix = csr_array(
        (weights[columns], columns, np.cumsum([0, *map(len, rows)])), (len(rows), len(counts))
    )
    products = (matrix @ matrix.T).toarray()
    norms = np.sqrt(products.diagonal()) + 1e-9
    return np.asarray(products / norms / norms[:, None], np.float32)


def assign_clusters(similarities: NDArray[np.float32], min_similarity: float) -> NDArray[np.intp]:
    """Return cluster IDs such that every pair within a cluster has at least `min_similarity`."""
    distances = np.maximum(0, 1 - similarities)[np.triu_indices(len(similarities), 1)]
    return np.asarray(fcluster(linkage(distances, "complete"), 1 - min_similarity, "distance") - 1)


def select_diverse_top_k(
    embeddings: NDArray[np.float32], utilities: NDArray[np.float64], k: int
) -> list[int]:
    """Greedily select `k` row indices, penalizing cosine similarity to rows already selected."""
    priorities = np.log(utilities)
    similarities = embeddings @ embeddings.T
    selected = []
    for _ in range(min(k, len(embeddings))):
        selected.append(best := int(priorities.argmax()))
        priorities += np.log(np.clip(1 - 2.5 * similarities[best], 0.01, 1))
        priorities[best] = -np.inf
    return selected
