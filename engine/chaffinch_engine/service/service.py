"""The facade's entry point: start, stop, single sync cycle, and status."""

import logging
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from chaffinch_engine.service.accounts import AccountService, SecretProvider
from chaffinch_engine.service.app_paths import (
    start_log,
    stop_log,
)
from chaffinch_engine.service.contacts import AddressBookService
from chaffinch_engine.service.core import CoreService
from chaffinch_engine.service.diagnostics import build_diagnostic_report
from chaffinch_engine.service.false_positives import FalsePositiveService
from chaffinch_engine.service.filing import FilingService
from chaffinch_engine.service.inbox import InboxService
from chaffinch_engine.service.insights import InsightService
from chaffinch_engine.service.maintenance import MaintenanceWorker
from chaffinch_engine.service.messages import MessageService
from chaffinch_engine.service.reports import ReportService
from chaffinch_engine.service.review_list import ReviewListService
from chaffinch_engine.service.rules import RuleService
from chaffinch_engine.service.senders import SenderService
from chaffinch_engine.service.settings import SettingService
from chaffinch_engine.service.status import build_status
from chaffinch_engine.service.supervisor import Supervisor
from chaffinch_engine.service.sync_once import SyncCycleResult, run_sync_cycle
from chaffinch_engine.service.undo import UndoService
from chaffinch_engine.types.diagnostics import DiagnosticReport
from chaffinch_engine.types.events import Event
from chaffinch_engine.types.status import ProgressCallback, Status, ignore_progress
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing


class Service(CoreService):
    def __init__(self, data_directory: Path | None = None, timing: Timing = DEFAULT_TIMING) -> None:
        super().__init__(data_directory, timing)
        store, model_cache = self._store, self._model_cache
        classification, trainer = self._classification, self._trainer
        self._maintenance = MaintenanceWorker(store, model_cache, trainer)
        self._secrets = SecretProvider(timing)
        self._subscribers: list[Callable[[Event], None]] = []
        self._supervisor = Supervisor(
            store,
            model_cache,
            classification,
            self._maintenance,
            self._secrets.get,
            self._emit_event,
            timing,
        )
        self._log_handler: logging.Handler | None = None

        self.settings = SettingService(store)
        self.accounts = AccountService(store, trainer, self._secrets, self._supervisor, timing)
        self.messages = MessageService(store, classification)
        self.insights = InsightService(store, model_cache, classification, trainer, self.messages)
        self.rules = RuleService(store, model_cache)
        self.false_positives = FalsePositiveService(store, classification)
        self.reports = ReportService(store, classification)
        self.review_list = ReviewListService(
            store, self.reports, self.false_positives, self.insights
        )
        self.inbox = InboxService(store, self.get_status, self.sync, timing)
        self.senders = SenderService(store, classification, self.rules, timing)
        self.filing = FilingService(store, self.senders, self._secrets.get, timing)
        self.address_books = AddressBookService(store)
        self.undo_stack = UndoService(store, self.messages, self.senders)

    def subscribe(self, callback: Callable[[Event], None]) -> None:
        """Register `callback`, which is called on the engine's threads."""
        self._subscribers.append(callback)

    def start(self) -> None:
        """Watch every account in the background until `close` is called."""
        self._start_log()
        self._supervisor.start()

    def reconnect_all(self) -> None:
        for watcher in self._supervisor.watchers.values():
            watcher.reconnect()

    def sync(
        self,
        progress: ProgressCallback = ignore_progress,
        on_inbox_round: Callable[[], None] = lambda: None,
    ) -> list[SyncCycleResult]:
        """Run one sync cycle on every account. An error in one does not stop the others."""
        self._start_log()
        return run_sync_cycle(
            self._store,
            self._classification,
            self._maintenance,
            self._secrets.get,
            progress,
            replace(self.timing, max_digest_delay_seconds=0),  # no later cycle would write it
            on_inbox_round,
        )

    def close(self) -> None:
        self._subscribers.clear()
        self._supervisor.stop()
        super().close()
        if self._log_handler:
            stop_log(self._log_handler)
            self._log_handler = None

    def get_status(self) -> Status:
        return build_status(self._store, self._model_cache, self._supervisor, self._maintenance)

    def get_diagnostics(self) -> DiagnosticReport:
        return build_diagnostic_report(self._store, self.get_status())

    def _start_log(self) -> None:
        self._log_handler = self._log_handler or start_log(self.log_file)

    def _emit_event(self, event: Event) -> None:
        for callback in tuple(self._subscribers):
            callback(event)
