"""`chaffinch evaluate`: replays a labelled corpus and prints the metrics."""

import math
from pathlib import Path
from typing import TextIO

import click

from chaffinch_desktop.cli.parameters import parse_fraction, parse_threshold
from chaffinch_desktop.cli.terminal import show_progress
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod
from chaffinch_engine.types.simulation import EvaluationResult, SimulatedUser

_METHOD_TYPE = click.Choice([method.value for method in LearningMethod], case_sensitive=False)
_METHODS_EPILOG = "\b\nMethods:\n" + "\n".join(
    f"  {method:18}{'on' if method in DEFAULT_METHODS else 'off'} by default"
    for method in LearningMethod
)


@click.command("evaluate", epilog=_METHODS_EPILOG)
@click.argument("index", type=click.Path(path_type=Path))
@click.option(
    "--scores",
    type=click.File("w", encoding="ascii"),
    help="Write LABEL SCORE VERDICT for every message. SCORE is the log-odds of spam.",
)
@click.option(
    "--with", "added", type=_METHOD_TYPE, multiple=True, metavar="METHOD", help="Switch on."
)
@click.option(
    "--without", "removed", type=_METHOD_TYPE, multiple=True, metavar="METHOD", help="Switch off."
)
@click.option(
    "--threshold",
    type=parse_threshold,
    metavar="P",
    help="Start from this threshold instead of the default.",
)
@click.option(
    "--labelled",
    "labelled_fraction",
    type=parse_fraction,
    metavar="SHARE",
    help="The user labels this share of the mail unasked: 1 by default, 0 with --questions.",
)
@click.option(
    "--only-mistakes", is_flag=True, help="The user labels only wrong and unsure verdicts."
)
@click.option(
    "--delay",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Each label comes N messages late.",
)
@click.option(
    "--noise",
    type=parse_fraction,
    default="0",
    metavar="SHARE",
    help="This share of labels is wrong.",
)
@click.option(
    "--questions",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="The user answers N questions, spread over the run.",
)
@click.option(
    "--rescue-cost",
    "false_positive_cost",
    type=click.FloatRange(1, 10_000),
    metavar="N",
    help="The user follows threshold advice, and minds a rescue as much as N missed spam.",
)
@click.option("--drift", is_flag=True, help="Spam arrives one kind after another.")
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=0,
    metavar="N",
    help="Seeds the user's choices and the drift.",
)
def evaluate_corpus(
    index: Path,
    scores: TextIO | None,
    added: tuple[str, ...],
    removed: tuple[str, ...],
    threshold: float | None,
    labelled_fraction: float | None,
    drift: bool,
    seed: int,
    only_mistakes: bool,
    delay: int,
    noise: float,
    questions: int,
    false_positive_cost: float | None,
) -> None:
    """Measure the filter on a labelled corpus.

    A fresh filter scores each message and then learns its label. INDEX has a line "spam PATH" or
    "ham PATH" for each message, with PATH relative to INDEX. Your own data is left alone.
    """
    from chaffinch_engine.service import evaluation

    if conflicting_methods := set(added) & set(removed):
        raise click.UsageError(f"{min(conflicting_methods)} is given both --with and --without.")
    if math.isnan(false_positive_cost or 0):
        raise click.UsageError("nan is not a number.")
    if scores and Path(scores.name).resolve() == index.resolve():
        raise click.UsageError("--scores would overwrite the index. Name another file.")
    if scores:
        scores.flush()  # opens the lazy file, so that a bad path fails before the replay
    methods = DEFAULT_METHODS.union(map(LearningMethod, added)).difference(
        map(LearningMethod, removed)
    )
    user = SimulatedUser(
        label_fraction=float(not questions) if labelled_fraction is None else labelled_fraction,
        labels_errors_only=only_mistakes,
        label_delay=delay,
        noise_rate=noise,
        query_budget=questions,
        false_positive_cost=false_positive_cost,
    )
    with show_progress("Evaluating") as report_progress:
        result = evaluation.evaluate_corpus(
            index,
            methods,
            user,
            threshold=threshold,
            drift=drift,
            seed=seed,
            progress=report_progress,
        )
    if scores:
        for is_spam, log_odds, verdict in result.predictions:
            scores.write(f"{'spam' if is_spam else 'ham'} {log_odds!r} {verdict}\n")
    for name, value in _format_report_rows(result, methods):
        click.echo(f"{name:36}{value}")
    for method, required_option in _find_ineffective_methods(user).items():
        if method in added + removed:
            click.echo(f"{method} has no effect without {required_option}.", err=True)


def _format_report_rows(
    result: EvaluationResult, methods: frozenset[LearningMethod]
) -> list[tuple[str, str]]:
    spam_count = sum(outcome.is_spam for outcome in result.predictions)
    rows = [
        ("Methods", ", ".join(method for method in LearningMethod if method in methods) or "none"),
        ("Messages", f"{spam_count} spam, {len(result.predictions) - spam_count} good"),
        ("Unreadable, counted as unsure", str(result.unreadable_count)),
        (
            "Left out of the measures",
            f"the first {result.warm_up_count}" if result.warm_up_count else "none",
        ),
        ("Clicks by the user", str(result.click_count)),
        ("Self-trained labels", str(result.self_trained_count)),
        ("Threshold at the end", f"{result.threshold:g}"),
    ]
    if (metrics := result.metrics) is None:
        return [*rows, ("Measures", "none: they need both spam and good mail")]
    return [
        *rows,
        ("Ranking error (1-ROCA)", f"{100 * metrics.ranking_error:.4f} %"),
        ("Spam missed at 0.1 % of good lost", f"{100 * metrics.miss_rate_at_fpr_1_in_1000:.2f} %"),
        ("Spam missed at 1 % of good lost", f"{100 * metrics.miss_rate_at_fpr_1_in_100:.2f} %"),
        ("Good mail moved", f"{100 * metrics.false_positive_rate:.2f} %"),
        ("Spam moved", f"{100 * metrics.recall:.2f} %"),
        ("Unsure", f"{100 * metrics.unsure_rate:.2f} %"),
    ]


def _find_ineffective_methods(user: SimulatedUser) -> dict[LearningMethod, str]:
    """Map each method that has no effect for `user` to the option that it requires."""
    required_options = {}
    if not user.query_budget:
        required_options[LearningMethod.ACTIVE_LEARNING] = required_options[
            LearningMethod.CAMPAIGNS
        ] = "--questions"
    if user.false_positive_cost is None:
        required_options[LearningMethod.THRESHOLD_TUNING] = "--rescue-cost"
    if user.label_fraction == 1 and not user.labels_errors_only and not user.label_delay:
        required_options[LearningMethod.SELF_TRAINING] = "unlabelled mail: try --labelled 0.05"
    return required_options
