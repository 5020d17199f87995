"""A page that groups related pages as tabs under one sidebar entry."""

from PySide6.QtGui import QKeySequence, QShortcut

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.pages.page import MARGIN, Page
from chaffinch_desktop.app.widgets.controls import create_tab_bar
from chaffinch_desktop.app.widgets.fitting import PageStack
from chaffinch_desktop.app.widgets.layout import STRETCH, create_column, create_row
from chaffinch_desktop.app.widgets.text import Label


class TabbedPage(Page):
    def __init__(
        self,
        backend: Backend,
        marker: MessageMarker,
        title: str,
        page_classes: dict[str, type[Page]],
    ) -> None:
        super().__init__(backend, marker)
        self._page_classes = list(page_classes.values())
        self._pages: dict[int, Page] = {}  # created on first use
        self._stack = PageStack()
        self._tab_bar = bar = create_tab_bar(title, *page_classes)
        bar.currentChanged.connect(self._open_tab)
        next_tab_shortcut = QShortcut(QKeySequence.StandardKey.NextChild, self)
        next_tab_shortcut.activated.connect(
            lambda: bar.setCurrentIndex((bar.currentIndex() + 1) % bar.count())
        )
        header = create_row(Label(title, "title", wrap=False), bar, STRETCH, spacing=28)
        header.setContentsMargins(MARGIN, 12, MARGIN, 0)
        self.setLayout(create_column(header, self._stack, spacing=0, stretched=self._stack))
        self._open_tab(0)

    def refresh(self) -> None:
        """Do nothing: the visible child page refreshes itself."""

    def reveal_message(self, message_id: int) -> None:
        """Delegate to the first tab, which is the one that lists messages."""
        self._tab_bar.setCurrentIndex(0)
        self._pages[0].reveal_message(message_id)

    def _open_tab(self, tab_index: int) -> None:
        if tab_index not in self._pages:
            self._pages[tab_index] = self._page_classes[tab_index](self.backend, self.marker)
        self._stack.show_page(self._pages[tab_index])
        self.message_actions = self._pages[tab_index].message_actions
        self.content_changed.emit()
