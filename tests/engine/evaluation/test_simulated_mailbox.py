from contextlib import closing

import pytest

from chaffinch_engine.evaluation.mailbox import JUNK, SENT, SimulatedMailbox, SimulatedMessage
from chaffinch_engine.imap.folders import INBOX
from chaffinch_engine.types.events import SpamMoved
from chaffinch_engine.types.labels import Label, LabelSource, Verdict
from tests.support.mail import make_ham, make_near_duplicate, make_spam

SEEN = frozenset({"\\seen"})


@pytest.fixture
def simulation(tmp_path):
    with closing(SimulatedMailbox(tmp_path)) as mailbox:
        mailbox.run_backfill(
            [SimulatedMessage(make_ham(index), INBOX, SEEN) for index in range(30)]
            + [SimulatedMessage(make_spam(index), JUNK) for index in range(30)]
        )
        yield mailbox


def test_sync_loop_junks_spam_and_learns_from_unjunk(simulation):
    unreadable = simulation.deliver_message(SimulatedMessage(b""))
    spam_mail = simulation.deliver_message(SimulatedMessage(make_near_duplicate(make_spam(0))))
    ham_mail = simulation.deliver_message(SimulatedMessage(make_ham(99)))
    simulation.run_sync_cycle()

    assert (unreadable.message_id, unreadable.arrival_result) == (None, None)
    assert (spam_mail.folder, spam_mail.arrival_result.verdict) == (JUNK, Verdict.SPAM)
    assert (ham_mail.folder, ham_mail.arrival_result.verdict) == (INBOX, Verdict.HAM)
    assert [(type(event), event.message_ids) for event in simulation.events] == [
        (SpamMoved, (spam_mail.message_id,))
    ]

    simulation.move_message(spam_mail, INBOX)
    simulation.retrain_and_sync()
    assert spam_mail.folder == INBOX
    assert simulation.store.labels.get(spam_mail.message_id) == Label(False, LabelSource.USER)


def test_maintenance_labels_read_mail_and_records_recipients(simulation):
    mail = simulation.deliver_message(SimulatedMessage(make_ham(99)))
    simulation.deliver_message(
        SimulatedMessage(b"From: me@example.org\nTo: ann@example.net\n\nThanks.\n", SENT, SEEN)
    )
    simulation.run_sync_cycle()
    mail.flags |= SEEN
    simulation.now += 4 * 86_400
    simulation.run_maintenance()

    assert simulation.store.labels.get(mail.message_id) == Label(False, LabelSource.INFERRED)
    assert simulation.store.senders.get_last_sent_time("ann@example.net") is not None
