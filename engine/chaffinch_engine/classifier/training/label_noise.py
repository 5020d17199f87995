"""Estimates which labels are wrong: spam left in the Inbox, and ham that the provider junked."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from chaffinch_engine.classifier import hyperparameters
from chaffinch_engine.classifier.examples import Example
from chaffinch_engine.classifier.scoring.formula import Floats
from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.probability import MIN_EXAMPLES_PER_CLASS


class LabelNoise:
    def __init__(self, examples: Sequence[Example]) -> None:
        labels = [example.label for example in examples]
        self.is_spam = np.array([bool(label and label.is_spam) for label in labels], np.bool_)
        self.is_unlabelled = np.array([label is None for label in labels], np.bool_)
        self.is_explicit, self.is_self_trained = (
            np.array([bool(label and label.source is source) for label in labels], np.bool_)
            for source in (LabelSource.USER, LabelSource.SELF_TRAINED)
        )
        is_trusted_ham = ~(self.is_spam | self.is_unlabelled | self.is_self_trained)
        owners = np.array([example.vector.owner_hash for example in examples], np.uint32)
        ham_counts = Counter(owners[is_trusted_ham].tolist())
        counts = np.array([ham_counts[owner] for owner in owners.tolist()])
        self._is_regular_ham = is_trusted_ham & (counts >= hyperparameters.REGULAR_SENDER_COUNT)

    def estimate_errors(self, log_odds: Floats) -> Floats:
        """Return the probability that each label is wrong, given held-out `log_odds`."""
        opposing_log_odds = np.where(self.is_spam, -log_odds, log_odds)
        is_contradicted = opposing_log_odds > -np.log(hyperparameters.MIN_FOLDER_NOISE_RATE)
        noise_rates = np.ones(len(log_odds))  # unread mail has equal prior odds of spam and ham
        for is_class in (self.is_spam, ~self.is_spam & ~self.is_unlabelled):
            explicit, inferred = is_class & self.is_explicit, is_class & ~self.is_explicit
            other_count = int((~is_class & ~self.is_unlabelled).sum())
            user_errors = (
                int(is_contradicted[explicit].sum()) - hyperparameters.TOLERATED_USER_ERRORS
            )
            noise_rates[explicit] = _estimate_rate(max(0, user_errors), other_count)
            noise_rates[inferred] = max(
                _estimate_rate(int(is_contradicted[inferred].sum()), other_count),
                hyperparameters.MIN_FOLDER_NOISE_RATE,
            )
        noise_rates[self._is_regular_ham & ~self.is_explicit] = 0
        with np.errstate(divide="ignore"):
            return np.asarray(expit(opposing_log_odds + np.log(noise_rates)))

    def compute_sample_weights(self, errors: Floats) -> Floats:
        is_weak = self.is_unlabelled | self.is_self_trained
        # A label with an error probability of 0.5 or more gets weight 0.
        confidences = np.maximum(0, 1 - 2 * errors)
        return np.where(is_weak, hyperparameters.WEAK_LABEL_WEIGHT, 1) * confidences


def _estimate_rate(mislabelled_count: int, other_count: int) -> float:
    """Return the fraction of a class that has the wrong label. `other_count` have the right one."""
    return mislabelled_count / (mislabelled_count + other_count + MIN_EXAMPLES_PER_CLASS)
