"""Fits the pretrained model so that it cannot learn where its corpus came from.

It reads text and signals, and no headers. A source's weight grows only with the square root of its
size, and a feature needs several authors.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression

from chaffinch_engine.classifier.features.batch import FeatureBatch
from chaffinch_engine.classifier.features.extraction import FeatureExtractor
from chaffinch_engine.classifier.features.namespaces import FEATURE_COUNT, Namespace, get_namespaces
from chaffinch_engine.classifier.features.signals import SIGNAL_INDICES
from chaffinch_engine.classifier.pretrained import PretrainedModel
from chaffinch_engine.classifier.scoring.formula import Floats
from chaffinch_engine.classifier.training.dataset import Matrix, binarize_matrix, create_matrix
from chaffinch_engine.mail.message import Message
from chaffinch_engine.types.signals import Signal
from tools.pretraining.corpus import Source

_MIN_AUTHORS = 3  # of a feature, so that the model holds nothing of one person's mail
_MAX_PER_AUTHOR = 3
_CLUSTER_SIZES = {False: 25, True: 100}  # messages per centroid, of ham and of spam
_MIN_CLUSTER_SIZE = 5

# Chosen on the tuning sources of tests/benchmarks/held_out.py.
_REGULARIZATION = 0.33
_RATIO_SMOOTHING = 0.3
_MIN_FEATURE_SCALE = 0.2
_TEXT_SCALES = {Namespace.WORDS: 1.0, Namespace.BIGRAMS: 1.0, Namespace.SUBJECT: 0.4}
_FICTIONAL_WEIGHT = 2.0
_SCORE_SCALE, _INTERCEPT = 2.0, -1.2  # at the default threshold, about 0.2 % of ham is junked

# The other signals also occur in private ham, which the public corpora lack. Public lists seldom
# show even these, so a source without real headers is assigned these (ham, spam) rates. They are
# based on private mailboxes: about the highest rate in ham, and half the highest in spam.
_SIGNAL_RATES = {
    Signal.REPLY_TO_FREE_MAIL: (0.1, 0.25),
    Signal.NO_RECIPIENT: (0.06, 0.4),
    Signal.LONG_DISPLAY_NAME: (0.06, 0.28),
    Signal.MOSTLY_HIDDEN_TEXT: (0.02, 0.09),
    Signal.HOMOGLYPHS: (0.005, 0.07),
    Signal.IMAGE_ONLY: (0.01, 0.04),
    Signal.AUTHENTICATION_FAILURE: (0.03, 0.03),
    Signal.MISMATCHED_LINK: (0.015, 0.04),
    Signal.IP_ADDRESS_LINK: (0.005, 0.01),
}


class SourceMatrix(NamedTuple):
    source: Source
    matrix: Matrix  # document by feature index
    author_counts: NDArray[np.intp]  # for each feature index

    @property
    def sample_weights(self) -> Floats:
        count = self.matrix.shape[0]
        return np.full(count, (_FICTIONAL_WEIGHT if self.source.is_fictional else 1) / count**0.5)


def vectorize_source(source: Source, extractor: FeatureExtractor) -> SourceMatrix:
    source = source.limit_per_author(_MAX_PER_AUTHOR)
    messages = [_remove_quotes(document.message) for document in source.documents]
    batch = FeatureBatch(extractor.extract_batch(messages))
    matrix = create_matrix(batch, batch.indices, FEATURE_COUNT)
    if not source.has_real_headers:
        matrix.data *= np.isin(get_namespaces(matrix.indices), [*_TEXT_SCALES])
        matrix.eliminate_zeros()
    _, author_ids = np.unique(
        [document.author for document in source.documents], return_inverse=True
    )
    membership = sparse.csr_array((np.ones(len(messages)), (author_ids, np.arange(len(messages)))))
    author_counts = np.bincount((membership @ matrix).indices, minlength=FEATURE_COUNT)
    return SourceMatrix(source, matrix, author_counts)


def fit_pretrained_model(sources: Sequence[SourceMatrix]) -> PretrainedModel:
    is_shared = sum(source.author_counts for source in sources) >= _MIN_AUTHORS
    signal_indices = [SIGNAL_INDICES[signal] for signal in _SIGNAL_RATES]
    indices = np.union1d(np.flatnonzero(is_shared), signal_indices)
    matrix = sparse.vstack([source.matrix for source in sources], "csr")[:, indices]
    counts = [source.matrix.shape[0] for source in sources]
    is_spam = np.repeat([source.source.is_spam for source in sources], counts)
    sample_weights = np.concatenate([source.sample_weights for source in sources])
    sample_weights *= len(is_spam) / 2 / np.bincount(is_spam, sample_weights).take(is_spam)
    scales = np.array([_TEXT_SCALES.get(namespace, 0) for namespace in Namespace])
    weights = _fit_text_weights(matrix, is_spam, sample_weights, scales[get_namespaces(indices)])
    weights[np.searchsorted(indices, signal_indices)] = _fit_signal_weights(sources, signal_indices)
    centroids = [_compute_centroids(source, indices) for source in sources]
    centroid_matrix = sparse.vstack(centroids, "csr")
    return PretrainedModel(
        indices.astype(np.uint32),
        weights.astype(np.float16),
        _compute_ham_frequencies(sources)[indices].astype(np.float16),
        np.asarray(_INTERCEPT),
        centroid_matrix.data.astype(np.float16),
        centroid_matrix.indices.astype(np.int32),
        centroid_matrix.indptr.astype(np.int32),
        np.repeat(
            [source.source.is_spam for source in sources], [part.shape[0] for part in centroids]
        ),
    )


def _fit_text_weights(
    matrix: Matrix, is_spam: NDArray[np.bool_], sample_weights: Floats, namespace_scales: Floats
) -> Floats:
    """Regularize a feature less if its counts alone discriminate (Wang and Manning, 2012)."""
    spam, ham = (
        (sample_weights * in_class) @ binarize_matrix(matrix) + _RATIO_SMOOTHING
        for in_class in (is_spam, ~is_spam)
    )
    scales = (np.abs(np.log(spam / ham)) + _MIN_FEATURE_SCALE) * namespace_scales
    regression = LogisticRegression(
        alpha=_REGULARIZATION, fit_intercept=False, solver="newton-cg", tol=1e-6
    )
    regression.fit(matrix @ sparse.diags_array(scales), is_spam, sample_weights)
    return np.asarray(_SCORE_SCALE * regression.coef_[0] * scales)


def _fit_signal_weights(sources: Sequence[SourceMatrix], signal_indices: Sequence[int]) -> Floats:
    """Return naive Bayes log-likelihood ratios, divided by a signal's typical feature value."""
    observed = [source.matrix[:, signal_indices] for source in sources]
    rates = np.array([
        binarize_matrix(matrix).mean(axis=0)
        if source.has_real_headers
        else [by_class[source.is_spam] for by_class in _SIGNAL_RATES.values()]
        for (source, _, _), matrix in zip(sources, observed, strict=True)
    ])  # fmt: skip
    is_spam = np.array([source.source.is_spam for source in sources])
    weights = np.array([source.sample_weights.sum() for source in sources])
    spam, ham = (np.average(rates, 0, weights * in_class) for in_class in (is_spam, ~is_spam))
    typical_value = np.median(sparse.vstack(observed).data)
    return np.asarray(np.maximum(0, np.log(spam / ham)) / typical_value)  # never evidence of ham


def _remove_quotes(message: Message) -> Message:
    """Remove quoted lines. Most public ham is replies, so unquoted mail would score as spam."""
    lines = [line for line in message.text.split("\n") if not line.startswith(">")]
    return replace(message, text="\n".join(lines))


def _compute_ham_frequencies(sources: Sequence[SourceMatrix]) -> Floats:
    """Return the maximum over ham sources. Each relay is a source, to protect its boilerplate."""
    frequencies = np.zeros(FEATURE_COUNT)
    for source, matrix, author_counts in sources:
        relays = np.array([document.relay for document in source.documents])
        for relay in () if source.is_spam else np.unique(relays):
            counts = np.bincount(matrix[relays == relay].indices, minlength=FEATURE_COUNT)
            counts *= np.minimum(counts, author_counts) >= _MIN_AUTHORS
            frequencies = np.maximum(frequencies, counts / (relays == relay).sum())
    return frequencies


def _compute_centroids(source: SourceMatrix, indices: NDArray[np.intp]) -> Matrix:
    is_shared = source.author_counts[indices] >= _MIN_AUTHORS
    matrix = source.matrix[:, indices] @ sparse.diags_array(is_shared.astype(np.float32))
    matrix.eliminate_zeros()
    cluster_count = max(1, matrix.shape[0] // _CLUSTER_SIZES[source.source.is_spam])
    embeddings = TfidfTransformer().fit_transform(
        binarize_matrix(matrix[:, np.flatnonzero(is_shared)])
    )
    cluster_ids = KMeans(cluster_count, n_init=1, random_state=0).fit_predict(embeddings)
    sizes = np.bincount(cluster_ids)
    membership = sparse.csr_array(
        (1 / sizes[cluster_ids], (cluster_ids, np.arange(len(cluster_ids))))
    )
    return (membership @ matrix)[sizes >= _MIN_CLUSTER_SIZE]
