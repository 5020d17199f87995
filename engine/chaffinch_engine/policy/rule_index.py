"""Finds the user's rules that allow or block a message."""

from collections.abc import Sequence

from chaffinch_engine.classifier.features.user_rules import matches_rule, normalize_name
from chaffinch_engine.mail.domains import get_address_domain, list_domain_suffixes
from chaffinch_engine.mail.message import Message
from chaffinch_engine.policy.sender_metadata import SenderMetadata
from chaffinch_engine.types.rules import Condition, Effect, Rule

_SENDER_CONDITIONS = (Condition.SENDER_IS, Condition.DOMAIN_IS, Condition.LIST_IS)


class RuleIndex:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.feature_rules = [rule for rule in rules if rule.effect is Effect.WEIGH]
        absolute = [rule for rule in rules if rule.effect is not Effect.WEIGH]
        self.content_rules = [rule for rule in absolute if rule.condition not in _SENDER_CONDITIONS]
        # Indexed, as a message list can test hundreds of rules on tens of thousands of messages.
        self._sender_rules = {
            (rule.condition, normalize_name(rule.value)): rule
            for rule in absolute
            if rule.condition in _SENDER_CONDITIONS
        }

    def match_sender(self, metadata: SenderMetadata) -> list[Rule]:
        """Return the matching sender rules, most specific first."""
        if not self._sender_rules:
            return []
        sender = normalize_name(metadata.sender)
        keys = [
            (Condition.SENDER_IS, sender),
            (Condition.LIST_IS, normalize_name(metadata.list_id)),
            *(
                (Condition.DOMAIN_IS, domain)
                for domain in list_domain_suffixes(get_address_domain(sender))
            ),
        ]
        return [self._sender_rules[key] for key in keys if key in self._sender_rules]

    def match_content(self, message: Message) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.content_rules if matches_rule(rule, message))
