"""Runs a watcher for each account, and propagates database changes."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace

from filelock import Timeout

from chaffinch_engine.service.maintenance import MaintenanceWorker
from chaffinch_engine.service.status_report import (
    REWRITE_INTERVAL_SECONDS,
    StatusReport,
    read_report,
    remove_report,
    write_report,
)
from chaffinch_engine.store import Store
from chaffinch_engine.sync.locks import create_watch_lock
from chaffinch_engine.sync.thread_errors import make_stall_error, suppress_and_report_errors
from chaffinch_engine.sync.watcher import AccountWatcher
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.types.accounts import Account
from chaffinch_engine.types.errors import AlreadyWatchingError, ChaffinchError
from chaffinch_engine.types.events import DataChanged, Event, StatusChanged
from chaffinch_engine.types.text import Text
from chaffinch_engine.types.timing import Timing
from chaffinch_engine.verdicts.classification_service import ClassificationService

log = logging.getLogger(__name__)

# System sleep stops the monotonic clock, which increases its offset from the wall clock. On Windows
# sleep only delays a tick. Elsewhere a late tick is weak evidence: App Nap delays each by 10 s.
_MIN_SLEEP_GAP_SECONDS = 5.0
_MAX_TICK_DELAY_SECONDS = 10.0 if sys.platform == "win32" else 120.0
_DEBOUNCE_SECONDS = 0.05  # coalesces a burst of commits into one change
_STOP_TIMEOUT_SECONDS = 2.0


class Supervisor:
    def __init__(
        self,
        store: Store,
        model_cache: ModelCache,
        classification: ClassificationService,
        maintenance: MaintenanceWorker,
        get_secret: Callable[[Account], str],
        emit: Callable[[Event], None],
        timing: Timing,
    ) -> None:
        # copy-on-write, because other threads read it.
        self.watchers: dict[int, AccountWatcher] = {}
        self._store = store
        self._timing = timing
        self._error: ChaffinchError | None = None
        self._ticked_at = time.monotonic()
        self._last_report = StatusReport({}, None)
        self._model_cache = model_cache
        self._classification = classification
        self._get_secret = get_secret
        self._notify_subscribers = emit
        self._lock = create_watch_lock(store)
        self._maintenance = maintenance
        self._wake_event = threading.Event()
        self._is_stopping = False
        self._sync_keys: dict[int, Hashable] = {}
        self._newest_move_ids: dict[int, int] = {}
        self._model_state: Hashable = None
        self._thread = threading.Thread(target=self._run_loop, name="supervisor", daemon=True)

    @property
    def is_running(self) -> bool:
        return self._lock.is_locked

    def get_report(self) -> StatusReport | None:
        """Return the report of the process that watches the accounts, or None if there is none."""
        max_age_seconds = self._timing.max_report_age_seconds
        if (report := self._get_latest_report()) and report.is_stale(max_age_seconds):
            # The system may have just resumed from sleep.
            time.sleep(self._timing.supervisor_tick_interval_seconds * 1.5)
            if (report := self._get_latest_report()) and report.is_stale(max_age_seconds):
                return replace(
                    report, error=make_stall_error(Text("Chaffinch has stopped responding."))
                )
        return report

    def start(self) -> None:
        try:
            self._lock.acquire(timeout=0.5)
        except Timeout:
            raise AlreadyWatchingError(
                Text("Chaffinch is already watching your mail."),
                Text("Quit the other Chaffinch (the tray app or `chaffinch watch`) first."),
            ) from None
        with suppress(OSError):  # the supervisor thread retries and logs the error
            write_report(self._store.data_directory, StatusReport({}, None))
        self._store.database.on_commit = self._wake_event.set
        self._maintenance.start(self._is_backfilling)
        self._ticked_at = time.monotonic()
        self._thread.start()

    def stop(self) -> None:
        if not self.is_running:
            return
        deadline = time.monotonic() + _STOP_TIMEOUT_SECONDS
        self._is_stopping = True
        self._wake_event.set()
        self._thread.join(_STOP_TIMEOUT_SECONDS / 2)
        for watcher in self.watchers.values():
            watcher.stop()
        self._maintenance.stop()
        for thread in (
            self._maintenance.thread,
            *(watcher.thread for watcher in self.watchers.values()),
        ):
            if thread.is_alive():
                thread.join(max(0, deadline - time.monotonic()))
        with suppress(OSError):
            remove_report(self._store.data_directory)
        self._lock.release()

    def _run_loop(self) -> None:
        last_data_version, clock_offset = None, time.time() - time.monotonic()
        while not self._is_stopping:
            with suppress_and_report_errors(self._record_error):
                # A watcher is stopped before its account is removed, and the removal may fail.
                are_all_alive = all(watcher.thread.is_alive() for watcher in self.watchers.values())
                if (
                    data_version := self._store.database.get_data_version()
                ) != last_data_version or not are_all_alive:
                    self._handle_database_change()
                    last_data_version = data_version
                self._model_cache.release_model_if_idle()
                for watcher in self.watchers.values():
                    watcher.report_stall()
                self._error = None
            self._ticked_at = time.monotonic()
            with suppress_and_report_errors(lambda error: log.warning("%s", error.cause)):
                self._publish_report()
            if self._wake_event.wait(self._timing.supervisor_tick_interval_seconds):
                time.sleep(_DEBOUNCE_SECONDS)
                self._wake_event.clear()
            previous_offset, clock_offset = clock_offset, time.time() - time.monotonic()
            is_late = time.monotonic() - self._ticked_at > _MAX_TICK_DELAY_SECONDS
            self._ticked_at = time.monotonic()
            if clock_offset - previous_offset > _MIN_SLEEP_GAP_SECONDS or is_late:
                log.info("The computer slept, so every account connects afresh")
                for watcher in self.watchers.values():
                    watcher.reconnect()
        self._store.database.close()

    def _handle_database_change(self) -> None:
        store, watchers = self._store, {}
        for stored in store.accounts.get_all():
            watcher = self.watchers.get(stored.id)
            is_current = watcher and watcher.stored_account.revision == stored.revision
            if not (watcher and is_current and watcher.thread.is_alive()):
                watcher = AccountWatcher(
                    store,
                    self._classification,
                    stored,
                    self._get_secret,
                    self._emit_event,
                    self._timing,
                )
            watchers[stored.id] = watcher
        obsolete_watchers = set(self.watchers.values()) - set(watchers.values())
        for watcher in obsolete_watchers:
            watcher.stop()
        new_watchers, self.watchers = set(watchers.values()) - set(self.watchers.values()), watchers
        for watcher in new_watchers:
            watcher.thread.start()

        # A changed verdict may decide a pending move, or revert an earlier one.
        verdict_revision, waiting = (
            (self._classification.get_revision(), read_settings(store)),
            store.moves.get_newest_waiting_ids(),
        )
        inbox_revision = store.folders.inbox_tasks.get_revision()
        sync_keys: dict[int, Hashable] = {}
        for account_id, watcher in watchers.items():
            newest_move_id = max(
                waiting.get(account_id, 0), self._newest_move_ids.get(account_id, 0)
            )
            self._newest_move_ids[account_id], sync_keys[account_id] = (
                newest_move_id,
                (verdict_revision, newest_move_id, inbox_revision),
            )
            if sync_keys[account_id] != self._sync_keys.get(account_id, sync_keys[account_id]):
                watcher.request_sync()
        self._sync_keys = sync_keys
        self._maintenance.notify_change()
        self._emit_event(DataChanged())
        if (
            model_state := (
                self._model_cache.get_retrain_urgency(),
                self._model_cache.get_readiness(),
            )
        ) != self._model_state:
            self._model_state = model_state
            self._emit_event(StatusChanged())

    def _emit_event(self, event: Event) -> None:
        if isinstance(event, StatusChanged):
            self._wake_event.set()
        # An exception in a subscriber must not stop the filtering.
        with suppress_and_report_errors():
            self._notify_subscribers(event)

    def _record_error(self, error: ChaffinchError) -> None:
        if str(error) != str(self._error):
            log.warning("%s", error.cause)
        self._error = error

    def _get_latest_report(self) -> StatusReport | None:
        if self.is_running:
            return self._build_report()
        try:
            with create_watch_lock(self._store).acquire(blocking=False):
                return None
        except Timeout:
            return read_report(self._store.data_directory)

    def _build_report(self) -> StatusReport:
        accounts = {
            (watcher.stored_account.id, watcher.stored_account.revision): watcher.status
            for watcher in self.watchers.values()
        }
        has_died = self._maintenance.thread.ident and not self._maintenance.thread.is_alive()
        thread_error = (
            make_stall_error(Text("Chaffinch has stopped learning."))
            if has_died and not self._is_stopping
            else None
        )
        return StatusReport(
            accounts, self._error or thread_error or self._maintenance.error, self._ticked_at
        )

    def _publish_report(self) -> None:
        report, previous_report = self._build_report(), self._last_report
        if (
            report.as_data() != previous_report.as_data()
            or report.updated_at - previous_report.updated_at > REWRITE_INTERVAL_SECONDS
        ):
            self._last_report = report
            if str(report.error) != str(previous_report.error):
                self._emit_event(StatusChanged())
            write_report(self._store.data_directory, report)

    def _is_backfilling(self) -> bool:
        return any(watcher.status.backfill_progress for watcher in self.watchers.values())
