"""Progress, with a Stop button, for the scan of the whole Inbox and for downloads of old mail."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.resources import tr
from chaffinch_desktop.app.widgets.controls import Callback, ProgressBar, create_button
from chaffinch_desktop.app.widgets.layout import create_column, create_row
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.bulk_senders import BulkSender
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.inbox import InboxScanStatus, StopPredicate
from chaffinch_engine.types.status import ProgressCallback

InboxCall = Callable[[ProgressCallback, StopPredicate], bool]

_DIALOG_DELAY_MS = 300  # most calls end sooner, and show no dialog
_REDRAW_INTERVAL_MS = 200


class _ProgressRow(QWidget):
    def __init__(self, on_click: Callback) -> None:
        super().__init__()
        self.label = Label()
        self.bar = ProgressBar(tr("Progress"))
        self.button = create_button(tr("Stop"), on_click)
        text_column = create_column(self.label, self.bar, spacing=4)
        self.setLayout(create_row(text_column, self.button, stretched=text_column))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)


class InboxScanBar(_ProgressRow):
    """Starts the scan when its page is first shown, and is visible until the scan is complete."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(self._toggle_scan)
        self._backend = backend
        self._is_running = False
        self.hide()
        backend.data_changed.connect(self._load_status)
        self._load_status()

    def showEvent(self, event: QShowEvent) -> None:
        start_scan = partial(self._backend.service.inbox.start_scan, resume=False)
        self._backend.submit_write(self, start_scan, lambda _: self._load_status())
        super().showEvent(event)

    def _load_status(self) -> None:
        get_status = self._backend.service.inbox.get_scan_status
        self._backend.submit_read(self, get_status, self._show_status)

    def _show_status(self, status: InboxScanStatus) -> None:
        self._is_running = not status.is_stopped
        text = (
            self.tr(
                "Reading your whole Inbox. This list covers {0} of %Ln message(s) so far.",
                "",
                status.total_count,
            )
            if self._is_running
            else self.tr(
                "Stopped. This list covers only {0} of the %Ln message(s) in your Inbox.",
                "",
                status.total_count,
            )
        )
        self.label.setText(text.format(self.locale().toString(status.done_count)))
        self.button.setText(self.tr("Stop") if self._is_running else self.tr("Resume"))
        self.bar.show_progress(status.done_count, status.total_count)
        self.setVisible(not status.is_complete)

    def _toggle_scan(self) -> None:
        inbox = self._backend.service.inbox
        toggle = inbox.stop_scan if self._is_running else inbox.start_scan
        self._backend.submit_write(self, toggle, lambda _: self._load_status())


class InboxTaskProgress(_ProgressRow):
    """Runs one blocking call of `InboxService` at a time. Deleting the widget stops the call."""

    finished = Signal(bool)  # False if it was stopped
    failed = Signal(object)

    def __init__(self, backend: Backend, text: str) -> None:
        super().__init__(self.stop)
        self._backend = backend
        self._stop_event = threading.Event()
        # The call's thread writes this and a timer reads it, so the thread never uses the widget.
        self._counts = [(0, 0)]
        self._redraw_timer = QTimer(self, interval=_REDRAW_INTERVAL_MS)
        self._redraw_timer.timeout.connect(self._redraw)
        self.destroyed.connect(partial(_set_event, self._stop_event))
        self.label.setText(text)

    def start(self, call: InboxCall) -> None:
        counts = self._counts

        def record_progress(done_count: int, total_count: int) -> None:
            counts[0] = done_count, total_count

        record_progress(0, 0)
        self._stop_event.clear()
        self.button.setEnabled(True)
        self._redraw()
        self._redraw_timer.start()
        run_call = partial(call, record_progress, self._stop_event.is_set)
        self._backend.run_in_thread(self, run_call, self._on_success, self._on_error)

    def stop(self) -> None:
        self._stop_event.set()
        self.button.setEnabled(False)

    def _redraw(self) -> None:
        self.bar.show_progress(*self._counts[0])

    def _on_success(self, is_complete: bool) -> None:
        self._redraw_timer.stop()
        self.finished.emit(is_complete and not self._stop_event.is_set())

    def _on_error(self, error: ChaffinchError) -> None:
        self._redraw_timer.stop()
        self.failed.emit(error)


def load_sender_mail(
    parent: QWidget, backend: Backend, senders: Sequence[BulkSender], on_loaded: Callback
) -> None:
    """Store the senders' old Inbox mail, then call `on_loaded` unless that is stopped or fails."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("Reading older mail"))
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    progress = InboxTaskProgress(
        backend, tr("Checking older mail, so that receipts, codes and bookings stay in your Inbox…")
    )
    dialog.setLayout(create_column(progress, margin=22))
    dialog.setMinimumWidth(dialog.fontMetrics().height() * 33)
    show_timer = QTimer(dialog, singleShot=True, interval=_DIALOG_DELAY_MS)

    def close_dialog(is_complete: bool) -> None:
        show_timer.stop()
        dialog.hide()
        dialog.deleteLater()
        if is_complete:
            on_loaded()

    show_timer.timeout.connect(dialog.open)
    dialog.rejected.connect(progress.stop)
    progress.finished.connect(close_dialog)
    progress.failed.connect(lambda _: close_dialog(False))
    progress.failed.connect(backend.failed)
    show_timer.start()
    progress.start(partial(backend.service.inbox.load_senders, senders))


def _set_event(event: threading.Event, *_: object) -> None:
    event.set()
