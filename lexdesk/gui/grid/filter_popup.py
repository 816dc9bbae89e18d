"""The panel under a column's heading in which its filter is set. The grid follows as it is filled in."""

from collections import Counter
from datetime import date, timedelta

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLineEdit, QWidget

from lexdesk.core import display
from lexdesk.core.dates import parse_date
from lexdesk.core.durations import parse_duration
from lexdesk.core.fields import Field, ValueType
from lexdesk.core.records import Cell
from lexdesk.core.sums import parse_sum
from lexdesk.gui import theme
from lexdesk.gui.grid.columns import NAME, Column
from lexdesk.gui.grid.filters import NO_ANSWER, ColumnFilter, kinds_of
from lexdesk.gui.grid.model import GridModel
from lexdesk.gui.parts import LayoutItem, button, check_box, named, row, stack
from lexdesk.gui.widgets.controls import ProblemLabel

_VERIFIED = {"Verified or not": None, "Not verified yet": False, "Verified": True}
_RANGES = {
    ValueType.DATE: (parse_date, "From: 1 Jan 2027", "To: 31 Dec 2027"),
    ValueType.DURATION: (parse_duration, "At least: 30 days", "At most: 1 year"),
    ValueType.SUM: (parse_sum, "At least: USD 10,000", "At most: USD 1m"),
}
_MOST_PICKS = 20
_DAYS_AHEAD = (30, 60, 90, 120)


class FilterPopup(QDialog):
    def __init__(self, model: GridModel, column: Column, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(f"Filter by {column.label}")
        theme.with_role(self, "popup")
        self._model, self._column = model, column
        self._was = model.filters.get(column, ColumnFilter())
        self.boxes: dict[str, QCheckBox] = {}
        self.picks: dict[str, QCheckBox] = {}
        self.text = self._entry("Contains", self._was.text)
        self.low = self._entry("From", self._was.low)
        self.high = self._entry("To", self._was.high)
        self.blank = check_box("Only those with no value", self._was.blank, self)
        self.blank.hide()
        self.blank.toggled.connect(self._apply)
        self.verified = named(QComboBox(self), "Verification")
        self.verified.hide()
        self.verified.addItems(list(_VERIFIED))
        self.verified.setCurrentIndex(list(_VERIFIED.values()).index(self._was.verified))
        self.verified.currentIndexChanged.connect(self._apply)
        self.problem = ProblemLabel()
        done = button("Done", self._finish)
        done.setDefault(True)
        parts = self._answer_parts(column.field) if column.field else self._file_parts()
        layout = stack(theme.plain_label(column.label, "heading"), *parts, self.problem, margins=(14, 12), spacing=6)
        layout.addSpacing(4)
        layout.addLayout(row(button("Clear", self._clear, "link"), None, done))
        self.setLayout(layout)
        self.setMinimumWidth(250)

    def show_at(self, corner: QPoint) -> None:
        self.adjustSize()
        right = self.parentWidget().screen().availableGeometry().right()  # type: ignore[union-attr]
        self.move(min(corner.x(), right - self.width()), corner.y())
        self.show()
        self.focusNextChild()

    def _entry(self, name: str, value: str) -> QLineEdit:
        field = self._column.field
        entry = QLineEdit(display.format_value(field, value) if field else value, self)
        entry.setAccessibleName(name)
        entry.setPlaceholderText(name)
        entry.textChanged.connect(self._apply)
        entry.hide()
        return entry

    def _file_parts(self) -> list[LayoutItem]:
        self.text.show()
        if self._column is not NAME:
            return [self.text]
        contracts = self._model.snapshot.contracts
        counts = Counter(kind for one in self._model.candidates for kind in kinds_of(contracts[one]))
        words = (*display.STATE_WORDS.values(), *display.CAUTION_WORDS.values())
        offered = [word for word in words if counts[word] or word in self._was.kinds]
        return [self.text, *(row(self._box(word, word), None, _count(counts[word])) for word in offered)]

    def _answer_parts(self, field: Field) -> list[LayoutItem]:
        cells = self._model.snapshot.columns.get(field.id, {})
        if self._column.is_own:
            return self._own_parts(field, [cells.get(one, NO_ANSWER) for one in self._model.candidates])
        counts = Counter(cells.get(one, NO_ANSWER).status for one in self._model.candidates)
        parts: list[LayoutItem] = [theme.plain_label(field.question, "caption", wrap=True), 2]
        if field.value_type in _RANGES:
            parts += self._range_parts(field)
        elif field.value_type is not ValueType.FLAG:
            self.text.show()
            parts.append(self.text)
        for status, word in display.STATUS_WORDS.items():
            box = self._box(status, word)
            box.setIcon(theme.status_icon(status))
            parts.append(row(box, None, _count(counts[status])))
        if field.value_type is not ValueType.FLAG:
            self.blank.show()
            self.setTabOrder(box, box := self.blank)
            parts.append(self.blank)
        self.verified.show()
        self.setTabOrder(box, self.verified)
        return [*parts, 2, self.verified]

    def _own_parts(self, field: Field, cells: list[Cell]) -> list[LayoutItem]:
        self.blank.show()
        if field.value_type in _RANGES:
            return [*self._range_parts(field), self.blank]
        counts = Counter(value for cell in cells for value in cell.values)
        values = list(dict.fromkeys([*field.choices, *sorted({*counts, *self._was.picked}, key=str.casefold)]))
        parts: list[LayoutItem] = []
        if field.value_type is ValueType.TEXT or len(values) > _MOST_PICKS:
            self.text.show()
            parts.append(self.text)
        for value in values if len(values) <= _MOST_PICKS else self._was.picked:
            words = self.fontMetrics().elidedText(value, Qt.TextElideMode.ElideRight, 280)
            box = self.picks[value] = check_box(theme.plain_caption(words), value in self._was.picked, self)
            box.toggled.connect(self._apply)
            parts.append(row(box, None, _count(counts[value])))
        return [*parts, 2, self.blank]

    def _range_parts(self, field: Field) -> list[LayoutItem]:
        is_date = field.value_type is ValueType.DATE
        _, *hints = _RANGES[field.value_type]
        for entry, hint in zip((self.low, self.high), hints, strict=True):
            entry.setPlaceholderText(hint)
            entry.show()
        if not is_date:
            return [row(self.low, self.high), 2]
        ahead = [button(str(days), lambda days=days: self._look_ahead(days), "link") for days in _DAYS_AHEAD]  # type: ignore[misc]
        for link in ahead:
            link.setAccessibleName(f"Next {link.text()} days")
        words = [theme.plain_label(word, "muted") for word in ("Next ", " days")]
        return [row(self.low, self.high), row(words[0], *ahead, words[1], None, spacing=0)]

    def _box(self, kind: str, word: str) -> QCheckBox:
        box = self.boxes[kind] = check_box(word, kind in self._was.kinds, self)
        box.toggled.connect(self._apply)
        return box

    def _look_ahead(self, days: int) -> None:
        self.low.setText(display.format_date(date.today()))
        self.high.setText(display.format_date(date.today() + timedelta(days)))

    def _wanted(self) -> ColumnFilter:
        """Raises ValueError, with a message to show, for a date or a length that can't be read."""
        field = self._column.field
        parse = _RANGES[field.value_type][0] if field and field.value_type in _RANGES else str
        low, high = (parse(entry.text()) if entry.text().strip() else "" for entry in (self.low, self.high))
        kinds = frozenset(kind for kind, box in self.boxes.items() if box.isChecked())
        verified = _VERIFIED[self.verified.currentText()]
        picked = frozenset(value for value, box in self.picks.items() if box.isChecked())
        return ColumnFilter(kinds, verified, self.text.text().strip(), low, high, self.blank.isChecked(), picked)

    def _apply(self) -> bool:
        try:
            wanted = self._wanted()
        except ValueError as error:
            self.problem.setText(str(error))  # shown only on Done: a date is half typed for most of the time
            return False
        self.problem.hide()
        self._model.set_filter(self._column, wanted)
        return True

    def _finish(self) -> None:
        if self._apply():
            self.accept()
        else:
            self.problem.show()
            self.adjustSize()

    def _clear(self) -> None:
        self._model.set_filter(self._column, ColumnFilter())
        self.accept()


def _count(number: int) -> QWidget:
    return theme.plain_label(f"{number:,}", "muted")
