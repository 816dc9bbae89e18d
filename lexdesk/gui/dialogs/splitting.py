"""Asking where a further contract begins in a file."""

from collections.abc import Callable

from PySide6.QtWidgets import QSpinBox, QWidget

from lexdesk.core.records import Contract
from lexdesk.gui import theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.parts import named


class SplitDialog(Dialog):
    def __init__(self, parent: QWidget, contract: Contract, then: Callable[[int], object]) -> None:
        super().__init__(parent, "Split", "Split")
        self.page = named(QSpinBox(minimum=2, maximum=contract.pages), "First page of the second contract")
        self.page.setPrefix("Page ")
        self.page.setSuffix(f" of {contract.pages}")
        self.accepted.connect(lambda: then(self.page.value()))
        self.lay_out(
            theme.plain_label(f"Where does the next contract in “{contract.source.name}” begin?", "heading", wrap=True),
            self.page,
            theme.plain_label("The file is not changed. What you entered goes with its pages.", "caption"),
        )
        self.setMinimumWidth(400)
