"""A private X desktop: Xvfb, the openbox window manager and optionally the trayer tray."""

import os
import re
import subprocess
from contextlib import ExitStack

from tests.support.waiting import wait_until


class Desktop:
    def __init__(self, tray=True, size=(1280, 860)):
        self._has_tray = tray
        self._size = size
        self._processes = ExitStack()

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.callback(self._processes.close)
            self.environment = dict(os.environ)
            screen = "{}x{}x24".format(*self._size)
            options = ("-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset")
            server = self.launch_process("Xvfb", *options, stdout=subprocess.PIPE)
            self.display = f":{int(server.stdout.readline())}"
            self.environment |= {"DISPLAY": self.display, "QT_QPA_PLATFORM": "xcb"}
            # The first key event changes the keymap, and openbox drops its shortcuts to reload it.
            self.run_command("xdotool", "key", "shift")
            self.launch_process("openbox", "--sm-disable")
            wait_until(
                lambda: (
                    "window id" in self.run_command("xprop", "-root", "_NET_SUPPORTING_WM_CHECK")
                )
            )
            if self._has_tray:
                self.start_tray()
            on_failure.pop_all()
        return self

    def __exit__(self, *_):
        self._processes.close()

    def launch_process(self, *command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        """Start `command` on this desktop. It is terminated when the desktop exits."""
        process = subprocess.Popen(command, env=self.environment, stdout=stdout, stderr=stderr)
        self._processes.enter_context(process)
        self._processes.callback(process.terminate)
        return process

    def run_command(self, *command):
        process = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        return process.stdout

    def start_tray(self):
        self.launch_process("trayer", "--edge", "top", "--align", "right", "--widthtype", "request")
        wait_until(lambda: self._search_windows("--class", "trayer"))

    def get_tray_icon_ids(self):
        """Return the window IDs of Chaffinch's icons that are docked in the tray."""
        trees = [
            self.run_command("xwininfo", "-tree", "-id", tray)
            for tray in self._search_windows("--class", "trayer")
        ]
        return sorted(set(re.findall(r'(0x\w+) "Chaffinch"', "".join(trees))))

    def find_window_id(self, title):
        """Return the ID of the open or minimized window with `title`, or None."""
        window_ids = re.findall(r"0x\w+", self.run_command("xprop", "-root", "_NET_CLIENT_LIST"))
        names = {
            window_id: self.run_command("xdotool", "getwindowname", window_id).strip()
            for window_id in window_ids
        }
        return next((window_id for window_id, name in names.items() if name == title), None)

    def get_window_state(self, title):
        """Return "Normal", "Iconic" (minimized), or None if no window has `title`."""
        window = self.find_window_id(title)
        match = window and re.search(
            r"state: (\w+)", self.run_command("xprop", "-id", window, "WM_STATE")
        )
        return match[1] if match else None

    def _search_windows(self, *options):
        return self.run_command("xdotool", "search", *options).split()
