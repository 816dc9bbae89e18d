"""The library in charts. A click on a bar lists its contracts."""

from datetime import date
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from lexdesk.gui import theme
from lexdesk.gui.boards.bars import chart_card
from lexdesk.gui.boards.base import Board, Drilldown
from lexdesk.gui.parts import named, panel, row, show_in, stack
from lexdesk.gui.snapshot import Snapshot
from lexdesk.portfolio.overview import Bar, Chart

_FIRST_BARS = {"expiries": 20, "clauses": 24}


class OverviewBoard(Board):
    follows_listing = True

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot, "Overview", "chart")
        self._charts: tuple[Chart, ...] = ()
        self._cards = named(QScrollArea(widgetResizable=True), "Charts")
        self._cards.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._cards.setWidget(panel(row(None, theme.plain_label("Counting…", "muted"), None), "panel"))
        advice = theme.plain_label("Click a bar to list its contracts", "muted")
        self.setLayout(stack(self.heading(None, advice), self._cards, spacing=0))
        self.setFocusProxy(self._cards)

    def read(self, today: date) -> tuple[Chart, ...]:
        return self.snapshot.library.overview(today, self.within)

    def present(self, content: tuple[Chart, ...]) -> None:
        if content == self._charts:
            return
        self._charts = content
        cards = {
            chart.id: chart_card(
                chart, partial(self._drill_down, chart), _FIRST_BARS.get(chart.id, 6), is_upright=chart.id == "expiries"
            )
            for chart in content
        }
        wide, long = cards.pop("expiries"), cards.pop("clauses")
        columns = row(stack(*cards.values(), None, spacing=12), stack(long, None), spacing=12)
        for place in range(columns.count()):
            columns.setStretch(place, 1)
        scrolled = self._cards.verticalScrollBar().value()
        show_in(self._cards, panel(stack(wide, columns, margins=(16, 16), spacing=12), "panel"), self._cards)
        self._cards.verticalScrollBar().setValue(scrolled)

    def _drill_down(self, chart: Chart, bar: Bar) -> None:
        self.drilldown_requested.emit(Drilldown(f"{chart.title}: {bar.label}", bar.ids, bar.field_id))
