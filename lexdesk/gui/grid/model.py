"""Which contracts are listed, in what order, and under which columns."""

from collections import Counter
from collections.abc import Iterable, Set
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from lexdesk.core import display
from lexdesk.core.records import Cell, Contract, FileState
from lexdesk.gui import theme
from lexdesk.gui.grid.columns import FOLDER, NAME, PAGES, Column, columns_for
from lexdesk.gui.grid.filters import ColumnFilter, tags_of
from lexdesk.gui.grid.sorting import Sort, Sorter
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.widgets.item_views import ROOT, Index

TOOLTIP_LENGTH = 700
UNANSWERED = (FileState.WAITING, FileState.LOCKED, FileState.FAILED)


def remarks_on(cell: Cell) -> list[str]:
    lapse = (
        ["To be checked again: the text or answer behind it has changed, or reviewers disagree."] if cell.lapsed else []
    )
    return [*lapse, f"Your note: {cell.note}"] if cell.note else lapse


class GridModel(QAbstractTableModel):
    """It sorts and filters plain lists of ids itself: a proxy model would call into Python for every comparison."""

    rearranging = Signal()  # rows or columns are about to mean other contracts or fields
    rearranged = Signal()
    updated = Signal()

    def __init__(self, snapshot: Snapshot, parent: QObject) -> None:
        super().__init__(parent)
        self.snapshot = snapshot
        self.columns = [NAME]
        self.rows: list[int] = []
        self.candidates: list[int] = []  # the rows before any column's filter
        self.filters: dict[Column, ColumnFilter] = {}
        self.order: Sort | None = None  # None is by rank in a search, and otherwise by name
        self.within: Set[int] | None = None
        self._ranked: list[int] | None = None
        self._amendments: Counter[int] = Counter()  # by agreement
        self._sorter = Sorter(snapshot)
        snapshot.column_arrived.connect(self._take_column)
        snapshot.fields_changed.connect(self.show_columns)

    @property
    def field_ids(self) -> list[str]:
        return [column.id for column in self.columns if column.field]

    def set_columns(self, ids: Iterable[str]) -> None:
        """Hiding a column drops its filter and sort, so that no hidden column affects the list."""
        self.rearranging.emit()
        self.beginResetModel()
        self.columns = columns_for(ids, self.snapshot.fields, counterparty=bool(self.snapshot.own))
        self.endResetModel()
        self.rearranged.emit()
        self.snapshot.keep_columns(self.field_ids)
        self.filters = {column: kept for column, kept in self.filters.items() if column in self.columns}
        self.set_order(self.order if self.order and self.order.column in self.columns else None)

    def show_columns(self, ids: Iterable[str]) -> None:
        """Adds any of these columns that are not yet shown, right after the name."""
        shown = [column.id for column in self.columns]
        self.set_columns([*(one for one in ids if one not in shown), *shown])

    def move_column(self, source: int, target: int) -> None:
        ids = [column.id for column in self.columns]
        ids.insert(target, ids.pop(source))
        self.set_columns(ids)

    def set_order(self, order: Sort | None) -> None:
        self.order = order
        self._arrange()

    def set_filter(self, column: Column, wanted: ColumnFilter) -> None:
        self.filters = {key: kept for key, kept in (self.filters | {column: wanted}).items() if kept}
        self._arrange()

    def clear_filters(self) -> None:
        self.filters = {}
        self._arrange()

    def narrow(self, within: Set[int] | None, ranked: list[int] | None) -> None:
        """Limits the rows to a part of the library and to the results of a search. None sets no limit."""
        self.within, self._ranked = within, ranked
        self._arrange()

    def forget(self, ids: set[int] | None) -> None:
        """Drops what is cached for contracts that have changed. Call `narrow` afterwards."""
        self._sorter.forget(ids)

    def everything(self) -> list[int]:
        """The whole library, in the order in which it would be listed."""
        usual = self._sorter.usual()
        return self._sorter.sorted(usual, self.order) if self.order else usual

    def contract(self, row: int) -> Contract | None:
        """None if the contract has been removed from the snapshot and its row has not yet gone."""
        return self.snapshot.contracts.get(self.rows[row])

    def cell(self, row: int, column: int) -> Cell | None:
        return self.snapshot.cell(self.rows[row], self.columns[column].id)

    def text(self, contract: Contract, column: Column) -> str:
        if column is NAME:
            return self.snapshot.name_of(contract)
        if column is FOLDER:
            return self.snapshot.folders[contract.id][-1]
        if column is PAGES:
            return str(contract.pages or "")
        cell = self.snapshot.cell(contract.id, column.id)
        return display.qualified(column.field, cell) if cell and column.field else ""

    def second_line(self, contract: Contract) -> str:
        """The file's name, unless that is the row's title already, and the amendments that the row includes."""
        count = self._amendments[contract.id]
        words = (
            contract.source.name if contract.id in self.snapshot.names else "",
            count and display.count_of(count, "amendment"),
        )
        return " + ".join(one for one in words if one)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if (contract := self.contract(index.row())) is None:
            return None
        column = self.columns[index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return self.text(contract, column)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return ", ".join(self._spoken(contract, column))
        if role == Qt.ItemDataRole.ToolTipRole:
            return theme.plain_tooltip(*self._explained(contract, column))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation is not Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == Qt.ItemDataRole.ToolTipRole and column.field:
            return theme.plain_tooltip(f"{column.label}: {column.field.question}")
        return column.label if role == Qt.ItemDataRole.DisplayRole else None

    def _spoken(self, contract: Contract, column: Column) -> list[str]:
        if contract.state in UNANSWERED and not column.is_own:
            return [self.text(contract, column) or contract.message, display.STATE_WORDS[contract.state]]
        cell = self.snapshot.cell(contract.id, column.id)
        remarks = (
            [display.status_words(column.field, cell)] if cell and column.field else tags_of(contract, self.snapshot)
        )
        second = [self.second_line(contract)] if column is NAME else []
        return list(dict.fromkeys(filter(None, [self.text(contract, column), *second, *remarks])))

    def _explained(self, contract: Contract, column: Column) -> list[str]:
        cell = self.snapshot.cell(contract.id, column.id)
        if cell is None:
            name = self.snapshot.names.get(contract.id, "")
            return [name, str(contract.source), contract.message, *(caution.message for caution in contract.cautions)]
        if column.is_own:
            return [self.text(contract, column) or "Type or paste to fill it in."]
        quotation = self.snapshot.library.quotation(*self.snapshot.clause_behind(contract.id, column.id))
        if len(quotation) > TOOLTIP_LENGTH:
            quotation = f"{quotation[:TOOLTIP_LENGTH]}… (continues)"
        heading = " · ".join(self._spoken(contract, column))
        return [heading, quotation and f"“{quotation}”", *remarks_on(cell)]

    def _take_column(self, field_id: str) -> None:
        self._sorter.forget_column(field_id)
        self._arrange()

    def _arrange(self) -> None:
        contracts = self.snapshot.contracts
        rows = self._sorter.usual() if self._ranked is None else [one for one in self._ranked if one in contracts]
        if self.within is not None:
            rows = [one for one in rows if one in self.within]
        heads = self.snapshot.agreements
        self._amendments = Counter(
            head for one, head in heads.items() if one in contracts and not contracts[one].duplicate_of
        )
        if heads:
            rows = _under_agreements(rows, heads, is_ranked=self._ranked is not None)
        self.candidates = rows
        for column, wanted in self.filters.items():
            rows = wanted.apply(self.snapshot, column, rows)
        if self.order is not None:
            rows = self._sorter.sorted(rows, self.order)
        if rows != self.rows:
            self.rearranging.emit()
            self._replace_rows(rows)
            self.rearranged.emit()
        if rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(self.columns) - 1))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self.columns) - 1)
        self.updated.emit()

    def _replace_rows(self, rows: list[int]) -> None:
        """Avoids a model reset, which would scroll to the top each time an import finishes a file."""
        before, after = len(self.rows), len(rows)
        if after > before:
            self.beginInsertRows(ROOT, before, after - 1)
        elif after < before:
            self.beginRemoveRows(ROOT, after, before - 1)
        self.rows = rows
        if after > before:
            self.endInsertRows()
        elif after < before:
            self.endRemoveRows()


def _under_agreements(rows: list[int], heads: dict[int, int], *, is_ranked: bool) -> list[int]:
    """An agreement keeps its own place, unless its amendment is the better match or the only one listed."""
    listed = set() if is_ranked else set(rows)
    return list(dict.fromkeys(heads.get(one, one) for one in rows if heads.get(one) not in listed))
