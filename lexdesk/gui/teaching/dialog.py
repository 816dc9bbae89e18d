"""A taught field's name and examples, with similar passages to tick as further ones."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QLineEdit, QListWidget, QListWidgetItem, QWidget

from lexdesk.core.display import count_of
from lexdesk.gui import parts, theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.widgets.controls import add_remark
from lexdesk.gui.widgets.text_dialog import TextDialog

ENOUGH = 5
_EXAMPLE = Qt.ItemDataRole.UserRole
_LONGEST_SHOWN = 420


class Lesson(NamedTuple):
    field_id: str = ""  # None until the field is taught
    name: str = ""
    question: str = ""
    examples: tuple[str, ...] = ()
    is_asked: bool = False  # its question is put to the contracts, so examples are optional


class LessonDialog(Dialog):
    """It stays open until `finish` is called, so that a refusal loses nothing that was typed."""

    submitted = Signal(Lesson)
    postponed = Signal(Lesson)
    removal_requested = Signal()

    def __init__(self, parent: QWidget, lesson: Lesson) -> None:
        new = ("Keep as a Field", "Keep") if lesson.is_asked else ("Teach a Field", "Teach")
        super().__init__(parent, *(("Taught Field", "Save") if lesson.field_id else new))
        self._field_id, self._is_asked = lesson.field_id, lesson.is_asked
        self.name = QLineEdit(lesson.name, placeholderText="Such as Publicity")
        self.name.setAccessibleName("Name")
        self.question = QLineEdit(lesson.question, placeholderText="Optional, such as: May they name us as a customer?")
        self.question.setAccessibleName("Question")
        self.examples = QListWidget()
        self.examples.setAccessibleName("Examples")
        self.examples.setWordWrap(True)
        self.examples.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.examples.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.examples.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.examples.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.examples.setStyleSheet("QListView::item { padding: 7px 6px; }")
        self.tally, self.advice = theme.plain_label(role="heading"), theme.plain_label(role="muted")
        self.problem = theme.plain_label(role="error", wrap=True)
        self._lay_out()
        for text in lesson.examples:
            self._add(text, is_ticked=True)
        self.name.textChanged.connect(self._follow)
        self.examples.itemChanged.connect(self._follow)
        self._follow()
        (self.examples if lesson.name else self.name).setFocus()

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow("&Name", self.name)
        form.addRow("&Question", self.question)
        paste = parts.button("&Paste an Example…", self._ask_for_example)
        more = parts.button("Select &More in Contracts", self._postpone)
        if self._field_id:
            remove = parts.button("&Remove Field…", self.removal_requested.emit)
            self.buttons.addButton(remove, QDialogButtonBox.ButtonRole.ResetRole)
        heading = parts.row(self.tally, self.advice, None)
        self.lay_out(form, 8, heading, self.examples, parts.row(more, paste, None), self.problem)
        self.resize(760, 380 if self._is_asked else 620)

    @property
    def lesson(self) -> Lesson:
        ticked = (item.data(_EXAMPLE) for item in self._items if item.checkState() is Qt.CheckState.Checked)
        name, question = self.name.text().strip(), self.question.text().strip()
        return Lesson(self._field_id, name, question, tuple(ticked), self._is_asked)

    @property
    def _items(self) -> list[QListWidgetItem]:
        return [self.examples.item(row) for row in range(self.examples.count())]

    def suggest(self, passages: Iterable[str]) -> None:
        known = {item.data(_EXAMPLE) for item in self._items}
        if fresh := [text for text in dict.fromkeys(passages) if text not in known]:
            add_remark(self.examples, "Similar passages in other contracts. Tick those that belong.")
        for text in fresh:
            self._add(text, is_ticked=False)

    def accept(self) -> None:
        self.go.setEnabled(False)
        self.advice.setText("Reading your contracts…")
        self.submitted.emit(self.lesson)

    def refuse(self, cause: str) -> None:
        self._follow()
        self.problem.setText(cause)
        self.problem.show()
        self.name.setFocus()

    def finish(self) -> None:
        super().accept()

    def _add(self, text: str, is_ticked: bool, row: int | None = None) -> None:
        item = QListWidgetItem(text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…")
        item.setData(_EXAMPLE, text)
        item.setToolTip(theme.plain_tooltip(text[:2000]) if len(text) > _LONGEST_SHOWN else "")
        item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self.examples.insertItem(self.examples.count() if row is None else row, item)

    def _follow(self) -> None:
        lesson = self.lesson
        self.tally.setText(count_of(len(lesson.examples), "example"))
        advice = (
            "Optional: it also learns from your verdicts."
            if self._is_asked
            else "About five, from different contracts, work best."
        )
        self.advice.setText(advice * (len(lesson.examples) < ENOUGH))
        self.go.setEnabled(bool(lesson.name and (lesson.examples or lesson.question)))
        self.problem.hide()

    def _ask_for_example(self) -> None:
        def add(text: str) -> None:
            self._add(text, is_ticked=True, row=0)
            self._follow()

        TextDialog(self, "Example", "Type or paste a sentence or two that has the clause.", "Add", add).open()

    def _postpone(self) -> None:
        lesson = self.lesson
        self.finish()
        self.postponed.emit(lesson)
