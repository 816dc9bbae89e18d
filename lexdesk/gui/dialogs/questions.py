"""Asking before something that can't be taken back."""

from collections.abc import Callable

from PySide6.QtWidgets import QMessageBox, QWidget

from lexdesk.gui import theme


def ask(parent: QWidget, question: str, detail: str, verb: str, then: Callable[[], object]) -> None:
    """Return and Escape both mean no."""
    box = theme.message_box(parent, question, detail)
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: then())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()
