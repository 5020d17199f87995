"""Arrivals whose move decision is deferred."""

import time

from chaffinch_engine.types.events import FalsePositivesSuspected, SpamMoved
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.verdicts.trainer import Trainer
from tests.support.app import write_training_directories
from tests.support.automatic_moves import advance_clock, sync_and_get_event_ids
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import compose_message
from tests.support.mailbox import get_past_time


def test_arrivals_before_first_model_are_classified_after_training(
    mailbox, new_engine, monkeypatch, tmp_path
):
    engine = new_engine(mailbox, trained=False, set_up=False)
    engine.service.settings.update(use_pretrained=False)
    engine.add_account()
    engine.sync()
    mailbox.deliver(stale := make_new_spam(0))
    engine.sync()
    advance_clock(monkeypatch, 20 * 86_400)
    fresh, read, ham = messages = make_new_spam(1), make_new_spam(2), make_new_ham()
    for raw in messages:
        mailbox.deliver(raw, date=get_past_time(days=-20))
    assert sync_and_get_event_ids(engine, SpamMoved) == []
    rows = engine.service.messages.get_rows([engine.get_message_id(raw) for raw in messages])
    assert [bool(row.is_move_pending) for row in rows] == [False] * 3

    original_retrain = Trainer.retrain

    def add_flags_and_retrain(*arguments):
        mailbox.add_flags(read, "INBOX", r"\Seen", r"\Flagged")
        original_retrain(*arguments)

    monkeypatch.setattr(Trainer, "retrain", add_flags_and_retrain)
    engine.service.training.import_files(
        *([directory] for directory in write_training_directories(tmp_path, 16))
    )
    assert sync_and_get_event_ids(engine, SpamMoved) == [engine.get_message_id(fresh)]
    assert all(map(engine.was_classified, (stale, fresh, read, ham)))
    assert engine.service.get_status().moved_today == 1


def test_expecting_mode_moves_only_by_rule_and_notifies_about_junk(engine, mailbox):
    engine.service.rules.add(Rule(Condition.SUBJECT_CONTAINS, "jackpot", Effect.BLOCK))
    engine.service.settings.expect_message()
    mailbox.deliver(make_new_spam(0))
    mailbox.deliver(compose_message("Jackpot"))
    mailbox.deliver(make_new_spam(1), "Junk", [r"\Seen"])
    assert sync_and_get_event_ids(engine, FalsePositivesSuspected) == [
        engine.get_message_id(make_new_spam(1))
    ]
    assert [stored_message.raw for stored_message in mailbox.fetch_all_messages()] == [
        make_new_spam(0)
    ]
    assert not engine.service.messages.get_rows([engine.get_message_id(make_new_spam(0))])[
        0
    ].is_move_pending

    engine.start_watching()
    engine.service.settings.update(expecting_until=time.time() + 1)
    engine.wait_until_junked(make_new_spam(0))
