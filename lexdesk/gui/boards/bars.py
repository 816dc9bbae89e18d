"""A chart whose bars are buttons, so that the keyboard and screen readers reach them as the mouse does."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QSizePolicy, QWidget

from lexdesk.core.display import count_of
from lexdesk.gui import theme
from lexdesk.gui.grid.painting import draw_line
from lexdesk.gui.parts import button, panel, resized, row, stack
from lexdesk.portfolio.overview import Bar, Chart

_COLUMN_HEIGHT = 150
_LEAST_SCALE = 4


class BarButton(QAbstractButton):
    """A horizontal bar, to the right of its label."""

    def __init__(self, bar: Bar, most: int, is_aside: bool) -> None:
        super().__init__()
        self._label, self._count, self._share = bar.label, f"{len(bar.ids):,}", min(len(bar.ids) / most, 1)
        self._is_aside, self._is_cut = is_aside, len(bar.ids) > most
        self.setText(theme.plain_caption(bar.label))
        self.setAccessibleName(f"{bar.label}: {count_of(len(bar.ids), 'contract')}")
        self.setToolTip(theme.plain_tooltip(self.accessibleName()))
        self.setEnabled(bool(bar.ids))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 9)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent) if self.hasFocus() else Qt.PenStyle.NoPen)
            if self.underMouse() and self.isEnabled():
                painter.setBrush(QColor(colours.hover))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            body = self._paint_words(painter)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.faint if self._is_aside else colours.chart))
            painter.drawRoundedRect(body, 2.5, 2.5)
            if self._is_cut:
                painter.setPen(QPen(QColor(colours.surface), 4))
                painter.drawLine(body.topLeft() + QPoint(-2, 22), body.topRight() + QPoint(3, 12))

    def _paint_words(self, painter: QPainter) -> QRect:
        """Returns where the bar goes."""
        colours, metrics, area = theme.colours(), self.fontMetrics(), self.rect().adjusted(6, 0, -6, 0)
        start = min(area.width() // 2, 32 * metrics.horizontalAdvance("x"))
        draw_line(painter, area.adjusted(0, 0, start - area.width() - 8, 0), self._label, colours.text)
        length = max(3, round(self._share * (area.width() - start - metrics.horizontalAdvance("10,000"))))
        draw_line(painter, area.adjusted(start + length + 6, 0, 6, 0), self._count, colours.muted)
        return QRect(area.left() + start, area.center().y() - 5, length, 12)


class _Column(BarButton):
    """A vertical bar above its label, for charts over time."""

    def sizeHint(self) -> QSize:
        return QSize(0, _COLUMN_HEIGHT)

    def _paint_words(self, painter: QPainter) -> QRect:
        colours, line, centred = theme.colours(), self.fontMetrics().height() + 4, Qt.AlignmentFlag.AlignCenter
        floor = self.height() - line - 4
        tall = max(3, round(self._share * (floor - line - 2))) if self._share else 0
        painter.fillRect(0, floor, self.width(), 1, QColor(colours.strong_border))
        painter.setPen(QColor(colours.text if tall else colours.muted))
        painter.drawText(QRect(0, floor - tall - line, self.width(), line), centred, self._count)
        painter.setFont(resized(self.font(), 0.9))
        painter.setPen(QColor(colours.muted))
        label = painter.fontMetrics().elidedText(self._label, Qt.TextElideMode.ElideRight, self.width())
        painter.drawText(QRect(0, floor + 2, self.width(), line), centred, label)
        width = min(self.width() - 16, 56)
        return QRect((self.width() - width) // 2, floor - tall, width, tall)


def chart_card(chart: Chart, choose: Callable[[Bar], object], first: int, *, is_upright: bool = False) -> QWidget:
    """Bars after the `first` are made on request, as there may be a thousand."""
    # Beside the quarters stand "Ended" and the like, which would dwarf them: those are grey, and cut off.
    asides = {bar.label for bar in chart.bars if is_upright and not bar.label[-1].isdigit()}
    most = max([_LEAST_SCALE, *(len(bar.ids) for bar in chart.bars if bar.label not in asides)])

    def button_for(bar: Bar) -> QWidget:
        made = (_Column if is_upright else BarButton)(bar, most, bar.label in asides)
        made.clicked.connect(lambda: choose(bar))
        return made

    shown, rest = (chart.bars[:first], chart.bars[first:]) if len(chart.bars) > first + 1 else (chart.bars, ())
    title = theme.plain_label(chart.title, "heading")
    title.setIndent(6)
    nothing = theme.plain_label("Nothing to count yet", "muted")
    nothing.setIndent(6)
    bars = (row if is_upright else stack)(*map(button_for, shown), spacing=0) if shown else stack(nothing)
    card = panel(stack(title, bars, margins=(10, 14)), "card")
    if rest:
        more = button(f"Show {len(rest):,} More", lambda: _reveal(list(map(button_for, rest)), bars, more), "link")
        bars.addLayout(row(more, None))
    return card


def _reveal(buttons: Sequence[QWidget], bars: QBoxLayout, link: QWidget) -> None:
    for earlier, one in pairwise([link, *buttons]):
        bars.insertWidget(bars.count() - 1, one)
        QWidget.setTabOrder(earlier, one)
        one.show()
    if link.hasFocus():
        buttons[0].setFocus()
    link.hide()
