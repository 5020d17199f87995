"""Adapts the engine to Qt: events become signals, and service calls run off the GUI thread."""

import logging
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from queue import SimpleQueue
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from chaffinch_desktop.app.resources import tr
from chaffinch_engine.service import Service
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.events import DataChanged, Event, MailEvent
from chaffinch_engine.types.status import Activity, Status

ErrorCallback = Callable[[ChaffinchError], object]
_Job = Callable[[], None]

_EVENT_DEBOUNCE_MS = 200
_SHUTDOWN_TIMEOUT_SECONDS = 1.0
# Limits background reads to a fifth of one core, however often the data changes.
_BACKGROUND_IDLE_RATIO = 4
_log = logging.getLogger(__name__)


class _JobQueue:
    """Runs jobs in order on a daemon thread. A pool thread would block process exit."""

    def __init__(self, name: str, idle_ratio: float = 0) -> None:
        """After each job, the thread sleeps for `idle_ratio` times the job's CPU time."""
        self.jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._idle_ratio = idle_ratio
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run_jobs, name=name, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.jobs.put(None)
        self._closed.set()
        self._thread.join(_SHUTDOWN_TIMEOUT_SECONDS)

    def _run_jobs(self) -> None:
        while job := self.jobs.get():
            start_cpu_time = time.thread_time()
            job()
            self._closed.wait((time.thread_time() - start_cpu_time) * self._idle_ratio)


@dataclass(frozen=True, slots=True)
class _PendingCall:
    owner: QObject
    on_success: Callable[[Any], object] | None
    on_error: ErrorCallback


class Backend(QObject):
    """Callbacks run on the GUI thread, and are skipped if their `owner` has been deleted."""

    status_changed = Signal()
    data_changed = Signal()
    mail_event = Signal(object)
    failed = Signal(object)  # a ChaffinchError from a call without `on_error`

    _event_received = Signal(object)
    _call_finished = Signal(int, object)

    def __init__(self, service: Service, demo: bool, parent: QObject) -> None:
        super().__init__(parent)
        self.service = service
        self.demo = demo
        self.status: Status = service.get_status()
        self.suspected_false_positive_count = 0  # messages in Junk that are probably ham
        self.warned_ids: list[int] = []  # recent messages in the Inbox that have a warning
        self.start_error: ChaffinchError | None = None
        self._call_ids = count()
        self._pending_calls: dict[int, _PendingCall] = {}
        self._read_queue = _JobQueue("window-reads")
        self._background_queue = _JobQueue("window-surveys", _BACKGROUND_IDLE_RATIO)
        self._write_queue = _JobQueue("window-writes")
        self._data_is_stale = False
        self._debounce_timer = QTimer(self, singleShot=True, interval=_EVENT_DEBOUNCE_MS)
        self._debounce_timer.timeout.connect(self._publish_changes)
        self._status_poll_timer = QTimer(self, singleShot=True)
        self._status_poll_timer.timeout.connect(self.refresh_status)
        self._event_received.connect(self._on_event, Qt.ConnectionType.QueuedConnection)
        self._call_finished.connect(self._deliver_result, Qt.ConnectionType.QueuedConnection)
        service.subscribe(self._event_received.emit)

    @property
    def is_paused(self) -> bool:
        return self.service.settings.get().paused

    @property
    def expecting_until(self) -> float | None:
        return self.service.settings.get_expecting_until()

    @property
    def is_busy(self) -> bool:
        return bool(self._pending_calls) or self._debounce_timer.isActive()

    def submit_read[T](
        self, owner: QObject, call: Callable[[], T], on_success: Callable[[T], object]
    ) -> None:
        """Queue a fast read. It cancels any pending read with the same `on_success`."""
        self._cancel_pending_calls(on_success)
        self._read_queue.jobs.put(self._create_job(owner, call, on_success, None))

    def submit_background_read[T](
        self, owner: QObject, call: Callable[[], T], on_success: Callable[[T], object]
    ) -> None:
        """Queue a slow read, such as classifying whole folders, without delaying fast reads."""
        self._cancel_pending_calls(on_success)
        # Only log errors: the user did not request this read, and the status shows their cause.
        self._background_queue.jobs.put(
            self._create_job(owner, call, on_success, partial(_log.warning, "%s"))
        )

    def submit_write[T](
        self,
        owner: QObject,
        call: Callable[[], T],
        on_success: Callable[[T], object] | None = None,
        on_error: ErrorCallback | None = None,
    ) -> None:
        """Queue a fast write. Writes run in submission order."""
        self._write_queue.jobs.put(self._create_job(owner, call, on_success, on_error))

    def run_in_thread[T](
        self,
        owner: QObject,
        call: Callable[[], T],
        on_success: Callable[[T], object] | None = None,
        on_error: ErrorCallback | None = None,
    ) -> None:
        """Run a slow `call`, such as network I/O, on its own thread."""
        threading.Thread(
            target=self._create_job(owner, call, on_success, on_error), daemon=True
        ).start()

    def start_watching(self) -> None:
        def set_start_error(error: ChaffinchError | None) -> None:
            self.start_error = error
            self.refresh()

        self.submit_write(self, self.service.start, set_start_error, set_start_error)

    def toggle_pause(self) -> None:
        is_paused = self.is_paused
        self.apply_setting(lambda: self.service.settings.update(paused=not is_paused))

    def toggle_expecting(self) -> None:
        settings = self.service.settings
        toggle = settings.stop_expecting if self.expecting_until else settings.expect_message
        self.submit_write(self, toggle, lambda _: self.refresh())

    def apply_setting(self, change: Callable[[], object]) -> None:
        """Queue `change` as a write, then refresh the views."""
        self.submit_write(self, change, lambda _: self.refresh())

    def refresh(self) -> None:
        """Publish changes now, skipping the debounce, to show the effect of a user action."""
        self._data_is_stale = True
        self._publish_changes()

    def refresh_status(self) -> None:
        def on_error(error: ChaffinchError) -> None:
            self._set_status(replace(self.status, activity=Activity.ACTION_REQUIRED, error=error))

        self._cancel_pending_calls(self._set_status)
        self._read_queue.jobs.put(
            self._create_job(self, self.service.get_status, self._set_status, on_error)
        )

    def close(self) -> None:
        self._write_queue.close()
        self._pending_calls.clear()
        self._event_received.disconnect()
        self._debounce_timer.stop()
        self._status_poll_timer.stop()
        self._read_queue.close()
        self._background_queue.close()
        self.service.close()

    def _cancel_pending_calls[T](self, on_success: Callable[[T], object]) -> None:
        self._pending_calls = {
            call_id: pending_call
            for call_id, pending_call in self._pending_calls.items()
            if pending_call.on_success != on_success
        }

    def _create_job[T](
        self,
        owner: QObject,
        call: Callable[[], T],
        on_success: Callable[[T], object] | None,
        on_error: ErrorCallback | None,
    ) -> _Job:
        call_id = next(self._call_ids)
        self._pending_calls[call_id] = _PendingCall(owner, on_success, on_error or self.failed.emit)

        def run_job() -> None:
            if call_id not in self._pending_calls:
                return
            result = self._call_catching_errors(call)
            if call_id in self._pending_calls:  # otherwise cancelled, or the app has closed
                self._call_finished.emit(call_id, result)

        return run_job

    def _call_catching_errors[T](self, call: Callable[[], T]) -> T | ChaffinchError:
        try:
            return call()
        except ChaffinchError as error:
            return error
        except Exception as error:  # otherwise the page would wait forever with no message
            # Log only the stack and the type: the exception text may contain message content.
            stack = "".join(traceback.format_tb(error.__traceback__))
            _log.error("A call from the window failed: %s\n%s", type(error).__name__, stack)
            return ChaffinchError(
                tr("Something went wrong inside Chaffinch."),
                tr("Try again. The details are in {0}.").format(self.service.log_file),
            )

    def _deliver_result(self, call_id: int, result: object) -> None:
        pending_call = self._pending_calls.pop(call_id, None)
        if pending_call is None or not isValid(pending_call.owner):
            return
        if isinstance(result, ChaffinchError):
            pending_call.on_error(result)
        elif pending_call.on_success:
            pending_call.on_success(result)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, MailEvent):
            self.mail_event.emit(event)
        self._data_is_stale |= isinstance(event, DataChanged | MailEvent)
        if not self._debounce_timer.isActive():
            self._debounce_timer.start()

    def _publish_changes(self) -> None:
        if self._data_is_stale:
            self._data_is_stale = False
            self.data_changed.emit()
            self.submit_background_read(
                self, self.service.false_positives.get_badge_count, self._set_suspect_count
            )
            self.submit_background_read(
                self, self.service.reports.get_warned_ids, self._set_warned_ids
            )
        self.refresh_status()

    def _set_status(self, status: Status) -> None:
        self.status = status
        # Poll, because no event signals a stalled engine or the end of `expecting_until`.
        interval_seconds = self.service.timing.status_poll_interval_seconds
        delay_seconds = until - time.time() if (until := self.expecting_until) else interval_seconds
        self._status_poll_timer.start(int(min(max(delay_seconds, 0.1), interval_seconds) * 1000))
        self.status_changed.emit()

    def _set_warned_ids(self, message_ids: list[int]) -> None:
        if message_ids != self.warned_ids:
            self.warned_ids = message_ids
            self.status_changed.emit()

    def _set_suspect_count(self, count: int) -> None:
        if count != self.suspected_false_positive_count:
            self.suspected_false_positive_count = count
            self.status_changed.emit()
