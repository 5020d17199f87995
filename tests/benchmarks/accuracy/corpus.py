"""Runs Chaffinch's command line on parts of a labelled corpus."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tests.support.app import COMMAND


class OnlineRun(NamedTuple):
    """Each message's score before its label was revealed, in index order."""

    is_spam: np.ndarray
    scores: np.ndarray
    moved: np.ndarray | None = None


def evaluate_online(index, use_pretrained):
    with tempfile.TemporaryDirectory() as directory:
        scores = Path(directory, "scores")
        _run_chaffinch(
            directory,
            "evaluate",
            index,
            "--scores",
            scores,
            "--with" if use_pretrained else "--without",
            "starter",
        )
        labels, log_odds, verdicts = np.loadtxt(scores, str, unpack=True)
    return OnlineRun(labels == "spam", log_odds.astype(float), verdicts == "spam")


def train_and_classify(train, test, use_pretrained):
    """Return recall and false-positive rate in per cent, using a new data directory."""
    with tempfile.TemporaryDirectory() as name:
        directory, data_directory = Path(name), Path(name, "home")
        spam, ham = _write_by_class(directory / "train", train)
        if not use_pretrained:
            _run_chaffinch(data_directory, "setting", "starter", "off")
        _run_chaffinch(data_directory, "train", "--spam", spam, "--ham", ham)
        return [
            100
            * np.mean(
                [
                    line.startswith("spam\t")
                    for line in _run_chaffinch(data_directory, "classify", path)
                ]
            )
            for path in _write_by_class(directory / "test", test)
        ]


def _write_by_class(directory, mail):
    directories = directory / "spam", directory / "good"
    for class_directory in directories:
        class_directory.mkdir(parents=True)
    for position, (is_spam, raw) in enumerate(mail):
        (directories[not is_spam] / f"{position:05}.eml").write_bytes(raw)
    return directories


def _run_chaffinch(data_directory, *arguments):
    environment = os.environ | {"CHAFFINCH_HOME": str(data_directory)}
    output = subprocess.check_output([*COMMAND, *arguments], env=environment, text=True)
    return output.splitlines()
