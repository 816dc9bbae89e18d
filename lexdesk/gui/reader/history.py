"""What people changed, latest first."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from lexdesk.core.display import format_date
from lexdesk.core.records import Change
from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog


class HistoryDialog(Dialog):
    """Each change comes with its subject: the field or the contract that it was made to."""

    def __init__(self, parent: QWidget, title: str, subject: str, changes: Sequence[tuple[str, Change]]) -> None:
        super().__init__(parent, "History of Changes")
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAccessibleName("Changes")
        self.table.setStyleSheet("QTreeView::item { padding: 5px 7px; }")
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.setHeaderLabels(["When", subject, "Change", "By"])
        for name, change in changes:
            when = f"{format_date(change.when)}, {change.when:%H:%M}"
            row = QTreeWidgetItem(self.table, [when, name, " ".join(change.description.split()), change.reviewer])
            row.setToolTip(1, theme.plain_tooltip(name))
            row.setToolTip(2, theme.plain_tooltip(change.description))
        self.table.setColumnWidth(0, self.fontMetrics().horizontalAdvance("28 May 2000, 00:00") + 32)
        self.table.setColumnWidth(1, 220)
        self.table.setColumnWidth(2, 380)
        empty = () if changes else (theme.plain_label("Nothing has been confirmed, corrected or noted yet.", "muted"),)
        self.lay_out(theme.plain_label(title, "heading", wrap=True), *empty, self.table)
        self.resize(940, 460)
