"""Adding and removing rules."""

import re
from dataclasses import replace

from chaffinch_engine.classifier.explanation import get_rule_weights
from chaffinch_engine.classifier.features.user_rules import normalize_text
from chaffinch_engine.store import Store
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.text import Text

_MAX_VALUE_LENGTH = 500
_INVALID_CHARACTERS = r"[\x00-\x1f\ud800-\udfff]"
_VALUE_FORMATS = {
    Condition.SENDER_IS: (
        r"[^@\s<>]+@[^@\s<>]+",
        Text("Give an address, such as news@example.com."),
    ),
    Condition.DOMAIN_IS: (r"[\w-]+(\.[\w-]+)*", Text("Give a domain, such as example.com.")),
    Condition.LIST_IS: (r"[^\s<>]+", Text("Give a list's ID, such as talk.example.com.")),
    Condition.SUBJECT_CONTAINS: (r".+", Text("Give a word or phrase.")),
    Condition.TEXT_CONTAINS: (r".+", Text("Give a word or phrase.")),
    Condition.SUBJECT_LONGER_THAN: (r"[0-9]{1,4}", Text("Give a whole number.")),
}
_MISSING_RULE_CAUSES = {
    Effect.ALLOW: Text("There is no rule to allow mail where {condition}."),
    Effect.BLOCK: Text("There is no rule to block mail where {condition}."),
    Effect.WEIGH: Text("There is no rule to weigh mail where {condition}."),
}
_ADDRESS_CONDITIONS = (Condition.SENDER_IS, Condition.DOMAIN_IS, Condition.LIST_IS)


class RuleService:
    def __init__(self, store: Store, model_cache: ModelCache) -> None:
        self._store = store
        self._model_cache = model_cache

    def get_all(self) -> list[Rule]:
        return self._store.rules.get_all()

    def add(self, rule: Rule) -> None:
        """Validate and store `rule`, replacing any rule with the same condition and value."""
        rule = _normalize_rule(rule)
        pattern, hint = _VALUE_FORMATS[rule.condition]
        if len(rule.value) > _MAX_VALUE_LENGTH:
            raise ChaffinchError(
                Text("That rule is too long."),
                Text("Keep to {length} characters.", length=_MAX_VALUE_LENGTH),
            )
        is_text = normalize_text(rule.value) and not re.search(_INVALID_CHARACTERS, rule.value)
        if not is_text or not re.fullmatch(pattern, rule.value):
            raise ChaffinchError(Text("“{value}” does not fit this rule.", value=rule.value), hint)
        with self._store.transaction():
            self._store.rules.put(rule)

    def remove(self, rule: Rule) -> None:
        with self._store.transaction():
            if not self._store.rules.remove(_normalize_rule(rule)):
                raise ChaffinchError(
                    _MISSING_RULE_CAUSES[rule.effect].format(condition=rule.description),
                    Text("Check the list of rules."),
                )

    def get_weights(self) -> dict[str, float]:
        """Map the text of each weighted rule to its learned weight. Positive indicates spam."""
        return get_rule_weights(
            self._model_cache.get_classifier(), self._store.rules.get_weighted()
        )


def _normalize_rule(rule: Rule) -> Rule:
    """Normalize pasted values such as `Ann <Ann@Example.com>` and `@example.com`."""
    value = " ".join(rule.value.split())
    if rule.condition in _ADDRESS_CONDITIONS:
        value = value.rpartition("<")[2].removesuffix(">").lower()
    if rule.condition is Condition.DOMAIN_IS:
        value = value.rpartition("@")[2].removeprefix("*.")
    return replace(rule, value=value)
