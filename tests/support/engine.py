"""An in-process engine with one account behind a proxy, and its fixtures."""

import shutil
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from chaffinch_engine.mail.identity import compute_identity
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.service import Service
from chaffinch_engine.store import Store
from chaffinch_engine.types.status import Activity
from chaffinch_engine.types.timing import DEFAULT_TIMING
from tests.support.app import TRAINING_COUNT_PER_CLASS, write_training_directories
from tests.support.mail import make_ham, make_spam
from tests.support.proxy import Proxy
from tests.support.waiting import wait_until


def make_new_spam(n=0):
    """Return spam that is not in the training data of the `engine` fixture."""
    return make_spam(TRAINING_COUNT_PER_CLASS + n)


def make_new_ham(n=0):
    return make_ham(TRAINING_COUNT_PER_CLASS + n)


def train_from_files(data_directory):
    with TemporaryDirectory() as directory, closing(Service(data_directory)) as service:
        spam_directory, ham_directory = write_training_directories(Path(directory))
        service.training.import_files([spam_directory], [ham_directory])
        service.sync()


class Engine:
    def __init__(self, data_directory, mailbox, timing=DEFAULT_TIMING):
        self.data_directory = data_directory
        self.mailbox = mailbox
        self.service = Service(data_directory, timing)
        self.store = Store(data_directory)
        self.proxy = Proxy(mailbox.host).__enter__()

    def close(self):
        self.service.close()
        self.store.database.close()
        self.proxy.__exit__()

    def restart_service(self, timing):
        """Replace the Service, so that `timing` applies to a test but not to its set-up."""
        self.service.close()
        self.service = Service(self.data_directory, timing)

    def add_account(self, secret=None, **changes):
        account = replace(self.mailbox.account, **{"server": self.proxy.server, **changes})
        encode = self.mailbox.host.encode_folder_name
        account = replace(
            account,
            junk_folder=account.junk_folder and encode(account.junk_folder),
            watched_folders=tuple(map(encode, account.watched_folders)),
            ham_folders=tuple(map(encode, account.ham_folders)),
        )
        self.service.accounts.add(account, secret, persist_secret=False)

    def try_sync(self):
        """Run one sync cycle and return its error, or None."""
        return self.service.sync()[0].error

    def sync(self):
        if error := self.try_sync():
            raise error

    def start_watching(self):
        self.service.start()
        self.wait_for_activity(Activity.WATCHING)

    def wait_until_idle(self):
        wait_until(lambda: self.proxy.idle_connection_count == 2)

    def wait_for_activity(self, activity):
        wait_until(lambda: self.account_status.activity is activity)

    def wait_until_junked(self, raw, junk_folder="Junk"):
        wait_until(lambda: self.mailbox.find_folders(raw) == [junk_folder], interval=0.05)

    @property
    def account_status(self):
        return self.service.get_status().accounts[0]

    def get_message_id(self, raw):
        return self.store.messages.find_id_by_identity(compute_identity(truncate_message(raw)))

    def get_label(self, raw):
        return self.store.labels.get(self.get_message_id(raw))

    def was_classified(self, raw):
        rows = self.service.messages.get_rows(
            [self.get_message_id(raw)] if self.get_message_id(raw) else []
        )
        return bool(rows) and rows[0].probability is not None

    def mark_message(self, raw, is_spam):
        self.service.messages.mark([self.get_message_id(raw)], is_spam)

    def deliver_and_assert_junked(self, raw, junk_folder="Junk"):
        """Deliver `raw`, sync, assert that it is only in the Junk folder, and return it."""
        self.mailbox.deliver(raw)
        self.sync()
        assert self.mailbox.find_folders(raw) == [junk_folder]
        return raw


@pytest.fixture(scope="session")
def trained_data_directory(tmp_path_factory):
    data_directory = tmp_path_factory.mktemp("trained")
    train_from_files(data_directory)
    return data_directory


@pytest.fixture
def new_engine(trained_data_directory, tmp_path_factory):
    """A function that creates an Engine. If `set_up`, it adds the account and syncs once."""
    with ExitStack() as engines:

        def create_engine(
            mailbox, *, trained=True, set_up=True, timing=DEFAULT_TIMING, **account_changes
        ):
            data_directory = tmp_path_factory.mktemp("engine")
            if trained:
                shutil.copytree(trained_data_directory, data_directory, dirs_exist_ok=True)
            engine = engines.enter_context(closing(Engine(data_directory, mailbox, timing)))
            if set_up:
                engine.add_account(**account_changes)
                engine.sync()
            return engine

        yield create_engine


@pytest.fixture
def engine(mailbox, new_engine):
    """An Engine trained from files, so that `mailbox` is still empty."""
    return new_engine(mailbox)
