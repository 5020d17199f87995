"""Reports unhandled exceptions in a dialog, since an app launched from a menu has no terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType

from chaffinch_engine.service.app_paths import log_failure
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.text import Text


@contextmanager
def report_unhandled_errors() -> Iterator[None]:
    """Log and show a fatal exception. Of those raised by Qt event handlers, show only the first."""
    has_shown = False

    def handle_exception(_: object, error: BaseException, __: TracebackType | None) -> None:
        nonlocal has_shown
        log_path = log_failure(error)
        if not has_shown:  # the same handler may fail at every repaint
            has_shown = True
            _try_show_dialog(_translate_error(error), log_path)

    previous_hook, sys.excepthook = sys.excepthook, handle_exception
    try:
        yield
    except Exception as error:
        _try_show_dialog(_translate_error(error), log_failure(error))
        raise _translate_error(error) from error
    finally:
        sys.excepthook = previous_hook


def _translate_error(error: BaseException) -> ChaffinchError:
    if isinstance(error, ChaffinchError):
        return error
    if isinstance(error, OSError):
        return ChaffinchError.from_os_error(error)
    return ChaffinchError(
        Text(
            "Something unexpected went wrong ({error_type}: {error}).",
            error_type=type(error).__name__,
            error=error,
        ),
        Text(
            "Start Chaffinch again. If that does not help, reinstall it. Your mail is not affected."
        ),
    )


def _try_show_dialog(error: ChaffinchError, log_path: Path | None) -> None:
    with suppress(ImportError):  # Qt itself may be what failed to load
        from chaffinch_desktop.app.error_dialog import show_error_dialog

        show_error_dialog(error, log_path)
