"""IMAP flag predicates, and the keywords that Chaffinch sets."""

from chaffinch_engine.sync.state.report_keywords import has_foreign_phishing_keyword
from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.moves import AUTO_UNJUNK_REASONS, FILING_REASONS, MoveReason
from chaffinch_engine.types.sync_state import Move

SEEN = "\\Seen"
FLAGGED = "\\Flagged"
JUNK = "$Junk"
NOT_JUNK = "$NotJunk"
# These show an instance on another computer that a move is not an explicit label.
AUTO_JUNKED = "ChaffinchCaught"
CLEARED = "ChaffinchCleared"  # unwanted but not necessarily spam, so it yields no label
FOUND = "ChaffinchFound"  # spam that a check of the Inbox found, so not a false negative
RESTORED = "ChaffinchReturned"  # never removed, so no message is restored twice
ARCHIVED = "ChaffinchArchived"  # by a clean-up, so its folder yields no label
FILED = "ChaffinchFiled"  # to read later; never removed, so no message is filed twice
FILING_KEYWORDS = (ARCHIVED, FILED)
CHAFFINCH_KEYWORDS = (AUTO_JUNKED, CLEARED, FOUND, RESTORED, *FILING_KEYWORDS)
JUNK_KEYWORDS = (JUNK, AUTO_JUNKED, CLEARED, FOUND)
LAST_MOVE_KEYWORDS = (*JUNK_KEYWORDS, NOT_JUNK)
_KEYWORDS_BY_FILING_REASON = {
    MoveReason.CLEARED: (ARCHIVED,),
    MoveReason.UNCLEARED: (),
    MoveReason.READ_LATER: (FILED,),
}


def has_any(flags: frozenset[str], *keywords: str) -> bool:
    """Return whether lowercase `flags` contains any of `keywords`."""
    return any(keyword.lower() in flags for keyword in keywords)


def strip_move_keywords(flags: frozenset[str]) -> frozenset[str]:
    """Return `flags` without the keywords that our moves set."""
    return flags - {
        keyword.lower() for keyword in (*LAST_MOVE_KEYWORDS, RESTORED, *FILING_KEYWORDS)
    }


def was_read(flags: frozenset[str]) -> bool:
    return has_any(flags, SEEN, "\\Answered")


def was_handled(flags: frozenset[str]) -> bool:
    """Return whether the user has acted on the message, which prevents an automatic move."""
    # `NonJunk` is excluded because Thunderbird sets it automatically.
    return was_read(flags) or has_any(flags, FLAGGED, NOT_JUNK, "$Forwarded")


def was_junked_by_client(flags: frozenset[str]) -> bool:
    return has_any(flags, JUNK, "Junk") or has_foreign_phishing_keyword(flags)


def is_filing_move(move: Move) -> bool:
    """Return whether `move` neither enters nor leaves Junk."""
    return move.reason in FILING_REASONS and not move.to_junk


def get_stale_keywords(move: Move) -> tuple[str, ...]:
    """Return the keywords to remove before `move`, unless it sets them."""
    if move.reason is MoveReason.UNCLEARED:
        return (ARCHIVED,)
    return () if is_filing_move(move) else LAST_MOVE_KEYWORDS


def get_move_keywords(move: Move, label: Label | None) -> tuple[str, ...]:
    if is_filing_move(move):
        return _KEYWORDS_BY_FILING_REASON[move.reason]
    if move.reason in AUTO_UNJUNK_REASONS:
        return NOT_JUNK, RESTORED
    if move.reason is MoveReason.CLEARED:
        return (CLEARED,)
    if move.verdict_source in (VerdictSource.RULE, VerdictSource.UNSUBSCRIBED):
        return JUNK, AUTO_JUNKED, CLEARED
    if move.undone_reason is MoveReason.FOUND_SPAM and not move.to_junk:
        return (RESTORED,)  # otherwise another computer would label the spam as explicit ham
    if label == Label(move.to_junk, LabelSource.USER):
        if move.reason is MoveReason.FOUND_SPAM:
            return JUNK, FOUND
        return (JUNK if move.to_junk else NOT_JUNK,)
    return (JUNK, AUTO_JUNKED) if move.to_junk else ()
