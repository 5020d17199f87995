"""The scan of the whole Inbox, and the clean-ups that need more of old mail than its headers."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from chaffinch_engine.service.inbox_waiter import InboxWaiter, InboxWork, SyncRunner
from chaffinch_engine.store import Store
from chaffinch_engine.sync.state import corrections
from chaffinch_engine.types.bulk_senders import BulkSender
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.inbox import InboxScanStatus, InboxTask, StopPredicate, never_stop
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.messages import FolderCategory, LabelUndoRecord, MessageSnapshot
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.status import (
    AccountStatus,
    Activity,
    ProgressCallback,
    Status,
    ignore_progress,
)
from chaffinch_engine.types.sync_state import FolderRole
from chaffinch_engine.types.text import PluralText, Text
from chaffinch_engine.types.timing import Timing

_MIN_FAILURES_FOR_OUTAGE = 20  # fewer undownloadable messages are left where they are
_FAILED_ACTIVITIES = (Activity.OFFLINE, Activity.ACTION_REQUIRED)
_SCAN_TASKS = (InboxTask.FETCH_HEADERS, InboxTask.SAMPLE)


class InboxService:
    """The blocking methods return False if they were stopped, and raise if an account fails.

    They wait for the watcher, in this process or another. Without one, they run a sync cycle.
    """

    def __init__(
        self, store: Store, get_status: Callable[[], Status], sync: SyncRunner, timing: Timing
    ) -> None:
        self._store = store
        self._index, self._tasks = store.folders.inbox_index, store.folders.inbox_tasks
        self._get_status = get_status
        self._waiter = InboxWaiter(store, get_status, sync, timing)

    def get_scan_status(self, address: str = "") -> InboxScanStatus:
        store = self._store
        total_count = remaining_count = 0
        is_backfilled = True
        with store.transaction(read_only=True):
            for stored in store.accounts.get_all():
                if address and stored.id != self._get_account_id(address):
                    continue
                is_backfilled &= stored.is_backfilled
                remaining_count += self._tasks.count(*_SCAN_TASKS, account_id=stored.id)
                for folder in store.folders.get_by_role(stored.id, FolderRole.WATCHED):
                    total_count += store.folders.count_below_uid(folder, folder.last_uid + 1)
                    remaining_count += self._index.count_unindexed(folder)
            is_stopped = self._tasks.get_scan_stopped()
        is_complete = is_backfilled and not remaining_count
        return InboxScanStatus(
            done_count=max(0, total_count - remaining_count),
            total_count=total_count,
            is_complete=is_complete,
            is_running=not is_complete and is_stopped is False,
            is_stopped=not is_complete and is_stopped is True,
        )

    def start_scan(self, *, resume: bool = True) -> None:
        """Ask the watcher to complete the index and keep it so. `resume` overrides a stop."""
        if resume or self._tasks.get_scan_stopped() is None:
            with self._store.transaction():
                self._tasks.set_scan_stopped(False)

    def stop_scan(self) -> None:
        """Stop the scan, and every download of old mail. Completed work is kept."""
        with self._store.transaction():
            self._tasks.set_scan_stopped(True)
            self._tasks.cancel(InboxTask.STORE)
            self._tasks.cancel(InboxTask.CHECK)

    def scan(
        self,
        progress: ProgressCallback = ignore_progress,
        should_stop: StopPredicate = never_stop,
        address: str = "",
    ) -> bool:
        """Block until the index is complete."""

        def get_progress() -> tuple[int, int] | None:
            status = self.get_scan_status(address)
            return None if status.is_complete else (status.done_count, status.total_count)

        if self._tasks.get_scan_stopped() is not False or get_progress():
            self.start_scan()
        work = InboxWork(get_progress, self.stop_scan, address)
        return self._waiter.wait_for_work(work, progress, should_stop)

    def load_senders(
        self,
        senders: Sequence[BulkSender],
        progress: ProgressCallback = ignore_progress,
        should_stop: StopPredicate = never_stop,
    ) -> bool:
        """Block until all Inbox mail of `senders` is stored, categorized and located.

        A failing account is skipped unless it is known to hold mail from one of them.
        """

        def request_messages() -> None:
            with self._store.transaction():
                for sender in senders:
                    self._tasks.request_store(sender.key, is_list=sender.is_list)

        request_messages()
        store = self._store
        required_ids = {
            stored.id
            for stored in store.accounts.get_all()
            if self._tasks.count(InboxTask.STORE, account_id=stored.id)
        }.union(*(store.message_states.get_account_ids(sender.message_id) for sender in senders))
        for account in self._get_accounts_to_process():
            is_required = self._get_account_id(account.address) in required_ids
            if account.activity in _FAILED_ACTIVITIES and not is_required:
                continue
            try:
                if not self._run_task(
                    InboxTask.STORE, request_messages, progress, should_stop, account.address
                ):
                    return False
            except ChaffinchError:
                if is_required:
                    raise
        return True

    def count_unchecked(self, address: str = "") -> int:
        """Return the number of old Inbox messages that have not been checked for spam."""
        status = self.get_scan_status(address)
        account_id = self._get_account_id(address)
        unindexed_count = status.total_count - status.done_count
        unindexed_count -= self._tasks.count(*_SCAN_TASKS, account_id=account_id)
        return max(0, unindexed_count) + self._tasks.count_unchecked(account_id)

    def check_for_spam(
        self,
        progress: ProgressCallback = ignore_progress,
        should_stop: StopPredicate = never_stop,
        address: str = "",
        *,
        recheck: bool = False,
    ) -> bool:
        """Block until `MessageService.find_inbox_spam` covers the whole Inbox.

        An earlier pass is resumed, unless `recheck`. Nothing is checked before the first training.
        """
        account_id = self._get_account_id(address)
        if recheck:
            with self._store.transaction():
                self._tasks.reset_checks(account_id)

        def request_messages() -> None:
            if self._get_status().is_ready:
                with self._store.transaction():
                    self._tasks.request_check(account_id)

        addresses = [account.address for account in self._get_accounts_to_process()]
        return all(
            self._run_task(InboxTask.CHECK, request_messages, progress, should_stop, selected)
            for selected in ([address] if address else addresses)
        )

    def record_listed_spam(self, message_ids: Sequence[int]) -> None:
        """Remember what one command showed, for the command that moves it."""
        with self._store.transaction():
            self._index.replace_listed_spam(message_ids)

    def get_listed_spam(self) -> list[int]:
        return self._index.get_listed_spam()

    def move_spam(self, message_ids: Sequence[int]) -> LabelUndoRecord:
        """Queue moves to Junk for those of `message_ids` that are still in the Inbox.

        Recent mail is labelled, since the backfill took it for ham. Old mail is not trained on.
        """
        store = self._store
        with store.transaction():
            rows = [
                row
                for row in store.listing.get_rows(message_ids)
                if row.folder_category is FolderCategory.INBOX
                and row.label != Label(False, LabelSource.USER)
            ]
            old_ids = self._index.filter_old_ids(message_ids)
            corrections.apply_labels(
                store,
                {row.id: Label(True, LabelSource.USER) for row in rows if row.id not in old_ids},
            )
            for row in rows:
                for account_id in store.message_states.get_account_ids(row.id):
                    store.moves.enqueue(account_id, row.id, MoveReason.FOUND_SPAM, to_junk=True)
        return LabelUndoRecord(
            tuple(MessageSnapshot(row.id, row.label, row.folder, False) for row in rows)
        )

    def _get_accounts_to_process(self) -> list[AccountStatus]:
        """Return failing accounts last, so that their errors do not block the others."""
        return sorted(self._get_status().accounts, key=lambda account: bool(account.error))

    def _get_account_id(self, address: str) -> int:
        """Return 0, which selects all accounts, if `address` is empty."""
        if not address:
            return 0
        if stored := self._store.accounts.find_by_address(address):
            return stored.id
        raise ChaffinchError(
            Text("There is no account {address}.", address=address),
            Text("Check the list of accounts."),
        )

    def _run_task(
        self,
        task: InboxTask,
        request_messages: Callable[[], None],
        progress: ProgressCallback,
        should_stop: StopPredicate,
        address: str,
    ) -> bool:
        """Repeat the request while it shrinks: a UIDVALIDITY change or a refusal drops tasks."""
        count_tasks = partial(self._tasks.count, task, account_id=self._get_account_id(address))

        def cancel_task() -> None:
            with self._store.transaction():
                self._tasks.cancel(task)

        def get_progress(total_count: int) -> tuple[int, int] | None:
            remaining_count = count_tasks()
            return (max(0, total_count - remaining_count), total_count) if remaining_count else None

        previous_count, unchanged_pass_count = math.inf, 0
        while self.scan(progress, should_stop, address):
            request_messages()
            if not (requested_count := count_tasks()):
                return True
            unchanged_pass_count += requested_count >= previous_count
            if unchanged_pass_count > 1:
                cancel_task()
                if requested_count >= _MIN_FAILURES_FOR_OUTAGE:
                    raise _make_download_error(requested_count)
                return True
            previous_count = requested_count
            work = InboxWork(partial(get_progress, requested_count), cancel_task, address)
            if not self._waiter.wait_for_work(work, progress, should_stop):
                break
        return False


def _make_download_error(message_count: int) -> ChaffinchError:
    return ChaffinchError(
        PluralText(
            "The server did not send {count:,} message of your Inbox.",
            "The server did not send {count:,} messages of your Inbox.",
            message_count,
        ),
        Text("Try again in a few minutes."),
    )
