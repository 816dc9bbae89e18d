"""What the reader and the review screen have in common: a contract's pages beside one of its answers."""

from collections.abc import Sequence
from pathlib import PurePath

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from lexdesk.core import display
from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Span
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field
from lexdesk.core.quoting import Bearing, with_citation
from lexdesk.core.records import Cell, Change, Contract
from lexdesk.gui import parts
from lexdesk.gui.reader.answer_card import AnswerCard
from lexdesk.gui.reader.controls import action_button, command, row_of
from lexdesk.gui.reader.marks import Mark
from lexdesk.gui.reader.page_pane import PagePane
from lexdesk.gui.reader.verifier import Subject, Verifier
from lexdesk.library import Library

_PASSAGE_MARKS = (Mark.CLAUSE, Mark.SECTION, Mark.EVIDENCE, Mark.FURTHER_EVIDENCE, Mark.NEAR_MISS)


def title_of(contract: Contract) -> str:
    return PurePath(contract.source.name).stem


class Desk(QWidget):
    closed = Signal()
    changed = Signal(list)  # contract ids
    similar_requested = Signal(int, object)  # contract id, spans

    def __init__(self, library: Library, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.library = library
        self.contract: Contract | None = None
        self.analysis: Analysis | None = None
        self.pane = PagePane(library)
        self.pages = self.pane.pages
        self.card = AnswerCard()
        self.verifier = Verifier(library, self.card, self.pane)
        self._pointed_at: Sequence[Span] = ()
        self._back = command(self, "Back to Library", ["Alt+Left"], self._leave, "left")
        self._copy = command(self, "Copy with Citation", ["Ctrl+C"], self._copy_with_citation, "copy")
        self._similar = command(self, "Find Similar Clauses", ["S"], self._find_similar, "similar")
        self._similar.setIconText("Find Similar")
        self.card.offer(self.verifier.verdict_actions, [self._copy, self._similar])
        self.pane.offer_on_selection([self._copy, self.verifier.use_selection_action, self._similar])
        self.card.stepped.connect(self.point_at_passage)
        self.card.editor.finished.connect(self.setFocus)
        self.card.clause_text.words_selected.connect(self.pages.select)
        self.pane.relinked.connect(self._on_relinked)
        QShortcut(QKeySequence("Esc"), self, self._back_out, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def assemble(
        self, header: Sequence[QWidget | int | None], body: QWidget, own: Sequence[QAction], history: QAction
    ) -> None:
        """The header goes between the Back button and those for history and undo."""
        undo = self.verifier.undo_action
        buttons = (action_button(history), action_button(undo))
        bar = row_of(action_button(self._back, "Library"), 10, *header, *buttons, role="bar", margins=(8, 0))
        bar.setFixedHeight(46)
        layout = parts.stack(bar, spacing=0)
        layout.addWidget(body, 1)
        self.setLayout(layout)
        for group in (
            [*self.verifier.verdict_actions, undo, history],
            [self.card.next_action, self.card.previous_action, self._copy, self._similar],
            own,
            *self.pane.action_groups,
        ):
            separator = QAction(self)
            separator.setSeparator(True)
            self.addActions([*group, separator])
        self.addAction(self._back)

    def shut_down(self) -> None:
        """Call it before the library is closed."""
        self.verifier.finish_typing()
        self.pages.images.shut_down()

    def load(self, contract_id: int | None) -> bool:
        """Reads the contract afresh, and tells whether its text is another. If not, the pages stay where they are."""
        former, former_analysis = self.contract, self.analysis
        self.contract = self.analysis = None
        try:
            if contract_id is not None:
                self.contract = self.library.contract(contract_id)
                self.analysis = self.library.analysis(contract_id)
        except LexDeskError as error:
            self.pane.say(str(error))
        if former and former.id == contract_id and _same_text(former_analysis, self.analysis):
            if self.contract != former:
                self.pane.show_contract(self.contract, self.analysis, keep_place=True)
            return False
        self._pointed_at = ()
        self.pane.show_contract(self.contract, self.analysis)
        return True

    def show_answer(self, field: Field, cell: Cell, keep_place: bool = False) -> None:
        if self.contract and self.analysis:
            self.card.show_answer(self.analysis, field, cell, keep_place)
            self.verifier.turn_to(Subject(self.contract.id, self.analysis, field, cell))

    def show_no_answer(self, reason: str) -> None:
        self.card.show_nothing(reason)
        self.verifier.turn_to(None)

    def point_at(self, spans: Sequence[Span], marks: dict[Mark, Sequence[Span]], context: Sequence[Span] = ()) -> None:
        self._pointed_at = context or spans
        for mark in _PASSAGE_MARKS:
            self.pages.mark(mark, marks.get(mark, ()))
        self.pages.select(())
        self.pages.reveal(spans, context)

    def point_at_passage(self) -> None:
        shown = self.card.candidate
        if shown is None:
            self.point_at((), {})
            return
        further = [
            span for each in self.card.candidates if each.bearing is not Bearing.NEAR_MISS for span in each.spans
        ]
        marks: dict[Mark, Sequence[Span]] = {Mark.FURTHER_EVIDENCE: further}
        if shown.bearing is Bearing.NEAR_MISS:
            marks[Mark.NEAR_MISS] = shown.spans
        else:
            marks |= {Mark.EVIDENCE: shown.spans, Mark.CLAUSE: self.card.clause}
        self.point_at(shown.spans, marks, self.card.clause)

    def report_undo(self, changes: Sequence[Change]) -> None:
        if not changes:
            self.pane.say("There is nothing to undo.")
            return
        self.changed.emit(list(dict.fromkeys(change.contract_id for change in changes)))
        label = next(field.label for field in self.library.fields() if field.id == changes[0].field_id)
        if len(changes) > 1:
            self.pane.say(f"Undone: {label} in {display.count_of(len(changes), 'contract')}")
        else:
            self.pane.say(f"Undone: {label} in {title_of(self.library.contract(changes[0].contract_id))}")

    def _quoted(self) -> Sequence[Span]:
        return self.pages.selection or self._pointed_at

    def _copy_with_citation(self) -> None:
        if self.contract and self.analysis and (spans := self._quoted()):
            QGuiApplication.clipboard().setText(with_citation(self.analysis, title_of(self.contract), spans))
            what = "the selection" if self.pages.selection else "the whole clause"
            self.pane.say(f"Copied {what} with its citation: {self.analysis.cite(spans)}")

    def _find_similar(self) -> None:
        if self.contract and (spans := self._quoted()):
            self.verifier.finish_typing()
            self.similar_requested.emit(self.contract.id, tuple(spans))

    def _on_relinked(self, contract_id: int) -> None:
        self.pane.say("The original is linked again.")
        self.changed.emit([contract_id])

    def _back_out(self) -> None:
        """Escape ends one thing at a time, and leaves the screen last."""
        finding = self.pane.find_box.entry
        if self.card.editor.is_open:
            self.card.editor.close_editor()
        elif self.pages.selection:
            self.pages.select(())
        elif isinstance(self.focusWidget(), QLineEdit):
            self.pages.setFocus()
        elif finding.text():
            finding.clear()
        else:
            self._leave()

    def _leave(self) -> None:
        self.verifier.finish_typing()
        self.load(None)
        self.closed.emit()


def _same_text(one: Analysis | None, other: Analysis | None) -> bool:
    return bool(one and other and one.document.text == other.document.text and one.outline == other.outline)
