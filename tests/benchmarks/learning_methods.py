"""Each learning method off and on, on held-out sources: the table in docs/learning.md.

usage: python -m tests.benchmarks.learning_methods MAIL_DIRECTORY [--seeds N...] [--only METHOD...]

The mail is the test group of `held_out`, and the pretrained model is fitted without all of it.
"""

import argparse
import random
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from chaffinch_engine.evaluation.mailbox import SimulatedMailbox
from chaffinch_engine.evaluation.metrics import WARM_UP_COUNT, compute_metrics
from chaffinch_engine.evaluation.replay import Replay
from chaffinch_engine.training import retraining
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.training.threshold_tuning import AGGRESSIVE_COST
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD, get_verdict, to_probability
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod
from chaffinch_engine.types.simulation import Prediction, SimulatedUser
from tests.benchmarks import classifier_methods, corpora, held_out

REPLAY_COUNT = 600  # the remaining messages are the test set
MAX_PER_SOURCE = 500


@contextmanager
def run_replay(mail, methods, seed, user):
    with (
        TemporaryDirectory() as data_directory,
        closing(SimulatedMailbox(Path(data_directory), methods)) as mailbox,
    ):
        replay = Replay(mailbox, user, REPLAY_COUNT, seed)
        for raw, _, is_spam in mail[:REPLAY_COUNT]:
            replay.deliver_message(raw, is_spam)
        yield replay


def evaluate_on_test_set(replay, mail):
    _, messages, is_spam = zip(*mail[REPLAY_COUNT:], strict=True)
    features = create_extractor().extract_batch(messages)
    replay.mailbox.trainer.retrain()
    scores = replay.mailbox.model_cache.get_classifier().score_batch(features).tolist()
    verdicts = (get_verdict(to_probability(item), DEFAULT_THRESHOLD) for item in scores)
    return compute_metrics(list(map(Prediction, is_spam, scores, verdicts, strict=True)))


def measure_active_learning(mail, seed, methods):
    methods -= {LearningMethod.SELF_TRAINING, LearningMethod.CAMPAIGNS}
    with run_replay(
        mail, methods, seed, SimulatedUser(label_fraction=0, query_budget=60)
    ) as replay:
        return {"1-ROCA %, 60 questions": 100 * evaluate_on_test_set(replay, mail).ranking_error}


def measure_self_training(mail, seed, methods):
    with run_replay(mail, methods, seed, SimulatedUser(label_fraction=0.1)) as replay:
        return {
            "1-ROCA %, a tenth labelled": 100 * evaluate_on_test_set(replay, mail).ranking_error
        }


def measure_campaigns(mail, seed, methods):
    with run_replay(mail, methods, seed, SimulatedUser(label_fraction=0)) as replay:
        for _ in range(20):
            if not (LearningMethod.CAMPAIGNS in methods and replay.label_first_group()):
                replay.answer_questions(1)
        return {"1-ROCA %, 20 clicks": 100 * evaluate_on_test_set(replay, mail).ranking_error}


def measure_threshold_tuning(mail, seed, methods):
    with run_replay(
        mail, methods, seed, SimulatedUser(false_positive_cost=AGGRESSIVE_COST)
    ) as replay:
        errors = [
            outcome
            for outcome in replay.outcomes[WARM_UP_COUNT:]
            if outcome.is_spam != (outcome.verdict is Verdict.SPAM)
        ]
    cost = sum(1 if item.is_spam else AGGRESSIVE_COST for item in errors)
    return {f"Missed spam, with a rescue counted as {AGGRESSIVE_COST:g}": cost}


SIMULATED_USER_BENCHMARKS = {
    LearningMethod.ACTIVE_LEARNING: measure_active_learning,
    LearningMethod.SELF_TRAINING: measure_self_training,
    LearningMethod.CAMPAIGNS: measure_campaigns,
    LearningMethod.THRESHOLD_TUNING: measure_threshold_tuning,
}


def measure_method(mail, pretrained, seed, method):
    if method not in SIMULATED_USER_BENCHMARKS:
        return classifier_methods.measure_method([item[1:] for item in mail], pretrained, method)
    variants = (DEFAULT_METHODS - {method}, DEFAULT_METHODS | {method})
    with patch.object(retraining, "load_pretrained_model", return_value=pretrained):
        off, on = (SIMULATED_USER_BENCHMARKS[method](mail, seed, methods) for methods in variants)
    return [(name, off[name], on[name]) for name in on]


def format_mean_and_deviation(values):
    mean = np.mean(values)
    digits = 3 if abs(mean) < 1 else 2 if abs(mean) < 10 else 1
    return f"{mean:.{digits}f} ± {np.std(values, ddof=1):.{digits}f}"


def main():
    methods = [*classifier_methods.METHODS, *SIMULATED_USER_BENCHMARKS]
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("mail_directory", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(3))
    parser.add_argument("--only", type=LearningMethod, choices=methods, nargs="+", default=methods)
    options = parser.parse_args()
    corpus, pretrained = held_out.load_test_group(options.mail_directory, MAX_PER_SOURCE)
    results = defaultdict(list)
    for method in options.only:
        for seed in options.seeds:
            mail = random.Random(seed).sample(corpus, len(corpus))
            for name, *values in measure_method(mail, pretrained, seed, method):
                results[method, name].append(values)
    corpora.print_table(
        ["method", "measure", "off", "on"],
        (
            [*names, *map(format_mean_and_deviation, zip(*values, strict=True))]
            for names, values in results.items()
        ),
    )


if __name__ == "__main__":
    main()
