"""The hashing vectorizer: from messages to sorted feature indices."""

import re
import zlib
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import batched
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier.features import hashing, structure
from chaffinch_engine.classifier.features.hashing import Hashes
from chaffinch_engine.classifier.features.namespaces import OFFSETS, Namespace, map_to_indices
from chaffinch_engine.classifier.features.numeric import quantize_attributes
from chaffinch_engine.classifier.features.sender_headers import mask_recipient, read_sender_headers
from chaffinch_engine.classifier.features.signals import SIGNAL_INDICES, detect_signals
from chaffinch_engine.classifier.features.user_rules import get_rule_code, matches_rule
from chaffinch_engine.mail.domains import get_address_domain
from chaffinch_engine.mail.message import Message
from chaffinch_engine.types.rules import Rule
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod

BATCH_SIZE = 48  # messages whose arrays fit the CPU cache
LINE_COUNT = 256  # line numbers wrap around
_MAX_TEXT_LENGTH = 24_000
_URL_TAIL = re.compile(r"://[!-~]+")
_SYMBOLS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_SYMBOLS_TO_SPACES = bytes.maketrans(_SYMBOLS, b" " * len(_SYMBOLS))
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")


class FeatureVector(NamedTuple):
    indices: NDArray[np.uint32]  # sorted and unique, and so grouped by namespace
    sizes: NDArray[np.intp]  # the number of indices in each namespace
    line_numbers: NDArray[np.uint8]  # for each bigram, the first line that has it
    properties: NDArray[np.uint8]  # for each index, its script and length; for meta-features only
    sender_hash: int
    source_hash: int  # of the List-Id, or else of the sender
    owner_hash: int  # of the domain or, at a free mail provider, of the sender

    def get_indices(self, namespace: Namespace) -> NDArray[np.uint32]:
        sizes = self.sizes.tolist()
        start = sum(sizes[:namespace])
        return self.indices[start : start + sizes[namespace]]

    def compute_checksum(self) -> int:
        return zlib.crc32(self.indices.data)

    def select(self, mask: NDArray[np.bool_]) -> FeatureVector:
        namespaces = np.arange(len(Namespace)).repeat(self.sizes)
        return self._replace(
            indices=self.indices[mask],
            sizes=np.bincount(namespaces[mask], minlength=len(Namespace)),
            line_numbers=self.line_numbers[mask[namespaces == Namespace.BIGRAMS]],
            properties=self.properties[mask[: len(self.properties)]],
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle bytes, which is several times faster than pickling small arrays."""
        return _unpickle_vector, (*[array.tobytes() for array in self[:4]], *self[4:])


def _unpickle_vector(
    indices: bytes, sizes: bytes, line_numbers: bytes, properties: bytes, *hashes: int
) -> FeatureVector:
    return FeatureVector(
        np.frombuffer(indices, np.uint32),
        np.frombuffer(sizes, np.intp),
        np.frombuffer(line_numbers, np.uint8),
        np.frombuffer(properties, np.uint8),
        *hashes,
    )


@dataclass(frozen=True, slots=True)
class FeatureExtractor:
    free_mail: Container[str]  # the domains of free mail providers
    rules: tuple[Rule, ...] = ()  # the user's rules whose weight is learned
    methods: frozenset[LearningMethod] = DEFAULT_METHODS

    def extract(self, message: Message) -> FeatureVector:
        return _extract_cached(self, message)

    def extract_batch(self, messages: Sequence[Message]) -> list[FeatureVector]:
        if len(messages) == 1:
            return [self.extract(messages[0])]
        batches = batched(messages, BATCH_SIZE, strict=False)
        return [vector for batch in batches for vector in _extract_vectors(self, batch)]


def get_string_indices(namespace: Namespace, strings: Sequence[str]) -> NDArray[np.int64]:
    return map_to_indices(namespace, hashing.hash_strings([strings]).values)


def get_classified_text(message: Message) -> str:
    """Return the text without URLs, which have their own namespaces, and without its middle."""
    text, half = mask_recipient(_URL_TAIL.sub("", message.text), message), _MAX_TEXT_LENGTH // 2
    return text if len(text) <= _MAX_TEXT_LENGTH else f"{text[:half]}\n{text[-half:]}"


# A new message is classified again before its move, and again in Junk.
@lru_cache(maxsize=1)
def _extract_cached(extractor: FeatureExtractor, message: Message) -> FeatureVector:
    return _extract_vectors(extractor, [message])[0]


def _extract_vectors(
    extractor: FeatureExtractor, messages: Sequence[Message]
) -> list[FeatureVector]:
    # One sort groups the indices by message and makes duplicates adjacent.
    keys = np.concatenate([*_generate_keys(extractor, messages)])
    keys.sort()
    row_features = keys >> 16
    first_occurrences = np.flatnonzero(
        np.concatenate([[True], row_features[1:] != row_features[:-1]])
    )
    row_features, tags = (
        row_features.take(first_occurrences),
        keys.take(first_occurrences).astype(np.uint16),
    )
    bounds = np.searchsorted(row_features, np.arange(len(messages))[:, None] << 32 | OFFSETS)
    indices, line_numbers = row_features.astype(np.uint32), (tags >> 8).astype(np.uint8)
    properties = tags[: None if LearningMethod.META_FEATURES in extractor.methods else 0].astype(
        np.uint8
    )
    identifiers = [_get_identifiers(message, extractor.free_mail) for message in messages]
    hashes = hashing.hash_strings(identifiers).values.reshape(-1, 3).tolist()
    return [
        FeatureVector(
            indices[starts[0] : starts[-1]],
            sizes,
            line_numbers[starts[Namespace.BIGRAMS] : starts[Namespace.BIGRAMS + 1]].copy(),
            properties[starts[0] : starts[-1]],
            *sender_hashes,
        )
        for starts, sizes, sender_hashes in zip(
            bounds.tolist(), np.diff(bounds), hashes, strict=True
        )
    ]


def _get_identifiers(message: Message, free_mail: Container[str]) -> tuple[str, str, str]:
    sender, domain = message.sender, get_address_domain(message.sender)
    return sender, message.list_id or sender, sender if domain in free_mail else domain


def _generate_keys(
    extractor: FeatureExtractor, messages: Sequence[Message]
) -> Iterator[NDArray[np.int64]]:
    """Yield keys of message (16 bits), feature index (32), line number (8) and properties (8)."""
    methods, headers = extractor.methods, [*map(read_sender_headers, messages)]
    tokens = hashing.tokenize_texts([*map(get_classified_text, messages)])
    properties = tokens.get_properties() if LearningMethod.META_FEATURES in methods else 0
    line_numbers = tokens.get_line_numbers() % LINE_COUNT
    yield _encode_keys(Namespace.WORDS, tokens.hash_words()) | properties
    yield _encode_keys(Namespace.BIGRAMS, tokens.hash_bigrams()) | (line_numbers << 8 | properties)

    subjects = [header.subject for header in headers]
    routes = [" ".join([header.return_path, *header.hops]) for header in headers]
    for namespace, texts in (
        (Namespace.SUBJECT, subjects),
        (Namespace.HEADER_ORDER, [header.field_order for header in headers]),
        (Namespace.ROUTE, [_translate_bytes(route, _SYMBOLS_TO_SPACES) for route in routes]),
    ):
        tokens = hashing.tokenize_texts(texts)
        yield _encode_keys(namespace, tokens.hash_words())
        yield _encode_keys(namespace, tokens.hash_bigrams())

    for namespace, texts in (
        (Namespace.HEADER_SHAPES, [header.shape_text for header in headers]),
        (Namespace.RECIPIENT_SHAPES, [header.recipients for header in headers]),
        (Namespace.LINK_SHAPES, [*map(structure.join_link_targets, messages)]),
    ):
        yield _encode_keys(namespace, hashing.hash_shape_ngrams(texts, 4))

    # Digits in these fields are mostly dates and versions, which only reveal a message's age.
    field_texts = [_translate_bytes(header.ngram_text, _DIGITS_TO_ZERO) for header in headers]
    yield _encode_keys(Namespace.HEADER_NGRAMS, hashing.hash_ngrams(field_texts, 4))
    yield _encode_keys(Namespace.SUBJECT_NGRAMS, hashing.hash_folded_ngrams(subjects, 3))
    for namespace, get_strings in (
        (Namespace.SENDER, structure.get_sender_identifiers),
        (Namespace.LINK_HOSTS, structure.get_link_hosts),
        (Namespace.STRUCTURE, structure.get_structure_codes),
    ):
        yield _encode_keys(namespace, hashing.hash_strings([*map(get_strings, messages)]))

    if LearningMethod.RULES in methods:
        yield from _generate_rule_keys(extractor, messages, subjects)
    if LearningMethod.DISCRETIZATION in methods:
        rows = np.arange(len(messages))[:, None]
        yield (rows << 48 | quantize_attributes(messages, headers) << 16).ravel()


def _generate_rule_keys(
    extractor: FeatureExtractor, messages: Sequence[Message], subjects: Sequence[str]
) -> Iterator[NDArray[np.int64]]:
    signal_keys = [
        row << 48 | SIGNAL_INDICES[signal] << 16
        for row, (message, subject) in enumerate(zip(messages, subjects, strict=True))
        for signal in detect_signals(message, subject, extractor.free_mail)
    ]
    yield np.array(signal_keys, np.int64)
    rule_codes = [
        [get_rule_code(rule) for rule in extractor.rules if matches_rule(rule, message)]
        for message in messages
    ]
    yield _encode_keys(Namespace.USER_RULES, hashing.hash_strings(rule_codes))


def _encode_keys(namespace: Namespace, hashes: Hashes) -> NDArray[np.int64]:
    return hashes.text_indices << 48 | map_to_indices(namespace, hashes.values) << 16


def _translate_bytes(text: str, table: bytes) -> str:
    return text.encode(errors="replace").translate(table).decode()
