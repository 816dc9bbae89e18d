"""The reader's left column, which shows one of its panels at a time."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from lexdesk.gui import parts
from lexdesk.gui.widgets.controls import bar_of


class SideTabs(QWidget):
    def __init__(self, panels: Mapping[str, QWidget]) -> None:
        super().__init__()
        self._stack = QStackedWidget()
        self._tabs = {one: parts.button(name, partial(self.show_tab, one), "segment") for name, one in panels.items()}
        for panel, tab in self._tabs.items():
            tab.setCheckable(True)
            tab.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._stack.addWidget(panel)
        segments = parts.panel(parts.row(*self._tabs.values(), margins=(2, 2), spacing=0), "segments")
        self.setLayout(parts.stack(bar_of(parts.stack(None, segments, None), None, margin=10), self._stack, spacing=0))
        self.show_tab(next(iter(self._tabs)))

    def show_tab(self, shown: QWidget) -> None:
        self._stack.setCurrentWidget(shown)
        for panel, tab in self._tabs.items():
            tab.setChecked(panel is shown)

    def switch(self) -> None:
        self.show_tab(list(self._tabs)[(self._stack.currentIndex() + 1) % len(self._tabs)])
