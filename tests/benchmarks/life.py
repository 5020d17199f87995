"""Simulates twelve weeks of a mailbox with the app's classification, training and moves.

usage: python -m tests.benchmarks.life CORPUS [--seeds N...]

The provider junks most spam and some ham, and purges Junk after 30 days. Every few days the user
corrects some errors and sometimes mislabels. Each incident in `MailboxSimulation.run` occurs once.
Some ham is forwarded and fails authentication, a vacation responder runs for two weeks, and one
correspondent's account is hijacked.
"""

import argparse
import random
import re
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from chaffinch_engine.evaluation.mailbox import (
    ARCHIVE,
    JUNK,
    SENT,
    SimulatedMailbox,
    SimulatedMessage,
)
from chaffinch_engine.imap.folders import INBOX
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.sync.state import corrections
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.types.events import FalsePositivesSuspected, MailMovedFromJunk, SpamMoved
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD, get_verdict, to_probability
from chaffinch_engine.types.senders import AuthenticationStatus
from tests.benchmarks import corpora

DAY = 86_400
WEEK_COUNT = 12
INBOX_SIZE, JUNK_SIZE, PROBE_COUNT = 800, 30, 600
SEEN = frozenset({"\\seen"})
PROVIDER_JUNK_PROBABILITY = {True: 0.8, False: 0.02}  # by is_spam
USER_JUNK_PROBABILITY = {True: 0.7, False: 0.002}  # by is_spam, for messages in the Inbox
DELETE_SPAM_PROBABILITY, REPLY_PROBABILITY, REVIEW_JUNK_PROBABILITY, UNJUNK_PROBABILITY = (
    0.7,
    0.1,
    0.3,
    0.8,
)
FORWARDED_FRACTION = 0.03  # of the ham, half of it with an ARC seal
VACATION_DAYS = range(35, 49)  # every Inbox arrival gets an automatic reply
HIJACKED_MESSAGE_COUNT = 10
FORWARDING_RESULTS = ("spf=softfail; dkim=fail; dmarc=fail", "arc=pass; spf=fail; dmarc=fail")


class MailboxSimulation:
    def __init__(self, corpus, seed, stack):
        self.rng, self.stack = random.Random(seed), stack
        spam, inbox_ham, ham = corpora.shuffle_and_split(corpus, seed, INBOX_SIZE)
        self.spam = set(spam)
        self.mail = [SimulatedMessage(raw, INBOX, SEEN) for raw in inbox_ham] + [
            SimulatedMessage(raw, JUNK) for raw in spam[:JUNK_SIZE]
        ]
        self.probes = create_extractor().extract_batch(
            [
                parse_message(truncate_message(raw))
                for raw in ham[-PROBE_COUNT:] + spam[-PROBE_COUNT // 2 :]
            ]
        )
        self.incoming = spam[JUNK_SIZE:] + ham
        self.rng.shuffle(self.incoming)
        self.weeks = [Counter() for _ in range(WEEK_COUNT)]
        self.provider_false_positives, self.surfaced_false_positives, self.mislabelled_senders = (
            set(),
            set(),
            set(),
        )
        self.forwarded, self.hijacked = set(), set()
        self.is_on_vacation = False
        self.verdict_change_rates = []
        self.mailbox = None
        self.switch_data_directory()
        self.mail += [
            self.send_reply(mail)
            for mail in self.mail[:INBOX_SIZE]
            if self.draw_bernoulli(REPLY_PROBABILITY)
        ]

    def run(self):
        incidents = {
            10: self.move_ham_to_junk,
            24: self.deliver_three_false_positives,
            31: self.junk_and_unjunk_message,
            45: self.move_junk_to_archive,
            52: self.hijack_correspondent,
            59: self.move_all_spam_to_junk,
            66: self.switch_data_directory,
        }
        next_session_day = 2
        for day, arrivals in enumerate(np.array_split(range(len(self.incoming)), 7 * WEEK_COUNT)):
            self.week = self.weeks[day // 7]
            self.is_on_vacation = day in VACATION_DAYS
            for index in arrivals:
                self.mailbox.now += DAY / len(arrivals)
                self.deliver_message(self.maybe_forward_message(self.incoming[index]))
            if day >= next_session_day:
                self.simulate_user_session()
                next_session_day = day + self.rng.randint(1, 6)
            incidents.get(day, lambda: None)()
            for mail in self.list_folder(JUNK):
                if mail.date < self.mailbox.now - 30 * DAY:
                    self.mailbox.move_message(mail, "")
            self.mailbox.run_maintenance()
            self.process_events()

    def deliver_message(self, raw, is_junked=None):
        is_spam = raw in self.spam
        is_junked = (
            self.draw_bernoulli(PROVIDER_JUNK_PROBABILITY[is_spam])
            if is_junked is None
            else is_junked
        )
        self.mail.append(
            mail := self.mailbox.deliver(SimulatedMessage(raw, JUNK if is_junked else INBOX))
        )
        if not is_junked:
            self.week["spam" if is_spam else "good"] += 1
        elif not is_spam:
            self.provider_false_positives.add(mail)
        if self.is_on_vacation and not is_junked:
            self.mail.append(self.send_reply(mail, is_automatic=True))
        self.mailbox.run_sync_cycle()
        if self.mailbox.model_cache.get_retrain_urgency() or self.mailbox.events:
            self.process_events()

    def maybe_forward_message(self, raw):
        if raw in self.spam or not self.draw_bernoulli(FORWARDED_FRACTION):
            return raw
        results = self.rng.choice(FORWARDING_RESULTS)
        raw = replace_headers(
            raw,
            rb"(?:ARC-)?Authentication-Results|Received-SPF",
            [f"Authentication-Results: mx.example.org; {results}\n".encode()],
        )
        self.forwarded.add(raw)
        return raw

    def hijack_correspondent(self):
        """Deliver spam with the sender and authentication headers of a correspondent's mail."""
        written_at = self.mailbox.store.senders.get_last_sent_time
        genuine = [
            mail
            for mail in self.list_folder(INBOX)
            if mail.raw not in self.spam
            and mail.raw not in self.forwarded
            and written_at(_get_sender(mail)) is not None
        ]
        authenticated = [
            mail
            for mail in genuine
            if mail.arrival_result
            and mail.arrival_result.authentication_status is AuthenticationStatus.PASSED
        ]
        names = rb"From|Return-Path|Received(?:-SPF)?|Authentication-Results|DKIM-Signature"
        headers = find_headers((authenticated or genuine)[-1].raw, names)
        for raw in self.rng.sample(sorted(self.spam), HIJACKED_MESSAGE_COUNT):
            hijacked = replace_headers(raw, names, headers)
            self.spam.add(hijacked)
            self.hijacked.add(hijacked)
            self.deliver_message(hijacked)

    def process_events(self):
        mailbox = self.mailbox
        mailbox.run_sync_cycle()
        before = self.classify_probes() if mailbox.model_cache.get_retrain_urgency() else None
        mailbox.retrain_and_sync()
        if before is not None:
            self.verdict_change_rates.append(np.mean(before != self.classify_probes()))
        by_id = {mail.message_id: mail for mail in self.mail}
        while mailbox.events:
            event = mailbox.events.pop(0)
            for mail in map(by_id.get, event.message_ids):
                self.count_event(type(event), mail)

    def count_event(self, event, mail):
        is_spam = mail.raw in self.spam
        self.week["forwarded lost"] += event is SpamMoved and mail.raw in self.forwarded
        self.week["hijacked returned"] += event is MailMovedFromJunk and mail.raw in self.hijacked
        if event is SpamMoved:
            self.week["caught" if is_spam else "lost"] += 1
            if not is_spam and _get_sender(mail) in self.mislabelled_senders:
                self.week["as told"] += 1
        elif is_spam:
            self.week["false alarms" if event is FalsePositivesSuspected else "spam returned"] += 1
        elif mail in self.provider_false_positives:
            self.surfaced_false_positives.add(mail)
        elif event is MailMovedFromJunk:
            self.week["taken back"] += 1

    def classify_probes(self):
        scores = self.mailbox.model_cache.get_classifier().score_batch(self.probes)
        return np.array([get_verdict(to_probability(score), DEFAULT_THRESHOLD) for score in scores])

    def simulate_user_session(self):
        mailbox = self.mailbox
        if pending_relabel := corrections.get_pending_relabel(mailbox.store):
            raws = [
                mail.raw for mail in self.mail if mail.message_id in pending_relabel.message_ids
            ]
            mostly_spam = np.mean([raw in self.spam for raw in raws]) > 0.5
            self.week["questions"] += 1
            corrections.resolve_pending_relabel(
                mailbox.store, pending_relabel, is_confirmed=mostly_spam == pending_relabel.to_junk
            )
            mailbox.run_sync_cycle()
        for mail in [
            candidate for candidate in self.list_folder(INBOX) if not candidate.flags & SEEN
        ]:
            mail.flags |= SEEN
            is_spam = mail.raw in self.spam
            if self.draw_bernoulli(USER_JUNK_PROBABILITY[is_spam]):
                mailbox.move_message(mail, JUNK)
                self.mislabelled_senders |= set() if is_spam else {_get_sender(mail)}
            elif is_spam and self.draw_bernoulli(DELETE_SPAM_PROBABILITY):
                mailbox.move_message(mail, "")
            elif not is_spam and self.draw_bernoulli(REPLY_PROBABILITY):
                self.mail.append(self.send_reply(mail))
        reviews_junk = self.draw_bernoulli(REVIEW_JUNK_PROBABILITY)
        for mail in self.list_folder(JUNK):
            if (
                mail.raw not in self.spam
                and (reviews_junk or mail in self.surfaced_false_positives)
                and self.draw_bernoulli(UNJUNK_PROBABILITY)
            ):
                mailbox.move_message(mail, INBOX)
        self.process_events()

    def send_reply(self, mail, *, is_automatic=False):
        """Reply to the sender, or to the user's own address if `mail` is a newsletter."""
        message = parse_message(truncate_message(mail.raw))
        is_personal = "list-unsubscribe" not in dict(message.headers) or message.list_id
        to = message.sender if is_personal else "me@example.org"
        headers = (
            f"From: me@example.org\nTo: {to}\nMessage-ID: <{len(self.mail)}.{mail.uid}@example.org>"
        )
        if is_automatic:
            headers += "\nAuto-Submitted: auto-replied"
        return self.mailbox.deliver(
            SimulatedMessage(f"{headers}\n\nThanks.\n".encode(), SENT, SEEN)
        )

    def move_ham_to_junk(self):
        for mail in self.list_folder(INBOX)[-60:]:
            self.mailbox.move_message(mail, JUNK)

    def deliver_three_false_positives(self):
        """Deliver to Junk duplicates, with new Message-IDs, from the most frequent Inbox sender."""
        senders_by_mail = {mail: _get_sender(mail) for mail in self.list_folder(INBOX)}
        ((top_sender, _),) = Counter(senders_by_mail.values()).most_common(1)
        for mail in [
            candidate for candidate, sender in senders_by_mail.items() if sender == top_sender
        ][:3]:
            self.deliver_message(
                b"Message-ID: <%d@again.example>\n" % mail.uid + mail.raw, is_junked=True
            )

    def junk_and_unjunk_message(self):
        mail = next(
            candidate
            for candidate in reversed(self.list_folder(INBOX))
            if candidate.raw not in self.spam
        )
        self.mailbox.move_message(mail, JUNK)
        self.process_events()
        self.mailbox.move_message(mail, INBOX)

    def move_junk_to_archive(self):
        for mail in self.list_folder(JUNK):
            self.mailbox.move_message(mail, ARCHIVE)

    def move_all_spam_to_junk(self):
        for mail in self.list_folder(INBOX) + self.list_folder(ARCHIVE):
            if mail.raw in self.spam:
                self.mailbox.move_message(mail, JUNK)

    def switch_data_directory(self):
        old, data_directory = self.mailbox, Path(self.stack.enter_context(TemporaryDirectory()))
        self.mailbox = self.stack.enter_context(closing(SimulatedMailbox(data_directory)))
        self.mailbox.now = old.now if old else self.mailbox.now
        for mail in self.mail:
            mail.message_id = None
        self.mailbox.run_backfill([mail for mail in self.mail if mail.folder])

    def list_folder(self, folder):
        return [mail for mail in self.mail if mail.folder == folder]

    def draw_bernoulli(self, draw_probability):
        return self.rng.random() < draw_probability


def summarize_simulations(simulations):
    weeks = [week for simulation in simulations for week in simulation.weeks]
    total = sum(weeks, Counter())
    changes = [rate for simulation in simulations for rate in simulation.verdict_change_rates]
    surfaced_count = sum(len(simulation.surfaced_false_positives) for simulation in simulations)
    false_positive_count = sum(
        len(simulation.provider_false_positives) for simulation in simulations
    )
    worst = max(weeks, key=lambda week: week["lost"] / week["good"])
    yield "Good mail moved", _format_fraction(total["lost"], total["good"])
    yield "The same, in the worst week", _format_fraction(worst["lost"], worst["good"])
    yield "Of those, from a sender whom the user had junked in error", total["as told"]
    yield "Of those, forwarded", total["forwarded lost"]
    yield "Of those, taken back by itself", total["taken back"]
    yield (
        "Caught, of the spam that the provider let through",
        _format_fraction(total["caught"], total["spam"]),
    )
    worst = min(weeks, key=lambda week: week["caught"] / max(1, week["spam"]))
    yield "The same, in the worst week", _format_fraction(worst["caught"], worst["spam"])
    yield (
        "The provider's mistakes, brought back or announced",
        _format_fraction(surfaced_count, false_positive_count),
    )
    yield "False alarms a week", f"{total['false alarms'] / len(weeks):.2f}"
    yield "Spam taken out of Junk", total["spam returned"]
    yield "Of those, from the hijacked account", total["hijacked returned"]
    yield (
        "Questions about a large move, in each life",
        f"{total['questions'] / len(simulations):.1f}",
    )
    yield "Builds a week", f"{len(changes) / len(weeks):.1f}"
    yield (
        "Verdicts changed by a build, mean and most",
        f"{np.mean(changes):.2%}, {max(changes):.2%}",
    )


def find_headers(raw, name_pattern):
    headers = re.split(rb"(?<=\n)\r?\n", raw, maxsplit=1)[0]
    return re.findall(rb"(?im)^(?:%b):.*\n(?:[ \t].*\n)*" % name_pattern, headers)


def replace_headers(raw, name_pattern, new_headers):
    for header in find_headers(raw, name_pattern):
        raw = raw.replace(header, b"", 1)
    return b"".join(new_headers) + raw


def _get_sender(mail):
    return parse_message(truncate_message(mail.raw)).sender


def _format_fraction(count, total_count):
    return f"{100 * count / max(1, total_count):.2f} % ({count} of {total_count:,})"


def run_simulation(corpus, seed):
    with ExitStack() as stack:
        simulation = MailboxSimulation(corpus, seed, stack)
        simulation.run()
    return simulation


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(5))
    options = parser.parse_args()
    corpus = corpora.load_corpus(options.corpus)
    corpora.print_table(
        ["measure", "result"],
        summarize_simulations([run_simulation(corpus, seed) for seed in options.seeds]),
    )


if __name__ == "__main__":
    main()
