"""The state of a message's warning in one account."""

from enum import StrEnum
from typing import NamedTuple

# Older mail causes no notification, and is in neither the tray's count nor a digest.
MAX_REPORTED_AGE_SECONDS = 7 * 86_400


class WarningState(StrEnum):
    """The values are stored."""

    ACTIVE = "active"
    UNMARKED = "unmarked"  # active in a watch-only account, so no keyword is set
    WITHDRAWN = "withdrawn"  # the warning no longer applies, as after allowing the sender
    GENUINE = "genuine"  # the user labelled this message as ham
    DISMISSED = "dismissed"  # another computer or a mail client removed the keyword


class WarningRecord(NamedTuple):
    message_id: int
    state: WarningState | None  # None until the server's flags have been checked
    had_warning: bool  # False if it is recorded only because the user labelled it as ham
    needs_notification: bool
    is_recent: bool
    is_in_junk: bool
    is_in_watched_folder: bool
