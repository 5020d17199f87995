"""The reasons for a verdict or a move, as sentences."""

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.resources import localize, tr
from chaffinch_engine.service import Service
from chaffinch_engine.types.classification import FeatureContribution, FeatureType, VerdictSource
from chaffinch_engine.types.insights import HistoryEntry
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.messages import FolderCategory, MessageDetail, MessageRow
from chaffinch_engine.types.moves import MoveReason


def get_sender_sentences(detail: MessageDetail) -> tuple[str, ...]:
    return detail.explanation.sender_summary if detail.explanation else ()


def explain_verdict(row: MessageRow, service: Service) -> list[str]:
    threshold = service.accounts.get_threshold(row.address)
    return [_explain_verdict_source(row, threshold), *_explain_location(row, service)]


def _explain_verdict_source(row: MessageRow, threshold: float) -> str:
    if formatting.is_unsure_with_warning(row):
        return tr(
            "It may not be what it seems, though a warning alone moves nothing. If it asks for "
            "money or a password, ask the sender in a way you have used before."
        )
    if row.verdict_source.is_score and row.probability is not None:
        if row.verdict is Verdict.HAM and not row.is_known_ham:
            return tr("It does not read like spam, but scams are written that way too.")
        return _explain_score(row.verdict, row.probability, threshold)
    if row.verdict_source.is_relationship and row.verdict is Verdict.UNSURE:
        return tr("It reads like spam, but you know the sender, so it is not moved.")
    if row.verdict is Verdict.SPAM:
        user_text = tr("You said that this is spam.")
        rule_text = tr("Your rule blocks mail when {0}.")
    else:
        user_text = tr("You said that this is not spam, so Chaffinch will never move it to Junk.")
        rule_text = tr("Your rule allows mail when {0}.")
    return {
        VerdictSource.USER: user_text,
        VerdictSource.RULE: rule_text.format(localize(row.rule)),
        VerdictSource.CORRESPONDENT: tr("Mail from people you have written to counts as good."),
        VerdictSource.CONTACT: tr("Mail from people in your address book counts as good."),
        VerdictSource.THREAD: tr("An answer to a message that you sent counts as good."),
        VerdictSource.UNSUBSCRIBED: tr("{0}, so it belongs in Junk.").format(
            capitalize_first(row.rule)
        ),
        VerdictSource.UNREADABLE: tr("Chaffinch could not read this message, so it left it alone."),
    }.get(row.verdict_source, tr("Chaffinch has not yet seen enough of your mail to judge."))


def format_contribution(contribution: FeatureContribution) -> str:
    if contribution.feature_type is FeatureType.PRETRAINED:
        if contribution.weight > 0:
            return tr("It reads like common spam")
        return tr("It reads like an ordinary receipt or letter")
    templates = {
        FeatureType.SENDER: tr("It is from {0}"),
        FeatureType.LINK: tr("It links to {0}"),
        FeatureType.ATTACHMENT: tr("The attachment {0}"),
    }
    return templates.get(contribution.feature_type, "{0}").format(localize(contribution.text))


def explain_move(entry: HistoryEntry) -> tuple[str, str]:
    """Return (action, reason) texts for a history entry."""
    target = formatting.format_folder(entry.target)
    return {
        MoveReason.AUTO_JUNKED: (tr("Chaffinch moved it to Junk"), _explain_auto_junk(entry)),
        MoveReason.REVERTED: (
            tr("Chaffinch took it back out of Junk"),
            tr("It turned out to be good mail"),
        ),
        MoveReason.RESTORED: (
            tr("Chaffinch brought it back from Junk"),
            capitalize_first(entry.rule) or tr("Your provider had put it there"),
        ),
        MoveReason.MARKED_SPAM: (tr("You marked it as spam"), ""),
        MoveReason.FOUND_SPAM: (tr("You moved the spam that was found in your Inbox"), ""),
        MoveReason.MARKED_HAM: (tr("You marked it as not spam"), ""),
        MoveReason.CLEARED: (
            tr("You cleared it from your Inbox"),
            tr("Moved to {0}").format(target),
        ),
        MoveReason.UNCLEARED: (tr("You undid a clean-up"), tr("Back to {0}").format(target)),
        MoveReason.READ_LATER: (
            tr("Chaffinch filed it in {0}").format(target),
            tr("You read this sender’s mailings later"),
        ),
        MoveReason.UNDONE: (tr("You undid a move"), tr("Back to {0}").format(target)),
        MoveReason.JUNKED_EXTERNALLY: (tr("You moved it to Junk"), tr("In a mail program")),
        MoveReason.UNJUNKED_EXTERNALLY: (tr("You took it out of Junk"), tr("In a mail program")),
    }[entry.reason]


def _explain_auto_junk(entry: HistoryEntry) -> str:
    if entry.verdict_source is VerdictSource.UNSUBSCRIBED:
        return capitalize_first(entry.rule)
    if entry.rule:
        return tr("Your rule: {0}").format(localize(entry.rule))
    if entry.verdict_source in (None, VerdictSource.CLASSIFIER):
        return formatting.format_spam_score(entry.probability)
    return formatting.get_verdict_source_texts()[entry.verdict_source]


def capitalize_first(text: str) -> str:
    text = localize(text)
    return text[:1].upper() + text[1:]


def _explain_score(verdict: Verdict, probability: float, threshold: float) -> str:
    return {
        Verdict.SPAM: tr("It looks like spam: it scores {0}, and your threshold is {1}."),
        Verdict.UNSURE: tr("It could be either, so it is not moved. Its spam score is {0}."),
        Verdict.HAM: tr("It looks like good mail: its spam score is only {0}."),
    }[verdict].format(formatting.format_score(probability), formatting.format_percent(threshold))


def _explain_location(row: MessageRow, service: Service) -> list[str]:
    if row.is_move_pending:
        return []
    if row.folder_category is FolderCategory.INBOX and row.verdict is Verdict.SPAM:
        if any(
            account.watch_only
            for account in service.accounts.get_all()
            if account.address == row.address
        ):
            return [tr("It was left in place, as this account is set to “Move nothing”.")]
        if row.verdict_source.is_score and service.settings.get_expecting_until():
            return [tr("It is left in place while you are expecting a message.")]
        return [tr("It was left in place: Chaffinch moves mail only as it arrives, and if unread.")]
    if row.folder_category is FolderCategory.INBOX and row.last_move is MoveReason.RESTORED:
        return [tr("Your provider had put it in Junk, and Chaffinch brought it back.")]
    if row.folder_category is FolderCategory.INBOX and row.last_move is MoveReason.REVERTED:
        return [tr("Chaffinch had moved it to Junk by mistake, and has taken it back.")]
    if row.folder_category is FolderCategory.JUNK and row.last_move is None:
        return [tr("Chaffinch did not move it: it was already in Junk.")]
    return []
