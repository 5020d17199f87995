"""Normalizes the standard streams on Windows and in processes without a console."""

import errno
import io
import os
import sys
from typing import Any, TextIO


def configure_streams(platform: str = sys.platform) -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
        if platform == "win32" and not _is_windows_console(stream := getattr(sys, name)):
            setattr(sys, name, _as_utf8(stream, mode))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _is_windows_console(stream: TextIO) -> bool:
    return not isinstance(getattr(stream.buffer, "raw", stream.buffer), io.FileIO)


def _as_utf8(stream: io.TextIOWrapper, mode: str) -> io.TextIOWrapper:
    """Rewrap `stream` as UTF-8. The default ANSI code page cannot encode most of Unicode."""
    raw = _RedirectedStream(stream, mode)
    if mode == "r":  # PowerShell may prepend a byte order mark
        return io.TextIOWrapper(io.BufferedReader(raw), "utf-8-sig", "replace")
    return io.TextIOWrapper(
        io.BufferedWriter(raw), "utf-8", "backslashreplace", line_buffering=stream.line_buffering
    )


class _RedirectedStream(io.FileIO):
    """A pipe, a file or NUL."""

    def __init__(self, stream: io.TextIOWrapper, mode: str) -> None:
        super().__init__(stream.fileno(), mode, closefd=False)
        self._owner = stream  # it may close the descriptor when garbage-collected
        self._is_broken = False

    def isatty(self) -> bool:
        return False  # Windows reports NUL as a terminal, where a prompt would block forever

    def write(self, data: Any) -> int:
        if self._is_broken:  # raise only once, or the flush at exit would report it again
            return len(data)
        try:
            return super().write(data)
        except OSError as error:
            if error.errno in (errno.EINVAL, errno.EPIPE):  # Windows reports EINVAL
                self._is_broken = True
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            raise
