"""Asking before something that can't be taken back, and for a name."""

from collections.abc import Callable

from PySide6.QtWidgets import QInputDialog, QMessageBox, QWidget

from lexdesk.gui import theme


def ask(parent: QWidget, question: str, detail: str, verb: str, then: Callable[[], object]) -> None:
    """Return and Escape both mean no."""
    box = theme.message_box(parent, question, detail)
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: then())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()


def ask_for_name(parent: QWidget, title: str, offered: str, then: Callable[[str], object]) -> None:
    """For something that is saved in the sidebar."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText("Name in the sidebar:")
    dialog.setTextValue(offered)
    dialog.setOkButtonText("Save")
    dialog.resize(380, 0)
    dialog.textValueSelected.connect(then)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
