"""Keeps `$Phishing` consistent with each message's warnings, and announces new warnings."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping

from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync.scan.scanner import FolderScanner
from chaffinch_engine.sync.state.report_keywords import KeywordChange, choose_keyword_change
from chaffinch_engine.sync.state.transitions import EXPLICIT_HAM
from chaffinch_engine.types.classification import ClassificationResult, VerdictSource
from chaffinch_engine.types.events import MailEvent, RaisedWarning, WarningsRaised
from chaffinch_engine.types.sync_state import FolderRole
from chaffinch_engine.types.timing import Timing
from chaffinch_engine.types.warning_states import WarningRecord, WarningState
from chaffinch_engine.types.warnings import WarningCode
from chaffinch_engine.verdicts.classification_service import ClassificationService

_KNOWN_SENDER_CODES = frozenset(
    {
        WarningCode.KNOWN_NAME,
        WarningCode.LOOKALIKE_KNOWN_DOMAIN,
        WarningCode.AUTHENTICATION_MISSING,
        WarningCode.REPLY_TO_CHANGED,
    }
)


def should_report(record: WarningRecord, result: ClassificationResult) -> bool:
    """Return whether a warning belongs in a notification and a digest.

    In Junk it must concern a sender whom the user knows, or ordinary spam would raise alarms.
    """
    if not (result.warnings and record.is_recent) or record.state is WarningState.DISMISSED:
        return False
    if result.verdict_source is VerdictSource.USER:
        return False
    codes = {warning.code for warning in result.warnings}
    is_forged = result.is_known_sender and WarningCode.AUTHENTICATION_FAILED in codes
    return not record.is_in_junk or is_forged or not codes.isdisjoint(_KNOWN_SENDER_CODES)


class WarningReporter:
    def __init__(
        self,
        store: Store,
        classification_service: ClassificationService,
        stored_account: StoredAccount,
        scanner: FolderScanner,
        emit: Callable[[MailEvent], None],
        timing: Timing,
    ) -> None:
        self._store = store
        self._classification_service = classification_service
        self._account = stored_account.account
        self._account_id = stored_account.id
        self._scanner = scanner
        self._emit = emit
        self._poll_interval_seconds = timing.keyword_poll_interval_seconds
        self._polled_at = -math.inf
        self._processed_inputs: Hashable = None

    def report_warnings(self) -> None:
        """Call after the moves of a sync cycle, so that each message is where it will stay."""
        self._record_existing_warnings()
        if not (records := self._store.warnings.get_records(self._account_id)):
            return
        if any(record.needs_notification for record in records):
            # A warning about a new address does not apply if the user has just written to it.
            self._scanner.scan_folders(FolderRole.SENT)
        inputs = self._classification_service.get_revision(), tuple(records)
        is_poll_due = time.monotonic() - self._polled_at > self._poll_interval_seconds
        if inputs == self._processed_inputs and not is_poll_due:
            return
        results = self._classification_service.get_stored_results(
            [record.message_id for record in records]
        )
        target_states = {
            record: target_state
            for record in records
            if record.message_id in results
            for target_state in [self._get_target_state(record, results[record.message_id])]
            if _needs_flags(record, target_state, is_poll_due=is_poll_due)
        }
        self._update_keywords(target_states)
        self._announce_warnings(results)
        self._processed_inputs = inputs
        if is_poll_due:
            self._polled_at = time.monotonic()

    def _record_existing_warnings(self) -> None:
        """Once per account, record the warnings of recent mail, without notifications."""
        warnings = self._store.warnings
        if warnings.is_backfill_due(self._account_id):
            # Until the next retraining, an unread scam counts as ham and so vouches for its sender.
            self._store.labels.unlabel_unread_ham()
            results = self._classification_service.get_stored_results(
                warnings.get_recent_watched_ids(self._account_id)
            )
            with self._store.transaction():
                warnings.record_backfill(
                    self._account_id,
                    [message_id for message_id, result in results.items() if result.warnings],
                )

    def _get_target_state(
        self, record: WarningRecord, result: ClassificationResult
    ) -> WarningState:
        if result.warnings:
            return WarningState.UNMARKED if self._account.watch_only else WarningState.ACTIVE
        is_genuine = self._store.labels.get(record.message_id) == EXPLICIT_HAM
        return WarningState.GENUINE if is_genuine else WarningState.WITHDRAWN

    def _update_keywords(self, target_states: Mapping[WarningRecord, WarningState]) -> None:
        store, account_id = self._store, self._account_id
        records = {record.message_id: record for record in target_states}
        locations = [
            location
            for message_id in records
            for location in store.folders.get_locations(account_id, message_id)
            if location.role is not FolderRole.TRASH
        ]
        new_states: dict[WarningRecord, WarningState] = {}
        for session, by_uid in self._scanner.open_location_folders(locations, writable=True):
            uids_by_change: dict[KeywordChange, list[int]] = defaultdict(list)
            for entry in session.fetch_flags(by_uid):
                if entry.uid in by_uid and not entry.is_deleted:
                    record = records[by_uid[entry.uid].message_id]
                    change = choose_keyword_change(record, target_states[record], entry.flags)
                    uids_by_change[change].append(entry.uid)
                    new_states[record] = change.state
            for change, uids in uids_by_change.items():
                session.update_keywords(uids, add=change.add, remove=change.remove)
        if new_states:
            self._record_states(new_states)

    def _record_states(self, new_states: Mapping[WarningRecord, WarningState]) -> None:
        warnings, account_id = self._store.warnings, self._account_id
        with self._store.transaction():
            for record, state in new_states.items():
                if record.had_warning or state in (WarningState.ACTIVE, WarningState.UNMARKED):
                    warnings.update(account_id, record.message_id, state=state, had_warning=True)
                else:
                    warnings.remove(account_id, record.message_id)

    def _announce_warnings(self, results: Mapping[int, ClassificationResult]) -> None:
        store, account_id = self._store, self._account_id
        records = [
            record for record in store.warnings.get_records(account_id) if record.needs_notification
        ]
        if not records:
            return
        with store.transaction():
            for record in records:
                store.warnings.update(account_id, record.message_id, needs_notification=False)
        if raised_warnings := tuple(
            RaisedWarning(
                record.message_id,
                tuple(warning.code for warning in result.warnings),
                record.is_in_junk,
            )
            for record in records
            if (result := results.get(record.message_id)) and should_report(record, result)
        ):
            self._emit(WarningsRaised(self._account.address, raised_warnings))


def _needs_flags(record: WarningRecord, target_state: WarningState, *, is_poll_due: bool) -> bool:
    if record.state is WarningState.DISMISSED:
        return target_state is WarningState.GENUINE
    # Only a poll shows that another computer has dismissed a warning.
    is_displayed = (
        record.state is WarningState.ACTIVE and record.is_recent and not record.is_in_junk
    )
    return record.state is not target_state or (is_poll_due and is_displayed)
