"""`messages`, `show`, `close-calls` and `review`: the commands that list or show messages."""

import click

from chaffinch_desktop.cli import output
from chaffinch_desktop.cli.output import (
    ID_TYPE,
    format_message_columns,
    json_option,
    serialize_message,
)
from chaffinch_desktop.cli.parameters import VerdictChoice
from chaffinch_desktop.cli.terminal import open_service, print_line
from chaffinch_desktop.plain_text import sanitize_text
from chaffinch_engine.types.false_positives import ReviewReason
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.messages import FolderCategory, MessageQuery

_REVIEW_REASON_TEXTS = {
    ReviewReason.KNOWN_SENDER: "from a sender you know",
    ReviewReason.CLASSIFIED_HAM: "not spam-like",
    ReviewReason.KNOWN_ADDRESS: "uses an address you know",
    ReviewReason.UNSURE: "could be either",
    ReviewReason.BORDERLINE: "only just spam",
    ReviewReason.FIRST_CONTACT: "a first message from someone new",
}


@click.command("messages")
@output.words_argument
@click.option(
    "--in",
    "folder_category",
    type=click.Choice([category.value for category in FolderCategory], case_sensitive=False),
)
@click.option("--verdict", type=VerdictChoice(*Verdict))
@output.account_option
@output.limit_option
@json_option
def list_messages(
    words: tuple[str, ...],
    folder_category: str,
    verdict: Verdict | None,
    account: str,
    limit: int,
    as_json: bool,
) -> None:
    """List mail with its IDs, newest first. WORDS are sought in sender and subject."""
    service = open_service()
    query = MessageQuery(
        " ".join(words),
        FolderCategory(folder_category) if folder_category else None,
        verdict,
        account and service.accounts.get(account).address,
    )
    rows = service.messages.get_rows(service.messages.find_ids(query)[:limit])
    output.print_table(
        as_json,
        [serialize_message(row) for row in rows],
        [format_message_columns(row, row.folder, output.format_verdict(row)) for row in rows],
        "No such mail.",
    )


@click.command("show")
@click.argument("message_id", metavar="ID", type=ID_TYPE)
@json_option
def show_message(message_id: int, as_json: bool) -> None:
    """Show one message as plain text, with the reasons for its verdict."""
    detail = open_service().messages.get_detail(message_id)
    row, explanation = detail.row, detail.explanation
    sender_sentences = explanation.sender_summary if explanation else ()
    spam_evidence = (
        [contribution.text for contribution in explanation.contributions.for_spam]
        if explanation
        else []
    )
    ham_evidence = (
        [contribution.text for contribution in explanation.contributions.for_ham]
        if explanation
        else []
    )
    if as_json:
        output.print_json(
            serialize_message(row)
            | {
                "about_sender": sender_sentences,
                "for_spam": spam_evidence,
                "for_ham": ham_evidence,
                "attachments": detail.attachments,
                "links": [{"text": text, "target": target} for text, target in detail.links],
                "text": detail.text,
            }
        )
        return
    for heading, value in (
        ("From", f"{row.sender}{row.sender_name and f' ({row.sender_name})'}"),
        ("Subject", row.subject),
        ("Received", output.format_short_time(row.received)),
        ("In", row.folder and f"{row.folder} of {row.address}"),
        ("Verdict", f"{output.format_verdict(row)} {row.rule}".strip()),
        ("Warning", row.warning),
        ("Sender", " ".join(sender_sentences)),
        ("Speaks for spam", "; ".join(spam_evidence)),
        ("Speaks for good mail", "; ".join(ham_evidence)),
        ("Attachments", "; ".join(detail.attachments)),
    ):
        if value:
            print_line(f"{heading}: {value}")
    click.echo(f"\n{sanitize_text(detail.text)}")


@click.command("close-calls")
@click.option("--dismiss", is_flag=True, help="Then leave these in Junk, and list them no more.")
@json_option
def list_suspected_false_positives(dismiss: bool, as_json: bool) -> None:
    """List the mail in Junk that is most worth a look."""
    service = open_service()
    suspects = {suspect.message_id: suspect for suspect in service.false_positives.get_all()}
    suspect_rows = [(suspects[row.id], row) for row in service.messages.get_rows([*suspects])]
    output.print_table(
        as_json,
        [
            serialize_message(row)
            | {
                "doubt": suspect.reason,
                "probably_good": suspect.is_probable_ham,
                "purged_soon": suspect.is_purge_imminent,
            }
            for suspect, row in suspect_rows
        ],
        [
            format_message_columns(
                row,
                _REVIEW_REASON_TEXTS[suspect.reason]
                + ", may soon be purged" * suspect.is_purge_imminent,
            )
            for suspect, row in suspect_rows
        ],
        "Nothing in Junk needs a look.",
    )
    if dismiss:
        service.false_positives.dismiss([*suspects])


@click.command("review")
@json_option
def list_review_queue(as_json: bool) -> None:
    """List the mail that it would help most to mark, singly and in groups."""
    # In a frozen build, the app also runs this command as its worker process.
    service = open_service()
    service.insights.refresh_review()
    question_rows = service.messages.get_rows(service.insights.get_question_ids())
    groups = [
        (group, service.messages.get_rows(group.message_ids))
        for group in service.insights.get_clusters()
    ]
    lines = [
        format_message_columns(row, "question", output.format_verdict(row)) for row in question_rows
    ]
    for group_index, (group, rows) in enumerate(groups, 1):
        name = f"group {group_index}{', new spam?' * group.is_suspected_campaign}"
        lines += [format_message_columns(row, name, output.format_verdict(row)) for row in rows]
    data = {
        "questions": [serialize_message(row) for row in question_rows],
        "groups": [
            {"new_spam": group.is_suspected_campaign, "messages": [*map(serialize_message, rows)]}
            for group, rows in groups
        ],
    }
    output.print_table(as_json, data, lines, "Chaffinch has no questions.")
