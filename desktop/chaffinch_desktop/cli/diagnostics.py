"""`diagnostics`: the report to attach to a request for help."""

import click

from chaffinch_desktop.cli.output import json_option, print_result
from chaffinch_desktop.cli.terminal import open_service
from chaffinch_engine.types.diagnostics import format_report


@click.command("diagnostics")
@json_option
def show_diagnostics(as_json: bool) -> None:
    """Print a report for getting help, without mail, addresses or passwords."""
    report = open_service().get_diagnostics()
    print_result(as_json, report, *format_report(report))
