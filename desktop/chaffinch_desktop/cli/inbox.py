"""`inbox`: the scan of the whole Inbox, and the spam that is already in it."""

from collections.abc import Sequence

import click

from chaffinch_desktop.cli.marking import format_deferred_move_hint
from chaffinch_desktop.cli.output import (
    ID_TYPE,
    account_option,
    format_count,
    format_message_columns,
    format_percent,
    json_option,
    print_result,
    print_table,
    serialize_message,
)
from chaffinch_desktop.cli.terminal import open_service, show_progress
from chaffinch_engine.service import Service
from chaffinch_engine.types.bulk_senders import BulkSender
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.senders import MessageCategory


@click.group("inbox")
def inbox_group() -> None:
    """Cover the whole Inbox, and find the spam that is already in it."""


@inbox_group.command("scan")
@json_option
def scan_inbox(as_json: bool) -> None:
    """Read who sent every message in the Inbox. Ctrl+C stops; it resumes later."""
    service = open_service()
    with show_progress("Reading the Inbox") as report_progress:
        service.inbox.scan(report_progress)
    _print_scan_status(service, as_json)


@inbox_group.command("stop")
@json_option
def stop_scan(as_json: bool) -> None:
    """Stop reading old mail. What has been read is kept."""
    service = open_service()
    service.inbox.stop_scan()
    _print_scan_status(service, as_json)


@inbox_group.command("status")
@json_option
def show_scan_status(as_json: bool) -> None:
    """Show how much of the Inbox has been read."""
    _print_scan_status(open_service(), as_json)


@inbox_group.command("spam")
@click.option("--again", "recheck", is_flag=True, help="Check mail that was checked before, too.")
@account_option
@json_option
def list_inbox_spam(recheck: bool, account: str, as_json: bool) -> None:
    """Check the whole Inbox and list its spam. Nothing that is listed is moved."""
    service = open_service()
    with show_progress("Checking the Inbox") as report_progress:
        service.inbox.check_for_spam(report_progress, address=account, recheck=recheck)
    rows = service.messages.get_rows(service.messages.find_inbox_spam(account))
    service.inbox.record_listed_spam([row.id for row in rows])
    unchecked_count = service.inbox.count_unchecked(account)
    is_ready = service.get_status().is_ready
    data = {
        "complete": is_ready and not unchecked_count,
        "unchecked": unchecked_count,
        "messages": [
            serialize_message(row)
            | {"may_be_receipt": row.category is MessageCategory.TRANSACTIONAL}
            for row in rows
        ],
    }
    table = [
        format_message_columns(row, format_percent(row.probability))
        + ["may be a receipt, code or booking"] * (row.category is MessageCategory.TRANSACTIONAL)
        for row in rows
    ]
    print_table(as_json, data, table, "No spam was found." if is_ready else "")
    if as_json:
        return
    if not is_ready:
        click.echo("Chaffinch cannot find spam yet; `chaffinch status` says why.", err=True)
    elif unchecked_count:
        click.echo(f"Not checked: {format_count(unchecked_count)}. Run this again.", err=True)
    if rows:
        click.echo("`chaffinch inbox move-spam [--except ID]...` moves these to Junk.", err=True)


@inbox_group.command("move-spam")
@click.option(
    "--except", "excluded_ids", metavar="ID", multiple=True, type=ID_TYPE, help="Leave it out."
)
@json_option
def move_inbox_spam(excluded_ids: tuple[int, ...], as_json: bool) -> None:
    """Move what `inbox spam` last listed to Junk. One `undo` takes it back."""
    service = open_service()
    if not (listed_ids := service.inbox.get_listed_spam()):
        raise ChaffinchError("No spam is listed.", "Run `chaffinch inbox spam` first.")
    if unknown_ids := set(excluded_ids) - set(listed_ids):
        raise ChaffinchError(
            f"Message {min(unknown_ids)} is not in the list, so nothing was moved.",
            "`chaffinch inbox spam` lists the IDs.",
        )
    undo_record = service.inbox.move_spam(
        [message_id for message_id in listed_ids if message_id not in excluded_ids]
    )
    service.inbox.record_listed_spam([])
    if moved_ids := [snapshot.message_id for snapshot in undo_record.snapshots]:
        service.undo_stack.push(undo_record)
    print_result(
        as_json,
        {"moved": moved_ids, "left_out": sorted(set(listed_ids) - set(moved_ids))},
        f"Moving {format_count(len(moved_ids))} to Junk.",
        format_deferred_move_hint(service),
    )


def load_sender_mail(service: Service, senders: Sequence[BulkSender]) -> None:
    """Store the senders' old Inbox mail, so that it can be moved. Raise if that is stopped."""
    with show_progress("Reading the Inbox") as report_progress:
        is_loaded = service.inbox.load_senders(senders, report_progress)
    if not is_loaded:
        raise ChaffinchError("Reading the Inbox was stopped, so nothing was moved.", "Try again.")


def describe_incomplete_scan(service: Service) -> str:
    """Return "" if the scan is complete. Otherwise also request it, unless the user stopped it."""
    if (status := service.inbox.get_scan_status()).is_complete:
        return ""
    service.inbox.start_scan(resume=False)
    return (
        f"This covers {status.done_count} of the {status.total_count} messages in the Inbox. "
        "`chaffinch inbox scan` reads the rest."
    )


def _print_scan_status(service: Service, as_json: bool) -> None:
    status = service.inbox.get_scan_status()
    if status.is_complete:
        state, hint = "complete", ""
    elif status.is_running:
        state, hint = "running", "`chaffinch watch` or `sync` reads the rest."
    else:
        state = "stopped" if status.is_stopped else "not-started"
        hint = "`chaffinch inbox scan` reads the rest."
    data = {
        "state": state,
        "read": status.done_count,
        "total": status.total_count,
        "unchecked_for_spam": service.inbox.count_unchecked(),
    }
    summary = f"Read {status.done_count} of {format_count(status.total_count)} in the Inbox."
    print_result(as_json, data, summary, hint)
