"""The library screen. The sidebar, the search and the filters together decide what is listed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget, QWidget

from lexdesk.core.display import count_of
from lexdesk.core.document import Span
from lexdesk.core.records import Hit
from lexdesk.gui import theme
from lexdesk.gui.boards.base import Board, Drilldown
from lexdesk.gui.browser.hint import Hint
from lexdesk.gui.browser.listing_bar import ListingBar
from lexdesk.gui.browser.passage_results import SearchResults
from lexdesk.gui.browser.preview import Preview
from lexdesk.gui.browser.scopes import CHANGED, EVERYTHING, JUST_ADDED, NEWS, Scope
from lexdesk.gui.browser.search_box import SearchBox
from lexdesk.gui.browser.sidebar import Sidebar
from lexdesk.gui.grid.filters import ColumnFilter
from lexdesk.gui.grid.model import GridModel
from lexdesk.gui.grid.view import Grid
from lexdesk.gui.parts import ElidedLabel, button, panel, picture, remembered_splitter, row, stack, tool_button
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.worker import Worker


@dataclass(frozen=True, eq=False)
class _Similar:
    """What "find similar" gave: passages by contract, the closest first."""

    to: str
    hits: dict[int, list[Hit]]


class LibraryPage(QWidget):
    save_requested = Signal()
    export_requested = Signal()
    ask_requested = Signal()
    company_requested = Signal()
    board_changed = Signal()

    def __init__(self, snapshot: Snapshot, boards: Sequence[Board]) -> None:
        super().__init__()
        self.snapshot, self.scope, self.boards = snapshot, EVERYTHING, boards
        self.board: Board | None = None  # shown in place of the list
        self._drilldown: Drilldown | None = None
        self.saved_searches = snapshot.library.saved_searches()
        self._similar: _Similar | None = None
        self._worker = Worker(self)
        self.model = GridModel(snapshot, self)
        self.sidebar, self.search = Sidebar(snapshot, boards), SearchBox(snapshot.library)
        self.grid, self.preview, self.results = Grid(self.model), Preview(snapshot), SearchResults(snapshot)
        self.add_menu, self.column_menu, self.review_menu = QMenu(self), QMenu("&Columns", self), QMenu(self)
        self._build()
        self.sidebar.chosen.connect(self._choose)
        self.sidebar.board_chosen.connect(self.show_board)
        for board in boards:
            board.drilldown_requested.connect(self.drill_down)
            board.widening_requested.connect(self._widen_board)
        self.search.answered.connect(self._follow_search)
        self.search.left.connect(self.focus_listing)
        self.model.updated.connect(self._present)
        snapshot.changed.connect(self._follow_library)
        snapshot.fields_changed.connect(self._name_company)
        self._follow_library(None)

    @property
    def shows_passages(self) -> bool:
        return bool(self.search.query or self._similar) and not self.as_table.isChecked()

    @property
    def shows_grid(self) -> bool:
        return not (self.board or self.shows_passages)

    def show_board(self, board: Board | None) -> None:
        if board is not self.board:
            had_focus = self._faces.isAncestorOf(self.focusWidget())
            self.board = board
            self._narrow()
            self._faces.setCurrentWidget(board or self._main)
            self.board_changed.emit()
            if had_focus:
                self.setFocus()

    def drill_down(self, drilldown: Drilldown) -> None:
        self.show_scope(EVERYTHING)
        self.model.show_columns([drilldown.field_id] if drilldown.field_id else [])
        self._set_drilldown(drilldown)
        self.focus_listing()
        for column in self.model.columns:
            if column.id == drilldown.field_id and self.model.rows:
                self.grid.go_to(self.model.rows[0], column)

    def begin_search(self) -> None:
        self.show_board(None)
        self.search.take_focus()

    def show_scope(self, scope: Scope) -> None:
        """Shows a part of the library in full, clearing any search and filters."""
        self.scope = scope
        self.show_all_in_scope()

    def show_all_in_scope(self) -> None:
        self._similar = self._drilldown = None
        self.show_board(None)
        self.model.clear_filters()
        self.search.clear()
        self._narrow()

    def find_similar(self, contract_id: int, spans: Sequence[Span]) -> None:
        library = self.snapshot.library

        def find() -> _Similar:
            hits: dict[int, list[Hit]] = {}
            for other, hit in library.find_similar(contract_id, spans):
                hits.setdefault(other, []).append(hit)
            analysis = library.analysis(contract_id)
            return _Similar(analysis.document.text_of(spans) if analysis else "", hits)

        def show(similar: _Similar) -> None:
            self.show_scope(EVERYTHING)
            self.as_table.setChecked(False)
            self._set_similar(similar)
            self.focus_listing()

        self._worker.run_instead(find, show)

    def best_passage(self, contract_id: int) -> tuple[Span, ...] | None:
        """Where the contract answers the search, if there is one."""
        if self._similar:
            hits = self._similar.hits.get(contract_id, [])
        else:
            hits = self.snapshot.library.hits(self.search.query, contract_id, 1) if self.search.query else []
        return hits[0].spans if hits else None

    def reload_searches(self) -> None:
        self.saved_searches = self.snapshot.library.saved_searches()
        self.sidebar.follow(self.saved_searches)
        self._narrow()

    def focus_listing(self) -> None:
        if self.model.rows and self.grid.current_id is None and not self.shows_passages:
            self.grid.go_to(self.model.rows[max(self.grid.currentIndex().row(), 0)])
        (self.results if self.shows_passages else self.grid).setFocus()

    def _build(self) -> None:
        self.as_table = tool_button("Show as Table", "library", self._present)
        self.as_table.setCheckable(True)
        self._save = tool_button("Save Search", "saved", self.save_requested.emit)
        self.columns = tool_button("Columns", "columns", self.column_menu)
        self.bar = ListingBar(self._save, self.as_table, self.columns, tool_button("Review", "check", self.review_menu))
        self.hint = Hint(self.model, self.search)
        self.nothing = theme.plain_label(role="muted")
        self._widen = button("Show All Contracts", lambda: self.show_scope(EVERYTHING), "link")
        centred = (row(None, self.nothing, None), row(None, self._widen, None))
        self._blank = panel(stack(None, *centred, None, 80), "surface")
        panes = [(self.grid, 500, 5), (self.preview, 170, 1)]
        self._table = remembered_splitter("library/preview_splitter", Qt.Orientation.Vertical, panes)
        self._views = QStackedWidget()
        for view in (self._table, self.results, self._blank):
            self._views.addWidget(view)
        self.search.setMaximumWidth(720)
        adding = tool_button("Add Contracts", "add", self.add_menu)
        asking = tool_button("Ask a Question", "help", self.ask_requested.emit)
        top = row(
            self.search, 6, asking, None, adding, tool_button("Export", "export", self.export_requested.emit), spacing=2
        )
        top.setContentsMargins(12, 10, 12, 2)
        top.setStretchFactor(self.search, 20)
        main = stack(panel(top, "surface"), self.bar, self.hint, self._views, spacing=0)
        main.setStretchFactor(self._views, 1)
        name = ElidedLabel("heading")
        name.setText(self.snapshot.library.path.stem)
        name.setToolTip(theme.plain_tooltip(str(self.snapshot.library.path)))
        self._company = tool_button("Your company", "company", self.company_requested.emit)
        theme.with_role(self._company, "entry")
        self._company.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        title, foot = row(picture("lexdesk", 22), name, None, margins=(15, 15)), row(self._company, margins=(4, 8))
        self.side = panel(stack(title, self.sidebar, foot, spacing=0))
        self._name_company()
        self.side.setMinimumWidth(170)
        self._main, self._faces = panel(main), QStackedWidget()
        for face in (self._main, *self.boards):
            self._faces.addWidget(face)
        panes = [(self.side, 220, 0), (self._faces, 1100, 1)]
        self.setLayout(stack(remembered_splitter("library/side_splitter", Qt.Orientation.Horizontal, panes)))
        self.setFocusProxy(self.grid)

    def _name_company(self) -> None:
        names = self.snapshot.own
        own, shown = "; ".join(names), f"{names[0]} +{len(names) - 1}" if names[1:] else "".join(names)
        self._company.setText(f"  {theme.plain_caption(shown) or 'Name Your Company…'}")  # in line with the sidebar
        self._company.setToolTip(theme.plain_tooltip(own and f"Your company: {own}"))

    def _choose(self, scope: Scope, query: str) -> None:
        """A search that was typed carries over to another part of the library; a saved one does not."""
        self.scope, self._drilldown = scope, None
        self.show_board(None)
        if query or self.search.text() in self.saved_searches.values():
            self.search.setText(query)
            self.search.search()
        if not query:
            self._narrow()
        self.grid.reveal_selection()

    def _set_similar(self, similar: _Similar | None) -> None:
        self._similar = similar
        self.model.order = None
        self._narrow()

    def _set_drilldown(self, drilldown: Drilldown | None) -> None:
        self._drilldown = drilldown
        self._narrow()

    def _follow_search(self) -> None:
        if self.search.query:
            self._similar = None
        self._narrow()

    def _follow_library(self, ids: set[int] | None) -> None:
        self.model.forget(ids)
        self.sidebar.follow(self.saved_searches)
        if (self.scope.folder or self.scope in (NEWS, CHANGED)) and not self.scope.members(self.snapshot):
            self.scope = EVERYTHING
        self._narrow()
        self.search.search_again()

    def _narrow(self) -> None:
        result = self.search.result
        ranked = list(self._similar.hits) if self._similar else list(result.contract_ids) if result else None
        self.model.narrow(self._drilldown.ids if self._drilldown else self.scope.members(self.snapshot), ranked)
        if self.board:
            self._narrow_board(self.board)
        self.sidebar.mark(self.scope, self.search.text(), self.board)

    def _narrow_board(self, board: Board) -> None:
        """Limits the board to the folder and the search. Other sidebar choices would hide deadlines."""
        is_kept = self.scope.folder or (board.follows_just_added and self.scope in (JUST_ADDED, NEWS))
        ids, result = self.scope.members(self.snapshot) if is_kept else None, self.search.result
        words = [self.scope.title if self.scope.folder else self.scope.title.lower()] if is_kept else []
        if result and self.search.query:
            ids = set(result.contract_ids) if ids is None else ids.intersection(result.contract_ids)
            words.append(f"“{self.search.query.strip()}”")
        board.narrow(ids, " · ".join(words))

    def _widen_board(self) -> None:
        self.scope = EVERYTHING
        self.search.clear()
        self._narrow()

    def _present(self) -> None:
        rows, query, similar = self.model.rows, self.search.query, self._similar
        chips = {f"Similar to “{similar.to}”": partial(self._set_similar, None)} if similar else {}
        if self._drilldown:
            chips[self._drilldown.title] = partial(self._set_drilldown, None)
        for column, wanted in self.model.filters.items():
            chips[wanted.describe(column)] = partial(self.model.set_filter, column, ColumnFilter())
        members = self.scope.members(self.snapshot)
        total = len(self.snapshot.contracts if members is None else members)
        self.bar.title.setText(self.scope.title)
        self.bar.count.setText(f"{len(rows):,} of {total:,}" if query or chips else count_of(total, "file"))
        self.bar.show_chips(chips)
        self.hint.follow(self.scope)
        self._save.setVisible(bool(query) and query not in self.saved_searches.values())
        self.as_table.setVisible(bool(query or similar))
        self.columns.setVisible(not self.shows_passages)
        self.nothing.setText("No contract matches" if total else self.scope.when_empty)
        if self.shows_passages:
            hits_of = similar.hits.__getitem__ if similar else partial(self.snapshot.library.hits, query)
            self.results.passages.show(similar or query, rows, hits_of)
        # An empty grid stays while a filter is being set, as the filter's panel hangs from its heading.
        is_blank = not rows and (self.shows_passages or not self.model.filters)
        view = self._blank if is_blank else self.results if self.shows_passages else self._table
        self._views.setCurrentWidget(view)
        listing = self._widen if is_blank else self.results if self.shows_passages else self.grid
        self.setFocusProxy(self.board or listing)
