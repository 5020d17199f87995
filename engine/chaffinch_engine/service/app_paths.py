"""The data directory, the log file, and translation of file errors."""

import logging
import os
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import platformdirs

from chaffinch_engine.types.errors import ChaffinchError

_MAX_LOG_BYTES = 1_000_000
_LOG_BACKUP_COUNT = 3


def resolve_paths(override: Path | None) -> tuple[Path, Path]:
    """Return the data directory and the log file path."""
    if configured_path := override or os.environ.get("CHAFFINCH_HOME"):
        data_directory = Path(configured_path).expanduser().resolve()
        return data_directory, data_directory / "logs" / "chaffinch.log"
    directories = platformdirs.PlatformDirs("chaffinch", appauthor=False)
    return directories.user_data_path, directories.user_log_path / "chaffinch.log"


def start_log(path: Path) -> logging.Handler:
    """Log only the engine's records: libraries may log mail content or credentials."""
    with translate_file_errors():
        handler = _open_log(path, _MAX_LOG_BYTES)
    logger = logging.getLogger("chaffinch_engine")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    return handler


def stop_log(handler: logging.Handler) -> None:
    logging.getLogger("chaffinch_engine").removeHandler(handler)
    handler.close()


def log_failure(error: BaseException) -> Path | None:
    """Log `error` without a running `Service`. Return the log path, or None if writing fails."""
    path = resolve_paths(None)[1]
    if isinstance(error, ChaffinchError | OSError | ImportError):
        description = str(error)
    else:  # omit the exception message, which may contain mail content
        description = "\n".join([type(error).__name__, *traceback.format_tb(error.__traceback__)])
    record = logging.LogRecord("", logging.ERROR, "", 0, "The app failed: %s", (description,), None)
    # No rotation here: a running service may have the file open.
    with suppress(OSError), closing(_open_log(path, 0)) as handler:
        handler.emit(record)
        return path
    return None


def _open_log(path: Path, max_bytes: int) -> logging.Handler:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handler = RotatingFileHandler(path, "a", max_bytes, _LOG_BACKUP_COUNT, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    return handler


@contextmanager
def translate_file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ChaffinchError.from_os_error(error) from error
