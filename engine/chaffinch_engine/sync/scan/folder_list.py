"""Tracks an account's folder list: additions, renames, role changes and deletions."""

from collections import Counter

from chaffinch_engine.imap.errors import CommandRejectedError
from chaffinch_engine.imap.folder_responses import FolderStatus
from chaffinch_engine.imap.folders import INBOX
from chaffinch_engine.imap.mail_session import MailConnections, MailSession
from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync.scan import folder_warnings
from chaffinch_engine.sync.scan.folder_roles import (
    assign_roles,
    find_possible_junk_folders,
    get_folder_choices,
)
from chaffinch_engine.sync.scan.ingestor import MessageIngestor
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.sync_state import Folder, FolderRole, JunkState
from chaffinch_engine.types.text import Text

# Number of a new folder's newest messages that are treated as arrivals. A phone client
# creates its own junk folder when the user first junks a message.
_NEW_FOLDER_ARRIVAL_LIMITS = {
    FolderRole.OTHER: 1000,
    FolderRole.HAM: 1000,
    FolderRole.TRASH: 1000,
    FolderRole.JUNK: 20,
}
_INBOX_BACKFILL_LIMIT = 3000
_BACKFILL_LIMITS = {
    FolderRole.JUNK: 2000,
    FolderRole.HAM: 2000,
    FolderRole.MIRROR: 2000,
    FolderRole.SENT: 2000,
}


class FolderList:
    def __init__(
        self,
        store: Store,
        stored_account: StoredAccount,
        connections: MailConnections,
        ingestor: MessageIngestor,
    ) -> None:
        self._store = store
        self._stored_account = stored_account
        self._connections = connections
        self._ingestor = ingestor
        self._junk_folder_name = ""
        self._missing_names: list[str] = []  # watched folders that no longer exist
        self._refused_names: set[str] = set()  # folders for which the server refuses SELECT

    @property
    def junk_folder_name(self) -> str:
        """The junk folder that spam is moved to. Empty until the first `refresh`."""
        return self._junk_folder_name

    def get_error(self) -> ChaffinchError | None:
        """Return an error if a watched folder is missing or cannot be selected."""
        refused = self._refused_names.intersection(self._stored_account.account.watched_folders)
        for names, cause in (
            (
                self._missing_names,
                Text("The folder “{folder}” is no longer there, so it is not being filtered."),
            ),
            (refused, Text("The folder “{folder}” cannot be opened, so it is not being filtered.")),
        ):
            if names:
                return ChaffinchError(
                    cause.format(folder=min(names)),
                    Text("Choose again which of the account's folders to watch."),
                )
        return None

    def is_refused(self, name: str) -> bool:
        return name in self._refused_names

    def is_essential(self, name: str) -> bool:
        return name in (INBOX, self._junk_folder_name)

    def record_select_result(self, name: str, *, was_refused: bool) -> None:
        if was_refused != (name in self._refused_names):
            self._refused_names ^= {name}
            self._store.ignored_folders.replace(
                self._stored_account.id, folder_warnings.REFUSED, self._refused_names
            )

    def refresh(self) -> None:
        store, account_id, account = (
            self._store,
            self._stored_account.id,
            self._stored_account.account,
        )
        listed_folders = self._connections.other.list_folders()
        current_roles = assign_roles(account, listed_folders)
        self._junk_folder_name = get_folder_choices(account, listed_folders).junk
        self._missing_names = [
            name for name in account.watched_folders if name not in current_roles
        ]
        ignored = store.ignored_folders
        self._refused_names = current_roles.keys() & ignored.get_names(
            account_id, folder_warnings.REFUSED
        )
        ignored.replace(account_id, folder_warnings.REFUSED, self._refused_names)
        ignored.replace(
            account_id,
            folder_warnings.MAY_BE_JUNK,
            find_possible_junk_folders(account, listed_folders),
        )

        tracked = {folder.name: folder for folder in store.folders.get_all(account_id)}
        deleted_folders = [folder for name, folder in tracked.items() if name not in current_roles]
        changed = [
            name
            for name in current_roles
            if name not in tracked or tracked[name].role is not current_roles[name]
        ]
        if changed or deleted_folders:
            self._apply_changes(
                {name: current_roles[name] for name in changed}, tracked, deleted_folders
            )

    def _apply_changes(
        self,
        changed: dict[str, FolderRole],
        tracked: dict[str, Folder],
        deleted_folders: list[Folder],
    ) -> None:
        store = self._store
        # A renamed folder keeps its UIDVALIDITY, but Exchange gives many folders the same one.
        validity_counts = Counter(folder.uid_validity for folder in tracked.values())
        known_validities = {
            validity for validity in validity_counts if validity_counts[validity] == 1
        }
        known_validities |= {
            folder.uid_validity for folder in deleted_folders
        } | store.folders.get_former_junk_validities(self._stored_account.id)
        stored_account = store.accounts.get(self._stored_account.id)
        is_after_setup = bool(tracked and stored_account and stored_account.is_backfilled)
        counts_by_name = self._connections.other.get_folder_statuses(
            [name for name in changed if not self.is_essential(name)]
        )
        renamed: list[tuple[Folder, str]] = []
        added_folders: list[Folder] = []
        # All Mail goes first, so a concurrent arrival is never new there and old elsewhere.
        for name, role in sorted(
            changed.items(), key=lambda item: item[1] is not FolderRole.MIRROR
        ):
            if not (counts := counts_by_name.get(name) or self._select_folder(name)):
                continue
            validity = counts.uid_validity
            rename_sources = [
                folder
                for folder in deleted_folders
                if (folder.role, folder.uid_validity) == (role, validity)
            ]
            if (
                rename_sources
                and name not in tracked
                and validity
                and validity_counts[validity] == 1
            ):
                renamed.append((rename_sources[0], name))
                deleted_folders.remove(rename_sources[0])
                continue
            is_new = (
                is_after_setup and name not in tracked and validity not in known_validities - {0}
            )
            is_chosen = (
                name == self._junk_folder_name or name in self._stored_account.account.ham_folders
            )
            new_message_count = (
                _NEW_FOLDER_ARRIVAL_LIMITS.get(role, 0) if is_new and not is_chosen else 0
            )
            if folder := self._make_initial_cursor(name, role, counts, new_message_count):
                added_folders.append(folder)
        with store.transaction():
            for folder, name in renamed:
                store.folders.rename(folder, name)
            for folder in added_folders:
                if previous_folder := tracked.get(folder.name):
                    self._remove_folder(
                        previous_folder, was_mistaken=previous_folder.role is FolderRole.JUNK
                    )
                store.folders.add(folder)
            for folder in deleted_folders:
                self._remove_folder(folder)

    def _select_folder(self, name: str) -> FolderStatus | None:
        session = self._connections.get_session(name)
        try:
            selected = session.select(name, writable=False)
        except CommandRejectedError:
            if self.is_essential(name):
                raise
            selected = None
        self.record_select_result(name, was_refused=not selected)
        return selected and FolderStatus(
            session.message_count, selected.uid_next, selected.uid_validity
        )

    def _make_initial_cursor(
        self, name: str, role: FolderRole, counts: FolderStatus, new_message_count: int
    ) -> Folder | None:
        """Return a cursor that treats only the newest `new_message_count` messages as arrivals."""
        older_count, last_uid = counts.message_count, counts.uid_next - 1
        if (new_message_count and older_count) or not counts.uid_next:
            if not (opened := self._select_folder(name)):
                return None
            counts, older_count = opened, max(0, opened.message_count - new_message_count)
            last_uid = _fetch_boundary_uid(self._connections.get_session(name), older_count)
        return Folder(
            id=0,
            account_id=self._stored_account.id,
            name=name,
            role=role,
            uid_validity=counts.uid_validity,
            first_uid=last_uid + 1,
            last_uid=last_uid,
            untracked_count=older_count,
            uid_next=counts.uid_next,
            newest_date=0,
            backfill_remaining=_INBOX_BACKFILL_LIMIT
            if name == INBOX
            else _BACKFILL_LIMITS.get(
                FolderRole.HAM if name in self._stored_account.account.ham_folders else role, 0
            ),
        )

    def _remove_folder(self, folder: Folder, *, was_mistaken: bool = False) -> None:
        folders = self._store.folders
        locations = folders.get_locations_by_uid(folder, folders.get_uids_from(folder, 0))
        if was_mistaken:
            self._ingestor.retract_junk_labels(locations)
        else:
            self._ingestor.record_departures(locations, JunkState.GONE)
        folders.remove(folder)


def _fetch_boundary_uid(session: MailSession, sequence_number: int) -> int:
    """Return a UID that separates messages up to `sequence_number` from all later ones."""
    for index in range(sequence_number, 0, -1):  # another client may have just expunged one
        if entries := session.fetch_by_sequence(index, index):
            return entries[0].uid
    return 0
