"""Simulated Windows streams. tests/installed/windows_installer.py tests them under Wine."""

import errno
import io
import os
import pty
import subprocess
import sys

import pytest

from chaffinch_desktop.cli import streams
from tests.support.app import COMMAND, make_account_options


@pytest.fixture
def windows_stream_installer(monkeypatch):
    def install_streams(**replacements):
        for name in ("stdin", "stdout", "stderr"):
            monkeypatch.setattr(sys, name, replacements.get(name))
        streams.configure_streams("win32")

    return install_streams


def test_redirected_output_is_utf8_for_any_code_page(windows_stream_installer, tmp_path):
    with (tmp_path / "out").open("w", encoding="cp1252") as file:
        windows_stream_installer(stdout=file)
        print("Zoë/письмо.eml", flush=True)
    assert (tmp_path / "out").read_text("utf-8") == "Zoë/письмо.eml\n"


def test_piped_input_is_utf8_without_byte_order_mark(windows_stream_installer, tmp_path):
    (tmp_path / "in").write_text("pässword\r\n", "utf-8-sig")
    with (tmp_path / "in").open(encoding="cp1252") as file:
        windows_stream_installer(stdin=file)
        assert sys.stdin.readline() == "pässword\n"


def test_non_console_device_is_not_tty(windows_stream_installer):
    with io.FileIO((descriptors := pty.openpty())[0]), open(descriptors[1]) as nul_device:  # noqa: PTH123
        assert nul_device.isatty()
        windows_stream_installer(stdin=nul_device)
        assert not sys.stdin.isatty()


def test_einval_on_write_raises_broken_pipe(windows_stream_installer):
    with open(os.eventfd(0), "w") as einval_stream:  # noqa: PTH123
        windows_stream_installer(stdout=einval_stream)
        with pytest.raises(BrokenPipeError) as error_info:
            print("x", flush=True)
        sys.stdout.close()  # as at interpreter exit; must not raise again
    assert error_info.value.errno == errno.EPIPE


def test_closed_stdin_fails_without_waiting_for_password(mailbox):
    options = map(str, make_account_options(mailbox.account)[:-2])
    closed_stdin_command = ["sh", "-c", 'exec "$@" <&-', "sh", *COMMAND]
    process = subprocess.run(
        [*closed_stdin_command, "account", "add", *options], capture_output=True
    )
    assert (process.returncode, b"No password was given" in process.stderr) == (1, True)
