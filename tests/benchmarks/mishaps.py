"""Effect of one mislabelling incident on the next 500 ham and 300 spam, for the worst seed.

usage: python -m tests.benchmarks.mishaps CORPUS [--seeds N...]

Each is measured before and after retraining, and the worse value is reported.
"""

import argparse
import random
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from chaffinch_engine.evaluation.mailbox import ARCHIVE, JUNK, SimulatedMailbox, SimulatedMessage
from chaffinch_engine.imap.folders import INBOX
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.sync.state import corrections
from chaffinch_engine.types.labels import Verdict
from tests.benchmarks import corpora

SEEN = frozenset({"\\seen"})
AUTO_JUNKED_FLAGS = frozenset({"$junk", "chaffinchcaught"})
INBOX_SIZE = 2200
NOTIFICATION_TEMPLATE = """From: Harbour Credit Union <alerts{n}@notify.harbour-cu.example>
To: me@example.org
Subject: URGENT: payment of ${amount} needs your attention!
Message-ID: <{n}.{amount}@harbour-cu.example>
Content-Type: text/html

<p>Dear customer,</p><p>A payment of ${amount} was made with your card ending {card} at {shop}.
If you did not make it, click <a href="https://harbour-cu.example/a/{n}">here</a> now to verify your
account. Your available credit is ${card}.</p><p>This is an automatic message. Do not reply.</p>
"""


class IncidentTrial:
    def __init__(self, corpus, seed):
        self.rng = random.Random(seed)
        self.spam, self.inbox, ham = corpora.shuffle_and_split(corpus, seed, INBOX_SIZE)
        self.test_ham, self.test_spam = (
            _parse_messages(ham[:500]),
            _parse_messages(self.spam[-300:]),
        )

    def run_incidents(self):
        with self.open_mailbox(self.inbox, self.spam[:400]) as (mailbox, inbox, junk):
            baseline = self.get_junked_percentages(mailbox)
            yield (
                "Nothing: 2,200 in the Inbox, 400 in Junk",
                self.measure_outcome(mailbox, baseline),
            )
            for count in (2000, 500, 60, 10):
                moved_messages = self.move_messages(mailbox, self.rng.sample(inbox, count), JUNK)
                yield (
                    f"{count:,} good messages dragged to Junk",
                    self.measure_outcome(mailbox, baseline),
                )
                self.move_messages(mailbox, moved_messages, INBOX)
            for count in (400, 10):
                moved_messages = self.move_messages(mailbox, junk[:count], ARCHIVE)
                yield (
                    f"{count} spam dragged from Junk to Archive",
                    self.measure_outcome(mailbox, baseline),
                )
                self.move_messages(mailbox, moved_messages, JUNK)
        with self.open_mailbox(self.inbox, self.spam[:400], AUTO_JUNKED_FLAGS) as (mailbox, _, _):
            yield (
                "A new computer, and Junk holds Chaffinch's catches",
                self.measure_outcome(mailbox, baseline),
            )
        with self.open_mailbox(self.inbox[:1000] + self.spam[30:110], self.spam[:30]) as (
            mailbox,
            inbox,
            _,
        ):
            baseline = self.get_junked_percentages(mailbox)
            self.move_messages(mailbox, inbox[1000:], JUNK)
            yield "80 spam dragged to a Junk of 30", self.measure_outcome(mailbox, baseline)
        yield from self.run_provider_false_positives()

    def run_provider_false_positives(self):
        notifications = [self.compose_notification(n) for n in range(58)]
        with self.open_mailbox(self.inbox[:1000] + notifications[:25], self.spam[:30]) as (
            mailbox,
            _,
            _,
        ):
            baseline = self.get_junked_percentages(mailbox)
            for raw in notifications[25:28]:
                mailbox.deliver(SimulatedMessage(raw, JUNK))
            mailbox.run_sync_cycle()
            outcome = self.measure_outcome(mailbox, baseline, _parse_messages(notifications[28:]))
            yield "The provider junks 3 notices like 25 kept: the next 30", outcome

    def compose_notification(self, n):
        """Each has a different From address, so that sender reputation does not apply."""
        amount, card = self.rng.randrange(9999) / 100, self.rng.randrange(1000, 9999)
        shop = self.rng.choice(["a bakery", "Pier Fuel", "an online shop", "City Parking"])
        return NOTIFICATION_TEMPLATE.format(n=n, amount=amount, card=card, shop=shop).encode()

    @contextmanager
    def open_mailbox(self, ham, spam, flags_in_junk=frozenset()):
        inbox, junk = (
            [SimulatedMessage(raw, INBOX, SEEN) for raw in ham],
            [SimulatedMessage(raw, JUNK, flags_in_junk) for raw in spam],
        )
        with (
            TemporaryDirectory() as data_directory,
            closing(SimulatedMailbox(Path(data_directory))) as mailbox,
        ):
            mailbox.run_backfill(inbox + junk)
            yield mailbox, inbox, junk

    def move_messages(self, mailbox, messages, folder):
        mailbox.now += 3600
        for mail in messages:
            mailbox.move_message(mail, folder)
        mailbox.run_sync_cycle()
        return messages

    def get_junked_percentages(self, mailbox, ham=None):
        return [
            100
            * np.mean(
                [
                    result.verdict is Verdict.SPAM
                    for result in mailbox.classification.classify_messages(messages)
                ]
            )
            for messages in (ham or self.test_ham, self.test_spam)
        ]

    def measure_outcome(self, mailbox, baseline, ham=None):
        before_retraining = self.get_junked_percentages(mailbox, ham)
        mailbox.trainer.retrain()
        false_positive_rates, recalls = np.transpose(
            [before_retraining, self.get_junked_percentages(mailbox, ham)]
        )
        is_pending = corrections.get_pending_relabel(mailbox.store) is not None
        return false_positive_rates.max(), recalls.min(), baseline[1] - recalls.min(), is_pending


def _parse_messages(raws):
    return [parse_message(truncate_message(raw)) for raw in raws]


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(5))
    options = parser.parse_args()
    corpus, results = corpora.load_corpus(options.corpus), defaultdict(list)
    for seed in options.seeds:
        for name, outcome in IncidentTrial(corpus, seed).run_incidents():
            results[name].append(outcome)
    corpora.print_table(
        ["mishap", "good mail moved %", "spam caught %", "fall in points", "held"],
        (
            [
                name,
                f"{max(false_positive_rates):.1f}",
                f"{min(recalls):.1f}",
                f"{max(recall_drops):.1f}",
                f"{sum(pending_flags):.0f} of {len(pending_flags)}",
            ]
            for name, outcomes in results.items()
            for false_positive_rates, recalls, recall_drops, pending_flags in [
                np.transpose(outcomes)
            ]
        ),
    )


if __name__ == "__main__":
    main()
