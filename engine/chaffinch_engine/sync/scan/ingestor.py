"""Downloads message prefixes and stores the state transitions that their arrival causes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from chaffinch_engine.imap.fetch_items import FetchItem
from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.mail.digest_header import may_be_digest
from chaffinch_engine.mail.identity import HEADER_KEY_LENGTH, IDENTITY_HEADERS, compute_header_key
from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync.scan.message_fetch import (
    Download,
    DownloadResult,
    fetch_prefixes,
    fetch_sent,
    identify_digest,
    parse_entries,
)
from chaffinch_engine.sync.scan.observations import mark_untracked_unjunks, observe_arrivals
from chaffinch_engine.sync.state import (
    corrections,
    filing,
    gap_evidence,
    keywords,
    move_policy,
    transitions,
)
from chaffinch_engine.sync.state.transitions import Observation
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.types.classification import ClassificationResult
from chaffinch_engine.types.labels import Label
from chaffinch_engine.types.moves import JunkActor, MoveReason
from chaffinch_engine.types.senders import AuthenticationStatus
from chaffinch_engine.types.sync_state import (
    Folder,
    FolderRole,
    JunkState,
    MessageLocation,
    MessageState,
)
from chaffinch_engine.verdicts.classification_service import ClassificationService

DOWNLOAD_BATCH_SIZE = 200  # messages per fetch and per transaction; bounds memory use


class MessageIngestor:
    def __init__(
        self,
        store: Store,
        classification_service: ClassificationService,
        stored_account: StoredAccount,
    ) -> None:
        self._store = store
        self._classification_service = classification_service
        self._account_id = stored_account.id

    def download_messages(
        self, session: MailSession, folder: Folder, uids: Sequence[int], *, is_new: bool
    ) -> DownloadResult:
        """Fetch only the data that `folder.role` requires. Does not write to the store."""
        if folder.role is FolderRole.SENT:
            return DownloadResult(parse_entries(fetch_sent(session, uids)))
        filed_headers: list[FetchItem] = []
        if is_new and folder.role in (FolderRole.OTHER, FolderRole.TRASH):
            filed_headers = [*session.fetch_headers(uids, IDENTITY_HEADERS)]
            uids = [entry.uid for entry in filed_headers if self._should_download(folder, entry)]
        entries = fetch_prefixes(session, uids)
        downloads = parse_entries(entries)
        digests = [(entry, header) for entry in entries if (header := identify_digest(entry))]
        if folder.role is FolderRole.MIRROR:
            own_addresses = self._store.accounts.get_own_addresses()
            downloads = [
                download for download in downloads if download.message.sender not in own_addresses
            ]
        return DownloadResult(downloads, filed_headers, digests)

    def classify_downloads(self, folder: Folder, downloads: list[Download]) -> list[Download]:
        """Call before `record_messages`, so that a message's own label cannot affect its score."""
        if folder.role in (FolderRole.SENT, FolderRole.TRASH) or not downloads:
            return downloads
        classifications = self._classification_service.classify_messages(
            [download.message for download in downloads], self._account_id
        )
        return [
            download._replace(classification=classification)
            for download, classification in zip(downloads, classifications, strict=True)
        ]

    def record_messages(
        self,
        folder: Folder,
        uids: Sequence[int],
        downloads: Sequence[Download],
        *,
        is_new: bool,
        was_deferred: bool = False,
    ) -> None:
        """Store a row for each of `uids`, downloaded or not. Requires a transaction."""
        store, account_id = self._store, self._account_id
        if folder.role is FolderRole.SENT:
            for download in downloads:
                store.senders.record_sent(account_id, download.message)
            downloads = []
        observations = observe_arrivals(
            store, folder, downloads, is_new=is_new, was_deferred=was_deferred
        )
        departure_count = store.arrivals.get_checkpoints(account_id).untracked_departure_count
        if is_new and folder.role is FolderRole.WATCHED and departure_count:
            observations = mark_untracked_unjunks(observations, departure_count)
        by_uid = {download.entry.uid: download for download in downloads}
        move_labels: dict[int, Label] = {}
        for uid in uids:
            if uid in by_uid:
                move_labels |= self._record_message(folder, by_uid[uid], observations[uid])
            else:
                store.folders.add_location(folder, uid, None)
        corrections.apply_labels(store, move_labels)
        if downloads:
            store.folders.update_newest_date(
                folder, max(download.entry.internal_date or 0 for download in downloads)
            )

    def record_filed_headers(self, folder: Folder, entries: Iterable[FetchItem]) -> None:
        """Store gap matches and read status. Call before `record_messages`, in its transaction."""
        for entry in entries:
            key = compute_header_key(entry.content)
            gap_evidence.record_filed_match(self._store, folder, key, entry)
            if keywords.was_read(entry.flags):
                self._store.message_states.mark_read(self._account_id, key)

    def record_departures(
        self, locations: Iterable[MessageLocation], junk_state: JunkState = JunkState.MISSING
    ) -> None:
        """Record that `locations` no longer exist. Requires a transaction."""
        for location in locations:
            self._store.folders.unlink_location(location.id)
            state = self._store.message_states.get(self._account_id, location.message_id)
            if location.role is FolderRole.JUNK and state.junk_state is JunkState.JUNK:
                self._store.message_states.put(self._account_id, location.message_id, junk_state)

    def retract_junk_labels(self, locations: Iterable[MessageLocation]) -> None:
        """Remove spam labels inferred from a folder mistaken for Junk. Requires a transaction."""
        store = self._store
        for location in locations:
            store.message_states.put(self._account_id, location.message_id, JunkState.OUTSIDE)
            if (label := store.labels.get(location.message_id)) and label.is_spam:
                store.labels.put(location.message_id, None)

    def _should_download(self, folder: Folder, entry: FetchItem) -> bool:
        """Return whether the message may have left Junk, is in Trash and All Mail, or is ours."""
        if may_be_digest(entry.content):
            return True
        states, key = self._store.message_states, compute_header_key(entry.content)
        return states.has_junk_history(self._account_id, key) or (
            folder.role is FolderRole.TRASH and states.is_mirrored(self._account_id, key)
        )

    def _record_message(
        self, folder: Folder, download: Download, observation: Observation
    ) -> dict[int, Label]:
        """Return {message ID: label} if the arrival is a move that implies a label."""
        store, account_id = self._store, self._account_id
        entry, _, record, classification = download
        message_id = store.messages.put(
            record, observation.timestamps.received, account_id=account_id
        )
        state = store.message_states.get(account_id, message_id)
        if observation.is_new:
            self._record_gap_match(folder, download, message_id, state)
        if observation.role is FolderRole.JUNK and self._may_be_remote_auto_junk(
            message_id, observation, state
        ):
            observation = replace(observation, may_be_remote_auto_junk=True)
        transition = transitions.compute_transition(observation, state)

        has_junk_keyword = keywords.has_any(entry.flags, keywords.JUNK)
        store.folders.add_location(folder, entry.uid, message_id, has_junk_keyword=has_junk_keyword)
        newest_location_id = (
            None if transition.is_unjunk_evidence else store.folders.get_newest_location_id()
        )
        store.message_states.put(account_id, message_id, transition.junk_state, newest_location_id)
        store.message_states.update(
            account_id,
            message_id,
            junked_by=transition.junked_by or state.junked_by,
            auto_unjunk_state=transition.restore_state or state.auto_unjunk_state,
            is_read=keywords.was_read(observation.flags),
        )
        if observation.role is FolderRole.JUNK:
            store.message_states.update(
                account_id,
                message_id,
                needs_full_scan=observation.is_new or state.needs_full_scan,
                lacked_not_junk_keyword=not keywords.has_any(entry.flags, keywords.NOT_JUNK),
                is_restorable=transition.may_move and self._is_restorable(download),
            )
        elif observation.role is FolderRole.HAM and keywords.has_any(
            entry.flags, keywords.AUTO_JUNKED
        ):
            # This location results from our move, so no server rule filed it.
            store.message_states.update(account_id, message_id, needs_full_scan=False)
        if classification:
            store.messages.record_classification(message_id, classification)
            self._record_warnings(folder, message_id, classification)
            if self._needs_planning(observation, transition, classification):
                in_junk, may_move = folder.role is FolderRole.JUNK, transition.may_move
                store.arrivals.add(account_id, message_id, in_junk=in_junk, may_move=may_move)
        filing.record_arrival(
            store, account_id, message_id, observation, transition, classification
        )
        if transition.label and not observation.is_new:
            store.labels.put(message_id, transition.label)
        if transition.junked_by is JunkActor.USER and state.junk_state is not JunkState.JUNK:
            is_found = keywords.has_any(entry.flags, keywords.FOUND)
            reason = MoveReason.FOUND_SPAM if is_found else MoveReason.JUNKED_EXTERNALLY
            store.moves.record_user_move(
                account_id, message_id, reason, folder.name, state.user_folder
            )
            if transitions.is_untouched_in_junk(observation.flags):
                store.message_states.update(account_id, message_id, needs_junk_keyword=True)
        return {message_id: transition.label} if transition.label and observation.is_new else {}

    def _record_warnings(
        self, folder: Folder, message_id: int, classification: ClassificationResult
    ) -> None:
        if classification.warnings and folder.role in (FolderRole.WATCHED, FolderRole.JUNK):
            is_watched = folder.role is FolderRole.WATCHED
            self._store.warnings.add(self._account_id, message_id, needs_notification=is_watched)

    def _record_gap_match(
        self, folder: Folder, download: Download, message_id: int, state: MessageState
    ) -> None:
        key = download.record.identity[:HEADER_KEY_LENGTH]
        if folder.role in (FolderRole.WATCHED, FolderRole.JUNK):
            is_own_move = self._store.folders.is_expected_folder(folder, message_id)
            gap_evidence.record_arrival_match(
                self._store, folder, key, download.entry, state, is_own_move
            )
        elif folder.role in (FolderRole.HAM, FolderRole.MIRROR):
            gap_evidence.record_filed_match(self._store, folder, key, download.entry)

    def _may_be_remote_auto_junk(
        self, message_id: int, observation: Observation, state: MessageState
    ) -> bool:
        """Return whether this computer was about to make the move, and no keyword can show who."""
        arrivals = self._store.arrivals
        return (
            state.junk_state is JunkState.OUTSIDE
            and not arrivals.get_checkpoints(self._account_id).stores_keywords
            and transitions.is_untouched_in_junk(observation.flags)
            and arrivals.is_awaiting_junking(self._account_id, message_id)
        )

    def _is_restorable(self, download: Download) -> bool:
        """Return whether a computer that lacks this one's block rules would restore the message."""
        if not (classification := download.classification):
            return False
        is_blocked_correspondent = (
            classification.rule
            and classification.authentication_status is AuthenticationStatus.PASSED
            and self._store.senders.get_last_sent_time(download.message.sender) is not None
        )
        return bool(classification.restore_reason or is_blocked_correspondent)

    def _needs_planning(
        self,
        observation: Observation,
        transition: transitions.StateTransition,
        classification: ClassificationResult,
    ) -> bool:
        """Return whether to queue the message for the planner, which runs after Sent is scanned.

        The message may be a reply to mail that was only just sent.
        """
        if observation.role is not FolderRole.JUNK:
            return transition.may_move and move_policy.may_auto_junk(classification)
        is_expecting = self._store.get_time() < read_settings(self._store).expecting_until
        is_arrival = observation.is_new and transition.junked_by is JunkActor.PROVIDER
        return transition.may_notify or (is_expecting and is_arrival)
