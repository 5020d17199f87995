"""`to-check`: the list that the window's "To check" page shows."""

import click

from chaffinch_desktop.cli import output
from chaffinch_desktop.cli.terminal import open_service


@click.command("to-check")
@output.json_option
def list_review_items(as_json: bool) -> None:
    """List the mail to check: warnings, then close calls in Junk, then questions."""
    service = open_service()
    categories = {item.message_id: item.category for item in service.review_list.get_items()}
    rows = service.messages.get_rows([*categories])
    output.print_table(
        as_json,
        [output.serialize_message(row) | {"check": categories[row.id]} for row in rows],
        [output.format_message_columns(row, categories[row.id], row.folder) for row in rows],
        "Nothing to check.",
    )
