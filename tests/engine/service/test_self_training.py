from contextlib import closing

import pytest

from chaffinch_engine.service import Service
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.messages import MessageQuery
from chaffinch_engine.types.timing import Timing
from tests.support.app import TRAINING_COUNT_PER_CLASS, read_cli_label_counts, sync_accounts
from tests.support.mail import make_spam

SELF_TRAINED_SPAM = Label(True, LabelSource.SELF_TRAINED)


@pytest.fixture
def auto_junked_ids(synced_service, mailbox):
    for n in range(TRAINING_COUNT_PER_CLASS, TRAINING_COUNT_PER_CLASS + 8):
        mailbox.deliver(make_spam(n))
    sync_accounts(synced_service)
    return [row.id for row in get_all_rows(synced_service) if row.last_move]


def get_all_rows(service):
    return service.messages.get_rows(service.messages.find_ids(MessageQuery()))


def retrain_without_grace_period(service):
    with closing(Service(service.data_directory, Timing(self_training_grace_seconds=0))) as other:
        other.training.retrain()


def get_self_trained_ids(service):
    return [row.id for row in get_all_rows(service) if row.label == SELF_TRAINED_SPAM]


def test_auto_junked_spam_is_self_labelled_after_grace_period_and_not_counted(
    synced_service, auto_junked_ids
):
    synced_service.training.retrain()
    assert auto_junked_ids
    assert not get_self_trained_ids(synced_service)

    retrain_without_grace_period(synced_service)

    assert get_self_trained_ids(synced_service) == auto_junked_ids
    assert read_cli_label_counts() == {
        "spam": TRAINING_COUNT_PER_CLASS,
        "ham": TRAINING_COUNT_PER_CLASS,
    }


def test_user_label_permanently_replaces_self_trained_label(synced_service, auto_junked_ids):
    retrain_without_grace_period(synced_service)
    assert auto_junked_ids[0] in get_self_trained_ids(synced_service)

    synced_service.messages.mark(auto_junked_ids[:1], is_spam=False)
    retrain_without_grace_period(synced_service)

    assert synced_service.messages.get_rows(auto_junked_ids[:1])[0].label == Label(
        False, LabelSource.USER
    )
