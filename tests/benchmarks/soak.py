"""Delivers mail to two `chaffinch watch` processes while killing and disconnecting them.

The mail is split between two accounts, on Dovecots with and without MOVE. Some is from a
correspondent and is delivered to Junk. Some matches a block rule, until an allow rule is added
half way. Some is from a shop, whose unread mailings are filed to read later, and whose other
mailings are cleared to the archive by either computer; every second clean-up is undone. Read spam
is moved from the Inbox on request. Look-alike mail gets `$Phishing`, and a daily digest is written.
Exits with status 1 unless every count of faults is 0.
"""

import argparse
import logging
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.types.labels import LabelSource, Verdict
from chaffinch_engine.types.moves import AUTO_UNJUNK_REASONS, MoveReason
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.benchmarks.soak_user import READ_LATER_FOLDER, SoakUser
from tests.support.app import populate_mailbox
from tests.support.automatic_moves import get_move_history, make_correspondent_message
from tests.support.dovecot import Dovecot
from tests.support.dovecot_config import DovecotConfig
from tests.support.engine import Engine, make_new_ham, make_new_spam
from tests.support.mail import compose_message
from tests.support.newsletters import make_newsletter, make_numbered_receipt
from tests.support.proxy import DISCONNECT
from tests.support.waiting import wait_until
from tests.support.warned_mail import (
    add_correspondent,
    count_digests_by_day,
    is_digest,
    make_lookalike_message,
)

STEPS = ("STATUS", "UID FETCH", "UID STORE", "UID (MOVE|COPY)", "UID (MOVE|EXPUNGE)")
BLOCK = Rule(Condition.SUBJECT_CONTAINS, "minutes no", Effect.BLOCK)
ALLOW = Rule(Condition.SUBJECT_CONTAINS, "club minutes no", Effect.ALLOW)
ALLOW_SHOP = Rule(Condition.SUBJECT_CONTAINS, "larder", Effect.ALLOW)
# These coincide with one of STEPS; the others occur at a random time.
TARGETED_FAULT_FRACTION = 0.75
WAIT_TIMEOUT_SECONDS = 120
QUIET_SECONDS = 8
FAULTS_PER_USER_ACTION = 4
# `chaffinch watch` with no delay and no earliest hour for the digest, so that APPENDs can race.
WATCH_PROGRAM = """
from chaffinch_engine.types import timing
timing.DEFAULT_TIMING = timing.Timing(max_digest_delay_seconds=0, earliest_digest_hour=0)
from chaffinch_desktop.cli import main
main()
"""


class Delivery(NamedTuple):
    raw: bytes
    folder: str = "INBOX"
    expected_folder: str | None = None  # None if the classifier decides
    is_read: bool = False
    has_warning: bool = False
    may_be_labelled: bool = True


class WatchProcess:
    def __init__(self, data_directory):
        self._environment = os.environ | {"CHAFFINCH_HOME": str(data_directory)}
        self._process = None

    def start(self):
        if self._process:
            assert self._process.poll() is None, "`chaffinch watch` exited prematurely"
            return
        self._process = subprocess.Popen(
            [sys.executable, "-c", WATCH_PROGRAM, "watch"],
            env=self._environment,
            stdout=subprocess.DEVNULL,
            start_new_session=True,  # so that killpg also kills its worker
        )

    def close(self):
        if self._process:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._process = None


def build_delivery(n):
    if n % 10 == 0:
        return Delivery(make_correspondent_message(f"Lunch {n}"), "Junk", "INBOX")
    if n % 10 == 2:
        return Delivery(compose_message(f"Club minutes no {n}"), expected_folder="INBOX")
    if n % 10 == 4:
        return Delivery(
            make_newsletter(n), expected_folder=READ_LATER_FOLDER, may_be_labelled=False
        )
    if n % 20 == 6:
        return Delivery(
            make_newsletter(n), expected_folder="INBOX", is_read=True, may_be_labelled=False
        )
    if n % 20 == 16:
        return Delivery(make_numbered_receipt(n), expected_folder="INBOX")
    if n % 20 == 7:
        return Delivery(make_new_spam(n // 2), is_read=True)
    if n % 40 == 8:
        return Delivery(make_lookalike_message(f"New bank details {n}"), has_warning=True)
    return Delivery((make_new_ham, make_new_spam)[n % 2](n // 2))


def deliver_through_fault(engine, processes, messages, should_kill, rng, request_moves, step=None):
    """Return the IMAP command at which the fault was injected, or "a random time"."""
    proxy, target_process = engine.proxy, rng.choice(processes)

    def inject_fault():
        if should_kill:
            target_process.close()
        return DISCONNECT

    def start_work():
        request_moves()
        for message in messages:
            engine.mailbox.deliver(message.raw, message.folder, [r"\Seen"] * message.is_read)

    for process in processes:
        process.start()
    if step or rng.random() < TARGETED_FAULT_FRACTION:
        step = step or rng.choice(STEPS)
        fault = rng.choice([proxy.run_before, proxy.run_after])(step, inject_fault)
        start_work()
        wait_until(lambda: fault.hit_count, WAIT_TIMEOUT_SECONDS)
        return step
    start_work()
    time.sleep(rng.uniform(0, 0.8))
    wait_until(lambda: proxy.open_connection_count, WAIT_TIMEOUT_SECONDS)
    inject_fault()
    proxy.disconnect_all()
    return "a random time"


def count_faults(engines, delivered, user):
    """`engines` are the two engines that share one mailbox."""
    mailbox = engines[0].mailbox
    copies_by_message = defaultdict(list)
    for folder in mailbox.list_folder_names():
        for stored in mailbox.fetch_all_messages(folder):
            if not stored.is_deleted:
                copies_by_message[stored.raw].append((folder, stored.flags))
    faults = count_digest_faults(engines, copies_by_message)
    for delivery in delivered:
        copies = copies_by_message[delivery.raw]
        delivery_faults = check_delivery(engines, delivery, copies, user)
        faults.update({name: int(has_fault) for name, has_fault in delivery_faults.items()})
        if names := [name for name, has_fault in delivery_faults.items() if has_fault]:
            history = [get_move_history(engine, delivery.raw) for engine in engines]
            print(names, repr(parse_message(delivery.raw).subject), copies, history)
    return faults


def count_digest_faults(engines, copies_by_message):
    digests = [
        (raw, folder)
        for raw, copies in copies_by_message.items()
        if is_digest(raw)
        for folder, _ in copies
    ]
    day_count = len(count_digests_by_day(raw for raw, _ in digests))
    # After a lost APPEND, a gap in the Inbox's UIDs is recorded as that day's digest.
    is_recorded = any(
        report.is_written for engine in engines for report in engine.service.reports.get_digests()
    )
    print(f"summaries: {len(digests)}")
    return Counter(
        {
            "summary missing": int(not (digests or is_recorded)),
            "summary repeated": len(digests) - day_count,
            "summary judged or moved": sum(
                folder != "INBOX" or any(engine.get_message_id(raw) for engine in engines)
                for raw, folder in digests
            ),
        }
    )


def get_expected_folders(delivery, user):
    """Return the folders in which `delivery` may end, or an empty set if any is acceptable."""
    requested_folders = user.get_requested_folders(delivery.raw)
    if delivery.is_read:  # no automatic move applies
        return requested_folders or {"INBOX"}
    if delivery.expected_folder == READ_LATER_FOLDER:  # a clean-up may have preceded the filing
        return requested_folders | {READ_LATER_FOLDER}
    return {delivery.expected_folder} - {None}


def check_delivery(engines, delivery, copies, user):
    """Map each kind of fault to whether `delivery` has it. `copies` holds (folder, flags)."""
    raw, folders = delivery.raw, {folder for folder, _ in copies}
    expected_folders = get_expected_folders(delivery, user)
    rows = [
        next(iter(engine.service.messages.get_rows([engine.get_message_id(raw) or 0])), None)
        for engine in engines
    ]
    histories = [[reason for reason, _ in get_move_history(engine, raw)] for engine in engines]
    # Only headers are read in the read-later folder, so the slower computer need not store it.
    quantifier = any if READ_LATER_FOLDER in folders else all
    stored_rows = [row for row in rows if row]
    return {
        "lost or altered": not copies,
        "duplicated": len(copies) > 1,
        "read status changed": any((r"\Seen" in flags) != delivery.is_read for _, flags in copies),
        "in the wrong folder": bool(expected_folders and folders - expected_folders),
        "moved twice": any(
            sum(map(history.count, reasons)) > 1
            for history in histories
            for reasons in ([MoveReason.AUTO_JUNKED], [MoveReason.READ_LATER], AUTO_UNJUNK_REASONS)
        ),
        "left unjudged": not quantifier(row and row.probability is not None for row in rows),
        "taken for the user's word": any(
            row and row.label and row.label.source is LabelSource.USER
            for engine, row in zip(engines, rows, strict=True)
            if not user.has_moved_spam(engine, raw)
        ),
        "filed and learned from": not delivery.may_be_labelled
        and any(row.label for row in stored_rows),
        "judged spam and not moved": "INBOX" in folders
        and not delivery.is_read
        and any(row.verdict is Verdict.SPAM for row in stored_rows),
        "warning without $Phishing": delivery.has_warning
        and not all("$Phishing" in flags for _, flags in copies),
    }


def set_up_accounts(stack, data_directories):
    """Return each mailbox's engines, one per data directory. Both use the first one's proxy."""
    accounts = []
    for hidden_capabilities in ((), ("MOVE",)):
        mailbox = stack.enter_context(
            Dovecot(DovecotConfig(hidden_capabilities=hidden_capabilities))
        ).create_mailbox()
        populate_mailbox(mailbox)
        add_correspondent(mailbox)
        mailbox.deliver(make_newsletter(-1), flags=[r"\Seen"])
        accounts.append(
            [
                stack.enter_context(closing(Engine(data_directory, mailbox)))
                for data_directory in data_directories
            ]
        )
        for engine in accounts[-1]:
            engine.add_account(server=accounts[-1][0].proxy.server)
    for engine in accounts[0]:
        engine.service.rules.add(BLOCK)
        engine.service.rules.add(ALLOW_SHOP)
        engine.sync()
        SoakUser.choose_read_later(engine)
    return accounts


def wait_until_quiet(proxies):
    def is_quiet():
        before = [proxy.round_trips for proxy in proxies]
        time.sleep(QUIET_SECONDS)
        return [(proxy.round_trips, proxy.idle_connection_count) for proxy in proxies] == [
            (count, 4) for count in before
        ]

    with suppress(AssertionError):  # after a timeout, count_faults reports the unfinished work
        wait_until(is_quiet, WAIT_TIMEOUT_SECONDS)


def run_soak_test(deliveries, kills, cuts, seed):
    rng = random.Random(seed)
    faults = rng.sample([True, False], counts=[kills, cuts], k=kills + cuts)
    mail = [build_delivery(n) for n in range(deliveries)]
    with ExitStack() as stack:
        data_directories = [
            Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2)
        ]
        accounts = set_up_accounts(stack, data_directories)
        delivered = [[] for _ in accounts]
        processes = [
            stack.enter_context(closing(WatchProcess(data_directory)))
            for data_directory in data_directories
        ]
        fault_counts = Counter()
        user = SoakUser(accounts[0], rng)
        is_digest_enabled = False
        for index, should_kill in enumerate(faults):
            if index == len(faults) // 2:
                for engine in accounts[0]:
                    engine.service.rules.add(ALLOW)
            account_index = rng.randrange(len(accounts))
            batch = mail[
                index * deliveries // len(faults) : (index + 1) * deliveries // len(faults)
            ]
            request_moves, step = lambda: None, None
            if index % FAULTS_PER_USER_ACTION == FAULTS_PER_USER_ACTION - 1:
                request_moves = user.request_next_moves
            elif index >= len(faults) // 3 and not is_digest_enabled:
                request_moves, step, is_digest_enabled = user.enable_digest, "APPEND", True
            engine = accounts[account_index][0]
            fault_counts[
                deliver_through_fault(
                    engine, processes, batch, should_kill, rng, request_moves, step
                )
            ] += 1
            delivered[account_index] += batch

        for process in processes:
            process.start()
        wait_until_quiet([first.proxy for first, _ in accounts])
        for process in processes:
            process.close()
        print(f"{deliveries} deliveries, {kills} kills, {cuts} cuts, seed {seed}")
        print(
            "struck at: "
            + ", ".join(f"{step} {count}" for step, count in fault_counts.most_common())
        )
        for index, engine in enumerate(accounts[0], 1):
            reason_counts = Counter(engine.store.database.fetch_column("SELECT reason FROM moves"))
            print(
                f"computer {index}: "
                + ", ".join(f"{reason} {n}" for reason, n in reason_counts.most_common())
            )
        totals = Counter()
        for engines, messages in zip(accounts, delivered, strict=True):
            totals.update(count_faults(engines, messages, user))
        print(f"user: {dict(user.action_counts)}")
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("deliveries", 10_000), ("kills", 200), ("cuts", 200), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    logging.getLogger("asyncio").setLevel(logging.ERROR)  # it warns of each cut
    started = time.monotonic()
    options = parser.parse_args()
    totals = run_soak_test(options.deliveries, options.kills, options.cuts, options.seed)
    for name, count in totals.items():
        print(f"{name}: {count}")
    print(f"took {time.monotonic() - started:.0f} s")
    return int(any(totals.values()))


if __name__ == "__main__":
    raise SystemExit(main())
