"""Message widgets: a tinted notice bar, and a placeholder for empty views."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from chaffinch_desktop.app.widgets.controls import Callback, create_button
from chaffinch_desktop.app.widgets.layout import STRETCH, create_column, create_row
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.errors import ChaffinchError

Severity = Literal["info", "warning", "error"]
NoticeAction = tuple[str, Callback]
_MAX_ACTION_COUNT = 3


class _ActionButtons:
    """Action buttons that are reused, so that the focus survives a text change."""

    def __init__(self) -> None:
        self._actions: tuple[NoticeAction, ...] = ()
        self.buttons = [
            create_button("", partial(self._trigger_action, index))
            for index in range(_MAX_ACTION_COUNT)
        ]

    def show_actions(self, actions: tuple[NoticeAction, ...], roles: Sequence[str]) -> None:
        """Show one button per action. Those without an entry in `roles` get the role "quiet"."""
        self._actions = actions
        for index, action_button in enumerate(self.buttons):
            action_button.setVisible(index < len(actions))
            action_button.setText(actions[index][0] if index < len(actions) else "")
            if (role := roles[index] if index < len(roles) else "quiet") != action_button.property(
                "role"
            ):
                action_button.setProperty("role", role)
                action_button.style().polish(action_button)

    def _trigger_action(self, index: int) -> None:
        self._actions[index][1]()


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._text = Label()
        self._action_buttons = _ActionButtons()
        layout = create_row(self._text, *self._action_buttons.buttons, stretched=self._text)
        layout.setContentsMargins(12, 8, 8, 8)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def show_message(
        self,
        text: str,
        *actions: NoticeAction,
        severity: Severity = "info",
        prominent_count: int = 1,
    ) -> None:
        """Show `text`. The first `prominent_count` of `actions` get prominent buttons."""
        has_changed = self.isHidden() or severity != self.property("role")
        self._text.setText(text)
        self._action_buttons.show_actions(actions, [""] * prominent_count)
        self.setAccessibleName(self._text.text())
        if has_changed:
            self.setProperty("role", severity)
            self.style().polish(self)
            self.show()
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def show_error(self, error: ChaffinchError, *actions: NoticeAction) -> None:
        self.show_message(str(error), *actions, severity="error")


class EmptyState(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._heading = Label(role="heading")
        self._hint = Label(role="muted")
        self._action_buttons = _ActionButtons()
        for label in (self._heading, self._hint):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = create_row(STRETCH, *self._action_buttons.buttons, STRETCH)
        self.setLayout(
            create_column(STRETCH, self._heading, self._hint, buttons, STRETCH, margin=16)
        )
        self.show_message(self.tr("One moment…"), "")

    def show_message(self, heading: str, advice: str, *actions: NoticeAction) -> None:
        self._heading.setText(heading)
        self._hint.setText(advice)
        self._action_buttons.show_actions(actions, ["primary"])
