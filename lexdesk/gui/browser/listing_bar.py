"""The line above the grid: what is listed, what narrows it, and the ways to change how it is shown."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QToolButton, QWidget

from lexdesk.gui import theme
from lexdesk.gui.parts import ElidedLabel, panel, row, tool_button

CHIP_WIDTH = 300


class ListingBar(QWidget):
    def __init__(self, *tools: QWidget) -> None:
        super().__init__()
        theme.with_role(self, "bar")
        self.title, self.count = ElidedLabel("heading"), theme.plain_label(role="muted")
        self.selected = theme.plain_label(role="muted")
        self.title.setMaximumWidth(CHIP_WIDTH)
        self.chips: list[QToolButton] = []
        self._chip_row = row(spacing=6)
        self._chip_texts: list[str] = []
        # However many filters there are, they scroll rather than widen the window.
        chip_area = QScrollArea(widgetResizable=True)
        chip_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        chip_area.setWidget(panel(row(self._chip_row, None), "surface"))
        chip_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        chip_area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        chip_area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        chip_area.setFixedHeight(self.fontMetrics().height() + 14)
        layout = row(self.title, 6, self.count, 8, chip_area, self.selected, 8, *tools, margins=(12, 5), spacing=2)
        layout.setStretchFactor(chip_area, 1)
        self.setLayout(layout)

    def show_chips(self, chips: Mapping[str, Callable[[], object]]) -> None:
        """Each names something that narrows the list, and a click takes that away."""
        if list(chips) == self._chip_texts:
            return
        self._chip_texts = list(chips)
        for old in self.chips:
            old.hide()
            old.deleteLater()
        self.chips = []
        for text, remove in chips.items():
            fitted = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, CHIP_WIDTH)
            chip = theme.with_role(tool_button(theme.plain_caption(fitted), "close", remove), "chip")
            chip.setAccessibleName(f"Remove filter {text}")
            chip.setToolTip(theme.plain_tooltip(text))
            self._chip_row.addWidget(chip)
            self.chips.append(chip)
