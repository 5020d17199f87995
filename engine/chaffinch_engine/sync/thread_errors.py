"""The top-level exception handler of background threads, and its user-facing errors."""

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.text import Text

log = logging.getLogger(__name__)


@contextmanager
def suppress_and_report_errors(
    report_error: Callable[[ChaffinchError], None] = lambda _: None,
) -> Iterator[None]:
    """Catch BaseException, which includes Rust panics. Do not use on the main thread."""
    try:
        yield
    except BaseException as error:
        translated_error = translate_error(error)
        try:
            report_error(translated_error)
        except Exception as reporting_error:
            log.warning("%s", translate_error(reporting_error).cause)


def make_stall_error(cause: str) -> ChaffinchError:
    return ChaffinchError(
        cause,
        Text("Check that the disk has free space, then quit Chaffinch and start it again."),
    )


def translate_error(error: BaseException) -> ChaffinchError:
    if isinstance(error, ChaffinchError):
        return error
    if isinstance(error, OSError):
        return ChaffinchError.from_os_error(error)
    # Omit the exception's message, which may contain mail content.
    log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return ChaffinchError(
        Text(
            "Chaffinch had an internal error ({error_type}) and will try again.",
            error_type=type(error).__name__,
        ),
        Text("If it keeps happening, please report it with the log file."),
    )
