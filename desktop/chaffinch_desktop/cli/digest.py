"""`digest`."""

import click

from chaffinch_desktop.cli.output import (
    JsonObject,
    account_option,
    format_iso_time,
    json_option,
    print_json,
)
from chaffinch_desktop.cli.terminal import open_service, print_line
from chaffinch_engine.types.digest import DigestItem, DigestReport
from chaffinch_engine.types.warnings import format_warnings


@click.command("digest")
@account_option
@json_option
def show_digest(account: str, as_json: bool) -> None:
    """Print today's summary: warnings, Junk that is worth a look, and what was brought back.

    `chaffinch setting digest on` has it written into your Inbox once a day.
    """
    service = open_service()
    address = account and service.accounts.get(account).address
    reports = service.reports.get_digests(address)
    if as_json:
        print_json([*map(_serialize_report, reports)])
        return
    for index, report in enumerate(reports):
        if index:
            print_line("")
        for line in (report.digest.address, report.subject, "", *report.text.split("\n")):
            print_line(line)
    if not reports:
        click.echo("No accounts yet. Add one with `chaffinch account add ADDRESS`.", err=True)


def _serialize_report(report: DigestReport) -> JsonObject:
    digest = report.digest
    return {
        "account": digest.address,
        "day": digest.day.isoformat(),
        "since": format_iso_time(digest.since),
        "written": report.is_written,
        "warnings": [*map(_serialize_item, digest.warned)],
        "worth_a_look": [*map(_serialize_item, digest.suspected_false_positives)],
        "brought_back": [*map(_serialize_item, digest.restored)],
        "other_junk": {
            "chaffinch": digest.auto_junked_count,
            "provider": digest.provider_junked_count,
        },
        "subject": report.subject,
        "text": report.text,
    }


def _serialize_item(item: DigestItem) -> JsonObject:
    return {
        "id": item.message_id,
        "received": format_iso_time(item.received),
        "sender": item.sender,
        "name": item.sender_name,
        "subject": item.subject,
        "warning": format_warnings(item.warnings) or None,
        "in_junk": item.is_in_junk,
    }
