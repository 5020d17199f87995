"""The base class of all pages."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.widgets.layout import LayoutItem, create_column, create_scroll_area
from chaffinch_desktop.app.widgets.text import Label

MARGIN = 18


class Page(QWidget):
    """Refreshes when it is shown, and on every data change while it is visible."""

    content_changed = Signal()  # its controls and `message_actions` have changed

    def __init__(self, backend: Backend, marker: MessageMarker) -> None:
        super().__init__()
        self.backend = backend
        self.service = backend.service
        self.marker = marker
        self.message_actions: list[QAction] = []  # for the Message menu
        backend.data_changed.connect(self.refresh_if_visible)

    def refresh(self) -> None:
        raise NotImplementedError

    def reveal_message(self, message_id: int) -> None:
        """Select `message_id` if this page lists it."""

    def set_content(
        self, *items: LayoutItem, stretched: LayoutItem = None, is_scrollable: bool = False
    ) -> None:
        content = create_column(*items, stretched=stretched)
        content.setContentsMargins(MARGIN, 12, MARGIN, 8)
        self.setLayout(create_column(create_scroll_area(content)) if is_scrollable else content)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh_if_visible(self) -> None:
        if self.isVisible() and not self.window().isMinimized():
            self.refresh()


def create_page_header(title: str, purpose: str) -> QLayout:
    return create_column(Label(title, "title"), Label(purpose, "muted"), spacing=2)
