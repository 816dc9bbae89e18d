"""The reader's screen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from lexdesk.core.document import Span

if TYPE_CHECKING:
    from lexdesk.library import Library


class ReaderView(QWidget):
    closed = Signal()
    changed = Signal(list)
    similar_requested = Signal(int, object)

    def __init__(self, library: Library, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._library = library
        self._title = QLabel(textFormat=Qt.TextFormat.PlainText)
        QVBoxLayout(self).addWidget(self._title)
        back = QAction("Back to Library", self)
        back.triggered.connect(self.closed)
        self.addAction(back)

    def refresh(self, contract_ids: Sequence[int]) -> None:
        self.update()

    def open(self, contract_id: int, spans: Sequence[Span] | None = None, field_id: str | None = None) -> None:
        self._title.setText(self._library.contract(contract_id).source.name)
