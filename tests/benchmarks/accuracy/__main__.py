"""Prints the tables of docs/accuracy.md, measured through the command line.

usage: python -m tests.benchmarks.accuracy online INDEX... [--peers NAME...]
       python -m tests.benchmarks.accuracy scenarios INDEX [--only NAME...]
       python -m tests.benchmarks.accuracy curves INDEX [--seeds N]

Give `scenarios` an index in random order. Each takes --without-starter.
"""

import argparse
import random
from pathlib import Path

import numpy as np
from scipy.special import expit

from chaffinch_engine.evaluation.metrics import (
    WARM_UP_COUNT,
    compute_false_negative_rate,
    compute_ranking_error,
)
from chaffinch_engine.types.probability import MIN_EXAMPLES_PER_CLASS
from tests.benchmarks.accuracy.corpus import evaluate_online, train_and_classify
from tests.benchmarks.accuracy.peers import PEERS, run_peer
from tests.benchmarks.accuracy.scenarios import SCENARIOS, add_second_account
from tests.benchmarks.corpora import print_table, read_corpus

PROBABILITY_BINS = (0, 0.01, 0.1, 0.3, 0.7, 0.85, 0.95, 0.98, 0.995, 1)
SCENARIO_SIZE = 1500
CURVE_TEST_SIZE = 2000
CURVE_SIZES = (20, 50, 100, 500)
IMBALANCED_SIZES = ((10, 200), (200, 10), (24, 476), (476, 24))


def print_online_tables(options):
    runs = {index: evaluate_online(index, options.use_pretrained) for index in options.indexes}
    headings = [f"{metric}, {index.name}" for index in runs for metric in ("1-ROCA %", "missed %")]
    rows = [
        ["Chaffinch", *(cell for run in runs.values() for cell in _format_ranking_metrics(run))]
    ]
    for name in options.peers:
        rows.append(
            [
                name,
                *(
                    cell
                    for index in runs
                    for cell in _format_ranking_metrics(run_peer(name, index))
                ),
            ]
        )
    print_table(["filter", *headings], rows)
    print_table(
        ["order", "good mail moved %", "spam moved %", "spam moved once ready %"],
        ([index.name, *_format_threshold_metrics(run)] for index, run in runs.items()),
    )
    for index, run in runs.items():
        print_table(
            [f"scored, {index.name}", "messages", "mean score", "were spam"],
            _generate_calibration_rows(run),
        )


def _format_ranking_metrics(run):
    steady = run.is_spam[WARM_UP_COUNT:], run.scores[WARM_UP_COUNT:]
    return (
        f"{100 * compute_ranking_error(*steady):.3f}",
        f"{100 * compute_false_negative_rate(*steady, 0.001):.1f}",
    )


def _get_evaluation_masks(run):
    """Return masks: after the warm-up, and also after the minimum example count per class."""
    steady = np.arange(len(run.scores)) >= WARM_UP_COUNT
    before = [np.cumsum(class_mask) - class_mask for class_mask in (run.is_spam, ~run.is_spam)]
    return steady, steady & (np.minimum(*before) >= MIN_EXAMPLES_PER_CLASS)


def _format_threshold_metrics(run):
    steady, ready = _get_evaluation_masks(run)
    false_positive_rate = f"{100 * run.moved[steady & ~run.is_spam].mean():.2f}"
    return false_positive_rate, *(
        f"{100 * run.moved[mask & run.is_spam].mean():.1f}" for mask in (steady, ready)
    )


def _generate_calibration_rows(run):
    ready = _get_evaluation_masks(run)[1]
    probabilities, is_spam = expit(run.scores[ready]), run.is_spam[ready]
    bands = np.digitize(probabilities, PROBABILITY_BINS[1:-1])
    for band in np.unique(bands):
        in_band = bands == band
        means = (f"{values[in_band].mean():.3f}" for values in (probabilities, is_spam))
        yield f"{PROBABILITY_BINS[band]} to {PROBABILITY_BINS[band + 1]}", in_band.sum(), *means


def print_scenario_table(options):
    mail = read_corpus(options.index)
    starts = range(0, len(mail) - 2 * SCENARIO_SIZE + 1, 2 * SCENARIO_SIZE)[:2]

    def format_scenario_result(name, start):
        part = mail[start : start + 2 * SCENARIO_SIZE]
        mailbox = SCENARIOS[name](part[:SCENARIO_SIZE], part[SCENARIO_SIZE:])
        return "{:.1f} / {:.2f}".format(*train_and_classify(*mailbox, options.use_pretrained))

    print_table(
        ["scenario", *(f"caught / lost %, from message {start + 1}" for start in starts)],
        (
            [name, *(format_scenario_result(name, start) for start in starts)]
            for name in options.only
        ),
    )


def print_learning_curves(options):
    corpus = read_corpus(options.index)
    shuffles = [random.Random(seed).sample(corpus, len(corpus)) for seed in range(options.seeds)]
    splits = [(mail[CURVE_TEST_SIZE:], mail[:CURVE_TEST_SIZE]) for mail in shuffles]

    def format_row(name, mailboxes):
        recalls, false_positive_rates = np.transpose(
            [train_and_classify(*mailbox, options.use_pretrained) for mailbox in mailboxes]
        )
        return (
            name,
            f"{recalls.mean():.1f}",
            f"{false_positive_rates.mean():.2f}",
            f"{false_positive_rates.max():.2f}",
        )

    def generate_rows():
        for size in CURVE_SIZES:
            yield format_row(f"{size} as they come", [(pool[:size], test) for pool, test in splits])
        for spam_count, ham_count in ((10, 10), (25, 25), (50, 50), (250, 250), *IMBALANCED_SIZES):
            subsets = [
                (_take_per_class(pool, spam_count, ham_count), test) for pool, test in splits
            ]
            yield format_row(f"{spam_count} spam, {ham_count} good", subsets)
        for size in (500, SCENARIO_SIZE):
            mailboxes = [add_second_account(pool[:size], test) for pool, test in splits]
            yield format_row(f"{size}, tested on a second account", mailboxes)

    print_table(
        ["trained on", "spam caught %", "good mail lost %", "lost %, worst seed"], generate_rows()
    )


def _take_per_class(mail, spam_count, ham_count):
    return [item for item in mail if item[0]][:spam_count] + [item for item in mail if not item[0]][
        :ham_count
    ]


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    commands = parser.add_subparsers(required=True)
    online, scenarios, curves = map(commands.add_parser, ("online", "scenarios", "curves"))
    for subparser, run in (
        (online, print_online_tables),
        (scenarios, print_scenario_table),
        (curves, print_learning_curves),
    ):
        subparser.set_defaults(run=run)
        subparser.add_argument("--without-starter", dest="use_pretrained", action="store_false")
    online.add_argument("indexes", type=Path, nargs="+")
    online.add_argument("--peers", choices=PEERS, nargs="+", default=())
    scenarios.add_argument("index", type=Path)
    scenarios.add_argument("--only", choices=SCENARIOS, nargs="+", default=SCENARIOS)
    curves.add_argument("index", type=Path)
    curves.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
