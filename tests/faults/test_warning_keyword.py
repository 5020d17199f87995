"""The `$Phishing` keyword and its notification, on Dovecot."""

import pytest

from chaffinch_engine.types.events import WarningsRaised
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.warnings import WarningCode
from tests.support.engine import make_new_ham
from tests.support.mailbox import get_past_time
from tests.support.warned_mail import add_correspondent, make_lookalike_message

pytestmark = pytest.mark.usefixtures("disabled_retraining")


def sync_and_get_warnings(engine):
    [result] = engine.service.sync()
    assert not result.error
    events = [event for event in result.events if isinstance(event, WarningsRaised)]
    return [warning for event in events for warning in event.warnings]


def has_keyword(mailbox, raw, folder="INBOX"):
    return "$Phishing" in mailbox.fetch_server_message(raw, folder).flags


def test_keyword_follows_user_label_and_second_computer_does_not_set_it_again(mailbox, new_engine):
    add_correspondent(mailbox)
    first, second, offline = (new_engine(mailbox) for _ in range(3))
    first.service.settings.update(paused=True)
    mailbox.deliver(raw := make_lookalike_message())
    for engine in (first, second):
        [warning] = sync_and_get_warnings(engine)
        assert warning == (engine.get_message_id(raw), (WarningCode.LOOKALIKE_KNOWN_DOMAIN,), False)
        assert engine.service.reports.get_warned_ids() == [warning.message_id]
    assert mailbox.fetch_server_message(raw, "INBOX").flags == {"$Phishing", "ChaffinchWarned"}

    undo_record = first.service.messages.mark([first.get_message_id(raw)], is_spam=False)
    for engine in (first, second, offline):
        assert sync_and_get_warnings(engine) == []
        assert not has_keyword(mailbox, raw)
        assert engine.service.reports.get_warned_ids() == []

    first.service.messages.undo(undo_record)
    assert sync_and_get_warnings(first) == []
    assert has_keyword(mailbox, raw)


def test_unjunk_and_allow_rule_remove_keyword_but_provider_keyword_needs_label(mailbox, new_engine):
    add_correspondent(mailbox)
    engine = new_engine(mailbox)
    unjunked, junked, allowed, also_by_provider = map(make_lookalike_message, "ABCD")
    mailbox.deliver(unjunked, "Junk")
    mailbox.deliver(junked)
    mailbox.deliver(allowed)
    for raw in (also_by_provider, make_new_ham()):
        mailbox.deliver(raw, flags=["$Phishing"])
    assert len(sync_and_get_warnings(engine)) == 3  # none for what the provider junked
    assert has_keyword(mailbox, unjunked, "Junk")

    mailbox.move_message(junked, "INBOX", "Junk")
    engine.sync()
    assert {"$Junk", "$Phishing"} <= mailbox.fetch_server_message(junked, "Junk").flags
    assert len(engine.service.reports.get_warned_ids()) == 2

    engine.service.rules.add(Rule(Condition.SENDER_IS, "fran@frlends.example", Effect.ALLOW))
    engine.sync()
    assert not has_keyword(mailbox, allowed)
    assert has_keyword(mailbox, also_by_provider)

    engine.mark_message(make_new_ham(), is_spam=False)
    engine.sync()
    assert not has_keyword(mailbox, make_new_ham())


def test_moving_out_of_junk_removes_keyword_after_interrupted_store(mailbox, new_engine):
    add_correspondent(mailbox)
    engine = new_engine(mailbox)
    mailbox.deliver(raw := make_lookalike_message(), "Junk")
    engine.proxy.disconnect_before("UID STORE.*Phishing")
    assert engine.try_sync()
    engine.sync()
    assert has_keyword(mailbox, raw, "Junk")
    mailbox.move_message(raw, "Junk", "INBOX")
    assert sync_and_get_warnings(engine) == []
    assert not has_keyword(mailbox, raw)


@pytest.mark.parametrize("watch_only", [True, False], ids=["watch-only", "no keywords"])
def test_warning_is_announced_where_no_keyword_is_set(new_mailbox, new_engine, watch_only):
    mailbox = new_mailbox(keywords=watch_only)
    add_correspondent(mailbox)
    engine = new_engine(mailbox, watch_only=watch_only)
    mailbox.deliver(raw := make_lookalike_message())
    assert [len(sync_and_get_warnings(engine)) for _ in range(2)] == [1, 0]
    assert engine.service.reports.get_warned_ids() == [engine.get_message_id(raw)]
    assert not engine.proxy.find_commands("UID STORE")


def test_set_up_marks_only_recent_mail_and_announces_nothing(mailbox, new_engine):
    add_correspondent(mailbox)
    mailbox.deliver(old := make_lookalike_message("Old"), date=get_past_time(days=9))
    mailbox.deliver(recent := make_lookalike_message(), date=get_past_time(days=1))
    engine = new_engine(mailbox, set_up=False)
    engine.add_account()
    assert sync_and_get_warnings(engine) == []
    assert (has_keyword(mailbox, old), has_keyword(mailbox, recent)) == (False, True)
    assert engine.service.reports.get_warned_ids() == [engine.get_message_id(recent)]
