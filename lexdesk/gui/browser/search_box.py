"""The search box. It searches as the user types, off the GUI thread."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu

from lexdesk.gui import theme
from lexdesk.gui.parts import action
from lexdesk.gui.worker import Worker
from lexdesk.library import Library, SearchResult
from lexdesk.search import SYNTAX

SETTLE_MS = 60


class SearchBox(QLineEdit):
    """`query` and `result` always belong together, and may lag behind the text."""

    answered = Signal()
    left = Signal()  # for the results, by keyboard

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.setObjectName("search")
        self.setAccessibleName("Search the library")
        self.query = ""
        self.result: SearchResult | None = None
        self._library = library
        self._worker, self._rereader = Worker(self), Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._timer.timeout.connect(self.search)
        self.setPlaceholderText("Search for words, a “phrase”, law:delaware, or ask a question")
        self.setAcceptDrops(False)  # a file dropped here is for the window
        self.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.examples = QMenu("Search &Examples", self)
        self.examples.aboutToShow.connect(self._list_examples)
        tips = self.addAction(theme.icon("help"), QLineEdit.ActionPosition.TrailingPosition)
        tips.setText("Search examples")
        tips.triggered.connect(lambda: self.examples.popup(self.mapToGlobal(self.rect().bottomLeft())))
        self._clear = self.addAction(theme.icon("close"), QLineEdit.ActionPosition.TrailingPosition)
        self._clear.setText("Clear the search")
        self._clear.setVisible(False)
        self._clear.triggered.connect(self.clear)
        self.textChanged.connect(self._follow_typing)

    def search(self) -> None:
        self._timer.stop()
        self._rereader.abandon()
        query = self.text()
        if query.strip():
            self._worker.run_instead(lambda: self._library.search(query), partial(self._take_first, query))
        else:
            self._worker.abandon()
            self._take("", None)

    def search_again(self) -> None:
        """After a library change. A running search is not interrupted, or none would finish during a long import."""
        if self.query and not self._worker.is_busy:
            self.search()

    def take_focus(self) -> None:
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _follow_typing(self, text: str) -> None:
        self._clear.setVisible(bool(text))
        if text:
            self._timer.start()
        else:
            self.search()

    def _take_first(self, query: str, result: SearchResult) -> None:
        """A finished question's list is shown at once, and put in a better order when the model has read it."""
        self._take(query, result)
        if result.is_by_meaning and "?" in query:
            self._rereader.run(partial(self._library.search, query, closely=True), partial(self._take, query))

    def _take(self, query: str, result: SearchResult | None) -> None:
        self.query, self.result = query, result
        self.answered.emit()

    def _list_examples(self) -> None:
        if self.examples.isEmpty():
            for example, meaning in SYNTAX:
                action(self.examples, f"{example}\t{meaning}", lambda example=example: self._try(example))  # type: ignore[misc]

    def _try(self, example: str) -> None:
        self.setText(example)
        self.setFocus()
