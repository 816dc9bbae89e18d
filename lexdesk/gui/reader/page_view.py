"""Pages whose words can be selected, by mouse or by keyboard, whether they were typeset or scanned."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Span
from lexdesk.gui.reader.highlights import Highlight
from lexdesk.gui.reader.page_layout import GAP
from lexdesk.gui.reader.page_strip import PageStrip
from lexdesk.library import Library

_WORD_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_LINE_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_REACH = 3.0  # points around a word that count as on it


class PageView(PageStrip):
    selection_changed = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.selection: tuple[Span, ...] = ()
        self._ends: tuple[int, int] | None = None  # words: where the selection began, and the end that moves
        self._pressed: tuple[QPointF, int] | None = None
        self._pointer = QPointF()
        self._edge_scroll = QTimer(self, interval=30)
        self._edge_scroll.timeout.connect(self._drag)
        self.viewport().setMouseTracking(True)
        self.setAccessibleDescription("Left and Right move from word to word. Shift with an arrow selects words.")

    def show_analysis(self, analysis: Analysis | None) -> None:
        self._pressed = None
        self.select(())
        super().show_analysis(analysis)

    def select(self, spans: Sequence[Span]) -> None:
        """Selects the spans, widened to whole words."""
        if spans and self.locator:
            self._select_words((self.locator.word_from(spans[0].start), self.locator.word_from(spans[-1].end - 1)))
        else:
            self._select_words(None)

    def offset_at(self, position: QPoint) -> int | None:
        """The first letter or digit of the word that is there."""
        word = self._word_at(QPointF(position), _REACH)
        return None if word is None or self.locator is None else self.locator.first_letter(word)

    def _select_words(self, ends: tuple[int, int] | None) -> None:
        if ends != self._ends:
            self._ends = ends
            self.selection = self.locator.between(*ends) if ends and self.locator else ()
            self.mark(Highlight.SELECTION, self.selection)
            self.selection_changed.emit()

    def _word_at(self, position: QPointF, reach: float = float("inf")) -> int | None:
        return self.locator.word_at(*self.page_layout.locate(position + self.offset), reach) if self.locator else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is not Qt.MouseButton.LeftButton:
            return
        word = self._word_at(event.position())
        extends = self._ends if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else None
        if word is not None:
            self._pressed = event.position(), extends[0] if extends else word
        self._select_words((extends[0], word) if extends and word is not None else None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._pressed is None:
            on_word = self._word_at(self._pointer, _REACH) is not None
            self.viewport().setCursor(Qt.CursorShape.IBeamCursor if on_word else Qt.CursorShape.ArrowCursor)
        elif self._ends or (self._pointer - self._pressed[0]).manhattanLength() >= QApplication.startDragDistance():
            self._edge_scroll.start()
            self._drag()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed = None
        self._edge_scroll.stop()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (word := self._word_at(event.position(), _REACH)) is not None:
            self._pressed = event.position(), word
            self._select_words((word, word))

    def _drag(self) -> None:
        y, bar = self._pointer.y(), self.verticalScrollBar()
        bar.setValue(bar.value() + round(min(y, 0) + max(y - self.viewport().height(), 0)))
        if self._pressed and (word := self._word_at(self._pointer)) is not None:
            self._select_words((self._pressed[1], word))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, bar = Qt.Key(event.key()), self.verticalScrollBar()
        extends = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if key in _WORD_STEPS or (key in _LINE_STEPS and (extends or self._ends)):
            self._move_selection(key, extends)
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(0 if key is Qt.Key.Key_Home else bar.maximum())
        elif key is Qt.Key.Key_Space:
            bar.setValue(bar.value() + (-bar.pageStep() if extends else bar.pageStep()))
        else:
            super().keyPressEvent(event)

    def _move_selection(self, key: Qt.Key, extends: bool) -> None:
        if self.locator is None:
            return
        if self._ends is None:
            if (word := self._first_word()) is not None:
                self._select_words((word, word))
            return
        anchor, word = self._ends
        if key in _WORD_STEPS:
            word = min(max(word + _WORD_STEPS[key], 0), len(self.locator.document.words) - 1)
        else:
            word = self.locator.word_lines_away(word, _LINE_STEPS[key])
        self._select_words((anchor if extends else word, word))
        self.reveal(self.locator.between(word, word))

    def _first_word(self) -> int | None:
        """Where selecting by keyboard begins: at a highlighted passage in view, or else at the top."""
        for mark in (Highlight.CURRENT_MATCH, Highlight.EVIDENCE, Highlight.NEAR_MISS, Highlight.SECTION):
            spans = self.marks[mark] if self.marks else ()
            if self.locator and self.in_view.intersects(self.rect_of(spans[:1])):
                return self.locator.word_from(spans[0].start)
        return self._word_at(QPointF(0, 2 * GAP))
