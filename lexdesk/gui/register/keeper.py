"""Commands on people's own columns: adding them, filling them in, and importing a register."""

import csv
import io
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QRect
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from lexdesk.core.display import count_of, format_values
from lexdesk.core.errors import DateOrderError
from lexdesk.core.fields import Field, ValueType
from lexdesk.gui import theme
from lexdesk.gui.browser.page import LibraryPage
from lexdesk.gui.dialogs.files import Mode, choose
from lexdesk.gui.dialogs.left_out import LeftOutDialog
from lexdesk.gui.dialogs.prompts import ask
from lexdesk.gui.parts import MenuEntry, action
from lexdesk.gui.register.cell_editor import CellEditor
from lexdesk.gui.register.column_dialog import ColumnDialog
from lexdesk.gui.status import NoticeStrip
from lexdesk.gui.worker import Worker
from lexdesk.register import Imported

_SHEETS = ["Registers (*.xlsx *.xlsm *.xls *.csv *.tsv *.txt)", "All files (*)"]
_MOST_OFFERED = 200


class RegisterKeeper(QObject):
    def __init__(self, page: LibraryPage, notice: NoticeStrip, undo: Callable[[], object]) -> None:
        super().__init__(page)
        self._page, self._grid, self._notice, self._undo = page, page.grid, notice, undo
        self._snapshot, self._columns = page.snapshot, page.snapshot.library.columns
        self._worker = Worker(self)
        self.add = action(page, "&New Column…", partial(self._describe, is_new=True), "Ctrl+Shift+N")
        self.change = action(page, "&Edit This Column…", partial(self._describe, is_new=False))
        self.remove = action(page, "&Delete This Column…", self._ask_to_remove)
        self.bring_in = action(page, "&Import a Register…", self.choose_sheet)
        self.edit = action(self._grid, "&Edit Value", self.begin_editing, "F2")
        self.paste = action(self._grid, "&Paste", self._paste, "Ctrl+V")
        self.clear = action(self._grid, "C&lear Value", lambda: self._set(self._grid.selected_ids(), self.column, ""))
        self._grid.typed.connect(self.begin_editing)
        self._grid.moved.connect(self._follow)
        page.model.updated.connect(self._follow)
        self._follow()

    @property
    def column(self) -> Field | None:
        """The one under the cursor, if it is the user's own."""
        current = self._grid.current_column
        return current.field if current.is_own and self._page.shows_grid else None

    def column_entries(self) -> list[MenuEntry]:
        return [self.add, self.change, self.remove, self.bring_in]

    def begin_editing(self, typed: str = "") -> None:
        column, ids, grid = self.column, self._grid.selected_ids(), self._grid
        if column is None or grid.current_id is None:
            return
        grid.scrollTo(grid.currentIndex())
        cell = grid.visualRect(grid.currentIndex())
        editor = CellEditor(grid.window(), column, len(ids), self._offered(column), partial(self._set, ids, column))
        place = QRect(grid.viewport().mapToGlobal(cell.topLeft()), cell.size())
        editor.show_over(place, self._text(grid.current_id, column), typed)

    def copy(self) -> None:
        if column := self.column:
            QGuiApplication.clipboard().setText("\n".join(self._text(one, column) for one in self._grid.selected_ids()))

    def choose_sheet(self) -> None:
        choose(self._page, "Register to Import", Mode.ExistingFile, _SHEETS, lambda paths: self._import(paths[0], None))

    def _follow(self) -> None:
        for command in (self.change, self.remove):
            command.setEnabled(self.column is not None)
        for command in (self.edit, self.paste, self.clear):
            command.setEnabled(self.column is not None and self._grid.current_id is not None)

    def _text(self, contract_id: int, column: Field) -> str:
        cell = self._snapshot.cell(contract_id, column.id)
        return format_values(column, cell.values) if cell else ""

    def _offered(self, column: Field) -> list[str]:
        if column.value_type not in (ValueType.TEXT, ValueType.TAGS):
            return list(column.choices)
        used = Counter(value for cell in self._snapshot.columns.get(column.id, {}).values() for value in cell.values)
        return [value for value, _ in used.most_common(_MOST_OFFERED)]

    def _set(self, ids: list[int], column: Field | None, text: str) -> None:
        if column is not None:
            self._fill({(one, column.id): text for one in ids})

    def _fill(self, texts: dict[tuple[int, str], str]) -> None:
        def filled(changed: list[int]) -> None:
            self._snapshot.refresh(changed)
            if len(changed) > 1:
                self._notice.tell(f"Changed {count_of(len(changed), 'contract')}.", {"Undo": self._undo})

        self._worker.run(partial(self._columns.fill, texts), filled)

    def _paste(self) -> None:
        """One line goes into every selected row. Several go down from the first, as in a spreadsheet."""
        text, model, ids = QGuiApplication.clipboard().text(), self._page.model, self._grid.selected_ids()
        block = [cells or [""] for cells in csv.reader(io.StringIO(text, newline=None), delimiter="\t")]
        if not block:
            return
        if len(block) == 1:
            block *= len(ids)
        elif len(ids) != len(block):
            ids = model.rows[model.rows.index(ids[0]) :][: len(block)]
        width = max(map(len, block))
        columns = model.columns[model.columns.index(self._grid.current_column) :][:width]
        if len(ids) < len(block):
            self._notice.tell(f"Nothing was pasted: that is {len(block):,} rows, and the list has {len(ids):,} left.")
        elif sum(one.is_own for one in columns) < width:
            self._notice.tell(f"Nothing was pasted: that needs {width} columns of your own, side by side.")
        else:
            rows = zip(ids, block, strict=True)
            self._fill({(one, col.id): text for one, cells in rows for col, text in zip(columns, cells, strict=False)})

    def _describe(self, is_new: bool) -> None:
        column = None if is_new else self.column

        def save(name: str, kind: ValueType, choices: list[str]) -> None:
            if column is None:
                self._columns.add(name, kind, choices)
            else:
                self._columns.change(column.id, name, kind, choices)
            self._snapshot.refresh()

        ColumnDialog(self._page, column, save).open()

    def _ask_to_remove(self) -> None:
        if column := self.column:
            remove = partial(self._worker.run, partial(self._columns.remove, column.id), self._snapshot.refresh)
            detail = "Its values and their history are erased, which can't be undone."
            ask(self._page, f"Delete the column “{column.label}”?", detail, "Delete", remove)

    def _import(self, path: Path, day_first: bool | None) -> None:
        def attempt() -> Imported | DateOrderError:
            try:
                return self._columns.import_sheet(path, day_first=day_first)
            except DateOrderError as error:
                return error

        def report(result: Imported | DateOrderError) -> None:
            if isinstance(result, DateOrderError):
                self._ask_date_order(path, str(result))
                return
            self._snapshot.refresh(then=lambda: self._page.model.show_columns(one.id for one in result.columns))
            self._notice.tell(str(result), {"Undo": self._undo} if result.changed else {})
            if result.problems:
                lines = list(map(str, result.problems))
                LeftOutDialog(self._page, "Register Imported", f"{result} These were left out:", lines).open()

        self._worker.run(attempt, report)

    def _ask_date_order(self, path: Path, example: str) -> None:
        box = theme.message_box(self._page, f"How does {path.name} write its dates?", example)
        for words, day_first in (("Day First", True), ("Month First", False)):
            answer = box.addButton(words, QMessageBox.ButtonRole.AcceptRole)
            answer.clicked.connect(lambda _=False, day_first=day_first: self._import(path, day_first))
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
        box.open()
