"""Starts the tray app."""

import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication

from chaffinch_desktop.app.language import install_language
from chaffinch_desktop.app.resources import load_icon
from chaffinch_desktop.app.shell import Shell
from chaffinch_desktop.app.system.single_instance import SingleInstance
from chaffinch_desktop.app.theme import Theme
from chaffinch_desktop.app.widgets.enter_key import EnterKeyFilter
from chaffinch_engine.service import Service

# Painting a list calls into Python hundreds of times, and while the engine is busy each call
# waits this long for the GIL. The default is 5 ms.
GIL_SWITCH_INTERVAL_SECONDS = 0.0002


def run_app(service: Service, demo: bool = False, background: bool = False) -> int:
    """Starts the service, runs until the user quits, and closes it."""
    app = QApplication(sys.argv[:1])
    configure_application(app, service.settings.get().language)
    instance = SingleInstance(service.data_directory, app)
    if not demo and not instance.acquire_lock(activate_existing=not background):
        service.close()
        return 0
    sys.setswitchinterval(GIL_SWITCH_INTERVAL_SECONDS)
    shell = Shell(service, demo)
    instance.activation_requested.connect(shell.open_window)
    if sys.platform == "darwin":
        instance.listen_for_activation(app, service.timing)
    shell.quit_requested.connect(app.exit)
    try:
        with _quit_on_signals(app):
            shell.start(background)
            return app.exec()
    finally:
        instance.stop_listening()
        shell.close()
        instance.release_lock()


def configure_application(app: QApplication, language: str = "") -> None:
    app.setApplicationName("Chaffinch")
    app.setDesktopFileName("chaffinch")
    app.setWindowIcon(load_icon("chaffinch"))
    app.setQuitOnLastWindowClosed(False)
    install_language(app, language)
    Theme(app)
    EnterKeyFilter(app)


@contextmanager
def _quit_on_signals(app: QApplication) -> Iterator[None]:
    """Quit on SIGINT or SIGTERM. Python runs no handler while Qt blocks, so a socket wakes Qt."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        signal.set_wakeup_fd(writer.fileno())
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(1))
        for signal_id in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_id, lambda *_: QTimer.singleShot(0, app.exit))
        yield
        notifier.setEnabled(False)
        signal.set_wakeup_fd(-1)
