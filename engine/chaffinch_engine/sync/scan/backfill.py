"""Backfill: downloads existing mail as training data, newest first, in size-limited rounds."""

import logging
import math
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from chaffinch_engine.imap.errors import CommandRejectedError, UnavailableError
from chaffinch_engine.imap.folders import INBOX
from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.mail.identity import HEADER_KEY_LENGTH, IDENTITY_HEADERS, compute_header_key
from chaffinch_engine.mail.truncation import MAX_READ_BYTES
from chaffinch_engine.store import Store
from chaffinch_engine.sync.scan.fetch_retry import RetryingFetcher
from chaffinch_engine.sync.scan.ingestor import MessageIngestor
from chaffinch_engine.sync.scan.message_fetch import Download
from chaffinch_engine.sync.scan.scanner import FolderScanner
from chaffinch_engine.types.errors import ServerBusyError
from chaffinch_engine.types.status import ProgressCallback
from chaffinch_engine.types.sync_state import Folder, FolderRole, JunkState
from chaffinch_engine.types.text import Text

log = logging.getLogger(__name__)

SOFT_LIMIT_BYTES = 52_000_000  # no round starts above this total
_HARD_LIMIT_BYTES = 57_000_000  # the last rounds shrink so that the total stays below this
# Messages per round. Typically about 4 MB, and at most 15 MB: 6 s at 20 Mbit/s.
_HAM_PER_ROUND = 150
_JUNK_PER_ROUND = 75
_SENT_PER_ROUND = 500  # headers and a short body prefix only
_MAX_FOLDERS_PER_GROUP = 3  # per round
_MIN_HAM_COUNT = 200  # with fewer ham messages, Role.OTHER folders are read too
_MAX_REFUSAL_COUNT = 3  # per folder; a single NO may only mean a concurrent expunge
_MIN_FAILURES_FOR_OUTAGE = 20
# Per Trash or Junk folder; well above the number of All Mail messages that the backfill reads.
_MAX_DISCARDED_HEADER_COUNT = 5000


class _Batch(NamedTuple):
    folder: Folder
    older_count: int  # the number of messages below this batch
    uids: list[int]
    downloads: list[Download]
    duplicate_keys: dict[int, str]  # header keys by UID of messages already in another folder


class Backfill:
    def __init__(
        self, store: Store, account_id: int, scanner: FolderScanner, ingestor: MessageIngestor
    ) -> None:
        self._store = store
        self._account_id = account_id
        self._scanner = scanner
        self._ingestor = ingestor
        self._fetcher = RetryingFetcher(store, ingestor)
        self._refusal_counts: Counter[int] = Counter()
        self._discarded_keys: frozenset[str] | None = None  # excluded from the All Mail backfill
        self._done_count = 0

    def advance(self, report_progress: ProgressCallback) -> bool:
        """Run one round if any is due, and return whether more remain."""
        if remaining_count := self._estimate_remaining_count():
            report_progress(self._done_count, self._done_count + remaining_count)
            self._run_round()
            if remaining_count := self._estimate_remaining_count():
                report_progress(self._done_count, self._done_count + remaining_count)
                return True
        stored_account = self._store.accounts.get(self._account_id)
        if stored_account and (self._done_count or not stored_account.is_backfilled):
            report_progress(self._done_count, self._done_count)
            self._store.accounts.mark_backfilled(self._account_id)
            self._done_count, self._discarded_keys = 0, None
        return False

    def _estimate_remaining_count(self) -> int:
        """Return an estimate; the byte limit may end the backfill earlier."""
        remaining_count = sum(
            min(folder.untracked_count, folder.backfill_remaining or _HAM_PER_ROUND)
            for folder in self._get_due_folders()
        )
        if self._done_count and (used_bytes := self._get_used_bytes()):
            return min(
                remaining_count,
                math.ceil(self._done_count * max(1, SOFT_LIMIT_BYTES - used_bytes) / used_bytes),
            )
        return remaining_count

    def _run_round(self) -> None:
        """Store the round in one transaction, so that the first model sees every folder role."""
        batches: list[_Batch] = []
        initial_byte_count = self._scanner.bytes_received
        for folder, message_count in self._plan_round():
            if folder.role is FolderRole.MIRROR and self._discarded_keys is None:
                self._discarded_keys = _fetch_discarded_header_keys(self._scanner)
            try:
                if session := self._scanner.open_folder(folder):
                    batches.append(self._download_batch(session, folder, message_count, batches))
            except CommandRejectedError as error:
                is_essential = folder.name in (INBOX, self._scanner.junk_folder_name)
                if is_essential and isinstance(error, UnavailableError):
                    raise
                log.info("Not learning from %r: %s", folder.name, error.cause)
                self._refusal_counts[folder.id] += 1
        with self._store.transaction():
            for batch in batches:
                self._record_batch(batch)
            byte_count = self._scanner.bytes_received - initial_byte_count
            self._store.accounts.add_backfill_bytes(self._account_id, byte_count)
        self._done_count += sum(len(batch.uids) for batch in batches)
        self._raise_on_outage(batches)

    def _get_used_bytes(self) -> int:
        stored_account = self._store.accounts.get(self._account_id)
        return stored_account.backfill_bytes if stored_account else SOFT_LIMIT_BYTES

    def _get_due_folders(self) -> list[Folder]:
        stored_account = self._store.accounts.get(self._account_id)
        if not stored_account or stored_account.backfill_bytes >= SOFT_LIMIT_BYTES:
            return []
        incomplete_folders = [
            folder
            for folder in self._store.folders.get_with_untracked_mail(
                self._account_id, stored_account.is_backfilled
            )
            if self._refusal_counts[folder.id] < _MAX_REFUSAL_COUNT
        ]
        due_folders = [folder for folder in incomplete_folders if folder.backfill_remaining]
        has_ham_folder = any(
            folder.role not in (FolderRole.JUNK, FolderRole.SENT) for folder in due_folders
        )
        if stored_account.is_backfilled or has_ham_folder:
            return due_folders
        has_little_ham = (
            self._store.message_states.count_outside_junk(self._account_id) < _MIN_HAM_COUNT
        )
        return due_folders + [
            folder
            for folder in incomplete_folders
            if has_little_ham and folder.role is FolderRole.OTHER
        ]

    def _plan_round(self) -> list[tuple[Folder, int]]:
        """Return (folder, message count) pairs. Folders in a role group share its quota."""
        due_folders = sorted(
            self._get_due_folders(),
            key=lambda folder: (folder.name != INBOX, -folder.backfill_remaining),
        )
        if not self._get_used_bytes() and any(
            folder.name == INBOX and folder.untracked_count >= _MIN_HAM_COUNT
            for folder in due_folders
        ):
            # Defer All Mail to the second round, because Trash must be listed before it.
            due_folders = [folder for folder in due_folders if folder.role is not FolderRole.MIRROR]
        max_round_bytes = (_HAM_PER_ROUND + _JUNK_PER_ROUND) * MAX_READ_BYTES
        scale = min(1, (_HARD_LIMIT_BYTES - self._get_used_bytes()) / max_round_bytes)
        plan = []
        for roles, quota in (
            ((FolderRole.SENT,), _SENT_PER_ROUND),
            ((FolderRole.JUNK,), _JUNK_PER_ROUND * scale),
            (
                (FolderRole.WATCHED, FolderRole.HAM, FolderRole.MIRROR, FolderRole.OTHER),
                _HAM_PER_ROUND * scale,
            ),
        ):
            folders = [folder for folder in due_folders if folder.role in roles][
                :_MAX_FOLDERS_PER_GROUP
            ]
            counts: dict[Folder, int] = {}
            # A small folder's unused quota goes to the other folders.
            for folder in sorted(folders, key=_count_available_messages):
                even_quota = math.ceil(quota / (len(folders) - len(counts)))
                counts[folder] = min(_count_available_messages(folder), even_quota)
                quota = max(1, quota - counts[folder])
            plan += [(folder, counts[folder]) for folder in folders]
        return sorted(plan, key=lambda item: item[0].role is FolderRole.MIRROR)

    def _download_batch(
        self,
        session: MailSession,
        folder: Folder,
        message_count: int,
        earlier_batches: list[_Batch],
    ) -> _Batch:
        # An expunge only lowers sequence numbers, so this may overlap but never skips.
        last_index = min(folder.untracked_count, session.message_count)
        first_index = max(1, last_index - min(message_count, session.page_size) + 1)
        entries = session.fetch_by_sequence(first_index, last_index) if last_index else []
        uids = [entry.uid for entry in entries if entry.uid < folder.first_uid]
        duplicate_keys = (
            self._find_duplicates(session, uids, earlier_batches)
            if folder.role is FolderRole.MIRROR
            else {}
        )
        uids_to_fetch = [uid for uid in uids if uid not in duplicate_keys]
        downloads = self._fetcher.fetch(session, folder, uids_to_fetch, is_new=False).downloads
        if folder.role is FolderRole.MIRROR and self._discarded_keys:
            downloads = [
                download
                for download in downloads
                if download.record.identity[:HEADER_KEY_LENGTH] not in self._discarded_keys
            ]
        return _Batch(folder, first_index - 1, uids, downloads, duplicate_keys)

    def _find_duplicates(
        self, session: MailSession, uids: list[int], earlier_batches: list[_Batch]
    ) -> dict[int, str]:
        """Find duplicates by header key. Most of Gmail's All Mail is also in the Inbox."""
        downloaded_keys = {
            download.record.identity[:HEADER_KEY_LENGTH]
            for batch in earlier_batches
            if batch.folder.role is FolderRole.WATCHED
            for download in batch.downloads
        }
        keys = {
            entry.uid: compute_header_key(entry.content)
            for entry in session.fetch_headers(uids, IDENTITY_HEADERS)
        }
        return {
            uid: key
            for uid, key in keys.items()
            if key in downloaded_keys or self._find_non_junk_message_id(key)
        }

    def _find_non_junk_message_id(self, header_key: str) -> int | None:
        """Return the ID of the only message with `header_key`, if it is outside Junk."""
        states = self._store.folders.find_states_by_header_key(self._account_id, header_key)
        return (
            states[0][0]
            if [junk_state for _, junk_state in states] == [JunkState.OUTSIDE]
            else None
        )

    def _record_batch(self, batch: _Batch) -> None:
        store, folder, uids = self._store, batch.folder, batch.uids
        store.folders.inbox_index.reset(folder)  # `first_uid` moves into the indexed range
        fetched = [uid for uid in uids if uid not in batch.duplicate_keys]
        self._ingestor.record_messages(folder, fetched, batch.downloads, is_new=False)
        for uid, key in batch.duplicate_keys.items():
            store.folders.add_location(folder, uid, self._find_non_junk_message_id(key))
        store.folders.update(
            folder,
            first_uid=uids[0] if uids else folder.first_uid,
            untracked_count=batch.older_count,
            backfill_remaining=max(0, store.folders.get(folder.id).backfill_remaining - len(uids)),
        )

    def _raise_on_outage(self, batches: list[_Batch]) -> None:
        """Raise if every fetch failed. Otherwise rounds would defer all mail with no backoff."""
        requested_count = sum(len(batch.uids) for batch in batches)
        failed_count = sum(
            len(self._store.fetch_failures.get_attempt_counts(batch.folder).keys() & batch.uids)
            for batch in batches
        )
        if failed_count == requested_count >= _MIN_FAILURES_FOR_OUTAGE:
            raise ServerBusyError(
                Text("The server sends no mail just now."), Text("Try again in a few minutes.")
            )


def _fetch_discarded_header_keys(scanner: FolderScanner) -> frozenset[str]:
    """Return the header keys in Trash and Junk, which some providers also list in All Mail."""
    keys: set[str] = set()
    for folder in scanner.get_folders(FolderRole.TRASH, FolderRole.JUNK):
        with suppress(CommandRejectedError):
            if not (session := scanner.open_folder(folder)):
                continue
            message_count, page_size = session.message_count, session.page_size
            uids = [
                entry.uid
                for first_index in range(
                    max(0, message_count - _MAX_DISCARDED_HEADER_COUNT) + 1,
                    message_count + 1,
                    page_size,
                )
                for entry in session.fetch_by_sequence(
                    first_index, min(first_index + page_size - 1, message_count)
                )
            ]
            keys |= {
                compute_header_key(entry.content)
                for entry in session.fetch_headers(uids, IDENTITY_HEADERS)
            }
    return frozenset(keys)


def _count_available_messages(folder: Folder) -> int:
    return min(folder.untracked_count, folder.backfill_remaining or folder.untracked_count)
