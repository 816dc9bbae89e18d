"""The box that opens over a cell of one's own column."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from lexdesk.core.display import count_of
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field, ValueType
from lexdesk.gui import theme
from lexdesk.gui.parts import named, stack
from lexdesk.gui.widgets.controls import ProblemLabel
from lexdesk.register.cell_values import parsed

MOST_SHOWN = 8
_HINTS = {ValueType.DATE: "31 Mar 2027", ValueType.SUM: "USD 24,000", ValueType.TAGS: "Tags, with commas between"}


class CellEditor(QDialog):
    """Return or a click elsewhere saves, and Escape does not. Under it are the choices, or what other rows have."""

    def __init__(
        self, parent: QWidget, column: Field, rows: int, offered: Sequence[str], then: Callable[[str], object]
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        theme.with_role(self, "popup")
        self._column, self._offered, self._then = column, offered, then
        self._is_edited = False
        self.entry = named(QLineEdit(placeholderText=_HINTS.get(column.value_type, "")), column.label)
        self.offers = named(QListWidget(), "Values to choose from")
        self.offers.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.offers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.offers.setStyleSheet("QListView { border: none; } QListView::item { padding: 4px 6px; }")
        self.problem = ProblemLabel()
        many = [theme.plain_label(f"For {count_of(rows, 'contract')}", "caption")] if rows > 1 else []
        self.setLayout(stack(self.entry, self.problem, self.offers, *many, margins=(4, 4), spacing=4))
        self.entry.textEdited.connect(self._narrow)
        self.offers.itemClicked.connect(self.accept)

    def show_over(self, cell: QRect, present: str, typed: str) -> None:
        """`typed` is the key that opened it, which replaces what was there."""
        self.setFixedWidth(max(cell.width(), 220))
        self.entry.setText(typed or present)
        if typed:
            self._narrow()
        else:
            self.entry.selectAll()
            self._list("")
        self.move(cell.topLeft())
        self.show()
        self.entry.setFocus()

    def accept(self) -> None:
        text, chosen = self.entry.text(), self.offers.currentItem()
        if chosen is not None:
            text = self._before_last(text) + chosen.text()
        try:
            parsed(self._column, text)
        except LexDeskError as error:
            self.problem.tell(error)
            self.adjustSize()
        else:
            super().accept()
            self._then(text)

    def reject(self) -> None:
        """Qt calls this on a popup when the user clicks elsewhere."""
        if self._is_edited:
            self._is_edited = False
            self.accept()
        else:
            super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            row = self.offers.currentRow() + (1 if key is Qt.Key.Key_Down else -1)
            self.offers.setCurrentRow(min(row, self.offers.count() - 1))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.accept()
        elif key is Qt.Key.Key_Escape:
            super().reject()

    def _before_last(self, text: str) -> str:
        """The tags before the one that is being typed."""
        if self._column.value_type is not ValueType.TAGS:
            return ""
        return text[: max(text.rfind(","), text.rfind(";")) + 1] if self._is_edited else f"{text},"

    def _narrow(self) -> None:
        self._is_edited = True
        self.problem.hide()
        text = self.entry.text()
        self._list(text.removeprefix(self._before_last(text)).strip().casefold())
        if text.strip() and self._column.value_type is ValueType.CHOICE:
            self.offers.setCurrentRow(0)

    def _list(self, typed: str) -> None:
        fitting = [one for one in self._offered if typed in one.casefold()]
        self.offers.clear()
        self.offers.addItems(
            sorted(fitting, key=lambda one: (one.casefold() != typed, not one.casefold().startswith(typed)))
        )
        self.offers.setVisible(bool(fitting))
        self.offers.setFixedHeight(max(self.offers.sizeHintForRow(0), 0) * min(len(fitting), MOST_SHOWN) + 4)
        self.adjustSize()
