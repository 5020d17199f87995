"""Fetches with per-UID retries, so that a failing message blocks no other and is never dropped."""

import math
from collections.abc import Sequence

from chaffinch_engine.imap.fetch_items import FetchItem
from chaffinch_engine.imap.folders import INBOX
from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.store import Store
from chaffinch_engine.store.digests import StoredDigest
from chaffinch_engine.store.fetch_failures import FetchFailure
from chaffinch_engine.sync.scan.ingestor import MessageIngestor
from chaffinch_engine.sync.scan.message_fetch import Download, FetchResult
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.sync_state import Folder, FolderRole
from chaffinch_engine.types.text import Text
from chaffinch_engine.types.timing import Timing

# Failures that aborted a sync cycle; the first are likely network errors.
_MIN_FAILURES_TO_FETCH_SINGLY = 2
_MIN_FAILURES_TO_DEFER = 3
_MAX_HOURLY_RETRY_COUNT = 30  # about one day of hourly retries; later ones are daily
_RECENT_ARRIVAL_COUNT = 5

_FETCH_ERROR_CAUSE = Text("Each try to fetch one ended in an error.")
_PARSE_ERROR_CAUSE = Text("What the server sent is not mail.")


class RetryingFetcher:
    def __init__(self, store: Store, ingestor: MessageIngestor) -> None:
        self._store = store
        self._failures = store.fetch_failures
        self._ingestor = ingestor

    def fetch(
        self, session: MailSession, folder: Folder, uids: Sequence[int], *, is_new: bool
    ) -> FetchResult:
        """Fetch `uids`, and classify them if `is_new`. Failed UIDs are scheduled for a retry."""
        attempt_counts = self._failures.get_attempt_counts(folder)
        should_fetch_singly = any(
            attempt_counts.get(uid, 0) >= _MIN_FAILURES_TO_FETCH_SINGLY for uid in uids
        )
        downloads: list[Download] = []
        filed_headers: list[FetchItem] = []
        for batch in [[uid] for uid in uids] if should_fetch_singly or not uids else [uids]:
            if attempt_counts.get(batch[0], 0) >= _MIN_FAILURES_TO_DEFER:
                self._failures.record(folder, {batch[0]: _FETCH_ERROR_CAUSE}, is_new=is_new)
                continue
            fetched, failed_uids = self._fetch_batch(session, folder, batch, is_new)
            downloads += fetched.downloads
            filed_headers += fetched.filed_headers
            self._failures.remove(folder, (attempt_counts.keys() & batch) - failed_uids)
        return FetchResult(downloads, filed_headers)

    def retry_fetch(self, session: MailSession, folder: Folder, failure: FetchFailure) -> bool:
        """Retry `failure.uid`. Return True if the message was fetched and stored."""
        uids = [failure.uid]
        fetched, failed_uids = self._fetch_batch(session, folder, uids, failure.is_new)
        with self._store.transaction():
            self._ingestor.record_filed_headers(folder, fetched.filed_headers)
            if not failed_uids:
                self._store.folders.remove_locations(folder, uids)
                self._ingestor.record_messages(
                    folder, uids, fetched.downloads, is_new=failure.is_new, was_deferred=True
                )
                self._failures.remove(folder, uids)
        return not failed_uids

    def _fetch_batch(
        self, session: MailSession, folder: Folder, uids: Sequence[int], is_new: bool
    ) -> tuple[FetchResult, set[int]]:
        """Return the result and the failed UIDs. Store failures at once: one may disconnect."""
        session.reset_download_results()
        try:
            downloads, filed_headers, digests = self._ingestor.download_messages(
                session, folder, uids, is_new=is_new
            )
            if is_new:
                downloads = self._ingestor.classify_downloads(folder, downloads)
        except BaseException:
            self._failures.record(folder, {uids[0]: _FETCH_ERROR_CAUSE}, is_new=is_new)
            raise
        for entry, header in digests:
            inbox_uid = entry.uid if folder.name == INBOX and not entry.is_deleted else None
            written_at = entry.internal_date or self._store.get_time()
            self._store.digests.put(folder.account_id, StoredDigest(header, written_at, inbox_uid))
        causes = dict(session.download_errors)
        if is_new and folder.role is FolderRole.WATCHED:
            unreadable = session.downloaded_uids - {download.entry.uid for download in downloads}
            unreadable -= {entry.uid for entry, _ in digests}
            causes |= dict.fromkeys(unreadable, _PARSE_ERROR_CAUSE)
        if causes:
            self._failures.record(folder, causes, is_new=is_new)
        return FetchResult(downloads, filed_headers), set(causes)


def get_due_failures(store: Store, account_id: int, timing: Timing) -> list[FetchFailure]:
    now = store.get_time()
    return [
        failure
        for failure in store.fetch_failures.get_deferred(account_id)
        if _compute_retry_delay(failure, now, timing) <= 0
    ]


def get_next_retry_delay(store: Store, account_id: int, timing: Timing) -> float:
    now = store.get_time()
    return min(
        (
            _compute_retry_delay(failure, now, timing)
            for failure in store.fetch_failures.get_deferred(account_id)
        ),
        default=math.inf,
    )


def get_arrival_error(store: Store, account_id: int) -> ChaffinchError | None:
    """Return an error if most of the newest arrivals could not be fetched or parsed."""
    causes = store.fetch_failures.get_recent_causes(account_id, _RECENT_ARRIVAL_COUNT)
    if len(causes) <= _RECENT_ARRIVAL_COUNT // 2:
        return None
    return ChaffinchError(
        Text(
            "Most new messages cannot be read, so they are not filtered. {cause}", cause=causes[0]
        ),
        Text("Chaffinch keeps trying. Check whether your mail program can open them."),
    )


def _compute_retry_delay(failure: FetchFailure, now: float, timing: Timing) -> float:
    max_delay = 3600 if failure.attempt_count < _MAX_HOURLY_RETRY_COUNT else 86_400
    initial_delay = timing.initial_fetch_retry_delay_seconds
    delay = min(initial_delay * 2.0 ** min(failure.attempt_count - 1, 20), max_delay)
    return delay - abs(now - failure.attempted_at)  # abs(), as the clock may have been wrong
