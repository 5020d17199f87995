"""Error dialogs and logging without a terminal, and reactivation of a running instance."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from chaffinch_desktop.app.system import single_instance
from chaffinch_desktop.app.unhandled_errors import report_unhandled_errors
from chaffinch_engine.service import Service
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.timing import Timing
from tests.support.app import COMMAND
from tests.support.desktop import Desktop
from tests.support.waiting import wait_until


@pytest.fixture
def dialog_texts(qapp, monkeypatch):
    texts = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: texts.append(box.text()))
    return texts


@pytest.fixture
def log_path(isolated_home):
    return isolated_home / "chaffinch/logs/chaffinch.log"


def test_corrupt_database_is_reported_in_dialog_log_and_stderr(isolated_home, log_path):
    Service().close()
    database = isolated_home / "chaffinch/chaffinch.sqlite3"
    database.write_bytes(b"not a database" * 100)
    with Desktop(tray=False) as desktop:
        app = desktop.launch_process(*COMMAND, "--background", stderr=subprocess.PIPE)
        dialog = wait_until(lambda: desktop.find_window_id("Chaffinch has a problem"), interval=0.1)
        assert "is damaged" in log_path.read_text()
        desktop.run_command("xdotool", "windowactivate", "--sync", dialog, "key", "Return")
        assert app.wait(20) == 1
        assert b"is damaged" in app.stderr.read()


def test_unexpected_exception_is_shown_and_logged_without_its_message(dialog_texts, log_path):
    subject = "<b>odd</b>"
    with pytest.raises(ChaffinchError), report_unhandled_errors():
        raise ValueError(subject)
    [text] = dialog_texts
    assert subject in text
    assert str(log_path) in text
    assert "raise ValueError" in log_path.read_text()
    assert subject not in log_path.read_text()


def test_error_dialog_is_shown_when_log_is_unwritable(dialog_texts, isolated_home):
    (isolated_home / "chaffinch").write_text("a file is in the way")
    with pytest.raises(ChaffinchError), report_unhandled_errors():
        Service()
    [text] = dialog_texts
    assert str(isolated_home / "chaffinch") in text
    assert "chaffinch.log" not in text


def test_event_handler_exceptions_are_all_logged_and_shown_once(dialog_texts, log_path, qtbot):
    original_hook = sys.excepthook
    with report_unhandled_errors():
        for _ in range(2):
            QTimer.singleShot(0, lambda: 1 / 0)
        qtbot.waitUntil(
            lambda: log_path.exists() and log_path.read_text().count("The app failed") == 2
        )
    assert len(dialog_texts) == 1
    assert sys.excepthook is original_hook


def test_macos_reactivation_requests_window(qapp, qtbot, tmp_path):
    owner, activation_requests = QObject(), []
    instance = single_instance.SingleInstance(tmp_path, owner)
    instance.activation_requested.connect(lambda: activation_requests.append(True))
    instance.listen_for_activation(qapp, Timing(activation_delay_ms=0))

    def is_activated_by(state):
        activation_requests.clear()
        qapp.applicationStateChanged.emit(state)
        return bool(activation_requests)

    assert not is_activated_by(Qt.ApplicationState.ApplicationActive)  # caused by the launch itself
    qtbot.wait(20)
    assert not is_activated_by(Qt.ApplicationState.ApplicationInactive)
    assert is_activated_by(Qt.ApplicationState.ApplicationActive)
    qtbot.addWidget(window := QWidget())
    with qtbot.waitExposed(window):
        window.show()
    assert not is_activated_by(Qt.ApplicationState.ApplicationActive)
