"""One answer in full: its status, values, passages and the buttons that verify it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from lexdesk.core import display
from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Answer, Status
from lexdesk.core.document import Span
from lexdesk.core.fields import Field
from lexdesk.core.quoting import Bearing, QuotedPassage, candidates
from lexdesk.core.records import Cell, Verdict
from lexdesk.gui import parts, theme
from lexdesk.gui.reader.entry_editor import EntryEditor
from lexdesk.gui.reader.fact_sheet import FactSheet
from lexdesk.gui.widgets.clause_text import ClauseText
from lexdesk.gui.widgets.controls import KeyButton, action_button, command, row_of
from lexdesk.gui.widgets.passage_list import PassageList


class AnswerCard(QWidget):
    stepped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.candidates: list[QuotedPassage] = []
        self.place = 0
        self.clause: tuple[Span, ...] = ()
        self._analysis: Analysis | None = None
        self.title = parts.ElidedLabel("title")
        self._glyph = QLabel()
        self.status = theme.plain_label(role="heading")
        self._question = theme.plain_label(role="muted", wrap=True)
        self.facts = FactSheet()
        self.citation = parts.ElidedLabel("heading")
        self.bearing = theme.plain_label(role="muted")
        self.clause_text = ClauseText()
        self.passages = PassageList("Passages")  # so that a negative can be checked without stepping through them
        self.passages.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys for the next and previous passage serve it
        self.passages.setStyleSheet("QListView { border-top: 1px solid palette(mid); }")
        self.passages.clicked.connect(lambda index: self.step(index.row() - self.place))
        self.editor = EntryEditor()
        self.previous_action = command(self, "Previous Passage", [","], partial(self.step, -1), "left")
        self.next_action = command(self, "Next Passage", ["."], partial(self.step, 1), "right")
        self.buttons = row_of(gap=6)
        stepping = (self.bearing, 2, action_button(self.previous_action), action_button(self.next_action))
        self._passage_bar = row_of(self.citation, None, 6, *stepping, gap=0)
        theme.with_role(self, "surface")
        self.setAccessibleName("Answer")
        self.title.setStyleSheet(f"QLabel {{ font-size: {self.font().pointSizeF() * 1.15}pt; }}")
        heading = parts.row(self.title, None, 8, self._glyph, 2, self.status, spacing=2)
        answer = parts.stack(
            12, heading, 3, self._question, 8, self.facts, 4, self._passage_bar, margins=(14, 0), spacing=0
        )
        answer.addWidget(self.clause_text, 1)
        verdicts = parts.stack(self.editor, self.buttons, margins=(14, 10), spacing=0)
        layout = parts.stack(answer, 6, self.passages, parts.panel(verdicts, "footer"), spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    @property
    def candidate(self) -> QuotedPassage | None:
        return self.candidates[self.place] if self.candidates else None

    def offer(self, verdicts: list[QAction], on_clause: list[QAction]) -> None:
        """Adds the buttons for these verdicts. The first is the usual one."""
        for row, buttons in (
            (self.buttons, [KeyButton(each, "" if number else "primary") for number, each in enumerate(verdicts)]),
            (self._passage_bar, [action_button(each) for each in on_clause]),
        ):
            layout = row.layout()
            assert layout is not None
            for button in buttons:
                layout.addWidget(button)

    def show_answer(self, analysis: Analysis, field: Field, cell: Cell, keep_place: bool = False) -> None:
        answer = analysis.answers.get(field.id, Answer(cell.status))
        before = self.candidate if keep_place else None
        self._analysis, self.candidates = analysis, candidates(answer)
        self.place = self.candidates.index(before) if before in self.candidates else 0
        self.title.setText(field.label)
        self._question.setText(field.question)
        self._glyph.setPixmap(theme.answer_icon(field, cell).pixmap(16, 16))
        is_confirmed_absent = cell.verdict is Verdict.CONFIRMED and cell.status is Status.NOT_FOUND
        self.status.setText("Confirmed absent" if is_confirmed_absent else display.status_words(field, cell))
        self.facts.show_answer(field, answer, cell)
        self.passages.show_passages(
            (f"{bearing} · {analysis.cite(spans)}", analysis.document.text_of(spans))
            for spans, bearing in self.candidates
        )
        self._show_passage()

    def show_nothing(self, reason: str) -> None:
        self._analysis, self.candidates, self.place = None, [], 0
        for label in (self.title, self._question, self._glyph, self.status):
            label.clear()
        self.facts.hide()
        self.passages.clear()
        self._show_passage()
        self.clause_text.show_nothing(reason)

    def step(self, direction: int) -> None:
        if 0 <= self.place + direction < len(self.candidates):
            self.place += direction
            self._show_passage()
            self.stepped.emit()

    def _show_passage(self) -> None:
        candidate, count = self.candidate, len(self.candidates)
        self.previous_action.setEnabled(self.place > 0)
        self.next_action.setEnabled(self.place < count - 1)
        self._passage_bar.setVisible(candidate is not None)
        self._fit_passages()
        self.passages.setCurrentRow(self.place)
        if candidate is None or self._analysis is None:
            self.clause = ()
            self.clause_text.show_nothing("No passage to show. Select words on the page to make them the evidence.")
            return
        self.clause = self._analysis.clause_around(candidate.spans)
        self.citation.setText(self._analysis.cite(candidate.spans))
        self.bearing.setText(f"{candidate.bearing} · {self.place + 1} of {count}" if count > 1 else candidate.bearing)
        is_near_miss = candidate.bearing is Bearing.NEAR_MISS
        self.clause_text.show_clause(self._analysis, self.clause, candidate.spans, is_near_miss)

    def _fit_passages(self) -> None:
        """The passage list gets a share of the height that is left after the clause text."""
        spare = self.height() - 22 * self.fontMetrics().height() - (0 if self.facts.isHidden() else self.facts.height())
        self.passages.fit_within(min(spare, self.height() * 2 // 5))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_passages()
