"""The whole clause around a passage, as text to read, with the passage highlighted."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QResizeEvent, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Span, narrow
from lexdesk.core.quoting import in_paragraphs, offsets_within
from lexdesk.gui import theme

_NEAR_MISS_TINT = QColor(130, 110, 225, 45)
_SHORT = 80  # characters, beyond which a strong tint tires the eye


class ClauseText(QTextEdit):
    """Words selected here count as selected on the page."""

    words_selected = Signal(object)  # spans

    def __init__(self) -> None:
        super().__init__()
        self._clause: Sequence[Span] = ()
        self._text = ""
        self._highlighted: Sequence[Span] = ()
        self._is_near_miss = False
        self.setAccessibleName("Clause")
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setMinimumHeight(72)
        self.document().setDocumentMargin(0)
        self.setStyleSheet(
            "QTextEdit { border-color: transparent; padding: 4px 0 0 0; }"
            "QTextEdit:focus { border-color: palette(link); }"
            "QTextEdit:disabled { color: palette(placeholder-text); }"
        )
        self.selectionChanged.connect(self._report_selection)

    def show_clause(
        self, analysis: Analysis, clause: Sequence[Span], passage: Sequence[Span], is_near_miss: bool
    ) -> None:
        self._is_near_miss = is_near_miss
        self._set(clause, in_paragraphs(analysis, clause), offsets_within(clause, passage))

    def show_nothing(self, reason: str) -> None:
        self._set((), reason, ())

    def _set(self, clause: Sequence[Span], text: str, highlighted: Sequence[Span]) -> None:
        self._clause, self._text, self._highlighted = clause, text, ()
        self.setEnabled(bool(clause))
        self.blockSignals(True)
        self.setPlainText(text)  # may resize the view, which scrolls to whatever is highlighted
        self._highlighted = highlighted
        spacing = QTextBlockFormat()
        spacing.setLineHeight(2.0, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        spacing.setBottomMargin(6)
        everything = QTextCursor(self.document())
        everything.select(QTextCursor.SelectionType.Document)
        everything.mergeBlockFormat(spacing)
        if self._highlighted:
            self.setTextCursor(self._cursor(self._highlighted[0].start, self._highlighted[0].start))
        self.blockSignals(False)
        self._highlight()
        self._scroll_to_passage()

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        for offset, mode in ((start, QTextCursor.MoveMode.MoveAnchor), (end, QTextCursor.MoveMode.KeepAnchor)):
            cursor.setPosition(len(self._text[:offset].encode("utf-16-le")) // 2, mode)  # as Qt counts characters
        return cursor

    def _highlight(self) -> None:
        colours, highlights = theme.colours(), []
        is_long = sum(end - start for start, end in self._highlighted) > _SHORT
        tint = _NEAR_MISS_TINT if self._is_near_miss else QColor(colours.evidence if is_long else colours.match)
        for start, end in self._highlighted:
            highlight = QTextEdit.ExtraSelection()
            highlight.cursor = self._cursor(start, end)
            highlight.format.setBackground(tint)
            highlights.append(highlight)
        self.setExtraSelections(highlights)

    def _scroll_to_passage(self) -> None:
        """Scrolls as little as possible, so that the clause's opening words stay in view."""
        if self._highlighted:
            bar, line = self.verticalScrollBar(), self.fontMetrics().height()
            start, end = self._highlighted[0].start, self._highlighted[-1].end
            bottom = self.cursorRect(self._cursor(end, end)).bottom() + bar.value()
            top = self.cursorRect(self._cursor(start, start)).top() + bar.value()
            bar.setValue(0 if bottom <= self.viewport().height() else top - line - 4)

    def offset_at(self, position: QPoint) -> int | None:
        """The offset in the contract's text of what is at this point."""
        at = self._offset(self.cursorForPosition(position).position())
        return spans[0].start if (spans := narrow(self._clause, at, at + 1)) else None

    def _offset(self, position: int) -> int:
        return len(self._text.encode("utf-16-le")[: 2 * position].decode("utf-16-le"))

    def _report_selection(self) -> None:
        cursor = self.textCursor()
        start, end = self._offset(cursor.selectionStart()), self._offset(cursor.selectionEnd())
        self.words_selected.emit(narrow(self._clause, start, end))

    def event(self, event: QEvent) -> bool:
        is_key_claim = event.type() is QEvent.Type.ShortcutOverride
        if is_key_claim and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy):
            return False  # left to the screen's own Copy, which adds the citation
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange:
            self._highlight()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scroll_to_passage()
