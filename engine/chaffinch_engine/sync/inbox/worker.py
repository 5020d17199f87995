"""Runs the requested work on the Inbox index in short rounds, between sync cycles."""

import logging
import time

from chaffinch_engine.imap.errors import CommandRejectedError
from chaffinch_engine.store import Store
from chaffinch_engine.sync.inbox import header_scan
from chaffinch_engine.sync.inbox.loader import OldMessageLoader
from chaffinch_engine.sync.scan.scanner import FolderScanner
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.inbox import InboxTask
from chaffinch_engine.types.sync_state import Folder, FolderRole
from chaffinch_engine.types.timing import Timing

log = logging.getLogger(__name__)

_DOWNLOAD_BATCH_SIZE = 100
_RETRY_DELAY_SECONDS = 240.0


class InboxWorker:
    def __init__(
        self, store: Store, scanner: FolderScanner, loader: OldMessageLoader, timing: Timing
    ) -> None:
        self.error: ChaffinchError | None = None  # the refusal that ended the last round
        self._store = store
        self._scanner = scanner
        self._loader = loader
        self._round_seconds = timing.inbox_round_seconds
        self._refused_revision = 0
        self._retry_at = 0.0

    def has_work(self) -> bool:
        return self._find_next_step() is not None

    def run_round(self) -> bool:
        """Return whether any work was due. Call after the backfill and a sync cycle."""
        deadline, has_worked = time.monotonic() + self._round_seconds, False
        while step := self._find_next_step():
            has_worked, self.error = True, None
            try:
                self._run_step(*step)
            except CommandRejectedError as error:
                log.warning("The scan of %r was refused: %s", step[0].name, error.cause)
                self.error, self._retry_at = error, time.monotonic() + _RETRY_DELAY_SECONDS
                self._refused_revision = self._store.folders.inbox_tasks.get_revision()
            if time.monotonic() >= deadline:
                break
        if self._store.folders.inbox_tasks.get_scan_stopped():
            self.error = None
        return has_worked

    def _find_next_step(self) -> tuple[Folder, InboxTask | None] | None:
        """Return a folder and its next task. A task of None means the next page of headers."""
        index, tasks = self._store.folders.inbox_index, self._store.folders.inbox_tasks
        if tasks.get_scan_stopped() is not False or (
            time.monotonic() < self._retry_at and tasks.get_revision() == self._refused_revision
        ):
            return None
        folders = self._scanner.get_folders(FolderRole.WATCHED)
        for folder in folders:
            if index.count_unindexed(folder):
                return folder, None
        for task in InboxTask:
            for folder in folders:
                if tasks.get_uids(folder, task, 1):
                    return folder, task
        return None

    def _run_step(self, folder: Folder, task: InboxTask | None) -> None:
        store, tasks = self._store, self._store.folders.inbox_tasks
        if not (session := self._scanner.open_folder(folder)):
            return
        if task is None:
            header_scan.index_next_page(store, session, folder)
        elif task is InboxTask.FETCH_HEADERS:
            uids = tasks.get_uids(folder, task, session.page_size)
            header_scan.index_uids(store, session, folder, uids)
        else:
            uids = tasks.get_uids(folder, task, _DOWNLOAD_BATCH_SIZE)
            self._loader.load_messages(session, folder, uids, task)
