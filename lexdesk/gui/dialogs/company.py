"""Naming one's own company, so that the other parties show as counterparties."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from lexdesk.core.display import count_of
from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.parts import named

_NAME = Qt.ItemDataRole.UserRole
_PURPOSE = (
    "The Parties column then shows the counterparty. Other spellings of a name are recognised. "
    "For a group, tick each of its companies."
)


class CompanyDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        own: Sequence[str],
        common: Sequence[tuple[str, int]],
        then: Callable[[list[str]], object],
    ) -> None:
        """`common` are the parties that the library names most, each with its number of contracts."""
        super().__init__(parent, "Your Company", "Save")
        self.offered = named(QListWidget(), "Companies in this library")
        for name, count in (dict.fromkeys(own, 0) | dict(common)).items():
            item = QListWidgetItem(f"{name}  ({count_of(count, 'contract')})" if count else name, self.offered)
            item.setData(_NAME, name)
            # Otherwise the first tick would make Qt measure the rows again.
            item.setSizeHint(QSize(0, self.fontMetrics().height() + 14))
            item.setCheckState(Qt.CheckState.Checked if name in own else Qt.CheckState.Unchecked)
        self.typed = named(QLineEdit(placeholderText="Or type its name"), "Another company's name")
        self.accepted.connect(lambda: then(self._names()))
        question = theme.plain_label("Which company do you act for?", "heading")
        self.lay_out(question, theme.plain_label(_PURPOSE, "muted", wrap=True), 2, self.offered, self.typed)
        self.resize(480, 460)

    def _names(self) -> list[str]:
        items = map(self.offered.item, range(self.offered.count()))
        ticked = [item.data(_NAME) for item in items if item.checkState() is Qt.CheckState.Checked]
        return [name for name in (*ticked, self.typed.text().strip()) if name]
