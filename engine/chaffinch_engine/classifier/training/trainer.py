"""Trains a classifier from all the stored examples. The result does not depend on their order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier.examples import Example
from chaffinch_engine.classifier.features.extraction import FeatureVector
from chaffinch_engine.classifier.features.namespaces import FEATURE_COUNT
from chaffinch_engine.classifier.pretrained import PretrainedModel
from chaffinch_engine.classifier.scoring import linear_model
from chaffinch_engine.classifier.scoring.formula import (
    FeatureSums,
    Floats,
    bound_log_odds,
    compute_log_odds,
)
from chaffinch_engine.classifier.scoring.linear_model import LinearModel
from chaffinch_engine.classifier.scoring.templates import SenderTemplates
from chaffinch_engine.classifier.spam_classifier import SpamClassifier, is_legitimate_transactional
from chaffinch_engine.classifier.training import discretization, regression
from chaffinch_engine.classifier.training.dataset import Dataset
from chaffinch_engine.classifier.training.label_noise import LabelNoise
from chaffinch_engine.classifier.training.meta_features import predict_relevance
from chaffinch_engine.classifier.training.naive_bayes import NaiveBayes
from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD, UNSURE_THRESHOLD, to_log_odds
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod

_MAX_INDEXED_CORRECTIONS = 1024
_EM_ITERATIONS = 2


class TrainingResult(NamedTuple):
    classifier: SpamClassifier
    held_out_scores: Floats  # each example's log-odds, without its own label
    content_scores: Floats  # the same, without the header
    suspect_indices: tuple[int, ...]  # of the labels that are probably wrong, worst first


class _BaseModel(NamedTuple):
    """The naive Bayes model and its coefficients, before feature weights are fitted."""

    naive_bayes: NaiveBayes
    held_out: FeatureSums
    rows: regression.RegressionRows
    coefficients: Floats


def train_classifier(
    examples: Sequence[Example],
    methods: frozenset[LearningMethod] = DEFAULT_METHODS,
    pretrained: PretrainedModel | None = None,
) -> TrainingResult:
    """`examples` come oldest label first, which matters only past _MAX_INDEXED_CORRECTIONS."""
    if pretrained is None:
        methods, pretrained = methods - {LearningMethod.PRETRAINED}, PretrainedModel()
    elif LearningMethod.PRETRAINED not in methods:
        # The ham frequencies are retained, as they can only lower a score.
        weights = np.zeros_like(pretrained.weights)
        pretrained = PretrainedModel(pretrained.indices, weights, pretrained.ham_frequencies)
    # A canonical order makes floating-point sums, and so undo, exact.
    keys = [(vector.compute_checksum(), label or ()) for vector, label, _ in examples]
    order = sorted(range(len(examples)), key=keys.__getitem__)
    result = _train_sorted([examples[index] for index in order], methods, pretrained)
    inverse_order = np.argsort(order)
    scores = result.held_out_scores[inverse_order]
    return TrainingResult(
        _index_corrections(result.classifier, examples, scores),
        scores,
        result.content_scores[inverse_order],
        tuple(order[index] for index in result.suspect_indices),
    )


def _train_sorted(
    examples: Sequence[Example], methods: frozenset[LearningMethod], pretrained: PretrainedModel
) -> TrainingResult:
    noise = LabelNoise(examples)
    ham_senders = frozenset(
        vector.sender_hash
        for vector, label, _ in examples
        if label and not label.is_spam and label.source > LabelSource.SELF_TRAINED
    )
    classifier = SpamClassifier(
        methods, templates=SenderTemplates.from_examples(examples), ham_senders=ham_senders
    )
    vectors = [classifier.remove_template(example.vector) for example in examples]
    bins = np.zeros(0, np.uint32)
    if LearningMethod.DISCRETIZATION in methods and examples:
        bins = discretization.fit_bins([example.vector for example in examples])
        vectors = [discretization.apply_bins(vector, bins) for vector in vectors]
    dataset = Dataset.from_vectors(vectors, noise.is_spam, pretrained)
    is_transactional = np.array([example.is_transactional for example in examples], np.bool_)
    is_excluded = noise.is_spam & is_legitimate_transactional(
        is_transactional, dataset.pretrained_scores
    )

    def fit_with_errors(errors: Floats) -> _BaseModel:
        return _fit_base_model(
            dataset, vectors, noise.compute_sample_weights(errors) * ~is_excluded, methods
        )

    # Start from the pretrained score, as similar mislabelled examples would confirm each other.
    errors = noise.estimate_errors(dataset.pretrained_scores) * ~noise.is_explicit
    is_reweighting = LearningMethod.NOISE_REWEIGHTING in methods
    if not is_reweighting:
        errors *= noise.is_unlabelled
    naive_bayes, held_out, rows, coefficients = fit_with_errors(errors)
    for _ in range(_EM_ITERATIONS if is_reweighting else 0):
        new_errors = noise.estimate_errors(compute_log_odds(held_out, coefficients)[0])
        if np.array_equal(new_errors, errors):  # converged: another fit would be identical
            break
        errors = new_errors
        naive_bayes, held_out, rows, coefficients = fit_with_errors(errors)
    weights = regression.fit_feature_weights(dataset, rows, coefficients, naive_bayes.relevance)
    held_out = held_out._replace(weights=weights.held_out_sums)
    scores, content_scores = (
        bound_log_odds(compute_log_odds(held_out, coefficients, content_only)[0])
        for content_only in (False, True)
    )

    table = _create_table(dataset, pretrained, naive_bayes, weights.by_column, bins)
    is_counted = ~noise.is_self_trained & ~(noise.is_unlabelled & (errors > 0.5))
    ham_count, spam_count = np.bincount(noise.is_spam[is_counted], minlength=2).tolist()
    classifier = replace(
        classifier,
        model=LinearModel(table, coefficients, pretrained.intercept),
        ham_count=ham_count,
        spam_count=spam_count,
    )
    return TrainingResult(classifier, scores, content_scores, _rank_suspects(noise, errors, scores))


def _fit_base_model(
    dataset: Dataset,
    vectors: Sequence[FeatureVector],
    sample_weights: Floats,
    methods: frozenset[LearningMethod],
) -> _BaseModel:
    naive_bayes = NaiveBayes(dataset, sample_weights)
    if LearningMethod.META_FEATURES in methods:
        naive_bayes.relevance *= predict_relevance(dataset, vectors, naive_bayes.counts)
    held_out = naive_bayes.sum_held_out()
    rows = regression.collect_rows(dataset, naive_bayes, held_out, sample_weights)
    return _BaseModel(naive_bayes, held_out, rows, regression.fit_coefficients(rows))


def _create_table(
    dataset: Dataset,
    pretrained: PretrainedModel,
    naive_bayes: NaiveBayes,
    weights: Floats,
    bins: NDArray[np.uint32],
) -> NDArray[np.float16]:
    table, indices = np.zeros((FEATURE_COUNT, 4), np.float16), dataset.indices
    is_known = naive_bayes.counts.find_known_features(dataset.namespaces).sum(axis=1)
    table[pretrained.indices, linear_model.PRETRAINED] = pretrained.weights
    table[indices[1:], linear_model.WEIGHT] = weights[1:]
    table[indices[1:], linear_model.RATIO] = naive_bayes.compute_ratios()[1:]
    table[indices[1:], linear_model.IS_KNOWN] = is_known[1:]
    # Every level gets the row of its bin, so that scoring needs no binning.
    table[discretization.FIRST_INDEX :][: len(bins)] = table[bins]
    return table


def _rank_suspects(noise: LabelNoise, errors: Floats, scores: Floats) -> tuple[int, ...]:
    label_log_odds = np.where(noise.is_spam, scores, -scores)
    is_suspect = (errors > 0.5) | (label_log_odds < -to_log_odds(DEFAULT_THRESHOLD) * 2)
    suspects = np.flatnonzero(is_suspect & ~noise.is_unlabelled)
    return tuple(suspects[np.argsort(label_log_odds[suspects], kind="stable")].tolist())


def _index_corrections(
    classifier: SpamClassifier, examples: Sequence[Example], scores: Floats
) -> SpamClassifier:
    """Index the explicit labels whose near-duplicates the weights alone might misclassify."""
    explicit = [
        (example, label.is_spam, score)
        for example, score in zip(examples, scores.tolist(), strict=True)
        if (label := example.label) and label.source is LabelSource.USER
    ]
    spam_limit, ham_limit = 2 * to_log_odds(DEFAULT_THRESHOLD), 2 * to_log_odds(UNSURE_THRESHOLD)
    misclassified = [
        example
        for example, is_spam, score in explicit
        if (score < spam_limit if is_spam else score > ham_limit)
    ]
    entries = [*map(classifier.create_entry, misclassified[-_MAX_INDEXED_CORRECTIONS:])]
    classifier = replace(classifier, corrections=classifier.corrections.update([], entries))
    # A ham correction that the weights agree with must still offset a junked near-duplicate.
    indexed = {id(example) for example in misclassified}
    contradicted = [
        example
        for example, is_spam, _ in explicit[-_MAX_INDEXED_CORRECTIONS:]
        if not is_spam and id(example) not in indexed
        if classifier.match_corrections([example.vector]).item() > 0
    ]
    entries = [*map(classifier.create_entry, contradicted)]
    return replace(classifier, corrections=classifier.corrections.update([], entries))
