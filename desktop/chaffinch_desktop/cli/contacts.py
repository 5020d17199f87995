"""`contacts import`, `contacts list` and `contacts remove`."""

from pathlib import Path

import click

from chaffinch_desktop.cli import output
from chaffinch_desktop.cli.output import JsonObject, format_count, json_option
from chaffinch_desktop.cli.terminal import PATH_TYPE, open_service
from chaffinch_engine.types.senders import AddressBook


@click.group("contacts")
def contacts_group() -> None:
    """Trust the people in your address book."""


@contacts_group.command("import")
@click.argument("file", type=PATH_TYPE)
@json_option
def import_file(file: Path, as_json: bool) -> None:
    """Read a vCard file, or a CSV file from Google, Outlook or Thunderbird."""
    service = open_service()
    book = service.address_books.add(file)
    service.undo_stack.push(book)
    output.print_result(
        as_json,
        _serialize_address_book(book),
        f"Imported {format_count(book.address_count, 'address')}.",
    )


@contacts_group.command("list")
@json_option
def list_imports(as_json: bool) -> None:
    """Print the imports, one a line."""
    books = open_service().address_books.get_all()
    rows = [
        (book.id, output.format_short_time(book.imported_at), book.address_count, book.name)
        for book in books
    ]
    output.print_table(
        as_json, [*map(_serialize_address_book, books)], rows, "No address book has been imported."
    )


@contacts_group.command("remove")
@click.argument("book_id", metavar="ID", type=output.ID_TYPE)
@json_option
def remove_import(book_id: int, as_json: bool) -> None:
    """Take an import back, given by its ID in `list`."""
    open_service().address_books.remove(book_id)
    output.print_result(as_json, {"removed": book_id}, f"Took back import {book_id}.")


def _serialize_address_book(book: AddressBook) -> JsonObject:
    return {
        "id": book.id,
        "name": book.name,
        "imported_at": output.format_iso_time(book.imported_at),
        "addresses": book.address_count,
    }
