"""Text with removed words struck through and added words underlined, so that colour is not the only sign."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from lexdesk.gui import theme
from lexdesk.gui.compare.runs import MarkedRun
from lexdesk.portfolio.comparison import Edit


class MarkedText(QPlainTextEdit):
    difference_clicked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName(name)
        self.runs: list[MarkedRun] = []
        self._places: dict[int, tuple[int, int]] = {}  # of each difference, as Qt counts characters
        self._current: int | None = None
        self._colours = theme.colours()
        self.document().setDocumentMargin(13)
        self.setStyleSheet(
            "QPlainTextEdit { border-color: transparent; border-radius: 0; padding: 0; }"
            "QPlainTextEdit:focus { border-left-color: palette(link); }"
        )

    def show_runs(self, runs: Iterable[MarkedRun]) -> None:
        self.runs, self._places, self._current, self._colours = list(runs), {}, None, theme.colours()
        formats = {edit: _format(edit) for edit in (*Edit, None)}
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for text, edit, difference in self.runs:
            start = cursor.position()
            words = text.rstrip(" ")
            cursor.insertText(words.replace("\n", "\n\n"), formats[edit])
            if difference is not None:
                self._places[difference] = self._places.get(difference, (start,))[0], cursor.position()
            cursor.insertText(text[len(words) :], formats[Edit.SAME])
        cursor.endEditBlock()
        self.setExtraSelections([])
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def point_at(self, difference: int) -> None:
        self._current = difference
        start, end = self._places[difference]
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        is_in_view = self.viewport().rect().adjusted(0, 0, 0, -60).contains(self.cursorRect(cursor))
        self.setTextCursor(cursor)
        if not is_in_view:
            self.centerCursor()
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        highlight = QTextEdit.ExtraSelection()
        highlight.cursor = cursor
        highlight.format.setBackground(QColor(theme.colours().evidence))
        self.setExtraSelections([highlight])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        cursor = self.textCursor()
        if event.button() is Qt.MouseButton.LeftButton and not cursor.hasSelection():
            for difference, (start, end) in self._places.items():
                if start <= cursor.position() <= end:
                    self.difference_clicked.emit(difference)
                    return

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange and self.runs and self._colours is not theme.colours():
            current = self._current
            self.show_runs(self.runs)
            if current is not None:
                self.point_at(current)


def _format(edit: Edit | None) -> QTextCharFormat:
    colours, look = theme.colours(), QTextCharFormat()
    inks = {Edit.SAME: colours.text, Edit.REMOVED: colours.danger, Edit.ADDED: colours.found, None: colours.muted}
    look.setForeground(QColor(inks[edit]))
    look.setFontStrikeOut(edit is Edit.REMOVED)
    look.setFontUnderline(edit is Edit.ADDED)
    look.setFontItalic(edit is None)
    return look
