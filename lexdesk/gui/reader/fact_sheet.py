"""An answer's values, what a bare value would misstate, and a person's note."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QScrollArea

from lexdesk.core import display
from lexdesk.core.answer import Answer, Status
from lexdesk.core.fields import Field
from lexdesk.core.records import Cell
from lexdesk.gui import parts, theme

_DOUBTS = ("doubt", "missing")
_TALLEST = 8  # lines, after which it scrolls and leaves the clause its room


class FactSheet(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.values = theme.plain_label(role="heading", wrap=True)
        self.details = theme.plain_label(wrap=True)
        self.warning = theme.plain_label(role="banner", wrap=True)
        self.note = theme.plain_label(role="notice", wrap=True)
        labels = (self.values, self.details, self.warning, self.note)
        self._sheet = parts.panel(parts.stack(*labels, spacing=5), "surface")
        for label in labels:
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for label in (self.warning, self.note):
            label.setStyleSheet("QLabel { border: none; border-radius: 6px; padding: 6px 6px; }")
        self.setAccessibleName("Values and details")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidgetResizable(True)
        self.setWidget(self._sheet)

    def show_answer(self, field: Field, answer: Answer, cell: Cell) -> None:
        values = "\n".join(display.format_value(field, value) for value in answer.values)
        details = display.details_in_words({name: text for name, text in answer.details.items() if name not in _DOUBTS})
        texts: dict[QLabel, str] = {
            self.values: f"{cell.reads_as}\n{values}".strip(),
            self.details: "\n".join(details),
            self.warning: _warning(field, answer, cell),
            self.note: cell.note and f"Note: {cell.note}",
        }
        for label, text in texts.items():
            label.setText(text)
            label.setVisible(bool(text))
        self.setVisible(any(texts.values()))
        self._fit()

    def _fit(self) -> None:
        tallest = _TALLEST * self.fontMetrics().lineSpacing()
        self.setFixedHeight(min(max(self._sheet.heightForWidth(self.width()), 0), tallest))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        QTimer.singleShot(0, self, self._fit)  # deferred, or the labels would be laid out for the former height


def _warning(field: Field, answer: Answer, cell: Cell) -> str:
    if cell.lapsed:
        return "This was verified, but the text or answer behind it has changed since. Check it again."
    if cell.status is Status.UNKNOWN:
        return "Not seen in the pages that were read. Look at the unread pages before deciding."
    if doubts := [text.rstrip(".") for name in _DOUBTS if (text := answer.details.get(name))]:
        return " ".join(f"{text[0].upper()}{text[1:]}." for text in doubts)
    if display.lacks_value(field, cell.status, answer.values):
        return "The clause is there, but it gives no usable value."
    return ""
