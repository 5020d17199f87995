"""Fills the demo's mailbox, then delivers new messages on a timer."""

import threading
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from enum import StrEnum
from itertools import chain, count, cycle, repeat
from typing import TYPE_CHECKING, NamedTuple

from chaffinch_desktop.demo.sample_mail import (
    MessageTemplate,
    load_scripted_templates,
    load_templates,
    render_sample,
)
from chaffinch_engine.types.timing import Timing

if TYPE_CHECKING:
    from chaffinch_desktop.demo.server import DemoServer

# After the initial deliveries: a rate at which the demo can be left running.
STEADY_INTERVAL_SECONDS = 30.0


class AuthenticationResults(StrEnum):
    """Authentication-Results templates. `{0}` is the From domain."""

    PASSED = "spf=pass smtp.mailfrom={0}; dkim=pass header.d={0}; dmarc=pass header.from={0}"
    NONE = "spf=none smtp.mailfrom={0}; dkim=none; dmarc=none header.from={0}"
    FAILED = "spf=fail smtp.mailfrom={0}; dkim=none; dmarc=fail header.from={0}"


def add_authentication_results(
    raw: bytes, results: AuthenticationResults = AuthenticationResults.PASSED
) -> bytes:
    domain = parseaddr(BytesHeaderParser().parsebytes(raw)["From"])[1].rpartition("@")[2]
    return f"Authentication-Results: mx.example.org; {results.format(domain)}\r\n".encode() + raw


class Delivery(NamedTuple):
    template: MessageTemplate
    results: AuthenticationResults = AuthenticationResults.PASSED
    folder: str = "INBOX"
    is_read: bool = False


def _list_ham_deliveries(
    *, rare: bool = False, folder: str = "INBOX", is_read: bool = False
) -> list[Delivery]:
    return [
        Delivery(template, AuthenticationResults.PASSED, folder, is_read)
        for template in load_templates(spam=False, rare=rare)
    ]


def _list_spam_deliveries(*, rare: bool = False, folder: str = "INBOX") -> list[Delivery]:
    return [
        Delivery(template, AuthenticationResults.NONE, folder)
        for template in load_templates(spam=True, rare=rare)
    ]


class MailDeliverer:
    def __init__(self, server: DemoServer) -> None:
        self._server = server
        self._seeds = count()

    def fill_mailbox(self) -> None:
        read_ham, offers = (
            _list_ham_deliveries(is_read=True),
            Delivery(load_scripted_templates()["unread offers"]),
        )
        # Real Inboxes contain some spam. It predates the account's set-up, so it is not moved.
        inbox = [
            *[*read_ham, offers, offers] * 3,
            *_list_ham_deliveries(rare=True, is_read=True),
            *_list_spam_deliveries()[:2],
            *read_ham,
        ]
        archive = [
            *_list_ham_deliveries(folder="Archive", is_read=True),
            offers._replace(folder="Archive"),
        ]
        self._deliver_backdated(
            [Delivery(load_scripted_templates()["sent"], folder="Sent", is_read=True)] * 3,
            oldest_days=30,
        )
        self._deliver_backdated(archive * 12, oldest_days=90, newest_days=7)
        self._deliver_backdated(_list_spam_deliveries(folder="Junk") * 12, oldest_days=30)
        self._deliver_backdated(inbox, oldest_days=7)

    def deliver_until_stopped(self, stop: threading.Event, timing: Timing) -> None:
        intervals = chain(timing.demo_initial_intervals_seconds, repeat(STEADY_INTERVAL_SECONDS))
        for interval, delivery in zip(intervals, self._generate_arrivals(), strict=True):
            if stop.wait(interval):
                return
            self._deliver(delivery, datetime.now(UTC))

    def _generate_arrivals(self) -> Iterator[Delivery]:
        spam, ham = cycle(_list_spam_deliveries()), cycle(_list_ham_deliveries())
        for scripted_delivery in (
            Delivery(load_scripted_templates()["from the boss"], folder="Junk"),
            Delivery(load_scripted_templates()["the boss's name"]),
            Delivery(load_scripted_templates()["booking"], folder="Junk"),
            Delivery(load_scripted_templates()["the boss's address"], AuthenticationResults.FAILED),
        ):
            yield from (next(spam), scripted_delivery)
        # Junk contains nothing similar to the borderline spam, so the user has errors to correct.
        borderline = cycle([*_list_spam_deliveries(rare=True), *_list_ham_deliveries(rare=True)])
        for source in cycle([ham, spam, borderline, ham, spam, spam]):
            yield next(source)

    def _deliver_backdated(
        self, deliveries: list[Delivery], oldest_days: int, newest_days: int = 0
    ) -> None:
        start_date = datetime.now(UTC) - timedelta(oldest_days)
        step = timedelta(oldest_days - newest_days) / len(deliveries)
        for index, delivery in enumerate(deliveries):
            self._deliver(delivery, start_date + index * step)

    def _deliver(self, delivery: Delivery, date: datetime) -> None:
        raw = add_authentication_results(
            render_sample(delivery.template, next(self._seeds), date), delivery.results
        )
        self._server.deliver(raw, delivery.folder, [r"\Seen"] if delivery.is_read else [], date)
