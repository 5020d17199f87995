"""Makes Enter click the focused button. Qt does so only for auto-default buttons in dialogs."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QPushButton, QToolButton, QWidget

_BUTTON_TYPES = (QPushButton, QToolButton)
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class EnterKeyFilter(QObject):
    """Installed on each button as it gets the focus. A global filter would slow every event."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        app.focusChanged.connect(self._on_focus_changed)

    def _on_focus_changed(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, _BUTTON_TYPES):
            focused.installEventFilter(self)  # idempotent

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (
            isinstance(event, QKeyEvent)
            and isinstance(watched, _BUTTON_TYPES)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in _ENTER_KEYS
        ):
            return False
        if not event.isAutoRepeat():  # a held key must not mark one message after another
            watched.click()
        return True
