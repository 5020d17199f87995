"""Scans folders on the server and stores their changes."""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import batched

from chaffinch_engine.imap.errors import CommandRejectedError
from chaffinch_engine.imap.folder_responses import FolderStatus
from chaffinch_engine.imap.mail_session import MailConnections, MailSession
from chaffinch_engine.imap.session import SelectedFolder
from chaffinch_engine.mail.identity import IDENTITY_HEADERS
from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync.scan import fetch_retry
from chaffinch_engine.sync.scan.folder_list import FolderList
from chaffinch_engine.sync.scan.folder_warnings import record_unfiltered_deliveries
from chaffinch_engine.sync.scan.index_diff import compute_index_diff
from chaffinch_engine.sync.scan.ingestor import DOWNLOAD_BATCH_SIZE, MessageIngestor
from chaffinch_engine.sync.scan.uid_diff import compute_uid_diff
from chaffinch_engine.sync.scan.uid_validity import handle_uid_validity_change
from chaffinch_engine.sync.state import gap_evidence, keywords
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.sync_state import Folder, FolderRole, MessageLocation
from chaffinch_engine.types.timing import Timing

log = logging.getLogger(__name__)

_WRITABLE_ROLES = (FolderRole.WATCHED, FolderRole.JUNK)
_DELIVERY_ROLES = (FolderRole.WATCHED, FolderRole.HAM, FolderRole.OTHER)  # outside Junk
_FULL_DELETED_SEARCH_INTERVAL_SECONDS = 3600.0
_MAX_RETRIES_PER_CYCLE = 20  # limits the delay to new mail


class FolderScanner:
    def __init__(
        self,
        store: Store,
        stored_account: StoredAccount,
        connections: MailConnections,
        ingestor: MessageIngestor,
        timing: Timing,
    ) -> None:
        self._store = store
        self._stored_account = stored_account
        self._connections = connections
        self._timing = timing
        self._ingestor = ingestor
        self._folder_list = FolderList(store, stored_account, connections, ingestor)
        self._selections: dict[int, SelectedFolder | None] = {}  # at the last scan, by folder ID
        self._deleted_searched_at: dict[int, float] = {}
        self._fetcher = fetch_retry.RetryingFetcher(store, ingestor)

    @property
    def junk_folder_name(self) -> str:
        """The name of the junk folder that spam is moved to."""
        return self._folder_list.junk_folder_name

    @property
    def error(self) -> ChaffinchError | None:
        """The error that prevents filtering of some mail although the connection works, if any."""
        return self._folder_list.get_error() or fetch_retry.get_arrival_error(
            self._store, self._stored_account.id
        )

    @property
    def bytes_received(self) -> int:
        return self._connections.bytes_received

    def get_folders(self, *roles: FolderRole) -> list[Folder]:
        with_role = self._store.folders.get_by_role
        return [folder for role in roles for folder in with_role(self._stored_account.id, role)]

    def refresh_folder_list(self) -> None:
        """Start tracking new folders and changed roles, and remove deleted folders."""
        self._folder_list.refresh()

    def open_folder(self, folder: Folder, *, writable: bool = False) -> MailSession | None:
        """Select `folder`. If its UIDVALIDITY has changed, rescan it and return None."""
        session = self._connections.get_session(folder.name)
        selected = session.selected_folder
        if not selected or selected.name != folder.name or (writable and not selected.writable):
            selected = self._select_folder(session, folder, writable=writable)
        if selected.uid_validity == folder.uid_validity:
            return session
        self._scan_folder(self._store.folders.get(folder.id))
        return None

    def open_location_folders(
        self, locations: Iterable[MessageLocation], *, writable: bool = False
    ) -> Iterator[tuple[MailSession, dict[int, MessageLocation]]]:
        """Select each folder of `locations` in turn, skipping those that the server refuses."""
        by_folder_id: dict[int, dict[int, MessageLocation]] = defaultdict(dict)
        for location in locations:
            by_folder_id[location.folder_id][location.uid] = location
        for folder_id, by_uid in by_folder_id.items():
            with suppress(CommandRejectedError):
                if session := self.open_folder(
                    self._store.folders.get(folder_id), writable=writable
                ):
                    yield session, by_uid

    def scan_folders(self, *roles: FolderRole) -> None:
        """Store every change in the folders that have one of `roles`."""
        folders = sorted(
            self.get_folders(*roles), key=lambda folder: folder.name != self.junk_folder_name
        )
        nonessential_names = [
            folder.name for folder in folders if not self._folder_list.is_essential(folder.name)
        ]
        counts = None
        for folder in folders:
            if self._folder_list.is_essential(folder.name):
                self._scan_folder(folder)
                continue
            if counts is None:
                counts = self._connections.other.get_folder_statuses(nonessential_names)
            self._scan_if_changed(folder, counts.get(folder.name))

    def retry_failed_fetches(self) -> bool:
        """Retry failed fetches that are due. Return whether any message was stored."""
        has_recorded = False
        due_failures = fetch_retry.get_due_failures(
            self._store, self._stored_account.id, self._timing
        )
        for failure in due_failures[:_MAX_RETRIES_PER_CYCLE]:
            folder = self._store.folders.get(failure.folder_id)
            try:
                if not (session := self.open_folder(folder)):
                    return True
                has_recorded |= self._fetcher.retry_fetch(session, folder, failure)
            except CommandRejectedError as error:
                causes = {failure.uid: error.cause}
                self._store.fetch_failures.record(folder, causes, is_new=failure.is_new)
        return has_recorded

    def reselect_junk(self) -> None:
        """Select Junk on the second connection, so that its IDLE reports changes there."""
        other = self._connections.other
        for folder in (
            self.get_folders(FolderRole.JUNK) if other is not self._connections.inbox else ()
        ):
            if folder.name == self.junk_folder_name and not self._is_still_selected(other, folder):
                self._scan_folder(folder)

    def _is_still_selected(self, session: MailSession, folder: Folder) -> bool:
        """Return whether `folder` has stayed selected since its last scan."""
        return (
            session.selected_folder is not None
            and session.selected_folder is self._selections.get(folder.id)
        )

    def _select_folder(
        self, session: MailSession, folder: Folder, *, writable: bool = False
    ) -> SelectedFolder:
        return session.select(folder.name, writable=writable or folder.role in _WRITABLE_ROLES)

    def _scan_if_changed(self, folder: Folder, counts: FolderStatus | None) -> None:
        stored_count = self._store.folders.count_below_uid(folder, folder.last_uid + 1)
        # STATUS counts do not change when a message is only flagged \Deleted.
        is_due = folder.role is FolderRole.JUNK and self._is_full_deleted_search_due(folder)
        is_unchanged = counts == (stored_count, folder.uid_next, folder.uid_validity)
        if is_unchanged and not is_due and not self._folder_list.is_refused(folder.name):
            return
        try:
            self._scan_folder(folder, counts.uid_next if counts else 0)
            self._folder_list.record_select_result(folder.name, was_refused=False)
        except CommandRejectedError as error:
            log.info("Passed over %r: %s", folder.name, error.cause)
            self._folder_list.record_select_result(folder.name, was_refused=True)

    def _scan_folder(self, folder: Folder, earlier_uid_next: int = 0) -> None:
        store, session = self._store, self._connections.get_session(folder.name)
        has_changed = (
            session.consume_updates() if self._is_still_selected(session, folder) else None
        )
        if has_changed is False:
            return
        selected = (has_changed and session.selected_folder) or self._select_folder(session, folder)
        if selected.uid_validity != folder.uid_validity:
            log.info("The server renumbered %r", folder.name)
            with store.transaction():
                store.folders.inbox_index.reset(folder)
            folder = handle_uid_validity_change(store, self._ingestor, session, folder)
        if folder.name == self.junk_folder_name:
            self._record_keyword_support(selected)
        uid_diff = compute_uid_diff(session, store.folders, folder)
        if folder.role is FolderRole.WATCHED:
            self._update_index(session, folder, uid_diff.older_count)
        deleted = uid_diff.flagged_deleted + self._search_deleted_uids(session, folder)
        departed = store.folders.get_locations_by_uid(folder, {*uid_diff.vanished, *deleted})
        if departed or uid_diff.vanished or uid_diff.older_count != folder.untracked_count:
            with store.transaction():
                self._ingestor.record_departures(departed)
                store.folders.remove_locations(folder, uid_diff.vanished)
                store.fetch_failures.remove(folder, uid_diff.vanished)
                store.folders.update(folder, untracked_count=uid_diff.older_count)
                if (
                    folder.name == self.junk_folder_name
                    and uid_diff.older_count < folder.untracked_count
                ):
                    store.arrivals.add_untracked_departures(
                        folder.account_id, folder.untracked_count - uid_diff.older_count
                    )
        for uids in batched(uid_diff.arrived, DOWNLOAD_BATCH_SIZE, strict=False):
            self._record_arrivals(session, folder, uids, uid_diff.arrived_deleted)
        if folder.role is FolderRole.OTHER:
            record_unfiltered_deliveries(store, session, folder, uid_diff.arrived)
        if (uid_next := selected.uid_next or earlier_uid_next) not in (0, folder.uid_next):
            with store.transaction():
                self._record_gaps(folder, {}, uid_next)
                store.folders.update(folder, uid_next=uid_next)
        self._selections[folder.id] = selected

    def _update_index(self, session: MailSession, folder: Folder, untracked_count: int) -> None:
        """Call directly after `compute_uid_diff`, while its sequence numbers are valid."""
        folders, index = self._store.folders, self._store.folders.inbox_index
        if index_diff := compute_index_diff(session, index, folder, untracked_count):
            with self._store.transaction():
                folders.remove_locations(folder, index_diff.vanished)
                index.remove_entries(folder, index_diff.vanished)
                index.add_unfetched(folder, index_diff.unknown)
                index.put_cursor(folder, index_diff.cursor)

    def _record_arrivals(
        self, session: MailSession, folder: Folder, uids: Sequence[int], flagged_deleted: set[int]
    ) -> None:
        store = self._store
        classified, filed_headers = self._fetcher.fetch(session, folder, uids, is_new=True)
        dates = dict.fromkeys(uids, 0.0) | {
            download.entry.uid: download.entry.internal_date or 0 for download in classified
        }
        deleted = []
        if folder.role is FolderRole.WATCHED or folder.name == self.junk_folder_name:
            deleted = session.fetch_headers(flagged_deleted.intersection(uids), IDENTITY_HEADERS)
        with store.transaction():
            self._ingestor.record_filed_headers(folder, filed_headers)
            self._record_gaps(folder, dates, uids[-1] + 1)
            gap_evidence.record_deleted_arrivals(store, folder, deleted)
            self._ingestor.record_messages(folder, uids, classified, is_new=True)
            store.folders.update(folder, last_uid=uids[-1])

    def _record_gaps(self, folder: Folder, dates: Mapping[int, float], end_uid: int) -> None:
        if folder.name == self.junk_folder_name or folder.role in _DELIVERY_ROLES:
            current = self._store.folders.get(folder.id)
            gap_evidence.record_gaps(self._store, current, dates, end_uid)

    def _record_keyword_support(self, selected: SelectedFolder) -> None:
        arrivals, account_id = self._store.arrivals, self._stored_account.id
        stores_keywords = keywords.has_any(selected.permanent_flags, "\\*", keywords.RESTORED)
        if stores_keywords != arrivals.get_checkpoints(account_id).stores_keywords:
            with self._store.transaction():
                arrivals.update_checkpoints(account_id, stores_keywords=stores_keywords)

    def _search_deleted_uids(self, session: MailSession, folder: Folder) -> list[int]:
        """Return Junk UIDs flagged as deleted. A client without MOVE may never expunge them."""
        if folder.role is not FolderRole.JUNK:
            return []
        if thorough := self._is_full_deleted_search_due(folder):
            self._deleted_searched_at[folder.id] = time.monotonic()
        return (
            session.find_recent_deleted_uids(skip_search=thorough) if session.message_count else []
        )

    def _is_full_deleted_search_due(self, folder: Folder) -> bool:
        return (
            time.monotonic() - self._deleted_searched_at.get(folder.id, -math.inf)
            > _FULL_DELETED_SEARCH_INTERVAL_SECONDS
        )
