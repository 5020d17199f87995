"""What all commands share: the service, safe output, and a progress bar."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from chaffinch_desktop.plain_text import sanitize_line
from chaffinch_engine.service import CoreService, Service
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.status import ProgressCallback, ignore_progress

_REDRAW_INTERVAL_SECONDS = 0.1


class _NonEmptyPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":  # an unset shell variable; Path("") is the current directory
            self.fail("the path is empty.", param, ctx)
        return super().convert(value, param, ctx)


# readable=False: the engine reports an unreadable path, as a failure and not a usage error.
PATH_TYPE = _NonEmptyPath(path_type=Path, readable=False)


def open_service() -> Service:
    return _close_after_command(Service())


def open_core_service() -> CoreService:
    return _close_after_command(CoreService())


def _close_after_command[T: CoreService](service: T) -> T:
    click.get_current_context().call_on_close(service.close)
    return service


def print_line(*columns: str) -> None:
    """Print `columns` as one sanitized, tab-separated line."""
    click.echo("\t".join(map(sanitize_line, columns)))


def print_error(error: ChaffinchError, account_address: str = "") -> None:
    click.echo(
        sanitize_line(f"chaffinch: {account_address and f'{account_address}: '}{error}"), err=True
    )


@contextmanager
def show_progress(description: str) -> Iterator[ProgressCallback]:
    """Yield a progress callback that draws a bar if stderr is a terminal. Total 0 is unknown."""
    if not sys.stderr.isatty():
        yield ignore_progress
        return

    from rich import progress as rich
    from rich.console import Console

    # No refresh thread: the engine uses worker processes only if there is a single thread.
    with rich.Progress(
        rich.TextColumn(description, markup=False),
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(description, total=None)
        last_redraw_time = 0.0

        def report_progress(completed: int, total: int) -> None:
            nonlocal last_redraw_time
            if completed == total or time.monotonic() - last_redraw_time > _REDRAW_INTERVAL_SECONDS:
                bar.update(task, completed=completed, total=total or None, refresh=True)
                last_redraw_time = time.monotonic()

        yield report_progress
