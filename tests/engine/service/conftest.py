from contextlib import closing

import pytest

from chaffinch_engine.service import Service
from tests.support.app import populate_mailbox, sync_accounts, write_training_directories


@pytest.fixture
def service():
    with closing(Service()) as service:
        yield service


@pytest.fixture
def trained_service(service, tmp_path):
    """A Service trained from files, with no account."""
    spam_directory, ham_directory = write_training_directories(tmp_path)
    service.training.import_files([spam_directory], [ham_directory])
    return service


@pytest.fixture
def synced_service(service, mailbox):
    """A Service with `mailbox` as its account, after the backfill."""
    populate_mailbox(mailbox)
    service.accounts.add(mailbox.account)
    sync_accounts(service)
    return service
