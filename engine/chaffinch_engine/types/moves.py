"""Why a message was moved, and by whom. The values are stored."""

from enum import StrEnum


class MoveReason(StrEnum):
    AUTO_JUNKED = "caught"  # moved to Junk automatically
    REVERTED = "taken-back"  # auto-junked, then reclassified as ham
    RESTORED = "brought-back"  # junked by the provider, and has a `RestoreReason`
    MARKED_SPAM = "marked-spam"  # by the user, in Chaffinch
    FOUND_SPAM = "found-spam"  # old spam in the Inbox; the user confirmed the move
    MARKED_HAM = "marked-good"
    CLEARED = "cleared"  # by the user, to the archive (to Junk before format 4); not a label
    UNCLEARED = "uncleared"  # the user undid CLEARED
    READ_LATER = "read-later"  # filed automatically, as the user chose for its sender
    UNDONE = "undone"
    JUNKED_EXTERNALLY = "junked-elsewhere"  # by the user, in a mail client
    UNJUNKED_EXTERNALLY = "rescued-elsewhere"


AUTO_UNJUNK_REASONS = (MoveReason.REVERTED, MoveReason.RESTORED)
# Not requested by the user.
AUTOMATIC_MOVE_REASONS = (MoveReason.AUTO_JUNKED, MoveReason.READ_LATER, *AUTO_UNJUNK_REASONS)
FILING_REASONS = (MoveReason.CLEARED, MoveReason.UNCLEARED, MoveReason.READ_LATER)


class JunkActor(StrEnum):
    """Who put a message in Junk."""

    PROVIDER = "provider"
    CHAFFINCH = "chaffinch"  # on this computer or another
    USER = "user"
    SENDER_CLEANUP = "clearing"  # the user, by clearing a sender's mail from the Inbox
