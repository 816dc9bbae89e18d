"""The table. The contract's name stays in view, and the selection stays with its contracts as rows move."""

from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from lexdesk.gui.grid.columns import NAME, Column
from lexdesk.gui.grid.header import Header
from lexdesk.gui.grid.model import GridModel
from lexdesk.gui.grid.painting import CellPainter
from lexdesk.gui.grid.sorting import Sort
from lexdesk.gui.widgets.item_views import Index

_Selecting = QItemSelectionModel.SelectionFlag


class Grid(QTableView):
    moved = Signal()  # to another cell or selection
    open_requested = Signal()
    typed = Signal(str)  # into one of the user's own columns
    filter_requested = Signal(object)  # a Column
    menu_requested = Signal(QPoint)
    column_menu_requested = Signal(QPoint)

    def __init__(self, model: GridModel) -> None:
        super().__init__()
        self.listing = model
        self.widths: dict[str, int] = {}  # those that the user set
        self._held: tuple[set[int], int | None, Column] | None = None
        self._is_fitting = False
        # A second view of the first column lies over this one, and doesn't scroll sideways.
        self._names = QTableView(self)
        for view in (self, self._names):
            self._dress(view)
        self._names.raise_()
        own_selection = self._names.selectionModel()
        self._names.setSelectionModel(self.selectionModel())
        own_selection.deleteLater()
        self._names.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._names.setAccessibleName("Contract names")
        self._names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._names.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._names.pressed.connect(lambda: self.setFocus())
        self._names.verticalScrollBar().valueChanged.connect(self.verticalScrollBar().setValue)
        self.verticalScrollBar().valueChanged.connect(self._names.verticalScrollBar().setValue)
        self.horizontalScrollBar().valueChanged.connect(lambda: self.viewport().update())
        self.horizontalHeader().setSectionsMovable(True)
        self.horizontalHeader().sectionMoved.connect(self._move_column)
        self.setAccessibleName("Contracts")
        self.setTabKeyNavigation(False)
        self.selectionModel().selectionChanged.connect(self._announce_move)
        self.selectionModel().currentChanged.connect(self._announce_move)
        model.rearranging.connect(self._hold_selection)
        model.rearranged.connect(self._restore_selection)
        model.modelReset.connect(self.fit_columns)

    @property
    def current_id(self) -> int | None:
        index = self.currentIndex()
        return self.listing.rows[index.row()] if index.isValid() and self.selectionModel().hasSelection() else None

    @property
    def current_column(self) -> Column:
        return self.listing.columns[max(self.currentIndex().column(), 0)]

    def selected_ids(self) -> list[int]:
        spans = self.selectionModel().selection().toList()
        rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)}
        return [self.listing.rows[row] for row in sorted(rows)]

    def go_to(self, contract_id: int, column: Column | None = None) -> None:
        if contract_id in self.listing.rows:
            number = self.listing.columns.index(column or self.current_column)
            index = self.listing.index(self.listing.rows.index(contract_id), number)
            self.selectionModel().setCurrentIndex(index, _Selecting.ClearAndSelect | _Selecting.Rows)

    def reveal_selection(self) -> None:
        if self.current_id is None:
            self.scrollToTop()
        else:
            self.scrollTo(self.currentIndex())

    def sort_by(self, column: Column) -> None:
        """Each call moves on: ascending, descending, then the usual order."""
        order = self.listing.order
        if order is None or order.column != column:
            self.listing.set_order(Sort(column))
        else:
            self.listing.set_order(None if order.descending else Sort(column, descending=True))
        self.scrollToTop()

    def below_heading(self, column: Column) -> QPoint:
        left = 0 if column is NAME else self.columnViewportPosition(self.listing.columns.index(column))
        return self.viewport().mapToGlobal(QPoint(min(max(left, 0), self.viewport().width()), 0))

    def fit_columns(self) -> None:
        """Room to spare is shared among the columns that the user has not sized, most to the widest."""
        columns, letter = self.listing.columns, self.fontMetrics().horizontalAdvance("x")
        widths = [self.widths.get(column.id, column.width * letter) for column in columns]
        shares = [0 if column.id in self.widths else column.width**2 for column in columns]
        spare = max(self.viewport().width() - sum(widths), 0)
        self._is_fitting = True
        for number, (width, share) in enumerate(zip(widths, shares, strict=True)):
            self.setColumnWidth(number, width + min(spare * share // (sum(shares) or 1), 2 * width))
            self._names.setColumnHidden(number, number > 0)
        self._is_fitting = False
        self._place_names()

    def keyboardSearch(self, search: str) -> None:
        if self.current_column.is_own and search.strip() and search.isprintable():
            self.typed.emit(search)
        else:
            super().keyboardSearch(search)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._names.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._names.viewport().update()

    def scrollTo(
        self, index: Index, hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible
    ) -> None:
        if self._held is not None:
            return
        bar = self.horizontalScrollBar()
        before = bar.value()
        super().scrollTo(index, hint)
        if index.column() == 0:
            bar.setValue(before)
        elif (covered := self.columnWidth(0) - self.columnViewportPosition(index.column())) > 0:
            bar.setValue(bar.value() - covered)

    def _dress(self, view: QTableView) -> None:
        header = Header(self.listing, view)
        view.setHorizontalHeader(header)
        view.setModel(self.listing)
        view.setItemDelegate(CellPainter(self.listing, self))
        view.setShowGrid(False)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.verticalHeader().hide()
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        view.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 9)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(lambda at: self.menu_requested.emit(view.viewport().mapToGlobal(at)))
        view.doubleClicked.connect(self.open_requested)
        # A table selects a whole column when its heading is pressed; here that is the way to sort.
        header.sectionPressed.disconnect()
        header.sectionEntered.disconnect()
        header.sectionClicked.connect(lambda number: self.sort_by(self.listing.columns[number]))
        header.filter_requested.connect(lambda number: self.filter_requested.emit(self.listing.columns[number]))
        header.customContextMenuRequested.connect(lambda at: self._ask_column_menu(header, at))
        header.sectionResized.connect(self._keep_width)

    def _ask_column_menu(self, header: Header, at: QPoint) -> None:
        index = self.listing.index(max(self.currentIndex().row(), 0), header.logicalIndexAt(at))
        self._set_current(index)
        self.column_menu_requested.emit(header.mapToGlobal(at))

    def _keep_width(self, number: int, _: int, width: int) -> None:
        if not self._is_fitting and self._held is None:
            self.widths[self.listing.columns[number].id] = width
            self.setColumnWidth(number, width)
            self._place_names()

    def _place_names(self) -> None:
        self._is_fitting = True
        self._names.setColumnWidth(0, self.columnWidth(0))
        self._is_fitting = False
        self._names.setGeometry(0, 0, self.columnWidth(0), self.viewport().geometry().bottom() + 1)

    def _move_column(self, _: int, source: int, target: int) -> None:
        with QSignalBlocker(self.horizontalHeader()):
            self.horizontalHeader().moveSection(target, source)
        self.listing.move_column(source, target)

    def _announce_move(self) -> None:
        if self._held is None:
            self.moved.emit()

    def _hold_selection(self) -> None:
        self._held = (set(self.selected_ids()), self.current_id, self.current_column)

    def _restore_selection(self) -> None:
        if self._held is None:
            return
        selected, current, column = self._held
        rows, columns, index = self.listing.rows, self.listing.columns, self.listing.index
        selection = QItemSelection()
        kept = [row for row, one in enumerate(rows) if one in selected] if selected else []
        for _, run in groupby(enumerate(kept), lambda pair: pair[1] - pair[0]):
            stretch = [row for _, row in run]
            selection.select(index(stretch[0], 0), index(stretch[-1], len(columns) - 1))
        # A row that left, as one does when it is verified under a filter, hands the cursor to the next.
        row = rows.index(current) if current in rows else min(max(self.currentIndex().row(), 0), len(rows) - 1)
        self._set_current(index(row, columns.index(column) if column in columns else 0))
        self.selectionModel().select(selection, _Selecting.ClearAndSelect)
        self._held = None
        self.moved.emit()

    def _set_current(self, index: Index) -> None:
        """Moves the cursor without scrolling."""
        for view in (self, self._names):
            view.setAutoScroll(False)
        self.selectionModel().setCurrentIndex(index, _Selecting.NoUpdate)
        for view in (self, self._names):
            view.setAutoScroll(True)
