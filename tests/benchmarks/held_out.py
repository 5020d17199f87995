"""Recall and false positives on whole sources that the pretrained model has not seen.

usage: python -m tests.benchmarks.held_out MAIL_DIRECTORY [--groups tuning test] [--seeds N...]
           [--unread-spam] [--provider-filed] [--show] [--also TOML...]

MAIL_DIRECTORY holds `sources` and `present-day`. For each spam source, the pretrained model is
fitted without it and without any ham source of its group. A simulated Inbox holds 500 read letters,
and the user junks 0, 5, 15 or 100 of that spam (at most half). The other half is classified, with
all the group's ham, at default settings. Constants are chosen on the tuning group alone.

--unread-spam     the Inbox also holds 500 unread spam, of this source and then of the others
--provider-filed  that spam is found in Junk, and not moved there by the user
--show            prints the ham that is junked, as some of it is mislabelled spam
--also            adds the fictional ham and spam in these files, as sources of their own
"""

import argparse
import random
from collections import defaultdict
from contextlib import closing
from itertools import compress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from chaffinch_engine.evaluation.mailbox import JUNK, SimulatedMailbox, SimulatedMessage
from chaffinch_engine.imap.folders import INBOX
from chaffinch_engine.sync.state import corrections
from chaffinch_engine.training import retraining
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.types.labels import Verdict
from tests.benchmarks import corpora
from tests.benchmarks.fictional import read_fictional_files
from tools.pretraining.corpus import read_fictional_sources, read_public_sources
from tools.pretraining.fitting import fit_pretrained_model, vectorize_source

# The spam sources, and the ham sources. The first of those also fills the Inbox.
GROUPS = {
    "tuning": (
        ("driverdev-spam", "v9fs-spam", "jailhouse-spam"),
        ("usrp", "spanish", "mathematics", "organisations-learn"),
    ),
    "test": (
        ("osst-spam", "vger-spam", "ntb-spam"),
        ("jailhouse", "portuguese", "standards", "bounces", "organisations-check"),
    ),
}
CORRECTION_COUNTS = (0, 5, 15, 100)
INBOX_SIZE = 500
MAX_TEST_SIZE = 600
MAX_PER_ORGANIZATION = 6
SEEN = frozenset({"\\seen"})


def select_test_ham(sources, names):
    inbox_source, *other_names = names
    documents = {inbox_source: sources[inbox_source].documents[INBOX_SIZE:][-MAX_TEST_SIZE:]}
    for name in other_names:
        source = sources[name]
        if name.startswith("organisations"):
            source = source.limit_per_author(MAX_PER_ORGANIZATION)
        documents[name] = source.documents
    return {name: [document.message for document in part] for name, part in documents.items()}


def load_test_group(mail_directory, max_per_source):
    """Return the test group as (raw, message, is_spam), and a model fitted without it."""
    names = sum(GROUPS["test"], ())
    sources = [*read_public_sources(mail_directory), *read_fictional_sources()]
    matrices = [
        vectorize_source(source, create_extractor())
        for source in sources
        if source.name not in names
    ]
    mail = [
        (document.raw, document.message, source.is_spam)
        for source in sources
        if source.name in names
        for document in source.documents[-max_per_source:]
    ]
    return mail, fit_pretrained_model(matrices)


def is_junked(result):
    return result.verdict is Verdict.SPAM


def find_junked(inbox, unread, junked, test_sets, is_provider_filed):
    """Return the messages of each test set that are classified as spam."""
    spam = [
        SimulatedMessage(document.raw, JUNK if is_provider_filed else INBOX) for document in junked
    ]
    read = [SimulatedMessage(document.raw, INBOX, SEEN) for document in inbox]
    with TemporaryDirectory() as directory, closing(SimulatedMailbox(Path(directory))) as mailbox:
        mailbox.run_backfill(
            [*read, *(SimulatedMessage(document.raw) for document in unread), *spam]
        )
        if not is_provider_filed:
            for mail in spam:
                mailbox.move_message(mail, JUNK)
            mailbox.run_sync_cycle()
            if pending_relabel := corrections.get_pending_relabel(mailbox.store):
                corrections.resolve_pending_relabel(
                    mailbox.store, pending_relabel, is_confirmed=True
                )
            mailbox.trainer.retrain_if_due()
        return {
            name: [
                *compress(
                    messages, map(is_junked, mailbox.classification.classify_messages(messages))
                )
            ]
            for name, messages in test_sets.items()
        }


def run_source(sources, name, group, options):
    """Yield the number of corrections, and the junked and total counts by test set."""
    spam_names, ham_names = GROUPS[group]
    inbox = sources[ham_names[0]].documents[:INBOX_SIZE]
    test_sets = select_test_ham(sources, ham_names) | read_fictional_files(options.also)
    for seed in options.seeds:
        documents = sources[name].documents
        documents = random.Random(seed).sample(documents, len(documents))
        pool, tested = documents[: len(documents) // 2], documents[len(documents) // 2 :]
        test_sets[name] = [document.message for document in tested[:MAX_TEST_SIZE]]
        others = [
            document
            for other in spam_names
            if other != name
            for document in sources[other].documents
        ]
        for count in CORRECTION_COUNTS:
            unread = [*pool[count:], *others][:INBOX_SIZE] if options.unread_spam else []
            junked = find_junked(inbox, unread, pool[:count], test_sets, options.provider_filed)
            for key in ham_names if options.show else ():
                for message in junked[key]:
                    print(key, repr(message.sender), repr(" ".join(message.text.split())[:60]))
            yield count, {key: (len(junked[key]), len(test_sets[key])) for key in junked}


def format_row(title, runs_by_count, summarize):
    return [title, *(f"{summarize(runs_by_count[count]):.2f}" for count in CORRECTION_COUNTS)]


def print_tables(percentages, group_names):
    """`percentages` is by source and number of corrections, and has a value for each run."""
    headings = [f"after {count}" for count in CORRECTION_COUNTS]
    spam_names = [name for group in group_names for name in GROUPS[group][0]]

    def get_means(names):
        return {n: [np.mean(percentages[name][n]) for name in names] for n in CORRECTION_COUNTS}

    rows = [format_row(name, percentages[name], np.mean) for name in spam_names]
    rows += [
        format_row(f"mean, {group}", get_means(GROUPS[group][0]), np.mean) for group in group_names
    ]
    rows += [format_row("mean", get_means(spam_names), np.mean)]
    rows += [format_row("worst", get_means(spam_names), np.min)]
    corpora.print_table(["recall %", *headings], rows)
    other_names = sorted(percentages.keys() - spam_names)
    for title, summarize in (("mean", np.mean), ("most in any run", np.max)):
        rows = [format_row(name, percentages[name], summarize) for name in other_names]
        corpora.print_table([f"junked %, {title}", *headings], rows)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("mail_directory", type=Path)
    parser.add_argument("--groups", choices=GROUPS, nargs="+", default=[*GROUPS])
    parser.add_argument("--seeds", type=int, nargs="+", default=range(3))
    parser.add_argument("--unread-spam", action="store_true")
    parser.add_argument("--provider-filed", action="store_true")
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--also", type=Path, nargs="+", default=[])
    options = parser.parse_args()
    all_sources = [*read_public_sources(options.mail_directory), *read_fictional_sources()]
    sources = {source.name: source for source in all_sources}
    matrices = [vectorize_source(source, create_extractor()) for source in all_sources]
    percentages = defaultdict(lambda: defaultdict(list))
    for group in options.groups:
        spam_names, ham_names = GROUPS[group]
        for name in spam_names:
            model = fit_pretrained_model(
                [matrix for matrix in matrices if matrix.source.name not in (name, *ham_names)]
            )
            with patch.object(retraining, "load_pretrained_model", return_value=model):
                for count, results in run_source(sources, name, group, options):
                    results[f"all real ham, {group}"] = np.sum([*map(results.get, ham_names)], 0)
                    for key, (junked_count, total) in results.items():
                        percentages[f"{key} ({total})" if key != name else key][count].append(
                            100 * junked_count / total
                        )
    print_tables(percentages, options.groups)


if __name__ == "__main__":
    main()
