"""`backup`, `restore` and `rebuild`."""

from pathlib import Path

import click

from chaffinch_desktop.cli.terminal import PATH_TYPE, open_service, print_line, show_progress


@click.command("backup")
@click.argument("file", type=PATH_TYPE)
def create_backup(file: Path) -> None:
    """Save all training, rules, senders and the threshold as one file."""
    open_service().training.write_backup(file)
    print_line(f"Saved {file}. It holds extracts of your mail, so keep it private.")


@click.command("restore")
@click.argument("file", type=PATH_TYPE)
def restore_backup(file: Path) -> None:
    """Replace all training, rules, senders and the threshold from a backup."""
    service = open_service()
    service.training.restore_backup(file)
    status = service.get_status()
    print_line(f"Restored {status.spam_count} spam and {status.ham_count} good messages.")


@click.command("rebuild")
def retrain_model() -> None:
    """Build the filter afresh from the stored examples. This also happens by itself."""
    with show_progress("Rebuilding") as report_progress:
        open_service().training.retrain(report_progress)
