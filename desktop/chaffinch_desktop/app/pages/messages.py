"""The page that lists, searches and sorts the messages in the Inbox and Junk."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.browser import MessageBrowser
from chaffinch_desktop.app.mail.inbox_cleanup import open_inbox_cleanup
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.mail.search import AccountComboBox, SearchField
from chaffinch_desktop.app.mail.table import Column, MessageTable
from chaffinch_desktop.app.pages.page import Page
from chaffinch_desktop.app.widgets.controls import ValueComboBox, create_action, create_button
from chaffinch_desktop.app.widgets.layout import create_row
from chaffinch_desktop.app.widgets.notice import Notice
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.messages import FolderCategory, MessageQuery, SortKey

_MIN_FILTER_WIDTH = 100
_SORT_KEYS: dict[int, SortKey] = {
    Column.VERDICT: SortKey.SCORE,
    Column.SENDER: SortKey.SENDER,
    Column.SUBJECT: SortKey.SUBJECT,
    Column.RECEIVED: SortKey.RECEIVED,
    Column.OUTCOME: SortKey.FOLDER_CATEGORY,
}


class MessagesPage(Page):
    def __init__(self, backend: Backend, marker: MessageMarker) -> None:
        super().__init__(backend, marker)
        self.table = MessageTable(backend, self.tr("Messages"))
        self.search_field = SearchField(self.tr("Search senders and subjects"), self.table)
        self._folder_filter = ValueComboBox(
            self.tr("Folder"),
            [
                (self.tr("Inbox and Junk"), None),
                (self.tr("Inbox"), FolderCategory.INBOX),
                (self.tr("Junk"), FolderCategory.JUNK),
            ],
        )
        verdicts = [(formatting.format_verdict(verdict), verdict) for verdict in Verdict]
        self._verdict_filter = ValueComboBox(
            self.tr("Verdict"), [(self.tr("Any verdict"), None), *verdicts]
        )
        self._account_filter = AccountComboBox(backend)
        self._cleanup_notice = Notice()
        self._is_cleanup_dismissed = False
        self.browser = MessageBrowser(backend, marker, self.table)
        self._header = self.table.horizontalHeader()
        self._header.setSortIndicatorShown(True)
        self._header.setSortIndicator(Column.RECEIVED, Qt.SortOrder.DescendingOrder)
        sort = self._create_sort_menu().menuAction()
        open_cleanup = partial(open_inbox_cleanup, self, backend, marker)
        self._cleanup_action = create_action(self, self.tr("Find spam in Inbox…"), open_cleanup)
        self.message_actions = [
            *self.browser.message_actions,
            self.search_field.find_action,
            sort,
            self._cleanup_action,
        ]

        filters = create_row(
            self.search_field,
            self._account_filter,
            self._folder_filter,
            self._verdict_filter,
            create_button(self.tr("Find spam…"), self._cleanup_action.trigger),
            stretched=self.search_field,
        )
        self.set_content(filters, self._cleanup_notice, self.browser, stretched=self.browser)
        self.setFocusProxy(self.table)
        self.search_field.textChanged.connect(self._run_query)
        self._header.sortIndicatorChanged.connect(self._run_query)
        for combo_box in (self._folder_filter, self._verdict_filter, self._account_filter):
            combo_box.activated.connect(self._run_query)
        # By default a combo box is as wide as its longest option, which overflows a small screen.
        for widget in (
            self.search_field,
            self._account_filter,
            self._folder_filter,
            self._verdict_filter,
        ):
            widget.setMinimumWidth(_MIN_FILTER_WIDTH)

    def refresh(self) -> None:
        self._account_filter.refresh()
        self._run_query()
        if not self._is_cleanup_dismissed:
            self.backend.submit_background_read(
                self, self.service.messages.find_inbox_spam, self._show_cleanup_notice
            )

    def reveal_message(self, message_id: int) -> None:
        self.browser.reveal_message(message_id)
        self._account_filter.refresh()
        self._clear_filters()

    def _create_sort_menu(self) -> QMenu:
        """Create a menu that makes sorting by column available from the keyboard."""
        menu = QMenu(self.tr("Sort by"), self)
        for column in Column:
            title = self.table.column_specs[column].title
            menu.addAction(create_action(menu, title, partial(self._sort_by, column)))
        return menu

    def _sort_by(self, column: Column) -> None:
        should_reverse = self._header.sortIndicatorSection() == column and not self._is_descending()
        order = Qt.SortOrder.DescendingOrder if should_reverse else Qt.SortOrder.AscendingOrder
        self._header.setSortIndicator(column, order)

    def _is_descending(self) -> bool:
        return self._header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder

    def _run_query(self) -> None:
        query = MessageQuery(
            self.search_field.text(),
            self._folder_filter.get_value(),
            self._verdict_filter.get_value(),
            self._account_filter.get_value(),
            _SORT_KEYS[self._header.sortIndicatorSection()],
            self._is_descending(),
        )
        messages = self.service.messages
        self.backend.submit_read(
            self, lambda: (query, messages.find_ids(query)), self._show_results
        )

    def _show_results(self, result: tuple[MessageQuery, list[int]]) -> None:
        query, ids = result
        if query.text or query.folder_category or query.verdict or query.address:
            self.browser.empty_state.show_message(
                self.tr("No messages match"),
                self.tr("Try other words, or look at everything."),
                (self.tr("Show all messages"), self._clear_filters),
            )
        else:
            self.browser.empty_state.show_message(
                self.tr("No mail yet"),
                self.tr("Mail in your Inbox and Junk appears here as Chaffinch sees it."),
            )
        self.browser.show_ids(ids)

    def _clear_filters(self) -> None:
        for combo_box in (self._folder_filter, self._verdict_filter, self._account_filter):
            combo_box.setCurrentIndex(0)
        self.search_field.clear()
        self._run_query()

    def _show_cleanup_notice(self, ids: list[int]) -> None:
        if ids and not self._is_cleanup_dismissed:
            self._cleanup_notice.show_message(
                self.tr("Your Inbox holds %Ln older message(s) that may be spam.", "", len(ids)),
                (self.tr("Take a look…"), self._cleanup_action.trigger),
                (self.tr("Not now"), self._dismiss_cleanup_notice),
            )
        else:
            self._cleanup_notice.hide()

    def _dismiss_cleanup_notice(self) -> None:
        self._is_cleanup_dismissed = True
        self._cleanup_notice.hide()
