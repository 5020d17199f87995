"""`sender`: lists bulk senders, and records the user's decisions about them."""

import sys
from collections.abc import Sequence

import click

from chaffinch_desktop.cli import output
from chaffinch_desktop.cli.inbox import describe_incomplete_scan, load_sender_mail
from chaffinch_desktop.cli.marking import format_deferred_move_hint
from chaffinch_desktop.cli.output import JsonObject, format_count, json_option
from chaffinch_desktop.cli.terminal import open_service
from chaffinch_desktop.plain_text import sanitize_line
from chaffinch_engine.service import Service
from chaffinch_engine.types.bulk_senders import (
    DEFAULT_READ_LATER_FOLDER,
    BulkSender,
    SenderGroupUndoRecord,
    UnsubscribeAction,
    UnsubscribeMethod,
)
from chaffinch_engine.types.errors import ChaffinchError

_senders_argument = click.argument(
    "names", metavar="SENDER...", nargs=-1, required=True, type=output.sanitize_argument
)
_UNSUBSCRIBE_TEMPLATES = {
    UnsubscribeMethod.ONE_CLICK: (
        "Chaffinch will send one request to {destination}, at this link: {target}"
    ),
    UnsubscribeMethod.LINK: "To unsubscribe, open this page of {destination}: {target}",
    UnsubscribeMethod.MAILTO: "To unsubscribe, write to {destination}: {target}",
}


@click.group("sender")
def sender_group() -> None:
    """Keep, file, block or unsubscribe from newsletters and other senders.

    SENDER is an address or a list as `sender list` shows it, or the ID of a message.
    """


@sender_group.command("list")
@output.limit_option
@json_option
def list_senders(limit: int, as_json: bool) -> None:
    """List the bulk senders, with how much came in 90 days."""
    service = open_service()
    senders = service.senders.get_all()[:limit]
    rows = [
        (
            sender.key,
            f"{sender.received_count} received",
            f"{sender.read_count} read",
            "proven" if sender.is_authenticated else "unproven",
            sender.decision or "-",
            sender.name,
            f"{sender.inbox_count} in the Inbox",
        )
        for sender in senders
    ]
    output.print_table(
        as_json, [*map(_serialize_sender, senders)], rows, "There are no bulk senders."
    )
    if scan_hint := describe_incomplete_scan(service):
        click.echo(scan_hint, err=True)


@sender_group.command("keep")
@_senders_argument
@json_option
def allow_senders(names: Sequence[str], as_json: bool) -> None:
    """Always allow these senders' mail."""
    service = open_service()
    senders = _find_senders(service, names)
    service.undo_stack.push(service.senders.apply_to_all(service.senders.allow, senders))
    _print_senders(service, names, as_json, *(f"Keeping {sender.key}." for sender in senders))


@sender_group.command("read-later")
@_senders_argument
@click.option(
    "--folder",
    metavar="NAME",
    type=output.sanitize_argument,
    help=f"Created if needed. The last one chosen, or “{DEFAULT_READ_LATER_FOLDER}”, unless given.",
)
@json_option
def file_senders_for_later(names: Sequence[str], folder: str | None, as_json: bool) -> None:
    """File these senders' new mailings in a folder, unread."""
    service = open_service()
    senders = _find_senders(service, names)
    if folder is None:
        folder = next(iter(service.filing.get_read_later_folders()), DEFAULT_READ_LATER_FOLDER)
    service.undo_stack.push(service.filing.read_later(senders, folder))
    _print_senders(
        service,
        names,
        as_json,
        *(f"Filing new mailings from {sender.key} in {folder}." for sender in senders),
        "Receipts, codes and bookings still reach the Inbox.",
    )


@sender_group.command("block")
@_senders_argument
@json_option
def block_senders(names: Sequence[str], as_json: bool) -> None:
    """Move these senders' new mail to Junk, but not an organisation's receipts and codes."""
    service = open_service()
    senders = _find_senders(service, names)
    service.undo_stack.push(service.senders.apply_to_all(service.senders.block, senders))
    lines = [line for sender in senders for line in _describe_block(sender)]
    _print_senders(service, names, as_json, *lines, _format_clear_hint(senders))


@sender_group.command("reset")
@_senders_argument
@json_option
def reset_senders(names: Sequence[str], as_json: bool) -> None:
    """Leave these senders' mail to the filter again."""
    service = open_service()
    senders = _find_senders(service, names)
    service.undo_stack.push(service.senders.apply_to_all(service.senders.reset, senders))
    lines = [f"The filter judges {sender.key}." for sender in senders]
    _print_senders(service, names, as_json, *lines)


@sender_group.command("unsubscribe")
@_senders_argument
@click.option("--yes", is_flag=True, help="Go ahead without asking.")
@click.option("--by-hand", is_flag=True, help="Only give the link, and send no request.")
@json_option
def unsubscribe_from_senders(names: Sequence[str], yes: bool, by_hand: bool, as_json: bool) -> None:
    """Show how to unsubscribe, and do it if you agree."""
    service = open_service()
    senders = _find_senders(service, names)
    actions = [
        service.senders.get_unsubscribe_action(sender, one_click=not by_hand) for sender in senders
    ]
    for action in actions:
        plan = _UNSUBSCRIBE_TEMPLATES[action.method].format(
            destination=action.destination, target=action.target
        )
        click.echo(sanitize_line(plan), err=as_json)
    is_confirmed = yes or _confirm("Go ahead?")
    lines = ["Nothing was done. To go ahead, add --yes."]
    if is_confirmed:
        lines = [*_unsubscribe(service, actions), _format_clear_hint(senders)]
    data = [
        _serialize_sender(
            service.senders.find_by_message(action.sender.message_id) or action.sender
        )
        | {"route": action.method, "target": action.target, "destination": action.destination}
        | {"done": is_confirmed}
        for action in actions
    ]
    output.print_result(as_json, data[0] if len(names) == 1 else data, *lines)


@sender_group.command("clear")
@_senders_argument
@click.option("--create-archive", is_flag=True, help="Create the archive if there is none.")
@json_option
def clear_senders_from_inbox(names: Sequence[str], create_archive: bool, as_json: bool) -> None:
    """Move these senders' mailings from the Inbox to the archive. Nothing is learned."""
    service = open_service()
    senders = _find_senders(service, names)
    load_sender_mail(service, senders)
    plan = service.filing.plan_cleanup(senders)
    for address, folder, _ in () if create_archive else plan.missing_archives:
        if not _confirm(f"{address} has no archive. Create the folder {folder}?"):
            raise ChaffinchError(
                f"{address} has no archive, so nothing was moved.",
                "To create one, add --create-archive.",
            )
    undo = service.filing.clear_inbox(plan)
    service.undo_stack.push(undo)
    count_text = format_count(len(undo.message_ids))
    are_lists = all(sender.is_list for sender in senders)
    output.print_result(
        as_json,
        {"ids": undo.message_ids},
        f"Moving {count_text} to the archive, but for any that you have starred.",
        "" if are_lists else "Receipts, codes and bookings stay in the Inbox.",
        format_deferred_move_hint(service),
    )


def _find_senders(service: Service, names: Sequence[str]) -> list[BulkSender]:
    """Return each sender once. An unknown name raises before anything has changed."""
    senders = map(service.senders.get_by_name, names)
    return [*{(sender.key, sender.is_list, sender.is_bulk): sender for sender in senders}.values()]


def _confirm(question: str) -> bool:
    is_interactive = bool(sys.stdin and sys.stdin.isatty())
    return is_interactive and click.confirm(sanitize_line(question), err=True)


def _unsubscribe(service: Service, actions: Sequence[UnsubscribeAction]) -> list[str]:
    """Return the lines to print. If a request fails, the earlier ones remain one undo step."""
    records, lines = [], []
    try:
        for action in actions:
            records.append(service.senders.unsubscribe(action))
            lines += [
                "The request was accepted." if action.method is UnsubscribeMethod.ONE_CLICK else "",
                f"Mailings that still come from {action.sender.key} in a few days "
                "will be moved to Junk.",
            ]
    finally:
        if records:
            service.undo_stack.push(SenderGroupUndoRecord(tuple(records)))
    return lines


def _print_senders(service: Service, names: Sequence[str], as_json: bool, *lines: str) -> None:
    """The JSON is an object for one name, and an array for several."""
    data = [*map(_serialize_sender, _find_senders(service, names))]
    output.print_result(as_json, data[0] if len(names) == 1 else data, *lines)


def _describe_block(sender: BulkSender) -> list[str]:
    if sender.is_list or not sender.is_bulk:
        return [f"Blocked {sender.key}."]
    lines = [f"Blocked mailings from {sender.key}. Its receipts, codes and bookings still arrive."]
    if sender.is_message_exempt:
        lines += [
            f"To junk this message, run `chaffinch mark spam {sender.message_id}`.",
            "To block all its mail, run `chaffinch rule add block sender ADDRESS`.",
        ]
    return lines


def _format_clear_hint(senders: Sequence[BulkSender]) -> str:
    if not (count := sum(sender.inbox_count for sender in senders)):
        return ""
    # Use message IDs, because an address could contain shell metacharacters.
    command = "chaffinch sender clear " + " ".join(str(sender.message_id) for sender in senders)
    return f"To move {format_count(count)} from the Inbox to the archive, run `{command}`."


def _serialize_sender(sender: BulkSender) -> JsonObject:
    return {
        "sender": sender.key,
        "is_list": sender.is_list,
        "name": sender.name,
        "received": sender.received_count,
        "read": sender.read_count,
        "in_inbox": sender.inbox_count,
        "last_received": output.format_iso_time(sender.last_received_at),
        "proven": sender.is_authenticated,
        "can_unsubscribe": sender.can_unsubscribe,
        "choice": sender.decision,
        "read_later_folder": sender.read_later_folder or None,
    }
