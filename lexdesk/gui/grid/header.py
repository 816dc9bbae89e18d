"""Column headings: a click sorts, and the funnel filters."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from lexdesk.gui import theme
from lexdesk.gui.grid.columns import PAGES
from lexdesk.gui.grid.model import GridModel
from lexdesk.gui.grid.painting import GAP, MARK, PADDING, draw_mark


class Header(QHeaderView):
    filter_requested = Signal(int)

    def __init__(self, model: GridModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._model = model
        self._hovered = -1
        self._pressed_funnel = -1
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(64)
        self.setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().lineSpacing() + 14)

    def paintSection(self, painter: QPainter, box: QRect, number: int) -> None:
        colours, column, order = theme.colours(), self._model.columns[number], self._model.order
        is_sorted, is_filtered = order is not None and order.column == column, column in self._model.filters
        painter.fillRect(box, QColor(colours.hover if number == self._hovered else colours.surface))
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, QColor(colours.strong_border))
        inset = 0 if number == 0 else PADDING
        painter.fillRect(box.right(), box.top() + inset, 1, box.height() - 2 * inset, QColor(colours.border))
        area = box.adjusted(PADDING, 0, -GAP - MARK, -1)
        marks = [
            *([("down" if order.descending else "up")] if order and is_sorted else []),
            *(["filtered" if is_filtered else "filter"] if is_filtered or self._offers_filter(number) else []),
        ]
        top = box.center().y() - MARK * len(marks) // 2
        for place, name in enumerate(marks):
            draw_mark(painter, QRect(area.right() + 1, top + place * MARK, MARK, MARK), theme.icon(name))
        font = QFont(self.font())
        font.setWeight(QFont.Weight.Medium)
        painter.setFont(font)
        painter.setPen(QColor(colours.text if is_sorted or is_filtered else colours.muted))
        fitted = painter.fontMetrics().elidedText(column.label, Qt.TextElideMode.ElideRight, int(area.width() * 1.8))
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, fitted)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.logicalIndexAt(event.position().toPoint()))
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() is Qt.MouseButton.LeftButton
        self._pressed_funnel = self._funnel_at(event.position().toPoint()) if is_left else -1
        if self._pressed_funnel < 0:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_funnel < 0:
            super().mouseReleaseEvent(event)
        else:
            self.filter_requested.emit(self._pressed_funnel)

    def _offers_filter(self, number: int) -> bool:
        return number == self._hovered and self._model.columns[number] is not PAGES

    def _funnel_at(self, point: QPoint) -> int:
        number = self.logicalIndexAt(point)
        if number < 0 or self._model.columns[number] is PAGES:
            return -1
        from_right = self.sectionViewportPosition(number) + self.sectionSize(number) - point.x()
        return number if GAP <= from_right <= MARK + 2 * GAP else -1

    def _hover(self, number: int) -> None:
        if number != self._hovered:
            self._hovered = number
            self.viewport().update()
