"""The feature namespaces, and the range of feature indices that each hashes into."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray


class Namespace(IntEnum):
    """Those before SUBJECT describe the content, and the rest the header."""

    WORDS = 0
    BIGRAMS = 1
    SIGNALS = 2
    USER_RULES = 3
    SUBJECT = 4
    SUBJECT_NGRAMS = 5
    SENDER = 6
    HEADER_NGRAMS = 7
    HEADER_SHAPES = 8
    HEADER_ORDER = 9
    RECIPIENT_SHAPES = 10
    ROUTE = 11
    LINK_HOSTS = 12
    LINK_SHAPES = 13
    STRUCTURE = 14
    NUMERIC = 15


_KIBI_BUCKETS = {
    Namespace.WORDS: 256,
    Namespace.BIGRAMS: 1104,
    Namespace.SIGNALS: 1,
    Namespace.USER_RULES: 31,
    Namespace.SUBJECT: 96,
    Namespace.SUBJECT_NGRAMS: 64,
    Namespace.SENDER: 64,
    Namespace.HEADER_NGRAMS: 192,
    Namespace.HEADER_SHAPES: 16,
    Namespace.HEADER_ORDER: 8,
    Namespace.RECIPIENT_SHAPES: 4,
    Namespace.ROUTE: 160,
    Namespace.LINK_HOSTS: 32,
    Namespace.LINK_SHAPES: 12,
    Namespace.STRUCTURE: 7,
    Namespace.NUMERIC: 1,
}
OFFSETS = np.cumsum([0, *(1024 * _KIBI_BUCKETS[namespace] for namespace in Namespace)])
FEATURE_COUNT = int(OFFSETS[-1])
CONTENT, HEADER = range(2)
GROUPS = np.array(
    [HEADER if namespace >= Namespace.SUBJECT else CONTENT for namespace in Namespace]
)


def get_index_range(namespace: Namespace) -> slice:
    return slice(int(OFFSETS[namespace]), int(OFFSETS[namespace + 1]))


def get_namespaces(indices: NDArray[np.integer]) -> NDArray[np.intp]:
    return np.searchsorted(OFFSETS, indices, side="right") - 1


def map_to_indices(namespace: Namespace, hashes: NDArray[np.uint32]) -> NDArray[np.int64]:
    start, stop = int(OFFSETS[namespace]), int(OFFSETS[namespace + 1])
    return (hashes.astype(np.int64) * (stop - start) >> 32) + start
