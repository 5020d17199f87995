"""The session and connection interfaces that `sync` depends on."""

from collections.abc import Collection, Sequence
from typing import Protocol

from chaffinch_engine.imap.fetch_items import FetchItem
from chaffinch_engine.imap.folder_responses import FolderStatus
from chaffinch_engine.imap.folders import ListedFolder
from chaffinch_engine.imap.session import SelectedFolder


class MailSession(Protocol):
    """Implemented by the IMAP session and by the simulation's in-memory fake."""

    can_move: bool  # False: `move` uses COPY, then `delete_originals`
    page_size: int  # maximum message count per command
    selected_folder: SelectedFolder | None
    # Since `reset_download_results`: UIDs downloaded and not \Deleted, and error text by UID.
    downloaded_uids: set[int]
    download_errors: dict[int, str]

    @property
    def message_count(self) -> int:
        """The number of messages in the selected folder."""

    def list_folders(self) -> list[ListedFolder]:
        """Return all folders, always including INBOX."""

    def create_folder(self, name: str) -> None:
        """Create the folder with the full path `name`, unless it exists, and subscribe to it.

        Raise `CommandRejectedError` if the server refuses CREATE. Ignore a refused SUBSCRIBE.
        """

    def append_message(self, folder: str, raw_message: bytes, keywords: Sequence[str] = ()) -> None:
        """Add `raw_message`, which has CRLF line endings, to `folder`.

        It gets those `keywords` that PERMANENTFLAGS of the selected folder allows.
        """

    def get_folder_statuses(self, names: Collection[str]) -> dict[str, FolderStatus]:
        """Return STATUS by name, omitting the selected folder and any without a response."""

    def select(self, name: str, *, writable: bool) -> SelectedFolder:
        """Run SELECT if `writable`, else EXAMINE."""

    def consume_updates(self) -> bool | None:
        """Directly after IDLE, return whether the selected folder changed.

        None means unknown: the caller must select the folder again.
        """

    def fetch_by_sequence(self, first: int, last: int) -> list[FetchItem]:
        """Fetch UID and flags for sequence numbers `first` to `last`, inclusive.

        This needs neither SEARCH nor UIDNEXT. Sequence numbers stay valid between these calls.
        """

    def fetch_flags(self, uids: Collection[int]) -> list[FetchItem]:
        """Fetch the flags of those `uids` that still exist."""

    def fetch_message_prefixes(self, uids: Collection[int], size: int) -> list[FetchItem]:
        """Fetch flags, INTERNALDATE and the first `size` bytes of each message."""

    def fetch_headers(self, uids: Collection[int], names: Sequence[str]) -> list[FetchItem]:
        """Fetch flags, INTERNALDATE and the header fields in `names`."""

    def fetch_headers_by_sequence(
        self, first: int, last: int, names: Sequence[str]
    ) -> list[FetchItem]:
        """Like `fetch_headers`, in one command however sparse the UIDs are."""

    def fetch_body_prefixes(self, uids: Collection[int], size: int) -> dict[int, bytes]:
        """Return the first `size` bytes after the header section, by UID. Some may be missing."""

    def reset_download_results(self) -> None:
        """Clear `downloaded_uids` and `download_errors`."""

    def find_recent_deleted_uids(self, *, skip_search: bool) -> list[int]:
        """Return UIDs flagged \\Deleted among the newest `page_size` messages, to bound the cost.

        `skip_search` fetches their flags even if SEARCH would report no match.
        """

    def update_keywords(
        self, uids: Collection[int], add: Sequence[str] = (), remove: Sequence[str] = ()
    ) -> None:
        """Store keywords that PERMANENTFLAGS allows. They are optional, so ignore a refusal."""

    def move(self, uids: Collection[int], target: str) -> None:
        """Move `uids` from the selected folder to `target`."""

    def delete_originals(self, uids: Collection[int]) -> None:
        """Complete a move by COPY. Without UIDPLUS, `uids` are flagged \\Deleted but remain."""

    def delete_duplicates(self, uids: Collection[int], retained_uid: int) -> bool:
        """Flag `uids` \\Deleted, and expunge them only if `retained_uid` then still exists.

        Otherwise clear the flag and return False.
        """


class MailConnections(Protocol):
    """Implemented by `Connections` and by the simulation's in-memory fake."""

    @property
    def inbox(self) -> MailSession: ...

    @property
    def other(self) -> MailSession:
        """The session for all folders but INBOX. It may be the same object as `inbox`."""

    @property
    def bytes_received(self) -> int: ...

    def get_session(self, folder: str) -> MailSession: ...
