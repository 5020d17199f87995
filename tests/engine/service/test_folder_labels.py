"""Mailboxes in which a message's folder would imply the wrong label."""

from dataclasses import replace

import pytest

from tests.support.app import (
    TRAINING_COUNT_PER_CLASS,
    get_label_counts,
    populate_mailbox,
    sync_accounts,
)
from tests.support.mail import make_ham, make_spam
from tests.support.mailbox import get_past_time


def test_changing_junk_folder_removes_labels_from_previous_folder(service, mailbox):
    populate_mailbox(mailbox)
    mailbox.create_folder("Newsletters")
    for n in range(100, 110):
        mailbox.deliver(make_ham(n), "Newsletters")
    service.accounts.add(replace(mailbox.account, junk_folder="Newsletters"))
    sync_accounts(service)

    service.accounts.update(replace(mailbox.account, ham_folders=("Newsletters",)))
    sync_accounts(service)

    assert get_label_counts(service) == (TRAINING_COUNT_PER_CLASS, TRAINING_COUNT_PER_CLASS + 10)


@pytest.mark.parametrize(("name", "ham_count"), [("Old spam", 0), ("Not spam", 2)])
def test_spam_archive_folder_yields_no_ham_labels(service, mailbox, name, ham_count):
    populate_mailbox(mailbox)
    mailbox.create_folder(name)
    mailbox.deliver(make_spam(100), name, flags=[r"\Seen"])
    service.accounts.add(mailbox.account)
    sync_accounts(service)

    mailbox.unjunk_message(make_spam(0), "Junk", name)
    sync_accounts(service)

    assert get_label_counts(service)[1] == TRAINING_COUNT_PER_CLASS + ham_count


def test_redelivered_spam_is_not_unjunk_when_junk_is_emptied(synced_service, mailbox):
    mailbox.deliver(make_spam(100), date=get_past_time(seconds=20))
    sync_accounts(synced_service)
    mailbox.deliver(make_spam(100))
    sync_accounts(synced_service)

    mailbox.delete_message(make_spam(100), "Junk")
    sync_accounts(synced_service)

    assert get_label_counts(synced_service) == (TRAINING_COUNT_PER_CLASS, TRAINING_COUNT_PER_CLASS)


def test_spam_in_inbox_is_excluded_from_score_chart(service, mailbox):
    populate_mailbox(mailbox, count=100)
    mailbox.deliver(make_spam(200))
    service.accounts.add(mailbox.account)
    sync_accounts(service)

    [spam_id] = service.messages.find_inbox_spam()

    charted_ids = [score.id for score in service.insights.get_scores()]
    assert (spam_id in charted_ids, len(charted_ids)) == (False, 200)
