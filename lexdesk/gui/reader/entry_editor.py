"""Typing a corrected value or a note, in the place of the verdict buttons."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QSizePolicy, QWidget

from lexdesk.core.errors import LexDeskError
from lexdesk.gui import parts, theme
from lexdesk.gui.reader.fact_form import FactForm
from lexdesk.gui.widgets.controls import ProblemLabel


class _ValueBox(QPlainTextEdit):
    entered = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_return = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_return and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class EntryEditor(QWidget):
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._save: Callable[[str], object] | None = None
        self._prompt = theme.plain_label(role="heading")
        self._hint = parts.ElidedLabel("caption")
        self.problem = ProblemLabel()
        self.adopt = QCheckBox()
        self.adopt.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.entry = _ValueBox()
        self.entry.setTabChangesFocus(True)
        self.entry.entered.connect(self.save)
        self.entry.textChanged.connect(self.problem.hide)
        self.form = FactForm()
        self.form.entered.connect(self.save)
        buttons = (parts.button("Cancel", self.close_editor), parts.button("Save", self.save, "primary"))
        self.setLayout(
            parts.stack(
                self._prompt,
                self.entry,
                self.form,
                self.problem,
                self.adopt,
                parts.row(self._hint, None, *buttons),
                spacing=6,
            )
        )
        self.hide()

    @property
    def is_open(self) -> bool:
        return self._save is not None

    def ask(self, prompt: str, text: str, example: str, lines: int, save: Callable[[str], object]) -> None:
        """`save` may raise a LexDeskError, whose message is shown while the editor stays open."""
        self._save = save
        self.form.show_parts(None, [])
        self._prompt.setText(prompt)
        self._hint.setText("Shift+Enter adds a line" if lines > 1 else "Enter saves")
        self.entry.setAccessibleName(prompt)
        self.entry.setPlaceholderText(example)
        self.entry.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 24)
        self.entry.setPlainText(text)
        self.problem.hide()
        self.adopt.setChecked(True)
        self.show()
        self.entry.setFocus()

    def offer_evidence(self, citation: str) -> None:
        """Shows which passage a typed value would take as its evidence, so that this is never hidden."""
        self.adopt.setText(theme.plain_caption(f"With {citation} as the evidence"))
        self.adopt.setVisible(bool(citation))

    def save(self) -> None:
        save, self._save = self._save, None
        if save is None:
            return
        try:
            save(self.entry.toPlainText())
        except LexDeskError as error:
            self._save = save
            self.problem.tell(error)
        else:
            self.close_editor()

    def close_editor(self) -> None:
        self._save = None
        self.finished.emit()
        self.hide()
