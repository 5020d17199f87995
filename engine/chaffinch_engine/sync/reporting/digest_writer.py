"""Appends at most one digest a day to the Inbox, however many computers watch the account.

IMAP has no lock. So each computer waits for a random time and then looks for a digest, or for the
keywords that a deleted one left on its items. If two still append at once, one digest is deleted.
"""

import logging
import math
import random
import secrets
import time
from collections.abc import Collection, Hashable
from contextlib import suppress
from datetime import date, datetime

from chaffinch_engine.imap.errors import CommandRejectedError
from chaffinch_engine.imap.folders import INBOX
from chaffinch_engine.mail.truncation import MAX_READ_BYTES
from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.store.digests import PendingAppend, StoredDigest
from chaffinch_engine.sync.reporting.digest_content import build_digest
from chaffinch_engine.sync.reporting.digest_format import compose_message
from chaffinch_engine.sync.scan.message_fetch import identify_digest
from chaffinch_engine.sync.scan.scanner import FolderScanner
from chaffinch_engine.sync.state import keywords, report_keywords
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.types.digest import Digest, DigestHeader
from chaffinch_engine.types.sync_state import Folder, FolderRole, MessageLocation
from chaffinch_engine.types.timing import Timing
from chaffinch_engine.types.translation import select_language
from chaffinch_engine.verdicts.classification_service import ClassificationService

log = logging.getLogger(__name__)

_RETRY_DELAY_SECONDS = 3600.0
_MAX_LISTED_KEY_COUNT = 1000  # keeps the header within MAX_READ_BYTES
_UNWATCHED_ROLES = (FolderRole.HAM, FolderRole.OTHER, FolderRole.MIRROR, FolderRole.TRASH)


class DigestWriter:
    def __init__(
        self,
        store: Store,
        classification_service: ClassificationService,
        stored_account: StoredAccount,
        scanner: FolderScanner,
        timing: Timing,
    ) -> None:
        self._store = store
        self._classification_service = classification_service
        self._stored_account = stored_account
        self._account_id = stored_account.id
        self._scanner = scanner
        self._timing = timing
        self._write_at = math.inf  # monotonic; finite while there is something to write
        self._empty_inputs: Hashable = None  # for which the digest was last found to be empty

    @property
    def seconds_until_due(self) -> float:
        return self._write_at - time.monotonic()

    def write_if_due(self) -> bool:
        """Call after scanning the watched folders. Return whether another cycle is needed."""
        now = datetime.fromtimestamp(self._store.get_time())
        today = now.date()
        self._remove_duplicates(today)
        self._finish_pending_append()
        if not self._is_allowed(now):
            self._write_at = math.inf
            return False
        if self._write_at == math.inf and self._has_items(today):
            delay_seconds = random.uniform(0, self._timing.max_digest_delay_seconds)
            self._write_at = time.monotonic() + delay_seconds
        if self.seconds_until_due > 0:
            return False
        self._write_at = math.inf
        try:
            self._write_digest(today)
        except CommandRejectedError as error:
            log.warning("The daily summary was refused: %s", error.cause)
            self._store.digests.finish_append(self._account_id)
            self._write_at = time.monotonic() + _RETRY_DELAY_SECONDS
        return self._store.digests.get_pending_append(self._account_id) is not None

    def _is_allowed(self, now: datetime) -> bool:
        store = self._store
        return (
            read_settings(store).daily_digest
            and now.hour >= self._timing.earliest_digest_hour
            and not store.digests.get_for_day(self._account_id, now.date())
            and bool((account := store.accounts.get(self._account_id)) and account.is_backfilled)
        )

    def _has_items(self, today: date) -> bool:
        revision = self._classification_service.get_revision()
        inputs = today, revision, self._store.folders.get_newest_location_id()
        if inputs != self._empty_inputs and self._build_digest().items:
            return True
        self._empty_inputs = inputs
        return False

    def _build_digest(self, excluded_ids: Collection[int] = ()) -> Digest:
        return build_digest(
            self._store, self._classification_service, self._stored_account, excluded_ids
        )

    def _write_digest(self, today: date) -> None:
        store, account_id = self._store, self._account_id
        self._scanner.scan_folders(*_UNWATCHED_ROLES)  # the user may have filed or deleted one
        digest = self._build_digest()
        if listed_ids := self._record_deleted_digests(digest):
            digest = self._build_digest(listed_ids)
        if not digest.items or store.digests.get_for_day(account_id, today):
            return
        if not (inbox := self._get_inbox()) or not (
            session := self._scanner.open_folder(inbox, writable=True)
        ):
            return
        header = self._create_header(today, [item.message_id for item in digest.items])
        language = select_language(read_settings(store).language)
        raw_message = compose_message(digest, header, language, store.get_time())
        store.digests.begin_append(account_id, PendingAppend(header, _get_next_uid(inbox)))
        session.append_message(INBOX, raw_message, [report_keywords.DIGEST])
        self._record_digest(header, store.get_time())
        log.info("Wrote the daily summary of account %d", account_id)

    def _record_deleted_digests(self, digest: Digest) -> set[int]:
        """Record the digests that are known only by keywords on items. Return those items' IDs."""
        flags = {
            by_uid[entry.uid].message_id: entry.flags
            for session, by_uid in self._scanner.open_location_folders(
                self._get_locations([item.message_id for item in digest.items])
            )
            for entry in session.fetch_flags(by_uid)
            if entry.uid in by_uid
        }
        listed_ids: set[int] = set()
        for day in (digest.day, date.fromordinal(digest.day.toordinal() - 1)):
            keyword = report_keywords.get_listed_keyword(day)
            if message_ids := [
                message_id for message_id in flags if keywords.has_any(flags[message_id], keyword)
            ]:
                start_of_day = datetime(day.year, day.month, day.day).timestamp()
                self._record_digest(self._create_header(day, message_ids), start_of_day)
                listed_ids.update(message_ids)
        return listed_ids

    def _finish_pending_append(self) -> None:
        """Set keywords on the items of a digest that arrived, or else allow another attempt."""
        store, account_id = self._store, self._account_id
        if not (pending_append := store.digests.get_pending_append(account_id)):
            return
        header, first_uid = pending_append
        digests = store.digests.get_for_day(account_id, header.day)
        if header in (digest.header for digest in digests):
            message_ids = [
                message_id
                for key in header.listed_keys
                for message_id, _ in store.folders.find_states_by_header_key(account_id, key)
            ]
            for session, by_uid in self._scanner.open_location_folders(
                self._get_locations(message_ids), writable=True
            ):
                session.update_keywords(
                    by_uid, add=[report_keywords.get_listed_keyword(header.day)]
                )
        elif (inbox := self._get_inbox()) and (
            len(store.folders.get_uids_from(inbox, first_uid)) < _get_next_uid(inbox) - first_uid
        ):
            # A missing UID may have been the digest. In case it was not, carry its items over.
            self._record_digest(header._replace(listed_keys=()), store.get_time())
        store.digests.finish_append(account_id)

    def _remove_duplicates(self, today: date) -> None:
        """Retain the lowest UID. All computers choose the same one, so they cannot delete both."""
        store, account_id = self._store, self._account_id
        headers = {
            digest.inbox_uid: digest.header
            for digest in store.digests.get_for_day(account_id, today)
            if digest.inbox_uid
        }
        if len(headers) < 2 or not (inbox := self._get_inbox()):
            return
        with suppress(CommandRejectedError):  # a remaining duplicate is harmless
            if not (session := self._scanner.open_folder(inbox, writable=True)):
                return
            uids = [
                entry.uid
                for entry in session.fetch_message_prefixes(headers, MAX_READ_BYTES)
                if not entry.is_deleted and (entry.uid, identify_digest(entry)) in headers.items()
            ]
            if len(uids) > 1:
                session.delete_duplicates(uids[1:], uids[0])
        # What only a duplicate listed is carried over to the next digest.
        for uid in sorted(headers)[1:]:
            store.digests.remove(account_id, headers[uid].token)

    def _create_header(self, day: date, message_ids: Collection[int]) -> DigestHeader:
        listed_keys = tuple(
            message.header_key
            for message in self._store.digests.get_recent_messages(self._account_id)
            if message.message_id in message_ids
        )
        return DigestHeader(secrets.token_hex(12), day, listed_keys[:_MAX_LISTED_KEY_COUNT])

    def _record_digest(self, header: DigestHeader, written_at: float) -> None:
        self._store.digests.put(self._account_id, StoredDigest(header, written_at, inbox_uid=None))

    def _get_locations(self, message_ids: Collection[int]) -> list[MessageLocation]:
        return [
            location
            for message_id in message_ids
            for location in self._store.folders.get_locations(self._account_id, message_id)
        ]

    def _get_inbox(self) -> Folder | None:
        watched_folders = self._scanner.get_folders(FolderRole.WATCHED)
        return next((folder for folder in watched_folders if folder.name == INBOX), None)


def _get_next_uid(folder: Folder) -> int:
    return max(folder.uid_next, folder.last_uid + 1)
