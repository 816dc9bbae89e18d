"""A screen that takes the whole window, with menus of its own and a way back."""

from collections.abc import Sequence
from pathlib import PurePath

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from lexdesk.core.records import Contract
from lexdesk.gui import parts
from lexdesk.gui.widgets.controls import action_button, command, row_of
from lexdesk.library import Library

Menus = dict[str, Sequence[parts.MenuEntry]]


def title_of(contract: Contract) -> str:
    source = contract.source
    return (PurePath(source.name) if source.members else source.path).stem


class Screen(QWidget):
    closed = Signal()
    changed = Signal(list)  # contract ids
    open_requested = Signal(int, object)  # a contract, and a field's id or None
    compare_requested = Signal(int, int)  # the old contract and the new

    def __init__(self, library: Library, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.library = library
        self._menus: Menus = {}
        QShortcut(QKeySequence("Esc"), self, self.back_out, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def frame(self, header: Sequence[parts.LayoutItem], body: QWidget, menus: Menus) -> None:
        """The keys of all that is in the menus work anywhere on the screen."""
        back = command(self, "Back", ["Alt+Left"], self.leave, "left")
        bar = row_of(action_button(back, "Back"), 10, *header, role="bar", margins=(8, 0))
        bar.setFixedHeight(46)
        layout = parts.stack(bar, spacing=0)
        layout.addWidget(body, 1)
        self.setLayout(layout)
        self._menus = menus | {"&View": [*menus.get("&View", ()), None, back]}
        self.addActions([one for entries in menus.values() for one in entries if isinstance(one, QAction)])

    def menus(self) -> Menus:
        return self._menus

    def refresh(self, contract_ids: Sequence[int]) -> None:
        """The library changed these contracts, as in an import."""

    def shut_down(self) -> None:
        """Call it before the library is closed."""

    def back_out(self) -> None:
        self.leave()

    def leave(self) -> None:
        self.closed.emit()
