"""Commands on the contracts that are selected on the library screen."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from lexdesk.core.answer import Status
from lexdesk.core.display import count_of
from lexdesk.core.fields import Field, Group
from lexdesk.core.records import Change, FileState
from lexdesk.gui import theme
from lexdesk.gui.browser.page import LibraryPage
from lexdesk.gui.dialogs.files import show_in_folder
from lexdesk.gui.dialogs.prompts import ask, ask_for_name
from lexdesk.gui.dialogs.splitting import SplitDialog
from lexdesk.gui.grid.columns import NAME
from lexdesk.gui.grid.model import UNANSWERED
from lexdesk.gui.intake import Intake
from lexdesk.gui.parts import MenuEntry, action, fill
from lexdesk.gui.register import RegisterKeeper
from lexdesk.gui.status import NoticeStrip
from lexdesk.gui.worker import Worker

_REVIEWED = [group for group in Group if group not in (Group.OWN, Group.DEADLINES)]
_ENTERING = [QKeySequence("Return"), QKeySequence("Enter")]
_DELETING = [QKeySequence("Delete"), QKeySequence("Ctrl+Backspace")]


class Commands(QObject):
    open_requested = Signal(int, object)  # a contract, and a field's id or None
    review_requested = Signal(str)
    wordings_requested = Signal(str)
    compare_requested = Signal(int, int)
    teach_requested = Signal()
    lessons_requested = Signal()

    def __init__(self, page: LibraryPage, intake: Intake, notice: NoticeStrip) -> None:
        super().__init__(page)
        self._page, self._grid, self._intake, self._notice = page, page.grid, intake, notice
        self._snapshot, self._library = page.snapshot, page.snapshot.library
        self._worker = Worker(self)
        self._popup = QMenu(page)
        grid = page.grid
        self.open = action(grid, "&Open", self._open)
        self.reveal = action(page, "Show in &Folder", self._reveal)
        self.retry = action(page, "&Try Again", lambda: intake.importer.reanalyse(self._selected(FileState.FAILED)))
        self.unlock = action(page, "Enter &Password…", self._ask_password)
        self.reanalyse = action(page, "&Analyse Again", lambda: intake.importer.reanalyse(self._answered()))
        self.split = action(page, "&Split at a Page…", self._ask_where_to_split)
        self.join = action(page, "&Join the Selected Parts", lambda: intake.importer.join(self.selected_ids()))
        self.set_aside = action(page, "Mark as &Not a Contract", partial(self._mark, is_contract=False))
        self.take_in = action(page, "&Mark as a Contract", partial(self._mark, is_contract=True))
        self.remove = action(grid, "&Remove from Library…", self._ask_to_remove)
        self.copy = action(grid, "&Copy Quotation", self._copy, "Ctrl+C")
        self.select_all = action(grid, "Select &All", grid.selectAll, "Ctrl+A")
        self.undo = action(page, "&Undo", self._undo, "Ctrl+Z")
        self.find = action(page, "&Search the Library", page.begin_search, "Ctrl+F")
        self.save_search = action(page, "Sa&ve Search…", self._ask_search_name, "Ctrl+S")
        self.confirm = action(
            page, "&Confirm", partial(self._decide, self._library.confirm, "Confirmed"), "Ctrl+Return"
        )
        self.absent = action(page, "Mark &Absent", partial(self._decide, self._library.mark_absent, "Marked absent"))
        self.review = action(page, "Review", lambda: self.review_requested.emit(grid.current_column.id), "Ctrl+R")
        self.review.setIconText("Review This Field")
        self.compare = action(page, "&Compare the Two Selected", self._compare, "Ctrl+D")
        self.wordings = action(page, "Compare &Wordings", self._compare_wordings, "Ctrl+Shift+W")
        self.ask = action(page, "Ask a &Question…", page.ask_requested.emit, "Ctrl+K")
        self.teach = action(page, "&Teach a Field…", self.teach_requested.emit, "Ctrl+T")
        self.lessons = action(page, "&Edit a Taught Field…", self.lessons_requested.emit)
        self._across: list[MenuEntry] = [None, self.wordings, self.ask, self.teach, self.lessons]
        self.register = RegisterKeeper(page, notice, self._undo)
        self.review_menus = [QMenu(group.value, page) for group in _REVIEWED]
        self._list_fields()
        fill(page.review_menu, [self.review, None, *self.review_menus, *self._across])
        grid.open_requested.connect(self._open_or_edit)
        grid.menu_requested.connect(self._show_menu)
        grid.moved.connect(self._follow)
        page.model.updated.connect(self._follow)
        page.board_changed.connect(self._follow)
        page.snapshot.fields_changed.connect(self._list_fields)
        page.save_requested.connect(self._ask_search_name)
        page.sidebar.forget_requested.connect(self._forget_search)
        self._follow()

    def edit_entries(self) -> list[MenuEntry]:
        searching: list[MenuEntry] = [self.find, self.save_search, self._page.search.examples]
        filling = [self.register.paste, self.register.edit, self.register.clear]
        return [self.undo, None, self.copy, *filling, self.select_all, None, *searching]

    def contract_entries(self) -> list[MenuEntry]:
        reading = [self.retry, self.unlock, self.reanalyse]
        sorting = [self.split, self.join, self.set_aside, self.take_in]
        return [self.open, self.compare, self.reveal, None, *reading, None, *sorting, None, self.remove]

    def review_entries(self) -> list[MenuEntry]:
        return [self.confirm, self.absent, None, self.review, None, *self.review_menus, *self._across]

    def selected_ids(self) -> list[int]:
        """A command never acts on a selection that is out of sight."""
        return self._grid.selected_ids() if self._page.shows_grid else []

    def _selected(self, *states: FileState) -> list[int]:
        contracts = self._snapshot.contracts
        return [one for one in self.selected_ids() if one in contracts and contracts[one].state in states]

    def _answered(self) -> list[int]:
        return self._selected(*(state for state in FileState if state not in UNANSWERED))

    def _list_fields(self) -> None:
        for group, menu in zip(_REVIEWED, self.review_menus, strict=True):
            menu.clear()
            for field in self._snapshot.fields.values():
                if field.group is group:
                    action(menu, theme.plain_caption(field.label), partial(self.review_requested.emit, field.id))
            menu.menuAction().setVisible(not menu.isEmpty())
        self.lessons.setVisible(any(field.group is Group.TAUGHT for field in self._snapshot.fields.values()))

    def _follow(self) -> None:
        is_own = self._grid.current_column.is_own
        contracts, field = self._snapshot.contracts, self._grid.current_column.field
        field = field if field and field.has_clauses else None
        # In a column of the user's own, these keys do what they do in a spreadsheet.
        self.remove.setShortcuts([] if is_own else _DELETING)
        self.register.clear.setShortcuts(_DELETING if is_own else [])
        self.open.setShortcuts([] if is_own else _ENTERING)
        self.register.edit.setShortcuts([QKeySequence("F2"), *(_ENTERING if is_own else [])])
        self.copy.setText("&Copy" if is_own else "&Copy Quotation")
        selected = self.selected_ids()
        self._page.bar.selected.setText(f"{len(selected):,} selected" if len(selected) > 1 else "")
        states = {contracts[one].state for one in selected if one in contracts}
        current = contracts.get(self._grid.current_id or 0) if states else None
        has_answers, can_open = bool(states.difference(UNANSWERED)), bool(current and current.state not in UNANSWERED)
        chosen = [contracts[one] for one in selected if one in contracts]
        are_contracts = {one.is_contract for one in chosen if one.state not in UNANSWERED}
        are_parts = 1 < len(chosen) < 100 and len({one.source.whole for one in chosen}) == 1
        for enabled, commands in (
            (can_open and len(chosen) == 1 and chosen[0].pages > 1, (self.split,)),
            (are_parts, (self.join,)),
            (True in are_contracts, (self.set_aside,)),
            (False in are_contracts, (self.take_in,)),
            (self._page.board is None, (self.undo,)),
            (current is not None, (self.open, self.reveal, self.remove)),
            (FileState.FAILED in states, (self.retry,)),
            (FileState.LOCKED in states, (self.unlock,)),
            (has_answers, (self.reanalyse,)),
            (len(self._answered()) == 2, (self.compare,)),
            (has_answers and field is not None, (self.confirm, self.absent)),
            ((has_answers and field is not None) or (is_own and current is not None), (self.copy,)),
            (field is not None and self._page.shows_grid, (self.review,)),
            (bool(self._page.search.query) and not self._page.board, (self.save_search,)),
        ):
            for command in commands:
                command.setEnabled(enabled)
        self.review.setText(f"&Review “{theme.plain_caption(field.label)}”" if field else "&Review This Field")
        offered: list[QAction] = [self.retry, self.unlock, self.reveal]
        if can_open:
            cell = current and field and self._snapshot.cell(current.id, field.id)
            can_confirm = cell and cell.verdict is None and cell.status is not Status.UNKNOWN
            offered = [*([self.confirm] if can_confirm else []), self.review if field else self.reveal, self.open]
        if current and not current.is_contract:
            offered = [self.take_in, self.open]
        column = NAME if is_own else self._grid.current_column
        self._page.preview.show_cell(current, column, [one for one in offered if one.isEnabled()])

    def _show_menu(self, at: QPoint) -> None:
        filling = [self.register.edit, self.register.paste, self.register.clear]
        entries = [*self.contract_entries(), None, *filling, self.copy, self.confirm, self.absent, self.review]
        fill(self._popup, [one for one in entries if not isinstance(one, QAction) or one.isEnabled()])
        if self.open.isEnabled():
            self._popup.popup(at)

    def _open_or_edit(self) -> None:
        (self.register.edit if self._grid.current_column.is_own else self.open).trigger()

    def _open(self) -> None:
        contract, field = self._snapshot.contracts.get(self._grid.current_id or 0), self._grid.current_column.field
        if contract is None:
            return
        if contract.state is FileState.LOCKED:
            self._ask_password()
        elif contract.state is FileState.FAILED:
            self._notice.tell(contract.message, {"Try Again": partial(self._intake.importer.reanalyse, [contract.id])})
        elif contract.state is FileState.WAITING:
            self._intake.importer.prefer(contract.id)
            self._notice.tell(f"{contract.source.name} has not been read yet. It is next.")
        else:
            has_clause = field and field.group is not Group.OWN
            source = (
                self._snapshot.clause_behind(contract.id, field.id) if field and has_clause else (contract.id, None)
            )
            self.open_requested.emit(*source)

    def _compare(self) -> None:
        self.compare_requested.emit(*self._answered())

    def _compare_wordings(self) -> None:
        field = self._grid.current_column.field
        self.wordings_requested.emit(field.id if field and field.has_clauses else "anti_assignment")

    def _reveal(self) -> None:
        show_in_folder(self._snapshot.contracts[self._grid.current_id or 0].source.path)

    def _ask_password(self) -> None:
        self._intake.unlock(self._selected(FileState.LOCKED))

    def _ask_where_to_split(self) -> None:
        contract = self._snapshot.contracts[self.selected_ids()[0]]
        SplitDialog(self._page, contract, partial(self._intake.importer.split, contract.id)).open()

    def _mark(self, *, is_contract: bool) -> None:
        def marked(changed: list[int]) -> None:
            self._snapshot.refresh(changed)
            what = "as a contract" if is_contract else "as not a contract"
            self._notice.tell(f"Marked {count_of(len(changed), 'file')} {what}.", {"Undo": self._undo})
            if is_contract:
                self._intake.importer.reanalyse(changed)

        ids = [one for one in self._answered() if self._snapshot.contracts[one].is_contract != is_contract]
        self._worker.run(partial(self._library.mark_as_contract, ids, is_contract), marked)

    def _copy(self) -> None:
        if self.register.column:
            self.register.copy()
        elif quotation := self._page.preview.quotation:
            QGuiApplication.clipboard().setText(quotation)
            self._notice.tell("Copied the clause with its citation.")

    def _ask_to_remove(self) -> None:
        ids = self.selected_ids()
        what = f"“{self._snapshot.contracts[ids[0]].source.name}”" if len(ids) == 1 else count_of(len(ids), "file")

        def removed(_: object) -> None:
            self._snapshot.refresh()
            self._notice.tell(f"Removed {what} from the library.")

        ask(
            self._page,
            f"Remove {what} from this library?",
            "The text, the answers and all that you verified are erased from the library, which can't be undone. "
            "The original stays where it is.",
            "Remove",
            lambda: self._worker.run(lambda: self._library.remove(ids), removed),
        )

    def _decide(self, decide: Callable[[Sequence[int], str], list[int]], done: str) -> None:
        def decided(field: Field, changed: list[int]) -> None:
            self._snapshot.refresh(changed)
            if changed:
                self._notice.tell(
                    f"{done}: {field.label} in {count_of(len(changed), 'contract')}.", {"Undo": self._undo}
                )
            else:
                self._notice.tell("Nothing changed: these answers are verified already, or depend on unread pages.")

        if (field := self._grid.current_column.field) is not None:
            ids = [self._snapshot.clause_behind(one, field.id)[0] for one in self._answered()]
            self._worker.run(partial(decide, ids, field.id), partial(decided, field))

    def _undo(self) -> None:
        def undone(changes: list[Change]) -> None:
            if not changes:
                self._notice.tell("There is nothing to undo.")
                return
            self._snapshot.refresh(change.contract_id for change in changes)
            contract = self._snapshot.contracts.get(changes[0].contract_id)
            count = len({change.contract_id for change in changes})
            where = contract.source.name if contract and count == 1 else count_of(count, "contract")
            self._notice.tell(f"Undid the change to {changes[0].label} in {where}.")

        self._worker.run(self._library.undo, undone)

    def _ask_search_name(self) -> None:
        query = self._page.search.query
        ask_for_name(
            self._page,
            "Save Search",
            query.strip(),
            lambda name: self._save_search(name.strip() or query.strip(), query),
        )

    def _save_search(self, name: str, query: str) -> None:
        self._worker.run(lambda: self._library.save_search(name, query), lambda _: self._page.reload_searches())

    def _forget_search(self, name: str) -> None:
        restore = partial(self._save_search, name, self._page.saved_searches[name])
        self._worker.run(lambda: self._library.delete_search(name), lambda _: self._page.reload_searches())
        self._notice.tell(f"Deleted the saved search “{name}”.", {"Undo": restore})
