"""Loads a public corpus: an index of `spam|ham PATH` lines, or the present-day directory."""

import random
import re
from typing import NamedTuple

from chaffinch_engine.service.evaluation import read_index


class Corpus(NamedTuple):
    """Raw messages. Only the present-day corpus is in the pretrained model's training data."""

    spam: list
    ham: list
    training_ham: list  # additional ham for filling a mailbox


def read_directory(directory):
    return [path.read_bytes() for path in sorted(directory.iterdir())]


def remove_mbox_separator(raw):
    return re.sub(rb"\AFrom .*\n", b"", raw)


def read_corpus(index):
    """Return (is_spam, raw) pairs, without mbox separator lines."""
    is_spam, paths = read_index(index)
    raws = (remove_mbox_separator(path.read_bytes()) for path in paths)
    return list(zip(is_spam, raws, strict=True))


def load_corpus(path):
    if path.is_dir():
        spam, personal, transactional = (
            read_directory(path / "check" / class_name)
            for class_name in ("spam", "correspondence", "wanted")
        )
        training_ham = read_directory(path / "learn/correspondence") + read_directory(
            path / "learn/wanted"
        )
        return Corpus(spam, personal + transactional, training_ham)
    mail = read_corpus(path)
    return Corpus(
        *(
            [raw for is_spam, raw in mail if is_spam is expected_is_spam]
            for expected_is_spam in (True, False)
        ),
        [],
    )


def shuffle_and_split(corpus, seed, mailbox_size):
    """Return the spam, `mailbox_size` ham messages for a mailbox, and the remaining ham."""
    rng = random.Random(seed)
    spam, ham, training_ham = (rng.sample(messages, len(messages)) for messages in corpus)
    shortfall = max(0, mailbox_size - len(training_ham))
    return spam, training_ham[:mailbox_size] + ham[:shortfall], ham[shortfall:]


def print_table(headings, rows):
    print("\n|", " | ".join(headings), "|\n|", " | ".join(["---"] * len(headings)), "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
