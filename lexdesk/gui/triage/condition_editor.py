"""A condition as lines of a field, a test and a value; or, for those who prefer it, as a search."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from lexdesk.core.fields import Field, ValueType
from lexdesk.gui import parts, theme
from lexdesk.gui.widgets.picker import Choice, Picker, by_group
from lexdesk.playbook import building
from lexdesk.playbook.building import Pick

_EXAMPLES = {
    ValueType.DATE: "31 Dec 2028",
    ValueType.DURATION: "60 days",
    ValueType.SUM: "USD 50,000",
    ValueType.PLACES: "Delaware, or United States",
}


def _offer_fields(anchor: QWidget, fields: Sequence[Field], then: Callable[[Field], object]) -> None:
    choices = [Choice(one, one.label, one.group.value, one.question) for one in by_group(fields)]
    Picker(anchor, "Find a field", choices, then)


class PickLine(QWidget):
    edited = Signal()
    removed = Signal()

    def __init__(self, fields: Sequence[Field], pick: Pick) -> None:
        super().__init__()
        self._field_button = parts.button("", lambda: _offer_fields(self._field_button, fields, self._change_field))
        self._field_button.setStyleSheet("QPushButton { text-align: left; }")
        self._field_button.setFixedWidth(self.fontMetrics().averageCharWidth() * 34)
        self.test, self.value = parts.named(QComboBox(), "Test"), parts.named(QComboBox(), "Value")
        self.test.setFixedWidth(self.fontMetrics().averageCharWidth() * 27)
        self.entry = parts.named(QLineEdit(), "Value")
        remove = parts.tool_button("Remove this test", "close", self.removed.emit, show_text=False)
        values = parts.panel(parts.row(self.value, self.entry))
        layout = parts.row(self._field_button, self.test, values, remove, spacing=6)
        layout.setStretchFactor(values, 1)
        self.setLayout(layout)
        self._show(pick)
        self.test.activated.connect(self._show_value)
        for signal in (self.test.activated, self.value.activated, self.entry.textEdited):
            signal.connect(self.edited)

    @property
    def pick(self) -> Pick:
        value = self.value.currentText() if self._field.choices else self.entry.text()
        return Pick(self._field, building.tests_for(self._field)[self.test.currentIndex()], value)

    def _change_field(self, field: Field) -> None:
        self._show(Pick(field, building.tests_for(field)[0]))
        self.edited.emit()

    def _show(self, pick: Pick) -> None:
        self._field = field = pick.field
        self._field_button.setText(theme.plain_caption(field.label))
        self._field_button.setToolTip(theme.plain_tooltip(field.question))
        self.test.clear()
        self.test.addItems([one.words for one in building.tests_for(field)])
        self.test.setCurrentText(pick.test.words)
        self.value.clear()
        self.value.addItems(list(filter(None, dict.fromkeys((*field.choices, pick.value)))))
        self.value.setCurrentText(pick.value)
        self.entry.setText(pick.value)
        self.entry.setPlaceholderText(_EXAMPLES.get(field.value_type, ""))
        self._show_value()

    def _show_value(self) -> None:
        takes_value = self.pick.test.takes_value
        self.value.setVisible(takes_value and bool(self._field.choices))
        self.entry.setVisible(takes_value and not self._field.choices)


class ConditionEditor(QWidget):
    edited = Signal()

    def __init__(self, title: str, when_empty: str, fields: Sequence[Field]) -> None:
        super().__init__(accessibleName=title)
        self._fields = fields
        self._is_typed = False
        self.lines: list[PickLine] = []
        self.search = parts.named(QLineEdit(placeholderText="has:auto_renewal notice:<=60d"), f"{title}, as a search")
        self.joint = parts.named(QComboBox(), "How many must hold")
        self.joint.addItems(["all of these", "any of these"])
        self._empty = theme.plain_label(when_empty, "muted")
        self.adding = parts.button("Add a Test…", lambda: _offer_fields(self.adding, fields, self.add_field), "link")
        self._switch = parts.button("", self._switch_form, "link")
        self._listed = parts.stack(spacing=4)
        heading = parts.row(
            theme.plain_label(title, "heading"), self.joint, self._empty, None, self.adding, self._switch
        )
        self.setLayout(parts.stack(heading, self._listed, self.search, spacing=4))
        self.joint.activated.connect(self._follow_picks)
        self.search.textEdited.connect(self._follow_typing)

    @property
    def text(self) -> str:
        """The condition as a search. Until it is edited, this is exactly the text that was given."""
        return self.search.text()

    def show_condition(self, text: str) -> None:
        self.search.setText(text)
        picked = building.as_picks(text, self._fields)
        for line in list(self.lines):
            self._drop(line)
        for pick in picked[0] if picked else ():
            self._add(pick)
        self.joint.setCurrentIndex(int(bool(picked and not picked[1])))
        self._is_typed = picked is None
        self._arrange()

    def add_field(self, field: Field) -> None:
        line = self._add(Pick(field, building.tests_for(field)[0]))
        self._follow_picks()
        line.test.setFocus()

    def _add(self, pick: Pick) -> PickLine:
        line = PickLine(self._fields, pick)
        line.edited.connect(self._follow_picks)
        line.removed.connect(lambda: self._drop(line))
        line.removed.connect(self._follow_picks)
        self.lines.append(line)
        self._listed.addWidget(line)
        return line

    def _drop(self, line: PickLine) -> None:
        self.lines.remove(line)
        line.hide()
        line.deleteLater()

    def _follow_picks(self) -> None:
        self.search.setText(building.as_search([line.pick for line in self.lines], self.joint.currentIndex() == 0))
        self._follow_typing()

    def _follow_typing(self) -> None:
        self._arrange()
        self.edited.emit()

    def _switch_form(self) -> None:
        if self._is_typed:
            self.show_condition(self.text)
        else:
            self._is_typed = True
            self._arrange()
            self.search.setFocus()

    def _arrange(self) -> None:
        is_typed = self._is_typed
        for widget in (*self.lines, self.adding):
            widget.setVisible(not is_typed)
        self.search.setVisible(is_typed)
        self.joint.setVisible(len(self.lines) > 1 and not is_typed)
        self._empty.setVisible(not self.text)
        self._switch.setText("Pick from Lists" if is_typed else "Write as a Search")
        self._switch.setEnabled(not is_typed or building.as_picks(self.text, self._fields) is not None)
