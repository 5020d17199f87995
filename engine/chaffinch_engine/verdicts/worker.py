"""Runs training and review jobs in a subprocess, whose memory is released when it exits."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.text import Text

_JOB_TIMEOUT_SECONDS = 1800  # 100 times the duration of the largest training
_NICENESS = 10
_LARGE_STORE_BYTES = 10_000_000  # about 1,500 modern messages, or 2 seconds of training


class Job(StrEnum):
    """The values are also CLI command names, which a frozen executable runs instead."""

    RETRAIN = "rebuild"
    REVIEW = "review"


class Worker:
    def __init__(self, data_directory: Path) -> None:
        self._data_directory = data_directory
        self._process: subprocess.Popen[bytes] | None = None
        self._job_lock = threading.Lock()

    def run_job(self, job: Job) -> None:
        with self._job_lock:
            self._run_subprocess(job)

    def _run_subprocess(self, job: Job) -> None:
        # A frozen executable has no `-m`. `-P` keeps the working directory off `sys.path`.
        is_frozen = getattr(sys, "frozen", False)
        # Only long jobs get low priority: filtering may be waiting for a short one.
        store_bytes = sum(path.stat().st_size for path in self._data_directory.glob("*.sqlite3"))
        is_low_priority = store_bytes > _LARGE_STORE_BYTES
        windows_flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        if is_low_priority:
            windows_flags |= getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
        with subprocess.Popen(
            [sys.executable, *([] if is_frozen else ["-P", "-m", __package__]), job],
            env=os.environ
            | {"CHAFFINCH_HOME": str(self._data_directory), "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            creationflags=windows_flags,
        ) as self._process:
            if is_low_priority and sys.platform != "win32":
                with suppress(OSError):  # it has exited, or the app's niceness is already higher
                    os.setpriority(os.PRIO_PROCESS, self._process.pid, _NICENESS)
            try:
                error_output = self._process.communicate(timeout=_JOB_TIMEOUT_SECONDS)[1]
                reason = error_output.decode(errors="replace").strip().rpartition("\n")[2][:200]
            except subprocess.TimeoutExpired:
                self._process.kill()
                reason = Text("it did not finish")
        if self._process.returncode:
            reason = reason or Text("exit status {status}", status=self._process.returncode)
            raise ChaffinchError(
                Text("Background work on the filter failed ({reason}).", reason=reason),
                Text("Check that the disk has free space. Nothing that you taught is lost."),
            )

    def stop(self) -> None:
        if self._process:
            self._process.kill()
