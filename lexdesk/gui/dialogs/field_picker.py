"""A list of fields to tick, by group."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from lexdesk.gui import theme
from lexdesk.gui.grid.columns import Column
from lexdesk.gui.parts import named, resized, stack


class FieldPicker(QWidget):
    changed = Signal()

    def __init__(self, columns: Iterable[Column]) -> None:
        super().__init__()
        self.finder = named(QLineEdit(placeholderText="Find a field"), "Find a field")
        self.tree = named(QTreeWidget(), "Fields")
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self._groups: dict[str, QTreeWidgetItem] = {}
        self._items: dict[str, QTreeWidgetItem] = {}
        for column in columns:
            group = self._group(column.field.group.value if column.field else "File")
            item = self._items[column.id] = QTreeWidgetItem(group, [column.label])
            item.setCheckState(0, Qt.CheckState.Unchecked)
            item.setToolTip(0, theme.plain_tooltip(column.field.question if column.field else ""))
        self.tree.expandAll()
        self.tree.itemChanged.connect(self.changed)
        self.finder.textChanged.connect(self._narrow)
        self.setLayout(stack(self.finder, self.tree))

    def ticked(self, first: Iterable[str] = ()) -> list[str]:
        """The ticked fields. Those in `first` come first, in that order."""
        ids = dict.fromkeys([*(one for one in first if one in self._items), *self._items])
        return [one for one in ids if self._items[one].checkState(0) is Qt.CheckState.Checked]

    def tick(self, ids: Collection[str]) -> None:
        for column_id, item in self._items.items():
            item.setCheckState(0, Qt.CheckState.Checked if column_id in ids else Qt.CheckState.Unchecked)

    def _group(self, title: str) -> QTreeWidgetItem:
        if title not in self._groups:
            group = self._groups[title] = QTreeWidgetItem(self.tree, [title])
            group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            group.setFont(0, resized(self.font(), 1, self.font().Weight.DemiBold))
        return self._groups[title]

    def _narrow(self, text: str) -> None:
        for group in self._groups.values():
            items = [item for item in self._items.values() if item.parent() is group]
            for item in items:
                item.setHidden(text.casefold() not in f"{item.text(0)} {item.toolTip(0)}".casefold())
            group.setHidden(all(item.isHidden() for item in items))
