"""The sidebar: parts of the library, its folders, and saved searches."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QMenu, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from lexdesk.gui import theme
from lexdesk.gui.browser.scopes import EVERYTHING, JUST_ADDED, NEEDS_REVIEW, WITH_PROBLEMS, Branch, Scope, folder_tree
from lexdesk.gui.grid.model import Index
from lexdesk.gui.grid.painting import draw_line, draw_mark
from lexdesk.gui.parts import action, fill, resized
from lexdesk.gui.snapshot import Snapshot

COUNT = Qt.ItemDataRole.UserRole


class _Entry(QTreeWidgetItem):
    """A scope, or a saved search with its query."""

    def __init__(self, title: str, icon: str, scope: Scope, query: str = "") -> None:
        super().__init__([title])
        self.scope, self.query = scope, query
        self.setIcon(0, theme.icon(icon))
        self.setToolTip(0, theme.plain_tooltip(query or (str(Path(*scope.folder)) if scope.folder else "")))

    def set_count(self, count: int) -> None:
        self.setData(0, COUNT, f"{count:,}" if count else "")
        self.setData(0, Qt.ItemDataRole.AccessibleTextRole, f"{self.text(0)}, {count}")


class _EntryPainter(QStyledItemDelegate):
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
    forget_requested = Signal(str)

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(objectName="sidebar", accessibleName="Parts of the library", headerHidden=True)
        self._snapshot = snapshot
        self._tree: tuple[Branch, ...] = ()
        self._searches: dict[str, str] = {}
        self._folders: dict[Scope, _Entry] = {}
        self._parts = {
            scope: _Entry(scope.title, scope.icon, scope)
            for scope in (EVERYTHING, NEEDS_REVIEW, WITH_PROBLEMS, JUST_ADDED)
        }
        self.addTopLevelItems(list(self._parts.values()))
        self.setItemDelegate(_EntryPainter(self))
        self.setIndentation(16)
        self.setCurrentItem(self._parts[EVERYTHING])
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._forget = action(self, "Delete Saved Search", self._ask_to_forget, "Delete")
        self._menu = fill(QMenu(self), [self._forget])
        self.customContextMenuRequested.connect(self._show_menu)
        self.currentItemChanged.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def mark(self, scope: Scope, query: str) -> None:
        """Shows what is listed, without choosing it again."""
        saved = (entry for entry in self._top_entries() if entry.query and (entry.scope, entry.query) == (scope, query))
        with QSignalBlocker(self):
            self.setCurrentItem(next(saved, None) or (self._parts | self._folders).get(scope, self._parts[EVERYTHING]))

    def follow(self, searches: dict[str, str]) -> None:
        total = len(self._snapshot.contracts)
        for scope, entry in self._parts.items():
            members = scope.members(self._snapshot)
            entry.set_count(count := total if members is None else len(members))
            entry.setHidden(scope == JUST_ADDED and count in (0, total))
        tree = folder_tree(self._snapshot.folders.values())
        if (tree, searches) != (self._tree, self._searches):
            self._tree, self._searches = tree, searches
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
            arrow.paint(painter, QRect(area.right() - 10, area.center().y() - 5, 12, 12))

    def _top_entries(self) -> list[_Entry]:
        return [item for row in range(self.topLevelItemCount()) if isinstance(item := self.topLevelItem(row), _Entry)]

    def _rebuild(self) -> None:
        opened = {scope for scope, entry in self._folders.items() if entry.isExpanded()}
        self._folders = {}
        self.setCurrentItem(self._parts[EVERYTHING])
        while self.topLevelItemCount() > len(self._parts):
            self.takeTopLevelItem(self.topLevelItemCount() - 1)
        saved = [_Entry(name, "saved", EVERYTHING, query) for name, query in self._searches.items()]
        for title, entries in (("Saved searches", saved), ("Folders", self._folder_entries(self._tree))):
            if entries:
                heading = QTreeWidgetItem([title])
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setSizeHint(0, QRect(0, 0, 0, 2 * self.fontMetrics().height() + 10).size())
                self.addTopLevelItems([heading, *entries])
        for scope, entry in self._folders.items():
            entry.setExpanded(scope in opened or (len(self._tree) == 1 and entry.parent() is None))

    def _folder_entries(self, branches: Iterable[Branch]) -> list[_Entry]:
        entries = []
        for branch in branches:
            scope = Scope(branch.folder[-1], "folder", folder=branch.folder)
            entry = self._folders[scope] = _Entry(scope.title, scope.icon, scope)
            entry.set_count(branch.count)
            entry.addChildren(self._folder_entries(branch.children))
            entries.append(entry)
        return entries

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, _Entry):
            self.chosen.emit(item.scope, item.query)

    def _current_search(self) -> str | None:
        item = self.currentItem()
        return item.text(0) if isinstance(item, _Entry) and item.query else None

    def _ask_to_forget(self) -> None:
        if name := self._current_search():
            self.forget_requested.emit(name)

    def _show_menu(self, at: QPoint) -> None:
        if self._current_search():
            self._menu.popup(self.viewport().mapToGlobal(at))
