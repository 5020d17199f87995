"""A section that is collapsed until the user expands it."""

from PySide6.QtCore import QCoreApplication, QEvent, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from chaffinch_desktop.app.resources import load_icon
from chaffinch_desktop.app.widgets.controls import create_button
from chaffinch_desktop.app.widgets.layout import (
    STRETCH,
    LayoutItem,
    create_column,
    create_panel,
    create_row,
)


class Disclosure(QWidget):
    """Shows `items` below a toggle button, whose text is `title` or else "Advanced"."""

    def __init__(self, *items: LayoutItem, title: str = "", stretched: LayoutItem = None) -> None:
        super().__init__()
        self._button = create_button(title or self.tr("Advanced"), role="quiet")
        self._button.setCheckable(True)
        self._button.toggled.connect(self._show_state)
        self._content = create_panel(create_column(*items, stretched=stretched))
        header = create_row(self._button, STRETCH)
        self.setLayout(create_column(header, self._content, spacing=4, stretched=self._content))
        self._show_state(False)

    def _show_state(self, is_expanded: bool) -> None:
        self._button.setIcon(load_icon("up" if is_expanded else "down"))
        self._content.setVisible(is_expanded)
        if is_expanded:
            QTimer.singleShot(0, self, self._scroll_into_view)  # after the layout has been updated

    def _scroll_into_view(self) -> None:
        for area in self.window().findChildren(QScrollArea):
            if area.isAncestorOf(self):
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
                area.ensureWidgetVisible(self, 0, 0)
