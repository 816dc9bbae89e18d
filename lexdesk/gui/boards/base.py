"""What the boards share: each is worked out off the GUI thread, and only while someone looks at it."""

import time
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lexdesk.gui import theme
from lexdesk.gui.parts import LayoutItem, MenuEntry, panel, row, tool_button
from lexdesk.gui.snapshot import CLOCK_MS, Snapshot
from lexdesk.gui.worker import Worker

_CHEAP_SECONDS = 0.2
_REST_FACTOR = 8
_HEADING_HEIGHT = 52
_CHIP_WIDTH = 240


class Drilldown(NamedTuple):
    """Contracts to list, and the field whose column shows why."""

    title: str
    ids: frozenset[int]
    field_id: str = ""


class Board(QWidget):
    open_requested = Signal(int, object)  # a contract, and a field's id or None
    drilldown_requested = Signal(object)  # a Drilldown
    widening_requested = Signal()
    follows_listing = False  # whether it keeps to the chosen folder and search
    follows_just_added = False

    def __init__(self, snapshot: Snapshot, title: str, icon: str) -> None:
        super().__init__(accessibleName=title)
        theme.with_role(self, "surface")
        self.snapshot, self.title, self.icon = snapshot, title, icon
        self.today = date.today()
        self.within: set[int] | None = None
        self.chip = theme.with_role(tool_button("", "close", self.widening_requested.emit), "chip")
        self._is_stale = True
        self._reader = Worker(self)
        snapshot.changed.connect(self._follow_library)
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._catch_up)
        clock = QTimer(self, interval=CLOCK_MS)
        clock.timeout.connect(self._catch_up)
        clock.start()

    def read(self, today: date) -> Any:
        """Called off the GUI thread."""
        raise NotImplementedError

    def present(self, content: Any) -> None:
        """Shows what `read` returned."""
        raise NotImplementedError

    def narrow(self, ids: set[int] | None, words: str) -> None:
        """Limits the board to some contracts, which `words` describe. None shows the whole library."""
        if not self.follows_listing:
            return
        fitted = self.fontMetrics().elidedText(f"Only {words}", Qt.TextElideMode.ElideRight, _CHIP_WIDTH)
        self.chip.setText(theme.plain_caption(fitted))
        self.chip.setToolTip(theme.plain_tooltip(f"Only {words}. Click to show the whole library."))
        self.chip.setVisible(ids is not None)
        if ids != self.within:
            self.within = ids
            self._rest.stop()
            self._follow_library()

    def tour(self, contract_id: int) -> list[int]:
        """The contracts that the reader steps through when this one is opened."""
        return [contract_id]

    def menus(self) -> dict[str, Sequence[MenuEntry]]:
        return {}

    def heading(self, *parts: LayoutItem) -> QWidget:
        self.chip.hide()
        bar = panel(row(theme.plain_label(self.title, "title"), 12, self.chip, *parts, margins=(16, 0)), "bar")
        bar.setFixedHeight(_HEADING_HEIGHT)
        return bar

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _follow_library(self) -> None:
        self._is_stale = True
        self._catch_up()

    def _catch_up(self) -> None:
        today = date.today()
        is_free = self.isVisible() and not self._reader.is_busy and not self._rest.isActive()
        if is_free and (self._is_stale or today != self.today):
            self._is_stale, self.today = False, today
            self._reader.run(lambda: self._timed_read(today), lambda result: self._take(*result))

    def _timed_read(self, today: date) -> tuple[Any, float]:
        began = time.thread_time()
        return self.read(today), time.thread_time() - began

    def _take(self, content: Any, seconds: float) -> None:
        """Shows the result. Recalculation is spaced out while a large library keeps changing, as in an import."""
        self.present(content)
        if self._is_stale and seconds > _CHEAP_SECONDS:
            self._rest.start(round(1000 * _REST_FACTOR * seconds))
        self._catch_up()
