"""The page that lists every move with its reason."""

from typing import NamedTuple

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail import reasons
from chaffinch_desktop.app.mail.browser import MessageBrowser
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.mail.search import AccountComboBox, SearchField
from chaffinch_desktop.app.mail.table import (
    create_sender_cell,
    create_subject_cell,
    create_time_cell,
    create_time_column,
)
from chaffinch_desktop.app.pages.page import Page
from chaffinch_desktop.app.widgets.controls import create_button
from chaffinch_desktop.app.widgets.layout import create_row
from chaffinch_desktop.app.widgets.list_model import Cell, RowCells
from chaffinch_desktop.app.widgets.list_view import ColumnSpec, ListView
from chaffinch_engine.types.insights import HistoryEntry

PAGE_SIZE = 100


class _MoveKey(NamedTuple):
    message_id: int
    timestamp: float
    address: str
    to_junk: bool


class HistoryPage(Page):
    def __init__(self, backend: Backend, marker: MessageMarker) -> None:
        super().__init__(backend, marker)
        self._offset = 0
        self._entries: dict[_MoveKey, HistoryEntry] = {}
        headings = [
            create_time_column(self.tr("When")),
            ColumnSpec(self.tr("From"), stretch=7),
            ColumnSpec(self.tr("Subject"), stretch=9),
            ColumnSpec(self.tr("What happened"), stretch=9),
        ]
        self.table = ListView(self.tr("Moves"), headings, self._load_rows)
        self.browser = MessageBrowser(backend, marker, self.table, lambda move: move.message_id)
        self._search_field = SearchField(self.tr("Search senders and subjects"), self.table)
        self._account_filter = AccountComboBox(backend)
        self._newer_button = create_button(
            self.tr("Newer"), lambda: self._shift_offset(-PAGE_SIZE), "quiet"
        )
        self._older_button = create_button(
            self.tr("Older"), lambda: self._shift_offset(PAGE_SIZE), "quiet"
        )
        self.browser.count_label.hide()
        self.browser.buttons.addLayout(
            create_row(self._newer_button, self._older_button, spacing=0)
        )
        self.message_actions = [*self.browser.message_actions, self._search_field.find_action]
        filters = create_row(self._search_field, self._account_filter, stretched=self._search_field)
        self.set_content(filters, self.browser, stretched=self.browser)
        self._search_field.textChanged.connect(self._show_newest)
        self._account_filter.activated.connect(self._show_newest)

    def refresh(self) -> None:
        self._account_filter.refresh()
        history = self.service.insights.get_history
        query_arguments = (
            self._offset,
            self._search_field.text(),
            self._account_filter.get_value(),
        )
        self.backend.submit_read(
            self, lambda: history(PAGE_SIZE + 1, *query_arguments), self._show_entries
        )

    def reveal_message(self, message_id: int) -> None:
        self.browser.reveal_message(message_id)
        self._show_all()

    def _show_all(self) -> None:
        self._account_filter.setCurrentIndex(0)
        self._search_field.clear()
        self._show_newest()

    def _show_newest(self) -> None:
        self._shift_offset(-self._offset)

    def _shift_offset(self, offset_delta: int) -> None:
        self._offset = max(0, self._offset + offset_delta)
        self.refresh()

    def _show_entries(self, entries: list[HistoryEntry]) -> None:
        if self._offset and not entries:
            self._show_newest()
            return
        if self._search_field.text() or self._account_filter.get_value():
            self.browser.empty_state.show_message(
                self.tr("No moves match"),
                self.tr("Try other words, or look at everything."),
                (self.tr("Show all moves"), self._show_all),
            )
        else:
            self.browser.empty_state.show_message(
                self.tr("Nothing has been moved yet"),
                self.tr("Every message that is moved is listed here, with the reason."),
            )
        has_older = len(entries) > PAGE_SIZE
        for page_button, has_page in (
            (self._newer_button, self._offset > 0),
            (self._older_button, has_older),
        ):
            page_button.setEnabled(has_page)
            page_button.setVisible(has_older or self._offset > 0)
        self._entries = {
            _MoveKey(entry.message.id, entry.moved_at, entry.address, entry.to_junk): entry
            for entry in entries[:PAGE_SIZE]
        }
        self.browser.show_ids(list(self._entries))

    def _load_rows(self, moves: list[_MoveKey]) -> dict[_MoveKey, RowCells]:
        return {
            move: self._create_cells(self._entries[move]) for move in moves if move in self._entries
        }

    def _create_cells(self, entry: HistoryEntry) -> RowCells:
        account = entry.address if len(self.backend.status.accounts) > 1 else ""
        action_text, reason_text = reasons.explain_move(entry)
        destination_text = self.tr("{0}, to {1}").format(
            entry.address, formatting.format_folder(entry.target)
        )
        return (
            create_time_cell(entry.moved_at),
            create_sender_cell(entry.message),
            create_subject_cell(entry.message, account),
            Cell(
                action_text,
                reason_text,
                tooltip_text=" · ".join(filter(None, (action_text, reason_text, destination_text))),
            ),
        )
