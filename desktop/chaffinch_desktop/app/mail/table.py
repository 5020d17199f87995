"""The table of messages."""

from collections.abc import Mapping, Sequence
from enum import IntEnum

from PySide6.QtGui import QResizeEvent

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.resources import tr
from chaffinch_desktop.app.widgets.list_model import Cell, RowCells
from chaffinch_desktop.app.widgets.list_view import ColumnSpec, ListView
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.messages import MessageRow

# Below this width in characters, the date column is hidden to make room for the subject.
_MIN_WIDTH_FOR_DATE_COLUMN = 85


class Column(IntEnum):
    VERDICT = 0
    SENDER = 1
    SUBJECT = 2
    RECEIVED = 3
    OUTCOME = 4


def create_sender_cell(row: MessageRow) -> Cell:
    return Cell(formatting.format_sender(row), row.sender if row.sender_name else "")


def create_subject_cell(row: MessageRow, subtitle: str = "") -> Cell:
    if row.warning:
        return Cell(
            formatting.format_subject(row), formatting.format_warning(row.warning), is_warning=True
        )
    return Cell(formatting.format_subject(row), subtitle)


def create_time_cell(timestamp: float) -> Cell:
    return Cell(
        formatting.format_short_time(timestamp), tooltip_text=formatting.format_full_time(timestamp)
    )


def create_time_column(title: str) -> ColumnSpec:
    return ColumnSpec(title, ["00:00 PM"])


class MessageTable(ListView[int]):
    def __init__(self, backend: Backend, name: str, *hidden_columns: Column) -> None:
        verdict_texts = [
            *map(formatting.format_verdict, Verdict),
            formatting.format_stranger_verdict(),
        ]
        headings = [
            ColumnSpec(tr("Verdict"), [f"{text}nn" for text in verdict_texts]),
            ColumnSpec(tr("From"), stretch=8),
            ColumnSpec(tr("Subject"), stretch=10),
            create_time_column(tr("Received")),
            ColumnSpec(tr("What happened"), formatting.get_widest_outcome_texts()),
        ]
        super().__init__(name, headings, self._load_rows)
        self.subtitles: Mapping[int, str] = {}  # by message ID, shown under the subject
        self._messages = backend.service.messages
        self._optimistic_verdicts: dict[int, Verdict] = {}
        self._hidden_columns = hidden_columns

    def show_ids(self, ids: list[int]) -> None:
        self._optimistic_verdicts.clear()
        super().show_ids(ids)

    def show_optimistic_verdict(self, ids: Sequence[int], is_spam: bool) -> None:
        """Show the user's label optimistically, before the engine has stored it."""
        self._optimistic_verdicts |= dict.fromkeys(ids, Verdict.SPAM if is_spam else Verdict.HAM)
        self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        width_in_characters = self.width() // self.fontMetrics().horizontalAdvance("n")
        for column in Column:
            is_too_narrow = (
                column is Column.RECEIVED and width_in_characters < _MIN_WIDTH_FOR_DATE_COLUMN
            )
            self.setColumnHidden(column, column in self._hidden_columns or is_too_narrow)
        super().resizeEvent(event)

    def _load_rows(self, ids: list[int]) -> dict[int, RowCells]:
        return {row.id: self._create_cells(row) for row in self._messages.get_rows(ids)}

    def _create_verdict_cell(self, row: MessageRow) -> Cell:
        """Use the green badge only for known senders, since phishing imitates ham."""
        verdict = self._optimistic_verdicts.get(row.id, row.verdict)
        if (
            verdict is Verdict.HAM
            and not row.is_known_ham
            and row.id not in self._optimistic_verdicts
        ):
            return Cell(formatting.format_stranger_verdict(), badge=verdict, is_neutral=True)
        return Cell(formatting.format_verdict(verdict), badge=verdict)

    def _create_cells(self, row: MessageRow) -> RowCells:
        outcome = formatting.format_outcome(row)
        return (
            self._create_verdict_cell(row),
            create_sender_cell(row),
            create_subject_cell(row, self.subtitles.get(row.id, "")),
            create_time_cell(row.received),
            Cell(
                outcome,
                formatting.format_verdict_source(row),
                tooltip_text=f"{outcome} · {row.address}",
            ),
        )
