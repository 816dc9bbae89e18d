"""The screen on which a question is put to the listed contracts."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain, islice

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QMenu, QProgressBar, QToolButton, QTreeView

from lexdesk.core.display import count_of
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field, ValueType
from lexdesk.gui import parts, theme
from lexdesk.gui.teaching.reply_table import ANSWER, CONTRACT, WHERE, Replies
from lexdesk.gui.widgets.clause_text import ClauseText
from lexdesk.gui.widgets.controls import action_button, bar_of, column_of, command, row_of
from lexdesk.gui.widgets.screen import Menus, Screen
from lexdesk.gui.worker import Worker
from lexdesk.library import Library
from lexdesk.questions import AT_ONCE, Reply, Response
from lexdesk.questions.question import understood
from lexdesk.questions.ready_made import READY_MADE

_INVITATION = (
    "Ask about one point, or type a statement to check. Each contract gets yes, no, unsure or silent, with its clause. "
    "“How much”, “how long”, “when” and “who” give the value."
)
_CAVEAT = (
    "Answers can be wrong, so read the clause. A name in brackets is the party that it speaks of, "
    "which may not be the one you mean. “Silent” means only that no clause was found."
)
_TABS = (None, *Response)


class QuestionView(Screen):
    passage_requested = Signal(int, object)  # a contract, and spans or None
    keeping_requested = Signal(str)

    def __init__(self, library: Library) -> None:
        super().__init__(library, None)
        self._worker = Worker(self)
        self._question = ""
        self._field: Field | None = None  # that already answers it
        self._waiting: dict[int, None] = {}  # in the order of the list
        self._is_stopped = False
        self.entry = parts.named(QLineEdit(placeholderText="Can they raise their prices?"), "Question")
        self.advice, self.problem = theme.plain_label(wrap=True), theme.plain_label(role="error")
        self.model = Replies(self)
        self.table = parts.named(QTreeView(rootIsDecorated=False, uniformRowHeights=True), "Answers")
        self.tabs = QButtonGroup(self)
        self.clause, self.citation = ClauseText(), parts.ElidedLabel("muted")
        self.bar, self.progress = parts.named(QProgressBar(textVisible=False), "Progress"), theme.plain_label()
        self.pause = parts.button("Stop", self._stop_or_resume, "link")
        self.keep = command(self, "Keep as a Field…", ["Ctrl+S"], self._request_keeping, "columns")
        self._open = command(self, "Open in Reader", [], self._open_current, "contract")
        self.ready_made = QMenu("Ready-&Made Questions", self)
        for kind, questions in READY_MADE.items():
            actions = [parts.action(self, question, partial(self._ask_this, question)) for question in questions]
            self.ready_made.addMenu(parts.fill(QMenu(kind, self), actions))
        self._lay_out()
        self.entry.returnPressed.connect(self.ask)
        self.entry.textEdited.connect(self.problem.hide)
        self.tabs.idClicked.connect(self._filter)
        self.table.activated.connect(self._open_current)
        self.table.selectionModel().currentRowChanged.connect(self._show_clause)
        self._worker.gave_up.connect(self._stop)

    def _lay_out(self) -> None:
        self.table.setModel(self.model)
        self.table.setAllColumnsShowFocus(True)
        self.table.setStyleSheet("QTreeView::item { padding: 5px 6px; } QHeaderView::section { padding: 5px 9px; }")
        for column, width in ((CONTRACT, 290), (ANSWER, 170), (WHERE, 150)):
            self.table.setColumnWidth(column, width)
        for at in range(len(_TABS)):
            self.tabs.addButton(QToolButton(), at)
            self.tabs.button(at).setCheckable(True)
        self.bar.setFixedWidth(160)
        self.entry.setMaximumWidth(720)
        heading = theme.plain_label("Whole clause", "heading")
        clause_bar = bar_of(heading, 6, self.citation, None, action_button(self._open, "Open"))
        clause = column_of(clause_bar, row_of(self.clause, role="surface", margins=(13, 8)))
        listing = column_of(
            parts.banner("help", self.advice, role="hint"),
            bar_of(*self.tabs.buttons(), None, self.progress, 8, self.bar, 8, self.pause, margin=8),
            self.table,
        )
        body = parts.remembered_splitter("asking/rows", Qt.Orientation.Vertical, [(listing, 500, 5), (clause, 190, 1)])
        ready_made = parts.tool_button("Ready-Made", "help", self.ready_made)
        question = parts.row(self.entry, parts.button("Ask", self.ask, "primary"), ready_made, self.problem, None)
        question.setStretchFactor(self.entry, 20)
        another = command(self, "Ask Another Question", ["Ctrl+K"], self._select_question)
        menus: Menus = {"&Contract": [self._open], "&Review": [another, self.ready_made, self.keep]}
        self.frame([question, action_button(self.keep, "Keep as a Field…"), 4], body, menus)
        self.setFocusProxy(self.entry)

    def start(self, titles: Mapping[int, str], question: str = "") -> None:
        """Without a question, the last one is offered again."""
        self._worker.abandon()
        self._question, self._field, self._waiting = "", None, {}
        self.model.start(titles)
        self.tabs.button(0).setChecked(True)
        self.problem.hide()
        self._follow()
        if question:
            self._ask_this(question)
        self._select_question()

    def _ask_this(self, question: str) -> None:
        self.entry.setText(question)
        self.ask()

    def ask(self) -> None:
        try:
            self._field = self.library.questions.check(self.entry.text())
        except LexDeskError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        question = understood(self.entry.text())
        self._worker.abandon()
        self._question, self._waiting, self._is_stopped = question.text, dict.fromkeys(self.model.titles), False
        self.model.start(self.model.titles, (self._field or question).value_type is not ValueType.FLAG)
        self.tabs.button(0).setChecked(True)
        self.problem.hide()
        self._go_on()

    def refresh(self, contract_ids: Sequence[int]) -> None:
        if self._question:
            self._waiting |= dict.fromkeys(one for one in contract_ids if one in self.model.titles)
            self._go_on()

    def leave(self) -> None:
        self._stop()
        super().leave()

    def _go_on(self) -> None:
        if self._waiting and not self._is_stopped and not self._worker.is_busy:
            in_sight = (one for one in self._in_sight() if one in self._waiting)
            batch = list(dict.fromkeys(islice(chain(in_sight, self._waiting), 2 * AT_ONCE)))
            replies = self.library.questions.ask(self._question, batch)
            self._worker.run(partial(list, replies), partial(self._take, batch))
        self._follow()

    def _in_sight(self) -> list[int]:
        first = self.table.verticalScrollBar().value()  # it counts rows
        return self.model.rows[first : first + self.table.verticalScrollBar().pageStep() + 1]

    def _take(self, batch: list[int], replies: list[Reply]) -> None:
        for contract_id in batch:
            self._waiting.pop(contract_id, None)
        self.model.take(replies)
        if not self.table.currentIndex().isValid() and self.table.verticalScrollBar().value() == 0:
            self.table.setCurrentIndex(self.model.index(0, CONTRACT))
        elif self._current in batch:
            self._show_clause()
        self._go_on()

    def _stop(self) -> None:
        self._is_stopped = True
        self._follow()

    def _stop_or_resume(self) -> None:
        self._is_stopped = not self._is_stopped
        self._go_on()

    def _follow(self) -> None:
        total, tally = len(self.model.titles), self.model.tally()
        for at, response in enumerate(_TABS):
            words = f"{self.model.name_of(response)} {tally[response]:,}" if response else f"All {total:,}"
            is_possible = bool(self._question) and not (response is Response.NO and self.model.wants_value)
            self.tabs.button(at).setText(words)
            self.tabs.button(at).setVisible(not response or is_possible)
        left = len(self._waiting)
        self.bar.setRange(0, max(total, 1))
        self.bar.setValue(total - left)
        self.bar.setVisible(bool(left) and not self._is_stopped)
        self.pause.setVisible(bool(left))
        self.pause.setText("Resume" if self._is_stopped else "Stop")
        self.progress.setText(f"{count_of(left, 'contract')} not asked yet" if left else "")
        self.keep.setEnabled(bool(self._question) and not self._field)
        by_field = self._field and f"Answered by the field “{self._field.label}”, with any verdicts on it."
        self.advice.setText(by_field or (_CAVEAT if self._question else _INVITATION))
        if self._current is None:
            self._show_clause()

    @property
    def _current(self) -> int | None:
        index = self.table.currentIndex()
        return self.model.rows[index.row()] if index.isValid() else None

    def _filter(self, tab: int) -> None:
        self.model.show_only(_TABS[tab])
        self.table.setCurrentIndex(self.model.index(0, CONTRACT))
        self._show_clause()

    def _show_clause(self) -> None:
        reply = self.model.replies.get(self._current or 0)
        analysis = self.library.analysis(reply.contract_id) if reply and reply.passages else None
        self._open.setEnabled(self._current is not None)
        if reply is None or analysis is None:
            self.citation.clear()
            self.clause.show_nothing(reply.remark if reply else "")
            return
        passage, is_silent = reply.passages[0], reply.answer is Response.SILENT
        nearest = "The nearest passage, which does not seem to answer it." * is_silent
        self.citation.setText("  ".join(filter(None, (passage.citation, nearest, reply.remark))))
        spans = passage.evidence.spans
        self.clause.show_clause(analysis, analysis.clause_around(spans), spans, is_near_miss=is_silent)

    def _open_current(self) -> None:
        if (contract_id := self._current) is not None:
            reply = self.model.replies.get(contract_id)
            self.passage_requested.emit(
                contract_id, reply.passages[0].evidence.spans if reply and reply.passages else None
            )

    def _request_keeping(self) -> None:
        self.keeping_requested.emit(self._question)

    def _select_question(self) -> None:
        self.entry.setFocus()
        self.entry.selectAll()
