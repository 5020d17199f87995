from datetime import date

from chaffinch_engine.types.insights import DailyMoveCounts
from chaffinch_engine.types.labels import Label, LabelSource, Verdict
from chaffinch_engine.types.messages import FolderCategory, MessageQuery, SortKey
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.support.app import (
    TRAINING_COUNT_PER_CLASS,
    classify_raw_message,
    find_message_id,
    sync_accounts,
)
from tests.support.mail import compose_message, make_ham, make_near_duplicate, make_spam

OFFER = compose_message(
    subject="Allotment seed boxes", body="Beans, chard and squash through the autumn."
)
BLOCKED = compose_message(subject="Quarterly zither lessons", sender="tutor@zither.example.net")


def deliver_and_sync(service, mailbox, raw):
    mailbox.deliver(raw)
    sync_accounts(service)
    return find_message_id(service, raw)


def deliver_blocked_message(service, mailbox):
    service.rules.add(Rule(Condition.DOMAIN_IS, "zither.example.net", Effect.BLOCK))
    return deliver_and_sync(service, mailbox, BLOCKED)


def test_mark_applies_label_immediately_and_moves_on_next_sync(synced_service, mailbox):
    message_id = deliver_and_sync(synced_service, mailbox, OFFER)

    synced_service.messages.mark([message_id], is_spam=True)

    assert classify_raw_message(synced_service, make_near_duplicate(OFFER)).verdict is Verdict.SPAM
    assert synced_service.messages.get_rows([message_id])[0].is_move_pending
    sync_accounts(synced_service)
    [row] = synced_service.messages.get_rows([message_id])
    assert (row.folder_category, row.last_move, row.is_move_pending) == (
        FolderCategory.JUNK,
        "marked-spam",
        False,
    )
    assert mailbox.find_folders(OFFER) == ["Junk"]
    assert mailbox.fetch_server_message(OFFER, "Junk").flags == {"$Junk"}


def test_undo_restores_folder_and_label(synced_service, mailbox):
    message_id = deliver_and_sync(synced_service, mailbox, OFFER)
    undo = synced_service.messages.mark([message_id], is_spam=True)
    sync_accounts(synced_service)

    synced_service.messages.undo(undo)
    sync_accounts(synced_service)

    assert mailbox.find_folders(OFFER) == ["INBOX"]
    assert mailbox.fetch_server_message(OFFER, "INBOX").flags == frozenset()
    assert synced_service.messages.get_rows([message_id])[0].label is None
    assert synced_service.insights.get_daily_counts(1) == [DailyMoveCounts(date.today(), 0, 0, 0)]


def test_undo_before_sync_cancels_move(synced_service, mailbox):
    synced_service.messages.undo(
        synced_service.messages.mark(
            [deliver_and_sync(synced_service, mailbox, OFFER)], is_spam=True
        )
    )
    sync_accounts(synced_service)

    assert mailbox.find_folders(OFFER) == ["INBOX"]
    assert synced_service.insights.get_history(10) == []


def test_mark_ham_unjunks_message_and_history_lists_both_moves(synced_service, mailbox):
    message_id = deliver_blocked_message(synced_service, mailbox)

    synced_service.messages.mark([message_id], is_spam=False)
    sync_accounts(synced_service)

    assert mailbox.fetch_server_message(BLOCKED, "INBOX").flags == {"$NotJunk"}
    move_from_junk, move_to_junk = synced_service.insights.get_history(10)
    assert (move_from_junk.reason, move_from_junk.source, move_from_junk.target) == (
        MoveReason.MARKED_HAM,
        "Junk",
        "INBOX",
    )
    assert (move_to_junk.reason, move_to_junk.rule) == (
        "caught",
        "the sender's domain is zither.example.net",
    )
    assert synced_service.insights.get_daily_counts(2)[1] == DailyMoveCounts(
        date.today(), by_rule=1
    )


def test_undo_of_mark_ham_sets_no_user_label(synced_service, mailbox):
    message_id = deliver_blocked_message(synced_service, mailbox)
    undo = synced_service.messages.mark([message_id], is_spam=False)
    sync_accounts(synced_service)

    synced_service.messages.undo(undo)
    sync_accounts(synced_service)

    assert mailbox.find_folders(BLOCKED) == ["Junk"]
    assert synced_service.messages.get_rows([message_id])[0].label is None


def test_mark_overrides_earlier_unsynced_move(synced_service, mailbox):
    message_id = deliver_and_sync(synced_service, mailbox, OFFER)
    mailbox.move_message(OFFER, "INBOX", "Junk")

    synced_service.messages.mark([message_id], is_spam=False)
    sync_accounts(synced_service)

    assert mailbox.find_folders(OFFER) == ["INBOX"]
    assert synced_service.messages.get_rows([message_id])[0].label == Label(False, LabelSource.USER)


def test_unjunk_applies_to_near_duplicate_in_same_sync_cycle(synced_service, mailbox):
    mailbox.deliver(make_spam(200))
    sync_accounts(synced_service)
    mailbox.move_message(make_spam(200), "Junk", "Archive")
    mailbox.deliver(make_near_duplicate(make_spam(200)))

    sync_accounts(synced_service)

    assert mailbox.find_folders(make_near_duplicate(make_spam(200))) == ["INBOX"]


def test_spam_read_before_sync_is_listed_for_inbox_cleanup(synced_service, mailbox):
    mailbox.deliver(make_spam(201), flags=[r"\Seen"])
    sync_accounts(synced_service)
    assert mailbox.find_folders(make_spam(201)) == ["INBOX"]

    synced_service.messages.mark(synced_service.messages.find_inbox_spam(), is_spam=True)
    sync_accounts(synced_service)

    assert mailbox.find_folders(make_spam(201)) == ["Junk"]
    assert mailbox.count_messages("INBOX") == TRAINING_COUNT_PER_CLASS


def test_search_escapes_wildcards_and_quotes_and_ignores_case(synced_service, mailbox):
    message_id = deliver_and_sync(
        synced_service, mailbox, compose_message(subject="Große 100%_Ersparnis'); --")
    )

    def search_messages(text):
        return synced_service.messages.find_ids(MessageQuery(text=text))

    assert search_messages("GROSSE %_") == search_messages("'); --") == [message_id]
    assert search_messages("%_%_") == []


def test_query_filters_by_folder_category_and_sorts_by_score(synced_service):
    def query_rows(**query):
        return synced_service.messages.get_rows(
            synced_service.messages.find_ids(MessageQuery(**query))
        )

    assert [row.folder for row in query_rows(folder_category=FolderCategory.JUNK)] == [
        "Junk"
    ] * TRAINING_COUNT_PER_CLASS
    scores = [row.probability for row in query_rows(sort=SortKey.SCORE)]
    assert len(scores) == 2 * TRAINING_COUNT_PER_CLASS
    assert scores == sorted(scores, reverse=True)


def test_stale_model_is_retrained_before_classifying_arrival(service, mailbox):
    for n in range(TRAINING_COUNT_PER_CLASS):
        mailbox.deliver(make_ham(n), flags=[r"\Seen"])
    service.accounts.add(mailbox.account)
    sync_accounts(service)
    stale_probability = classify_raw_message(service, OFFER).probability
    for n in range(TRAINING_COUNT_PER_CLASS):
        mailbox.deliver(make_spam(n), "Junk")

    [on_arrival] = service.messages.get_rows([deliver_and_sync(service, mailbox, OFFER)])

    service.training.retrain()
    [after_retraining] = service.messages.get_rows([on_arrival.id])
    assert stale_probability != on_arrival.probability == after_retraining.probability
