"""The app as a subprocess on a real X desktop, with and without a system tray."""

import pytest

from tests.support.app import COMMAND, make_account_options, run_chaffinch
from tests.support.desktop import Desktop
from tests.support.waiting import wait_until

TITLE = "Chaffinch"


@pytest.fixture(autouse=True)
def account(mailbox):
    run_chaffinch("account", "add", *make_account_options(mailbox.account))


def wait_for_window(desktop, state):
    wait_until(lambda: desktop.get_window_state(TITLE) == state, interval=0.1)


def press_keys(desktop, keys):
    desktop.run_command(
        "xdotool", "windowactivate", "--sync", desktop.find_window_id(TITLE), "key", keys
    )


def test_app_runs_in_tray_after_window_closes_and_window_reopens():
    with Desktop() as desktop:
        app = desktop.launch_process(*COMMAND, "--background")
        [icon] = wait_until(desktop.get_tray_icon_ids, interval=0.1)
        assert desktop.get_window_state(TITLE) is None
        desktop.run_command("xdotool", "mousemove", "--window", icon, "8", "8", "click", "1")
        wait_for_window(desktop, "Normal")
        press_keys(desktop, "alt+F4")
        wait_for_window(desktop, None)

        assert desktop.launch_process(*COMMAND).wait(20) == 0
        wait_for_window(desktop, "Normal")
        assert desktop.get_tray_icon_ids() == [icon]
        press_keys(desktop, "ctrl+q")
        assert app.wait(20) == 0


def test_window_minimizes_without_tray_and_late_tray_is_used():
    with Desktop(tray=False) as desktop:
        app = desktop.launch_process(*COMMAND, "--background")
        wait_for_window(desktop, "Iconic")
        assert desktop.launch_process(*COMMAND).wait(20) == 0
        wait_for_window(desktop, "Normal")
        press_keys(desktop, "ctrl+w")
        wait_for_window(desktop, "Iconic")

        desktop.start_tray()
        wait_until(desktop.get_tray_icon_ids, interval=0.1)
        app.kill()
        app.wait()
        # Must start despite the killed app's stale files.
        successor = desktop.launch_process(*COMMAND)
        wait_for_window(desktop, "Normal")
        successor.terminate()
        assert successor.wait(20) == 0
