"""One account's sync cycle, in order: backfill, user moves, new mail, automatic moves."""

import math
import time
from collections.abc import Callable

from chaffinch_engine.imap.errors import CommandRejectedError
from chaffinch_engine.imap.mail_session import MailConnections
from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync.inbox.loader import OldMessageLoader
from chaffinch_engine.sync.inbox.worker import InboxWorker
from chaffinch_engine.sync.moves.duplicates import remove_duplicates
from chaffinch_engine.sync.moves.executor import MoveExecutor
from chaffinch_engine.sync.moves.journal import MoveJournal
from chaffinch_engine.sync.moves.planner import MovePlanner
from chaffinch_engine.sync.reporting.digest_writer import DigestWriter
from chaffinch_engine.sync.reporting.warnings import WarningReporter
from chaffinch_engine.sync.scan import flag_labels
from chaffinch_engine.sync.scan.backfill import Backfill
from chaffinch_engine.sync.scan.ingestor import MessageIngestor
from chaffinch_engine.sync.scan.scanner import FolderScanner
from chaffinch_engine.sync.state import gap_evidence, junk_departures, keywords, server_quirks
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.events import FalsePositivesSuspected, MailEvent
from chaffinch_engine.types.status import ProgressCallback
from chaffinch_engine.types.sync_state import FolderRole
from chaffinch_engine.types.timing import Timing
from chaffinch_engine.verdicts.classification_service import ClassificationService

_MAINTENANCE_INTERVAL_SECONDS = 3600.0
_SENT_SCAN_INTERVAL_SECONDS = 200.0
_KEYWORD_POLL_MESSAGE_COUNT = 100
_HOURLY_KEYWORD_POLL_MESSAGE_COUNT = 1000
# Reclassifying auto-junked mail may use this fraction of a core, after an initial burst.
_REVIEW_CPU_FRACTION = 0.02
_REVIEW_BURST_SECONDS = 5.0
# Trash is last because All Mail may include it.
_SECONDARY_ROLES = (FolderRole.HAM, FolderRole.OTHER, FolderRole.MIRROR, FolderRole.TRASH)


class AccountSynchronizer:
    """The caller holds the account's lock during each call."""

    def __init__(
        self,
        store: Store,
        classification_service: ClassificationService,
        stored_account: StoredAccount,
        connections: MailConnections,
        emit: Callable[[MailEvent], None],
        timing: Timing,
    ) -> None:
        self._store = store
        self._account = stored_account.account
        self._account_id = stored_account.id
        self._emit = emit
        self._keyword_poll_interval_seconds = timing.keyword_poll_interval_seconds
        self._ingestor = MessageIngestor(store, classification_service, stored_account)
        self._scanner = FolderScanner(store, stored_account, connections, self._ingestor, timing)
        self._backfill = Backfill(store, stored_account.id, self._scanner, self._ingestor)
        loader = OldMessageLoader(store, classification_service, self._ingestor)
        self._inbox_worker = InboxWorker(store, self._scanner, loader, timing)
        self._planner = MovePlanner(store, classification_service, stored_account)
        self._executor = MoveExecutor(
            store, stored_account.id, self._scanner, MoveJournal(store, stored_account, emit)
        )
        self._warning_reporter = WarningReporter(
            store, classification_service, stored_account, self._scanner, emit, timing
        )
        self._digest_writer = DigestWriter(
            store, classification_service, stored_account, self._scanner, timing
        )
        self._listed_at = self._maintained_at = self._sent_scanned_at = (
            self._next_review_at
        ) = -math.inf
        self._keywords_polled_at = -math.inf

    @property
    def error(self) -> ChaffinchError | None:
        """The error that prevents filtering although the connection works, if any."""
        if error := self._scanner.error or self._executor.error or self._inbox_worker.error:
            return error
        windows = self._store.arrivals.get_quirk_windows(self._account_id)
        return (
            None
            if self._account.watch_only
            else server_quirks.get_quirk_error(windows, self._store.get_time())
        )

    @property
    def seconds_until_due(self) -> float:
        """Seconds until a cycle or a round has work even if nothing changes on the server."""
        if self._inbox_worker.has_work():
            return 0
        review_delay = (
            self._next_review_at - time.monotonic() if self._planner.is_review_due() else math.inf
        )
        digest_delay = self._digest_writer.seconds_until_due
        return max(0, min(review_delay, digest_delay, self._planner.get_deferral_seconds()))

    def run_backfill_round(self, progress: ProgressCallback) -> bool:
        """Run one backfill round if any is due, and return whether more remain."""
        if _get_elapsed_seconds(
            self._listed_at
        ) > _MAINTENANCE_INTERVAL_SECONDS or not self._scanner.get_folders(FolderRole.JUNK):
            self._refresh_folder_list()
        return self._backfill.advance(progress)

    def run_inbox_round(self) -> bool:
        """Run one round of requested work on old Inbox mail, and return whether any was due."""
        return self._inbox_worker.run_round()

    def run_cycle(self) -> bool:
        """Scan, update labels and perform moves. Return whether another cycle is needed."""
        store, account_id = self._store, self._account_id
        while True:
            # Junk is scanned first, so that the user's corrections apply to new mail.
            self._scan_junk_and_watched()
            has_unresolved = self._resolve_departures(is_after_full_scan=False)
            if self._perform_moves():
                continue  # check for new mail before any slow step
            if has_unresolved or store.moves.get_sent(account_id) or self._needs_full_scan():
                self._run_full_scan()
            self._review_auto_junked()
            if not self._perform_moves():
                break
        remove_duplicates(store, account_id, self._scanner)
        self._flag_user_junked_messages()
        self._warning_reporter.report_warnings()
        has_appended = self._digest_writer.write_if_due()
        if _get_elapsed_seconds(self._maintained_at) > _MAINTENANCE_INTERVAL_SECONDS:
            self._run_maintenance()
        elif _get_elapsed_seconds(self._keywords_polled_at) > self._keyword_poll_interval_seconds:
            self._poll_junk_keyword(_KEYWORD_POLL_MESSAGE_COUNT)
        has_refetched = self._scanner.retry_failed_fetches()
        self._scanner.reselect_junk()
        is_unsettled = bool(store.message_states.get_missing(account_id)) or self._needs_full_scan()
        if not is_unsettled:
            self._clear_gap_evidence()
        has_new_mail = has_refetched or has_appended
        return has_new_mail or is_unsettled or self._planner.has_unplanned_arrivals()

    def _needs_full_scan(self) -> bool:
        """Return whether mail has entered Junk, or may have, since every folder was scanned."""
        store, account_id = self._store, self._account_id
        return bool(
            store.message_states.get_ids_needing_full_scan(account_id)
            or store.uid_gaps.get_gaps(account_id, in_junk=False)
        )

    def _clear_gap_evidence(self) -> None:
        if self._store.uid_gaps.has_evidence(self._account_id):
            with self._store.transaction():
                self._store.uid_gaps.clear_evidence(self._account_id)

    def _scan_junk_and_watched(self) -> None:
        try:
            self._scanner.scan_folders(FolderRole.JUNK, FolderRole.WATCHED)
        # Junk was renamed, or a message was expunged during the listing.
        except CommandRejectedError:
            self._refresh_folder_list()
            self._scanner.scan_folders(FolderRole.JUNK, FolderRole.WATCHED)
        self._apply_junk_evidence()

    def _apply_junk_evidence(self) -> None:
        """Consume the departures from Junk. The watched folders were scanned after Junk."""
        store, account_id = self._store, self._account_id
        if store.uid_gaps.get_gaps(account_id, in_junk=True, unapplied=True):
            if store.uid_gaps.get_junking_candidates(account_id):
                self._scanner.scan_folders(FolderRole.TRASH)
            with store.transaction():
                gap_evidence.protect_possible_unjunks(store, account_id)
        if store.arrivals.get_checkpoints(account_id).untracked_departure_count:
            with store.transaction():
                store.arrivals.update_checkpoints(account_id, untracked_departure_count=0)

    def _perform_moves(self) -> bool:
        """Plan and perform moves. Return whether any was attempted."""
        has_work = self._planner.has_work()
        if has_work or _get_elapsed_seconds(self._sent_scanned_at) > _SENT_SCAN_INTERVAL_SECONDS:
            # A verdict may depend on mail that was just sent.
            self._scanner.scan_folders(FolderRole.SENT)
            self._sent_scanned_at = time.monotonic()
        if not has_work:
            return False
        plan = self._planner.plan_moves(
            self._scanner.junk_folder_name, self._executor.deferred_move_ids
        )
        if plan.notification_ids:
            self._emit(FalsePositivesSuspected(self._account.address, plan.notification_ids))
        self._executor.execute_batches(plan.batches)
        return bool(plan.batches)

    def _run_full_scan(self) -> None:
        store, account_id = self._store, self._account_id
        self._refresh_folder_list()
        self._scanner.scan_folders(FolderRole.JUNK)
        message_ids = store.message_states.get_ids_needing_full_scan(account_id)
        self._scanner.scan_folders(FolderRole.WATCHED, *_SECONDARY_ROLES)
        self._apply_junk_evidence()
        self._executor.recover_moves()
        self._resolve_departures(is_after_full_scan=True)
        if not self._needs_full_scan():
            return
        newest_location_id = store.folders.get_newest_location_id()
        self._scanner.scan_folders(FolderRole.JUNK)  # for moves that were made during the scan
        with store.transaction():
            gap_evidence.forbid_ambiguous_restores(store, account_id)
            junk_departures.complete_full_scan(store, account_id, message_ids, newest_location_id)
            if not store.message_states.get_ids_needing_full_scan(account_id):
                store.uid_gaps.clear_evidence(account_id)

    def _resolve_departures(self, *, is_after_full_scan: bool) -> bool:
        """Return whether some departures from Junk cannot be resolved without a full scan."""
        departures = junk_departures.find_departures(
            self._store, self._account_id, is_after_full_scan=is_after_full_scan
        )
        # The user's mail client could junk an unjunked message again if it still had `$Junk`.
        for session, by_uid in self._scanner.open_location_folders(
            departures.unjunked, writable=True
        ):
            session.update_keywords(by_uid, add=[keywords.NOT_JUNK], remove=keywords.JUNK_KEYWORDS)
        for session, by_uid in self._scanner.open_location_folders(
            departures.unconfirmed, writable=True
        ):
            session.update_keywords(by_uid, remove=[keywords.JUNK])
        junk_departures.record_departures(self._store, self._account_id, departures)
        return departures.has_unresolved

    def _flag_user_junked_messages(self) -> None:
        """Set `$Junk`, or a computer that was offline would attribute the move to the provider."""
        junked_ids = self._store.message_states.get_ids_needing_junk_keyword(self._account_id)
        if not junked_ids:
            return
        locations = [
            location
            for message_id in junked_ids
            for location in self._store.folders.get_locations(self._account_id, message_id)
            if location.role is FolderRole.JUNK
        ]
        for session, by_uid in self._scanner.open_location_folders(locations, writable=True):
            session.update_keywords(by_uid, add=[keywords.JUNK])
        with self._store.transaction():
            for message_id in junked_ids:
                self._store.message_states.update(
                    self._account_id, message_id, needs_junk_keyword=False
                )

    def _poll_junk_keyword(self, message_count: int) -> None:
        flag_labels.poll_junk_keyword(self._store, self._account_id, self._scanner, message_count)
        self._keywords_polled_at = time.monotonic()

    def _review_auto_junked(self) -> None:
        now, start_cpu_time = time.monotonic(), time.thread_time()
        if now >= self._next_review_at and self._planner.is_review_due():
            self._planner.review_auto_junked()
            budget_start_time = max(
                self._next_review_at, now - _REVIEW_BURST_SECONDS / _REVIEW_CPU_FRACTION
            )
            self._next_review_at = (
                budget_start_time + (time.thread_time() - start_cpu_time) / _REVIEW_CPU_FRACTION
            )

    def _run_maintenance(self) -> None:
        store, account_id = self._store, self._account_id
        self._scanner.scan_folders(*_SECONDARY_ROLES)
        store.folders.reset_expected_folders(account_id)
        junk_departures.discount_coexisting_locations(store, account_id)
        self._poll_junk_keyword(_HOURLY_KEYWORD_POLL_MESSAGE_COUNT)
        locations = flag_labels.get_locations_to_poll(store, account_id)
        flags = {
            by_uid[entry.uid].message_id: entry.flags
            for session, by_uid in self._scanner.open_location_folders(locations)
            for entry in session.fetch_flags(by_uid)
            if not entry.is_deleted
        }
        flag_labels.update_labels_from_flags(store, account_id, flags)
        self._maintained_at = time.monotonic()

    def _refresh_folder_list(self) -> None:
        self._scanner.refresh_folder_list()
        self._listed_at = time.monotonic()


def _get_elapsed_seconds(monotonic_time: float) -> float:
    return time.monotonic() - monotonic_time
