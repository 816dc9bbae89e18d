"""The days ahead as a line, with a dot wherever something falls due. The list under it says the same in words."""

from collections import defaultdict
from datetime import date, timedelta

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from lexdesk.core.display import format_date
from lexdesk.derivation.standing import Due, Renewal
from lexdesk.gui import theme
from lexdesk.gui.boards.renewal_list import MARGIN, due_within
from lexdesk.gui.grid.painting import draw_line
from lexdesk.gui.parts import resized

LANES = ("Notices", "Term ends")
LANE_HEIGHT = 28
RADIUS = 10
MOST_NAMED = 8

Dot = tuple[QPointF, list[tuple[Due, Renewal]]]


class Timeline(QWidget):
    chosen = Signal(int)  # a contract

    def __init__(self) -> None:
        super().__init__(accessibleName="Timeline", mouseTracking=True)
        self._due: list[tuple[Due, Renewal]] = []
        self._today, self._days = date.today(), 1
        self._current: int | None = None
        self.setFixedHeight(len(LANES) * LANE_HEIGHT + self.fontMetrics().height() + 28)

    def plot(self, renewals: list[Renewal], today: date, days: int) -> None:
        self._due = sorted(
            ((due, one) for one in renewals if (due := due_within(one, days))), key=lambda pair: pair[0].day
        )
        self._today, self._days = today, days
        self.update()

    def mark(self, contract_id: int | None) -> None:
        self._current = contract_id
        self.update()

    def dots(self) -> list[Dot]:
        """Those that would overlap are drawn as one, on the earliest of their days."""
        lanes: dict[bool, list[Dot]] = defaultdict(list)
        for due, renewal in self._due:
            lane, x = lanes[due.is_notice], self._x(due.day)
            if not lane or x - lane[-1][0].x() > 2 * RADIUS + 2:
                lane.append((QPointF(x, self._y(int(not due.is_notice))), []))
            lane[-1][1].append((due, renewal))
        return [dot for lane in lanes.values() for dot in lane]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_scale(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(resized(self.font(), 0.82, QFont.Weight.DemiBold))
            for dot in self.dots():
                self._paint_dot(painter, dot)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_over = bool(self._at(event.position()))
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_over else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if members := self._at(event.position()):
            self.chosen.emit(members[0][1].contract_id)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            lines = [f"{format_date(due.day)}: {one.name}" for due, one in self._at(event.pos().toPointF())]
            more = [f"and {len(lines) - MOST_NAMED:,} more"] if len(lines) > MOST_NAMED else []
            QToolTip.showText(event.globalPos(), theme.plain_tooltip("\n".join(lines[:MOST_NAMED] + more)), self)
            return True
        return super().event(event)

    def _at(self, point: QPointF) -> list[tuple[Due, Renewal]]:
        return next((members for at, members in self.dots() if (at - point).manhattanLength() <= 1.5 * RADIUS), [])

    def _x(self, day: date) -> int:
        left = MARGIN + self.fontMetrics().horizontalAdvance("28 May 2028?") + 28
        return left + (self.width() - left - 2 * MARGIN) * (day - self._today).days // self._days

    def _y(self, lane: int) -> int:
        return 10 + lane * LANE_HEIGHT + LANE_HEIGHT // 2

    def _paint_scale(self, painter: QPainter) -> None:
        colours, last = theme.colours(), self._today + timedelta(self._days)
        left, right, foot = self._x(self._today), self._x(last), 10 + len(LANES) * LANE_HEIGHT
        for lane, name in enumerate(LANES):
            draw_line(painter, QRect(MARGIN, self._y(lane) - 12, left, 25), name, colours.muted)
            painter.fillRect(left, self._y(lane), right - left, 1, QColor(colours.strong_border))
        painter.setFont(resized(self.font(), 0.9))
        metrics, ending = painter.fontMetrics(), format_date(last)
        days = (self._today + timedelta(ahead) for ahead in range(1, self._days))
        months = [(day, format_date(day).rsplit(" ", 1)[0]) for day in days if day.day == 1]
        free, end = left, right - metrics.horizontalAdvance(ending)
        painter.setPen(QColor(colours.muted))
        painter.drawText(QPoint(end, foot + metrics.ascent() + 4), ending)
        painter.fillRect(right, 10, 1, foot - 10, QColor(colours.border))
        for day, label in [(self._today, "Today"), *months]:
            x, width = self._x(day), metrics.horizontalAdvance(label)
            painter.fillRect(x, 10, 1, foot - 10, QColor(colours.accent if day == self._today else colours.border))
            if free <= x < end - width - 8:
                painter.drawText(QPoint(x, foot + metrics.ascent() + 4), label)
                free = x + width + 8

    def _paint_dot(self, painter: QPainter, dot: Dot) -> None:
        colours, (at, members) = theme.colours(), dot
        is_notice, radius = members[0][0].is_notice, RADIUS if len(members) > 1 else RADIUS * 0.55
        if any(one.contract_id == self._current for _, one in members):
            painter.setPen(QPen(QColor(colours.accent), 1.5))
            painter.setBrush(QColor(colours.surface))
            painter.drawEllipse(at, radius + 3.5, radius + 3.5)
        painter.setPen(QPen(QColor(colours.accent_fill if is_notice else colours.muted), 1.4))
        painter.setBrush(QColor(colours.accent_fill if is_notice else colours.surface))
        painter.drawEllipse(at, radius, radius)
        if len(members) > 1:
            painter.setPen(QColor("white" if is_notice else colours.text))
            box = QRectF(at.x() - 2 * RADIUS, at.y() - RADIUS, 4 * RADIUS, 2 * RADIUS)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(len(members)))
