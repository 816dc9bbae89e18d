"""All of an answer's passages at a glance, so that a negative can be checked without stepping through them."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lexdesk.core.analysis import Analysis
from lexdesk.core.quoting import Candidate
from lexdesk.gui import parts, theme
from lexdesk.gui.reader.status_list import Index, write

_OPENING = Qt.ItemDataRole.AccessibleDescriptionRole


class _PassagePainter(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 3 * option.fontMetrics.height() + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, room = theme.colours(), option.rect.adjusted(10, 5, -8, -5)
        painter.save()
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            is_selected = option.state & QStyle.StateFlag.State_Selected
            painter.setBrush(QColor(colours.selection if is_selected else colours.hover))
            painter.drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 6, 6)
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
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Passages")
        self.setItemDelegate(_PassagePainter(self))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys for the next and previous passage serve it
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_passages(self, analysis: Analysis, candidates: Sequence[Candidate]) -> None:
        self.clear()
        for spans, bearing in candidates:
            text = analysis.document.text_of(spans)
            item = QListWidgetItem(f"{bearing} · {analysis.cite(spans)}", self)
            item.setData(_OPENING, text[:400])
            item.setToolTip(theme.plain_tooltip(text))

    def fit_within(self, height: int) -> None:
        """Whole rows only. Hidden where there is one passage, or no room for two."""
        row = max(self.sizeHintForRow(0), 1)
        rows = min(self.count(), height // row)
        self.setFixedHeight(max(rows, 0) * row)
        self.setVisible(rows > 1)
