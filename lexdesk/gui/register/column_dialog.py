"""Adding a column of one's own, or changing one."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field, ValueType
from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.parts import named, panel, stack
from lexdesk.gui.widgets.controls import ProblemLabel
from lexdesk.store.own_columns import KINDS


class ColumnDialog(Dialog):
    """`save` gets the name, the kind and the choices. The dialog stays open if it raises."""

    def __init__(
        self, parent: QWidget, column: Field | None, save: Callable[[str, ValueType, list[str]], object]
    ) -> None:
        super().__init__(parent, "Edit Column" if column else "New Column", "Save" if column else "Add Column")
        self._save = save
        self.name = named(QLineEdit(column.label if column else "", placeholderText="Owner"), "Name")
        self.kind = named(QComboBox(), "Kind")
        self.kind.addItems(list(KINDS.values()))
        self.choices = named(QPlainTextEdit("\n".join(column.choices) if column else ""), "Choices, one a line")
        self.choices.setTabChangesFocus(True)
        self.choices.setFixedHeight(self.fontMetrics().height() * 7)
        self.problem = ProblemLabel()
        self._listing = panel(stack(6, theme.plain_label("Choices, one a line", "heading"), self.choices))
        hint = [theme.plain_label(f"In searches and playbooks it is “{column.id}:”.", "caption")] if column else []
        name, kind = (theme.plain_label(words, "heading") for words in ("Name", "Kind"))
        self.lay_out(name, self.name, *hint, 6, kind, self.kind, self._listing, self.problem)
        self.setMinimumWidth(380)
        self.kind.setCurrentText(KINDS[column.value_type if column else ValueType.TEXT])
        self.kind.currentIndexChanged.connect(self._follow_kind)
        self._follow_kind()

    @property
    def _kind(self) -> ValueType:
        return list(KINDS)[self.kind.currentIndex()]

    def accept(self) -> None:
        try:
            self._save(self.name.text(), self._kind, self.choices.toPlainText().splitlines())
        except LexDeskError as error:
            self.problem.tell(error)
        else:
            super().accept()

    def _follow_kind(self) -> None:
        self._listing.setVisible(self._kind is ValueType.CHOICE)
        self.adjustSize()
