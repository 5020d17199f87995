"""The sidebar: the page list, with the filter status below it."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QLabel, QListWidget, QListWidgetItem

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.navigation import Section
from chaffinch_desktop.app.resources import load_icon
from chaffinch_desktop.app.widgets.controls import create_button
from chaffinch_desktop.app.widgets.layout import create_column, create_panel, create_row
from chaffinch_desktop.app.widgets.text import Label


class Sidebar(QFrame):
    section_changed = Signal()

    def __init__(self, backend: Backend, titles: Mapping[Section, str], pause: QAction) -> None:
        super().__init__()
        self._backend = backend
        self._titles = titles
        self.setProperty("role", "sidebar")
        self.setFixedWidth(max(176, self.fontMetrics().height() * 11))
        self.page_list = QListWidget()
        self.page_list.setProperty("role", "pages")
        self.page_list.ensurePolished()  # otherwise rows are measured without their padding
        self.page_list.setAccessibleName(self.tr("Pages"))
        self.page_list.setIconSize(QSize(20, 20))
        self.page_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._items = {
            section: QListWidgetItem(load_icon(section), titles[section]) for section in Section
        }
        for item in self._items.values():
            self.page_list.addItem(item)
        self.page_list.currentRowChanged.connect(self.section_changed)
        self._icon = QLabel()
        self._state_label = Label(role="strong")
        self._today_label = Label(role="muted")
        self._pause_action = pause
        self._pause_button = create_button("", pause.trigger)
        state = create_row(self._icon, self._state_label, stretched=self._state_label)
        layout = create_column(self.page_list, margin=10, spacing=6, stretched=self.page_list)
        if backend.demo:
            demo = Label(self.tr("Demo: made-up mail"))
            layout.addWidget(create_panel(create_column(demo, margin=8), "warning"))
        layout.addWidget(
            create_panel(
                create_column(state, self._today_label, self._pause_button, spacing=6, margin=10),
                "card",
            )
        )
        self.setLayout(layout)

    @property
    def section(self) -> Section:
        return list(Section)[self.page_list.currentRow()]

    def select_section(self, section: Section) -> None:
        self.page_list.setCurrentRow(list(Section).index(section))

    def show_status(self) -> None:
        title = self._titles[Section.REVIEW]
        # As on the tray icon. Questions are optional, so they are not counted.
        urgent_count = len(self._backend.warned_ids) + self._backend.suspected_false_positive_count
        title_with_count = f"{title} ({formatting.format_integer(urgent_count)})"
        self._items[Section.REVIEW].setText(title_with_count if urgent_count else title)
        status = self._backend.status
        activity = formatting.get_overall_activity(status)
        self._icon.setPixmap(load_icon(formatting.get_activity_icon_name(activity)).pixmap(26, 26))
        self._state_label.setText(formatting.format_activity(activity))
        self._today_label.setText(formatting.format_moved_today(status))
        self._pause_button.setText(self._pause_action.text())
