"""Labels that never parse their text as markup. By default Qt auto-detects rich text.

They also translate the engine's sentences.
"""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from chaffinch_desktop.app.resources import localize
from chaffinch_desktop.plain_text import sanitize_line, sanitize_text

_MAX_TOOLTIP_LENGTH = 400
_LONG_TOKEN = re.compile(r"\S{40}(?=\S)")
_URL_PATTERN = re.compile(r"(?<!\S)(?:[a-z]+\.){2,}com(?:/[\w/]+)?")


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "", wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setProperty("role", role)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(insert_break_points(sanitize_text(localize(text))))


class HelpText(QLabel):
    """Bundled help text with clickable URLs. Never use it for message content."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.setOpenExternalLinks(True)
        self.setWordWrap(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def set_help_text(self, text: str) -> None:
        linked = _URL_PATTERN.sub(
            r'<a href="https://\g<0>">\g<0></a>', html.escape(localize(text), quote=False)
        )
        self.setText(linked.replace("\n", "<br>"))
        self.setVisible(bool(text))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if "<a " in linked else Qt.FocusPolicy.NoFocus)


def insert_break_points(text: str) -> str:
    """Insert zero-width spaces, so that a long address or file name cannot widen the window."""
    return _LONG_TOKEN.sub("\\g<0>\u200b", text)


def format_tooltip(text: str) -> str:
    line = sanitize_line(localize(text)[:_MAX_TOOLTIP_LENGTH])
    return f"<qt>{html.escape(insert_break_points(line))}</qt>"


def escape_menu_text(text: str) -> str:
    return sanitize_line(localize(text)).replace("&", "&&")
