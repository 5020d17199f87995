"""The review queue, and the backfill of an Inbox with a high fraction of spam."""

import re

import pytest

from tests.support.app import find_message_id, sync_accounts
from tests.support.mail import compose_message, make_ham, make_spam


def test_review_queue_has_only_uncertain_messages(synced_service, mailbox):
    uncertain = compose_message(
        "Zebra quartz", "Vexing jumbo waltz, glyph fjord.", "Q <q@fjord.example>"
    )
    for raw in (uncertain, *map(make_ham, range(100, 112))):
        mailbox.deliver(raw)
    sync_accounts(synced_service)
    synced_service.insights.refresh_review()
    assert synced_service.insights.get_question_ids() == [
        find_message_id(synced_service, uncertain)
    ]


@pytest.mark.parametrize("is_read", [True, False], ids=["read", "unread"])
def test_inbox_spam_is_listed_and_new_spam_is_still_junked(service, mailbox, is_read):
    def make_unknown_sender_spam(n):
        return re.sub(
            rb"\nFrom: [^\r]*", b"\nFrom: a%d@b%d.example" % (n, n), make_spam(n), count=1
        )

    spam_flags = [r"\Seen"] if is_read else []
    for n in range(80):
        mailbox.deliver(make_unknown_sender_spam(n), "Junk" if n < 16 else "INBOX", spam_flags)
        mailbox.deliver(make_ham(n), flags=[r"\Seen"])
    service.accounts.add(mailbox.account)
    sync_accounts(service)
    assert mailbox.count_messages("Junk") == 16
    # Only read spam has a ham label to question. Unread spam is unlabelled.
    listed_ids = (
        service.insights.get_question_ids() if is_read else service.messages.find_inbox_spam()
    )
    rows = service.messages.get_rows(listed_ids)
    assert len(rows) == (20 if is_read else 64)
    assert all(re.fullmatch(r"a\d+@b\d+\.example", row.sender) for row in rows)

    for n in range(200, 216):
        mailbox.deliver(make_unknown_sender_spam(n))
        mailbox.deliver(make_ham(n))
    sync_accounts(service)
    assert mailbox.count_messages("Junk") >= 16 + 12
    assert all(mailbox.find_folders(make_ham(n)) == ["INBOX"] for n in range(200, 216))
