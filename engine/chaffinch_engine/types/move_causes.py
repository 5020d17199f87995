"""The code that `moves.rule` stores for the rule or relationship that caused a move."""

from enum import StrEnum

from chaffinch_engine.types.rules import Condition, Rule, describe_condition
from chaffinch_engine.types.text import Text

# The keys are the values of `MailingBlock` and `RestoreReason`.
_DESCRIPTIONS = {
    "blocked": Text("you blocked this sender's mailings"),
    "unsubscribed": Text("you unsubscribed from this sender's mailings"),
    "private-reply": Text("it answers a message that you sent"),
    "allow-rule": Text("a rule of yours allows this sender"),
    "correspondent": Text("you have written to this sender"),
    "contact": Text("the sender is in your address book"),
    "confirmed": Text("you have rescued this sender's mail before"),
}


def encode_cause(cause: Rule | StrEnum | None) -> str:
    """Encode a `Rule`, `MailingBlock` or `RestoreReason`. None is the empty string."""
    return f"{cause.condition}:{cause.value}" if isinstance(cause, Rule) else str(cause or "")


def describe_cause(code: str) -> str:
    """Describe a result of `encode_cause`. Prose that no migration recognized is unchanged."""
    condition, separator, value = code.partition(":")
    if separator and condition in Condition:
        return describe_condition(Condition(condition), value)
    return _DESCRIPTIONS.get(code, code)
