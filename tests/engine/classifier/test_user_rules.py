import pytest

from chaffinch_engine.classifier.features.user_rules import matches_rule
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.types.rules import Condition, Effect, Rule


def is_rule_match(condition, value, raw):
    return matches_rule(
        Rule(condition, value, Effect.BLOCK), parse_message(truncate_message(raw.encode()))
    )


@pytest.mark.parametrize("condition", [Condition.SUBJECT_CONTAINS, Condition.TEXT_CONTAINS])
@pytest.mark.parametrize(
    ("phrase", "text", "expected"),
    [
        ("parcel is waiting", "Your par\u200dcel is wai\xadti\ufe0fng", True),
        ("par\u200bcel", "parcel", True),
        ("parcel is", "parcel\xa0\u200b is", True),
        ("parcel", "𝐏𝐚𝐫𝐜𝐞𝐥", True),
        ("parcel", "ＰＡＲＣＥＬ", True),
        ("parcel", "p\u0430r\u0441el", True),
        ("скидка", "cкидкa", True),
        ("café", "cafe\u0301", True),
        ("you've won - claim", "You’ve won – claim", True),
        ("cop", "\u0441\u043e\u0440", False),
        ("ano", "año", False),
        ("100", "look", False),
        ("\u200b", "anything", False),
    ],
)
def test_phrase_rule_matches_visually_equivalent_text(condition, phrase, text, expected):
    assert is_rule_match(condition, phrase, f"Subject: {text}\n\n{text}") == expected


@pytest.mark.parametrize(
    ("condition", "value", "sender", "expected"),
    [
        (Condition.DOMAIN_IS, "bücher.example", "a@mail.xn--bcher-kva.example", True),
        (Condition.SENDER_IS, "a@xn--bcher-kva.example", "A@Bücher.example", True),
        (Condition.DOMAIN_IS, "bank.example", "a@b\u0430nk.example", False),
        (Condition.DOMAIN_IS, "bank.example", "a@ｂank.example", False),
        (Condition.DOMAIN_IS, "strasse.example", "a@straße.example", False),
    ],
)
def test_domain_rule_matches_idna_forms_and_not_confusables(condition, value, sender, expected):
    assert is_rule_match(condition, value, f"From: {sender}\n\n") == expected


def test_subject_length_excludes_invisible_characters():
    assert not is_rule_match(Condition.SUBJECT_LONGER_THAN, "2", "Subject: a\u200b\u200bb\n\n")
