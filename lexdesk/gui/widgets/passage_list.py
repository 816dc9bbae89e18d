"""Passages at a glance: each is a heading and its first two lines."""

from collections.abc import Iterable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from lexdesk.gui import parts, theme
from lexdesk.gui.widgets.item_views import Index, paint_ground, write

_OPENING = Qt.ItemDataRole.AccessibleDescriptionRole


class _PassagePainter(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 3 * option.fontMetrics.height() + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, room = theme.colours(), option.rect.adjusted(14, 6, -10, -6)
        painter.save()
        paint_ground(painter, option)
        line = QRect(room.topLeft(), QSize(room.width(), room.height() // 3))
        painter.setFont(parts.resized(option.font, 0.9, QFont.Weight.DemiBold))
        write(painter, line, index.data(), colours.muted)
        painter.setFont(parts.resized(option.font, 0.92))
        text: str = index.data(_OPENING)
        fitting = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        first = text if fitting == text else fitting[:-1].rsplit(" ", 1)[0]
        write(painter, line.translated(0, line.height()), first, colours.text)
        write(painter, line.translated(0, 2 * line.height()), text[len(first) :], colours.text)
        painter.restore()


class PassageList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setItemDelegate(_PassagePainter(self))
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_passages(self, passages: Iterable[tuple[str, str]]) -> None:
        self.clear()
        for heading, text in passages:
            item = QListWidgetItem(heading, self)
            item.setData(_OPENING, text[:400])
            item.setToolTip(theme.plain_tooltip(text[:1500]))

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def fit_within(self, height: int) -> None:
        """Whole rows only. Hidden where there is one passage, or no room for two."""
        row = max(self.sizeHintForRow(0), 1)
        rows = min(self.count(), height // row)
        self.setFixedHeight(max(rows, 0) * row + 1)
        self.setVisible(rows > 1)
