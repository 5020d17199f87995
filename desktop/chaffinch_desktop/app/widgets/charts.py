"""Bar charts. Series differ in hatching or direction, so that colour is never the only cue."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QDate, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.theme import get_colours
from chaffinch_engine.types.insights import DailyMoveCounts, ScoredMessage

MAX_SCALE_PROBABILITY = 0.9999
_Align = Qt.AlignmentFlag


def probability_to_position(probability: float) -> float:
    """Map `probability` to [0, 1], linear in log-odds from 50 % to `MAX_SCALE_PROBABILITY`."""
    bounded = min(max(probability, 0.5), MAX_SCALE_PROBABILITY)
    return math.log10(bounded / (1 - bounded)) / math.log10(1 / (1 - MAX_SCALE_PROBABILITY) - 1)


def position_to_probability(position: float) -> float:
    return 1 / (1 + math.pow(1 / MAX_SCALE_PROBABILITY - 1, position))


class _Chart(QWidget):
    def __init__(self, name: str, height_in_lines: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.line_height = self.fontMetrics().height()
        self.setMinimumHeight(self.line_height * height_in_lines)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.NonCosmeticBrushPatterns)
            self.draw(painter)

    def draw_text(
        self,
        painter: QPainter,
        text: str,
        x: float,
        top: float,
        align: Qt.AlignmentFlag = _Align.AlignHCenter,
        colour: str = "",
    ) -> None:
        width = self.fontMetrics().horizontalAdvance(text) + 2
        shift = {_Align.AlignLeft: 0, _Align.AlignHCenter: width / 2, _Align.AlignRight: width}
        left = min(max(x - shift[align], 0), self.width() - width)
        painter.setPen(QColor(colour or get_colours().muted))
        painter.drawText(QRectF(left, top, width, self.line_height), _Align.AlignCenter, text)


class ScoreChart(_Chart):
    """A histogram of scores, with spam above the axis and ham below it."""

    BIN_COUNT = 20

    def __init__(self) -> None:
        super().__init__("", 11)
        self.setAccessibleName(self.tr("Chart of the scores of your recent mail"))
        self.left_margin = self.fontMetrics().horizontalAdvance(self.tr("under 50%")) + 36
        self.right_margin = 10
        self._threshold = 0.5
        self._counts: dict[bool, list[int]] = {True: [], False: []}

    def show_scores(self, scores: Sequence[ScoredMessage]) -> None:
        self._counts = {is_spam: [0] * (self.BIN_COUNT + 1) for is_spam in (True, False)}
        for score in scores:
            bin_index = min(
                int(probability_to_position(score.probability) * self.BIN_COUNT) + 1, self.BIN_COUNT
            )
            self._counts[score.is_spam][bin_index if score.probability >= 0.5 else 0] += 1
        self.update()

    def show_threshold(self, threshold: float) -> None:
        self._threshold = threshold
        self.update()

    def draw(self, painter: QPainter) -> None:
        theme, span = get_colours(), self.width() - self.left_margin - self.right_margin
        bottom = self.height() - self.line_height - 4
        middle = (bottom + self.line_height) / 2
        threshold_x = self.left_margin + span * probability_to_position(self._threshold)
        junk_zone_colour = QColor(theme.spam_tint)
        junk_zone_colour.setAlphaF(0.55)
        painter.fillRect(
            QRectF(threshold_x, 0, self.width() - threshold_x, bottom), junk_zone_colour
        )
        painter.setPen(QColor(theme.outline))
        painter.drawLine(QPointF(0, middle), QPointF(self.width(), middle))
        max_count = max(1, *self._counts[True], *self._counts[False], 1)
        for is_spam, colour in ((True, theme.spam), (False, theme.ham)):
            for bin_index, count in enumerate(self._counts[is_spam]):
                if not count:
                    continue
                width = span / self.BIN_COUNT
                centre = (
                    self.left_margin + (bin_index - 0.5) * width
                    if bin_index
                    else self.left_margin / 2
                )
                # Square-root scale, so that one error stays visible beside a bin of hundreds.
                height = max(3, math.sqrt(count / max_count) * (bottom - middle - self.line_height))
                top = middle - height - 1 if is_spam else middle + 1
                painter.fillRect(QRectF(centre - width / 2 + 2, top, width - 4, height), colour)
                caption_top = top - self.line_height if is_spam else top + height
                self.draw_text(painter, formatting.format_integer(count), centre, caption_top)
        self.draw_text(painter, self.tr("▲ Spam"), 0, 0, _Align.AlignLeft, theme.spam)
        ham_legend_x = self.fontMetrics().horizontalAdvance(self.tr("▲ Spam")) + 12
        self.draw_text(
            painter, self.tr("▼ Good mail"), ham_legend_x, 0, _Align.AlignLeft, theme.ham
        )
        self.draw_text(painter, self.tr("under 50%"), self.left_margin / 2 - 8, bottom + 3)
        for tick in (0.5, 0.9, 0.99, 0.999, MAX_SCALE_PROBABILITY):
            x = self.left_margin + span * probability_to_position(tick)
            self.draw_text(painter, formatting.format_percent(tick), x, bottom + 3)
        if (
            self.width() - threshold_x
            > self.fontMetrics().horizontalAdvance(self.tr("Moved to Junk")) + 16
        ):
            self.draw_text(
                painter, self.tr("Moved to Junk"), self.width() - 8, 2, _Align.AlignRight
            )
        painter.setPen(QPen(QColor(theme.accent), 2))
        painter.drawLine(QPointF(threshold_x, self.line_height + 2), QPointF(threshold_x, bottom))


class DailyCountsChart(_Chart):
    """Stacked daily counts of spam and classification errors."""

    def __init__(self) -> None:
        super().__init__("", 11)
        self.setAccessibleName(self.tr("Chart of spam and mistakes, day by day"))
        self.series_names = (
            self.tr("Caught"),
            self.tr("Missed"),
            self.tr("Provider’s mistakes"),
            self.tr("Chaffinch’s mistakes"),
        )
        self._days: Sequence[DailyMoveCounts] = ()

    @staticmethod
    def get_series_counts(day: DailyMoveCounts) -> tuple[int, int, int, int]:
        """Return the counts of `day` in the order of `series_names`."""
        return (
            day.auto_junked,
            day.false_negatives,
            day.provider_false_positives + day.restored,
            day.false_positives + day.reverted,
        )

    def show_days(self, days: Sequence[DailyMoveCounts]) -> None:
        self._days = sorted(days)
        self.update()

    def draw(self, painter: QPainter) -> None:
        theme = get_colours()
        series_styles = (
            (theme.accent, None),
            (theme.unsure, Qt.BrushStyle.BDiagPattern),
            (theme.ham, Qt.BrushStyle.DiagCrossPattern),
            (theme.spam, Qt.BrushStyle.Dense6Pattern),
        )
        max_count = max((sum(self.get_series_counts(day)) for day in self._days), default=0)
        step = _round_up_step(max_count / 4)
        left = self.fontMetrics().horizontalAdvance(formatting.format_integer(step * 4)) + 12
        bottom, x = self.height() - self.line_height - 6, float(left)
        unit = (bottom - self.line_height * 2.2) / (step * 4)
        for name, (colour, hatching) in zip(self.series_names, series_styles, strict=True):
            _draw_bar(
                painter, QRectF(x, 2, self.line_height - 3, self.line_height - 3), colour, hatching
            )
            self.draw_text(painter, name, x + self.line_height + 2, 0, _Align.AlignLeft)
            x += self.line_height + self.fontMetrics().horizontalAdvance(name) + 24
        for level in range(0, step * 4 + 1, step):
            y = round(bottom - level * unit)
            painter.fillRect(QRectF(left, y, self.width() - left, 1), theme.line)
            self.draw_text(
                painter,
                formatting.format_integer(level),
                left - 6,
                y - self.line_height / 2,
                _Align.AlignRight,
            )
        width = (self.width() - left) / max(len(self._days), 1)
        label_interval = math.ceil(self.line_height * 5 / width)
        for day_index, day in enumerate(self._days):
            x, top = left + day_index * width, float(bottom)
            for count, (colour, hatching) in zip(
                self.get_series_counts(day), series_styles, strict=True
            ):
                top -= count * unit
                if count:
                    area = QRectF(x + width * 0.15, top, width * 0.7, count * unit)
                    _draw_bar(painter, area, colour, hatching)
            if (len(self._days) - 1 - day_index) % label_interval == 0:
                date = QDate(day.day.year, day.day.month, day.day.day)
                self.draw_text(
                    painter, formatting.format_short_date(date), x + width / 2, bottom + 5
                )


def _draw_bar(painter: QPainter, area: QRectF, colour: str, hatching: Qt.BrushStyle | None) -> None:
    painter.fillRect(area, get_colours().surface if hatching else colour)
    if hatching:
        painter.setPen(QColor(colour))
        painter.setBrush(QBrush(QColor(colour), hatching))
        painter.drawRect(area.adjusted(0.5, 0.5, -0.5, -0.5))


def _round_up_step(min_step: float) -> int:
    magnitude: int = 10 ** int(math.log10(max(min_step, 1)))
    return next(factor * magnitude for factor in (1, 2, 5, 10) if factor * magnitude >= min_step)
