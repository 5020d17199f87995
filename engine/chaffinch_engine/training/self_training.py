"""Self-training: confident verdicts that the user did not correct become weak labels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaffinch_engine.classifier.examples import Example
from chaffinch_engine.classifier.features.extraction import FeatureVector
from chaffinch_engine.classifier.features.similarity import compute_embeddings
from chaffinch_engine.classifier.pretrained import PretrainedModel
from chaffinch_engine.classifier.spam_classifier import SpamClassifier
from chaffinch_engine.classifier.training.trainer import TrainingResult, train_classifier
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod

_CONFIDENT_SPAM_LOG_ODDS, _CONFIDENT_HAM_LOG_ODDS, _LIKELY_HAM_LOG_ODDS = (2.2, -2.5, -2.0)
_NEIGHBOUR_COUNT = 5
# Per class; each has weight 1/4, so they never outweigh the trusted labels.
_MAX_PSEUDO_LABEL_RATIO = 4
_MAX_TRIAL_EXAMPLE_COUNT = 4000  # trusted examples
_MAX_LOSS = 5.0  # caps each loss, so that one mislabelled message cannot decide a comparison
# Added to the standard deviation of loss differences. Where all losses are near 0, a negligible
# increase would otherwise be statistically significant.
_LOSS_RESOLUTION = 0.01
# Loss increases, in standard errors. The hysteresis prevents cycles of adoption and rollback.
_REJECTION_Z_SCORE, _ROLLBACK_Z_SCORE = 1.0, 2.0


class PseudoLabelCandidate(NamedTuple):
    """An unlabelled message that has stayed in its folder for the grace period."""

    features: FeatureVector
    log_odds: float  # from the current model
    in_junk: bool


class SelfTrainingResult(NamedTuple):
    adopted_indices: tuple[int, ...] = ()  # candidate indices to label: spam if in Junk, else ham
    should_roll_back: bool = False  # delete every self-trained label and retrain


def select_pseudo_labels(
    examples: Sequence[Example],
    candidates: Sequence[PseudoLabelCandidate],
    methods: frozenset[LearningMethod] = DEFAULT_METHODS,
    pretrained: PretrainedModel | None = None,
) -> SelfTrainingResult:
    """Run one round. New labels are adopted only if a trial training with them is no worse."""
    trusted = [
        example
        for example in examples
        if example.label and example.label.source is not LabelSource.SELF_TRAINED
    ]
    self_trained = [
        example
        for example in examples
        if example.label and example.label.source is LabelSource.SELF_TRAINED
    ]
    sample = slice(None, None, 1 + len(trusted) // _MAX_TRIAL_EXAMPLE_COUNT)
    trial_examples = trusted[sample]
    baseline = train_classifier(trial_examples, methods, pretrained)
    if any(baseline.classifier.missing_examples):
        return SelfTrainingResult(should_roll_back=bool(self_trained))

    def measure_loss_increase(added_examples: Sequence[Example]) -> float:
        trial = train_classifier([*trial_examples, *added_examples[sample]], methods, pretrained)
        return _compute_loss_increase(trial, baseline, trial_examples)

    confident_indices = _select_confident_indices(candidates, baseline.classifier)
    adopted_indices = []
    for is_spam in (False, True):
        capacity = _MAX_PSEUDO_LABEL_RATIO * _count_class_examples(
            trusted, is_spam
        ) - _count_class_examples(self_trained, is_spam)
        adopted_indices += [
            index for index in confident_indices if candidates[index].in_junk == is_spam
        ][: max(0, capacity)]
    adopted_indices.sort()
    new_examples = [
        Example(
            candidates[index].features, Label(candidates[index].in_junk, LabelSource.SELF_TRAINED)
        )
        for index in adopted_indices
    ]
    if new_examples and measure_loss_increase([*self_trained, *new_examples]) <= _REJECTION_Z_SCORE:
        return SelfTrainingResult(tuple(adopted_indices))
    is_harmful = bool(self_trained) and measure_loss_increase(self_trained) > _ROLLBACK_Z_SCORE
    return SelfTrainingResult(should_roll_back=is_harmful)


def _select_confident_indices(
    candidates: Sequence[PseudoLabelCandidate], classifier: SpamClassifier
) -> list[int]:
    """Return the indices of candidates whose folder and score agree, least confident first.

    Those are the most informative. Nearly all wrong pseudo-labels are spam labelled as ham, often
    with mailing list headers. So ham must also score as ham on content alone, and its nearest
    neighbours must score as ham.
    """
    features = [candidate.features for candidate in candidates]
    log_odds = np.array([candidate.log_odds for candidate in candidates])
    in_junk = np.array([candidate.in_junk for candidate in candidates], np.bool_)
    content_scores = classifier.score_batch(features, [True] * len(features))
    vectors = compute_embeddings(features)
    # Each row is its own nearest neighbour.
    neighbour_indices = np.argsort(-vectors @ vectors.T, axis=1)[:, : 1 + _NEIGHBOUR_COUNT]
    is_ham = (log_odds < _CONFIDENT_HAM_LOG_ODDS) & (content_scores < _LIKELY_HAM_LOG_ODDS)
    is_ham &= (log_odds[neighbour_indices] < _LIKELY_HAM_LOG_ODDS).all(axis=1)
    confident_indices = np.flatnonzero(
        np.where(in_junk, log_odds > _CONFIDENT_SPAM_LOG_ODDS, is_ham)
    )
    return sorted(confident_indices.tolist(), key=lambda index: abs(log_odds[index]))


def _get_classes(examples: Sequence[Example]) -> NDArray[np.bool_]:
    return np.array([bool(label and label.is_spam) for _, label, _ in examples], np.bool_)


def _count_class_examples(examples: Sequence[Example], is_spam: bool) -> int:
    return int((_get_classes(examples) == is_spam).sum())


def _compute_loss_increase(
    trial: TrainingResult, baseline: TrainingResult, trusted: Sequence[Example]
) -> float:
    """Return the increase in held-out log loss on `trusted`, in standard errors."""
    is_spam = _get_classes(trusted)

    def compute_losses(result: TrainingResult) -> NDArray[np.float64]:
        error_log_odds = np.where(is_spam, -1, 1) * result.held_out_scores[: len(trusted)]
        return np.asarray(np.minimum(np.logaddexp(0, error_log_odds), _MAX_LOSS))

    increase = compute_losses(trial) - compute_losses(baseline)
    return float(increase.mean() * np.sqrt(len(increase)) / (increase.std() + _LOSS_RESOLUTION))
