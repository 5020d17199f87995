"""Parameter types that accept the spellings which the window and the output use."""

from decimal import Decimal
from typing import Any, override

import click

from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.thresholds import ThresholdPreset

_HAM_ALIAS = "good"


class VerdictChoice(click.Choice[str]):
    """Converts to a `Verdict`. "good" is an alias of "ham"."""

    def __init__(self, *verdicts: Verdict) -> None:
        super().__init__([*(verdict.value for verdict in verdicts), _HAM_ALIAS], False)

    @override
    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> Verdict:
        choice = super().convert(value, param, ctx)
        return Verdict.HAM if choice == _HAM_ALIAS else Verdict(choice)


def parse_fraction(text: str) -> float:
    """Parse a value in [0, 1], written as "0.95", "0,95", "95%" or "95 %"."""
    number, is_percentage = _parse_number(text)
    if not is_percentage and 1 < number <= 100:
        raise click.BadParameter(
            f"{number} is ambiguous. For {number} percent, write {number}% or {number / 100}."
        )
    if not 0 <= number <= (100 if is_percentage else 1):
        raise click.BadParameter(f"{text!r} is not between 0% and 100%.")
    return float(number / 100 if is_percentage else number)


def parse_threshold(text: str) -> float:
    """Parse the name of a `ThresholdPreset`, or a fraction above 0."""
    if text.lower() in ThresholdPreset:
        return ThresholdPreset(text.lower()).threshold
    if not (threshold := parse_fraction(text)):
        raise click.BadParameter("a threshold must be above 0, such as 95% or 0.95.")
    number, is_percentage = _parse_number(text)
    # Taken literally, "0.95%" would junk nearly all mail.
    if is_percentage and number < 1:
        raise click.BadParameter(
            f"{number}% is ambiguous. Write {float(number * 100):g}% or, "
            f"to move nearly all mail to Junk, {number / 100}."
        )
    return threshold


def _parse_number(text: str) -> tuple[Decimal, bool]:
    """Return the number in `text`, and whether a percent sign follows it."""
    stripped = text.strip()
    try:
        number = Decimal(stripped.removesuffix("%").replace(",", "."))
    except ArithmeticError:
        number = Decimal("NaN")
    if not number.is_finite():
        raise click.BadParameter(f"{text!r} is not a number such as 95% or 0.95.")
    return number, stripped.endswith("%")
