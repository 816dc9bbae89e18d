"""The answers to one question, a row for each contract."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from lexdesk.gui import theme
from lexdesk.questions import Reply, Response

CONTRACT, ANSWER, WHERE, CLAUSE = range(4)
_HEADINGS = ("Contract", "Answer", "Where", "Clause")
_ICONS = {Response.YES: "found", Response.NO: "close", Response.UNSURE: "possible", Response.SILENT: "not_found"}
_LONGEST_SHOWN = 400

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


class Replies(QAbstractTableModel):
    """Rows keep their places while answers arrive."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.titles: Mapping[int, str] = {}
        self.replies: dict[int, Reply] = {}
        self.rows: list[int] = []
        self.wants_value = False
        self._only: Response | None = None

    def start(self, titles: Mapping[int, str], wants_value: bool = False) -> None:
        self.titles, self.replies, self.wants_value = titles, {}, wants_value
        self.show_only(None)

    def show_only(self, response: Response | None) -> None:
        self.beginResetModel()
        self._only = response
        self.rows = [one for one in self.titles if self._is_listed(one)]
        self.endResetModel()

    def take(self, replies: Iterable[Reply]) -> None:
        for reply in replies:
            self.replies[reply.contract_id] = reply
            if self._only is reply.answer and reply.contract_id not in self.rows:
                self.beginInsertRows(_TOP, len(self.rows), len(self.rows))
                self.rows.append(reply.contract_id)
                self.endInsertRows()
        if self.rows:
            self.dataChanged.emit(self.index(0, ANSWER), self.index(len(self.rows) - 1, CLAUSE))

    def tally(self) -> Counter[Response]:
        return Counter(reply.answer for reply in self.replies.values())

    def name_of(self, response: Response) -> str:
        return "Answered" if self.wants_value and response is Response.YES else response.capitalize()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_heading = orientation is Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return _HEADINGS[section] if is_heading else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        contract_id, column = self.rows[index.row()], index.column()
        reply = self.replies.get(contract_id)
        if role == Qt.ItemDataRole.DisplayRole:
            return self.titles[contract_id] if column == CONTRACT else self._words(reply, column) if reply else ""
        if role == Qt.ItemDataRole.DecorationRole and column == ANSWER and reply:
            return theme.icon(_ICONS[reply.answer])
        if role == Qt.ItemDataRole.ForegroundRole and column == WHERE:
            return QColor(theme.colours().muted)
        return None

    def _is_listed(self, contract_id: int) -> bool:
        reply = self.replies.get(contract_id)
        return self._only is None or (reply is not None and reply.answer is self._only)

    def _words(self, reply: Reply, column: int) -> str:
        if column == ANSWER:
            if reply.answer is Response.YES and self.wants_value:
                return reply.value_in_words or "See clause"
            value = f": {reply.value_in_words}" if reply.value_in_words else ""
            return self.name_of(reply.answer) + value + (f" ({reply.speaks_of})" if reply.speaks_of else "")
        if reply.answer is Response.SILENT or not reply.passages:
            return reply.remark if column == CLAUSE else ""
        return reply.passages[0].citation if column == WHERE else reply.passages[0].text[:_LONGEST_SHOWN]
