"""An offline viewer for the manual. It renders only bundled files, never text from mail."""

import re
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QKeySequence,
    QShortcut,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser, QWidget

from chaffinch_desktop.app.theme import get_colours
from chaffinch_desktop.app.widgets.controls import create_button
from chaffinch_desktop.app.widgets.fitting import resize_within_screen
from chaffinch_desktop.app.widgets.layout import create_column, create_row

_PACKAGE_DIRECTORY = Path(str(files("chaffinch_resources")))
# The prefix with which the manual links to the package's files in the source tree.
_PACKAGE_LINK_PREFIX = "../resources/chaffinch_resources/"
_IMAGE_WIDTH = 720


def resolve_manual_path(link_path: str) -> Path:
    """Return the file for `link_path`, which is relative to docs/."""
    if link_path.startswith(_PACKAGE_LINK_PREFIX):
        return _PACKAGE_DIRECTORY / link_path.removeprefix(_PACKAGE_LINK_PREFIX)
    # Builds copy docs/ into the package. A source checkout has only the original.
    bundled_directory = _PACKAGE_DIRECTORY / "docs"
    if bundled_directory.is_dir():
        return bundled_directory / link_path
    return _PACKAGE_DIRECTORY.parents[1] / "docs" / link_path


class ManualView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("User guide"))
        self.setOpenLinks(False)
        self.document().setDocumentMargin(16)
        self.anchorClicked.connect(self.open_link)
        self._page_path = ""
        self._history: list[tuple[str, int]] = []  # (page path, scroll position)

    def open_link(self, url: QUrl) -> None:
        if not url.isRelative():
            QDesktopServices.openUrl(url)
            return
        if self._page_path:
            self._history.append((self._page_path, self.verticalScrollBar().value()))
        self._show_page(url.path() or self._page_path)
        self.scrollToAnchor(url.fragment())

    def go_back(self) -> None:
        page_path, position = self._history.pop()
        self._show_page(page_path)
        self.verticalScrollBar().setValue(position)

    def find_next(self, text: str) -> None:
        """Select the next occurrence of `text`, wrapping at the end of the page."""
        document = self.document()
        match = document.find(text, self.textCursor())
        match = document.find(text) if match.isNull() else match
        if not match.isNull():
            self.setTextCursor(match)

    def loadResource(self, resource_type: int, name: QUrl | str) -> object:
        """Scale images down, because QTextDocument does not fit them to the page."""
        image = QImage(str(resolve_manual_path(QUrl(name).path())))
        if resource_type != QTextDocument.ResourceType.ImageResource or image.isNull():
            return None
        ratio = self.devicePixelRatio()
        image = image.scaledToWidth(
            int(min(image.width(), _IMAGE_WIDTH) * ratio),
            Qt.TransformationMode.SmoothTransformation,
        )
        image.setDevicePixelRatio(ratio)
        return image

    def _show_page(self, page_path: str) -> None:
        self._page_path = page_path
        text = resolve_manual_path(page_path).read_text("utf-8")
        if page_path.endswith(".md"):
            self.setMarkdown(text)
            self._format_document()
        else:
            self.setPlainText(text)
        self.backwardAvailable.emit(bool(self._history))

    def _format_document(self) -> None:
        """Add the heading anchors and the spacing that Qt's Markdown importer omits."""
        cursor = self.textCursor()
        cursor.beginEditBlock()
        block = self.document().begin()
        while block.isValid():
            if (block_format := block.blockFormat()).headingLevel():
                cursor.setPosition(block.position())
                cursor.setPosition(block.position() + 1, cursor.MoveMode.KeepAnchor)
                block_format.setTopMargin(18 if block.position() else 0)
                block_format.setBottomMargin(6)
                cursor.setBlockFormat(block_format)
                anchor_format = cursor.charFormat()
                anchor_format.setAnchor(True)
                slug = re.sub(r"[^\w\- ]", "", block.text().lower()).replace(" ", "-")
                anchor_format.setAnchorNames([slug])
                cursor.setCharFormat(anchor_format)
            block = block.next()
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                table_format = table.format()
                table_format.setCellPadding(5)
                table_format.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                table_format.setBorderBrush(QColor(get_colours().line))
                table_format.setTopMargin(8)
                table_format.setBottomMargin(8)
                table.setFormat(table_format)
        cursor.endEditBlock()


class GuideWindow(QDialog):
    """Modeless, so that the user can follow its steps in the main window."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("User guide"))
        self.view = ManualView()
        back_button = create_button(self.tr("Back"), self.view.go_back)
        self.view.backwardAvailable.connect(back_button.setEnabled)
        search_field = QLineEdit(placeholderText=self.tr("Find on this page"))
        search_field.setAccessibleName(search_field.placeholderText())
        search_field.returnPressed.connect(lambda: self.view.find_next(search_field.text()))
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(search_field.setFocus)
        close_button = create_button(self.tr("Close"), self.reject)
        toolbar = create_row(back_button, search_field, close_button, stretched=search_field)
        self.setLayout(create_column(toolbar, self.view, margin=12))
        resize_within_screen(self, 830, 720)
        self.view.open_link(QUrl("guide.md"))
        self.view.setFocus()
