"""A table model of any length that loads only the visible rows."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from chaffinch_desktop.app.widgets.text import format_tooltip
from chaffinch_desktop.plain_text import sanitize_line
from chaffinch_engine.types.labels import Verdict

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()
_ROWS_PER_BATCH = 8
_MAX_CACHED_ROWS = 512
_MAX_CELL_LENGTH = 300
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


class Cell(NamedTuple):
    text: str
    subtitle: str = ""  # a second line, in the muted colour
    is_warning: bool = False  # the subtitle is a warning
    badge: Verdict | None = None  # draws the text on a badge of this verdict's colour
    tooltip_text: str = ""  # the tooltip; defaults to the text
    is_neutral: bool = False  # draws the badge in grey instead

    def __str__(self) -> str:
        return " · ".join(filter(None, (self.text, self.subtitle)))


RowCells = Sequence[Cell]


def _sanitize_cell(cell: Cell) -> Cell:
    text, subtitle = (
        sanitize_line(value[:_MAX_CELL_LENGTH]) for value in (cell.text, cell.subtitle)
    )
    return cell._replace(text=text, subtitle=subtitle)


class ListModel[Id: Hashable](QAbstractTableModel):
    def __init__(
        self,
        headings: Sequence[str],
        load_rows: Callable[[list[Id]], Mapping[Id, RowCells]],
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.ids: list[Id] = []
        self.column_titles = headings
        self._load_rows = load_rows
        self._row_cache: dict[Id, RowCells] = {}

    def set_ids(self, ids: list[Id]) -> None:
        self._row_cache.clear()
        if ids != self.ids:
            self.beginResetModel()
            self.ids = ids
            self.endResetModel()

    def get_row(self, row_index: int) -> RowCells:
        """Return the cells at `row_index`, or none if the row was deleted since `set_ids`."""
        if self.ids[row_index] not in self._row_cache:
            if len(self._row_cache) > _MAX_CACHED_ROWS:
                self._row_cache.clear()
            start = row_index - row_index % _ROWS_PER_BATCH
            batch_ids = self.ids[start : start + _ROWS_PER_BATCH]
            loaded_rows = self._load_rows(batch_ids)
            self._row_cache |= {
                row_id: [*map(_sanitize_cell, loaded_rows.get(row_id, ()))] for row_id in batch_ids
            }
        return self._row_cache[self.ids[row_index]]

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.column_titles)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_tooltip = role == Qt.ItemDataRole.ToolTipRole
        if (is_tooltip or role in _TEXT_ROLES) and (cells := self.get_row(index.row())):
            cell = cells[index.column()]
            return format_tooltip(cell.tooltip_text or str(cell)) if is_tooltip else str(cell)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role in _TEXT_ROLES and orientation == Qt.Orientation.Horizontal:
            return self.column_titles[section]
        return None
