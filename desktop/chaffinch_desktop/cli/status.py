"""`status`, and the status lines that other commands also print."""

import click

from chaffinch_desktop.cli.output import (
    JsonObject,
    format_count,
    format_iso_time,
    json_option,
    print_json,
)
from chaffinch_desktop.cli.settings import format_expecting_line
from chaffinch_desktop.cli.terminal import open_service, print_line
from chaffinch_engine.service import Service
from chaffinch_engine.types.accounts import Account
from chaffinch_engine.types.status import AccountStatus, PendingRelabel, Status


@click.command("status")
@json_option
def show_status(as_json: bool) -> None:
    """Show the accounts, what has been learned, and what needs you."""
    service = open_service()
    status = service.get_status()
    if as_json:
        print_json(
            serialize_status(status, service)
            | {"probably_good": service.false_positives.get_badge_count()}
            | {"warnings": len(service.reports.get_warned_ids())}
        )
        return
    print_line(f"Threshold: {status.threshold!r}")
    for address, threshold in service.accounts.get_threshold_overrides().items():
        print_line(f"Threshold for {address}: {threshold!r}")
    print_line(f"Learned: {status.spam_count} spam and {status.ham_count} good messages")
    print_line(f"Moved today: {status.moved_today}")
    for account in status.accounts:
        last_checked = format_iso_time(account.last_synced_at) or "never"
        line = f"{account.address}: {account.activity}, last checked {last_checked}."
        print_line(f"{line} {account.error or ''}".strip())
        print_account_warnings(account)
    if not status.accounts:
        print_line("No accounts yet. Add one with `chaffinch account add ADDRESS`.")
    if status.error:
        print_line(str(status.error))
    if service.settings.get().paused:
        print_line("Paused: nothing is moved until `chaffinch resume`.")
    if until := service.settings.get_expecting_until():
        print_line(format_expecting_line(until))
    if warned_ids := service.reports.get_warned_ids():
        print_line(
            f"With a warning, in the Inbox: {format_count(len(warned_ids))}. "
            f"See `chaffinch show {warned_ids[0]}`."
        )
    if count := service.false_positives.get_badge_count():
        print_line(
            f"Probably good, but in Junk: {format_count(count)}. See `chaffinch close-calls`."
        )
    print_required_actions(status)


def print_required_actions(status: Status) -> None:
    for line in (
        format_readiness_line(status),
        status.pending_relabel and format_pending_relabel_line(status.pending_relabel),
    ):
        if line:
            print_line(line)


def print_account_warnings(account: AccountStatus) -> None:
    for warning in account.folder_warnings:
        print_line(f"{account.address}: {warning}")


def format_readiness_line(status: Status) -> str:
    shortfalls = [
        f"{count} more {description}"
        for count, description in (
            (status.spam_needed, "spam (move some to Junk)"),
            (status.ham_needed, "good messages"),
        )
        if count
    ]
    if shortfalls:
        return f"Nothing is moved yet: the filter needs {' and '.join(shortfalls)}."
    return "" if status.is_ready else "Nothing is moved yet: the filter has still to be built."


def format_pending_relabel_line(pending_relabel: PendingRelabel) -> str:
    return f"{pending_relabel.question} Run `chaffinch answer yes` or `chaffinch answer no`."


def serialize_status(status: Status, service: Service) -> JsonObject:
    accounts = {account.address: account for account in service.accounts.get_all()}
    pending_relabel = status.pending_relabel
    return {
        "threshold": status.threshold,
        "paused": service.settings.get().paused,
        "accounts": [
            _serialize_account(account_status, accounts[account_status.address])
            | {"threshold": service.accounts.get_threshold(account_status.address)}
            for account_status in status.accounts
            if account_status.address in accounts
        ],
        "learned": {"spam": status.spam_count, "ham": status.ham_count},
        "needs": {"spam": status.spam_needed, "ham": status.ham_needed},
        "moved_today": status.moved_today,
        "ready": status.is_ready,
        "trouble": status.error and str(status.error),
        "held": pending_relabel
        and {
            "question": pending_relabel.question,
            "to_junk": pending_relabel.to_junk,
            "ids": pending_relabel.message_ids,
        },
        "expecting_until": format_iso_time(service.settings.get_expecting_until()),
    }


def _serialize_account(account_status: AccountStatus, account: Account) -> JsonObject:
    return {
        "address": account_status.address,
        "host": account.server.host,
        "state": account_status.activity,
        "watch_only": account.watch_only,
        "trained": account_status.is_backfilled,
        "last_checked": format_iso_time(account_status.last_synced_at),
        "notes": account_status.folder_warnings,
        "trouble": account_status.error and str(account_status.error),
    }
