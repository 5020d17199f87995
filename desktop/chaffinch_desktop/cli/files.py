"""`train`, `classify` and `explain`: the commands that work on message files."""

import sys
from contextlib import nullcontext
from pathlib import Path

import click

from chaffinch_desktop.cli.status import print_required_actions
from chaffinch_desktop.cli.terminal import (
    PATH_TYPE,
    open_core_service,
    open_service,
    print_line,
    show_progress,
)
from chaffinch_desktop.plain_text import sanitize_line
from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.status import ignore_progress

_VERDICT_SOURCE_TEMPLATES = {
    VerdictSource.CLASSIFIER: "Decided by the filter, at a threshold of {threshold}.",
    VerdictSource.NOT_READY: "Not decided: the filter has seen too little mail so far.",
    VerdictSource.RULE: "Decided by your rule: {rule}.",
    VerdictSource.CORRESPONDENT: "Allowed, because you have written to this sender.",
    VerdictSource.CONTACT: "Allowed, because the sender is in your address book.",
    VerdictSource.THREAD: "Allowed, because it answers a message that you sent.",
    VerdictSource.FORGED: "Spam by its score, which includes a failed check of a familiar sender.",
    VerdictSource.JUNKED: (
        "Spam by its score, which includes that you junked this sender's mailings."
    ),
    VerdictSource.UNSUBSCRIBED: "Spam, because {rule}.",
    VerdictSource.USER: "Allowed, because you said that this message is not spam.",
}


@click.command("train")
@click.option("--spam", multiple=True, type=PATH_TYPE, help="Spam to learn. May be repeated.")
@click.option(
    "--good",
    "--ham",
    "ham",
    multiple=True,
    type=PATH_TYPE,
    help="Good mail to learn. May be repeated.",
)
def train_from_files(spam: tuple[Path, ...], ham: tuple[Path, ...]) -> None:
    """Learn from files. A PATH is a message, an mbox, a Maildir or a folder of messages."""
    if not spam and not ham:
        raise click.UsageError("Give --spam PATH, --good PATH or both.")
    service = open_service()
    with show_progress("Learning") as report_progress:
        spam_count, ham_count, unreadable_count = service.training.import_files(
            spam, ham, report_progress
        )
    if not spam_count and not ham_count:
        raise ChaffinchError(
            "No mail was found there.",
            "Give message files, an mbox or a Maildir. Deleted messages are left out, and so are "
            "those that Gmail's labels file otherwise.",
        )
    skipped_text = f" Skipped {unreadable_count} that are not mail." if unreadable_count else ""
    print_line(f"Learned {spam_count} spam and {ham_count} good messages.{skipped_text}")
    print_required_actions(service.get_status())


@click.command("classify")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH_TYPE)
def classify_files(paths: tuple[Path, ...]) -> None:
    """Print verdict, probability and name for each message. A PATH of - is standard input."""
    results = open_core_service().training.classify_files(paths)
    # On a terminal, the output lines already show the progress.
    with (
        nullcontext(ignore_progress)
        if sys.stdout.isatty()
        else show_progress("Judging") as report_progress
    ):
        for completed_count, (name, result) in enumerate(results, 1):
            sys.stdout.write(f"{result.verdict}\t{result.probability!r}\t{sanitize_line(name)}\n")
            report_progress(completed_count, 0)
    sys.stdout.flush()


@click.command("explain")
@click.argument("path", type=PATH_TYPE)
def explain_file(path: Path) -> None:
    """Show the evidence behind the verdict on one message, named as `classify` prints it."""
    service = open_service()
    explanation = service.training.explain_file(path)
    probability, verdict, verdict_source = explanation.result[:3]
    rule = explanation.result.rule
    print_line(f"Verdict: {verdict}, with a probability of spam of {probability:.4f}.")
    print_line(
        _VERDICT_SOURCE_TEMPLATES[verdict_source].format(
            threshold=service.settings.get().threshold, rule=rule
        )
    )
    if sender_sentences := [
        *filter(None, [explanation.result.warning]),
        *explanation.sender_summary,
    ]:
        print_line()
        print_line("About the sender:")
    for sentence in sender_sentences:
        print_line(f"  {sentence}")
    evidence = explanation.contributions
    for heading, contributions in (("spam", evidence.for_spam), ("good mail", evidence.for_ham)):
        if contributions:
            print_line()
            print_line(f"Speaks for {heading}:")
        for contribution in contributions:
            print_line(
                f"  {contribution.weight:<+6.2f}  {contribution.feature_type:<10} "
                f" {contribution.text}"
            )
