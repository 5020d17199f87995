"""Two instances share one mailbox, and neither treats the other's moves as the user's."""

import pytest

from chaffinch_engine.sync.state.transitions import INFERRED_SPAM
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.support.automatic_moves import make_correspondent_message, send_to_correspondent
from tests.support.engine import make_new_spam
from tests.support.mail import compose_message, make_ham, make_spam


@pytest.mark.parametrize(("hidden", "keywords"), [(("MOVE",), False), (("MOVE", "UIDPLUS"), True)])
def test_concurrent_identical_moves_leave_one_message_and_no_label(
    new_mailbox, new_engine, hidden, keywords
):
    mailbox = new_mailbox(hidden_capabilities=hidden, keywords=keywords)
    send_to_correspondent(mailbox)
    first, second = new_engine(mailbox), new_engine(mailbox)
    for raw, source, target in [
        (make_new_spam(), "INBOX", "Junk"),
        (make_correspondent_message(), "Junk", "INBOX"),
    ]:
        # `second` copies after `first` has fetched the flags, and does not delete the source.
        second.proxy.disconnect_after("UID COPY")
        race = first.proxy.run_before("UID (STORE|COPY)", second.try_sync)
        mailbox.deliver(raw, source)
        first.sync()
        second.sync()
        assert race.hit_count
        assert mailbox.find_undeleted_folders(raw) == [target]
        assert (first.get_label(raw), second.get_label(raw)) == (None, None)
    assert [len(engine.proxy.find_commands("UID COPY")) for engine in (first, second)] == [2, 2]


def duplicate_in_junk(mailbox):
    """Create the duplicate that a second instance's move, or the user's COPY, would leave."""
    mailbox.copy_message(make_new_spam(), "Junk", "Junk")


def test_user_duplicate_after_automatic_move_is_not_removed(engine, mailbox):
    engine.deliver_and_assert_junked(make_new_spam())
    duplicate_in_junk(mailbox)
    engine.sync()
    assert (mailbox.count_messages("Junk"), engine.get_label(make_new_spam())) == (2, None)


@pytest.mark.parametrize("flags", [[], ["$Junk", "ChaffinchCaught", r"\Flagged"]], ids=str)
def test_redelivery_or_flagged_duplicate_is_not_removed(engine, mailbox, flags):
    def deliver_again():
        mailbox.deliver(
            make_new_spam(),
            "Junk",
            flags,
            mailbox.fetch_server_message(make_new_spam(), "Junk").date,
        )

    engine.proxy.run_after("UID MOVE", deliver_again)
    mailbox.deliver(make_new_spam())
    engine.sync()
    assert mailbox.find_undeleted_folders(make_new_spam()) == ["Junk", "Junk"]


def test_duplicate_is_not_removed_when_original_is_deleted_concurrently(engine, mailbox):
    engine.proxy.run_after("UID MOVE", lambda: duplicate_in_junk(mailbox))
    race = engine.proxy.run_before(
        "UID STORE.*Deleted", lambda: mailbox.delete_message(make_new_spam(), "Junk")
    )
    mailbox.deliver(make_new_spam())
    engine.sync()
    assert race.hit_count
    assert mailbox.find_undeleted_folders(make_new_spam()) == ["Junk"]


def test_duplicate_removal_resumes_after_disconnect_and_expunges_only_duplicate(engine, mailbox):
    mailbox.deliver(make_ham(0), "Junk", [r"\Deleted"])
    engine.proxy.run_after("UID MOVE", lambda: duplicate_in_junk(mailbox))
    engine.proxy.disconnect_before("UID STORE.*Deleted")
    mailbox.deliver(make_new_spam())
    assert engine.try_sync()
    engine.sync()
    assert [message.raw for message in mailbox.fetch_all_messages("Junk")] == [
        make_ham(0),
        make_new_spam(),
    ]


def test_rejected_duplicate_removal_is_not_reported_or_retried(engine, mailbox):
    engine.proxy.run_after("UID MOVE", lambda: duplicate_in_junk(mailbox))
    fault = engine.proxy.stub_response("UID STORE.*Deleted", "NO [NOPERM] On hold")
    mailbox.deliver(make_new_spam())
    engine.sync()
    engine.sync()
    assert (fault.hit_count, mailbox.count_messages("Junk")) == (1, 2)


def test_restore_by_other_instance_sets_no_label_and_is_not_repeated(engine, mailbox, new_engine):
    observer, offline_engine = new_engine(mailbox, watch_only=True), new_engine(mailbox)
    mailbox.deliver(raw := make_correspondent_message(), "Junk")
    observer.sync()
    assert observer.get_label(raw) == INFERRED_SPAM
    send_to_correspondent(mailbox)
    engine.sync()
    observer.sync()
    assert (mailbox.find_folders(raw), observer.get_label(raw)) == (["INBOX"], None)
    mailbox.move_message(raw, "INBOX", "Junk")
    offline_engine.sync()
    assert mailbox.find_folders(raw) == ["Junk"]


def test_offline_instance_does_not_restore_message_junked_by_user(engine, mailbox, new_engine):
    send_to_correspondent(mailbox)
    offline_engine = new_engine(mailbox)
    mailbox.deliver(raw := make_correspondent_message())
    engine.sync()
    mailbox.move_message(raw, "INBOX", "Junk")
    engine.sync()
    offline_engine.sync()
    assert mailbox.find_folders(raw) == ["Junk"]


def test_backfill_labels_auto_junked_spam_but_not_rule_blocked_mail(engine, mailbox, new_engine):
    engine.service.rules.add(Rule(Condition.SUBJECT_CONTAINS, "weekly", Effect.BLOCK))
    blocked = engine.deliver_and_assert_junked(compose_message("Weekly news"))
    for n in range(16):
        mailbox.deliver(make_spam(n), "Junk", ["$Junk", "ChaffinchCaught"])
        mailbox.deliver(make_ham(n))
    engine = new_engine(mailbox, trained=False)
    assert {engine.get_label(make_spam(n)) for n in range(16)} == {INFERRED_SPAM}
    assert engine.get_label(blocked) is None
    engine.deliver_and_assert_junked(make_new_spam())
