"""`sync` and `watch`. Their output often goes to a log, so it contains no message content."""

import queue
import signal
from collections.abc import Sequence
from contextlib import suppress

import click

from chaffinch_desktop.cli.output import (
    JsonObject,
    format_count,
    format_move_reason,
    json_option,
    print_json,
    serialize_move,
)
from chaffinch_desktop.cli.status import (
    format_pending_relabel_line,
    format_readiness_line,
    print_account_warnings,
    print_required_actions,
    serialize_status,
)
from chaffinch_desktop.cli.terminal import open_service, print_error, print_line, show_progress
from chaffinch_engine.service import Service
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.events import (
    Event,
    FalsePositivesSuspected,
    RaisedWarning,
    WarningsRaised,
)
from chaffinch_engine.types.insights import HistoryEntry
from chaffinch_engine.types.moves import FILING_REASONS, MoveReason
from chaffinch_engine.types.status import Status

_SIGNAL_POLL_INTERVAL_SECONDS = 2.0  # Windows delivers Ctrl+C only between waits
_EXTERNAL_MOVE_REASONS = (MoveReason.JUNKED_EXTERNALLY, MoveReason.UNJUNKED_EXTERNALLY)
_CLEANUP_REASONS = (MoveReason.CLEARED, MoveReason.UNCLEARED)  # too many to print one per line


@click.command("sync")
@json_option
@click.pass_context
def sync_once(context: click.Context, as_json: bool) -> None:
    """One pass: first training if due, learn from your moves, filter new mail."""
    service = _open_service_with_accounts()
    read_new_moves = service.insights.follow_history()
    with show_progress("Learning") as report_progress:
        results = service.sync(report_progress)
    own_moves, status, data = _exclude_external_moves(read_new_moves()), service.get_status(), []
    for result in results:
        moves = [move for move in own_moves if move.address == result.address]
        suspect_ids = [
            message_id
            for event in result.events
            if isinstance(event, FalsePositivesSuspected)
            for message_id in event.message_ids
        ]
        warnings = [
            warning
            for event in result.events
            if isinstance(event, WarningsRaised)
            for warning in event.warnings
        ]
        if as_json:
            data.append(
                {
                    "account": result.address,
                    "moves": [*map(serialize_move, moves)],
                    "worth_a_look": suspect_ids,
                    "warnings": [*map(_serialize_warning, warnings)],
                    "trouble": result.error and str(result.error),
                }
            )
        else:
            _print_moves(result.address, moves, print_zero_count=not result.error)
            _print_suspected_false_positives(result.address, suspect_ids)
            _print_warnings(result.address, warnings)
        if result.error:
            print_error(result.error, account_address=result.address)
    if as_json:
        print_json(data)
    if status.error:
        print_error(status.error)
    if status.error or any(result.error for result in results):
        context.exit(1)
    if not as_json:
        for account in status.accounts:
            print_account_warnings(account)
        print_required_actions(status)


@click.command("watch")
@json_option
def watch_accounts(as_json: bool) -> None:
    """Do what the tray app does, without a window, until stopped."""
    service = _open_service_with_accounts()
    events: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
    for signal_id in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_id, lambda *_: events.put(None))
    log = _JsonReporter(service) if as_json else _TextReporter(service)
    service.subscribe(events.put)
    service.start()
    batch: list[Event | None] = []
    while None not in batch:
        # Filtering continues after a broken output pipe or a temporary disk error.
        with suppress(queue.Empty, OSError, ChaffinchError):
            batch = [events.get(timeout=_SIGNAL_POLL_INTERVAL_SECONDS)]
            batch += [events.get() for _ in range(events.qsize())]
            for event in batch:
                if isinstance(event, WarningsRaised):
                    log.report_warnings(event)
            log.report_changes(
                [event for event in batch if isinstance(event, FalsePositivesSuspected)]
            )


class _TextReporter:
    """Prints every move, and every status value when it changes."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._read_new_moves = service.insights.follow_history()
        self._reported_states: dict[str, object] = {}

    def report_changes(self, suspect_events: Sequence[FalsePositivesSuspected]) -> None:
        self._report_messages(_exclude_external_moves(self._read_new_moves()), suspect_events)
        self._report_status(self._service.get_status())

    def report_warnings(self, event: WarningsRaised) -> None:
        _print_warnings(event.address, event.warnings)

    def _report_messages(
        self, moves: list[HistoryEntry], suspect_events: Sequence[FalsePositivesSuspected]
    ) -> None:
        for address in dict.fromkeys(move.address for move in moves):
            _print_moves(address, [move for move in moves if move.address == address])
        for event in suspect_events:
            _print_suspected_false_positives(event.address, event.message_ids)

    def _report_status(self, status: Status) -> None:
        for account in status.accounts:
            if self._update_state(account.address, str(account.error or account.activity)):
                if account.error:
                    print_error(account.error, account_address=account.address)
                else:
                    print_line(f"{account.address}: {account.activity}")
            if self._update_state(f"notes on {account.address}", account.folder_warnings):
                print_account_warnings(account)
        if self._update_state("trouble", str(status.error)) and status.error:
            print_error(status.error)
        readiness = (
            format_readiness_line(status)
            if any(account.is_backfilled for account in status.accounts)
            else ""
        )
        for key, line in (
            ("ready", readiness),
            (
                "held",
                status.pending_relabel and format_pending_relabel_line(status.pending_relabel),
            ),
        ):
            if self._update_state(key, line) and line:
                print_line(line)

    def _update_state(self, key: str, state: object) -> bool:
        """Store `state` under `key` and return whether it changed."""
        previous_state, self._reported_states[key] = self._reported_states.get(key), state
        return state != previous_state


class _JsonReporter(_TextReporter):
    def report_warnings(self, event: WarningsRaised) -> None:
        for warning in event.warnings:
            data = {"event": "warning", "account": event.address} | _serialize_warning(warning)
            print_json(data, on_one_line=True)

    def _report_messages(
        self, moves: list[HistoryEntry], suspect_events: Sequence[FalsePositivesSuspected]
    ) -> None:
        for move in moves:
            print_json({"event": "move"} | serialize_move(move), on_one_line=True)
        for event in suspect_events:
            data = {"event": "worth-a-look", "account": event.address, "ids": event.message_ids}
            print_json(data, on_one_line=True)

    def _report_status(self, status: Status) -> None:
        data = serialize_status(status, self._service)
        accounts = [account | {"last_checked": None} for account in data["accounts"]]
        if self._update_state(
            "status", data | {"accounts": accounts, "learned": 0, "moved_today": 0}
        ):
            print_json({"event": "status"} | data, on_one_line=True)


def _open_service_with_accounts() -> Service:
    service = open_service()
    if not service.accounts.get_all():
        raise ChaffinchError(
            "There is no account yet.", "Add one with `chaffinch account add ADDRESS`."
        )
    return service


def _exclude_external_moves(moves: list[HistoryEntry]) -> list[HistoryEntry]:
    return [move for move in moves if move.reason not in _EXTERNAL_MOVE_REASONS]


def _print_moves(
    address: str, moves: list[HistoryEntry], *, print_zero_count: bool = False
) -> None:
    moves_by_direction: dict[str, list[HistoryEntry]] = {"to Junk": [], "out of Junk": []}
    for move in moves:
        non_junk = f"to {move.target}" if move.reason in FILING_REASONS else "out of Junk"
        moves_by_direction.setdefault("to Junk" if move.to_junk else non_junk, []).append(move)
    for direction, matching_moves in moves_by_direction.items():
        if matching_moves or (direction == "to Junk" and print_zero_count):
            print_line(f"{address}: moved {len(matching_moves)} {direction}.")
        for move in matching_moves:
            if move.reason not in _CLEANUP_REASONS:
                print_line(f"  message {move.message.id}: {format_move_reason(move)}")


def _print_suspected_false_positives(address: str, message_ids: Sequence[int]) -> None:
    if message_ids:
        id_list = " ".join(map(str, message_ids))
        print_line(f"{address}: {format_count(len(message_ids))} in Junk worth a look: {id_list}")


def _print_warnings(address: str, warnings: Sequence[RaisedWarning]) -> None:
    for warning in warnings:
        print_line(
            f"{address}: warning for message {warning.message_id}: {_format_causes(warning)}"
        )


def _serialize_warning(warning: RaisedWarning) -> JsonObject:
    return {
        "id": warning.message_id,
        "causes": warning.codes,
        "why": _format_causes(warning),
        "in_junk": warning.is_in_junk,
    }


def _format_causes(warning: RaisedWarning) -> str:
    return "; ".join(code.description for code in warning.codes)
