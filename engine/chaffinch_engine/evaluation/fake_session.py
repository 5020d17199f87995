"""An in-memory IMAP server and its sessions, with the members that the sync loop uses."""

import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from chaffinch_engine.imap.fetch_items import FetchItem
from chaffinch_engine.imap.folder_responses import FolderStatus
from chaffinch_engine.imap.folders import INBOX, ListedFolder
from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.imap.session import SelectedFolder
from chaffinch_engine.types.classification import ClassificationResult

JUNK, ARCHIVE, SENT = "Junk", "Archive", "Sent"

_UID_VALIDITY = 1
_HEADER_END = re.compile(rb"(?<=\n)\r?\n")


@dataclass(eq=False, slots=True)
class SimulatedMessage:
    raw: bytes
    folder: str = INBOX  # empty after deletion
    flags: frozenset[str] = frozenset()
    date: float = 0.0
    uid: int = 0
    message_id: int | None = None  # the store's message ID; None before download, or if unreadable
    arrival_result: ClassificationResult | None = None


@dataclass
class _FakeFolder:
    uid_next: int = 1
    uids: list[int] = field(default_factory=list)  # ascending
    messages: dict[int, SimulatedMessage] = field(default_factory=dict)  # by UID

    def get_counts(self) -> FolderStatus:
        return FolderStatus(len(self.uids), self.uid_next, _UID_VALIDITY)


class FakeServer:
    def __init__(self) -> None:
        self.folders_by_name = {name: _FakeFolder() for name in (JUNK, INBOX, ARCHIVE, SENT)}
        # Appended to by sessions, cleared by the reader.
        self.download_log: list[SimulatedMessage] = []

    def append(self, mail: SimulatedMessage) -> None:
        folder = self.folders_by_name[mail.folder]
        mail.uid = folder.uid_next
        folder.uid_next += 1
        folder.uids.append(mail.uid)
        folder.messages[mail.uid] = mail

    def move(self, mail: SimulatedMessage, target: str) -> None:
        """Move `mail` to the folder `target`, or delete it if `target` is empty."""
        source = self.folders_by_name[mail.folder]
        del source.messages[mail.uid], source.uids[bisect_left(source.uids, mail.uid)]
        mail.folder = target
        if target:
            self.append(mail)


class FakeSession(MailSession):
    """A session on a server with MOVE and keywords that never fails."""

    can_move = True
    page_size = 1000

    def __init__(self, server: FakeServer) -> None:
        self._server = server
        self._folder = _FakeFolder()
        self._counts_at_select = self._folder.get_counts()
        self.selected_folder: SelectedFolder | None = None
        self.downloaded_uids: set[int] = set()
        self.download_errors: dict[int, str] = {}

    @property
    def message_count(self) -> int:
        return len(self._folder.uids)

    def list_folders(self) -> list[ListedFolder]:
        return [ListedFolder(name, "/", frozenset()) for name in self._server.folders_by_name]

    def create_folder(self, name: str) -> None:
        self._server.folders_by_name.setdefault(name, _FakeFolder())

    def append_message(self, folder: str, raw_message: bytes, keywords: Sequence[str] = ()) -> None:
        self._server.append(
            SimulatedMessage(raw_message, folder, frozenset(map(str.lower, keywords)))
        )

    def get_folder_statuses(self, names: Collection[str]) -> dict[str, FolderStatus]:
        return {name: self._server.folders_by_name[name].get_counts() for name in names}

    def select(self, name: str, *, writable: bool) -> SelectedFolder:
        self._folder = folder = self._server.folders_by_name[name]
        self._counts_at_select = folder.get_counts()
        self.selected_folder = SelectedFolder(
            name, writable, _UID_VALIDITY, folder.uid_next, frozenset({"\\*"})
        )
        return self.selected_folder

    def consume_updates(self) -> bool | None:
        """Return False if the selected folder is unchanged, else None to request a SELECT."""
        return False if self._folder.get_counts() == self._counts_at_select else None

    def fetch_by_sequence(self, first: int, last: int) -> list[FetchItem]:
        return self.fetch_flags(self._folder.uids[first - 1 : last])

    def fetch_flags(self, uids: Collection[int]) -> list[FetchItem]:
        return [FetchItem(mail.uid, mail.flags) for mail in self._find_messages(uids)]

    def fetch_message_prefixes(self, uids: Collection[int], size: int) -> list[FetchItem]:
        messages = self._find_messages(uids)
        self._server.download_log += [
            mail for mail in messages if mail.uid not in self.downloaded_uids
        ]
        self.downloaded_uids.update(uids)
        return [FetchItem(mail.uid, mail.flags, mail.date, mail.raw[:size]) for mail in messages]

    def fetch_headers(self, uids: Collection[int], names: Sequence[str]) -> list[FetchItem]:
        pattern = re.compile(rb"(?im)^(?:%b):.*\n(?:[ \t].*\n)*" % "|".join(names).encode())
        return [
            FetchItem(mail.uid, mail.flags, mail.date, b"".join(pattern.findall(header)) + b"\r\n")
            for mail in self._find_messages(uids)
            for header in _HEADER_END.split(mail.raw, maxsplit=1)[:1]
        ]

    def fetch_headers_by_sequence(
        self, first: int, last: int, names: Sequence[str]
    ) -> list[FetchItem]:
        return self.fetch_headers(self._folder.uids[first - 1 : last], names)

    def fetch_body_prefixes(self, uids: Collection[int], size: int) -> dict[int, bytes]:
        return {
            mail.uid: body[:size]
            for mail in self._find_messages(uids)
            for body in _HEADER_END.split(mail.raw, maxsplit=1)[1:]
        }

    def reset_download_results(self) -> None:
        self.downloaded_uids = set()

    def find_recent_deleted_uids(self, *, skip_search: bool) -> list[int]:
        return []  # `FakeServer.move` expunges immediately

    def update_keywords(
        self, uids: Collection[int], add: Sequence[str] = (), remove: Sequence[str] = ()
    ) -> None:
        for mail in self._find_messages(uids):
            mail.flags = mail.flags.union(map(str.lower, add)).difference(map(str.lower, remove))

    def move(self, uids: Collection[int], target: str) -> None:
        for mail in self._find_messages(uids):
            self._server.move(mail, target)

    def delete_originals(self, uids: Collection[int]) -> None:
        self.move(uids, "")

    def delete_duplicates(self, uids: Collection[int], retained_uid: int) -> bool:
        self.move(uids, "")
        return True

    def _find_messages(self, uids: Collection[int]) -> list[SimulatedMessage]:
        messages = self._folder.messages
        return [messages[uid] for uid in sorted(uids) if uid in messages]


class FakeConnections:
    """The implementation of `MailConnections` for `FakeServer`."""

    bytes_received = 0  # so that the backfill's download limit does not apply

    def __init__(self, server: FakeServer) -> None:
        self.inbox, self.other = FakeSession(server), FakeSession(server)

    def get_session(self, folder: str) -> FakeSession:
        return self.inbox if folder == INBOX else self.other
