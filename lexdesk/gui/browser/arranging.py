"""Commands that change how the library screen is shown, and the memory of how it was left."""

import zlib
from functools import partial

from PySide6.QtCore import QObject, QPoint, QSettings
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from lexdesk.gui.browser.page import LibraryPage
from lexdesk.gui.browser.saved_views import SavedViews
from lexdesk.gui.browser.scopes import EVERYTHING, NEEDS_REVIEW, WITH_PROBLEMS
from lexdesk.gui.dialogs.columns import ColumnsDialog
from lexdesk.gui.grid.columns import NAME, PAGES, PRESETS, Column
from lexdesk.gui.grid.filter_popup import FilterPopup
from lexdesk.gui.grid.sorting import Sort
from lexdesk.gui.parts import MenuEntry, action, fill
from lexdesk.gui.register import RegisterKeeper


class Arranging(QObject):
    def __init__(self, page: LibraryPage, register: RegisterKeeper, views: SavedViews) -> None:
        super().__init__(page)
        self._page, self._model, self._grid = page, page.model, page.grid
        self._popup, self._register = QMenu(page), register
        # Each matter keeps its columns, taught ones included. A new one starts with those that were last used.
        self._own_columns = f"columns of {zlib.crc32(bytes(page.snapshot.library.path)):08x}"
        self.presets = {name: action(page, name, partial(self._show_columns, ids)) for name, ids in PRESETS.items()}
        self.presets["All fields"] = action(page, "All fields", lambda: self._show_columns(tuple(page.snapshot.fields)))
        self.choose = action(page, "Choose Columns…", self._choose_columns, "Ctrl+Shift+K")
        self.sort = action(page, "&Sort by This Column", lambda: self._grid.sort_by(self._column), "Alt+Up")
        self.filter = action(page, "&Filter This Column…", lambda: self.open_filter(self._column), "Alt+Down")
        self.hide = action(page, "&Hide This Column", self._hide_column)
        self.shifts = [
            action(page, f"Move Column {side}", partial(self._shift_column, step), f"Alt+Shift+{side}")
            for side, step in (("Left", -1), ("Right", 1))
        ]
        self.clear = action(page, "C&lear Search and Filters", page.show_all_in_scope, "Ctrl+Shift+L")
        self.scopes = [
            action(page, scope.title.title(), partial(page.show_scope, scope), f"Ctrl+{number}")
            for number, scope in enumerate((EVERYTHING, NEEDS_REVIEW, WITH_PROBLEMS), 1)
        ]
        self.scopes += [
            action(page, board.title, partial(page.show_board, board), f"Ctrl+{number}")
            for number, board in enumerate(page.boards, len(self.scopes) + 1)
        ]
        self.as_table = action(page, "Switch &Table and Passages", self._switch_results, "Ctrl+Shift+T")
        self.amended = action(page, "One Row for an Agreement and Its &Amendments", page.setFocus)
        self.amended.setCheckable(True)
        self.amended.toggled.connect(page.snapshot.set_amended)
        self.panes = {
            "sidebar": self._toggle("Side&bar", page.side, "Ctrl+B"),
            "preview": self._toggle("&Preview", page.preview, "Ctrl+Shift+B"),
        }
        action(page, "Leave the Search", self._escape, "Esc")
        fill(
            page.column_menu,
            [*self.presets.values(), None, self.choose, self.amended, views.save, None, *register.column_entries()],
        )
        self._grid.filter_requested.connect(self.open_filter)
        self._grid.column_menu_requested.connect(self._show_column_menu)
        self._grid.moved.connect(self._follow)
        self._model.updated.connect(self._follow)
        page.board_changed.connect(self._follow)
        self._restore()

    @property
    def _column(self) -> Column:
        return self._grid.current_column

    def menu_entries(self) -> list[MenuEntry]:
        if self._page.board:
            return [*self.scopes, None, self.panes["sidebar"]]
        columns: list[MenuEntry] = [self._page.column_menu, self.sort, self.filter, self.hide, *self.shifts]
        return [*self.scopes, None, *columns, None, self.amended, self.as_table, self.clear, None, *self.panes.values()]

    def open_filter(self, column: Column) -> None:
        # Under the grid, it would lose Return and Escape to the grid's own commands.
        FilterPopup(self._model, column, self._grid.window()).show_at(self._grid.below_heading(column))

    def remember(self) -> None:
        settings, order = QSettings(), self._model.order
        settings.beginGroup("library")
        for key in ("columns", self._own_columns):
            settings.setValue(key, " ".join(column.id for column in self._model.columns))
        settings.setValue("amended", self.amended.isChecked())
        settings.setValue("widths", self._grid.widths)
        settings.setValue("sort", order.column.id if order else "")
        settings.setValue("descending", bool(order and order.descending))
        for name, pane in self.panes.items():
            settings.setValue(name, pane.isChecked())

    def _restore(self) -> None:
        settings = QSettings()
        settings.beginGroup("library")
        self._grid.widths = dict(settings.value("widths") or {})
        shown = str(settings.value(self._own_columns) or settings.value("columns", "")).split()
        self._model.set_columns(shown or next(iter(PRESETS.values())))
        for column in self._model.columns:
            if column.id == settings.value("sort"):
                self._model.set_order(Sort(column, bool(settings.value("descending", False, bool))))
        self.amended.setChecked(bool(settings.value("amended", False, bool)))
        for name, pane in self.panes.items():
            pane.setChecked(bool(settings.value(name, True, bool)))

    def _toggle(self, text: str, pane: QWidget, key: str) -> QAction:
        toggle = action(self._page, text, self._page.setFocus, key)
        toggle.setCheckable(True)
        toggle.setChecked(True)
        toggle.toggled.connect(pane.setVisible)
        return toggle

    def _follow(self) -> None:
        has_grid, page = self._page.shows_grid, self._page
        self.sort.setEnabled(has_grid)
        self.filter.setEnabled(has_grid and self._column is not PAGES)
        self.as_table.setEnabled(not page.as_table.isHidden() and not page.board)
        for command in (self.hide, *self.shifts):
            command.setEnabled(has_grid and self._column is not NAME)
        answers = [column.id for column in self._model.columns if column.field and not column.is_own]
        for name, preset in self.presets.items():
            preset.setCheckable(True)
            shown = answers if name in PRESETS else self._model.field_ids
            preset.setChecked(tuple(shown) == PRESETS.get(name, tuple(page.snapshot.fields)))
        in_use = [name for name, preset in self.presets.items() if preset.isChecked()]
        page.columns.setText(": ".join(["Columns", *in_use]))

    def _show_columns(self, ids: tuple[str, ...]) -> None:
        """A ready-made set leaves the user's own columns where they are."""
        own = [column.id for column in self._model.columns if column.is_own and column.id not in ids]
        self._model.set_columns([*own, *ids])
        self._grid.horizontalScrollBar().setValue(0)

    def _choose_columns(self) -> None:
        ColumnsDialog(self._model, self._page).open()

    def _hide_column(self) -> None:
        self._model.set_columns([column.id for column in self._model.columns if column != self._column])

    def _shift_column(self, step: int) -> None:
        place = self._model.columns.index(self._column)
        self._model.move_column(place, place + step)
        self._grid.scrollTo(self._grid.currentIndex())

    def _switch_results(self) -> None:
        self._page.as_table.click()
        self._page.focus_listing()

    def _escape(self) -> None:
        self._page.search.clear()
        self._page.setFocus()

    def _show_column_menu(self, at: QPoint) -> None:
        self._follow()
        own = [self._register.change, self._register.remove] if self._column.is_own else []
        fill(self._popup, [self.sort, self.filter, self.hide, *own, None, self.choose, self._register.add]).popup(at)
