"""A list of answers, each with the mark of its status: one contract's fields, or one field's contracts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from lexdesk.core import display
from lexdesk.core.answer import Status
from lexdesk.core.fields import Field
from lexdesk.core.records import Cell
from lexdesk.gui import parts, theme
from lexdesk.gui.widgets.item_views import ROOT, Index, paint_ground, scroll_down_only, write

Key = TypeVar("Key")
_INSET = 14
_MARK = 24  # the room for a status mark


@dataclass(frozen=True, slots=True)
class StatusRow(Generic[Key]):
    key: Key
    title: str
    field: Field
    cell: Cell

    @property
    def summary(self) -> str:
        return display.qualified(self.field, self.cell)


class _Rows(QAbstractListModel, Generic[Key]):
    """A string among the rows is a heading."""

    rows: Sequence[StatusRow[Key] | str] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_heading = index.isValid() and isinstance(self.rows[index.row()], str)
        return Qt.ItemFlag.NoItemFlags if is_heading else super().flags(index)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.rows[index.row()]
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return (
                row
                if isinstance(row, str)
                else f"{row.title}: {row.summary}, {display.status_words(row.field, row.cell)}"
            )
        if role == Qt.ItemDataRole.ToolTipRole and isinstance(row, StatusRow):
            return theme.plain_tooltip(row.title, "\n".join(row.summary.split("; ")), row.cell.note)
        return None


class _RowPainter(QStyledItemDelegate, Generic[Key]):
    def __init__(self, rows: _Rows[Key], view: QListView, two_lines: bool) -> None:
        super().__init__(view)
        self._model, self._view, self._two_lines = rows, view, two_lines

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row, line = self._model.rows[index.row()], option.fontMetrics.height()
        if isinstance(row, str):
            return QSize(0, line + 14)
        if self._two_lines:
            return QSize(0, 2 * line + 14)
        needed = option.fontMetrics.horizontalAdvance(row.title + row.summary) + 2 * _INSET + 2 * _MARK
        return QSize(0, 2 * line + 9 if row.cell.values and needed > self._view.viewport().width() else line + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colours = self._model.rows[index.row()], theme.colours()
        room = option.rect.adjusted(_INSET, 0, -_INSET + 4, 0)
        painter.save()
        if isinstance(row, str):
            painter.setFont(parts.resized(option.font, 0.88, QFont.Weight.DemiBold))
            write(painter, room.adjusted(0, 8, 0, 0), row, colours.muted)
        else:
            paint_ground(painter, option)
            painter.setFont(option.font)
            self._paint_answer(painter, room, row)
        painter.restore()

    def _paint_answer(self, painter: QPainter, room: QRect, row: StatusRow[Key]) -> None:
        colours, cell, line = theme.colours(), row.cell, painter.fontMetrics().height()
        is_wrapped = not self._two_lines and room.height() > 2 * line
        middle = room.top() + (line - 8) // 2 if is_wrapped else room.center().y() - 7
        theme.answer_icon(row.field, cell).paint(painter, QRect(room.left(), middle, 16, 16))
        room.setLeft(room.left() + _MARK)
        for is_shown, icon in ((cell.note, "note"), (cell.lapsed, "caution")):
            if is_shown:
                theme.icon(icon).paint(painter, QRect(room.right() - 15, middle, 16, 16))
                room.setRight(room.right() - 22)
        is_absent, font = cell.status is Status.NOT_FOUND, QFont(painter.font())
        ink = {Status.FOUND: colours.text, Status.POSSIBLE: colours.possible}.get(cell.status, colours.muted)
        if display.lacks_value(row.field, cell.status, cell.values) and not cell.verdict:
            ink = colours.possible
        if self._two_lines:
            first = QRect(room.left(), room.top() + 6, room.width(), line)
            write(painter, first, row.title, colours.text, elide=Qt.TextElideMode.ElideMiddle)
            painter.setFont(parts.resized(font, 0.9))
            is_plain = cell.verdict is None and not (cell.values and cell.status is Status.POSSIBLE)
            words = (row.summary, "" if is_plain else display.status_words(row.field, cell))
            ink = colours.possible if cell.status is Status.POSSIBLE else colours.muted
            write(painter, first.translated(0, line + 2), " · ".join(filter(None, words)), ink)
            return
        name = QRect(room.left(), room.top() + 4, room.width(), line)
        if cell.values:
            painter.setFont(parts.resized(font, 1, QFont.Weight.Medium))
        width = min(painter.fontMetrics().horizontalAdvance(row.summary) + 2, room.width())
        if is_wrapped:
            write(painter, name.translated(0, line + 1), row.summary, ink)
        else:
            write(painter, name, row.summary, ink, Qt.AlignmentFlag.AlignRight)
        painter.setFont(font)
        name.setWidth(room.width() if is_wrapped else room.width() - width - 8)
        write(painter, name, row.title, colours.muted if is_absent else colours.text)


class StatusList(QListView, Generic[Key]):
    chosen = Signal()  # the user moved to a row, or clicked the current one again
    sideways = Signal(int)  # Left is -1 and Right is 1
    selection_changed = Signal()

    def __init__(self, name: str, *, two_lines: bool = False) -> None:
        super().__init__()
        self._model: _Rows[Key] = _Rows(self)
        self._is_filling = False
        self.setModel(self._model)
        self.setItemDelegate(_RowPainter(self._model, self, two_lines))
        self.setAccessibleName(name)
        self.setUniformItemSizes(two_lines)
        self.setMouseTracking(True)
        scroll_down_only(self)
        self.selectionModel().currentChanged.connect(self._announce)
        self.selectionModel().selectionChanged.connect(self.selection_changed)
        self.clicked.connect(self._announce)

    @property
    def rows(self) -> list[StatusRow[Key]]:
        return [row for row in self._model.rows if isinstance(row, StatusRow)]

    @property
    def current(self) -> StatusRow[Key] | None:
        index = self.currentIndex()
        row = self._model.rows[index.row()] if index.isValid() else None
        return row if isinstance(row, StatusRow) else None

    @property
    def selected(self) -> list[StatusRow[Key]]:
        ranges = self.selectionModel().selection()
        rows = (row for part in ranges.toList() for row in self._model.rows[part.top() : part.bottom() + 1])
        return [row for row in rows if isinstance(row, StatusRow)]

    def fill(self, rows: Sequence[StatusRow[Key] | str], current: Key | None) -> None:
        """Keeps the scroll position, and does not signal `chosen`."""
        self._is_filling = True
        position = self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(position)
        self.choose(current)
        self._is_filling = False
        self.selection_changed.emit()

    def choose(self, key: Key | None) -> None:
        for number, row in enumerate(self._model.rows):
            if isinstance(row, StatusRow) and row.key == key:
                selection = self.selectionModel()
                selection.setCurrentIndex(self._model.index(number), selection.SelectionFlag.ClearAndSelect)
                self.scrollTo(self._model.index(min(number + 1, len(self._model.rows) - 1)))
                self.scrollTo(self._model.index(max(number - 1, 0)))

    def step(self, direction: int) -> None:
        rows, current = self.rows, self.current
        place = rows.index(current) + direction if current else 0
        if 0 <= place < len(rows):
            self.choose(rows[place].key)

    def _announce(self) -> None:
        if not self._is_filling:
            self.chosen.emit()

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, so a mistyped one must not jump to another row."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.scheduleDelayedItemsLayout()  # a long value takes a line of its own where it has to

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.sideways.emit(-1 if event.key() == Qt.Key.Key_Left else 1)
        else:
            super().keyPressEvent(event)
