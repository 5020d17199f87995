"""Enables or disables starting at login on Linux, macOS and Windows."""

import os
import plistlib
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QSettings

from chaffinch_desktop.app.resources import tr
from chaffinch_engine.types.errors import ChaffinchError

_WINDOWS_RUN_KEY = r"HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Run"


@dataclass(frozen=True, slots=True)
class LoginFile:
    path: Path
    content: bytes

    def is_enabled(self) -> bool:
        return self.path.exists()

    def set_enabled(self, enabled: bool) -> None:
        try:
            if enabled:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.write_bytes(self.content)
            else:
                self.path.unlink(missing_ok=True)
        except OSError as error:
            raise ChaffinchError(
                tr("Starting at login could not be changed: {0}.").format(error.strerror),
                tr("Check that you may write to {0}.").format(self.path.parent),
            ) from error


@dataclass(frozen=True, slots=True)
class RegistryValue:
    key: str
    command: str

    def is_enabled(self) -> bool:
        return QSettings(self.key, QSettings.Format.NativeFormat).contains("Chaffinch")

    def set_enabled(self, enabled: bool) -> None:
        registry = QSettings(self.key, QSettings.Format.NativeFormat)
        if enabled:
            registry.setValue("Chaffinch", self.command)
        else:
            registry.remove("Chaffinch")


def get_login_item(platform: str = sys.platform) -> LoginFile | RegistryValue:
    frozen = getattr(sys, "frozen", False)
    arguments = ["--background"] if frozen else ["-m", "chaffinch_desktop", "--background"]
    if platform == "win32":
        # chaffinch.exe and python.exe would open a console window.
        program = Path(sys.executable).with_name("chaffinch-app.exe" if frozen else "pythonw.exe")
        return RegistryValue(_WINDOWS_RUN_KEY, subprocess.list2cmdline([program, *arguments]))
    command = [sys.executable, *arguments]
    if platform == "darwin":
        agent = {"Label": "chaffinch", "ProgramArguments": command, "RunAtLoad": True}
        path = Path.home() / "Library" / "LaunchAgents" / "chaffinch.plist"
        return LoginFile(path, plistlib.dumps(agent))
    config_directory = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    escaped_executable = sys.executable.replace("\\", "\\\\")
    entry = (
        "[Desktop Entry]\nType=Application\nName=Chaffinch\nIcon=chaffinch\n"
        f"TryExec={escaped_executable}\n"  # the desktop ignores the entry after an uninstall
        f"Exec={' '.join(map(_quote_desktop_argument, command))}\n"
    )
    return LoginFile(config_directory / "autostart" / "chaffinch.desktop", entry.encode())


def _quote_desktop_argument(argument: str) -> str:
    """Quote `argument` for Exec, which is escaped twice: inside quotes, then as a string value."""
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + quoted.replace("\\", "\\\\").replace("%", "%%") + '"'
