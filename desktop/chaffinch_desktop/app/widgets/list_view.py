"""The table view for messages, moves and senders."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from chaffinch_desktop.app.theme import get_colours
from chaffinch_desktop.app.widgets.list_model import Cell, Index, ListModel, RowCells

_PADDING = 8
_MAX_FIXED_WIDTH_FRACTION = 0.6  # keeps the sender and the subject legible in a narrow window
_SELECTED = QStyle.StateFlag.State_Selected


class ColumnSpec(NamedTuple):
    """A column fits the widest of `sample_texts`, or divides the spare width by `stretch`."""

    title: str
    sample_texts: Sequence[str] = ()
    stretch: int = 0


class _CellDelegate(QStyledItemDelegate):
    """Paints a cell with one call into Python; Qt's default delegate makes seven."""

    def __init__(self, view: ListView[Any]) -> None:
        super().__init__(view)
        self._list_model = view.list_model
        self._column_specs = view.column_specs

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, area = get_colours(), option.rect
        if option.state & _SELECTED:
            painter.fillRect(area, QColor(theme.accent_tint))
            if area.x() == 0:
                painter.fillRect(QRect(0, area.y(), 3, area.height()), QColor(theme.accent))
        if cells := self._list_model.get_row(index.row()):
            foreground = theme.text if self._column_specs[index.column()].stretch else theme.muted
            painter.save()
            _draw_cell(
                painter,
                cells[index.column()],
                area.adjusted(_PADDING, 0, -_PADDING // 2, 0),
                foreground,
            )
            painter.restore()


def _draw_cell(painter: QPainter, cell: Cell, bounds: QRect, foreground: str) -> None:
    theme, metrics = get_colours(), painter.fontMetrics()
    height = metrics.height()
    spare_height = bounds.height() - height * (2 if cell.subtitle else 1)
    first_line = QRect(bounds.x(), bounds.y() + spare_height // 2, bounds.width(), height)
    if cell.badge:
        foreground, background = (
            (theme.muted, theme.sidebar)
            if cell.is_neutral
            else theme.get_verdict_colours(cell.badge)
        )
        badge_rect = first_line.adjusted(0, -3, 0, 3)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(background))
        painter.drawRoundedRect(badge_rect, badge_rect.height() / 2, badge_rect.height() / 2)
        painter.setPen(QColor(foreground))
        painter.drawText(badge_rect, Qt.AlignmentFlag.AlignCenter, cell.text)
        return
    for text, colour, area in (
        (cell.text, foreground, first_line),
        (
            cell.subtitle,
            theme.spam if cell.is_warning else theme.muted,
            first_line.translated(0, height),
        ),
    ):
        if text:
            # Elide an address on the left, because its domain identifies the sender.
            is_address = "@" in text and " " not in text
            elide_mode = Qt.TextElideMode.ElideLeft if is_address else Qt.TextElideMode.ElideRight
            painter.setPen(QColor(colour))
            elided_text = metrics.elidedText(text, elide_mode, area.width())
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, elided_text)


class ListView[Id: Hashable](QTableView):
    selection_changed = Signal()

    def __init__(
        self,
        name: str,
        headings: Sequence[ColumnSpec],
        load_rows: Callable[[list[Id]], Mapping[Id, RowCells]],
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.column_specs = headings
        self.list_model = ListModel([heading.title for heading in headings], load_rows, self)
        self.setModel(self.list_model)
        self.setItemDelegate(_CellDelegate(self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() * 2 + 9)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        # Give the header its own selection model, or it queries every selected row on each paint.
        header.setSelectionModel(QItemSelectionModel(self.list_model, self))
        self.selectionModel().selectionChanged.connect(self.selection_changed)

    @property
    def ids(self) -> list[Id]:
        return self.list_model.ids

    def get_selected_ids(self) -> list[Id]:
        selection = self.selectionModel().selection()
        spans = sorted(
            (span.top(), span.bottom()) for span in map(selection.at, range(selection.count()))
        )
        selected_ids = (row_id for top, bottom in spans for row_id in self.ids[top : bottom + 1])
        return list(dict.fromkeys(selected_ids))

    def show_ids(self, ids: list[Id]) -> None:
        """Show `ids`, preserving the selection and the scroll position by row ID."""
        previous_ids, model = self.ids, self.list_model
        if ids == previous_ids:
            self.redraw()
            return
        selected, current = set(self.get_selected_ids()), self.currentIndex().row()
        top = self.indexAt(QPoint(0, 0)).row()
        model.set_ids(ids)
        selected_indices = (
            [row_index for row_index, row_id in enumerate(ids) if row_id in selected]
            if selected
            else []
        )
        selection = QItemSelection()
        for _, run in groupby(enumerate(selected_indices), lambda pair: pair[1] - pair[0]):
            row_indices = [row_index for _, row_index in run]
            selection.select(
                model.index(row_indices[0], 0),
                model.index(row_indices[-1], len(self.column_specs) - 1),
            )
        flags = QItemSelectionModel.SelectionFlag
        if selected_indices:
            current_index = (
                ids.index(previous_ids[current])
                if current >= 0 and previous_ids[current] in ids
                else selected_indices[0]
            )
            self.selectionModel().setCurrentIndex(model.index(current_index, 0), flags.NoUpdate)
            self.selectionModel().select(selection, flags.Select)
        if top > 0 and previous_ids[top] in ids:
            self.scrollTo(
                model.index(ids.index(previous_ids[top]), 0), self.ScrollHint.PositionAtTop
            )
        else:
            self.scrollToTop()
        self.selection_changed.emit()

    def set_context_actions(self, actions: Sequence[QAction]) -> None:
        def show_menu(position: QPoint) -> None:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addActions(actions)
            menu.popup(self.viewport().mapToGlobal(position))

        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(show_menu)

    def redraw(self) -> None:
        self.list_model.set_ids(self.ids)
        self.viewport().update()

    def select_only_row(self, row_index: int) -> None:
        """Select only `row_index`, regardless of the modifier keys that are pressed."""
        flags, index = QItemSelectionModel.SelectionFlag, self.list_model.index(row_index, 0)
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
        self.scrollTo(index)

    def take_focus(self) -> None:
        """Take the keyboard focus, and select the first row if none is selected."""
        if self.ids:
            self.setFocus()
            if not self.get_selected_ids():
                self.select_only_row(0)

    def sizeHint(self) -> QSize:
        """Prefer the header and two rows, so that an enclosing form need not scroll as well."""
        rows_height = 2 * self.verticalHeader().defaultSectionSize()
        header_height = self.horizontalHeader().sizeHint().height()
        return QSize(super().sizeHint().width(), header_height + rows_height + _PADDING)

    def keyboardSearch(self, search: str) -> None:
        """Disable type-ahead search, for which Qt would load every row."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        measure = self.fontMetrics().horizontalAdvance
        visible_columns = [
            entry for entry in enumerate(self.column_specs) if not self.isColumnHidden(entry[0])
        ]
        fixed_widths = {
            column_index: max([measure(heading.title) + 12, *map(measure, heading.sample_texts)])
            + 2 * _PADDING
            for column_index, heading in visible_columns
            if not heading.stretch
        }
        max_total_width = self.viewport().width() * _MAX_FIXED_WIDTH_FRACTION
        if (total_width := sum(fixed_widths.values())) > max_total_width:
            fixed_widths = {
                column_index: max(1, int(width * max_total_width / total_width))
                for column_index, width in fixed_widths.items()
            }
        spare_width = self.viewport().width() - sum(fixed_widths.values())
        total_stretch = sum(heading.stretch for _, heading in visible_columns)
        for column_index, heading in visible_columns:
            self.setColumnWidth(
                column_index,
                fixed_widths.get(column_index) or spare_width * heading.stretch // total_stretch,
            )
        super().resizeEvent(event)
