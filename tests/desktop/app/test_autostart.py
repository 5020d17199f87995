import plistlib
import sys
from dataclasses import replace

import pytest

from chaffinch_desktop.app.system.autostart import get_login_item
from chaffinch_engine.types.errors import ChaffinchError


def test_linux_entry_escapes_special_characters_in_path(isolated_home, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/opt/my $tuff/100%/python")
    get_login_item("linux").set_enabled(True)
    lines = (isolated_home / ".config/autostart/chaffinch.desktop").read_text().splitlines()
    assert r'Exec="/opt/my \\$tuff/100%%/python" "-m" "chaffinch_desktop" "--background"' in lines
    assert "TryExec=/opt/my $tuff/100%/python" in lines


def test_macos_agent_runs_frozen_executable(isolated_home, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    get_login_item("darwin").set_enabled(True)
    agent = plistlib.loads((isolated_home / "Library/LaunchAgents/chaffinch.plist").read_bytes())
    assert agent["ProgramArguments"] == [sys.executable, "--background"]
    assert agent["RunAtLoad"]


def test_windows_entry_uses_pythonw(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/Program Files/python.exe")
    item = replace(get_login_item("win32"), key=str(tmp_path / "stands-in-for-the-registry"))
    assert item.command == '"/Program Files/pythonw.exe" -m chaffinch_desktop --background'
    for enabled in (True, False):
        item.set_enabled(enabled)
        assert item.is_enabled() == enabled


def test_windows_entry_uses_gui_executable_when_set_from_cli(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "/Chaffinch/chaffinch.exe")
    assert get_login_item("win32").command == "/Chaffinch/chaffinch-app.exe --background"


def test_unwritable_autostart_directory_is_reported(isolated_home):
    (isolated_home / ".config").write_text("a file is in the way")
    with pytest.raises(ChaffinchError, match="autostart"):
        get_login_item("linux").set_enabled(True)
