"""The contracts that share a wording, each with its whole clause, where an exception may follow."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from lexdesk.core.display import count_of
from lexdesk.gui import parts, theme
from lexdesk.gui.widgets.clause_text import ClauseText
from lexdesk.gui.widgets.controls import action_button, bar_of, column_of, command, row_of
from lexdesk.library import Library


class WordingContracts(QWidget):
    open_requested = Signal(int, object)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._ids: list[int] = []
        self._field_id = ""
        self._count, self.citation = theme.plain_label(role="heading"), parts.ElidedLabel("muted")
        self.contracts = QListWidget()
        self.contracts.setAccessibleName("Contracts with this wording")
        self.contracts.setUniformItemSizes(True)
        self.contracts.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.contracts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contracts.setStyleSheet("QListView::item { padding-left: 11px; }")
        self.clause = ClauseText()
        self.open_action = command(self, "Open in Reader", ["O"], self._open, "contract")
        heading = theme.plain_label("Whole clause", "heading")
        clause_bar = bar_of(heading, 6, self.citation, None, action_button(self.open_action, "Open"))
        columns = [
            (column_of(bar_of(self._count), self.contracts), 500, 1),
            (column_of(clause_bar, row_of(self.clause, role="surface", margins=(13, 8))), 500, 1),
        ]
        self.setLayout(parts.stack(parts.remembered_splitter("wordings/holders", Qt.Orientation.Horizontal, columns)))
        self.contracts.currentRowChanged.connect(self._show_clause)
        self.contracts.activated.connect(self._open)

    def show_contracts(self, field_id: str, titles: Mapping[int, str]) -> None:
        self.contracts.clear()
        self._field_id, self._ids = field_id, list(titles)
        self._count.setText(f"In {count_of(len(titles), 'contract')}" if titles else "")
        self.contracts.addItems(list(titles.values()))
        self.contracts.setCurrentRow(0)
        self.open_action.setEnabled(bool(titles))

    def _show_clause(self, row: int) -> None:
        analysis = self._library.analysis(self._ids[row]) if row >= 0 else None
        answer = analysis.answers.get(self._field_id) if analysis else None
        if analysis and answer and answer.evidence:
            spans = answer.evidence[0].spans
            self.citation.setText(analysis.cite(spans))
            self.clause.show_clause(analysis, analysis.clause_around(spans), spans, is_near_miss=False)
        else:
            self.citation.clear()
            self.clause.show_nothing("")

    def _open(self) -> None:
        if (row := self.contracts.currentRow()) >= 0:
            self.open_requested.emit(self._ids[row], self._field_id)
