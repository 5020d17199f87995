"""Which stored results remain valid after a message's content has been evicted."""

from collections.abc import Iterable

from chaffinch_engine.types.classification import ClassificationResult, VerdictSource
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.rules import Condition, Effect, Rule


def is_ham_without_content(result: ClassificationResult, rules: Iterable[Rule]) -> bool:
    """Return whether `result`, from stored facts and the last score, suffices to leave Junk.

    A rule on the text cannot be evaluated, so it may block any message that no label or allow rule
    decides. For the same reason, a spam verdict is never sufficient.
    """
    return result.verdict is Verdict.HAM and (
        result.verdict_source in (VerdictSource.USER, VerdictSource.RULE)
        or not any(
            rule.condition is Condition.TEXT_CONTAINS and rule.effect is Effect.BLOCK
            for rule in rules
        )
    )
