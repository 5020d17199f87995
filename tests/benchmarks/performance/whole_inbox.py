"""Lists the senders of a large Inbox, clears one of them, and undoes that."""

import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import batched

from tests.benchmarks.performance.context import (
    MB,
    WAIT_TIMEOUT_SECONDS,
    Measurement,
    record_move_times,
    run_in_background,
    time_command,
    wait_until_quiet,
)
from tests.benchmarks.performance.message_generator import replace_sender
from tests.benchmarks.performance.over_imap import NETWORK_OPTIONS
from tests.support.app import COMMAND
from tests.support.newsletters import ADDRESS, make_newsletter, make_shop_receipt
from tests.support.waiting import wait_until

INBOX_SIZE = 50_000
CLEARED_COUNT = 10_000
RECEIPT_COUNT = 200
OTHER_MAILING_COUNT = 20_000
OTHER_SENDER_COUNT = 400
FLAGS_BY_UID_DIVISOR = {2: r"\Seen", 7: r"\Answered", 11: "$Label1"}
SPAM_INTERVAL_SECONDS = 10


def measure_whole_inbox(context):
    data_directory = context.use_trained_data_directory()
    size, cleared_count = context.scale_count(INBOX_SIZE), context.scale_count(CLEARED_COUNT)
    with context.open_account(**NETWORK_OPTIONS) as (mailbox, proxy):
        if "Archive" not in mailbox.list_folder_names():
            mailbox.create_folder("Archive")
        _fill_inbox(context, mailbox)
        with run_in_background("watch") as watcher:
            wait_until_quiet(watcher, proxy, 3)
            title = f"Inbox of {size:,}, 50 ms and 20 Mbit/s"
            yield from _measure_listing(context, mailbox, proxy, watcher, title)
            wait_until_quiet(watcher, proxy, 1)

            expected_state = _fetch_inbox_state(mailbox)
            start = time.perf_counter()
            time_command(*COMMAND, "sender", "clear", ADDRESS)
            wait_until_quiet(watcher, proxy, 3)
            seconds, moved_count = time.perf_counter() - start, mailbox.count_messages("Archive")
            measured = f"{moved_count:,} in {seconds:.0f} s"
            is_met = moved_count == cleared_count
            yield Measurement(f"{title}: cleared", f"{cleared_count:,}", measured, is_met)

            start = time.perf_counter()
            time_command(*COMMAND, "undo")
            wait_until(lambda: not mailbox.count_messages("Archive"), WAIT_TIMEOUT_SECONDS, 1)
            wait_until_quiet(watcher, proxy, 3)
            seconds, actual_state = time.perf_counter() - start, _fetch_inbox_state(mailbox)
            difference_count = max(
                (expected_state - actual_state).total(), (actual_state - expected_state).total()
            )
            megabytes = (data_directory / "chaffinch.sqlite3").stat().st_size / MB
            yield Measurement(
                f"{title}: messages whose flags or date differ after `undo`",
                "0",
                f"{difference_count:,} (in {seconds:.0f} s; database {megabytes:.0f} MB)",
                not difference_count,
            )


def _measure_listing(context, mailbox, proxy, watcher, title):
    def list_senders():
        time_command(*COMMAND, "inbox", "scan")
        return time_command(
            *COMMAND, "sender", "list", "--limit", 100_000, "--json"
        ).output, time.perf_counter()

    move_times, delivery_times = record_move_times(proxy), []
    spam_messages = context.mail.generate_class(True, WAIT_TIMEOUT_SECONDS)
    start, start_cpu_seconds = time.perf_counter(), sum(watcher.cpu_times()[:2])
    with ThreadPoolExecutor(1) as pool:
        listing = pool.submit(list_senders)
        wait_until(lambda: proxy.find_commands(r"FETCH .*HEADER") or listing.done())
        while not listing.done():
            mailbox.deliver(next(spam_messages))
            delivery_times.append(time.perf_counter())
            time.sleep(SPAM_INTERVAL_SECONDS)
    output, end = listing.result()
    cpu_seconds = sum(watcher.cpu_times()[:2]) - start_cpu_seconds
    senders = {sender["sender"]: sender for sender in json.loads(output)}
    assert senders[ADDRESS]["in_inbox"] == context.scale_count(CLEARED_COUNT), senders[ADDRESS]
    measured = f"{end - start:.1f} s ({len(senders)} senders, {cpu_seconds:.1f} s of watcher CPU)"
    yield Measurement(f"{title}: senders listed", "60 s", measured, end - start <= 60)

    move_count = sum(move_time < end for move_time in move_times)
    measured = f"{move_count} moves for {len(delivery_times)} deliveries"
    if move_count:
        measured += f", the first after {move_times[0] - delivery_times[0]:.1f} s"
    yield Measurement(f"{title}: new spam moved meanwhile", "some", measured, move_count > 0)


def _fill_inbox(context, mailbox):
    """Mix one shop's mailings and receipts with other senders' mailings and with corpus ham."""
    mailing, sender_count = make_newsletter(0), context.scale_count(OTHER_SENDER_COUNT)
    other_mailings = [
        replace_sender(
            mailing.replace(b"larder.example", b"shop%d.example" % index),
            f"From: Shop {index} <news@shop{index}.example>",
            f"List-Unsubscribe: <https://shop{index}.example/out?token={'x' * 150}>",
        )
        for index in range(sender_count)
    ]
    generator = random.Random(0)
    templates = [mailing] * context.scale_count(CLEARED_COUNT)
    templates += [make_shop_receipt()] * context.scale_count(RECEIPT_COUNT)
    # A long tail, so that some senders have only old mail.
    weights = [1 / rank for rank in range(1, sender_count + 1)]
    templates += generator.choices(
        other_mailings, weights, k=context.scale_count(OTHER_MAILING_COUNT)
    )
    templates += [None] * (context.scale_count(INBOX_SIZE) - len(templates))
    generator.shuffle(templates)
    ham_messages = context.mail.generate_class(False, len(templates))
    context.deliver(
        mailbox,
        (
            template.replace(b"Message-ID: <", b"Message-ID: <%d." % index, 1)
            if template
            else next(ham_messages)
            for index, template in enumerate(templates)
        ),
    )
    client = mailbox.client
    client.select_folder("INBOX")
    uids = client.search()
    for divisor, flag in FLAGS_BY_UID_DIVISOR.items():
        for batch in batched(uids[::divisor], 1000, strict=False):
            client.add_flags(batch, [flag], silent=True)


def _fetch_inbox_state(mailbox):
    client, item = mailbox.client, "BODY.PEEK[HEADER.FIELDS (MESSAGE-ID)]"
    client.select_folder("INBOX", readonly=True)
    return Counter(
        (
            fields[item.replace(".PEEK", "").encode()],
            fields[b"INTERNALDATE"],
            frozenset(fields[b"FLAGS"]) - {rb"\Recent"},
        )
        for batch in batched(client.search(), 1000, strict=False)
        for fields in client.fetch(batch, [item, "FLAGS", "INTERNALDATE"]).values()
    )
