"""The common dialog layout: title, content, notice and buttons."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from chaffinch_desktop.app.resources import tr
from chaffinch_desktop.app.widgets.controls import Callback, create_button
from chaffinch_desktop.app.widgets.fitting import create_overflow_area, resize_within_screen
from chaffinch_desktop.app.widgets.layout import (
    STRETCH,
    create_column,
    create_row,
    update_tab_order,
)
from chaffinch_desktop.app.widgets.notice import Notice
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_desktop.plain_text import sanitize_line

_CONFIRMATION_MARGIN = 22
_CONFIRMATION_SPACING = 14


class Dialog(QDialog):
    def __init__(self, parent: QWidget, window_title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(window_title)
        self.setMinimumSize(600, 400)
        resize_within_screen(self, 720, 560)
        self.title = Label(window_title, "title")
        self.notice = Notice()
        self.footnote = Label(role="muted", wrap=False)
        self.cancel_button = create_button(self.tr("Cancel"), self.reject)

    def set_content(
        self,
        content: QWidget | QLayout,
        button_text: str,
        on_submit: Callback,
        *extra_widgets: QWidget,
        footer: QWidget | None = None,
    ) -> None:
        """`content` scrolls on a small screen, and `footer` stays visible below it."""
        self.main_button = create_button(button_text, on_submit, "primary")
        self.main_button.setDefault(True)
        buttons = create_row(
            self.footnote,
            self.cancel_button,
            *extra_widgets,
            self.main_button,
            stretched=self.footnote,
        )
        body = create_overflow_area(create_column(content))
        footers = [footer] if footer else []
        layout = create_column(
            self.title, body, *footers, self.notice, buttons, spacing=12, stretched=body
        )
        layout.setContentsMargins(22, 16, 22, 16)
        self.setLayout(layout)
        update_tab_order(self)


def ask_confirmation(
    parent: QWidget,
    question: str,
    detail: str,
    button_text: str,
    on_confirm: Callback,
    *extra_widgets: QWidget,
) -> None:
    """Ask for confirmation, then call `on_confirm`. Cancel has the initial focus."""
    box = QDialog(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.accepted.connect(lambda: on_confirm())
    cancel = create_button(tr("Cancel"), box.reject)
    buttons = create_row(STRETCH, cancel, create_button(button_text, box.accept))
    texts = (Label(sanitize_line(question), "heading"), Label(detail))
    content = create_column(*texts, *extra_widgets, STRETCH, spacing=_CONFIRMATION_SPACING)
    body = create_overflow_area(content)
    margin = _CONFIRMATION_MARGIN
    box.setLayout(create_column(body, buttons, spacing=_CONFIRMATION_SPACING, margin=margin))
    min_widths = (layout.minimumSize().width() for layout in (content, buttons))
    width = max(box.fontMetrics().height() * 31, *min_widths)
    height = content.heightForWidth(width) + _CONFIRMATION_SPACING + buttons.sizeHint().height()
    resize_within_screen(box, width + 2 * margin, height + 2 * margin)
    cancel.setDefault(True)
    cancel.setFocus()
    box.open()
