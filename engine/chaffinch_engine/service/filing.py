"""Clearing senders' mail to the archive, and filing their new mail to read later."""

from collections.abc import Callable, Sequence
from contextlib import closing

from chaffinch_engine.imap.filing_folders import DEFAULT_ARCHIVE_NAME, find_archive_folder
from chaffinch_engine.imap.session import Session
from chaffinch_engine.service.senders import SenderService
from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync.moves.filing_targets import ensure_filing_folder
from chaffinch_engine.types.accounts import Account
from chaffinch_engine.types.bulk_senders import (
    ArchiveTarget,
    BulkSender,
    CleanupPlan,
    CleanupUndoRecord,
    SenderGroupUndoRecord,
)
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.text import Text
from chaffinch_engine.types.timing import Timing

_MAX_FOLDER_NAME_LENGTH = 100


class FilingService:
    def __init__(
        self,
        store: Store,
        senders: SenderService,
        get_secret: Callable[[Account], str],
        timing: Timing,
    ) -> None:
        self._store = store
        self._senders = senders
        self._get_secret = get_secret
        self._timing = timing

    def plan_cleanup(self, senders: Sequence[BulkSender]) -> CleanupPlan:
        """Find the senders' stored Inbox mail, and ask each server for its archive."""
        for sender in senders:
            self._senders.reject_if_spoofed(sender, is_block=False)
        message_ids = tuple(
            dict.fromkeys(
                message_id
                for sender in senders
                for message_id in self._senders.get_inbox_ids(sender)
            )
        )
        archives = []
        for stored in self._get_accounts(self._store.cleanups.get_account_ids(message_ids)):
            with self._open_session(stored.account) as session:
                name = find_archive_folder(session.list_folders())
            archives.append(
                ArchiveTarget(stored.account.address, name or DEFAULT_ARCHIVE_NAME, bool(name))
            )
        return CleanupPlan(message_ids, tuple(archives))

    def clear_inbox(self, plan: CleanupPlan) -> CleanupUndoRecord:
        """Create the missing archives of `plan`, and queue its moves. No label changes."""
        store, targets = self._store, {}
        for address, name, exists in plan.archives:
            if stored := store.accounts.find_by_address(address):
                targets[stored.id] = name if exists else self._ensure_folder(stored.account, name)
        message_ids_by_move: dict[int, int] = {}
        with store.transaction():
            for account_id, target in targets.items():
                message_ids_by_move |= store.cleanups.enqueue(account_id, plan.message_ids, target)
        return CleanupUndoRecord(
            tuple(message_ids_by_move), tuple(dict.fromkeys(message_ids_by_move.values()))
        )

    def count_cleared(self, undo: CleanupUndoRecord) -> int | None:
        """Return the number of messages that the clean-up moved, or None until it has ended."""
        return self._store.history.count_completed(undo.move_ids)

    def undo_cleanup(self, undo: CleanupUndoRecord) -> None:
        with self._store.transaction():
            self._store.cleanups.enqueue_reversals(undo.move_ids)

    def get_read_later_folders(self) -> list[str]:
        """Return the folder names in use, the most recently chosen first."""
        return [*dict.fromkeys(reversed(self._store.read_later.get_all().values()))]

    def read_later(self, senders: Sequence[BulkSender], folder: str) -> SenderGroupUndoRecord:
        """File the senders' new mailings in `folder`, which is created where they have written."""
        folder = folder.strip().strip("/")
        if not (0 < len(folder) <= _MAX_FOLDER_NAME_LENGTH and folder.isprintable()):
            raise ChaffinchError(
                Text("That is not a folder name."), Text("Give one like “Read later”.")
            )
        for sender in senders:
            self._senders.reject_if_spoofed(sender, is_block=False)
            if not sender.is_bulk:
                raise ChaffinchError(
                    Text("No mailings have come from {sender}.", sender=sender.key),
                    Text("Only newsletters, offers and lists can be filed to read later."),
                )
        account_ids = [
            account_id
            for sender in senders
            for account_id in self._store.message_states.get_account_ids(sender.message_id)
        ]
        for stored in self._get_accounts(account_ids):
            if not stored.account.watch_only:
                self._ensure_folder(stored.account, folder)
        return self._senders.apply_to_all(
            lambda sender: self._senders.set_read_later_folder(sender, folder), senders
        )

    def _get_accounts(self, account_ids: Sequence[int]) -> list[StoredAccount]:
        return [stored for stored in self._store.accounts.get_all() if stored.id in account_ids]

    def _ensure_folder(self, account: Account, name: str) -> str:
        with self._open_session(account) as session:
            return ensure_filing_folder(session, account, name)

    def _open_session(self, account: Account) -> closing[Session]:
        return closing(Session(account, self._get_secret(account), self._timing))
