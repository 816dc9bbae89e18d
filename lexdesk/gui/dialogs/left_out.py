"""What a larger piece of work left out, a line each, to read or copy."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.parts import named


class LeftOutDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, summary: str, lines: Sequence[str]) -> None:
        super().__init__(parent, title)
        self.lines = named(QPlainTextEdit("\n".join(lines), readOnly=True), title)
        self.lay_out(theme.plain_label(summary, wrap=True), self.lines)
        self.resize(720, 360)
