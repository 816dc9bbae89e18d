"""Asking for a passage, typed or pasted."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog

LONGEST = 10_000  # characters


class TextDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, prompt: str, verb: str, then: Callable[[str], object], text: str = ""
    ) -> None:
        super().__init__(parent, title, verb)
        self.entry = QPlainTextEdit(tabChangesFocus=True, plainText=text)
        self.entry.setAccessibleName(title)
        self.problem = theme.plain_label(f"That is more than a clause: the limit is {LONGEST:,} characters.", "error")
        self.lay_out(theme.plain_label(prompt, wrap=True), self.entry, self.problem)
        self.resize(560, 320)
        self.entry.selectAll()
        self.entry.setFocus()
        self.entry.textChanged.connect(self._check)
        self.accepted.connect(lambda: then(self._text))
        self._check()

    @property
    def _text(self) -> str:
        return " ".join(self.entry.toPlainText().split())

    def _check(self) -> None:
        self.go.setEnabled(0 < len(self._text) <= LONGEST)
        self.problem.setVisible(len(self._text) > LONGEST)
