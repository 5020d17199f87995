"""Reverting auto-junked mail when the retention limits have been reached."""

from chaffinch_engine.store import retention
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.support.engine import make_new_ham
from tests.support.mail import compose_message


def test_rule_change_reverts_mail_without_stored_content(engine, mailbox, monkeypatch):
    def junk_by_rule_and_evict(subject, rule):
        engine.service.rules.add(rule)
        body = make_new_ham().decode()[-400:] + subject
        raw = engine.deliver_and_assert_junked(compose_message(subject, body))
        engine.store.retention.enforce_limits()
        assert engine.store.messages.get_compressed_content(engine.get_message_id(raw)) is None
        return raw

    monkeypatch.setattr(retention, "MAX_UNLABELLED_WITH_CONTENT", 0)
    block_rule = Rule(Condition.SUBJECT_CONTAINS, "Note", Effect.BLOCK)
    allowed = junk_by_rule_and_evict("Note one", block_rule)
    unblocked = junk_by_rule_and_evict("Note two", block_rule)

    engine.service.rules.add(Rule(Condition.SUBJECT_CONTAINS, "Note one", Effect.ALLOW))
    engine.sync()
    assert (mailbox.find_folders(allowed), mailbox.find_folders(unblocked)) == (["INBOX"], ["Junk"])

    engine.service.rules.remove(block_rule)
    engine.sync()
    assert mailbox.find_folders(unblocked) == ["INBOX"]

    blocked = junk_by_rule_and_evict(
        "Raffle", Rule(Condition.TEXT_CONTAINS, "Raffle", Effect.BLOCK)
    )
    engine.service.rules.add(Rule(Condition.TEXT_CONTAINS, "Tombola", Effect.BLOCK))
    engine.sync()
    assert mailbox.find_folders(blocked) == ["Junk"]


def test_revertible_mail_retains_content_up_to_half_of_limit(engine, mailbox, monkeypatch):
    engine.service.rules.add(Rule(Condition.SUBJECT_CONTAINS, "Agenda no", Effect.BLOCK))
    junked = [compose_message(f"Agenda no {index}") for index in range(3)]
    newer = [make_new_ham(index) for index in range(4)]
    for raw in (*junked, *newer):
        mailbox.deliver(raw)
        engine.sync()
    monkeypatch.setattr(retention, "MAX_UNLABELLED_WITH_CONTENT", 4)

    engine.store.retention.enforce_limits()

    assert [
        raw
        for raw in (*junked, *newer)
        if engine.store.messages.get_compressed_content(engine.get_message_id(raw))
    ] == [*junked[1:], *newer[2:]]
