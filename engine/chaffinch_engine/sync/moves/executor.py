"""Executes planned moves, and recovers interrupted ones."""

import logging
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from chaffinch_engine.imap.errors import CommandRejectedError
from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.store import Store
from chaffinch_engine.sync.moves import locator
from chaffinch_engine.sync.moves.filing_targets import FILING_TARGET_ROLES, ensure_filing_folder
from chaffinch_engine.sync.moves.journal import MoveJournal, is_source_retained
from chaffinch_engine.sync.moves.planner import UNKNOWN_UID, MoveBatchKey, PlannedMove
from chaffinch_engine.sync.scan.scanner import FolderScanner
from chaffinch_engine.sync.state import keywords
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.sync_state import Folder, FolderRole, Move
from chaffinch_engine.types.text import Text

log = logging.getLogger(__name__)

_RETRY_DELAY_SECONDS = 240.0
_MAX_AWAITED_FETCH_ATTEMPTS = 8  # about one hour of fetch retries


class MoveExecutor:
    def __init__(
        self, store: Store, account_id: int, scanner: FolderScanner, journal: MoveJournal
    ) -> None:
        self._store = store
        self._account_id = account_id
        self._scanner = scanner
        self._journal = journal
        self._retry_times: dict[int, float] = {}  # monotonic retry time by move ID
        self._last_error: ChaffinchError | None = None

    @property
    def error(self) -> ChaffinchError | None:
        """The server's last NO response, while a refused move is still pending."""
        moves = self._store.moves
        pending_moves = (*moves.get_waiting(self._account_id), *moves.get_sent(self._account_id))
        self._retry_times = {
            move.id: self._retry_times[move.id]
            for move in pending_moves
            if move.id in self._retry_times
        }
        return self._last_error if any(self._retry_times.values()) else None

    @property
    def deferred_move_ids(self) -> set[int]:
        """The IDs of refused moves whose retry time has not been reached."""
        return {
            move_id
            for move_id, retry_at in self._retry_times.items()
            if retry_at > time.monotonic()
        }

    def execute_batches(self, batches: Mapping[MoveBatchKey, Sequence[PlannedMove]]) -> None:
        for batch_key, planned_moves in batches.items():
            try:
                self._execute_batch(batch_key, planned_moves)
            except CommandRejectedError as error:
                self._schedule_retry([planned_move.move for planned_move in planned_moves], error)

    def recover_moves(self) -> None:
        """Complete or reset interrupted moves. Call immediately after a full scan."""
        folders = self._store.folders
        moves_by_source: dict[Folder, dict[int, Move]] = defaultdict(dict)
        sourceless_moves = []
        for move in self._store.moves.get_sent(self._account_id):
            if folder_and_uid := folders.get_folder_and_uid(move.location_id):
                moves_by_source[folder_and_uid[0]][folder_and_uid[1]] = move
            else:
                sourceless_moves.append(move)
        if sourceless_moves:
            self._journal.finish_moves(sourceless_moves)
        for source, moves in moves_by_source.items():
            try:
                self._recover_batch(source, moves)
            except CommandRejectedError as error:
                self._schedule_retry([*moves.values()], error, is_retry=True)

    def _execute_batch(self, batch_key: MoveBatchKey, planned_moves: Sequence[PlannedMove]) -> None:
        filing_target = self._prepare_filing_target(batch_key) if batch_key.filing_reason else None
        if filing_target:
            batch_key = batch_key._replace(target=filing_target.name)
        source = self._find_folder(batch_key.source.name)
        if not source or (source.id, source.uid_validity) != (
            batch_key.source.id,
            batch_key.source.uid_validity,
        ):
            return  # it was replaced, or its UIDVALIDITY changed, after planning
        if not (session := self._scanner.open_folder(source, writable=True)):
            return
        if unlocated := [move for move, location in planned_moves if location.uid == UNKNOWN_UID]:
            self._locate_sources(session, source, unlocated)
            return
        entries = session.fetch_flags(
            [planned_move.source_location.uid for planned_move in planned_moves]
        )
        flags = {entry.uid: entry.flags for entry in entries if not entry.is_deleted}
        sent_moves = self._journal.begin_moves(batch_key, planned_moves, flags)
        if source.role is FolderRole.JUNK and (
            missing_moves := [
                move for move, source_location in planned_moves if source_location.uid not in flags
            ]
        ):
            self._schedule_retry(missing_moves, _make_inaccessible_error(source))
        stale_keywords = [
            keyword
            for keyword in keywords.get_stale_keywords(planned_moves[0].move)
            if keyword not in batch_key.keywords
            and any(keywords.has_any(flags[uid], keyword) for uid in sent_moves)
        ]
        session.update_keywords(sent_moves, add=batch_key.keywords, remove=stale_keywords)
        session.move(sent_moves, batch_key.target)
        if filing_target and sent_moves:
            self._record_filed_locations(filing_target, sent_moves.values())
        self._journal.finish_moves([*sent_moves.values()])
        log.info("Moved %d from %r to %r", len(sent_moves), source.name, batch_key.target)

    def _find_folder(self, name: str) -> Folder | None:
        folders = self._store.folders.get_all(self._account_id)
        return next((folder for folder in folders if folder.name == name), None)

    def _prepare_filing_target(self, batch_key: MoveBatchKey) -> Folder:
        """Create and scan the target, so that its next UIDs are the results of the move."""
        target = self._find_folder(batch_key.target)
        is_undo = batch_key.filing_reason is MoveReason.UNCLEARED
        if not target or not (is_undo or target.role in FILING_TARGET_ROLES):
            stored_account = self._store.accounts.get(self._account_id)
            session = self._scanner.open_folder(batch_key.source)
            if not (stored_account and session):
                raise _make_inaccessible_error(batch_key.source)
            name = ensure_filing_folder(session, stored_account.account, batch_key.target)
            self._scanner.refresh_folder_list()
            if not (target := self._find_folder(name)):
                raise CommandRejectedError(
                    Text("The folder “{folder}” cannot be opened.", folder=name),
                    Text("Choose another folder."),
                )
        self._scanner.scan_folders(target.role)
        return target

    def _locate_sources(self, session: MailSession, source: Folder, moves: Sequence[Move]) -> None:
        """Prepare `moves` for the next plan, and delete those whose message is not in `source`."""
        message_ids = {move.message_id for move in moves}
        found_ids = locator.search_messages(self._store, session, source, message_ids)
        with self._store.transaction():
            for move in moves:
                if move.message_id not in found_ids:
                    self._store.moves.delete(move)

    def _record_filed_locations(self, target: Folder, moves: Iterable[Move]) -> None:
        """Call before the moves are finished: only then does a scan link them in any folder."""
        target = self._store.folders.get(target.id)
        if session := self._scanner.open_folder(target):
            message_ids = [move.message_id for move in moves]
            locator.record_moved_messages(self._store, session, target, message_ids)
        self._scanner.scan_folders(target.role)

    def _recover_batch(self, source: Folder, moves: Mapping[int, Move]) -> None:
        """`moves` is keyed by UID in `source`."""
        store = self._store
        copied_ids = self._find_copied_ids(moves.values())
        if not (session := self._scanner.open_folder(source, writable=True)):
            return
        copied = {uid: move for uid, move in moves.items() if move.id in copied_ids}
        session.delete_originals(
            [uid for uid, move in copied.items() if not is_source_retained(move, source)]
        )
        entries = session.fetch_flags(moves.keys() - copied.keys())
        unmoved_uids = {entry.uid for entry in entries if not entry.is_deleted} & moves.keys()
        unsent_by_keywords: dict[tuple[str, ...], dict[int, Move]] = defaultdict(dict)
        for uid in unmoved_uids:
            if not self._has_pending_target_fetch(move := moves[uid]):
                added_keywords = keywords.get_move_keywords(move, store.labels.get(move.message_id))
                unsent_by_keywords[added_keywords][uid] = move
        for added_keywords, unsent_moves in unsent_by_keywords.items():
            session.update_keywords(unsent_moves, remove=added_keywords)
            with store.transaction():
                for move in unsent_moves.values():
                    store.moves.mark_unsent(move)
        self._journal.finish_moves([move for uid, move in moves.items() if uid not in unmoved_uids])

    def _find_copied_ids(self, moves: Collection[Move]) -> set[int]:
        """Ask the server again: a source is deleted only if the COPY's result exists now."""
        folders = self._store.folders
        moves_by_location = {
            location: move
            for move in moves
            for location in folders.get_locations(self._account_id, move.message_id)
            if location.id > move.newest_location_id
            and location.role not in (FolderRole.TRASH, FolderRole.MIRROR)
        }
        return {
            move.id
            for session, by_uid in self._scanner.open_location_folders(moves_by_location)
            for entry in session.fetch_flags(by_uid)
            if not entry.is_deleted and (move := moves_by_location[by_uid[entry.uid]])
            if folders.get(by_uid[entry.uid].folder_id).name == move.target
            # Our COPY may have been moved again. Mail filed by a server rule has no keyword.
            or (not session.can_move and keywords.strip_move_keywords(entry.flags) != entry.flags)
        }

    def _has_pending_target_fetch(self, move: Move) -> bool:
        """Return whether the COPY's result may be among the target's failed fetches."""
        return any(
            self._store.folders.get(failure.folder_id).name == move.target
            for failure in self._store.fetch_failures.get_deferred(self._account_id)
            if failure.is_new and failure.attempt_count < _MAX_AWAITED_FETCH_ATTEMPTS
        )

    def _schedule_retry(
        self, moves: Sequence[Move], error: ChaffinchError, *, is_retry: bool = False
    ) -> None:
        """Retry once with no delay: Dovecot refuses a whole batch if one UID was expunged."""
        log.warning("A move was refused: %s", error.cause)
        self._last_error = error
        retry_at = time.monotonic() + _RETRY_DELAY_SECONDS
        self._retry_times |= {
            move.id: retry_at if is_retry or move.id in self._retry_times else 0 for move in moves
        }


def _make_inaccessible_error(folder: Folder) -> CommandRejectedError:
    return CommandRejectedError(
        Text("The server does not give access to a message in “{folder}”.", folder=folder.name),
        Text("Move it in your mail program."),
    )
