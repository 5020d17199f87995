"""Window sizes, and containers that keep their content usable on a small screen."""

from PySide6.QtCore import QMargins, QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QScrollArea, QVBoxLayout, QWidget

# 1280x800 at 150 % is 853x533. Windows 11 takes 48 for the task bar and 31 for the title bar.
MIN_WINDOW_SIZE = (850, 450)
_FRAME_MARGINS = QMargins(1, 32, 1, 1)
_ROW_SPACING = 8


def get_available_size(window: QWidget) -> QSize:
    """Return the largest content size at which `window` and its frame fit its screen."""
    return window.screen().availableSize().shrunkBy(_FRAME_MARGINS)


def resize_within_screen(window: QWidget, width: int, height: int) -> None:
    window.resize(QSize(width, height).boundedTo(get_available_size(window)))


class _ShrinkablePanel(QWidget):
    def heightForWidth(self, width: int) -> int:
        """Return the minimum height. QScrollArea would scroll below the preferred height."""
        layout = self.layout()
        return layout.minimumHeightForWidth(width) if layout else -1


def create_overflow_area(layout: QLayout) -> QScrollArea:
    """Return a container that scrolls only when it is smaller than the minimum of `layout`."""
    panel = _ShrinkablePanel()
    panel.setLayout(layout)
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(panel)
    return area


class PageStack(QWidget):
    """Shows one page. QStackedWidget would also reserve the minimum size of the hidden ones."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._current_page: QWidget | None = None

    def show_page(self, page: QWidget) -> None:
        previous_page, self._current_page = self._current_page, page
        if page is previous_page:
            return
        if page.parent() is not self:
            self._layout.addWidget(page)
        if previous_page:
            previous_page.hide()
        page.show()


class FlowLayout(QLayout):
    """A row that wraps when it is too narrow, as it can be for translated button texts."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((rect.bottom() + 1 for _, rect in self._arrange_items(width)), default=0)

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.sizeHint())
        return size

    def sizeHint(self) -> QSize:
        widths = [item.sizeHint().width() for item in self._items if not item.isEmpty()]
        return QSize(sum(widths) + _ROW_SPACING * len(widths), self.minimumSize().height())

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, item_rect in self._arrange_items(rect.width()):
            item.setGeometry(item_rect.translated(rect.topLeft()))

    def _arrange_items(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        arranged, position, row_height = [], QPoint(0, 0), self.minimumSize().height()
        for item in self._items:
            if not item.isEmpty():
                item_width = item.sizeHint().width()
                if position.x() and position.x() + item_width > width:
                    position = QPoint(0, position.y() + row_height + _ROW_SPACING // 2)
                arranged.append((item, QRect(position, QSize(item_width, row_height))))
                position = position + QPoint(item_width + _ROW_SPACING, 0)
        return arranged
