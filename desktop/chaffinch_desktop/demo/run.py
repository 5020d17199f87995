"""`chaffinch demo`: the real app on a temporary mailbox and data directory."""

# The server imports the `demo` extra, so it must not load before `require_demo_extra` has run.
__lazy_modules__ = ["chaffinch_desktop.demo.server"]

import logging
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec

from chaffinch_desktop.app.main import run_app
from chaffinch_desktop.demo.mail_delivery import MailDeliverer
from chaffinch_desktop.demo.server import DemoServer
from chaffinch_desktop.demo.temporary_directory import create_temporary_data_directory
from chaffinch_engine.service import Service
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.events import Event, StatusChanged
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing

DEMO_EXTRA_MODULES = ("proxyprotocol", "pymap", "pysasl", "trustme")


def require_demo_extra() -> None:
    if not all(map(find_spec, DEMO_EXTRA_MODULES)):
        raise ChaffinchError(
            "The demo needs packages that are not installed.",
            'Install Chaffinch with its demo extra: in a clone, run `pip install ".[demo]"` or '
            '`pipx install --force ".[demo]"`.',
        )


def run_demo() -> int:
    require_demo_extra()
    # Quitting during a FETCH would log an asyncio warning for each line that pymap still sends.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    with open_demo_service() as service:
        return run_app(service, demo=True)


@contextmanager
def open_demo_service(timing: Timing = DEFAULT_TIMING) -> Iterator[Service]:
    """Yield a service that is not yet started. Deliveries begin once its backfill has finished."""
    with (
        create_temporary_data_directory() as data_directory,
        DemoServer(data_directory) as server,
        closing(Service(data_directory, timing)) as service,
    ):
        # The senders are fictional: send no request.
        service.senders.post_unsubscribe = lambda _: None
        deliverer = MailDeliverer(server)
        deliverer.fill_mailbox()
        service.accounts.add(server.account, server.password, persist_secret=False)
        with _deliver_after_backfill(deliverer, service):
            yield service


@contextmanager
def _deliver_after_backfill(deliverer: MailDeliverer, service: Service) -> Iterator[None]:
    backfill_done, stop = threading.Event(), threading.Event()

    def on_event(event: Event) -> None:
        if isinstance(event, StatusChanged) and any(
            account.is_backfilled for account in service.get_status().accounts
        ):
            backfill_done.set()

    def deliver_mail() -> None:
        backfill_done.wait()
        deliverer.deliver_until_stopped(stop, service.timing)

    service.subscribe(on_event)
    thread = threading.Thread(target=deliver_mail, name="demo delivery", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        backfill_done.set()
        thread.join()
