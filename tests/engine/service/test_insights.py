from datetime import date

from chaffinch_engine.types.accuracy import Recommendation
from chaffinch_engine.types.insights import DailyMoveCounts
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.support.app import TRAINING_COUNT_PER_CLASS, sync_accounts
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import add_auth_results, compose_message


def test_statistics_attribute_errors_and_history_is_searchable(engine, mailbox):
    service = engine.service
    service.rules.add(Rule(Condition.SENDER_IS, "sam@example.com", Effect.ALLOW))
    service.rules.add(Rule(Condition.SUBJECT_CONTAINS, "zither", Effect.BLOCK))
    poll_moves = service.insights.follow_history()
    for raw in (
        make_new_spam(0),
        make_new_spam(1),
        blocked := compose_message("Zither", sender="z@example.net"),
    ):
        mailbox.deliver(raw)
    mailbox.deliver(make_new_spam(2), flags=[r"\Seen"])
    mailbox.deliver(make_new_ham(), "Junk", flags=[r"\Seen"])
    mailbox.deliver(add_auth_results(compose_message()), "Junk")
    engine.sync()
    assert sorted(move.reason for move in poll_moves()) == ["brought-back", *["caught"] * 3]

    for raw in (make_new_spam(0), make_new_ham(), blocked):
        mailbox.move_message(raw, "Junk", "INBOX")
    engine.sync()
    assert {move.reason for move in poll_moves()} >= {"rescued-elsewhere"}
    engine.mark_message(make_new_spam(2), is_spam=True)
    assert poll_moves() == []
    engine.sync()

    assert [move.reason for move in poll_moves()] == ["marked-spam"]
    assert service.insights.get_daily_counts(1) == [
        DailyMoveCounts(
            date.today(),
            auto_junked=2,
            false_negatives=1,
            false_positives=1,
            provider_false_positives=1,
            restored=1,
            by_rule=1,
        )
    ]
    address = mailbox.account.address
    move_from_junk, move_to_junk = service.insights.get_history(
        10, text="ZITHER example.net", address=address
    )
    assert (move_from_junk.to_junk, move_to_junk.to_junk, move_to_junk.address) == (
        False,
        True,
        address,
    )
    assert service.insights.get_history(1, 1, "zither") == [move_to_junk]


def test_suspected_false_positive_count_excludes_read_and_handled_messages(engine, mailbox):
    suspects = engine.service.false_positives
    for raw in (make_new_spam(), make_new_ham(0), make_new_ham(1), make_new_ham(2)):
        mailbox.deliver(raw, "Junk")
    mailbox.deliver(make_new_ham(3), "Junk", flags=[r"\Seen"])
    engine.sync()
    assert suspects.get_badge_count() == 3

    suspects.dismiss([engine.get_message_id(make_new_ham(0))])
    engine.mark_message(make_new_ham(1), is_spam=False)

    listed_ids = {suspect.message_id for suspect in suspects.get_all() if suspect.is_probable_ham}
    assert listed_ids == {engine.get_message_id(make_new_ham(n)) for n in (2, 3)}
    assert suspects.get_badge_count() == 1


def test_accuracy_estimate_is_per_account_and_needs_enough_spam(synced_service, new_mailbox):
    [first] = synced_service.accounts.get_all()
    second = new_mailbox()
    second.deliver(make_new_spam(), "Junk")
    for n in range(30):
        second.deliver(make_new_ham(n), "Archive")
    synced_service.accounts.add(second.account)
    sync_accounts(synced_service)

    large_estimate, small_estimate = (
        synced_service.insights.estimate_accuracy(account.address)
        for account in (first, second.account)
    )

    assert (
        large_estimate.spam_count,
        large_estimate.ham_count,
        large_estimate.false_positive_count,
    ) == (TRAINING_COUNT_PER_CLASS, TRAINING_COUNT_PER_CLASS, 0)
    assert (
        f"caught {large_estimate.true_positive_count} of {TRAINING_COUNT_PER_CLASS}"
        in large_estimate.summary
    )
    assert large_estimate.recall > 0.8
    assert (small_estimate.spam_count, small_estimate.recall, small_estimate.recommendation) == (
        1,
        None,
        Recommendation.MORE_SPAM,
    )
    assert "too little spam" in small_estimate.summary
    assert [folder_counts[1:] for folder_counts in small_estimate.folders] == [
        ("Archive", 0, 30),
        ("Junk", 1, 0),
    ]
