"""A bulk move that contradicts existing labels awaits confirmation. Other moves apply at once."""

import pytest

from chaffinch_engine.sync.state.transitions import (
    EXPLICIT_HAM,
    EXPLICIT_SPAM,
    INFERRED_HAM,
    INFERRED_SPAM,
)
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import make_ham, make_spam

HAM = [make_ham(n) for n in range(200, 300)]
SPAM = [make_spam(n) for n in range(200, 260)]


@pytest.fixture
def engine(mailbox, new_engine):
    mailbox.host.load_messages(mailbox, HAM, "Archive", seen=True)
    mailbox.host.load_messages(mailbox, SPAM, "Junk")
    return new_engine(mailbox, trained=False)


def get_labels(engine, messages):
    return {engine.get_label(raw) for raw in messages}


def move_all_and_sync(engine, *move_arguments):
    """Move messages in bulk, sync, and return the pending relabel or None."""
    engine.mailbox.move_all(*move_arguments)
    engine.sync()
    return engine.service.get_status().pending_relabel


def test_bulk_move_of_ham_to_junk_is_pending_until_reversed_or_answered(engine, mailbox):
    pending_relabel = move_all_and_sync(engine, "Archive", "Junk", 60)
    assert (pending_relabel.to_junk, len(pending_relabel.message_ids)) == (True, 60)
    assert get_labels(engine, HAM) == {INFERRED_HAM}
    for n in range(8):
        mailbox.deliver(make_new_ham(n))
    engine.sync()
    assert mailbox.count_messages() == 8
    assert move_all_and_sync(engine, "Junk", "Archive", 60) is None
    assert get_labels(engine, HAM) == {INFERRED_HAM}

    engine.service.messages.resolve_pending_relabel(
        move_all_and_sync(engine, "Archive", "Junk", 60), is_confirmed=False
    )
    engine.sync()
    assert (mailbox.count_messages("Archive"), engine.service.get_status().pending_relabel) == (
        len(HAM),
        None,
    )
    assert get_labels(engine, HAM) == {INFERRED_HAM}

    engine.service.messages.resolve_pending_relabel(
        move_all_and_sync(engine, "Archive", "Junk", 60), is_confirmed=True
    )
    assert engine.service.get_status().pending_relabel is None
    assert sum(engine.get_label(raw) == EXPLICIT_SPAM for raw in HAM) == 60


def test_bulk_move_from_junk_is_pending_and_filtering_continues(engine):
    pending_relabel = move_all_and_sync(engine, "Junk", "Archive")
    assert (pending_relabel.to_junk, len(pending_relabel.message_ids)) == (False, len(SPAM))
    engine.deliver_and_assert_junked(make_new_spam())
    engine.service.messages.resolve_pending_relabel(pending_relabel, is_confirmed=False)
    assert get_labels(engine, SPAM) == {INFERRED_SPAM}
    assert engine.service.get_status().pending_relabel is None


def test_bulk_moves_that_agree_with_classifier_need_no_confirmation(engine, mailbox):
    false_negatives, false_positives = (
        [make_new_spam(n) for n in range(80)],
        [make_new_ham(n) for n in range(36)],
    )
    engine.service.settings.update(paused=True)
    mailbox.host.load_messages(mailbox, false_negatives)
    mailbox.host.load_messages(mailbox, false_positives, "Junk")
    engine.sync()
    assert move_all_and_sync(engine, "Junk", "Archive", len(false_positives)) is None
    assert move_all_and_sync(engine, "INBOX", "Junk") is None
    assert (get_labels(engine, false_negatives), get_labels(engine, false_positives)) == (
        {EXPLICIT_SPAM},
        {EXPLICIT_HAM},
    )
