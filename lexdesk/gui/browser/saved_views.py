"""Saving the grid's columns, search, filters and order under a name, and showing them again."""

from dataclasses import fields
from functools import partial

import msgspec
from PySide6.QtCore import QObject

from lexdesk.core.views import View
from lexdesk.gui.browser.page import LibraryPage
from lexdesk.gui.browser.scopes import EVERYTHING
from lexdesk.gui.dialogs.prompts import ask_for_name
from lexdesk.gui.grid.filters import ColumnFilter
from lexdesk.gui.grid.sorting import Sort
from lexdesk.gui.parts import action
from lexdesk.gui.status import NoticeStrip
from lexdesk.gui.worker import Worker


class SavedViews(QObject):
    def __init__(self, page: LibraryPage, notice: NoticeStrip) -> None:
        super().__init__(page)
        self._page, self._model, self._notice = page, page.model, notice
        self._library_views = page.snapshot.library.views
        self._views: dict[str, View] = {}
        self._last_name = ""  # offered again, so that a view is easily brought up to date
        self._worker = Worker(self)
        self.save = action(page, "Save &View…", self._ask_name, "Ctrl+Shift+S")
        page.sidebar.view_chosen.connect(self.show)
        page.sidebar.forget_view_requested.connect(self._forget)
        page.sidebar.view_left.connect(self._leave)
        page.model.updated.connect(self._mark)
        self.reload()

    def reload(self) -> None:
        self._views = self._library_views.all()
        self._page.sidebar.views = list(self._views)
        self._page.reload_searches()

    def show(self, name: str) -> None:
        view, page, self._last_name = self._views[name], self._page, name
        page.show_scope(EVERYTHING)
        self._model.set_columns(view.columns)
        shown = {column.id: column for column in self._model.columns}
        for column_id in shown.keys() & view.filters.keys():
            self._model.set_filter(shown[column_id], msgspec.convert(view.filters[column_id], ColumnFilter))
        self._model.set_order(Sort(shown[view.sort], view.descending) if view.sort in shown else None)
        if view.query:
            page.as_table.setChecked(True)
            page.search.setText(view.query)
            page.search.search()
        if not shown.keys() >= view.filters.keys():
            self._notice.tell(f"“{name}” filtered by a column that has been deleted, so it now lists more.")

    def _leave(self) -> None:
        """Clears a view's search and filters when the user goes to another part of the library."""
        name, self._last_name = self._last_name, ""
        if self._views.get(name) == self._present():
            self._model.clear_filters()
            self._page.search.clear()

    def _present(self) -> View:
        model, order = self._model, self._model.order
        return View(
            columns=tuple(column.id for column in model.columns[1:]),
            query=self._page.search.text().strip(),
            filters={column.id: _parts_set(wanted) for column, wanted in model.filters.items()},
            sort=order.column.id if order else "",
            descending=bool(order and order.descending),
        )

    def _mark(self) -> None:
        """The sidebar highlights a saved view for as long as the grid matches it."""
        is_whole = self._page.scope == EVERYTHING and not self._page.board
        present = self._present() if self._views and is_whole else None
        name = self._last_name if present and self._views.get(self._last_name) == present else ""
        self._page.sidebar.mark_view(name)

    def _ask_name(self) -> None:
        ask_for_name(self._page, "Save View", self._last_name, partial(self._save, self._present()))

    def _save(self, view: View, name: str) -> None:
        self._last_name = " ".join(name.split())
        self._worker.run(partial(self._library_views.save, name, view), lambda _: self.reload())

    def _forget(self, name: str) -> None:
        self._notice.tell(f"Deleted the view “{name}”.", {"Undo": partial(self._save, self._views[name], name)})
        self._worker.run(partial(self._library_views.delete, name), lambda _: self.reload())


def _parts_set(wanted: ColumnFilter) -> dict[str, object]:
    parts = {one.name: getattr(wanted, one.name) for one in fields(wanted) if getattr(wanted, one.name) != one.default}
    return {name: sorted(map(str, part)) if isinstance(part, frozenset) else part for name, part in parts.items()}
