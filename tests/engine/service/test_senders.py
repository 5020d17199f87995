from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from chaffinch_engine.types.bulk_senders import SenderDecision, UnsubscribeMethod
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.insights import DailyMoveCounts
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.support.app import get_label_counts
from tests.support.engine import make_new_spam
from tests.support.mail import add_auth_results, compose_message
from tests.support.newsletters import (
    ADDRESS,
    LINK,
    make_newsletter,
    make_shop_message,
    make_shop_receipt,
)

UNSUBSCRIBE_HEADER = b"List-Unsubscribe: <https://spam.example/out>\r\n"


def get_time_in_days(days):
    return datetime.now(UTC) + timedelta(days)


@pytest.fixture
def engine(mailbox, new_engine):
    """An Inbox with a receipt and four newsletters: one old, one read, one flagged, one unread."""
    mailbox.deliver(make_newsletter(0), date=get_time_in_days(-100))
    mailbox.deliver(make_newsletter(1), flags=[r"\Seen"], date=get_time_in_days(-3))
    mailbox.deliver(make_newsletter(2), flags=[r"\Flagged"], date=get_time_in_days(-2))
    mailbox.deliver(make_newsletter(3), date=get_time_in_days(-1))
    mailbox.deliver(make_shop_receipt())
    engine = new_engine(mailbox)
    engine.posted_urls = []
    engine.service.senders.post_unsubscribe = engine.posted_urls.append
    return engine


def test_bulk_senders_are_counted_and_spam_senders_cannot_be_unsubscribed(engine, mailbox):
    senders = engine.service.senders
    list_headers = {"List-Id": "<talk.bees.example>", "List-Post": "<mailto:talk@bees.example>"}
    for name in ("ann", "bo"):
        mailbox.deliver(
            compose_message(sender=f"{name}@example.net", headers=list_headers), flags=[r"\Seen"]
        )
    mailbox.deliver(junked := UNSUBSCRIBE_HEADER + make_new_spam(), "Junk")
    mailbox.deliver(false_negative := UNSUBSCRIBE_HEADER + make_new_spam(1), flags=[r"\Seen"])
    mailbox.deliver(
        forged := make_newsletter(4, result="fail", link="<https://spam.example>"), "Junk"
    )
    engine.sync()

    shop, mailing_list = senders.get_all()

    assert (shop.key, shop.name, shop.is_authenticated, shop.decision) == (
        ADDRESS,
        "The Larder",
        True,
        None,
    )
    assert (shop.received_count, shop.read_count, shop.inbox_count) == (4, 1, 4)
    assert (mailing_list.key, mailing_list.is_list, mailing_list.received_count) == (
        "talk.bees.example",
        True,
        2,
    )
    assert (
        senders.get_by_name(ADDRESS.upper())
        == senders.get_by_name(f"The Larder <{ADDRESS}>")
        == shop
    )
    assert senders.get_unsubscribe_action(shop).target == LINK
    with pytest.raises(ChaffinchError, match="real mail would be blocked"):
        senders.block(senders.find_by_message(engine.get_message_id(forged)))
    with pytest.raises(ChaffinchError, match="real mail would be moved"):
        engine.service.filing.plan_cleanup([senders.find_by_message(engine.get_message_id(forged))])
    for raw in (junked, false_negative, forged):
        sender = senders.find_by_message(engine.get_message_id(raw))
        assert not sender.can_unsubscribe
        with pytest.raises(ChaffinchError, match="no safe way"):
            senders.get_unsubscribe_action(replace(sender, can_unsubscribe=True))


def test_block_exempts_receipts_and_clear_changes_no_labels_or_statistics(engine, mailbox):
    service, senders = engine.service, engine.service.senders
    label_counts = get_label_counts(service)

    blocked = senders.block(senders.get_by_name(ADDRESS))
    cleared = service.filing.clear_inbox(
        service.filing.plan_cleanup([senders.get_by_name(ADDRESS)])
    )
    mailbox.deliver(make_newsletter(4))
    mailbox.deliver(
        booking := make_shop_message("Your booking", {"List-Unsubscribe": LINK}, "pass")
    )
    engine.sync()
    engine.sync()

    assert senders.get_all()[0].decision is SenderDecision.BLOCKED
    assert {message.raw for message in mailbox.fetch_all_messages()} == {
        make_newsletter(2),
        make_shop_receipt(),
        booking,
    }
    assert get_label_counts(service) == label_counts
    assert service.insights.get_daily_counts(1) == [DailyMoveCounts(date.today(), by_rule=1)]
    assert service.get_status().moved_today == 0
    assert service.false_positives.get_all() == []

    service.filing.undo_cleanup(cleared)
    senders.undo(blocked)
    engine.sync()

    assert senders.get_all()[0].decision is None
    assert [mailbox.find_folders(make_newsletter(n)) for n in range(4)] == [["INBOX"]] * 4
    assert get_label_counts(service) == label_counts


def test_unsubscribe_requires_offered_action_and_junks_only_after_grace_period(engine, mailbox):
    senders = engine.service.senders
    senders.allow(senders.get_by_name(ADDRESS))
    action = senders.get_unsubscribe_action(senders.get_by_name(ADDRESS))
    assert (action.method, action.destination, engine.posted_urls) == (
        UnsubscribeMethod.ONE_CLICK,
        "larder.example",
        [],
    )
    with pytest.raises(ChaffinchError, match="no longer offered"):
        senders.unsubscribe(replace(action, target="https://other.example/"))

    undo = senders.unsubscribe(action)
    mailbox.deliver(make_newsletter(4))
    engine.sync()
    engine.store.senders.unsubscribe(ADDRESS, "", get_time_in_days(-4).timestamp())
    mailbox.deliver(make_newsletter(5))
    engine.sync()

    assert engine.posted_urls == [LINK]
    assert senders.get_all()[0].decision is SenderDecision.UNSUBSCRIBED
    assert [mailbox.find_folders(make_newsletter(n)) for n in (4, 5)] == [["INBOX"], ["Junk"]]
    senders.undo(undo)
    assert senders.get_all()[0].decision is SenderDecision.ALLOWED
    assert engine.store.senders.get_unsubscriptions() == {}


def test_one_click_requires_signed_header_and_failure_is_not_recorded(engine, mailbox):
    senders = engine.service.senders
    mailbox.deliver(unsigned := make_newsletter(4, signed_headers="from:subject"))
    engine.sync()

    def fail_post(_):
        raise ChaffinchError("It is down.", "Try later.")

    senders.post_unsubscribe = fail_post
    with pytest.raises(ChaffinchError, match="down"):
        senders.unsubscribe(
            senders.get_unsubscribe_action(
                senders.find_by_message(engine.get_message_id(make_newsletter(3)))
            )
        )
    assert senders.get_all()[0].decision is None

    action = senders.get_unsubscribe_action(
        senders.find_by_message(engine.get_message_id(unsigned))
    )
    assert action.method is UnsubscribeMethod.LINK
    with pytest.raises(ChaffinchError, match="no longer offered"):
        senders.unsubscribe(replace(action, method=UnsubscribeMethod.ONE_CLICK))
    senders.unsubscribe(action)
    assert senders.get_all()[0].decision is SenderDecision.UNSUBSCRIBED


def test_blocking_person_adds_rule_unless_allow_rule_conflicts(engine, mailbox):
    service = engine.service
    mailbox.deliver(personal_message := add_auth_results(compose_message()), flags=[r"\Seen"])
    engine.sync()
    person = service.senders.find_by_message(engine.get_message_id(personal_message))
    service.rules.add(allow_rule := Rule(Condition.DOMAIN_IS, "example.com", Effect.ALLOW))

    with pytest.raises(ChaffinchError, match="Remove that rule first"):
        service.senders.block(person)
    service.rules.remove(allow_rule)
    assert service.rules.get_all() == []
    service.senders.block(person)

    assert service.rules.get_all() == [Rule(Condition.SENDER_IS, "sam@example.com", Effect.BLOCK)]
