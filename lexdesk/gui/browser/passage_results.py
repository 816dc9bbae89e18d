"""Search results as passages under their contracts. They are fetched a screenful at a time, as the list scrolls."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lexdesk.core.records import Contract, Hit
from lexdesk.gui import theme
from lexdesk.gui.grid.filters import tags_of
from lexdesk.gui.grid.painting import LINE_LETTERS, contract_icon, draw_line, draw_mark, draw_tags
from lexdesk.gui.parts import action, resized
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.widgets.item_views import ROOT, Index, scroll_down_only
from lexdesk.gui.worker import Worker

BATCH = 2  # contracts; the list asks for more until it is full, so the first passages come soon
MARGIN = 20
CITATION_LETTERS = 25


class ResultLine(NamedTuple):
    """A contract's heading, or one passage under it."""

    contract: Contract
    hit: Hit | None = None


class PassageModel(QAbstractListModel):
    def __init__(self, snapshot: Snapshot, parent: QObject) -> None:
        super().__init__(parent)
        self.results: list[ResultLine] = []
        self._snapshot = snapshot
        self._subject: object = None
        self._ids: list[int] = []
        self._fetched = 0
        self._hits_of: Callable[[int], list[Hit]] = lambda _: []
        self._worker = Worker(self)

    def show(self, subject: object, ids: list[int], hits_of: Callable[[int], list[Hit]]) -> None:
        """The current results stay until the new ones are ready, and are kept if those are the same."""
        if subject != self._subject or ids[: self._fetched] != self._ids[: self._fetched] or not self._fetched:
            self._fetched = 0
        self._subject, self._ids, self._hits_of = subject, ids, hits_of
        if not self._fetched or self._worker.is_busy or self._fetched < min(BATCH, len(ids)):
            self._fetch()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.results)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        contract, hit = self.results[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{hit.citation}: {hit.snippet}" if hit else contract.source.name
        return None

    def canFetchMore(self, parent: Index) -> bool:
        return self._fetched < len(self._ids) and not self._worker.is_busy

    def fetchMore(self, parent: Index) -> None:
        self._fetch()

    def _fetch(self) -> None:
        ids, hits_of = self._ids[self._fetched : self._fetched + BATCH], self._hits_of
        contracts = [self._snapshot.contracts[one] for one in ids]
        self._worker.run_instead(
            lambda: [ResultLine(contract, hit) for contract in contracts for hit in (None, *hits_of(contract.id))],
            lambda results: self._take(results, len(ids)),
        )

    def _take(self, results: list[ResultLine], fetched: int) -> None:
        is_first, self._fetched = not self._fetched, self._fetched + fetched
        if is_first:
            self.beginResetModel()
            self.results = results
            self.endResetModel()
        elif results:
            self.beginInsertRows(ROOT, len(self.results), len(self.results) + len(results) - 1)
            self.results += results
            self.endInsertRows()


class SearchResults(QListView):
    open_requested = Signal(int, object)  # a contract, and spans or None

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self.setAccessibleName("Search results")
        self.snapshot, self.passages = snapshot, PassageModel(snapshot, self)
        self.setModel(self.passages)
        self.setItemDelegate(_ResultPainter(self))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        scroll_down_only(self)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._open)
        self.passages.modelReset.connect(self._go_to_first)
        action(self, "Open", lambda: self._open(self.currentIndex()), "Return", "Enter")

    def _go_to_first(self) -> None:
        results = self.passages.results
        self.setCurrentIndex(self.passages.index(1 if len(results) > 1 and results[1].hit else 0))
        self.scrollToTop()

    def _open(self, index: Index) -> None:
        if index.isValid():
            results = self.passages.results[index.row() : index.row() + 2]
            hit = results[0].hit or results[-1].hit  # a heading opens at its best passage
            self.open_requested.emit(results[0].contract.id, hit.spans if hit else None)


class _ResultPainter(QStyledItemDelegate):
    def __init__(self, view: SearchResults) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        hit = self._view.passages.results[index.row()].hit
        if hit is None:
            return QSize(0, option.fontMetrics.height() + 24)
        return QSize(0, int(self._lay_out(hit).boundingRect().height()) + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        contract, hit = self._view.passages.results[index.row()]
        colours, box = theme.colours(), option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected and self._view.hasFocus():
            painter.fillRect(box, QColor(colours.selection))
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(box, QColor(colours.hover))
        if hit is None:
            if index.row():
                painter.fillRect(box.left(), box.top(), box.width(), 1, QColor(colours.border))
            painter.setFont(font := resized(option.font, 1, QFont.Weight.DemiBold))
            area = draw_mark(painter, box.adjusted(MARGIN - 4, 4, -MARGIN, 0), contract_icon(contract))
            area = draw_tags(painter, area, tags_of(contract, self._view.snapshot))
            draw_line(painter, area, contract.source.name, colours.text, Qt.TextElideMode.ElideMiddle)
            painter.setFont(option.font)
            area.setLeft(area.left() + QFontMetrics(font).horizontalAdvance(contract.source.name) + 12)
            draw_line(painter, area, contract.source.path.parent.name, colours.muted)
        else:
            left = self._text_left()
            citation = QRect(QPoint(2 * MARGIN - 2, box.top() + 7), QPoint(left - 12, box.bottom() - 4))
            painter.setPen(QColor(colours.muted))
            fitted = option.fontMetrics.elidedText(hit.citation, Qt.TextElideMode.ElideMiddle, citation.width())
            painter.drawText(citation, Qt.TextFlag.TextSingleLine, fitted)
            painter.setPen(QColor(colours.text))
            self._lay_out(hit).draw(painter, QPoint(left, box.top() + 7))
        painter.restore()

    def _text_left(self) -> int:
        return 2 * MARGIN + CITATION_LETTERS * self._view.fontMetrics().horizontalAdvance("x")

    def _lay_out(self, hit: Hit) -> QTextLayout:
        metrics = self._view.fontMetrics()
        room = self._view.viewport().width() - self._text_left() - MARGIN
        layout = QTextLayout(hit.snippet, self._view.font())
        layout.setFormats([_marked(hit.snippet, start, end) for start, end in hit.snippet_matches])
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(min(room, LINE_LETTERS * metrics.horizontalAdvance("x")))
            line.setPosition(QPoint(0, line.lineNumber() * (metrics.height() + 4)))
        layout.endLayout()
        return layout


def _marked(text: str, start: int, end: int) -> QTextLayout.FormatRange:
    """Qt counts in UTF-16 units, and Python in characters."""
    marked, look = QTextLayout.FormatRange(), QTextCharFormat()
    look.setBackground(QColor(theme.colours().match))
    look.setFontWeight(QFont.Weight.Medium)
    marked.start, marked.length = (len(part.encode("utf-16-le")) // 2 for part in (text[:start], text[start:end]))
    marked.format = look
    return marked
