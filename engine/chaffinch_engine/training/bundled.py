"""Loads the bundled data that the classifier depends on."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from chaffinch_engine.classifier.features.extraction import FeatureExtractor
from chaffinch_engine.classifier.pretrained import PretrainedModel
from chaffinch_engine.store.known_domains import load_known_domains
from chaffinch_engine.types.rules import Rule
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod


@cache
def load_pretrained_model() -> PretrainedModel:
    with (files("chaffinch_resources") / "pretrained" / "model.npz").open("rb") as file:
        return PretrainedModel.from_arrays(np.load(file))


def create_extractor(
    rules: Sequence[Rule] = (), methods: frozenset[LearningMethod] = DEFAULT_METHODS
) -> FeatureExtractor:
    return FeatureExtractor(load_known_domains().free_mail, tuple(rules), methods)
