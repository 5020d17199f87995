"""Formats messages and moves for the command line, as text lines and as JSON."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import click

from chaffinch_desktop.cli.terminal import print_line
from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.insights import HistoryEntry
from chaffinch_engine.types.messages import MessageRow
from chaffinch_engine.types.moves import MoveReason

JsonObject = dict[str, Any]

ID_TYPE = click.IntRange(1, 2**63 - 1)
COUNT_TYPE = click.IntRange(1, 1_000_000)


def sanitize_argument(argument: str) -> str:
    """Replace the surrogates that stand for undecodable bytes, which SQLite queries reject."""
    return argument.encode(errors="replace").decode()


words_argument = click.argument("words", nargs=-1, type=sanitize_argument)
json_option = click.option("--json", "as_json", is_flag=True, help="Print it for programs.")
account_option = click.option(
    "--account",
    metavar="ADDRESS",
    type=sanitize_argument,
    default="",
    help="Only this account's mail.",
)
limit_option = click.option(
    "--limit", metavar="N", type=COUNT_TYPE, default=50, help="At most N; 50 unless given."
)

_MOVE_REASON_TEXTS = {
    MoveReason.REVERTED: "Chaffinch found it to be good after all",
    MoveReason.RESTORED: "your provider had junked it",
    MoveReason.MARKED_SPAM: "you marked it as spam",
    MoveReason.FOUND_SPAM: "you moved the spam that was found in your Inbox",
    MoveReason.MARKED_HAM: "you marked it as not spam",
    MoveReason.CLEARED: "you cleared away this sender's mail",
    MoveReason.UNCLEARED: "you undid a clean-up",
    MoveReason.READ_LATER: "you read this sender's mailings later",
    MoveReason.UNDONE: "you undid a move",
    MoveReason.JUNKED_EXTERNALLY: "you junked it in a mail program",
    MoveReason.UNJUNKED_EXTERNALLY: "you rescued it in a mail program",
}
_AUTO_JUNK_REASON_TEXTS: dict[VerdictSource | None, str] = {
    VerdictSource.FORGED: "it looks like spam and failed the sender check",
    VerdictSource.JUNKED: "it is like the mailings that you junked from this sender",
}


def print_json(data: object, *, on_one_line: bool = False) -> None:
    """Print `data` as ASCII JSON, so that message text cannot inject terminal escape sequences."""
    click.echo(json.dumps(data, indent=None if on_one_line else 2))


def print_result(as_json: bool, data: object, *lines: str) -> None:
    """Print `data` as JSON if `as_json`, otherwise the non-empty `lines`."""
    if as_json:
        print_json(data)
        return
    for line in filter(None, lines):
        print_line(line)


def print_table(
    as_json: bool, data: object, rows: Sequence[Sequence[object]], empty_message: str = ""
) -> None:
    """Print `data` as JSON, or `rows`. `empty_message` goes to stderr so scripts can count rows."""
    if as_json:
        print_json(data)
        return
    for row in rows:
        print_line(*map(str, row))
    if empty_message and not rows:
        click.echo(empty_message, err=True)


def format_iso_time(timestamp: float | None) -> str | None:
    if timestamp is None:
        return None
    try:
        return datetime.fromtimestamp(timestamp).astimezone().isoformat(timespec="seconds")
    except OverflowError, OSError, ValueError:  # a message from a file can have any date
        return None


def format_short_time(timestamp: float) -> str:
    return (format_iso_time(timestamp) or "-")[:16].replace("T", " ")


def format_count(count: int, noun: str = "message") -> str:
    return f"{count} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"


def format_percent(probability: float | None) -> str:
    """Round down, so that a probability below a threshold never appears to reach it."""
    return "-" if probability is None else f"{int(probability * 1000) / 10:g} %"


def serialize_message(row: MessageRow) -> JsonObject:
    return {
        "id": row.id,
        "account": row.address,
        "folder": row.folder,
        "place": row.folder_category,
        "received": format_iso_time(row.received),
        "sender": row.sender,
        "name": row.sender_name,
        "subject": row.subject,
        "verdict": row.verdict,
        "probability": row.probability,
        "decided_by": row.verdict_source,
        "rule": row.rule or None,
        "proof": row.authentication_status,
        "warning": row.warning or None,
        "move_waiting": row.is_move_pending,
    }


def format_message_columns(row: MessageRow, *extra_columns: str) -> list[object]:
    """Show the sender's address rather than the display name, which anyone can spoof."""
    warning = [row.warning] if row.warning else []
    return [
        row.id,
        format_short_time(row.received),
        *extra_columns,
        row.sender,
        row.subject,
        *warning,
    ]


def format_verdict(row: MessageRow) -> str:
    score_source = (
        format_percent(row.probability)
        if row.verdict_source is VerdictSource.CLASSIFIER
        else row.verdict_source
    )
    return f"{row.verdict} ({score_source})"


def serialize_move(entry: HistoryEntry) -> JsonObject:
    """Return the JSON for a move. It contains no message content."""
    return {
        "id": entry.message.id,
        "at": format_iso_time(entry.moved_at),
        "account": entry.address,
        "to_junk": entry.to_junk,
        "from": entry.source or None,
        "to": entry.target,
        "reason": entry.reason,
        "why": format_move_reason(entry),
        "probability": entry.probability,
    }


def format_move_reason(entry: HistoryEntry) -> str:
    if entry.reason is not MoveReason.AUTO_JUNKED:
        return f"{_MOVE_REASON_TEXTS[entry.reason]}{entry.rule and f' ({entry.rule})'}"
    if entry.rule:
        return entry.rule
    return _AUTO_JUNK_REASON_TEXTS.get(
        entry.verdict_source, f"it scored {format_percent(entry.probability)}"
    )
