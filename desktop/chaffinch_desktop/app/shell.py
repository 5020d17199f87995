"""Owns the tray icon and the window, and ensures that one of them is always reachable."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QSystemTrayIcon

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.navigation import NavigationTarget, Notification
from chaffinch_desktop.app.system import memory
from chaffinch_desktop.app.system.notifier import Notifier
from chaffinch_desktop.app.system.tray import Tray
from chaffinch_engine.service import Service
from chaffinch_engine.types.errors import ChaffinchError

if TYPE_CHECKING:
    from chaffinch_desktop.app.window import MainWindow

TRAY_TIMEOUT_MS = 5000  # at login, the system tray may start after the app


class Shell(QObject):
    quit_requested = Signal()

    def __init__(self, service: Service, demo: bool = False) -> None:
        super().__init__()
        memory.limit_malloc_arenas()
        self.backend = Backend(service, demo, self)
        self.tray = Tray(self.backend, self)
        self.tray.open_requested.connect(self.open_window)
        self.tray.quit_requested.connect(self.quit_requested)
        self.notifier = Notifier(self.backend, self)
        self.notifier.spam_summary_ready.connect(self._show_spam_summary)
        self.notifier.ham_notification_ready.connect(self._show_mail_notification)
        self.notifier.warning_ready.connect(self._show_mail_notification)
        self.notifier.alert_ready.connect(self._show_alert)
        self.backend.failed.connect(self._show_error)
        self._window: MainWindow | None = None
        self._geometry = QByteArray()
        self._release_timer = QTimer(self, singleShot=True)
        self._release_timer.timeout.connect(self._release_window)

    @property
    def window(self) -> MainWindow:
        """Created on demand and released after closing, since most sessions never open it."""
        if self._window is None:
            from chaffinch_desktop.app.window import MainWindow

            memory.freeze_loaded_objects()
            self._window = MainWindow(self.backend)
            self._window.restoreGeometry(self._geometry)
            self._window.quit_requested.connect(self.quit_requested)
            self._window.closed.connect(self._release_window_later)
        return self._window

    def start(self, background: bool = False) -> None:
        self.tray.show()
        self.backend.start_watching()
        if not self.backend.status.accounts:
            QTimer.singleShot(0, self, self._open_setup_wizard)
        elif background:
            QTimer.singleShot(TRAY_TIMEOUT_MS, self, self._show_window_if_no_tray)
        else:
            QTimer.singleShot(0, self, self.open_window)

    def open_window(self, target: NavigationTarget | None = None) -> None:
        window = self.window
        if target:
            window.navigate_to(target)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.show()
        window.raise_()
        window.activateWindow()

    def close(self) -> None:
        self.tray.hide()
        self._release_timer.stop()
        if self._window:
            self._window.hide()
            self._window.deleteLater()
        self.backend.close()

    def _open_setup_wizard(self) -> None:
        self.open_window()
        self.window.add_account()

    def _show_window_if_no_tray(self) -> None:
        if not QSystemTrayIcon.isSystemTrayAvailable() and not self.window.isVisible():
            self.window.showMinimized()

    def _release_window_later(self) -> None:
        self._release_timer.start(self.backend.service.timing.window_release_delay_ms)

    def _release_window(self) -> None:
        if self._window is None or self._window.isVisible():
            return
        if self.backend.is_busy:  # the window may have to show a pending call's outcome
            self._release_window_later()
            return
        self._geometry = self._window.saveGeometry()
        self._window.destroyed.connect(lambda: QTimer.singleShot(0, memory.release_memory))
        self._window.deleteLater()
        self._window = None

    def _is_window_active(self) -> bool:
        return bool(self._window and self._window.isVisible() and self._window.isActiveWindow())

    def _show_spam_summary(self, notification: Notification) -> None:
        if not self._is_window_active():
            self.tray.show_notification(notification)

    def _show_mail_notification(self, notification: Notification) -> None:
        if self._is_window_active() or not QSystemTrayIcon.isSystemTrayAvailable():
            self.window.show_notification(notification)
        else:
            self.tray.show_notification(notification)

    def _show_alert(self, notification: Notification) -> None:
        if QSystemTrayIcon.isSystemTrayAvailable():
            self.tray.show_notification(notification)
        else:
            self.open_window()

    def _show_error(self, error: ChaffinchError) -> None:
        self.window.show_error(error)
        if not self.window.isVisible():
            self.open_window()
