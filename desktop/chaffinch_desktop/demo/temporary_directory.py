"""The demo's temporary data directory, removed on exit or else by the next demo."""

import gc
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "chaffinch-demo-"
_LOCK_FILE_NAME = "demo.lock"


@contextmanager
def create_temporary_data_directory() -> Iterator[Path]:
    _remove_abandoned_directories()
    data_directory = Path(tempfile.mkdtemp(prefix=_PREFIX))
    try:
        with FileLock(data_directory / _LOCK_FILE_NAME):
            (data_directory / "started").touch()
            yield data_directory
    finally:
        gc.collect()  # closes the files of finished threads: Windows cannot delete an open file
        shutil.rmtree(data_directory, ignore_errors=True)


def _remove_abandoned_directories() -> None:
    """Remove the directories of demos that were killed or ended by a logout."""
    for marker_path in [*Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/started")]:
        with suppress(OSError):  # locked by a running demo, or owned by another user
            with FileLock(marker_path.with_name(_LOCK_FILE_NAME), timeout=0):
                pass
            shutil.rmtree(marker_path.parent)
