"""Persistent state in one SQLite database. All SQL is in this package."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from chaffinch_engine.store.accounts import AccountRepository
from chaffinch_engine.store.arrivals import ArrivalRepository
from chaffinch_engine.store.backup import BackupRepository
from chaffinch_engine.store.bulk_senders import BulkSenderRepository
from chaffinch_engine.store.database import Database
from chaffinch_engine.store.digests import DigestRepository
from chaffinch_engine.store.fetch_failures import FetchFailureRepository
from chaffinch_engine.store.filing import CleanupRepository, ReadLaterRepository
from chaffinch_engine.store.folders import FolderRepository, IgnoredFolderRepository
from chaffinch_engine.store.history import HistoryRepository
from chaffinch_engine.store.labels import CorrectionRepository, LabelRepository
from chaffinch_engine.store.listing import ListingRepository
from chaffinch_engine.store.message_states import MessageStateRepository
from chaffinch_engine.store.messages import MessageRepository
from chaffinch_engine.store.model import ModelRepository
from chaffinch_engine.store.moves import MoveRepository
from chaffinch_engine.store.retention import RetentionRepository
from chaffinch_engine.store.review import (
    AccuracySampleRepository,
    FalsePositiveRepository,
    SuggestionRepository,
)
from chaffinch_engine.store.rules import RuleRepository
from chaffinch_engine.store.senders import AddressBookRepository, SenderRelationshipRepository
from chaffinch_engine.store.settings import SettingRepository
from chaffinch_engine.store.uid_gaps import UidGapRepository
from chaffinch_engine.store.undo_steps import UndoStepRepository
from chaffinch_engine.store.warnings import WarningRepository
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing

SQLITE_VERSION = sqlite3.sqlite_version


class Store:
    def __init__(
        self,
        data_directory: Path,
        clock: Callable[[], float] | None = None,
        *,
        durable: bool = True,
        timing: Timing = DEFAULT_TIMING,
    ) -> None:
        self.data_directory = data_directory
        self.database = database = Database(
            data_directory / "chaffinch.sqlite3", clock, durable=durable
        )
        self.get_time = database.get_time
        self.transaction = database.transaction
        self.settings = SettingRepository(database)
        self.accounts = AccountRepository(database)
        self.rules = RuleRepository(database)
        self.messages = MessageRepository(database)
        self.labels = LabelRepository(database)
        self.corrections = CorrectionRepository(database)
        self.model = ModelRepository(database)
        self.suggestions = SuggestionRepository(database)
        self.senders = SenderRelationshipRepository(database)
        self.folders = FolderRepository(database)
        self.fetch_failures = FetchFailureRepository(database)
        self.ignored_folders = IgnoredFolderRepository(database)
        self.message_states = MessageStateRepository(database, timing)
        self.moves = MoveRepository(database)
        self.arrivals = ArrivalRepository(database)
        self.uid_gaps = UidGapRepository(database)
        self.warnings = WarningRepository(database)
        self.digests = DigestRepository(database)
        self.listing = ListingRepository(database)
        self.history = HistoryRepository(database)
        self.false_positives = FalsePositiveRepository(database)
        self.bulk_senders = BulkSenderRepository(database)
        self.read_later = ReadLaterRepository(database)
        self.cleanups = CleanupRepository(database)
        self.address_books = AddressBookRepository(database)
        self.accuracy_samples = AccuracySampleRepository(database)
        self.undo_steps = UndoStepRepository(database)
        self.retention = RetentionRepository(database, self.messages)
        self.backup = BackupRepository(database)
