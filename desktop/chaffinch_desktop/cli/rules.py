"""`rule add`, `rule list` and `rule remove`."""

import click

from chaffinch_desktop.cli.output import json_option, print_table
from chaffinch_desktop.cli.terminal import open_service
from chaffinch_engine.types.rules import Condition, Effect, Rule

_effect_argument = click.argument("effect", type=click.Choice([effect.value for effect in Effect]))
_condition_argument = click.argument(
    "condition", type=click.Choice([condition.value for condition in Condition])
)


@click.group("rule")
def rule_group() -> None:
    """Always allow or block some mail, or let the filter weigh a test of yours."""


@rule_group.command("add")
@_effect_argument
@_condition_argument
@click.argument("value")
def add_rule(effect: str, condition: str, value: str) -> None:
    """Add a rule, such as: allow domain example.com"""
    open_service().rules.add(Rule(Condition(condition), value, Effect(effect)))


@rule_group.command("remove")
@_effect_argument
@_condition_argument
@click.argument("value")
def remove_rule(effect: str, condition: str, value: str) -> None:
    """Remove a rule, given as `list` shows it."""
    open_service().rules.remove(Rule(Condition(condition), value, Effect(effect)))


@rule_group.command("list")
@json_option
def list_rules(as_json: bool) -> None:
    """Print the rules, one a line."""
    rules = open_service().rules.get_all()
    rows = [(rule.effect, rule.condition, rule.value) for rule in rules]
    data = [
        {"condition": rule.condition, "value": rule.value, "effect": rule.effect} for rule in rules
    ]
    print_table(as_json, data, rows)
