"""Restoring provider-junked mail, reverting auto-junked mail, and notifications about Junk."""

import pytest

from chaffinch_engine.sync.state import move_policy
from chaffinch_engine.sync.state.transitions import EXPLICIT_HAM, EXPLICIT_SPAM, INFERRED_SPAM
from chaffinch_engine.types.events import FalsePositivesSuspected, MailMovedFromJunk
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.support.app import write_message_files
from tests.support.automatic_moves import (
    get_move_history,
    make_correspondent_message,
    send_to_correspondent,
    sync_and_get_event_ids,
)
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import add_auth_results, compose_message, make_near_duplicate, make_spam
from tests.support.mailbox import get_past_time
from tests.support.waiting import wait_until

SHOP_ADDRESS = "news@shop.example"
BLOCK_RULE = Rule(Condition.SUBJECT_CONTAINS, "e", Effect.BLOCK)
DAY_SECONDS = 86_400


def test_restore_preserves_content_of_allowed_mail_and_skips_forgeries(engine, mailbox):
    def make_reply(to, result):
        headers = {"In-Reply-To": to, "References": to}
        return add_auth_results(
            compose_message("Re: Plans", sender="kim@other.example", headers=headers), result
        )

    def make_shop_message(result):
        return add_auth_results(compose_message(f"News {result}", sender=SHOP_ADDRESS), result)

    engine.service.rules.add(Rule(Condition.SENDER_IS, SHOP_ADDRESS, Effect.ALLOW))
    engine.start_watching()
    engine.wait_until_idle()
    send_to_correspondent(mailbox, headers={"Message-ID": "<8f3a61c09be24d57@example.org>"})
    genuine = [
        make_correspondent_message(),
        make_shop_message("pass"),
        make_reply("<8f3a61c09be24d57@example.org>", "pass"),
    ]
    forged = [
        make_correspondent_message("Urgent", "fail"),
        make_shop_message("fail"),
        make_reply("<guess@example.org>", "pass"),
    ]
    for raw in (*forged, *genuine):
        mailbox.deliver(raw, "Junk")
    wait_until(lambda: mailbox.count_messages() == len(genuine), interval=0.05)
    engine.wait_until_idle()
    assert [(raw, flags) for raw, flags, _ in mailbox.fetch_all_messages()] == [
        (raw, {"$NotJunk", "ChaffinchReturned"}) for raw in genuine
    ]
    assert [stored_message.raw for stored_message in mailbox.fetch_all_messages("Junk")] == forged
    assert [engine.get_label(raw) for raw in genuine] == [None] * 3
    assert {entry.rule for entry in engine.service.insights.get_history(10)} == {
        "you have written to this sender",
        "a rule of yours allows this sender",
        "it answers a message that you sent",
    }


def test_mail_possibly_junked_by_user_is_not_restored(mailbox, new_engine):
    mailbox.create_folder("Spam")
    engine = new_engine(mailbox)
    send_to_correspondent(mailbox)
    mailbox.deliver(make_correspondent_message("Junked on a phone"), "Spam")
    for flag in (r"\Seen", "$Junk", "Junk"):
        mailbox.deliver(make_correspondent_message(flag), "Junk", [flag])
    mailbox.deliver(
        make_correspondent_message("From a folder that is not watched"),
        "Junk",
        date=get_past_time(hours=2),
    )
    assert sync_and_get_event_ids(engine, MailMovedFromJunk) == []
    assert mailbox.count_messages("Junk") == 4


def test_user_move_overrides_restore(engine, mailbox):
    send_to_correspondent(mailbox)
    mailbox.deliver(raw := make_correspondent_message(), "Junk")
    assert sync_and_get_event_ids(engine, MailMovedFromJunk) == [engine.get_message_id(raw)]
    for source, target, label in [
        ("INBOX", "Junk", EXPLICIT_SPAM),
        ("Junk", "INBOX", EXPLICIT_HAM),
    ]:
        mailbox.move_message(raw, source, target)
        engine.sync()
        assert (mailbox.find_folders(raw), engine.get_label(raw)) == ([target], label)
    assert get_move_history(engine, raw) == [
        ("brought-back", "provider"),
        ("junked-elsewhere", None),
        ("rescued-elsewhere", "user"),
    ]


def test_pause_defers_restore_and_read_or_unjunk_cancels_it(engine, mailbox):
    send_to_correspondent(mailbox)
    engine.service.settings.update(paused=True)
    untouched, read, unjunked = messages = [
        make_correspondent_message(subject) for subject in "abc"
    ]
    for raw in messages:
        mailbox.deliver(raw, "Junk")
    engine.sync()
    assert mailbox.count_messages("Junk") == 3
    mailbox.add_flags(read, "Junk", r"\Seen")
    mailbox.move_message(unjunked, "Junk", "INBOX")
    engine.service.settings.update(paused=False)
    assert sync_and_get_event_ids(engine, MailMovedFromJunk) == [engine.get_message_id(untouched)]
    assert mailbox.find_folders(read) == ["Junk"]
    assert engine.get_label(unjunked) == EXPLICIT_HAM


@pytest.mark.parametrize("watch_only", [True, False])
def test_disabled_restore_triggers_notification(mailbox, new_engine, watch_only):
    engine = new_engine(mailbox, watch_only=watch_only)
    engine.service.settings.update(auto_restore=watch_only)
    send_to_correspondent(mailbox)
    mailbox.deliver(make_correspondent_message(), "Junk")
    assert sync_and_get_event_ids(engine, FalsePositivesSuspected) == [
        engine.get_message_id(make_correspondent_message())
    ]
    assert mailbox.find_folders(make_correspondent_message()) == ["Junk"]


def test_low_score_in_junk_notifies_once_without_restore(engine, mailbox):
    for raw in (make_new_ham(), make_new_spam()):
        mailbox.deliver(raw, "Junk")
    mailbox.deliver(make_new_ham(1), "Junk", [r"\Seen"])
    assert sync_and_get_event_ids(engine, FalsePositivesSuspected) == [
        engine.get_message_id(make_new_ham())
    ]
    assert sync_and_get_event_ids(engine, FalsePositivesSuspected) == []
    assert (mailbox.count_messages("Junk"), engine.get_label(make_new_spam())) == (3, INFERRED_SPAM)


def test_notification_threshold_allows_one_false_alarm_per_week():
    four_weeks = [(days * DAY_SECONDS, days / 1000) for days in range(1, 29)]
    # The last two days are excluded.
    assert move_policy.compute_notification_threshold(four_weeks) == 0.006
    assert move_policy.compute_notification_threshold(four_weeks[:7]) == 0.003
    assert move_policy.compute_notification_threshold([]) == 1


def test_low_scores_left_in_junk_suppress_notifications(engine, mailbox):
    mailbox.deliver(make_new_ham(0), "Junk", date=get_past_time(days=5))
    engine.sync()
    engine.store.database.execute("UPDATE messages SET probability = 0 WHERE folder_id")
    mailbox.deliver(make_new_ham(1), "Junk")
    assert sync_and_get_event_ids(engine, FalsePositivesSuspected) == []


def test_correspondent_mail_left_in_junk_does_not_suppress_notifications(engine, mailbox):
    send_to_correspondent(mailbox)
    engine.sync()
    mailbox.deliver(make_correspondent_message(), "Junk", date=get_past_time(days=5))
    engine.sync()
    engine.store.database.execute("UPDATE messages SET probability = 0 WHERE folder_id")
    mailbox.deliver(make_new_ham(1), "Junk")
    assert sync_and_get_event_ids(engine, FalsePositivesSuspected) == [
        engine.get_message_id(make_new_ham(1))
    ]


def test_auto_junked_ham_is_reverted_to_source_folder_once(mailbox, new_engine):
    mailbox.create_folder("Lists")
    engine = new_engine(mailbox, watched_folders=("Lists",))
    engine.service.rules.add(BLOCK_RULE)
    ham, read, confirmed = (
        compose_message(f"Note {index}", make_new_ham(index).decode()[-400:]) for index in range(3)
    )
    for raw in (ham, read, confirmed, make_new_spam()):
        mailbox.deliver(raw, "Lists")
    engine.sync()
    assert (mailbox.count_messages("Junk"), engine.service.get_status().moved_today) == (4, 0)
    mailbox.add_flags(read, "Junk", r"\Seen")
    engine.mark_message(confirmed, is_spam=True)
    allow_rule = Rule(Condition.SUBJECT_CONTAINS, "Note ", Effect.ALLOW)
    engine.service.rules.add(allow_rule)
    assert sync_and_get_event_ids(engine, MailMovedFromJunk) == [engine.get_message_id(ham)]
    assert (mailbox.find_folders(ham), engine.get_label(ham)) == (["Lists"], None)
    engine.service.rules.remove(allow_rule)
    engine.sync()
    assert get_move_history(engine, ham) == [("caught", None), ("taken-back", "chaffinch")]
    assert mailbox.count_messages("Junk") == 3


def test_undoing_correction_reverts_mail_that_it_junked(engine, mailbox):
    mailbox.deliver(make_new_ham())
    engine.sync()
    undo = engine.service.messages.mark([engine.get_message_id(make_new_ham())], is_spam=True)
    near_duplicate = engine.deliver_and_assert_junked(make_near_duplicate(make_new_ham()))
    engine.deliver_and_assert_junked(make_new_spam())
    engine.start_watching()
    engine.service.messages.undo(undo)
    wait_until(lambda: mailbox.count_messages() == 2, interval=0.05)
    assert (mailbox.find_folders(near_duplicate), engine.get_label(near_duplicate)) == (
        ["INBOX"],
        None,
    )
    assert mailbox.find_folders(make_new_spam()) == ["Junk"]


def test_retraining_reverts_auto_junked_mail_now_classified_as_ham(engine, mailbox, tmp_path):
    auto_junked, other = (
        engine.deliver_and_assert_junked(make_new_spam(0)),
        engine.deliver_and_assert_junked(make_new_spam(1)),
    )
    similar_messages = [make_spam(index) for index in range(0, 200, 8)]
    engine.service.training.import_files(
        [], [write_message_files(tmp_path / "ham", similar_messages)]
    )
    assert sync_and_get_event_ids(engine, MailMovedFromJunk) == [engine.get_message_id(auto_junked)]
    assert (mailbox.find_folders(auto_junked), mailbox.find_folders(other)) == (["INBOX"], ["Junk"])


def test_pause_defers_revert_and_raised_threshold_does_not_revert_spam(engine, mailbox):
    engine.service.settings.update(threshold=1e-12)
    first, second = (add_auth_results(make_new_ham(index)) for index in (0, 8))
    for raw in (first, second, make_new_spam()):
        engine.deliver_and_assert_junked(raw)
    engine.service.settings.update(paused=True, threshold=1.0)
    mailbox.move_message(first, "Junk", "INBOX")
    engine.sync()
    assert mailbox.count_messages("Junk") == 2
    engine.service.settings.update(paused=False)
    assert sync_and_get_event_ids(engine, MailMovedFromJunk) == [engine.get_message_id(second)]
    assert get_move_history(engine, first) == [("caught", None), ("rescued-elsewhere", "chaffinch")]


def test_revert_covers_more_than_1000_auto_junked_messages(engine, mailbox, dovecot):
    engine.service.rules.add(BLOCK_RULE)
    ham = engine.deliver_and_assert_junked(compose_message("Note"))
    dovecot.load_messages(mailbox, [compose_message(f"Offer {index}") for index in range(1010)])
    engine.sync()
    assert mailbox.count_messages("Junk") == 1011
    engine.service.rules.add(Rule(Condition.SUBJECT_CONTAINS, "Note", Effect.ALLOW))
    engine.sync()
    assert mailbox.find_folders(ham) == ["INBOX"]
