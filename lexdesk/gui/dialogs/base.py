"""The frame that LexDesk's dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from lexdesk.gui.parts import LayoutItem, stack


class Dialog(QDialog):
    """Without a `verb` it has only a Close button."""

    def __init__(self, parent: QWidget, title: str, verb: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = QDialogButtonBox()
        if verb:
            self.buttons.addButton(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self.go = self.buttons.addButton(verb or "Close", QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *parts: LayoutItem) -> None:
        self.setLayout(stack(*parts, 8, self.buttons, margins=(20, 18)))
        self.go.setDefault(True)
