"""Matches a message against the rules that the user defines."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

import idna

from chaffinch_engine.mail.confusables import HOMOGLYPHS_TO_ASCII
from chaffinch_engine.mail.message import Message
from chaffinch_engine.types.rules import Condition, Rule

# Unicode's default-ignorable characters, which have zero width.
_INVISIBLE = re.compile(
    r"[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_TYPOGRAPHY = str.maketrans("‘’ʼ“”„‐‒–—−\u2800", "'''\"\"\"----- ")


def get_rule_code(rule: Rule) -> str:
    return f"{rule.condition} {rule.value}"


def matches_rule(rule: Rule, message: Message) -> bool:
    match rule.condition:
        case Condition.SENDER_IS:
            return normalize_name(message.sender) == normalize_name(rule.value)
        case Condition.DOMAIN_IS:
            domain = normalize_name(message.sender).rpartition("@")[2]
            return f".{domain}".endswith(f".{normalize_name(rule.value)}")
        case Condition.LIST_IS:
            return normalize_name(message.list_id) == normalize_name(rule.value)
        case Condition.SUBJECT_CONTAINS:
            return _contains_phrase(normalize_text(message.subject), normalize_text(rule.value))
        case Condition.TEXT_CONTAINS:
            return _contains_phrase(normalize_text(message.text), normalize_text(rule.value))
        case Condition.SUBJECT_LONGER_THAN:
            return len(_INVISIBLE.sub("", message.subject)) > int(rule.value)


def normalize_name(name: str) -> str:
    """Return the lowercase IDNA form of an address or domain. Homoglyphs are not folded."""
    if name.isascii():
        return name.lower()
    local, at, domain = name.rpartition("@")
    with suppress(idna.IDNAError):
        domain = idna.encode(domain.lower()).decode()
    return f"{local.casefold()}{at}{domain.lower()}"


@lru_cache(maxsize=64)  # every rule normalizes the same message
def normalize_text(text: str) -> str:
    """Fold case, typography, invisible characters and whitespace, line breaks included."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).translate(_TYPOGRAPHY)
    return " ".join(text.casefold().split())


def _contains_phrase(text: str, phrase: str) -> bool:
    """Match homoglyphs too, unless every letter differs, which indicates another script."""
    if phrase in text:
        return bool(phrase)
    if text.isascii() and phrase.isascii():
        return False
    latin_text, latin_phrase = (part.translate(HOMOGLYPHS_TO_ASCII) for part in (text, phrase))
    offset = latin_text.find(latin_phrase)
    while offset >= 0:
        if any(map(str.isalpha, set(text[offset : offset + len(phrase)]) & set(phrase))):
            return True
        offset = latin_text.find(latin_phrase, offset + 1)
    return False
