"""A GUI test driver that finds widgets by their visible text or accessible name."""

import time

from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QTabBar,
    QTextEdit,
    QWidget,
)

from chaffinch_engine.types.status import Activity

LEFT_BUTTON = Qt.MouseButton.LeftButton
NO_MODIFIER = Qt.KeyboardModifier.NoModifier
TABS_BY_PAGE = {
    "Messages": [""],
    "To check": [""],
    "Senders": ["Newsletters", "Address book", "Rules"],
    "History": ["Moved mail", "Statistics"],
    "Settings": ["General", "Threshold"],
}


def run_event_loop(milliseconds):
    """Run the event loop. Unlike QTest.qWait, this releases the GIL for the engine's threads."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class AppDriver:
    def __init__(self, shell):
        self.shell = shell
        self.service = shell.backend.service

    @property
    def active_window(self):
        return QApplication.activeModalWidget() or self.shell.window

    def wait_for_condition(self, predicate, timeout_seconds=30):
        deadline = time.monotonic() + timeout_seconds
        while not (value := predicate()):
            assert time.monotonic() < deadline, f"Timed out. Screen text:\n{self.get_screen_text()}"
            run_event_loop(15)
        return value

    def wait_for_backend(self):
        self.wait_for_condition(lambda: not self.shell.backend.is_busy)

    def wait_until_watching(self):
        def is_ready():
            accounts = self.shell.backend.status.accounts
            return accounts and all(
                account.is_backfilled and account.activity is Activity.WATCHING
                for account in accounts
            )

        self.wait_for_condition(is_ready)
        self.wait_for_backend()

    def find_visible_widgets(self, widget_type=QWidget):
        return [
            widget for widget in self.active_window.findChildren(widget_type) if widget.isVisible()
        ]

    def get_screen_text(self):
        texts = [
            widget.text()
            for widget in self.find_visible_widgets(QLabel)
            + self.find_visible_widgets(QAbstractButton)
        ]
        texts += [widget.toPlainText() for widget in self.find_visible_widgets(QTextEdit)]
        texts += [
            bar.tabText(n) for bar in self.find_visible_widgets(QTabBar) for n in range(bar.count())
        ]
        return "\n".join(texts).replace("\u200b", "")

    def wait_for_text(self, text):
        self.wait_for_condition(lambda: text in self.get_screen_text())

    def wait_until_text_absent(self, text):
        self.wait_for_condition(lambda: text not in self.get_screen_text())

    def find_widget(self, name):
        def find_enabled_widget():
            named = (
                widget for widget in self.find_visible_widgets() if widget.accessibleName() == name
            )
            return next((widget for widget in named if widget.isEnabled()), None)

        return self.wait_for_condition(find_enabled_widget)

    def find_button(self, text, description=""):
        def find_enabled_button():
            for button in self.find_visible_widgets(QAbstractButton):
                is_match = (
                    button.text().strip() == text and description in button.accessibleDescription()
                )
                if is_match and button.isEnabled():
                    return button
            return None

        return self.wait_for_condition(find_enabled_button)

    def click_button(self, text, description=""):
        button = self.find_button(text, description)
        position = button.rect().center()
        position.setX(8)  # only the left part of a check box accepts clicks
        QTest.mouseClick(button, LEFT_BUTTON, NO_MODIFIER, position)

    def type_text(self, name, text):
        field = self.find_widget(name)
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, str(text))

    def press_keys(self, keys):
        self.active_window.activateWindow()
        self.wait_for_condition(self.active_window.isActiveWindow)
        QTest.keySequence(QApplication.focusWidget() or self.active_window, QKeySequence(keys))

    def select_option(self, name, option):
        combo_box = self.find_widget(name)
        option_index = combo_box.findText(option)
        assert option_index >= 0, [combo_box.itemText(n) for n in range(combo_box.count())]
        while combo_box.currentIndex() != option_index:
            QTest.keyClick(
                combo_box,
                Qt.Key.Key_Down if combo_box.currentIndex() < option_index else Qt.Key.Key_Up,
            )

    def open_page(self, page, tab=""):
        self.select_row("Pages", page)
        if tab:
            self.open_tab(tab)
        self.wait_for_backend()

    def open_all_pages(self, on_page=lambda title: None):
        for page, tabs in TABS_BY_PAGE.items():
            for tab in tabs:
                self.open_page(page, tab)
                on_page(tab or page)

    def open_tab(self, title):
        [(bar, tab_index)] = [
            (bar, n)
            for bar in self.find_visible_widgets(QTabBar)
            for n in range(bar.count())
            if bar.tabText(n).startswith(title)
        ]
        QTest.mouseClick(bar, LEFT_BUTTON, NO_MODIFIER, bar.tabRect(tab_index).center())

    def get_row_texts(self, name):
        """Return the text of each row of the view `name`, with cells joined by " | "."""
        view = self.find_widget(name)
        model, columns = view.model(), range(view.model().columnCount() if _is_table(view) else 1)
        return [
            " | ".join(model.index(row, column).data() or "" for column in columns)
            for row in range(model.rowCount())
        ]

    def wait_for_row(self, name, *texts):
        """Wait for a row that contains all `texts`, and return the first such row's index."""

        def find_row_indices():
            lines = enumerate(self.get_row_texts(name))
            return [row for row, line in lines if all(text in line for text in texts)]

        return self.wait_for_condition(find_row_indices)[0]

    def select_row(self, name, text, modifier=NO_MODIFIER):
        row, view = self.wait_for_row(name, text), self.find_widget(name)
        index = view.model().index(row, 1 if _is_table(view) else 0)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT_BUTTON, modifier, view.visualRect(index).center())

    def click_menu_item(self, menu: QMenu, text):
        menu.popup(QPoint(100, 100))
        [item] = [action for action in menu.actions() if action.text() == text]
        QTest.mouseClick(menu, LEFT_BUTTON, NO_MODIFIER, menu.actionGeometry(item).center())

    def click_sender_menu_item(self, text):
        self.wait_for_backend()
        menu = self.find_button("This sender").menu()
        menu.aboutToShow.emit()
        self.click_menu_item(
            menu, next(action.text() for action in menu.actions() if text in action.text())
        )

    def select_file(self, path):
        self.wait_for_condition(lambda: isinstance(self.active_window, QFileDialog))
        field = self.active_window.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)


def _is_table(view: QAbstractItemView):
    return not view.inherits("QListView")
