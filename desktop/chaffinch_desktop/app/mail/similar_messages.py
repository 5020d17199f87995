"""The dialog that labels each group of similar messages at once."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.mail.reading_pane import ReadingPane
from chaffinch_desktop.app.resources import load_icon
from chaffinch_desktop.app.widgets.controls import create_button
from chaffinch_desktop.app.widgets.dialog import Dialog
from chaffinch_desktop.app.widgets.fitting import resize_within_screen
from chaffinch_desktop.app.widgets.layout import STRETCH, create_column, create_row
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_desktop.plain_text import sanitize_line
from chaffinch_engine.types.insights import MessageCluster
from chaffinch_engine.types.messages import MessageRow


class SimilarMessagesDialog(Dialog):
    """Shows a snapshot of `groups`, so that a group cannot change just before a click."""

    def __init__(
        self,
        parent: QWidget,
        backend: Backend,
        marker: MessageMarker,
        groups: Sequence[MessageCluster],
    ) -> None:
        super().__init__(parent, "")
        self.setWindowTitle(self.tr("Similar messages"))
        self.title.setText(self.windowTitle())
        self._backend = backend
        self._marker = marker
        self._groups = groups
        self._group_index = -1
        self._items: dict[int, QListWidgetItem] = {}  # by message ID, in display order
        self._instructions = Label()
        self._list = QListWidget()
        self._list.setAccessibleName(self.tr("Messages in this group"))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._show_message)
        self._list.itemChanged.connect(self._update_buttons)
        self._reading_pane = ReadingPane(backend)
        self._spam_button = create_button("", lambda: self._mark_checked(True))
        self._ham_button = create_button("", lambda: self._mark_checked(False))
        self._spam_button.setIcon(load_icon("spam"))
        self._ham_button.setIcon(load_icon("good"))
        panes = create_row()
        panes.addWidget(self._list, 2)
        panes.addWidget(self._reading_pane, 4)
        buttons = create_row(self._spam_button, self._ham_button, STRETCH)
        self.set_content(
            create_column(self._instructions, panes, buttons, stretched=panes),
            self.tr("Skip this group"),
            self._show_next_group,
        )
        self.cancel_button.setText(self.tr("Close"))
        resize_within_screen(self, 1000, 620)
        self._show_next_group()

    def _show_next_group(self) -> None:
        self._group_index += 1
        if self._group_index == len(self._groups):
            self.accept()
            return
        group = self._groups[self._group_index]
        self._list.setCurrentRow(-1)
        self._items = {}
        self._list.clear()
        self._update_buttons()
        # Otherwise a second Enter would mark a group that the user has not seen.
        self._list.setFocus()
        self._instructions.setText(
            self.tr("These may be a new kind of spam. Untick any that should be left out.")
            if group.is_suspected_campaign
            else self.tr("These messages are much alike. Untick any that should be left out.")
        )
        self.footnote.setText(
            self.tr("Group {0} of {1}").format(self._group_index + 1, len(self._groups))
        )
        messages = self._backend.service.messages
        self._backend.submit_read(
            self, lambda: messages.get_rows(group.message_ids), self._show_rows
        )

    def _show_rows(self, rows: list[MessageRow]) -> None:
        for row in rows:
            lines = (formatting.format_subject(row), row.sender)
            self._items[row.id] = item = QListWidgetItem("\n".join(map(sanitize_line, lines)))
            item.setCheckState(Qt.CheckState.Checked)
            self._list.addItem(item)
        self._list.setCurrentRow(0)
        self._update_buttons()

    def _show_message(self, row_index: int) -> None:
        if row_index >= 0:
            self._reading_pane.show_message([*self._items][row_index])
        else:
            self._reading_pane.show_placeholder("")

    def _get_checked_ids(self) -> list[int]:
        return [
            message_id
            for message_id, item in self._items.items()
            if item.checkState() is Qt.CheckState.Checked
        ]

    def _update_buttons(self) -> None:
        checked_count = len(self._get_checked_ids())
        self._spam_button.setText(self.tr("Mark %Ln as spam", "", checked_count))
        self._ham_button.setText(self.tr("Mark %Ln as not spam", "", checked_count))
        self._spam_button.setEnabled(checked_count > 0)
        self._ham_button.setEnabled(checked_count > 0)

    def _mark_checked(self, is_spam: bool) -> None:
        self._marker.mark(self._get_checked_ids(), is_spam)
        self._show_next_group()
