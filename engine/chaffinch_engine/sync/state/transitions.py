"""State transitions for a message that appears in a folder or disappears from Junk. No I/O."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from chaffinch_engine.sync.state import keywords
from chaffinch_engine.sync.state.delivery_dates import (
    ArrivalTimestamps,
    is_old,
    was_moved_or_imported,
)
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.moves import JunkActor, MoveReason
from chaffinch_engine.types.sync_state import (
    AutoUnjunkState,
    FolderRole,
    JunkState,
    MessageLocation,
    MessageState,
    Move,
)

EXPLICIT_SPAM = Label(True, LabelSource.USER)
EXPLICIT_HAM = Label(False, LabelSource.USER)
INFERRED_SPAM = Label(True, LabelSource.INFERRED)
INFERRED_HAM = Label(False, LabelSource.INFERRED)

_WATCHED_SOURCE_REASONS = (
    MoveReason.AUTO_JUNKED,
    MoveReason.CLEARED,
    MoveReason.FOUND_SPAM,
    MoveReason.READ_LATER,
)
_NON_JUNK_SOURCE_ROLES = (FolderRole.WATCHED, FolderRole.HAM, FolderRole.OTHER)
# A folder with Role.OTHER may be a mail client's Trash under an unrecognized name.
_UNJUNK_TARGET_ROLES = (FolderRole.WATCHED, FolderRole.HAM)


@dataclass(frozen=True, slots=True)
class Observation:
    role: FolderRole
    flags: frozenset[str]
    is_new: bool  # False if it was in the folder before tracking began
    timestamps: ArrivalTimestamps
    left_untracked_junk: bool = False  # it left the part of Junk that the backfill skipped
    is_in_junk_gap: bool = False  # it may have passed through Junk between two scans
    may_be_remote_auto_junk: bool = False  # another computer may have junked it, without keywords
    has_restore_reason: bool = False
    junk_arrives_read: bool = False


@dataclass(frozen=True, slots=True)
class StateTransition:
    junk_state: JunkState | None
    label: Label | None = None  # None means unchanged, as in the next two fields
    junked_by: JunkActor | None = None
    restore_state: AutoUnjunkState | None = None
    may_move: bool = False  # into or out of Junk
    may_notify: bool = False
    is_unjunk_evidence: bool = False  # whether this location is evidence of a later unjunk


def compute_transition(observation: Observation, state: MessageState) -> StateTransition:
    transition = (
        _compute_junk_transition(observation, state)
        if observation.role is FolderRole.JUNK
        else _compute_non_junk_transition(observation, state)
    )
    if keywords.has_any(observation.flags, keywords.RESTORED) and not (
        state.auto_unjunk_state or transition.restore_state
    ):
        # This applies in Junk too, because the keyword is set before the move.
        return replace(transition, restore_state=AutoUnjunkState.PERFORMED)
    return transition


def is_untouched_in_inbox(flags: frozenset[str]) -> bool:
    # Our keywords mean that another instance is moving it, or that it was moved out of Junk.
    return not (
        keywords.was_handled(flags) or keywords.has_any(flags, *keywords.CHAFFINCH_KEYWORDS)
    )


def is_untouched_in_junk(flags: frozenset[str]) -> bool:
    return is_untouched_in_inbox(flags) and not keywords.was_junked_by_client(flags)


def resolve_junk_state(
    locations: Sequence[MessageLocation],
    newest_location_id: int,
    state: MessageState,
    *,
    is_after_full_scan: bool,
) -> JunkState:
    """Resolve a missing message. OUTSIDE means unjunked; MISSING means a full scan is needed."""
    if any(location.role is FolderRole.JUNK for location in locations):
        return JunkState.JUNK
    later_roles = {location.role for location in locations if location.id > newest_location_id}
    if FolderRole.WATCHED in later_roles:
        return JunkState.OUTSIDE
    if not is_after_full_scan:
        return JunkState.MISSING
    # Gmail archives to All Mail only, but Proton's All Mail also includes Trash.
    is_archived = FolderRole.HAM in later_roles or later_roles == {FolderRole.MIRROR}
    if not is_archived and FolderRole.OTHER not in later_roles:
        return JunkState.GONE
    # Before the full scan, the location may be one that a server rule filed on delivery.
    is_unjunked = (is_archived and not state.needs_full_scan) or state.label == EXPLICIT_HAM
    return JunkState.OUTSIDE if is_unjunked else JunkState.UNCONFIRMED


def filter_unjunk_locations(
    locations: Sequence[MessageLocation], newest_location_id: int
) -> list[MessageLocation]:
    """Return the `locations` that show that the message was moved out of Junk."""
    return [
        location
        for location in locations
        if location.id > newest_location_id and location.role in _UNJUNK_TARGET_ROLES
    ]


def select_source_location(
    move: Move, locations: Sequence[MessageLocation]
) -> MessageLocation | None:
    """Return the source location for `move`, or None if no move is needed."""
    if move.reason in _WATCHED_SOURCE_REASONS:
        roles: tuple[FolderRole, ...] = (FolderRole.WATCHED,)
    elif not move.to_junk:
        roles = (FolderRole.JUNK,)
    elif any(location.role is FolderRole.JUNK for location in locations):
        roles = _NON_JUNK_SOURCE_ROLES
    else:
        roles = (*_NON_JUNK_SOURCE_ROLES, FolderRole.MIRROR)
    return next(
        (location for role in roles for location in locations if location.role is role), None
    )


def _compute_non_junk_transition(observation: Observation, state: MessageState) -> StateTransition:
    # The user has since configured its folder as a ham folder.
    is_confirmed = (
        state.junk_state is JunkState.UNCONFIRMED
        and not observation.is_new
        and observation.role in _UNJUNK_TARGET_ROLES
    )
    if state.junk_state not in (None, JunkState.OUTSIDE) and not is_confirmed:
        return _compute_post_junk_transition(observation, state)
    if not observation.is_new:
        should_label = not _is_explicit_label(state.label) and not keywords.has_any(
            observation.flags, keywords.JUNK, keywords.ARCHIVED
        )
        return StateTransition(JunkState.OUTSIDE, INFERRED_HAM if should_label else None)
    if observation.role is FolderRole.MIRROR:  # All Mail may list new mail before the Inbox does
        return StateTransition(state.junk_state, is_unjunk_evidence=True)
    is_cross_account_move = (
        state.other_account_state
        and not state.junk_state
        and not _is_redelivery(observation, state)
    )
    # From another account's Junk.
    if is_cross_account_move and observation.role in _UNJUNK_TARGET_ROLES:
        by_user = state.other_account_state is JunkState.GONE and not keywords.has_any(
            observation.flags, keywords.RESTORED
        )
        return StateTransition(JunkState.OUTSIDE, EXPLICIT_HAM if by_user else None)
    if observation.left_untracked_junk and state.junk_state is None:
        return StateTransition(JunkState.OUTSIDE, EXPLICIT_HAM)
    is_delivery = state.junk_state is None and not was_moved_or_imported(observation.timestamps)
    is_untouched = state.label != EXPLICIT_HAM and is_untouched_in_inbox(observation.flags)
    may_move = observation.role is FolderRole.WATCHED and is_delivery and is_untouched
    # `$Junk` may also remain from an earlier move to Junk.
    is_tagged = (
        observation.role is FolderRole.WATCHED
        and is_delivery
        and keywords.has_any(observation.flags, keywords.JUNK)
        and not keywords.has_any(observation.flags, keywords.NOT_JUNK, *keywords.CHAFFINCH_KEYWORDS)
        and not (
            observation.is_in_junk_gap
            or observation.has_restore_reason
            or _is_explicit_label(state.label)
        )
    )
    label = INFERRED_SPAM if is_tagged else None
    return StateTransition(JunkState.OUTSIDE, label, may_move=may_move, is_unjunk_evidence=True)


def _compute_post_junk_transition(observation: Observation, state: MessageState) -> StateTransition:
    """Handle a location outside Junk of a message that is in Junk, or left without an unjunk."""
    is_evidence = observation.is_new and (
        state.junk_state is JunkState.MISSING or not _is_redelivery(observation, state)
    )
    has_left = state.junk_state in (JunkState.GONE, JunkState.UNCONFIRMED)
    junk_state = (
        JunkState.MISSING
        if is_evidence and has_left and observation.role is not FolderRole.TRASH
        else state.junk_state
    )
    is_marked_ham = (
        is_evidence
        and junk_state is JunkState.MISSING
        and observation.role is FolderRole.OTHER
        and state.lacked_not_junk_keyword
        and keywords.has_any(observation.flags, keywords.NOT_JUNK)
        and not (state.is_move_pending or keywords.has_any(observation.flags, keywords.RESTORED))
    )
    return StateTransition(
        junk_state, EXPLICIT_HAM if is_marked_ham else None, is_unjunk_evidence=is_evidence
    )


def _compute_junk_transition(observation: Observation, state: MessageState) -> StateTransition:
    if state.is_move_pending:
        return StateTransition(JunkState.JUNK)
    has_left = state.junk_state is JunkState.UNCONFIRMED or (
        state.junk_state is JunkState.GONE and state.user_folder
    )
    if has_left and observation.is_new:
        return StateTransition(
            JunkState.JUNK, EXPLICIT_SPAM, JunkActor.USER, AutoUnjunkState.BLOCKED
        )
    if state.junk_state in (JunkState.MISSING, JunkState.GONE):  # for labelling, it never left Junk
        overrides_label = observation.is_new and state.label == EXPLICIT_HAM
        if overrides_label and state.junked_by is not JunkActor.SENDER_CLEANUP:
            return StateTransition(JunkState.JUNK, EXPLICIT_SPAM)
        return StateTransition(
            JunkState.JUNK,
            restore_state=AutoUnjunkState.BLOCKED if state.junk_state is JunkState.GONE else None,
        )
    if state.junk_state is JunkState.JUNK and not (observation.is_new and state.user_folder):
        return StateTransition(JunkState.JUNK)  # a duplicate, or a move between junk folders
    if keywords.has_any(observation.flags, keywords.CLEARED):
        return StateTransition(JunkState.JUNK, junked_by=JunkActor.SENDER_CLEANUP)
    if keywords.has_any(observation.flags, keywords.RESTORED) and not state.auto_unjunk_state:
        return StateTransition(JunkState.JUNK)  # another computer may be in the middle of that move
    by_user = _is_explicit_label(state.label)
    # A message with an explicit label can still have the keyword of an earlier move.
    if (
        keywords.has_any(observation.flags, keywords.AUTO_JUNKED)
        or observation.may_be_remote_auto_junk
    ) and not by_user:
        # Mail auto-junked before this computer was set up may be the only spam to train on.
        return StateTransition(
            JunkState.JUNK, None if observation.is_new else INFERRED_SPAM, JunkActor.CHAFFINCH
        )
    if observation.is_new and state.junk_state is not None:
        # Inferred, so that an undo on the other computer retracts it.
        is_found = keywords.has_any(observation.flags, keywords.FOUND) and not by_user
        return StateTransition(
            JunkState.JUNK,
            INFERRED_SPAM if is_found else EXPLICIT_SPAM,
            JunkActor.USER,
            state.auto_unjunk_state and AutoUnjunkState.BLOCKED,
        )
    return _compute_provider_junk_transition(observation, by_user)


def _compute_provider_junk_transition(observation: Observation, by_user: bool) -> StateTransition:
    """Attribute the move to the provider, although the user may have moved it before any scan."""
    is_recent = observation.is_new and not is_old(observation.timestamps)
    may_move = (
        is_recent
        and not was_moved_or_imported(observation.timestamps)
        and is_untouched_in_junk(observation.flags)
    )
    user_flags = (
        observation.flags - {keywords.SEEN.lower()}
        if observation.junk_arrives_read
        else observation.flags
    )
    return StateTransition(
        JunkState.JUNK,
        None if by_user or (may_move and observation.has_restore_reason) else INFERRED_SPAM,
        JunkActor.PROVIDER,
        may_move=may_move,
        may_notify=is_recent and is_untouched_in_junk(user_flags),
    )


def _is_redelivery(observation: Observation, state: MessageState) -> bool:
    """Return whether this is a second delivery. A move preserves INTERNALDATE or the flags."""
    is_fresh = observation.timestamps.received > state.received and observation.flags <= {
        "\\recent"
    }
    return observation.role is FolderRole.WATCHED and is_fresh


def _is_explicit_label(label: Label | None) -> bool:
    return label is not None and label.source is LabelSource.USER
