"""One authenticated connection. It never expunges a whole folder and never sets \\Seen."""

import socket
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import wraps
from itertools import batched
from typing import Concatenate, NamedTuple

from chaffinch_engine.imap.client import Client, suppress_refusal
from chaffinch_engine.imap.errors import (
    CommandRejectedError,
    UnavailableError,
    build_command_error,
    build_login_error,
    is_login_rejection,
    translate_imap_errors,
)
from chaffinch_engine.imap.fetch_items import FetchItem, format_uid_sets, normalize_flags
from chaffinch_engine.imap.folder_responses import (
    FolderNameEncoder,
    FolderStatus,
    parse_list_responses,
    parse_status_responses,
)
from chaffinch_engine.imap.folders import ListedFolder
from chaffinch_engine.imap.transport import Transport
from chaffinch_engine.types.accounts import Account, Security
from chaffinch_engine.types.errors import ServerBusyError
from chaffinch_engine.types.text import Text
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing

_MAX_MESSAGES_PER_COMMAND = 1000
_MAX_BODIES_PER_COMMAND = 200
_MAX_PIPELINED_COMMANDS = 100  # low enough that neither peer's socket buffer fills
# More UNAVAILABLE responses indicate an outage: isolating one message among 200 takes only 9.
_MAX_UNAVAILABLE_RESPONSES = 20
_MAX_SELECTION_AGE_SECONDS = 300.0  # then SELECT is repeated, even if IDLE reported updates
_STATUS_ITEMS = b"(MESSAGES UIDNEXT UIDVALIDITY)"
_DELETED_FLAG = "\\Deleted"


class SelectedFolder(NamedTuple):
    name: str
    writable: bool
    uid_validity: int
    uid_next: int  # 0 if unknown: NetEase omits UIDNEXT
    permanent_flags: frozenset[str]


def _wrap_command[**P, T](
    method: Callable[Concatenate[Session, P], T],
) -> Callable[Concatenate[Session, P], T]:
    """Leave IDLE and discard stale responses before `method`, and translate its errors."""

    @wraps(method)
    def run_command(self: Session, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with translate_imap_errors(self._server):
            self._client.finish_idle()
            self._transport.untagged_responses.clear()
            self._are_updates_complete = False
            return method(self, *args, **kwargs)

    return run_command


class Session:
    """The implementation of `MailSession` for a real server."""

    def __init__(
        self,
        account: Account,
        secret: str,
        timing: Timing = DEFAULT_TIMING,
        name_encoder: FolderNameEncoder | None = None,
    ) -> None:
        self._server = account.server
        self._name_encoder = name_encoder or FolderNameEncoder()
        self._are_updates_complete = False
        self._selected_at = 0.0
        self.selected_folder: SelectedFolder | None = None
        self.downloaded_uids: set[int] = set()
        self.download_errors: dict[int, str] = {}
        with translate_imap_errors(self._server), ExitStack() as on_failure:
            self._transport = Transport(self._server, timing)
            on_failure.callback(self.close)
            if self._server.security is Security.STARTTLS:
                self._transport.start_tls()
            self._client = Client(self._transport, self._name_encoder)
            self._authenticate(account, secret)
            # Servers advertise their full capabilities only after login.
            self._capabilities = {
                name.decode(errors="replace") for name in self._client.capabilities()
            }
            if "ID" in self._capabilities:  # NetEase refuses SELECT until it receives ID
                with suppress_refusal():
                    self._client.id_({"name": "Chaffinch"})
            on_failure.pop_all()
        self.can_idle = "IDLE" in self._capabilities
        self.can_move = "MOVE" in self._capabilities
        self.page_size = _get_page_size(self._capabilities)

    @property
    def message_count(self) -> int:
        return self._transport.message_count

    @property
    def has_pending_updates(self) -> bool:
        """Whether the selected folder has changed since `select` or `consume_updates`."""
        return self._transport.has_pending_updates

    @property
    def bytes_received(self) -> int:
        return self._transport.bytes_received

    @property
    def last_activity_at(self) -> float:
        return self._transport.last_activity_at

    @property
    def socket(self) -> socket.socket:
        return self._transport.sock

    @_wrap_command
    def list_folders(self) -> list[ListedFolder]:
        responses = []
        with self._transport.monitor_flags():
            # Zoho reports special-use attributes only through XLIST.
            if "XLIST" in self._capabilities and "SPECIAL-USE" not in self._capabilities:
                with suppress_refusal():
                    responses = self._client.xlist_folders()
            responses = responses or self._client.list_folders()
        return parse_list_responses(responses, self._name_encoder)

    def create_folder(self, name: str) -> None:
        try:
            self._create_folder(name)
        except CommandRejectedError:
            # Not every server sends [ALREADYEXISTS].
            if not any(
                folder.name == name and folder.is_selectable for folder in self.list_folders()
            ):
                raise
        self._subscribe_folder(name)

    @_wrap_command
    def append_message(self, folder: str, raw_message: bytes, keywords: Sequence[str] = ()) -> None:
        self._client.append_message(folder, raw_message, self._filter_allowed_keywords(keywords))

    @_wrap_command
    def get_folder_statuses(self, names: Collection[str]) -> dict[str, FolderStatus]:
        # Servers may answer STATUS for the selected folder from a stale cache.
        requested = set(names) - {self.selected_folder and self.selected_folder.name}
        statuses: dict[str, FolderStatus] = {}
        if len(requested) > _MAX_PIPELINED_COMMANDS and "LIST-STATUS" in self._capabilities:
            command = b'LIST "" "*" RETURN (STATUS %b)' % _STATUS_ITEMS
            statuses = parse_status_responses(self._transport.run_pipelined([command]))
        commands = [
            b"STATUS %b %b" % (self._name_encoder.encode_name(name), _STATUS_ITEMS)
            for name in requested - statuses.keys()
        ]
        for batch in batched(commands, _MAX_PIPELINED_COMMANDS, strict=False):
            statuses |= parse_status_responses(self._transport.run_pipelined(batch))
        return {name: status for name, status in statuses.items() if name in requested}

    @_wrap_command
    def select(self, name: str, *, writable: bool) -> SelectedFolder:
        self.selected_folder = None
        self._transport.message_count, self._selected_at = 0, time.monotonic()
        try:
            response = self._client.select_folder(name, readonly=not writable)
        except ValueError as error:  # some imaplib versions reject a tab in an argument
            raise build_command_error(
                self._server, Text("the name of {name} cannot be sent", name=repr(name))
            ) from error
        finally:
            self._transport.has_pending_updates = False
        self.selected_folder = SelectedFolder(
            name,
            writable,
            response.get(b"UIDVALIDITY", 0),
            response.get(b"UIDNEXT", 0),
            normalize_flags(response.get(b"PERMANENTFLAGS", ())),
        )
        return self.selected_folder

    def consume_updates(self) -> bool | None:
        if not (self._are_updates_complete and self._transport.is_idle and self.selected_folder):
            return None
        with translate_imap_errors(self._server):
            self._client.finish_idle()
        has_changed, self._transport.has_pending_updates = self.has_pending_updates, False
        if has_changed:
            self.selected_folder = self.selected_folder._replace(uid_next=0)
        return has_changed

    @_wrap_command
    def fetch_by_sequence(self, first: int, last: int) -> list[FetchItem]:
        return self._client.fetch_messages(f"{first}:{last}", "FLAGS", by_uid=False)

    def fetch_flags(self, uids: Collection[int]) -> list[FetchItem]:
        entries = []
        for batch, error in self._fetch_batches(uids, "FLAGS", self.page_size):
            if isinstance(error, UnavailableError):  # omitting the UIDs would imply an expunge
                raise error
            entries += batch
        return entries

    def fetch_message_prefixes(self, uids: Collection[int], size: int) -> list[FetchItem]:
        # Not RFC822: it sets \Seen, and iCloud returns no body for it.
        items = f"FLAGS INTERNALDATE BODY.PEEK[]<0.{size}>"
        return self._download_messages(uids, items, _MAX_BODIES_PER_COMMAND)

    def fetch_headers(self, uids: Collection[int], names: Sequence[str]) -> list[FetchItem]:
        return self._download_messages(uids, _format_header_items(names), self.page_size)

    @_wrap_command
    def fetch_headers_by_sequence(
        self, first: int, last: int, names: Sequence[str]
    ) -> list[FetchItem]:
        items = _format_header_items(names)
        return self._client.fetch_messages(f"{first}:{last}", items, by_uid=False)

    def fetch_body_prefixes(self, uids: Collection[int], size: int) -> dict[int, bytes]:
        batches = self._fetch_batches(uids, f"BODY.PEEK[TEXT]<0.{size}>", self.page_size)
        return {entry.uid: entry.content for batch, _ in batches for entry in batch}

    def reset_download_results(self) -> None:
        self.downloaded_uids, self.download_errors = set(), {}

    @_wrap_command
    def find_recent_deleted_uids(self, *, skip_search: bool) -> list[int]:
        # Some servers refuse SEARCH, and some return every UID or none. So its result only decides
        # whether to fetch the flags.
        first = max(1, self.message_count - self.page_size + 1)
        should_fetch = skip_search or self._transport.has_deleted_flag_update
        self._transport.has_deleted_flag_update = False
        if not should_fetch:
            # IMAPClient raises ValueError for a malformed SEARCH response.
            with suppress_refusal(), suppress(ValueError), self._transport.monitor_flags():
                if not self._client.search(f"{first}:* DELETED"):
                    return []
        entries = (
            self.fetch_by_sequence(first, self.message_count) if first <= self.message_count else []
        )
        return [entry.uid for entry in entries if entry.is_deleted]

    @_wrap_command
    def update_keywords(
        self, uids: Collection[int], add: Sequence[str] = (), remove: Sequence[str] = ()
    ) -> None:
        for store, keywords in ((self._client.add_flags, add), (self._client.remove_flags, remove)):
            if allowed := self._filter_allowed_keywords(keywords):
                for uid_set in format_uid_sets(uids, self.page_size):
                    with (
                        suppress(CommandRejectedError, ServerBusyError),
                        translate_imap_errors(self._server),
                    ):
                        store(uid_set, allowed, silent=True)

    @_wrap_command
    def move(self, uids: Collection[int], target: str) -> None:
        transfer = self._client.move if self.can_move else self._client.copy
        for uid_set in format_uid_sets(uids, self.page_size):
            transfer(uid_set, target)
        if not self.can_move:
            self.delete_originals(uids)

    def delete_originals(self, uids: Collection[int]) -> None:
        self._set_deleted_flag(uids, is_deleted=True)
        self._expunge_uids(uids)

    def delete_duplicates(self, uids: Collection[int], retained_uid: int) -> bool:
        self._set_deleted_flag(uids, is_deleted=True)
        is_retained = False
        with suppress(CommandRejectedError, ServerBusyError):
            is_retained = any(not entry.is_deleted for entry in self.fetch_flags([retained_uid]))
        if is_retained:
            self._expunge_uids(uids)
        else:
            self._set_deleted_flag(uids, is_deleted=False)
        return is_retained

    @_wrap_command
    def start_idle(self) -> None:
        """Enter IDLE until the next command."""
        self.can_idle = self._client.start_idle()  # some servers advertise IDLE but refuse it

    def read_idle_updates(self) -> None:
        if self._transport.is_idle:
            with translate_imap_errors(self._server):
                self._transport.read_idle_updates()

    def stop_idle(self, *, are_updates_complete: bool) -> None:
        """Send DONE. `are_updates_complete` means that IDLE reported every change."""
        selection_age = time.monotonic() - self._selected_at
        self._are_updates_complete = (
            are_updates_complete and selection_age < _MAX_SELECTION_AGE_SECONDS
        )
        with translate_imap_errors(self._server):
            self._transport.send_done()

    def interrupt(self) -> None:
        """Abort any blocked command. Thread-safe."""
        self._transport.interrupt()

    def close(self) -> None:
        """Send LOGOUT and close the socket. `IMAPClient.logout` would block for the response.

        test_shutdown_does_not_wait_for_unresponsive_server
        """
        with suppress(OSError):
            self.socket.setblocking(False)
            self._transport.send_done()
            self._transport.send(b"z LOGOUT\r\n")
        self._transport.shutdown()

    def _authenticate(self, account: Account, secret: str) -> None:
        try:
            self._client.authenticate_user(account.user, secret, is_oauth=bool(account.oauth))
        except Client.Error as error:
            if not is_login_rejection(error):
                raise
            raise build_login_error(account, error) from None

    def _filter_allowed_keywords(self, keywords: Sequence[str]) -> list[str]:
        permanent_flags = (
            self.selected_folder.permanent_flags if self.selected_folder else frozenset()
        )
        return [word for word in keywords if permanent_flags & {"\\*", word.lower()}]

    @_wrap_command
    def _create_folder(self, name: str) -> None:
        self._client.create_folder(name)

    @_wrap_command
    def _subscribe_folder(self, name: str) -> None:
        with suppress_refusal():
            self._client.subscribe_folder(name)

    @_wrap_command
    def _set_deleted_flag(self, uids: Collection[int], *, is_deleted: bool) -> None:
        store = self._client.add_flags if is_deleted else self._client.remove_flags
        for uid_set in format_uid_sets(uids, self.page_size):
            store(uid_set, [_DELETED_FLAG], silent=True)

    @_wrap_command
    def _expunge_uids(self, uids: Collection[int]) -> None:
        if "UIDPLUS" in self._capabilities:
            for uid_set in format_uid_sets(uids, self.page_size):
                self._client.uid_expunge(uid_set)

    def _download_messages(
        self, uids: Collection[int], items: str, batch_size: int
    ) -> list[FetchItem]:
        entries = []
        cause: str = Text("{host} sent nothing for them.", host=self._server.host)
        for batch, error in self._fetch_batches(uids, items, batch_size):
            entries += batch
            cause = error.cause if error else cause
        self.downloaded_uids |= {
            entry.uid for entry in entries if entry.content and not entry.is_deleted
        }
        completed_uids = {entry.uid for entry in entries if entry.content or entry.is_deleted}
        self.download_errors |= {uid: cause for uid in uids if uid not in completed_uids}
        return entries

    def _fetch_batches(
        self, uids: Collection[int], items: str, batch_size: int
    ) -> Iterator[tuple[list[FetchItem], CommandRejectedError | None]]:
        """Yield (entries, error) per batch. Bisect a refused batch to isolate the failing UID."""
        requested, unavailable_count = set(uids), 0
        pending_sets = list(format_uid_sets(requested, min(batch_size, self.page_size)))
        while pending_sets:
            uid_set = pending_sets.pop(0)
            try:
                yield self._fetch_uid_set(uid_set, items), None
            except CommandRejectedError as error:
                bounds = [int(uid) for uid in uid_set.replace(":", ",").split(",")]
                refused_uids = [uid for uid in requested if bounds[0] <= uid <= bounds[-1]]
                unavailable_count += isinstance(error, UnavailableError)
                if len(refused_uids) > 1 and unavailable_count < _MAX_UNAVAILABLE_RESPONSES:
                    pending_sets[:0] = format_uid_sets(refused_uids, (len(refused_uids) + 1) // 2)
                else:
                    yield [], error

    @_wrap_command
    def _fetch_uid_set(self, uid_set: str, items: str) -> list[FetchItem]:
        return self._client.fetch_messages(uid_set, items, by_uid=True)


def _format_header_items(names: Sequence[str]) -> str:
    return f"FLAGS INTERNALDATE BODY.PEEK[HEADER.FIELDS ({' '.join(names)})]"


def _get_page_size(capabilities: Collection[str]) -> int:
    """Return the maximum message count per command, within the server's MESSAGELIMIT."""
    values = (name.partition("=")[2] for name in capabilities if name.startswith("MESSAGELIMIT="))
    limits = [int(value) for value in values if value.isdigit()]
    return min([_MAX_MESSAGES_PER_COMMAND, *filter(None, limits)])
