"""Find in the open contract, as you type."""

from bisect import bisect_left

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from lexdesk.core.document import Span
from lexdesk.gui import parts, theme
from lexdesk.gui.reader.highlights import Highlight
from lexdesk.gui.reader.page_view import PageView
from lexdesk.gui.widgets.controls import action_button, command


class FindBox(QWidget):
    def __init__(self, pages: PageView) -> None:
        super().__init__()
        self._pages = pages
        self._matches: list[Span] = []
        self._current: int | None = None
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._find_and_go)
        self.entry = QLineEdit(placeholderText="Find in contract", clearButtonEnabled=True, maxLength=500)
        self.entry.setAccessibleName("Find in contract")
        self.entry.setToolTip("Such as: merger OR change of control. It is kept from one contract to the next.")
        self.entry.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.entry.setMinimumWidth(110)
        self.entry.setMaximumWidth(220)
        self.entry.textChanged.connect(lambda: self._pause.start())
        self.entry.returnPressed.connect(self._on_return)
        self.count = theme.plain_label(role="muted")
        self.find_action = command(self, "Find in Contract", ["Ctrl+F", "/"], self._take_focus)
        self.next_action = command(self, "Find Next", ["F3", "Ctrl+G"], lambda: self._step(1), "down", repeats=True)
        self.previous_action = command(
            self, "Find Previous", ["Shift+F3", "Ctrl+Shift+G"], lambda: self._step(-1), "up", repeats=True
        )
        self._while_finding = (self.count, action_button(self.previous_action), action_button(self.next_action))
        layout = parts.row(None, *self._while_finding, spacing=2)
        self.setLayout(layout)
        layout.addWidget(self.entry, 100)
        self.find_again()

    def find_again(self) -> None:
        """Marks the typed words in the contract now open, without scrolling: they are kept from one to the next."""
        locator, typed = self._pages.locator, self.entry.text()
        if len(typed.strip()) == 1 and typed.strip().isalpha():
            typed = ""  # one letter is only the start of a word, and would mark the whole page
        self._matches = locator.find(typed) if locator else []
        can_cross_pages = len(typed.split()) > 1
        pieces = [piece for match in self._matches for piece in self._pieces(match)] if can_cross_pages else None
        self._pages.mark(Highlight.MATCH, pieces or self._matches)
        self._go_to(None)
        for widget in self._while_finding:
            widget.setVisible(bool(typed.strip()))
        for action in (self.next_action, self.previous_action):
            action.setEnabled(bool(self._matches))

    def _pieces(self, match: Span) -> tuple[Span, ...]:
        locator = self._pages.locator
        return locator.running_text(match) if locator else ()

    def _take_focus(self) -> None:
        self.entry.setFocus()
        self.entry.selectAll()

    def _on_return(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._find_and_go()
        else:
            self._step(-1 if QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _find_and_go(self) -> None:
        self.find_again()
        self._step(1)

    def _step(self, direction: int) -> None:
        if not self._matches or self._pages.locator is None:
            return
        if self._current is None:
            page = self._pages.page_layout.page_at(self._pages.in_view.top())
            first = bisect_left(self._matches, Span(self._pages.locator.page_span(page).start, 0))
            self._go_to((first + min(direction, 0)) % len(self._matches))
        else:
            self._go_to((self._current + direction) % len(self._matches))

    def _go_to(self, index: int | None) -> None:
        self._current = index
        spans = () if index is None else self._pieces(self._matches[index])
        self._pages.mark(Highlight.CURRENT_MATCH, spans)
        self._pages.reveal(spans)
        total = len(self._matches)
        if index is not None:
            self.count.setText(f"{index + 1:,} of {total:,}")
        else:
            self.count.setText({0: "No matches", 1: "1 match"}.get(total, f"{total:,} matches"))
