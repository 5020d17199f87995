"""Labelled messages, as the classifier receives them."""

from typing import NamedTuple

from chaffinch_engine.classifier.features.extraction import FeatureVector
from chaffinch_engine.types.labels import Label


class Example(NamedTuple):
    vector: FeatureVector
    # None for unread mail in the Inbox, which is weighted as ham by its probability of being ham.
    label: Label | None
    is_transactional: bool = False  # a receipt or confirmation from the domain that it links to


class Correction(NamedTuple):
    """A change of label since the classifier was trained."""

    example: Example  # with the new label
    previous_label: Label | None
