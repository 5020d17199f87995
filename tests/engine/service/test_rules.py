import pytest

from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.support.app import classify_raw_message, find_message_id, sync_accounts
from tests.support.mail import compose_message

FAILED_AUTH_HEADERS = {"Authentication-Results": "mx.example.org; spf=fail; dkim=none; dmarc=fail"}
LIST_MESSAGE = compose_message(
    subject="Weekly Zither News",
    sender="Ann <ann@mail.example.net>",
    body="Tuning pegs are\nback in stock.",
    headers={"List-Id": "Zithers <zither.example.net>"},
)


@pytest.mark.parametrize(
    ("condition", "value", "is_match"),
    [
        (Condition.SENDER_IS, " Ann <ANN@mail.example.net>", True),
        (Condition.DOMAIN_IS, "@example.net", True),
        (Condition.DOMAIN_IS, "ample.net", False),
        (Condition.LIST_IS, "<zither.example.net>", True),
        (Condition.SUBJECT_CONTAINS, "zither news", True),
        (Condition.TEXT_CONTAINS, "pegs are back", True),
        (Condition.TEXT_CONTAINS, "pegs.*stock", False),
        (Condition.SUBJECT_LONGER_THAN, "17", True),
        (Condition.SUBJECT_LONGER_THAN, "18", False),
    ],
)
def test_block_rule_sets_verdict_when_condition_matches(service, condition, value, is_match):
    service.rules.add(Rule(condition, value, Effect.BLOCK))

    assert (classify_raw_message(service, LIST_MESSAGE).verdict is Verdict.SPAM) == is_match


def test_allow_rule_overrides_block_rule_despite_failed_authentication(service):
    service.rules.add(Rule(Condition.SUBJECT_CONTAINS, "zither", Effect.BLOCK))
    service.rules.add(Rule(Condition.SENDER_IS, "ann@mail.example.net", Effect.ALLOW))
    forged = compose_message(
        subject="Zither", sender="ann@mail.example.net", headers=FAILED_AUTH_HEADERS
    )

    allowed = classify_raw_message(service, LIST_MESSAGE)
    assert (allowed.verdict, allowed.verdict_source) == ("ham", "rule")
    assert allowed.rule == "the sender is ann@mail.example.net"
    assert classify_raw_message(service, forged)[1:3] == (Verdict.UNSURE, VerdictSource.RULE)


@pytest.mark.parametrize(
    ("condition", "value"),
    [
        (Condition.SENDER_IS, "ann"),
        (Condition.DOMAIN_IS, "http://example.net/"),
        (Condition.TEXT_CONTAINS, "  "),
        (Condition.TEXT_CONTAINS, "x" * 501),
        (Condition.SUBJECT_LONGER_THAN, "many"),
    ],
)
def test_invalid_rule_value_is_rejected(service, condition, value):
    with pytest.raises(ChaffinchError):
        service.rules.add(Rule(condition, value, Effect.BLOCK))
    assert service.rules.get_all() == []


def test_correspondent_is_allowed_until_marked_as_spam(synced_service, mailbox):
    mailbox.deliver(
        compose_message(sender=mailbox.account.address, to="ann@mail.example.net"), "Sent"
    )
    mailbox.deliver(LIST_MESSAGE)
    sync_accounts(synced_service)
    later = compose_message(subject="More", sender="ann@mail.example.net")
    assert classify_raw_message(synced_service, later).verdict_source is VerdictSource.CORRESPONDENT

    synced_service.messages.mark([find_message_id(synced_service, LIST_MESSAGE)], is_spam=True)

    assert classify_raw_message(synced_service, later).verdict_source is VerdictSource.CLASSIFIER


def test_rule_removal_requires_matching_effect(service):
    service.rules.add(block_rule := Rule(Condition.DOMAIN_IS, "example.net", Effect.BLOCK))

    with pytest.raises(ChaffinchError, match="no rule to allow mail where"):
        service.rules.remove(Rule(Condition.DOMAIN_IS, "example.net", Effect.ALLOW))

    assert service.rules.get_all() == [block_rule]
