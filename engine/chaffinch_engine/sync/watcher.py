"""One account's thread: connect, sync, wait, and reconnect after any error."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from chaffinch_engine.imap.connections import Connections, WakeupSocket
from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync import backoff
from chaffinch_engine.sync.locks import create_account_lock
from chaffinch_engine.sync.scan import fetch_retry
from chaffinch_engine.sync.synchronizer import AccountSynchronizer
from chaffinch_engine.sync.thread_errors import make_stall_error, suppress_and_report_errors
from chaffinch_engine.types.accounts import Account
from chaffinch_engine.types.errors import ChaffinchError, SignInRejectedError, TemporaryError
from chaffinch_engine.types.events import Event, StatusChanged
from chaffinch_engine.types.status import AccountStatus, Activity
from chaffinch_engine.types.text import Text, join_texts
from chaffinch_engine.types.timing import Timing
from chaffinch_engine.verdicts.classification_service import ClassificationService

log = logging.getLogger(__name__)


class AccountWatcher:
    def __init__(
        self,
        store: Store,
        classification_service: ClassificationService,
        stored_account: StoredAccount,
        get_secret: Callable[[Account], str],
        emit: Callable[[Event], None],
        timing: Timing,
    ) -> None:
        self.stored_account = stored_account
        self.status = AccountStatus(stored_account.account.address, Activity.CONNECTING)
        self._store = store
        self._classification_service = classification_service
        self._get_secret = get_secret
        self._emit = emit
        self._timing = timing
        self._connections: Connections | None = None
        self._failure_counts: Counter[type[ChaffinchError]] = Counter()  # since the last success
        self._step = ""
        self._step_deadline = 0.0
        self._begin_step(Text("It is stuck while starting."))
        self._is_stopping = False
        self._retry_event = threading.Event()
        self._wakeup_socket = WakeupSocket()
        self.thread = threading.Thread(
            target=self._run_thread, name=f"account {stored_account.id}", daemon=True
        )

    def request_sync(self) -> None:
        self._wakeup_socket.notify()

    def reconnect(self) -> None:
        """Call after system sleep, when connections that appear open are likely dead."""
        # On Windows it advances in sleep.
        self._step_deadline = max(self._step_deadline, time.monotonic())
        if not isinstance(self.status.error, SignInRejectedError):
            self.retry()
            self._interrupt_connections()

    def retry(self) -> None:
        self._failure_counts = Counter()
        self._retry_event.set()
        self._wakeup_socket.notify()

    def report_stall(self) -> None:
        """Call from another thread. Closing the connections may also unblock the watcher."""
        connections = self._connections
        active_at = max(self._step_deadline, connections.last_activity_at if connections else 0)
        if time.monotonic() - active_at > self._timing.stall_timeout_seconds:
            error = make_stall_error(
                join_texts([Text("Chaffinch has stopped checking this account."), self._step])
            )
            self._publish_status(Activity.ACTION_REQUIRED, error)
            self._interrupt_connections()

    def stop(self) -> None:
        self._is_stopping = True
        self._retry_event.set()
        self._interrupt_connections()

    def _interrupt_connections(self) -> None:
        self._wakeup_socket.notify()
        if connections := self._connections:
            connections.interrupt()

    def _run_thread(self) -> None:
        while not self._is_stopping:
            with suppress_and_report_errors(self._handle_error):
                self._run_sync_loop()
        self._wakeup_socket.close()
        self._store.database.close()

    def _run_sync_loop(self) -> None:
        account = self.stored_account.account
        self._begin_step(Text("It is stuck while signing in."))
        with Connections(
            account, self._get_secret(account), self._timing, use_idle=True
        ) as self._connections:
            log.info("Account %d is connected", self.stored_account.id)
            self._failure_counts = Counter(
                {
                    error_type: count
                    for error_type, count in self._failure_counts.items()
                    if not issubclass(error_type, SignInRejectedError)
                }
            )
            synchronizer = AccountSynchronizer(
                self._store,
                self._classification_service,
                self.stored_account,
                self._connections,
                self._emit,
                self._timing,
            )
            lock = create_account_lock(self._store, self.stored_account.id)
            has_waited = False
            while not self._is_stopping:
                self._retry_event.clear()
                self._begin_step(Text("It is stuck while waiting for another Chaffinch."))
                with lock:
                    self._begin_step(Text("It is stuck while reading mail."))
                    current_account = self._store.accounts.get(self.stored_account.id)
                    if (
                        not current_account
                        or current_account.revision != self.stored_account.revision
                    ):
                        self._is_stopping = True
                        return
                    has_more_backfill = synchronizer.run_backfill_round(self._report_progress)
                    needs_another_cycle = synchronizer.run_cycle()
                    if not (has_more_backfill or needs_another_cycle):
                        synchronizer.run_inbox_round()
                if has_waited:  # reset the backoff only after the connection has survived a wait
                    self._failure_counts.clear()
                if not (has_more_backfill or needs_another_cycle):
                    self._record_sync(synchronizer.error)
                    self._wait_for_changes(self._connections, synchronizer)
                    has_waited = True

    def _wait_for_changes(
        self, connections: Connections, synchronizer: AccountSynchronizer
    ) -> None:
        timing, account_id = self._timing, self.stored_account.id
        should_poll = self.stored_account.account.watched_folders or not connections.can_idle
        seconds = min(
            timing.poll_interval_seconds if should_poll else timing.idle_renewal_interval_seconds,
            synchronizer.seconds_until_due,
            max(1.0, fetch_retry.get_next_retry_delay(self._store, account_id, timing)),
        )
        self._begin_step(Text("It is stuck while waiting for mail."), seconds)
        connections.wait_for_updates(seconds, self._wakeup_socket)

    def _begin_step(self, step: str, seconds: float = 0) -> None:
        self._step, self._step_deadline = step, time.monotonic() + seconds

    def _record_sync(self, error: ChaffinchError | None) -> None:
        self._store.accounts.record_sync(self.stored_account.id, error)
        activity = Activity.ACTION_REQUIRED if error else Activity.WATCHING
        self._publish_status(activity, error)

    def _handle_error(self, error: ChaffinchError) -> None:
        if self._is_stopping:
            return
        log.warning("Account %d: %s", self.stored_account.id, error.cause)
        failure_count = self._failure_counts[type(error)]
        # Servers drop connections routinely, so the first such error is not reported.
        if not isinstance(error, TemporaryError) or self._failure_counts or not self._connections:
            needs_user_action = backoff.needs_user_action(error, failure_count)
            activity = Activity.ACTION_REQUIRED if needs_user_action else Activity.OFFLINE
            self._publish_status(activity, error)
            with suppress_and_report_errors():  # the original error may be a disk failure
                self._store.accounts.record_error(self.stored_account.id, error)
        self._connections = None
        self._failure_counts[type(error)] += 1
        seconds = backoff.compute_delay(error, failure_count, self._timing)
        self._begin_step(Text("It is stuck while waiting to try again."), seconds)
        self._retry_event.wait(seconds)
        self._retry_event.clear()

    def _report_progress(self, done_count: int, total_count: int) -> None:
        self._publish_status(Activity.LEARNING, None, (done_count, total_count))

    def _publish_status(
        self,
        activity: Activity,
        error: ChaffinchError | None,
        progress: tuple[int, int] | None = None,
    ) -> None:
        status = replace(self.status, activity=activity, error=error, backfill_progress=progress)
        if status != self.status:
            self.status = status
            self._emit(StatusChanged())
