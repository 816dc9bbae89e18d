"""Asking for the password of a locked PDF. It is used for the one attempt and kept nowhere."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from lexdesk.core.display import count_of
from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.parts import check_box, named


class PasswordDialog(Dialog):
    def __init__(self, parent: QWidget, what: str, then: Callable[[str, bool], object], others: int = 0) -> None:
        """`then` gets the password, and whether to try it on the `others` too."""
        super().__init__(parent, "Password", "Unlock")
        self.entry = named(QLineEdit(echoMode=QLineEdit.EchoMode.Password), "Password")
        self.everywhere = check_box(f"Also try it on the {count_of(others, 'other locked file')}", True)
        self.entry.textChanged.connect(lambda text: self.go.setEnabled(bool(text)))
        self.accepted.connect(lambda: then(self.entry.text(), self.everywhere.isChecked()))
        self.lay_out(
            theme.plain_label(f"Enter the password for {what}", "heading", wrap=True),
            self.entry,
            self.everywhere,
            theme.plain_label("The password is not saved.", "caption"),
        )
        self.everywhere.setVisible(others > 0)
        self.go.setEnabled(False)
        self.setMinimumWidth(400)
