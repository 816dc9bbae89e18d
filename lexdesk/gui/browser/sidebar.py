"""The sidebar: parts of the library, its folders, and saved searches and views."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QMenu, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from lexdesk.gui import theme
from lexdesk.gui.boards.base import Board
from lexdesk.gui.browser.scopes import (
    CHANGED,
    EVERYTHING,
    JUST_ADDED,
    NEEDS_REVIEW,
    NEWS,
    WITH_PROBLEMS,
    Branch,
    Scope,
    folder_tree,
)
from lexdesk.gui.grid.painting import draw_line, draw_mark
from lexdesk.gui.parts import action, fill, resized
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.widgets.item_views import Index

COUNT = Qt.ItemDataRole.UserRole


class _SidebarItem(QTreeWidgetItem):
    """A scope, a saved search with its query, or a board."""

    def __init__(
        self, title: str, icon: str, scope: Scope = EVERYTHING, query: str = "", board: Board | None = None
    ) -> None:
        super().__init__([title])
        self.scope, self.query, self.board = scope, query, board
        self.setIcon(0, theme.icon(icon))
        self.setToolTip(0, theme.plain_tooltip(query or (str(Path(*scope.folder)) if scope.folder else "")))
        self.view = ""  # the name of a saved one

    def set_count(self, count: int) -> None:
        self.setData(0, COUNT, f"{count:,}" if count else "")
        self.setData(0, Qt.ItemDataRole.AccessibleTextRole, f"{self.text(0)}, {count}")


class _SidebarPainter(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, area = theme.colours(), option.rect.adjusted(2, 0, -16, 0)
        painter.save()
        if (icon := index.data(Qt.ItemDataRole.DecorationRole)) is None:
            painter.setFont(resized(option.font, 0.9, QFont.Weight.Medium))
            draw_line(painter, area.adjusted(0, area.height() // 3, 0, 0), index.data(), colours.muted)
        else:
            count = index.data(COUNT) or ""
            painter.setPen(QColor(colours.muted))
            painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, count)
            area.setRight(area.right() - option.fontMetrics.horizontalAdvance(f" {count}"))
            draw_line(painter, draw_mark(painter, area, icon).adjusted(2, 0, 0, 0), index.data(), colours.text)
        painter.restore()


class Sidebar(QTreeWidget):
    """All entries are on the top level, under headings that can't be chosen; only folders nest."""

    chosen = Signal(object, str)  # a Scope, and the query of a saved search
    board_chosen = Signal(object)
    forget_requested = Signal(str)
    view_left = Signal()
    view_chosen = Signal(str)
    forget_view_requested = Signal(str)
    watch_requested = Signal(list)  # folders

    def __init__(self, snapshot: Snapshot, boards: Iterable[Board]) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setAccessibleName("Parts of the library")
        self.setHeaderHidden(True)
        self._snapshot = snapshot
        self._tree: tuple[Branch, ...] = ()
        self._searches: dict[str, str] = {}
        self.views: list[str] = []  # the saved ones, as `follow` is to list them
        self._views: dict[str, _SidebarItem] = {}
        self._marked: _SidebarItem | None = None
        self._marked_view = ""
        self._watched: list[Path] = []
        self._folders: dict[Scope, _SidebarItem] = {}
        self._parts = {
            scope: _SidebarItem(scope.title, scope.icon, scope)
            for scope in (EVERYTHING, NEEDS_REVIEW, CHANGED, WITH_PROBLEMS, JUST_ADDED, NEWS)
        }
        self._boards = {board: _SidebarItem(board.title, board.icon, board=board) for board in boards}
        self.addTopLevelItems([*self._parts.values(), self._heading("Views"), *self._boards.values()])
        self._fixed = self.topLevelItemCount()
        self.setItemDelegate(_SidebarPainter(self))
        self.setIndentation(16)
        self.setCurrentItem(self._parts[EVERYTHING])
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._forget = action(self, "Delete", self._ask_to_forget, "Delete")
        self._watch = action(self, "Watch This Folder", lambda: self.watch_requested.emit([self._current_folder()]))
        self._menu = QMenu(self)
        self.customContextMenuRequested.connect(self._show_menu)
        self.currentItemChanged.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def mark(self, scope: Scope, query: str, board: Board | None) -> None:
        """Highlights the entry for what is listed, without signalling it as chosen."""
        saved = (entry for entry in self._top_entries() if entry.query and (entry.scope, entry.query) == (scope, query))
        listed = next(saved, None) or self._folders.get(scope) or self._parts.get(scope, self._parts[EVERYTHING])
        self._marked = self._boards[board] if board else listed
        self.mark_view(self._marked_view)

    def mark_view(self, name: str) -> None:
        """A saved view that the grid now shows, if any."""
        self._marked_view = name
        with QSignalBlocker(self):
            if entry := self._views.get(name, self._marked):
                self.setCurrentItem(entry)

    def follow(self, searches: dict[str, str]) -> None:
        total = len(self._snapshot.contracts)
        for scope, entry in self._parts.items():
            members = scope.members(self._snapshot)
            entry.set_count(count := total if members is None else len(members))
            entry.setHidden(count in (0, total) if scope == JUST_ADDED else scope in (NEWS, CHANGED) and not count)
        tree = folder_tree(self._snapshot.folders.values())
        listed = (self._tree, self._searches, self._watched, list(self._views))
        if (tree, searches, self._snapshot.watched, self.views) != listed:
            self._tree, self._searches, self._watched = tree, searches, self._snapshot.watched
            with QSignalBlocker(self):
                self._rebuild()

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if index == self.currentIndex():
            colours = theme.colours()
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent if self.hasFocus() else colours.selection))
            painter.setBrush(QColor(colours.selection))
            row = QRect(0, option.rect.top(), self.viewport().width(), option.rect.height())
            painter.drawRoundedRect(row.toRectF().adjusted(4.5, 0.5, -6.5, -0.5), 6, 6)
            painter.restore()
        super().drawRow(painter, option, index)

    def drawBranches(self, painter: QPainter, area: QRect, index: Index) -> None:
        if self.model().hasChildren(index):
            arrow = theme.icon("down" if self.isExpanded(index) else "right")
            arrow.paint(painter, QRect(area.right() - 9, area.center().y() - 5, 12, 12))

    def _top_entries(self) -> list[_SidebarItem]:
        return [
            item for row in range(self.topLevelItemCount()) if isinstance(item := self.topLevelItem(row), _SidebarItem)
        ]

    def _rebuild(self) -> None:
        opened = {scope for scope, entry in self._folders.items() if entry.isExpanded()}
        self._folders, self._marked = {}, None
        self.setCurrentItem(self._parts[EVERYTHING])
        while self.topLevelItemCount() > self._fixed:
            self.takeTopLevelItem(self.topLevelItemCount() - 1)
        saved = [_SidebarItem(name, "saved", EVERYTHING, query) for name, query in self._searches.items()]
        self._views = {name: _SidebarItem(name, "columns") for name in self.views}
        for name, entry in self._views.items():
            entry.view = name
        views, folders = list(self._views.values()), self._folder_entries(self._tree)
        for title, entries in (("Saved views", views), ("Saved searches", saved), ("Folders", folders)):
            if entries:
                self.addTopLevelItems([self._heading(title), *entries])
        for scope, entry in self._folders.items():
            entry.setExpanded(scope in opened or (len(self._tree) == 1 and entry.parent() is None))

    def _heading(self, title: str) -> QTreeWidgetItem:
        heading = QTreeWidgetItem([title])
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        heading.setSizeHint(0, QSize(0, 2 * self.fontMetrics().height() + 10))
        return heading

    def _folder_entries(self, branches: Iterable[Branch]) -> list[_SidebarItem]:
        entries = []
        for branch in branches:
            scope = Scope(branch.folder[-1], "folder", folder=branch.folder)
            icon = "watched" if self._snapshot.is_watched(Path(*branch.folder)) else scope.icon
            entry = self._folders[scope] = _SidebarItem(scope.title, icon, scope)
            entry.set_count(branch.count)
            entry.addChildren(self._folder_entries(branch.children))
            entries.append(entry)
        return entries

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, _SidebarItem) and item.board:
            self.board_chosen.emit(item.board)
        elif isinstance(item, _SidebarItem) and item.view:
            self.view_chosen.emit(item.view)
        elif isinstance(item, _SidebarItem):
            self.view_left.emit()
            self.chosen.emit(item.scope, item.query)

    def _current_search(self) -> str | None:
        item = self.currentItem()
        return item.text(0) if isinstance(item, _SidebarItem) and item.query else None

    def _current_view(self) -> str:
        item = self.currentItem()
        return item.view if isinstance(item, _SidebarItem) else ""

    def _current_folder(self) -> Path | None:
        item = self.currentItem()
        return Path(*item.scope.folder) if isinstance(item, _SidebarItem) and item.scope.folder else None

    def _ask_to_forget(self) -> None:
        if name := self._current_search():
            self.forget_requested.emit(name)
        elif name := self._current_view():
            self.forget_view_requested.emit(name)

    def _show_menu(self, at: QPoint) -> None:
        folder = self._current_folder()
        self._watch.setEnabled(bool(folder and not self._snapshot.is_watched(folder)))
        if folder or self._current_search() or self._current_view():
            fill(self._menu, [self._watch if folder else self._forget]).popup(self.viewport().mapToGlobal(at))
