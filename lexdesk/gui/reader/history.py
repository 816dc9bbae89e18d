"""What people changed, latest first."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTreeWidget, QTreeWidgetItem, QWidget

from lexdesk.core.dates import spell_date
from lexdesk.core.records import Change
from lexdesk.gui import parts, theme


class HistoryDialog(QDialog):
    """Each change comes with its subject: the field or the contract that it was made to."""

    def __init__(self, parent: QWidget, title: str, subject: str, changes: Sequence[tuple[str, Change]]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("History of Changes")
        self.resize(860, 460)
        self.table = QTreeWidget(rootIsDecorated=False, uniformRowHeights=True)
        self.table.setAccessibleName("Changes")
        self.table.setHeaderLabels(["When", subject, "Change"])
        for name, change in changes:
            when = f"{spell_date(change.when)}, {change.when:%H:%M}"
            row = QTreeWidgetItem(self.table, [when, name, " ".join(change.description.split())])
            row.setToolTip(1, theme.plain_tooltip(name))
            row.setToolTip(2, theme.plain_tooltip(change.description))
        self.table.setColumnWidth(0, self.fontMetrics().horizontalAdvance("28 September 2000, 00:00") + 16)
        self.table.setColumnWidth(1, 240)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        empty = () if changes else (theme.plain_label("Nothing has been confirmed, corrected or noted yet.", "muted"),)
        heading = theme.plain_label(title, "heading", wrap=True)
        self.setLayout(parts.stack(heading, *empty, self.table, buttons, margins=(16, 16), spacing=10))
