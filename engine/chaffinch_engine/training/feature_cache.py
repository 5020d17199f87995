"""Caches the feature vectors of stored messages, serialized to about 2 kB each."""

import zlib
from collections.abc import Sequence
from functools import partial
from itertools import batched, filterfalse

import numpy as np
from isal import isal_zlib

from chaffinch_engine.classifier.features.extraction import FeatureExtractor, FeatureVector
from chaffinch_engine.classifier.features.namespaces import Namespace
from chaffinch_engine.classifier.spam_classifier import MODEL_VERSION
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.store import Store
from chaffinch_engine.store.messages import decompress_content
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.training.parallel import map_in_chunks
from chaffinch_engine.types.rules import Rule
from chaffinch_engine.types.settings import LearningMethod
from chaffinch_engine.types.status import ProgressCallback, ignore_progress

_UINT32 = np.dtype("<u4")
_HEADER_BYTES = 4 * (len(Namespace) + 3)  # the sizes and the three hashes


def pack_vector(vector: FeatureVector) -> bytes:
    """The gaps between indices are small, so their upper bytes compress well when transposed."""
    header = np.array(
        [*vector.sizes, vector.sender_hash, vector.source_hash, vector.owner_hash], _UINT32
    )
    gaps = vector.indices.astype(_UINT32)
    gaps[1:] -= vector.indices[:-1]
    parts = (header, gaps.view(np.uint8).reshape(-1, 4).T, vector.line_numbers, vector.properties)
    return isal_zlib.compress(b"".join([part.tobytes() for part in parts]))


def unpack_vector(packed: bytes) -> FeatureVector | None:
    """Return None if `packed` is corrupt."""
    try:
        data = np.frombuffer(isal_zlib.decompress(packed), np.uint8)
    except isal_zlib.error:  # type: ignore[misc]
        return None
    header = data[:_HEADER_BYTES].view(_UINT32).tolist()
    sizes, hashes = header[: len(Namespace)], header[len(Namespace) :]
    index_count, body = sum(sizes), data[_HEADER_BYTES:]
    indices = (
        body[: 4 * index_count]
        .reshape(4, index_count)
        .T.copy()
        .view(_UINT32)
        .cumsum(dtype=np.uint32)
    )
    tail, bigram_count = body[4 * index_count :].copy(), sizes[Namespace.BIGRAMS]  # frees the rest
    return FeatureVector(
        indices, np.array(sizes), tail[:bigram_count], tail[bigram_count:], *hashes
    )


_TRANSACTION_BATCH_SIZE = 256  # rows; short transactions do not delay the recording of a move


class FeatureCache:
    def __init__(self, store: Store, methods: frozenset[LearningMethod]) -> None:
        # By message ID. A caller that has already extracted the vectors may add them.
        self.memory_cache: dict[int, FeatureVector] = {}
        # For simulations, which retrain often and have enough memory.
        self.caches_all_in_memory = False
        self._store = store
        self._methods = methods
        self._unsaved: list[tuple[int, int, FeatureVector]] = []

    def create_extractor(self) -> FeatureExtractor:
        return create_extractor(self._store.rules.get_weighted(), self._methods)

    def get_vector(self, message_id: int) -> FeatureVector | None:
        if features := self.memory_cache.get(message_id):
            return features
        truncated_message = self._store.messages.get_truncated_message(message_id)
        if not truncated_message:
            return None
        features = self.create_extractor().extract(parse_message(truncated_message))
        if self.caches_all_in_memory:
            self.memory_cache[message_id] = features
        return features

    def get_vectors(
        self, ids: Sequence[int], progress: ProgressCallback = ignore_progress
    ) -> list[FeatureVector]:
        """Call in the transaction that selected `ids`, so that their content is still stored."""
        messages, rules = self._store.messages, self._store.rules.get_weighted()
        features = self.memory_cache if self.caches_all_in_memory else dict(self.memory_cache)
        cache_key = zlib.crc32(compute_cache_key(self._methods, rules).encode())
        for message_id in filterfalse(features.__contains__, ids):
            if (packed := messages.get_packed_features(message_id, cache_key)) and (
                cached_vector := unpack_vector(packed)
            ):
                features[message_id] = cached_vector
        missing_ids = [message_id for message_id in ids if message_id not in features]
        extract_chunk = partial(_extract_chunk, self.create_extractor())
        extracted = map_in_chunks(
            extract_chunk,
            (messages.get_compressed_content(message_id) or b"" for message_id in missing_ids),
        )
        for done_count, (message_id, vector) in enumerate(
            zip(missing_ids, extracted, strict=True), 1
        ):
            features[message_id] = vector
            progress(done_count, len(missing_ids))
        unsaved_ids = [] if self.caches_all_in_memory else missing_ids
        self._unsaved = [(id_, cache_key, features[id_]) for id_ in unsaved_ids]
        return [features[message_id] for message_id in ids]

    def save_new_vectors(self) -> None:
        """Store the vectors that the last batch had to extract. Call outside a transaction."""
        unsaved, self._unsaved = self._unsaved, []
        for batch in batched(unsaved, _TRANSACTION_BATCH_SIZE, strict=False):
            rows = [
                (message_id, cache_key, pack_vector(vector))
                for message_id, cache_key, vector in batch
            ]
            with self._store.transaction():
                self._store.messages.put_features(rows)


def compute_cache_key(methods: frozenset[LearningMethod], rules: Sequence[Rule]) -> str:
    """Encode every input of the features and the model, other than the messages."""
    return repr([MODEL_VERSION, *(sorted(map(str, items)) for items in (methods, rules))])


def _extract_chunk(extractor: FeatureExtractor, chunk: list[bytes]) -> list[FeatureVector]:
    return extractor.extract_batch(
        [parse_message(decompress_content(deflated)) for deflated in chunk]
    )
