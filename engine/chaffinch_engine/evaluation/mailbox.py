"""Runs the real sync loop, classifier and trainer on a fake server, with a simulated clock."""

from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import override

from chaffinch_engine.evaluation.fake_session import (
    ARCHIVE,
    JUNK,
    SENT,
    FakeConnections,
    FakeServer,
    SimulatedMessage,
)
from chaffinch_engine.mail.message import Message
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.store import Store
from chaffinch_engine.sync.synchronizer import AccountSynchronizer
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.types.accounts import Account, Server
from chaffinch_engine.types.classification import ClassificationResult
from chaffinch_engine.types.errors import UnreadableMessageError
from chaffinch_engine.types.events import MailEvent
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod
from chaffinch_engine.types.status import ignore_progress
from chaffinch_engine.types.timing import DEFAULT_TIMING
from chaffinch_engine.verdicts.classification_service import ClassificationService
from chaffinch_engine.verdicts.trainer import Trainer

__all__ = ["ARCHIVE", "JUNK", "SENT", "SimulatedMailbox", "SimulatedMessage"]

_ADDRESS = "me@example.org"
_START_TIMESTAMP = 1.8e9  # January 2027


class SimulatedMailbox:
    def __init__(
        self, directory: Path, methods: frozenset[LearningMethod] = DEFAULT_METHODS
    ) -> None:
        """Create the store in `directory`, which must be empty."""
        self.now = _START_TIMESTAMP
        self.events: list[MailEvent] = []
        self.store = store = Store(directory, lambda: self.now, durable=False)
        self.model_cache = ModelCache(store, methods)
        self.model_cache.features.caches_all_in_memory = True
        self.classification = ClassificationService(store, self.model_cache)
        self.trainer = Trainer(store, self.model_cache)
        store.accounts.save(Account(_ADDRESS, Server("mail.invalid"), _ADDRESS))
        (self._account,) = store.accounts.get_all()
        self._server = FakeServer()
        self._recorder = _ArrivalRecorder(store, self.model_cache, self._server)
        self._sync_loop: AccountSynchronizer | None = None

    def close(self) -> None:
        self.model_cache.release_model()
        self.store.database.close()

    def run_backfill(self, existing_mail: Iterable[SimulatedMessage]) -> None:
        """Backfill from `existing_mail`, and train. Call before any delivery."""
        for mail in existing_mail:
            mail.date = mail.date or self.now
            self._server.append(mail)
        self._start_sync_loop()
        self.trainer.retrain_if_due()

    def deliver_message(self, mail: SimulatedMessage) -> SimulatedMessage:
        if not self._sync_loop:
            self._start_sync_loop()  # otherwise the backfill would take `mail` for existing mail
        mail.date = self.now
        self._server.append(mail)
        return mail

    def move_message(self, mail: SimulatedMessage, folder: str) -> None:
        """Move `mail` as a mail client does. An empty `folder` deletes it."""
        self._server.move(mail, folder)

    def run_sync_cycle(self) -> None:
        """Run sync cycles until no work is left, as the app does after an IDLE notification."""
        sync_loop = self._sync_loop or self._start_sync_loop()
        while sync_loop.run_cycle():
            pass
        self._assign_message_ids()
        self.store.accounts.record_sync(self._account.id, None)

    def retrain_and_sync(self) -> None:
        """Retrain if due, then sync and revert the auto-junked mail that now scores as ham."""
        self.trainer.retrain_if_due()
        if (revision := self.classification.get_revision()) != self._recorder.published_revision:
            self._recorder.published_revision = revision
            self._start_sync_loop()
        self.run_sync_cycle()

    def run_maintenance(self) -> None:
        """Sync with the hourly maintenance, which labels read and retained mail as ham."""
        self._start_sync_loop()
        self.run_sync_cycle()

    def _start_sync_loop(self) -> AccountSynchronizer:
        """Start a new sync loop. Its timers use real time, and a new loop has all of them due."""
        connections = FakeConnections(self._server)
        self._sync_loop = sync_loop = AccountSynchronizer(
            self.store,
            self._recorder,
            self._account,
            connections,
            self.events.append,
            DEFAULT_TIMING,
        )
        while sync_loop.run_backfill_round(ignore_progress):
            pass
        self._assign_message_ids()
        return sync_loop

    def _assign_message_ids(self) -> None:
        repository = self.store.folders
        folders = {folder.name: folder for folder in repository.get_all(self._account.id)}
        for mail in self._recorder.downloaded + self._server.download_log:
            for location in repository.get_locations_by_uid(folders[mail.folder], [mail.uid]):
                mail.message_id = location.message_id
        self._recorder.downloaded.clear()
        self._server.download_log.clear()


class _ArrivalRecorder(ClassificationService):
    """The sync loop's classification service. Stores each first result in `Mail.on_arrival`."""

    def __init__(self, store: Store, model_cache: ModelCache, server: FakeServer) -> None:
        super().__init__(store, model_cache)
        self._server = server
        self.downloaded: list[SimulatedMessage] = []
        self.published_revision: Hashable = None

    @override
    def get_revision(self) -> Hashable:
        """Once the model is ready, change only with `published_revision`.

        After a change, the sync loop reclassifies all auto-junked mail, throttled by CPU time.
        Doing so after every label would make a replay slow and nondeterministic. Until the
        model is ready, arrivals wait for a verdict and must be reclassified after each label.
        """
        return (
            self.published_revision
            if self._model_cache.get_readiness().is_ready
            else super().get_revision()
        )

    @override
    def classify_messages(
        self, messages: Sequence[Message], account_id: int | None = None
    ) -> list[ClassificationResult]:
        results = super().classify_messages(messages, account_id)
        download_log = self._server.download_log
        # `messages` are the last readable downloads, in the same order.
        batch = (
            download_log
            if len(download_log) == len(results)
            else filter(_is_readable, download_log)
        )
        for mail, result in zip([*batch][-len(results) :], results, strict=True):
            mail.arrival_result = mail.arrival_result or result
        self.downloaded += download_log
        download_log.clear()
        return results


def _is_readable(mail: SimulatedMessage) -> bool:
    try:
        parse_message(truncate_message(mail.raw))
    except UnreadableMessageError:
        return False
    return bool(mail.raw)
