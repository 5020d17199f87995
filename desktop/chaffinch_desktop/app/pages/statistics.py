"""The page with daily move counts and the accuracy estimate."""

from PySide6.QtWidgets import QFrame

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.pages.page import Page
from chaffinch_desktop.app.setup.accuracy_estimate import AccuracyEstimateCard
from chaffinch_desktop.app.widgets.charts import DailyCountsChart
from chaffinch_desktop.app.widgets.controls import ValueComboBox
from chaffinch_desktop.app.widgets.layout import STRETCH, create_card, create_column, create_row
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.insights import DailyMoveCounts


class _CountTile(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName(name)
        self._count_label = Label("–", "figure")
        self._description_label = Label(role="muted")
        texts = (self._count_label, Label(name, "strong"), self._description_label)
        self.setLayout(create_column(*texts, STRETCH, spacing=0, margin=12))

    def show_count(self, count: int, description: str) -> None:
        self._count_label.setText(formatting.format_integer(count))
        self._description_label.setText(description)
        self.setAccessibleDescription(f"{self._count_label.text()}. {description}")


class StatisticsPage(Page):
    def __init__(self, backend: Backend, marker: MessageMarker) -> None:
        super().__init__(backend, marker)
        periods = [(self.tr("Last %Ln day(s)", "", days), days) for days in (7, 30, 90)]
        self._period = ValueComboBox(self.tr("Period"), periods)
        self._period.select_value(30)
        self._period.activated.connect(self.refresh)
        self._chart = DailyCountsChart()
        self._tiles = [_CountTile(name) for name in self._chart.series_names]
        tiles = create_row(spacing=10)
        for tile in self._tiles:
            tiles.addWidget(tile, 1)
        self._estimate_card = AccuracyEstimateCard(backend)
        chart = create_card(self._chart)
        period = create_row(self._period, STRETCH)
        self.set_content(
            period, tiles, chart, self._estimate_card, stretched=chart, is_scrollable=True
        )

    def refresh(self) -> None:
        insights, count = self.service.insights, self._period.get_value()
        self.backend.submit_read(
            self, lambda: insights.get_daily_counts(count), self._show_daily_counts
        )
        self._estimate_card.load_estimate()

    def _show_daily_counts(self, days: list[DailyMoveCounts]) -> None:
        total = DailyMoveCounts(
            days[0].day, *map(sum, zip(*(day[1:] for day in days), strict=True))
        )
        auto_junked_text = self.tr("Spam that Chaffinch moved.")
        if total.by_rule:
            auto_junked_text += " " + self.tr("Your rules moved %Ln more.", "", total.by_rule)
        provider_errors_text = self.tr("Good mail that your provider junked.")
        if total.restored:
            provider_errors_text += " " + self.tr("Chaffinch brought back %Ln.", "", total.restored)
        own_errors_text = self.tr("Good mail that Chaffinch junked.")
        if total.reverted:
            own_errors_text += " " + self.tr("It took back %Ln by itself.", "", total.reverted)
        descriptions = (
            auto_junked_text,
            self.tr("Spam that you had to move."),
            provider_errors_text,
            own_errors_text,
        )
        counts = DailyCountsChart.get_series_counts(total)
        for tile, count, description in zip(self._tiles, counts, descriptions, strict=True):
            tile.show_count(count, description)
        self._chart.show_days(days)
