"""Defined terms and cited sections: shown when pointed at, and gone to with one key."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from lexdesk.core.analysis import Analysis
from lexdesk.core.cross_references import Reference, References
from lexdesk.core.quoting import in_paragraphs
from lexdesk.gui import theme

_LONGEST_TIP = 1100  # characters


class LookUp(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._open: tuple[Analysis, References] | None = None
        self._offset_at: dict[QObject, Callable[[QPoint], int | None]] = {}

    def serve(self, view: QAbstractScrollArea, offset_at: Callable[[QPoint], int | None]) -> None:
        """`offset_at` gives the place in the contract's text that is under a point of the viewport."""
        self._offset_at[view.viewport()] = offset_at
        view.viewport().installEventFilter(self)

    def turn_to(self, analysis: Analysis | None) -> None:
        self._open = (analysis, References(analysis)) if analysis else None

    def at(self, offset: int | None) -> Reference | None:
        return self._open[1].at(offset) if self._open and offset is not None else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is not QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return False
        reference = self.at(self._offset_at[watched](event.pos()))
        if reference is None or self._open is None:
            QToolTip.hideText()
            return True
        analysis = self._open[0]
        text = in_paragraphs(analysis, reference.target)
        if len(text) > _LONGEST_TIP:
            text = f"{text[:_LONGEST_TIP]}… (it goes on)"
        way = f"{analysis.cite(reference.target)} · Select it and press I to go there"
        QToolTip.showText(event.globalPos(), theme.plain_tooltip(text, way))
        return True
