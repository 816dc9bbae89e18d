"""A contract's findings and key terms, each in full however narrow the column."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from lexdesk.gui import theme
from lexdesk.gui.parts import resized
from lexdesk.gui.triage.ranked_list import finding_icon, result_colour
from lexdesk.gui.widgets.item_views import Index, paint_ground
from lexdesk.playbook import BriefLine, Finding
from lexdesk.playbook.reports import standing_of

BriefRow = Finding | BriefLine | str  # a string is a heading
_INSET, _MARK = 14, 22
_WRAPPED = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


class _EntryPainter(QStyledItemDelegate):
    def __init__(self, view: "BriefList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        pieces = self._pieces(index.row(), option.font, QRect(0, 0, self._view.viewport().width(), 0))
        return QSize(0, max(box.bottom() for box, *_ in pieces) + 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, pieces = self._view.entries[index.row()], self._pieces(index.row(), option.font, option.rect)
        painter.save()
        if not isinstance(entry, str):
            paint_ground(painter, option)
        if isinstance(entry, Finding):
            finding_icon(entry).paint(painter, QRect(option.rect.left() + _INSET, pieces[0][0].top(), 16, 16))
        for box, text, font, colour in pieces:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(box, _WRAPPED, text)
        painter.restore()

    def _pieces(self, row: int, font: QFont, area: QRect) -> list[tuple[QRect, str, QFont, str]]:
        entry, colours, pieces = self._view.entries[row], theme.colours(), []
        left, right, small = area.left() + _INSET, area.right() - 8, resized(font, 0.88, QFont.Weight.DemiBold)

        def put(start: int, end: int, top: int, text: str, face: QFont, colour: str) -> int:
            height = QFontMetrics(face).boundingRect(QRect(0, 0, end - start, 0), _WRAPPED, text).height()
            pieces.append((QRect(start, top, end - start, height), text, face, colour))
            return top + height + 1

        if isinstance(entry, str):
            put(left, right, area.top() + 11, entry, small, colours.muted)
        elif isinstance(entry, BriefLine):
            middle = left + QFontMetrics(font).horizontalAdvance("Assignment") + 12
            ink = colours.possible if entry.needs_a_look else colours.muted if entry.is_absent else colours.text
            put(left, middle - 6, area.top() + 3, entry.label, font, colours.muted)
            put(middle, right, area.top() + 3, entry.text, font, ink)
        else:
            left += _MARK
            top = put(
                left, right, area.top() + 5, entry.rule.name, resized(font, 1, QFont.Weight.DemiBold), colours.text
            )
            top = put(
                left,
                right,
                top,
                standing_of(entry),
                small,
                result_colour(entry.result) if entry.is_open else colours.found,
            )
            top = put(left, right, top, entry.reason, font, colours.text)
            if aside := entry.acceptance or (entry.rule.advice if row == self._view.currentRow() else ""):
                put(left, right, top + 1, aside, font, colours.muted)
        return pieces


class BriefList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[BriefRow] = ()
        self.setAccessibleName("Brief")
        self.setItemDelegate(_EntryPainter(self))
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(self.scheduleDelayedItemsLayout)  # the current finding shows its advice

    @property
    def current(self) -> BriefRow | None:
        return self.entries[self.currentRow()] if self.currentRow() >= 0 else None

    def fill(self, entries: Sequence[BriefRow], row: int) -> None:
        """Keeps the scroll position, and signals nothing."""
        position = self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self.clear()
            self.entries = entries
            for entry in entries:
                item = QListWidgetItem(_spoken(entry), self)
                if isinstance(entry, str):
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
            self.setCurrentRow(row)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(position)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()


def _spoken(entry: BriefRow) -> str:
    if isinstance(entry, Finding):
        return f"{standing_of(entry)}: {entry.rule.name}. {entry.reason}"
    return entry if isinstance(entry, str) else f"{entry.label}: {entry.text}"
