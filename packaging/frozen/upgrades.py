"""Restarts or exits when a Linux package is upgraded or removed while the application runs.

A frozen application imports modules lazily from its executable, so it cannot survive that.
"""

import atexit
import os
import signal
import threading
import time
from contextlib import suppress
from pathlib import Path

POLL_INTERVAL_SECONDS = 10.0


def restart_on_upgrade(program: Path, arguments: list[str]) -> None:
    """Terminate this process once `program` changes, and exec the new file if it exists."""
    initial_identity, changed = _get_file_identity(program), threading.Event()

    def poll_executable() -> None:
        while _get_file_identity(program) == initial_identity:
            time.sleep(POLL_INTERVAL_SECONDS)
        time.sleep(POLL_INTERVAL_SECONDS)  # let the package manager replace the remaining files
        changed.set()
        os.kill(os.getpid(), signal.SIGTERM)

    def restart_process() -> None:
        if changed.is_set() and program.exists():
            os.execv(program, (program, *arguments))

    atexit.register(restart_process)
    threading.Thread(target=poll_executable, name="upgrades", daemon=True).start()


def _get_file_identity(program: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = program.stat()
        return status.st_ino, status.st_mtime_ns
    return None
