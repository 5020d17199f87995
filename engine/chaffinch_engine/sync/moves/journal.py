"""Write-ahead journal of moves: records each before it is sent and after it completes."""

from collections.abc import Callable, Mapping, Sequence

from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync.moves.planner import MoveBatchKey, PlannedMove
from chaffinch_engine.sync.state import keywords, move_policy, server_quirks
from chaffinch_engine.sync.state.junk_departures import record_restore
from chaffinch_engine.types.events import MailEvent, MailMovedFromJunk, SpamMoved
from chaffinch_engine.types.moves import AUTO_UNJUNK_REASONS, JunkActor, MoveReason
from chaffinch_engine.types.sync_state import AutoUnjunkState, Folder, FolderRole, JunkState, Move

_JUNKED_BY_REASON = {
    MoveReason.AUTO_JUNKED: JunkActor.CHAFFINCH,
    MoveReason.CLEARED: JunkActor.SENDER_CLEANUP,
}


def is_source_retained(move: Move, source: Folder) -> bool:
    """Return whether the message stays in `source`: Gmail's All Mail includes the Inbox."""
    return move.reason is MoveReason.UNCLEARED and source.role is FolderRole.MIRROR


class MoveJournal:
    def __init__(
        self, store: Store, stored_account: StoredAccount, emit: Callable[[MailEvent], None]
    ) -> None:
        self._store = store
        self._account_id = stored_account.id
        self._address = stored_account.account.address
        self._emit = emit

    def begin_moves(
        self,
        batch_key: MoveBatchKey,
        planned_moves: Sequence[PlannedMove],
        flags: Mapping[int, frozenset[str]],
    ) -> dict[int, Move]:
        """Return the moves to send, by UID. `flags` holds current flags of sources that exist."""
        store = self._store
        sent_moves = {}
        with store.transaction():
            windows = store.arrivals.get_quirk_windows(self._account_id)
            ignored_flags = server_quirks.get_ignored_flags(windows, batch_key.source.role)
            for move, source_location in planned_moves:
                current_flags = flags.get(source_location.uid)
                if current_flags is None:
                    self._record_missing_source(PlannedMove(move, source_location))
                elif move_policy.is_cancelled_by_flags(current_flags - ignored_flags, move.reason):
                    self._cancel_move(move, keywords.has_any(current_flags, keywords.RESTORED))
                elif sent_move := store.moves.mark_sent(
                    move,
                    source_location.id,
                    store.folders.get_newest_location_id(),
                    batch_key.source.name,
                    batch_key.target,
                ):
                    sent_moves[source_location.uid] = sent_move
                    if move.to_junk:
                        store.message_states.update(
                            self._account_id, move.message_id, needs_full_scan=True
                        )
        return sent_moves

    def finish_moves(self, moves: Sequence[Move]) -> None:
        """Record `moves` as completed by the server, and emit their events."""
        with self._store.transaction():
            for move in moves:
                self._record_completion(move)
        if auto_junked_ids := tuple(
            move.message_id for move in moves if move.reason is MoveReason.AUTO_JUNKED
        ):
            self._emit(SpamMoved(self._address, auto_junked_ids))
        if returned_ids := tuple(
            move.message_id for move in moves if move.reason in AUTO_UNJUNK_REASONS
        ):
            self._emit(MailMovedFromJunk(self._address, returned_ids))

    def _record_missing_source(self, planned_move: PlannedMove) -> None:
        # In Junk, the next scan must detect it.
        if planned_move.source_location.role is not FolderRole.JUNK:
            self._store.folders.unlink_location(planned_move.source_location.id)

    def _cancel_move(self, move: Move, by_another_computer: bool) -> None:
        self._store.moves.delete(move)
        if move.reason in AUTO_UNJUNK_REASONS:
            returned = AutoUnjunkState.PERFORMED if by_another_computer else AutoUnjunkState.BLOCKED
            self._store.message_states.update(
                self._account_id, move.message_id, auto_unjunk_state=returned
            )

    def _record_completion(self, move: Move) -> None:
        store, account_id, message_id = self._store, self._account_id, move.message_id
        store.moves.mark_done(move)
        source = store.folders.get_folder_and_uid(move.location_id)
        if move.location_id and not (source and is_source_retained(move, source[0])):
            store.folders.unlink_location(move.location_id)
        store.folders.set_expected_folder(account_id, move)
        if keywords.is_filing_move(move):
            store.cleanups.set_cleared(message_id, move.reason is MoveReason.CLEARED)
            return
        junk_state = JunkState.MISSING if move.to_junk else JunkState.OUTSIDE
        store.message_states.put(account_id, message_id, junk_state, move.newest_location_id)
        if move.to_junk:
            junked_by = _JUNKED_BY_REASON.get(move.reason, JunkActor.USER)
            returned = (
                store.message_states.get(account_id, message_id).auto_unjunk_state
                and AutoUnjunkState.BLOCKED
            )
            store.message_states.update(
                account_id, message_id, junked_by=junked_by, auto_unjunk_state=returned
            )
        elif move.reason in AUTO_UNJUNK_REASONS:
            record_restore(store, account_id, message_id)
