"""The main window."""

from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMenuBar, QSystemTrayIcon, QWidget

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.banners import Banners
from chaffinch_desktop.app.help.menu import HelpMenu
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.navigation import NavigationTarget, Notification, Section
from chaffinch_desktop.app.pages.address_books import AddressBooksPage
from chaffinch_desktop.app.pages.history import HistoryPage
from chaffinch_desktop.app.pages.messages import MessagesPage
from chaffinch_desktop.app.pages.newsletters import NewslettersPage
from chaffinch_desktop.app.pages.page import MARGIN, Page
from chaffinch_desktop.app.pages.review import ReviewPage
from chaffinch_desktop.app.pages.rules import RulesPage
from chaffinch_desktop.app.pages.settings import SettingsPage
from chaffinch_desktop.app.pages.statistics import StatisticsPage
from chaffinch_desktop.app.pages.tabbed import TabbedPage
from chaffinch_desktop.app.pages.threshold import ThresholdPage
from chaffinch_desktop.app.setup.wizard import SetupWizard
from chaffinch_desktop.app.sidebar import Sidebar
from chaffinch_desktop.app.widgets.controls import create_action
from chaffinch_desktop.app.widgets.fitting import (
    MIN_WINDOW_SIZE,
    PageStack,
    create_overflow_area,
    resize_within_screen,
)
from chaffinch_desktop.app.widgets.layout import create_column, create_row, update_tab_order
from chaffinch_desktop.app.widgets.notice import Notice, NoticeAction, Severity
from chaffinch_engine.types.errors import ChaffinchError


class MainWindow(QWidget):
    quit_requested = Signal()
    closed = Signal()

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self._day = date.today()
        self._marker = MessageMarker(backend, self)
        self._titles = {
            Section.MESSAGES: self.tr("Messages"),
            Section.REVIEW: self.tr("To check"),
            Section.SENDERS: self.tr("Senders"),
            Section.HISTORY: self.tr("History"),
            Section.SETTINGS: self.tr("Settings"),
        }
        self._pages: dict[Section, Page] = {}  # created on first use
        self._stack = PageStack()
        self._pause_action = create_action(self, "", backend.toggle_pause, "Ctrl+P")
        self._expect_action = create_action(self, "", backend.toggle_expecting, "Ctrl+Shift+E")
        self.sidebar = Sidebar(backend, self._titles, self._pause_action)
        self._banners = Banners(backend, self._marker, self.add_account)
        self._notification_notice = Notice()
        self._notification_target: NavigationTarget | None = None
        self._outcome_notice = Notice()
        notices = create_column(self._notification_notice, self._outcome_notice, spacing=6)
        notices.setContentsMargins(MARGIN, 0, MARGIN, 10)
        page_area = create_overflow_area(create_column(self._stack))
        content = create_column(self._banners, page_area, notices, spacing=0, stretched=page_area)
        layout = create_row(self.sidebar, content, spacing=0, stretched=content)
        layout.setMenuBar(self._create_menu_bar())
        self.setLayout(layout)
        self.setWindowTitle(formatting.format_app_name(backend.demo))
        self.setMinimumSize(*MIN_WINDOW_SIZE)
        resize_within_screen(self, 1140, 740)
        self.sidebar.section_changed.connect(self._open_page)
        self.sidebar.select_section(Section.MESSAGES)
        self.page.setFocus()
        self._marker.outcome_reported.connect(self._show_outcome)
        backend.status_changed.connect(self._show_status)

    @property
    def page(self) -> Page:
        return self._pages[self.sidebar.section]

    def add_account(self) -> None:
        SetupWizard(self, self._backend, self._marker).open()

    def navigate_to(self, target: NavigationTarget) -> None:
        self._notification_notice.hide()
        self.sidebar.select_section(target.section)
        if target.message_id is not None:
            self.page.reveal_message(target.message_id)

    def show_notification(self, notification: Notification) -> None:
        self._notification_target = notification.target
        show_action = (
            [(self.tr("Show"), partial(self.navigate_to, notification.target))]
            if notification.target
            else []
        )
        self._notification_notice.show_message(
            f"{notification.title}.",
            *show_action,
            (self.tr("Dismiss"), self._notification_notice.hide),
            severity="warning" if notification.is_warning else "info",
        )

    def show_error(self, error: ChaffinchError) -> None:
        self._marker.report_error(error)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_status()
        self._backend.refresh_status()
        # Warm the engine's policy decision cache, so that the bulk sender list opens quickly.
        self._backend.submit_background_read(self, self._backend.service.senders.get_all, len)

    def changeEvent(self, event: QEvent) -> None:
        # The engine emits no event when the date changes.
        if event.type() == QEvent.Type.ActivationChange and self._day != date.today():
            self._day = date.today()
            self._backend.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Minimize instead of closing if there is no tray icon to reopen the window from."""
        app = QApplication.instance()
        logging_out = isinstance(app, QApplication) and app.isSavingSession()
        if not QSystemTrayIcon.isSystemTrayAvailable() and not logging_out:
            event.ignore()
            self.showMinimized()
        else:
            self.closed.emit()

    def _create_menu_bar(self) -> QMenuBar:
        bar = QMenuBar(self)
        file_menu = bar.addMenu(self.tr("&File"))
        file_menu.addAction(
            create_action(self, self.tr("Check now"), self._backend.service.reconnect_all, "F5")
        )
        file_menu.addActions([self._expect_action, self._pause_action])
        file_menu.addSeparator()
        file_menu.addAction(create_action(self, self.tr("Close window"), self.close, "Ctrl+W"))
        file_menu.addAction(
            create_action(self, self.tr("Quit"), self.quit_requested.emit, "Ctrl+Q")
        )
        self._message_menu = bar.addMenu(self.tr("&Message"))
        go_menu = bar.addMenu(self.tr("&Go"))
        for position, section in enumerate(Section, 1):
            show_action = partial(self.sidebar.select_section, section)
            go_menu.addAction(
                create_action(self, self._titles[section], show_action, f"Ctrl+{position}")
            )
        bar.addMenu(HelpMenu(self, self._backend, self._marker))
        return bar

    def _create_page(self, section: Section) -> Page:
        tabbed = partial(TabbedPage, title=self._titles[section])
        senders = {
            self.tr("Newsletters"): NewslettersPage,
            self.tr("Address book"): AddressBooksPage,
            self.tr("Rules"): RulesPage,
        }
        history = {self.tr("Moved mail"): HistoryPage, self.tr("Statistics"): StatisticsPage}
        settings = {self.tr("General"): SettingsPage, self.tr("Threshold"): ThresholdPage}
        page_factories: dict[Section, Callable[[Backend, MessageMarker], Page]] = {
            Section.MESSAGES: MessagesPage,
            Section.REVIEW: ReviewPage,
            Section.SENDERS: partial(tabbed, page_classes=senders),
            Section.HISTORY: partial(tabbed, page_classes=history),
            Section.SETTINGS: partial(tabbed, page_classes=settings),
        }
        return page_factories[section](self._backend, self._marker)

    def _open_page(self) -> None:
        if (section := self.sidebar.section) not in self._pages:
            self._pages[section] = self._create_page(section)
            self.page.content_changed.connect(self._on_page_changed)
        self._stack.show_page(self.page)
        if self._notification_target and self._notification_target.section is section:
            self._notification_notice.hide()
        self._on_page_changed()

    def _on_page_changed(self) -> None:
        update_tab_order(self)
        # Enable only the current page's shortcuts, or a key could mark messages that are hidden.
        for message_action in self._message_menu.actions():
            self._message_menu.removeAction(message_action)
        self._message_menu.addActions([self._marker.undo_action, *self.page.message_actions])
        self._outcome_notice.hide()

    def _show_outcome(self, text: str, actions: tuple[NoticeAction, ...], tone: Severity) -> None:
        dismiss = (self.tr("Dismiss"), self._outcome_notice.hide)
        self._outcome_notice.show_message(
            text, *actions, dismiss, severity=tone, prominent_count=max(len(actions), 1)
        )

    def _show_status(self) -> None:
        if self.isVisible():
            self._pause_action.setText(formatting.format_pause_action(self._backend.is_paused))
            self._expect_action.setText(
                formatting.format_expect_action(self._backend.expecting_until)
            )
            self.sidebar.show_status()
            self._banners.show_status()
