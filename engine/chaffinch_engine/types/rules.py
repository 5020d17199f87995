"""User rules: message predicates that set the verdict or act as a weighted feature."""

from dataclasses import dataclass
from enum import StrEnum

from chaffinch_engine.types.text import Text


class Condition(StrEnum):
    SENDER_IS = "sender"
    DOMAIN_IS = "domain"
    LIST_IS = "list"
    SUBJECT_CONTAINS = "subject"
    TEXT_CONTAINS = "text"
    SUBJECT_LONGER_THAN = "subject-longer"


class Effect(StrEnum):
    ALLOW = "allow"
    BLOCK = "block"
    WEIGH = "weigh"


@dataclass(frozen=True, slots=True)
class Rule:
    condition: Condition
    value: str
    effect: Effect

    @property
    def description(self) -> Text:
        return describe_condition(self.condition, self.value)

    def __str__(self) -> str:
        return self.description


def describe_condition(condition: Condition, value: str) -> Text:
    return _CONDITION_TEMPLATES[condition].format(value=value)


_CONDITION_TEMPLATES = {
    Condition.SENDER_IS: Text("the sender is {value}"),
    Condition.DOMAIN_IS: Text("the sender's domain is {value}"),
    Condition.LIST_IS: Text("the mailing list is {value}"),
    Condition.SUBJECT_CONTAINS: Text("the subject contains “{value}”"),
    Condition.TEXT_CONTAINS: Text("the text contains “{value}”"),
    Condition.SUBJECT_LONGER_THAN: Text("the subject is longer than {value} characters"),
}
