"""The tray icon and its menu."""

import sys

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QIcon, QPainter
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.navigation import NavigationTarget, Notification, Section
from chaffinch_desktop.app.resources import load_icon, localize
from chaffinch_desktop.app.widgets.controls import create_action
from chaffinch_desktop.plain_text import sanitize_line

# Only some notification servers parse markup, so replace these characters instead of escaping.
_MARKUP_REPLACEMENTS = str.maketrans("<>&", "‹›＆")
_ICON_SIZE = 64
_BADGE_RECT = QRectF(26, 0, 38, 34)  # above the icon's status symbol


def add_badge(base_icon: QIcon, badge: str) -> QIcon:
    if not badge:
        return base_icon
    pixmap = base_icon.pixmap(_ICON_SIZE, _ICON_SIZE)
    font = QFont()
    font.setBold(True)
    font.setPixelSize(30 if len(badge) == 1 else 24)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#f6c945"))
        painter.drawRoundedRect(_BADGE_RECT, 17, 17)
        painter.setPen(QColor("#1d2730"))
        painter.setFont(font)
        painter.drawText(_BADGE_RECT, Qt.AlignmentFlag.AlignCenter, badge)
    return QIcon(pixmap)


class Tray(QSystemTrayIcon):
    open_requested = Signal(object)  # a NavigationTarget, or None
    quit_requested = Signal()

    def __init__(self, backend: Backend, parent: QObject) -> None:
        super().__init__(parent)
        self._backend = backend
        self._icon_key = ("", "")  # (icon name, badge text)
        # From the latest notification, because `messageClicked` does not identify one.
        self._notification_target: NavigationTarget | None = None
        self._menu = menu = QMenu()
        self._state_action = menu.addAction("")
        self._today_action = menu.addAction("")
        for line in (self._state_action, self._today_action):
            line.setEnabled(False)
        self._relabel_action = create_action(
            self, self.tr("Answer a question…"), self._request_open
        )
        self._warnings_action = create_action(self, "", self._open_newest_warning)
        self._suspects_action = create_action(
            self,
            "",
            lambda: self._request_open(NavigationTarget(Section.REVIEW)),
        )
        self._expect_action = create_action(self, "", backend.toggle_expecting)
        self._pause_action = create_action(self, "", backend.toggle_pause)
        menu.addActions([self._relabel_action, self._warnings_action, self._suspects_action])
        menu.addSeparator()
        menu.addAction(create_action(self, self.tr("Open Chaffinch"), self._request_open))
        menu.addActions([self._expect_action, self._pause_action])
        menu.addAction(create_action(self, self.tr("Check now"), backend.service.reconnect_all))
        menu.addSeparator()
        menu.addAction(create_action(self, self.tr("Quit"), self.quit_requested.emit))
        menu.aboutToShow.connect(backend.refresh_status)  # no event signals a new day
        self.setContextMenu(menu)
        self.activated.connect(self._on_activated)
        self.messageClicked.connect(lambda: self._request_open(self._notification_target))
        backend.status_changed.connect(self._show_status)
        self._show_status()

    def show_notification(self, notification: Notification) -> None:
        self._notification_target = notification.target
        self.showMessage(
            notification.title,
            sanitize_line(localize(notification.text)).translate(_MARKUP_REPLACEMENTS),
            load_icon("chaffinch"),
        )

    def _request_open(self, target: NavigationTarget | None = None) -> None:
        self.open_requested.emit(target)

    def _open_newest_warning(self) -> None:
        message_id = next(iter(self._backend.warned_ids), None)
        self._request_open(NavigationTarget(Section.REVIEW, message_id))

    def _on_activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        # On macOS the same click opens the menu.
        if reason == QSystemTrayIcon.ActivationReason.Trigger and sys.platform != "darwin":
            self._request_open()

    def _show_status(self) -> None:
        backend = self._backend
        status, suspect_count = backend.status, backend.suspected_false_positive_count
        activity = formatting.get_overall_activity(status)
        warning_count = len(backend.warned_ids)
        total_count = warning_count + suspect_count
        count_text = "9+" if total_count > 9 else str(total_count or "")
        badge = "?" if status.pending_relabel else count_text
        if (icon_key := (formatting.get_activity_icon_name(activity), badge)) != self._icon_key:
            self._icon_key = icon_key
            self.setIcon(add_badge(load_icon(icon_key[0]), badge))
        self._pause_action.setText(formatting.format_pause_action(backend.is_paused))
        self._expect_action.setText(formatting.format_expect_action(backend.expecting_until))
        self._state_action.setText(
            f"{formatting.format_app_name(backend.demo)}: {formatting.format_activity(activity)}"
        )
        self._today_action.setText(formatting.format_moved_today(status))
        self._relabel_action.setVisible(bool(status.pending_relabel))
        self._warnings_action.setText(
            self.tr("%Ln message(s) in your Inbox may be a scam", "", warning_count)
        )
        self._warnings_action.setVisible(bool(warning_count))
        self._suspects_action.setText(
            self.tr("%Ln message(s) in Junk may be good", "", suspect_count)
        )
        self._suspects_action.setVisible(bool(suspect_count))
        status_actions = (
            self._state_action,
            self._today_action,
            self._warnings_action,
            self._suspects_action,
        )
        self.setToolTip("\n".join(line.text() for line in status_actions if line.isVisible()))
