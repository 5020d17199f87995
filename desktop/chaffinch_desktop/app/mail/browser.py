"""A message list with its actions and the reading pane."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker, create_marking_actions
from chaffinch_desktop.app.mail.reading_pane import ReadingPane
from chaffinch_desktop.app.mail.sender_menu import SenderMenu
from chaffinch_desktop.app.mail.table import MessageTable
from chaffinch_desktop.app.widgets.controls import create_action_button, create_button
from chaffinch_desktop.app.widgets.dialog import ask_confirmation
from chaffinch_desktop.app.widgets.fitting import FlowLayout
from chaffinch_desktop.app.widgets.layout import create_column, create_panel, create_row
from chaffinch_desktop.app.widgets.list_view import ListView
from chaffinch_desktop.app.widgets.notice import EmptyState
from chaffinch_desktop.app.widgets.text import Label

# Marking this many messages needs confirmation: it is probably an accidental Select All.
BULK_CONFIRMATION_COUNT = 50


class MessageBrowser(QStackedWidget):
    def __init__(
        self,
        backend: Backend,
        marker: MessageMarker,
        table: ListView[Any],
        get_message_id: Callable[[Any], int] = int,
    ) -> None:
        """`get_message_id` maps a row ID of `table` to its message ID."""
        super().__init__()
        self._marker = marker
        self._get_message_id = get_message_id
        self._last_marked_row: tuple[object, int] | None = None  # (row ID, row index)
        self._pending_selection_id: int | None = None
        self.empty_state = EmptyState()
        self.table = table
        self.reading_pane = ReadingPane(backend)
        self.count_label = Label(role="muted", wrap=False)
        self.spam_action, self.ham_action = create_marking_actions(self, self._mark_selected)
        self._sender_menu = SenderMenu(backend, marker, self)
        self._sender_button = create_button(self._sender_menu.title() + "  ")
        self._sender_button.setMenu(self._sender_menu)
        self._unsubscribe_button = create_action_button(
            self._sender_menu.sender_actions.unsubscribe_action
        )
        self.message_actions = [self.spam_action, self.ham_action, self._sender_menu.menuAction()]

        action_buttons = FlowLayout(
            *(create_action_button(self.spam_action), create_action_button(self.ham_action)),
            *(self._sender_button, self._unsubscribe_button),
        )
        self.buttons = create_row(action_buttons, self.count_label, stretched=action_buttons)
        self._splitter = QSplitter(Qt.Orientation.Vertical)
        self._splitter.setChildrenCollapsible(False)
        self._splitter.setHandleWidth(8)
        self._splitter.addWidget(table)
        self._splitter.addWidget(
            create_panel(create_column(self.buttons, self.reading_pane, spacing=8))
        )
        self._splitter.setSizes([1000, 1000])
        self.addWidget(self.empty_state)
        self.addWidget(self._splitter)

        table.set_context_actions(self.message_actions)
        table.selection_changed.connect(self._show_selection)
        self.reading_pane.changed.connect(self._show_sender)
        if isinstance(table, MessageTable):
            marker.marked.connect(table.show_optimistic_verdict)
        self._show_selection()

    def reveal_message(self, message_id: int) -> None:
        """Select `message_id` on the next call to `show_ids`."""
        self._pending_selection_id = message_id

    def show_ids(self, ids: list[Any]) -> None:
        self.setCurrentWidget(self._splitter if ids else self.empty_state)
        self.table.show_ids(ids)
        if self._last_marked_row and self._last_marked_row[0] not in ids:
            if ids and not self.table.get_selected_ids():
                self.table.select_only_row(min(self._last_marked_row[1], len(ids) - 1))
            self._last_marked_row = None
        requested_id, self._pending_selection_id = self._pending_selection_id, None
        if requested_id is not None and requested_id in (
            message_ids := [*map(self._get_message_id, ids)]
        ):
            self.table.select_only_row(message_ids.index(requested_id))
        self._show_selection()

    def _get_selected_message_ids(self) -> list[int]:
        return list(dict.fromkeys(map(self._get_message_id, self.table.get_selected_ids())))

    def _mark_selected(self, is_spam: bool) -> None:
        first_row_id, ids = self.table.get_selected_ids()[0], self._get_selected_message_ids()
        self._last_marked_row = (first_row_id, self.table.ids.index(first_row_id))
        mark = partial(self._marker.mark, ids, is_spam)
        if len(ids) < BULK_CONFIRMATION_COUNT:
            mark()
        else:
            question = self.tr("Mark %Ln message(s) at once?", "", len(ids))
            detail = self.tr("Chaffinch learns from each one, and moves it if need be.")
            ask_confirmation(
                self,
                question,
                detail,
                (self.spam_action if is_spam else self.ham_action).text(),
                mark,
            )

    def _show_selection(self) -> None:
        ids = self._get_selected_message_ids()
        self.spam_action.setEnabled(bool(ids))
        self.ham_action.setEnabled(bool(ids))
        self.count_label.setText(self.tr("%Ln message(s)", "", len(self.table.ids)))
        if len(ids) == 1:
            self.reading_pane.show_message(ids[0])
        elif ids:
            self.reading_pane.show_placeholder(self.tr("%Ln message(s) selected.", "", len(ids)))
        else:
            self.reading_pane.show_placeholder(
                self.tr("Select a message to read it and see why it is here.")
            )
        self._show_sender()

    def _show_sender(self) -> None:
        detail = self.reading_pane.detail
        is_selected = detail is not None and [detail.row.id] == self._get_selected_message_ids()
        self._sender_menu.show_message(detail if is_selected else None)
        self._sender_button.setEnabled(bool(self.table.get_selected_ids()) and detail is not None)
