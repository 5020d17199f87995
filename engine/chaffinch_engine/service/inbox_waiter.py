"""Waits for requested work on the Inbox index, and runs it if no process watches the accounts."""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from chaffinch_engine.service.sync_once import SyncCycleResult
from chaffinch_engine.store import Store
from chaffinch_engine.types.inbox import StopPredicate
from chaffinch_engine.types.status import AccountStatus, Activity, ProgressCallback, Status
from chaffinch_engine.types.timing import Timing

# Its arguments receive the backfill's progress, and are called after each round of Inbox work.
SyncRunner = Callable[[ProgressCallback, Callable[[], None]], list[SyncCycleResult]]

_POLL_INTERVAL_SECONDS = 0.2


class InboxWork(NamedTuple):
    get_progress: Callable[[], tuple[int, int] | None]  # (done, total), or None when complete
    cancel: Callable[[], None]
    address: str  # empty for all accounts


class InboxWaiter:
    def __init__(
        self, store: Store, get_status: Callable[[], Status], sync: SyncRunner, timing: Timing
    ) -> None:
        self._tasks = store.folders.inbox_tasks
        self._get_status = get_status
        self._sync = sync
        self._timing = timing

    def wait_for_work(
        self, work: InboxWork, progress: ProgressCallback, should_stop: StopPredicate
    ) -> bool:
        """Return False if it was stopped, here or by another process. An exception cancels it."""
        is_stopped = False

        def report_progress() -> None:
            nonlocal is_stopped
            if counts := work.get_progress():
                progress(*counts)
                if not is_stopped and should_stop():
                    is_stopped = True
                    work.cancel()

        previous_counts, progressed_at = None, time.monotonic()
        try:
            while counts := work.get_progress():
                report_progress()
                if is_stopped or self._tasks.get_scan_stopped():
                    break
                accounts = _filter_by_address(self._get_status().accounts, work.address)
                if all(account.activity is Activity.STOPPED for account in accounts):
                    self._run_without_watcher(work, progress, report_progress)
                    continue
                if counts != previous_counts:
                    previous_counts, progressed_at = counts, time.monotonic()
                # An error may be transient, or belong to an account that has no work.
                if time.monotonic() - progressed_at > self._timing.socket_timeout_seconds:
                    _raise_first_error(accounts)
                time.sleep(_POLL_INTERVAL_SECONDS)
        except BaseException:
            work.cancel()
            raise
        return not (is_stopped or self._tasks.get_scan_stopped())

    def _run_without_watcher(
        self, work: InboxWork, progress: ProgressCallback, on_round: Callable[[], None]
    ) -> None:
        results = self._sync(progress, on_round)
        if work.get_progress() and not self._tasks.get_scan_stopped():
            _raise_first_error(_filter_by_address(results, work.address))


def _filter_by_address[T: (AccountStatus, SyncCycleResult)](
    items: Iterable[T], address: str
) -> list[T]:
    return [item for item in items if address.lower() in ("", item.address.lower())]


def _raise_first_error(items: Iterable[AccountStatus | SyncCycleResult]) -> None:
    for item in items:
        if item.error:
            raise item.error
