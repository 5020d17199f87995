"""`history`, `statistics` and `outlook`: the move log, daily counts and accuracy estimate."""

import click

from chaffinch_desktop.cli import output
from chaffinch_desktop.cli.output import account_option, json_option
from chaffinch_desktop.cli.terminal import open_service
from chaffinch_engine.types.insights import DailyMoveCounts

_COUNT_DESCRIPTIONS = {  # by JSON key
    "caught": "Spam caught",
    "missed": "Spam that you had to move",
    "rescued": "Chaffinch's mistakes that you put right",
    "taken_back": "Chaffinch's mistakes that it put right",
    "misfiled": "Your provider's mistakes that you put right",
    "brought_back": "Your provider's mistakes that Chaffinch put right",
    "by_rule": "Moved by a rule or after unsubscribing",
}


@click.command("history")
@output.words_argument
@account_option
@output.limit_option
@json_option
def list_history(words: tuple[str, ...], account: str, limit: int, as_json: bool) -> None:
    """List the moves, newest first, and why each was made.

    WORDS are sought in sender and subject.
    """
    entries = open_service().insights.get_history(limit, text=" ".join(words), address=account)
    output.print_table(
        as_json,
        [
            output.serialize_move(entry) | {"message": output.serialize_message(entry.message)}
            for entry in entries
        ],
        [
            (
                entry.message.id,
                output.format_short_time(entry.moved_at),
                entry.address,
                f"to {entry.target}",
                output.format_move_reason(entry),
                entry.message.sender,
                entry.message.subject,
            )
            for entry in entries
        ],
        "No such moves.",
    )


@click.command("statistics")
@click.option(
    "--days", metavar="N", type=click.IntRange(1, 3660), default=30, help="30 unless given."
)
@json_option
def show_statistics(days: int, as_json: bool) -> None:
    """Count the spam caught and missed, and whose the mistakes were."""
    daily_counts = open_service().insights.get_daily_counts(days)
    rows = [_serialize_day_counts(counts) for counts in daily_counts]
    totals = {key: sum(row[key] for row in rows) for key in _COUNT_DESCRIPTIONS}
    output.print_result(
        as_json,
        {"total": totals, "days": rows},
        f"Since {daily_counts[0].day}:",
        *(f"{count:>7}  {_COUNT_DESCRIPTIONS[key]}" for key, count in totals.items()),
    )


def _serialize_day_counts(counts: DailyMoveCounts) -> output.JsonObject:
    return {
        "day": str(counts.day),
        "caught": counts.auto_junked,
        "missed": counts.false_negatives,
        "rescued": counts.false_positives,
        "taken_back": counts.reverted,
        "misfiled": counts.provider_false_positives,
        "brought_back": counts.restored,
        "by_rule": counts.by_rule,
    }


@click.command("outlook")
@account_option
@json_option
def show_accuracy_estimate(account: str, as_json: bool) -> None:
    """Say what to expect from your mailbox, and what would help most."""
    estimate = open_service().insights.estimate_accuracy(account)
    data = {
        "ready": estimate.is_ready,
        "spam": {"tried": estimate.spam_count, "moved": estimate.true_positive_count},
        "ham": {"tried": estimate.ham_count, "moved": estimate.false_positive_count},
        "catch_rate": estimate.recall,
        "advice": estimate.recommendation,
        "folders": [
            {
                "account": folder.address,
                "name": folder.name,
                "spam": folder.spam_count,
                "ham": folder.ham_count,
            }
            for folder in estimate.folders
        ],
    }
    output.print_result(
        as_json,
        data,
        estimate.summary,
        estimate.recommendation_text,
        *(
            f"Learned from {folder.name} of {folder.address}: "
            f"{folder.spam_count} spam, {folder.ham_count} good"
            for folder in estimate.folders
        ),
    )
