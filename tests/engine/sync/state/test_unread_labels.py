"""Unread mail in the Inbox is not labelled as ham without other evidence."""

import pytest

from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.senders import Reputation
from tests.support.app import classify_raw_message
from tests.support.mail import add_auth_results, compose_message, make_ham, make_spam
from tests.support.providers import GMAIL_FOLDERS

SEEN = ["\\Seen"]
INFERRED_HAM = Label(False, LabelSource.INFERRED)


def compose_note(index, sender):
    return add_auth_results(compose_message(f"Note {index}", sender=sender))


def test_unread_mail_is_ham_only_if_its_sender_was_read_answered_or_archived(mailbox, new_engine):
    senders = [f"{name}@{name}.example" for name in ("ignored", "read", "answered", "archived")]
    ignored, read, answered, archived = (compose_note(0, sender) for sender in senders)
    for raw in (ignored, read, answered):
        mailbox.deliver(raw)
    mailbox.deliver(archived, "Archive")
    mailbox.deliver(compose_note(1, senders[1]), flags=SEEN)
    mailbox.deliver(compose_message(sender=mailbox.account.address, to=senders[2]), "Sent")

    engine = new_engine(mailbox)

    assert [*map(engine.get_label, (ignored, read, answered, archived))] == [
        None,
        *[INFERRED_HAM] * 3,
    ]


def test_unread_mail_in_all_mail_is_ham_only_if_archived(new_mailbox, new_engine):
    mailbox = new_mailbox(folders=GMAIL_FOLDERS)
    ignored, archived = (compose_note(0, f"{name}@{name}.example") for name in ("one", "two"))
    mailbox.deliver(ignored)
    for raw in (ignored, archived):
        mailbox.deliver(raw, "[Gmail]/All Mail")

    engine = new_engine(mailbox)

    assert [*map(engine.get_label, (ignored, archived))] == [None, INFERRED_HAM]


@pytest.mark.parametrize(
    ("flags", "expected"), [([], Reputation.UNKNOWN_SENDER), (SEEN, Reputation.REGULAR_SENDER)]
)
def test_unread_mail_does_not_raise_sender_reputation(mailbox, new_engine, flags, expected):
    for index in range(5):
        mailbox.deliver(compose_note(index, "offers@pushy.example"), flags=flags)
    engine = new_engine(mailbox)

    assert (
        classify_raw_message(engine.service, compose_note(9, "offers@pushy.example")).reputation
        is expected
    )


@pytest.mark.parametrize("flags", [SEEN, []], ids=["ham read", "nothing read"])
def test_unread_spam_in_inbox_does_not_prevent_junking_similar_spam(
    dovecot, mailbox, new_engine, flags
):
    dovecot.load_messages(mailbox, map(make_ham, range(60)), seen=bool(flags))
    dovecot.load_messages(mailbox, map(make_spam, range(60)))
    engine = new_engine(mailbox, trained=False)
    assert engine.service.get_status().is_ready

    arrivals = [
        make_message(index) for make_message in (make_spam, make_ham) for index in range(100, 108)
    ]
    for raw in arrivals:
        mailbox.deliver(raw)
    engine.sync()

    is_junked = [mailbox.find_folders(raw) == ["Junk"] for raw in arrivals]
    assert sum(is_junked[:8]) >= 6
    assert not any(is_junked[8:])


def test_ham_label_on_unread_mail_from_earlier_release_is_removed(mailbox, new_engine):
    mailbox.deliver(raw := compose_note(0, "offers@pushy.example"))
    engine = new_engine(mailbox)
    with engine.store.transaction():
        engine.store.labels.put(engine.get_message_id(raw), INFERRED_HAM)
        engine.store.model.put_record(b"[8]")  # the model version of 0.2

    engine.sync()

    assert engine.get_label(raw) is None
