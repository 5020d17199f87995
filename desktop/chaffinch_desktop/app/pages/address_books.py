"""The page that imports and removes address books."""

from functools import partial
from pathlib import Path

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.pages.page import Page
from chaffinch_desktop.app.widgets.controls import (
    EmptyHint,
    create_button,
    create_table,
    fill_table,
)
from chaffinch_desktop.app.widgets.files import FileMode, open_file_dialog
from chaffinch_desktop.app.widgets.layout import STRETCH, create_card, create_row
from chaffinch_desktop.app.widgets.notice import Notice
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.senders import AddressBook


class AddressBooksPage(Page):
    def __init__(self, backend: Backend, marker: MessageMarker) -> None:
        super().__init__(backend, marker)
        self._books: list[AddressBook] = []
        self._notice = Notice()
        self._table = create_table(
            self.tr("Address books"), self.tr("File"), self.tr("Addresses"), self.tr("Imported")
        )
        EmptyHint(self._table, self.tr("No address book has been imported."))
        self._remove_button = create_button(self.tr("Remove"), self._remove_selected)
        self._remove_button.setEnabled(False)
        self._table.itemSelectionChanged.connect(self._show_selection)
        choose_file = partial(
            open_file_dialog,
            self,
            self.tr("Address book"),
            FileMode.ExistingFile,
            self._import_file,
        )
        instructions = Label(
            self.tr(
                "Export your contacts as a vCard file, or as CSV from Google, Outlook or "
                "Thunderbird. Only the addresses are kept, and only on this computer."
            )
        )
        purpose = self.tr(
            "Mail from people you know stays out of Junk, unless it may be forged. "
            "Those you have written to are known already."
        )
        self.set_content(
            Label(purpose, "muted"),
            create_card(
                create_row(
                    instructions,
                    create_button(self.tr("Import…"), choose_file, "primary"),
                    spacing=20,
                    stretched=instructions,
                )
            ),
            self._notice,
            self._table,
            create_row(STRETCH, self._remove_button),
            stretched=self._table,
        )

    def refresh(self) -> None:
        self.backend.submit_read(self, self.service.address_books.get_all, self._show_address_books)

    def _show_address_books(self, books: list[AddressBook]) -> None:
        if books != self._books:
            self._books = books
            rows = [
                (
                    book.name,
                    formatting.format_integer(book.address_count),
                    formatting.format_full_time(book.imported_at),
                )
                for book in books
            ]
            fill_table(self._table, rows)

    def _show_selection(self) -> None:
        self._remove_button.setEnabled(bool(self._table.selectedItems()))

    def _import_file(self, paths: list[Path]) -> None:
        self._notice.show_message(self.tr("Reading…"))
        add = partial(self.service.address_books.add, paths[0])
        self.backend.run_in_thread(self, add, self._on_imported, self._notice.show_error)

    def _on_imported(self, book: AddressBook) -> None:
        self._notice.show_message(self.tr("Imported %Ln address(es).", "", book.address_count))
        self.refresh()

    def _remove_selected(self) -> None:
        book = self._books[self._table.selectionModel().selectedRows()[0].row()]
        self._notice.hide()
        remove = partial(self.service.address_books.remove, book.id)
        self.backend.submit_write(self, remove, lambda _: self.refresh())
