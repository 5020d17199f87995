"""`mark`, `undo` and `answer`: the commands that set or revert explicit labels."""

from collections.abc import Sequence

import click

from chaffinch_desktop.cli.output import ID_TYPE, format_count, json_option, print_result
from chaffinch_desktop.cli.parameters import VerdictChoice
from chaffinch_desktop.cli.status import format_pending_relabel_line
from chaffinch_desktop.cli.terminal import open_service
from chaffinch_engine.service import Service
from chaffinch_engine.types.bulk_senders import CleanupUndoRecord, SenderGroupUndoRecord
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.messages import LabelUndoRecord
from chaffinch_engine.types.senders import AddressBook
from chaffinch_engine.types.status import Activity


@click.command("mark")
@click.argument("label", type=VerdictChoice(Verdict.SPAM, Verdict.HAM))
@click.argument("message_ids", metavar="ID...", nargs=-1, required=True, type=ID_TYPE)
@json_option
def mark_messages(label: Verdict, message_ids: tuple[int, ...], as_json: bool) -> None:
    """Mark messages as spam or as good (also called ham), and move them."""
    service = open_service()
    message_ids = tuple(dict.fromkeys(message_ids))
    if unknown_ids := set(message_ids) - {row.id for row in service.messages.get_rows(message_ids)}:
        raise ChaffinchError(
            f"There is no message {min(unknown_ids)}, so nothing was marked.",
            "`chaffinch messages` lists the IDs.",
        )
    is_spam = label is Verdict.SPAM
    service.undo_stack.push(service.messages.mark(message_ids, is_spam))
    pending_relabel = service.get_status().pending_relabel
    print_result(
        as_json,
        {"marked": message_ids, "as": label},
        f"Marked {format_count(len(message_ids))} as {'spam' if is_spam else 'good'}.",
        format_deferred_move_hint(service),
        format_pending_relabel_line(pending_relabel) if pending_relabel else "",
    )


@click.command("undo")
@json_option
def undo_last_command(as_json: bool) -> None:
    """Take back the last command that can be undone.

    Those are `mark`, `sender`, `inbox move-spam` and `contacts import`.
    """
    service = open_service()
    match service.undo_stack.undo_last():
        case LabelUndoRecord(states):
            _print_undone_messages(service, [state.message_id for state in states], as_json)
        case CleanupUndoRecord(_, cleared_ids):
            _print_undone_messages(service, cleared_ids, as_json)
        case SenderGroupUndoRecord(records):
            keys = [record.key for record in records]
            outcome = f"Mail from {', '.join(keys)} is treated as before."
            print_result(as_json, {"undone": "sender", "sender": keys[0], "senders": keys}, outcome)
        case AddressBook(book_id, name):
            outcome = f"Took back the import of {name}."
            print_result(as_json, {"undone": "contacts", "id": book_id}, outcome)


@click.command("answer")
@click.argument("reply", type=click.Choice(["yes", "no"], case_sensitive=False))
@json_option
def answer_pending_relabel(reply: str, as_json: bool) -> None:
    """Answer the question about a large move that `status` shows."""
    service = open_service()
    if not (pending_relabel := service.get_status().pending_relabel):
        raise ChaffinchError("There is no question to answer.", "`chaffinch status` shows any.")
    is_confirmed = reply == "yes"
    service.messages.resolve_pending_relabel(pending_relabel, is_confirmed)
    count_text = format_count(len(pending_relabel.message_ids))
    if is_confirmed:
        lines = [f"Learned {count_text} as {'spam' if pending_relabel.to_junk else 'good'}."]
    elif pending_relabel.to_junk:
        lines = [
            f"Learned nothing, and putting {count_text} back.",
            format_deferred_move_hint(service),
        ]
    else:
        lines = [f"Learned nothing, and left {count_text} in place."]
    if next_relabel := service.get_status().pending_relabel:
        lines.append(format_pending_relabel_line(next_relabel))
    data = {
        "meant": is_confirmed,
        "to_junk": pending_relabel.to_junk,
        "ids": pending_relabel.message_ids,
    }
    print_result(as_json, data, *lines)


def format_deferred_move_hint(service: Service) -> str:
    is_stopped = any(
        account.activity is Activity.STOPPED for account in service.get_status().accounts
    )
    return "Mail is moved at the next `chaffinch sync` or `watch`." if is_stopped else ""


def _print_undone_messages(service: Service, message_ids: Sequence[int], as_json: bool) -> None:
    outcome = f"Put {format_count(len(message_ids))} back as before."
    if not message_ids:
        outcome = "Nothing was changed: those messages have been dealt with since."
    data = {"undone": "messages", "ids": message_ids}
    print_result(as_json, data, outcome, format_deferred_move_hint(service))
