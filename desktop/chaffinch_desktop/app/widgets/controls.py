"""Factories and small classes for buttons, actions, combo boxes and tables."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QComboBox,
    QHeaderView,
    QProgressBar,
    QPushButton,
    QTabBar,
    QTreeWidget,
    QTreeWidgetItem,
)

from chaffinch_desktop.app.widgets.layout import create_column
from chaffinch_desktop.app.widgets.text import Label, format_tooltip
from chaffinch_desktop.plain_text import sanitize_line

Callback = Callable[[], object]


def create_button(text: str, on_click: Callback | None = None, role: str = "") -> QPushButton:
    push_button = QPushButton(text)
    push_button.setProperty("role", role)
    push_button.setAutoDefault(False)
    if on_click:
        push_button.clicked.connect(lambda: on_click())
    return push_button


def create_action(parent: QObject, text: str, on_trigger: Callback, shortcut: str = "") -> QAction:
    new_action = QAction(text, parent)
    new_action.setShortcut(QKeySequence(shortcut))
    new_action.setAutoRepeat(False)  # a held key must not mark one message after another
    new_action.triggered.connect(lambda: on_trigger())
    return new_action


def create_action_button(source: QAction) -> QPushButton:
    push_button = create_button(source.text(), source.trigger)
    push_button.setIcon(source.icon())
    push_button.setToolTip(source.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
    push_button.setEnabled(source.isEnabled())
    source.enabledChanged.connect(push_button.setEnabled)
    if not source.isVisible():
        push_button.hide()
    source.visibleChanged.connect(lambda: push_button.setVisible(source.isVisible()))
    return push_button


def create_check_box(text: str, on_click: Callable[[bool], object]) -> QCheckBox:
    checkbox = QCheckBox(text)
    checkbox.clicked.connect(lambda: on_click(checkbox.isChecked()))
    return checkbox


class ValueComboBox(QComboBox):
    """A combo box of Python values. Qt's item data would convert them to plain strings."""

    def __init__(self, name: str, options: Iterable[tuple[str, object]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._values: list[object] = []
        self.set_options(options)

    def set_options(self, options: Iterable[tuple[str, object]]) -> None:
        option_list = list(options)
        self.clear()
        self._values = [value for _, value in option_list]
        self.addItems([sanitize_line(text) for text, _ in option_list])

    def get_value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def select_value(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)


def create_tab_bar(name: str, *titles: str) -> QTabBar:
    bar = QTabBar()
    bar.setAccessibleName(name)
    bar.setDrawBase(False)
    bar.setExpanding(False)
    for title in titles:
        bar.addTab(title)
    return bar


def create_table(name: str, *headings: str, stretch_column: int = 0) -> QTreeWidget:
    """Create a table for at most a few hundred rows. `stretch_column` takes the spare width."""
    tree = QTreeWidget()
    tree.setAccessibleName(name)
    tree.setHeaderLabels(headings)
    tree.setRootIsDecorated(False)
    tree.setUniformRowHeights(True)
    tree.header().setStretchLastSection(False)
    tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    tree.header().setSectionResizeMode(stretch_column, QHeaderView.ResizeMode.Stretch)
    return tree


def fill_table(tree: QTreeWidget, rows: Iterable[Sequence[str]]) -> None:
    items = []
    for row_texts in rows:
        items.append(QTreeWidgetItem([sanitize_line(text) for text in row_texts]))
        for column_index, text in enumerate(row_texts):
            items[-1].setToolTip(column_index, format_tooltip(text))
    scroll_position = tree.verticalScrollBar().value()
    tree.clear()
    tree.addTopLevelItems(items)
    tree.doItemsLayout()
    tree.verticalScrollBar().setValue(scroll_position)


class ProgressBar(QProgressBar):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTextVisible(False)

    def show_progress(self, completed: int, total: int) -> None:
        """Show `completed` of `total`. A `total` of 0 shows a busy indicator."""
        self.setRange(0, total)
        self.setValue(completed)
        self.show()


class EmptyHint(Label):
    """A label that overlays `view` while its model is empty."""

    def __init__(self, view: QAbstractItemView, text: str = "") -> None:
        super().__init__(text, "muted")
        self._model = view.model()
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        view.viewport().setLayout(create_column(self, margin=12))
        for model_signal in (self._model.modelReset, self._model.rowsInserted):
            model_signal.connect(self._update_visibility)

    def _update_visibility(self) -> None:
        self.setVisible(self._model.rowCount() == 0)
