"""Plans moves and notifications from stored state. Needs no server connection."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import filterfalse
from typing import NamedTuple

from chaffinch_engine.imap.folders import INBOX
from chaffinch_engine.policy.suspected_false_positives import JUNK_RETENTION_SECONDS
from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync.state import keywords, move_policy, transitions
from chaffinch_engine.sync.state.move_policy import Action, MoveContext
from chaffinch_engine.training.settings import read_settings
from chaffinch_engine.types.classification import ClassificationResult
from chaffinch_engine.types.move_causes import encode_cause
from chaffinch_engine.types.moves import AUTO_UNJUNK_REASONS, AUTOMATIC_MOVE_REASONS, MoveReason
from chaffinch_engine.types.sync_state import (
    Folder,
    FolderRole,
    JunkState,
    MessageLocation,
    Move,
    MoveCandidate,
)
from chaffinch_engine.verdicts.classification_service import ClassificationService

# A larger clean-up takes several plans, and new mail is filtered between them.
_MAX_FILING_MOVES_PER_PLAN = 1000
UNKNOWN_UID = 0  # of a source location that the executor must search for


class PlannedMove(NamedTuple):
    move: Move
    source_location: MessageLocation


class MoveBatchKey(NamedTuple):
    """The key that batches moves into shared IMAP commands."""

    source: Folder
    target: str
    keywords: tuple[str, ...]
    filing_reason: MoveReason | None = None  # None for a move into or out of Junk


class MovePlan(NamedTuple):
    batches: dict[MoveBatchKey, list[PlannedMove]]
    notification_ids: tuple[int, ...]


class MovePlanner:
    def __init__(
        self,
        store: Store,
        classification_service: ClassificationService,
        stored_account: StoredAccount,
    ) -> None:
        self._store = store
        self._classification_service = classification_service
        self._account_id = stored_account.id
        self._watch_only = stored_account.account.watch_only
        # Queued mail is reclassified only when the revision or the expecting mode changes.
        self._classified_ids: set[int] = set()
        self._classified_revision: Hashable = None
        self._was_expecting = False

    def has_work(self) -> bool:
        store, account_id = self._store, self._account_id
        return bool(store.arrivals.get_undecided(account_id) or store.moves.get_waiting(account_id))

    def has_unplanned_arrivals(self) -> bool:
        """Return whether arrivals have been queued since the last plan."""
        undecided = self._store.arrivals.get_undecided(self._account_id)
        return any(candidate.message_id not in self._classified_ids for candidate in undecided)

    def get_deferral_seconds(self) -> float:
        """Return the seconds until expecting mode ends, or infinity if it defers no mail."""
        if not (self._was_expecting and self.has_work()):
            return math.inf
        return read_settings(self._store).expecting_until - self._store.get_time()

    def plan_moves(
        self, junk_folder_name: str, deferred_move_ids: Collection[int] = ()
    ) -> MovePlan:
        """Reclassify queued automatic moves, then batch all moves not in `deferred_move_ids`."""
        store, account_id = self._store, self._account_id
        context, is_paused = self._get_context(), read_settings(store).paused
        revision = self._classification_service.get_revision()
        if (revision, context.is_expecting) != (self._classified_revision, self._was_expecting):
            self._classified_ids, self._classified_revision, self._was_expecting = (
                set(),
                revision,
                context.is_expecting,
            )
        # The full scan may show that the user moved these to Junk, and not the provider.
        deferred_ids = set(store.message_states.get_ids_needing_full_scan(account_id))
        candidates = [
            self._restrict_by_location(candidate, junk_folder_name)
            for candidate in store.arrivals.get_undecided(account_id)
            if candidate.message_id not in self._classified_ids
            if candidate.reason is MoveReason.AUTO_JUNKED
            or candidate.message_id not in deferred_ids
        ]
        candidates += [
            MoveCandidate(move.message_id, move.reason)
            for move in store.moves.get_waiting(account_id)
            if move.reason in AUTOMATIC_MOVE_REASONS and move.id not in deferred_move_ids
            if not (is_paused and move.message_id in self._classified_ids)
        ]
        notification_ids = self._decide_actions(candidates, context)
        waiting_moves = store.moves.get_waiting(account_id)
        undecided_ids = {
            candidate.message_id for candidate in store.arrivals.get_undecided(account_id)
        }
        self._classified_ids |= {candidate.message_id for candidate in candidates}
        self._classified_ids &= undecided_ids | {move.message_id for move in waiting_moves}

        in_flight_ids = {move.message_id for move in store.moves.get_sent(account_id)}
        due_moves = [
            move
            for move in waiting_moves
            if move.id not in deferred_move_ids and move.message_id not in in_flight_ids
            if not (is_paused and move.reason in AUTOMATIC_MOVE_REASONS)
        ]
        return MovePlan(self._batch_moves(due_moves, junk_folder_name), notification_ids)

    def is_review_due(self) -> bool:
        reviewed = self._store.arrivals.get_checkpoints(self._account_id).reviewed_version
        return not self._watch_only and reviewed != self._compute_revision_hash()

    def review_auto_junked(self) -> None:
        """Queue a revert of each auto-junked message that is now classified as ham."""
        store, revision, context = self._store, self._compute_revision_hash(), self._get_context()
        since = context.now - JUNK_RETENTION_SECONDS
        auto_junked_ids = store.moves.get_auto_junked_ids(self._account_id, since)
        self._decide_actions(
            [MoveCandidate(message_id, MoveReason.REVERTED) for message_id in auto_junked_ids],
            context,
        )
        with store.transaction():
            store.arrivals.update_checkpoints(self._account_id, reviewed_version=revision)

    def _compute_revision_hash(self) -> str:
        return hashlib.sha256(
            repr(self._classification_service.get_revision()).encode()
        ).hexdigest()

    def _get_context(self) -> MoveContext:
        settings, now = read_settings(self._store), self._store.get_time()
        is_expecting = now < settings.expecting_until
        return MoveContext(now, self._watch_only, settings.auto_restore, is_expecting)

    def _restrict_by_location(
        self, candidate: MoveCandidate, junk_folder_name: str
    ) -> MoveCandidate:
        """Allow a restore only from the primary junk folder, and not during a move by COPY.

        A secondary junk folder holds mail that the user junked on a phone. A message that is also
        in a watched folder is being moved to Junk by COPY.
        """
        if candidate.reason not in AUTO_UNJUNK_REASONS:
            return candidate
        folders = self._store.folders
        locations = folders.get_locations(self._account_id, candidate.message_id)
        is_in_junk = any(
            folders.get(location.folder_id).name == junk_folder_name for location in locations
        )
        is_watched = any(location.role is FolderRole.WATCHED for location in locations)
        return candidate._replace(may_move=candidate.may_move and is_in_junk and not is_watched)

    def _decide_actions(
        self, candidates: Sequence[MoveCandidate], context: MoveContext
    ) -> tuple[int, ...]:
        """Store the action for each candidate, and return the message IDs to notify about."""
        if not candidates:
            return ()
        store, account_id = self._store, self._account_id
        classifications = dict(
            self._classification_service.classify_stored(
                [candidate.message_id for candidate in candidates], account_id
            )
        )
        # Classification is slow, so user changes are read after it.
        with store.transaction():
            queued = {move.message_id: move for move in store.moves.get_waiting(account_id)}
            to_notify = {}
            for candidate in candidates:
                message_id = candidate.message_id
                state, classification = (
                    store.message_states.get(account_id, message_id),
                    classifications.get(message_id),
                )
                action = move_policy.choose_action(candidate, state, classification, context)
                self._record_action(action, candidate, classification, queued.get(message_id))
                if classification and action is Action.NOTIFY:
                    to_notify[message_id] = classification
            return self._record_notifications(to_notify, context)

    def _record_action(
        self,
        action: Action,
        candidate: MoveCandidate,
        classification: ClassificationResult | None,
        queued: Move | None,
    ) -> None:
        store, account_id = self._store, self._account_id
        message_id, reason = candidate.message_id, candidate.reason
        if reason is MoveReason.READ_LATER:  # it was queued on arrival
            if action is not Action.MOVE and queued and queued.reason is reason:
                store.moves.delete(queued)
            return
        if classification and (reason is MoveReason.AUTO_JUNKED or action is Action.MOVE):
            store.messages.record_classification(message_id, classification)
        if action is Action.DEFER:
            store.arrivals.add(account_id, message_id, in_junk=False, may_move=True)
        else:
            store.arrivals.remove(account_id, message_id)
        if classification and action is Action.MOVE:
            to_junk = reason is MoveReason.AUTO_JUNKED
            restore_reason = None if to_junk else classification.restore_reason
            cause_code = encode_cause(restore_reason or classification.user_rule)
            if not queued or (queued.reason, queued.rule) != (reason, cause_code):
                store.moves.enqueue(
                    account_id,
                    message_id,
                    reason,
                    to_junk=to_junk,
                    rule=cause_code,
                    verdict_source=classification.verdict_source,
                )
        elif queued and queued.reason is reason:
            store.moves.delete(queued)

    def _record_notifications(
        self, classifications: Mapping[int, ClassificationResult], context: MoveContext
    ) -> tuple[int, ...]:
        states = self._store.message_states
        score_based_ids = [
            message_id
            for message_id, classification in classifications.items()
            if move_policy.is_notification_score_based(classification, context)
        ]
        provider_junked = []
        if score_based_ids:
            provider_junked = states.get_provider_junked_scores(
                self._account_id, JUNK_RETENTION_SECONDS
            )
        threshold = move_policy.compute_notification_threshold(provider_junked)
        notified_ids = tuple(
            message_id
            for message_id in classifications
            if message_id not in score_based_ids
            or classifications[message_id].probability < threshold
        )
        for message_id in notified_ids:
            states.update(self._account_id, message_id, notified_at=context.now)
        return notified_ids

    def _batch_moves(
        self, moves: Sequence[Move], junk_folder_name: str
    ) -> dict[MoveBatchKey, list[PlannedMove]]:
        store, account_id = self._store, self._account_id
        folders = (
            {folder.id: folder for folder in store.folders.get_all(account_id)} if moves else {}
        )
        restore_targets = {
            folder.name for folder in folders.values() if folder.role is not FolderRole.JUNK
        }
        batches: dict[MoveBatchKey, list[PlannedMove]] = defaultdict(list)
        with store.transaction():
            for move in filterfalse(keywords.is_filing_move, moves):
                state = store.message_states.get(account_id, move.message_id)
                if state.junk_state is JunkState.MISSING:
                    continue  # until a full scan has located it
                locations = store.folders.get_locations(account_id, move.message_id)
                if source_location := transitions.select_source_location(move, locations):
                    target = (
                        junk_folder_name
                        if move.to_junk
                        else self._get_restore_target(move, restore_targets)
                    )
                    move_keywords = keywords.get_move_keywords(move, state.label)
                    batch_key = MoveBatchKey(
                        folders[source_location.folder_id], target, move_keywords
                    )
                    batches[batch_key].append(PlannedMove(move, source_location))
                else:
                    store.moves.delete(move)
            return batches | self._batch_filing_moves(moves, folders)

    def _batch_filing_moves(
        self, moves: Sequence[Move], folders: Mapping[int, Folder]
    ) -> dict[MoveBatchKey, list[PlannedMove]]:
        store = self._store
        folders_by_name = {folder.name: folder for folder in folders.values()}
        batches: dict[MoveBatchKey, list[PlannedMove]] = defaultdict(list)
        move_count = 0
        # New mail goes before a clean-up.
        for move in sorted(
            filter(keywords.is_filing_move, moves),
            key=lambda move: move.reason is not MoveReason.READ_LATER,
        ):
            locations = store.folders.get_locations(self._account_id, move.message_id)
            if move.reason is MoveReason.UNCLEARED:
                archive = folders_by_name.get(store.cleanups.get_reversal_source(move.id))
                source_location = archive and _select_archived_location(move, locations, archive)
                target = move.target if move.target in folders_by_name else INBOX
            else:
                source_location = transitions.select_source_location(move, locations)
                is_cleanup = move.reason is MoveReason.CLEARED
                target = (
                    move.target if is_cleanup else store.read_later.find_folder(move.message_id)
                )
            if (
                not (source_location and target)
                or folders[source_location.folder_id].name == target
            ):
                store.moves.delete(move)
                continue
            source, move_keywords = (
                folders[source_location.folder_id],
                keywords.get_move_keywords(move, None),
            )
            batches[MoveBatchKey(source, target, move_keywords, move.reason)].append(
                PlannedMove(move, source_location)
            )
            move_count += source_location.uid != UNKNOWN_UID  # one search covers all of those
            if move_count == _MAX_FILING_MOVES_PER_PLAN:
                break
        return batches

    def _get_restore_target(self, move: Move, restore_targets: Collection[str]) -> str:
        name = move.target or self._store.moves.get_original_folder(self._account_id, move)
        return name if name in restore_targets else INBOX


def _select_archived_location(
    move: Move, locations: Sequence[MessageLocation], archive: Folder
) -> MessageLocation | None:
    """Return the source for undoing a clean-up, or None if the message has left `archive`."""
    location = next((item for item in reversed(locations) if item.folder_id == archive.id), None)
    if archive.role is not FolderRole.MIRROR:
        return location
    if any(item.role in (FolderRole.WATCHED, FolderRole.JUNK) for item in locations):
        return None
    return location or MessageLocation(0, move.message_id, UNKNOWN_UID, archive.id, archive.role)
