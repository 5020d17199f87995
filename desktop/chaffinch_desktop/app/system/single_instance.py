"""Allows one app per data directory. A second launch asks the first to show its window."""

import ctypes
import hashlib
import sys
import time
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from chaffinch_desktop.app.resources import tr
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.timing import Timing

_MAX_CONNECT_ATTEMPTS = 50
_RETRY_INTERVAL_SECONDS = 0.1
_ANY_PROCESS = -1


class SingleInstance(QObject):
    activation_requested = Signal()

    def __init__(self, data_directory: Path, parent: QObject) -> None:
        super().__init__(parent)
        # Use a digest, because a socket path is limited to about 100 bytes.
        self._name = "chaffinch-" + hashlib.sha256(bytes(data_directory.resolve())).hexdigest()[:16]
        self._lock = QLockFile(str(data_directory / "app.lock"))
        self._lock.setStaleLockTime(0)  # stale only when its process has exited, not by age
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._on_connection)

    def acquire_lock(self, activate_existing: bool) -> bool:
        """Return False if another instance holds the lock. Waits for one starting or quitting."""
        socket = QLocalSocket(self)
        for _ in range(_MAX_CONNECT_ATTEMPTS):
            if self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError:
                QLocalServer.removeServer(self._name)  # a stale socket from a crash
                self._server.listen(self._name)
                return True
            if not activate_existing:
                return False
            if sys.platform == "win32":  # otherwise the window only flashes on the task bar
                ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
            socket.connectToServer(self._name)
            if socket.waitForConnected(1000):
                return False
            time.sleep(_RETRY_INTERVAL_SECONDS)
        raise ChaffinchError(
            tr("Chaffinch is already running, but does not answer."),
            tr("End its process, then start it again."),
        )

    def listen_for_activation(self, app: QGuiApplication, timing: Timing) -> None:
        """Handle reopening on macOS, which activates this process instead of starting another."""
        QTimer.singleShot(
            timing.activation_delay_ms,
            self,
            lambda: app.applicationStateChanged.connect(self._on_application_state_changed),
        )

    def stop_listening(self) -> None:
        self._server.close()

    def release_lock(self) -> None:
        self._lock.unlock()

    def _on_connection(self) -> None:
        self._server.nextPendingConnection().deleteLater()
        self.activation_requested.emit()

    def _on_application_state_changed(self, state: Qt.ApplicationState) -> None:
        has_exposed_window = any(window.isExposed() for window in QGuiApplication.topLevelWindows())
        if state is Qt.ApplicationState.ApplicationActive and not has_exposed_window:
            self.activation_requested.emit()
