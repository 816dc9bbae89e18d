"""What the lists and tables that paint their own rows share."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyleOptionViewItem

from lexdesk.gui import theme

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


def scroll_down_only(view: QListView) -> None:
    view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


def paint_ground(painter: QPainter, option: QStyleOptionViewItem) -> None:
    colours, state = theme.colours(), option.state
    if state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
        is_selected = state & QStyle.StateFlag.State_Selected
        painter.fillRect(option.rect, QColor(colours.selection if is_selected else colours.hover))
    if state & QStyle.StateFlag.State_HasFocus:
        painter.fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), QColor(colours.accent))


def write(
    painter: QPainter,
    rect: QRect,
    text: str,
    colour: str,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
    elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(" ".join(text.split()), elide, rect.width())
    painter.drawText(rect, side | Qt.AlignmentFlag.AlignVCenter, shown)
