"""A single sync cycle over all accounts, for scripts and timers."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from chaffinch_engine.imap.connections import Connections
from chaffinch_engine.service.app_paths import translate_file_errors
from chaffinch_engine.service.maintenance import MaintenanceWorker
from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync.locks import create_account_lock
from chaffinch_engine.sync.synchronizer import AccountSynchronizer
from chaffinch_engine.types.accounts import Account
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.events import MailEvent, SpamMoved
from chaffinch_engine.types.status import ProgressCallback
from chaffinch_engine.types.timing import Timing
from chaffinch_engine.verdicts.classification_service import ClassificationService

log = logging.getLogger(__name__)


@dataclass(slots=True)
class SyncCycleResult:
    address: str
    events: list[MailEvent] = field(default_factory=list)
    error: ChaffinchError | None = None

    @property
    def auto_junked_ids(self) -> list[int]:
        return [
            message_id
            for event in self.events
            if isinstance(event, SpamMoved)
            for message_id in event.message_ids
        ]


def run_sync_cycle(
    store: Store,
    classification: ClassificationService,
    maintenance: MaintenanceWorker,
    get_secret: Callable[[Account], str],
    progress: ProgressCallback,
    timing: Timing,
    on_inbox_round: Callable[[], None] = lambda: None,
) -> list[SyncCycleResult]:
    def sync_account(stored: StoredAccount, result: SyncCycleResult) -> None:
        with Connections(
            stored.account, get_secret(stored.account), timing, use_idle=False
        ) as connections:
            mailbox = AccountSynchronizer(
                store, classification, stored, connections, result.events.append, timing
            )
            while mailbox.run_backfill_round(progress):
                pass
            maintenance.train_if_due(progress)
            while mailbox.run_cycle():
                pass
            # The retrained model may decide pending arrivals, or revert an earlier move.
            if maintenance.train_if_due(progress):
                while mailbox.run_cycle():
                    pass
            while mailbox.run_inbox_round():
                on_inbox_round()
                while mailbox.run_cycle():
                    pass
            result.error = mailbox.error
            store.accounts.record_sync(stored.id, mailbox.error)

    results = []
    for stored in store.accounts.get_all():
        results.append(result := SyncCycleResult(stored.account.address))
        try:
            with translate_file_errors(), create_account_lock(store, stored.id):
                sync_account(stored, result)
        except ChaffinchError as error:
            log.warning("Account %d: %s", stored.id, error.cause)
            result.error = error
            store.accounts.record_error(stored.id, error)
    maintenance.prune_and_tune()
    maintenance.train_if_due(progress)
    return results
