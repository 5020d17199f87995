"""Formats the engine's values as translated, user-facing text."""

from decimal import Decimal

from PySide6.QtCore import QDate, QDateTime, QLocale

from chaffinch_desktop.app.resources import localize, tr
from chaffinch_desktop.plain_text import sanitize_line
from chaffinch_engine.types.bulk_senders import BulkSender
from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.messages import FolderCategory, MessageRow
from chaffinch_engine.types.moves import AUTO_UNJUNK_REASONS, MoveReason
from chaffinch_engine.types.status import Activity, Status

_MAX_NAME_LENGTH = 80


def format_app_name(demo: bool) -> str:
    return tr("Chaffinch (demo)") if demo else "Chaffinch"


def format_activity(state: Activity) -> str:
    return {
        Activity.STOPPED: tr("Not watching"),
        Activity.WATCHING: tr("Watching"),
        Activity.CONNECTING: tr("Connecting"),
        Activity.LEARNING: tr("Learning"),
        Activity.PAUSED: tr("Paused"),
        Activity.OFFLINE: tr("Offline"),
        Activity.ACTION_REQUIRED: tr("Needs you"),
    }[state]


def get_activity_icon_name(state: Activity) -> str:
    icon_aliases = {
        Activity.STOPPED: Activity.ACTION_REQUIRED,
        Activity.CONNECTING: Activity.OFFLINE,
    }
    return f"state-{icon_aliases.get(state, state)}"


def format_pause_action(is_paused: bool) -> str:
    return tr("Resume") if is_paused else tr("Pause")


def format_expect_action(expecting_until: float | None) -> str:
    if expecting_until:
        return tr("Stop expecting a message (until {0})").format(
            format_time_of_day(expecting_until)
        )
    return tr("I’m expecting a message")


def get_overall_activity(status: Status) -> Activity:
    return get_effective_activity(status.activity, status)


def get_effective_activity(state: Activity, status: Status) -> Activity:
    """Return LEARNING instead of WATCHING while the model is not ready to move messages."""
    return Activity.LEARNING if state is Activity.WATCHING and not status.is_ready else state


def format_moved_today(status: Status) -> str:
    return tr("Caught today: {0}").format(format_integer(status.moved_today))


def format_training_shortfall(status: Status) -> str:
    """Describe the examples that are still needed. Empty once both classes have enough."""
    shortfalls = []
    if status.spam_needed:
        shortfalls.append(tr("%Ln more spam message(s)", "", status.spam_needed))
    if status.ham_needed:
        shortfalls.append(tr("%Ln more good message(s)", "", status.ham_needed))
    if not shortfalls:
        return ""
    text = tr("Chaffinch moves no spam until it has seen {0}.").format(format_list(shortfalls))
    if status.spam_needed:
        return text + " " + tr("Move spam to Junk as it comes, here or in your mail program.")
    return text + " " + tr("Mark some as “Not spam”, or choose more folders in Settings.")


def format_list(items: list[str]) -> str:
    return QLocale().createSeparatedList(items)


def format_progress(completed: int, total: int) -> str:
    if not total:
        return tr("Getting ready…")
    if completed >= total:
        return tr("Nearly done…")
    return tr("Read {0} of {1} messages.").format(format_integer(completed), format_integer(total))


def format_verdict(value: Verdict) -> str:
    return {Verdict.SPAM: tr("Spam"), Verdict.UNSURE: tr("Unsure"), Verdict.HAM: tr("Good")}[value]


def format_stranger_verdict() -> str:
    return tr("Not spam-like")


def format_score(probability: float) -> str:
    """Round down, so that a score below the threshold never appears to reach it."""
    per_mille = min(int(Decimal(str(probability)) * 1000), 999)
    return format_percent((per_mille if per_mille >= 900 else per_mille // 10 * 10) / 1000)


def format_percent(probability: float) -> str:
    return tr("{0}%").format(QLocale().toString(probability * 100, "g", 8))


def format_integer(value: int) -> str:
    return QLocale().toString(value)


def format_sender(row: MessageRow) -> str:
    return row.sender_name or row.sender or tr("(no sender)")


def format_full_sender(row: MessageRow) -> str:
    return f"{row.sender_name} <{row.sender}>" if row.sender_name else format_sender(row)


def format_bulk_sender(sender: BulkSender) -> str:
    return sanitize_line((sender.name or sender.key)[:_MAX_NAME_LENGTH])


def format_warning(text: str) -> str:
    return f"⚠ {localize(text)}"


def format_subject(row: MessageRow) -> str:
    return row.subject or tr("(no subject)")


def format_outcome(row: MessageRow) -> str:
    if row.is_move_pending:
        return tr("Waiting to move")
    if row.folder_category is FolderCategory.OTHER:
        return tr("Filed or deleted") if row.address else tr("Not in a mailbox")
    if row.last_move is MoveReason.AUTO_JUNKED and row.folder_category is FolderCategory.JUNK:
        return tr("Moved to Junk")
    if row.last_move in (
        MoveReason.MARKED_SPAM,
        MoveReason.FOUND_SPAM,
        MoveReason.JUNKED_EXTERNALLY,
        MoveReason.CLEARED,
    ):
        return (
            tr("You junked it")
            if row.folder_category is FolderCategory.JUNK
            else _format_location(row)
        )
    if row.last_move in (MoveReason.MARKED_HAM, MoveReason.UNJUNKED_EXTERNALLY):
        return (
            tr("You rescued it")
            if row.folder_category is FolderCategory.INBOX
            else _format_location(row)
        )
    if row.last_move in AUTO_UNJUNK_REASONS:
        return (
            tr("Back from Junk")
            if row.folder_category is FolderCategory.INBOX
            else _format_location(row)
        )
    return _format_location(row)


def get_widest_outcome_texts() -> list[str]:
    return [
        tr("Waiting to move"),
        tr("Check the sender"),
        format_spam_score(1),
        *get_verdict_source_texts().values(),
    ]


def format_verdict_source(row: MessageRow) -> str:
    """Show the score only if it decided: beside a rule's verdict it could look contradictory."""
    if is_unsure_with_warning(row):
        return tr("Check the sender")
    if row.verdict_source is VerdictSource.CLASSIFIER:
        return "" if row.verdict is Verdict.HAM else format_spam_score(row.probability)
    return get_verdict_source_texts()[row.verdict_source]


def is_unsure_with_warning(row: MessageRow) -> bool:
    """Return whether a warning should replace the score, which would be falsely reassuring."""
    return bool(row.warning) and row.verdict is Verdict.UNSURE


def format_spam_score(probability: float | None) -> str:
    return "" if probability is None else tr("Spam score {0}").format(format_score(probability))


def get_verdict_source_texts() -> dict[VerdictSource, str]:
    return {
        VerdictSource.NOT_READY: tr("Not judged yet"),
        VerdictSource.RULE: tr("By your rule"),
        VerdictSource.CORRESPONDENT: tr("You wrote to them"),
        VerdictSource.CONTACT: tr("In your contacts"),
        VerdictSource.THREAD: tr("A reply to you"),
        VerdictSource.FORGED: tr("Failed sender check"),
        VerdictSource.JUNKED: tr("You junk these"),
        VerdictSource.UNSUBSCRIBED: tr("Unwanted mailing"),
        VerdictSource.USER: tr("You decided"),
        VerdictSource.UNREADABLE: tr("Unreadable"),
    }


def _format_location(row: MessageRow) -> str:
    return (
        tr("In Junk")
        if row.folder_category is FolderCategory.JUNK
        else tr("In {0}").format(format_folder(row.folder))
    )


def format_folder(name: str) -> str:
    return tr("Inbox") if name.upper() == "INBOX" else name


def format_short_time(timestamp: float) -> str:
    date_time, today = QDateTime.fromSecsSinceEpoch(int(timestamp)), QDate.currentDate()
    if date_time.date() == today:
        return format_time_of_day(timestamp)
    if 0 < date_time.date().daysTo(today) < 300:
        return format_short_date(date_time.date())
    return QLocale().toString(date_time.date(), tr("MMM yyyy"))


def format_time_of_day(timestamp: float) -> str:
    date_time = QDateTime.fromSecsSinceEpoch(int(timestamp))
    return QLocale().toString(date_time.time(), QLocale.FormatType.ShortFormat)


def format_short_date(day: QDate) -> str:
    return QLocale().toString(day, tr("d MMM"))


def format_full_time(timestamp: float) -> str:
    date_time = QDateTime.fromSecsSinceEpoch(int(timestamp))
    day = QLocale().toString(date_time.date(), tr("d MMM yyyy"))
    return f"{day}, {format_time_of_day(timestamp)}"
