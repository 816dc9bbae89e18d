"""How a cell is drawn. Each status has a mark of its own shape and its own words, as well as a colour."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QIcon, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from lexdesk.core import display
from lexdesk.core.answer import Status
from lexdesk.core.fields import Field
from lexdesk.core.records import Cell, Contract, FileState
from lexdesk.gui import theme
from lexdesk.gui.grid.filters import tags_of
from lexdesk.gui.grid.model import UNANSWERED, GridModel
from lexdesk.gui.parts import resized
from lexdesk.gui.widgets.item_views import Index

PADDING = 12
MARK = 16
GAP = 6
LINE_LETTERS = 150  # longer lines of running text are hard to read
_HARMLESS_TAGS = frozenset({"Duplicate", "New", "Moved"})
_STATE_ICONS = {
    FileState.WAITING: "waiting",
    FileState.DUPLICATE: "duplicate",
    FileState.LOCKED: "locked",
    FileState.FAILED: "failed",
    FileState.PARTIAL: "caution",
}


def contract_icon(contract: Contract) -> QIcon:
    return theme.icon(_STATE_ICONS.get(contract.state, "contract"))


def draw_mark(painter: QPainter, area: QRect, icon: QIcon) -> QRect:
    """Draws the mark at the left of the area, and returns the rest of the area."""
    icon.paint(painter, QRect(area.left(), area.top() + (area.height() - MARK) // 2, MARK, MARK))
    return area.adjusted(MARK + GAP, 0, 0, 0)


def draw_line(
    painter: QPainter, area: QRect, text: str, colour: str, elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight
) -> None:
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(text, elide, area.width())
    painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, fitted)


def draw_tags(painter: QPainter, area: QRect, tags: list[str]) -> QRect:
    """At the right of the area: the first tag, and how many more there are. Returns what is left of the area."""
    if not tags:
        return area
    colours, font = theme.colours(), resized(painter.font(), 0.87)
    text = tags[0] + (f" +{len(tags) - 1}" if len(tags) > 1 else "")
    metrics = QFontMetrics(font)
    pill = QRect(0, 0, metrics.horizontalAdvance(text) + 2 * GAP, metrics.height() + 4)
    pill.moveCenter(area.center())
    pill.moveRight(area.right())
    is_harmless = _HARMLESS_TAGS.issuperset(tags)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.hover if is_harmless else colours.caution_fill))
    painter.drawRoundedRect(pill, 4, 4)
    painter.setFont(font)
    painter.setPen(QColor(colours.muted if is_harmless else colours.possible))
    painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
    return area.adjusted(0, 0, -pill.width() - GAP, 0)


class CellPainter(QStyledItemDelegate):
    def __init__(self, model: GridModel, grid: QTableView) -> None:
        super().__init__(grid)
        self._model = model
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, number = index.row(), index.column()
        if (contract := self._model.contract(row)) is None:
            return
        colours, box = theme.colours(), option.rect
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.fillRect(box, QColor(colours.selection if is_selected else colours.surface))
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, QColor(colours.border))
        area = box.adjusted(PADDING, 0, -GAP, -1)
        text = self._model.text(contract, self._model.columns[number])
        if number == 0:
            painter.fillRect(box.right(), box.top(), 1, box.height(), QColor(colours.border))
            area = draw_mark(painter, area.adjusted(0, 0, -2, 0), contract_icon(contract))
            area = draw_tags(painter, area, tags_of(contract, self._model.snapshot))
            colour = colours.muted if contract.state is FileState.WAITING else colours.text
            _paint_name(painter, area, text, self._model.second_line(contract), colour)
        elif self._model.columns[number].is_own:
            _paint_own(painter, area, self._model.cell(row, number), text)
        elif contract.state in UNANSWERED:
            self._paint_cause(painter, box, contract)
        elif (cell := self._model.cell(row, number)) and (field := self._model.columns[number].field):
            _paint_answer(painter, area, field, cell, text)
        else:
            draw_line(painter, area, text, colours.muted)
        if self._grid.hasFocus() and index == self._grid.currentIndex():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent))
            painter.drawRoundedRect(QRectF(box).adjusted(1.5, 1.5, -1.5, -2.5), 4, 4)
        painter.restore()

    def _paint_cause(self, painter: QPainter, box: QRect, contract: Contract) -> None:
        """Paints this cell's part of a message that runs across all the cells of the row."""
        colours = theme.colours()
        line = QRect(box)
        first = next(at for at, column in enumerate(self._model.columns) if at and not column.is_own)
        line.setLeft(max(self._grid.columnWidth(0), self._grid.columnViewportPosition(first)) + PADDING)
        line.setRight(min(self._grid.viewport().width(), self._grid.horizontalHeader().length()) - PADDING)
        painter.setClipRect(box)
        text = contract.message or display.STATE_WORDS[contract.state]
        draw_line(painter, line, text, colours.danger if contract.state is FileState.FAILED else colours.muted)


def _paint_name(painter: QPainter, area: QRect, name: str, second: str, colour: str) -> None:
    if not second:
        draw_line(painter, area, name, colour, Qt.TextElideMode.ElideMiddle)
        return
    line = QRect(area.left(), area.top() + 4, area.width(), painter.fontMetrics().height())
    draw_line(painter, line, name, colour)
    painter.setFont(resized(painter.font(), 0.87))
    draw_line(painter, line.translated(0, line.height()), second, theme.colours().muted, Qt.TextElideMode.ElideMiddle)


def _paint_own(painter: QPainter, area: QRect, cell: Cell | None, text: str) -> None:
    is_disputed = cell is not None and cell.status is Status.POSSIBLE
    area = draw_mark(painter, area, theme.icon("caution")) if is_disputed else area
    draw_line(painter, area, text, theme.colours().possible if is_disputed else theme.colours().text)


def _paint_answer(painter: QPainter, area: QRect, field: Field, cell: Cell, text: str) -> None:
    colours = theme.colours()
    area = draw_mark(painter, area, theme.answer_icon(field, cell))
    if cell.note or cell.lapsed:
        corner = area.adjusted(area.width() - MARK, 0, 0, 0)
        draw_mark(painter, corner, theme.icon("caution" if cell.lapsed else "note"))
        area.setRight(corner.left() - 2)
    if cell.status is Status.POSSIBLE or (display.lacks_value(field, cell.status, cell.values) and not cell.verdict):
        draw_line(painter, area, f"{text}?" if cell.values else text, colours.possible)
    else:
        draw_line(painter, area, text, colours.text if cell.status is Status.FOUND or cell.verdict else colours.muted)
