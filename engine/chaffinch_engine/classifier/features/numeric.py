"""Numeric attributes of a message, quantized on a fine log scale that training merges into bins."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier.features.namespaces import OFFSETS, Namespace
from chaffinch_engine.classifier.features.sender_headers import SenderHeaders
from chaffinch_engine.mail.message import Message

ATTRIBUTE_COUNT = 7
LEVEL_COUNT = 128
_LEVELS_PER_DOUBLING = 8
_NON_UPPERCASE = bytes(set(range(256)) - set(range(ord("A"), ord("Z") + 1)))


def quantize_attributes(
    messages: Sequence[Message], headers: Sequence[SenderHeaders]
) -> NDArray[np.int64]:
    """Return feature indices, message by attribute. An attribute's levels are consecutive."""
    values = np.array([*map(_measure_attributes, messages, headers, strict=True)])
    levels = np.minimum(np.log2(1 + values) * _LEVELS_PER_DOUBLING, LEVEL_COUNT - 1)
    starts = OFFSETS[Namespace.NUMERIC] + LEVEL_COUNT * np.arange(ATTRIBUTE_COUNT)
    return np.asarray(levels.astype(np.int64) + starts)


def _measure_attributes(message: Message, headers: SenderHeaders) -> tuple[int, ...]:
    prefix = message.text[:2000].encode(errors="replace")
    return (
        # The size excludes the header, which grows whenever the provider adds a field.
        len(message.text) + len(message.hidden_text) + len(message.markup),
        len(headers.subject),
        len(message.text),
        len(message.links),
        len(message.recipients),
        100 * len(prefix.translate(None, _NON_UPPERCASE)) // (len(prefix) + 1),
        len(headers.hops),
    )
