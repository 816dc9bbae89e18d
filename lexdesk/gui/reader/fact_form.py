"""The parts of an answer's fact, each to be corrected by itself."""

from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from lexdesk.core.errors import LexDeskError
from lexdesk.core.facts import Fact
from lexdesk.gui import theme
from lexdesk.gui.reader.fact_parts import FormPart, TextInput, following

_LONGEST_LABEL = 150  # pixels; a party's name may be longer


class FactForm(QWidget):
    edited = Signal(object)  # the fact as it now stands
    entered = Signal()

    def __init__(self) -> None:
        super().__init__(accessibleName="Parts of the answer")
        self.entries: dict[str, QWidget] = {}  # by label
        self._parts: list[FormPart] = []
        self._first: Fact | None = None
        self._fact: Any = None
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(4)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def show_parts(self, fact: Fact | None, parts: list[FormPart]) -> None:
        while self._rows.rowCount():
            self._rows.removeRow(0)
        self._first = self._fact = fact
        self._parts = parts
        self.entries = {part.label: self._add(part) for part in parts}
        self._show_what_applies()
        self.setVisible(bool(parts))

    def corrected(self) -> Fact | None:
        """None if no part was changed. Raises a LexDeskError if one can't be read."""
        for part in self._parts:
            entry = self.entries[part.label]
            if isinstance(part.entry, TextInput) and isinstance(entry, QLineEdit) and part.applies(self._fact):
                try:
                    part.entry.read(entry.text().strip())
                except ValueError as error:
                    entry.setFocus()
                    raise LexDeskError(str(error)) from error
        return None if self._fact == self._first else self._fact

    def _add(self, part: FormPart) -> QWidget:
        value, kind = part.of(self._fact), part.entry
        if kind is None:
            box = QCheckBox(part.label)
            box.setChecked(value)
            box.toggled.connect(partial(self._set, part))
            self._rows.addRow(box)
            return box
        entry: QLineEdit | QComboBox
        if isinstance(kind, TextInput):
            entry = QLineEdit(kind.write(value), placeholderText=kind.example)
            entry.textEdited.connect(partial(self._typed, part, kind))
            entry.returnPressed.connect(self.entered)
        else:
            entry, choices = QComboBox(), list(kind.values())
            entry.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            entry.addItems(list(kind))
            entry.setCurrentIndex(choices.index(value) if value in choices else 0)
            entry.currentIndexChanged.connect(lambda index: self._set(part, choices[index]))
        entry.setAccessibleName(part.label)
        label = self.fontMetrics().elidedText(part.label, Qt.TextElideMode.ElideRight, _LONGEST_LABEL)
        self._rows.addRow(theme.plain_label(label, "muted"), entry)
        return entry

    def _typed(self, part: FormPart, kind: TextInput, text: str) -> None:
        with suppress(ValueError):  # half typed
            self._set(part, kind.read(text.strip()))

    def _set(self, part: FormPart, value: object) -> None:
        self._fact = following(self._fact, part.set_to(self._fact, value))
        for other in self._parts:
            entry = self.entries[other.label]
            if (
                isinstance(other.entry, TextInput)
                and isinstance(entry, QLineEdit)
                and not isinstance(part.entry, TextInput)
            ):
                entry.setText(other.entry.write(other.of(self._fact)))
        self._show_what_applies()
        self.edited.emit(self._fact)

    def _show_what_applies(self) -> None:
        for part in self._parts:
            self._rows.setRowVisible(self.entries[part.label], part.applies(self._fact))
