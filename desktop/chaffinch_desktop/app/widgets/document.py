"""A read-only text pane that is built from formatted spans, so that no markup is ever parsed."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from chaffinch_desktop.app.theme import get_colours

TextSpan = tuple[str, QTextCharFormat]


def create_text_format(
    colour: str = "", bold: bool = False, point_size: float = 0
) -> QTextCharFormat:
    text_format = QTextCharFormat()
    if colour:
        text_format.setForeground(QColor(colour))
    if bold:
        text_format.setFontWeight(QFont.Weight.DemiBold)
    if point_size:
        text_format.setFontPointSize(point_size)
    return text_format


class Document(QTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.document().setDocumentMargin(10)
        self._colours = get_colours()

    def write_content(self) -> None:
        """Write the content by calling `add_paragraph`."""
        raise NotImplementedError

    def render_content(self) -> None:
        self._colours = get_colours()
        self.clear()
        batch = QTextCursor(self.document())
        batch.beginEditBlock()
        self.write_content()
        batch.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def add_paragraph(self, *spans: TextSpan, top_margin: int = 2, hanging_indent: int = 0) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if not cursor.atStart():
            block = QTextBlockFormat()
            block.setTopMargin(top_margin)
            block.setLeftMargin(hanging_indent)
            block.setTextIndent(-hanging_indent)
            cursor.insertBlock(block)
        for text, text_format in spans:
            cursor.insertText(text, text_format)

    def add_callout(self, text: str, foreground: str, background: str) -> None:
        self.add_paragraph((text, create_text_format(foreground, bold=True)), top_margin=10)
        cursor = QTextCursor(self.document().lastBlock())
        block = cursor.blockFormat()
        block.setBackground(QColor(background))
        cursor.setBlockFormat(block)

    def add_bullet(self, *spans: TextSpan) -> None:
        bullet_prefix = "•  "
        self.add_paragraph(
            (bullet_prefix, create_text_format()),
            *spans,
            hanging_indent=self.fontMetrics().horizontalAdvance(bullet_prefix),
        )

    def create_heading_format(self) -> QTextCharFormat:
        return create_text_format(bold=True, point_size=self.font().pointSizeF() * 1.15)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and get_colours() is not self._colours:
            self.render_content()
