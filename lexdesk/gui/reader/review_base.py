"""What the reader and the review screen have in common: a contract's pages beside one of its answers."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from lexdesk.core import display
from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Span
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import Field, Group
from lexdesk.core.quoting import Bearing, with_citation
from lexdesk.core.records import Alert, AlertKind, Cell, Change, Contract
from lexdesk.gui import parts
from lexdesk.gui.dialogs.files import show_in_folder
from lexdesk.gui.reader.answer_card import AnswerCard
from lexdesk.gui.reader.highlights import Highlight
from lexdesk.gui.reader.history import HistoryDialog
from lexdesk.gui.reader.look_up import LookUp
from lexdesk.gui.reader.page_pane import PagePane
from lexdesk.gui.reader.verifier import Subject, Verifier
from lexdesk.gui.related.notice import RelatedNotice
from lexdesk.gui.widgets.controls import action_button, command
from lexdesk.gui.widgets.screen import Menus, Screen, title_of
from lexdesk.library import Library

_PASSAGE_MARKS = (
    Highlight.CLAUSE,
    Highlight.SECTION,
    Highlight.EVIDENCE,
    Highlight.FURTHER_EVIDENCE,
    Highlight.NEAR_MISS,
)


class ReviewBase(Screen):
    similar_requested = Signal(int, object)  # contract id, spans
    wordings_requested = Signal(str)  # a field's id
    example_offered = Signal(int, object)  # contract id, spans
    lesson_requested = Signal(str)  # the id of a taught field

    def __init__(self, library: Library, parent: QWidget | None) -> None:
        super().__init__(library, parent)
        self.contract: Contract | None = None
        self.analysis: Analysis | None = None
        self.pane = PagePane(library)
        self.pages = self.pane.pages
        self.card = AnswerCard()
        self.verifier = Verifier(library, self.card, self.pane)
        self.related = RelatedNotice(library, self)
        self.pane.add_notice(self.related)
        self.look_up = LookUp(self)
        self.look_up.serve(self.pages, self.pages.offset_at)
        self.look_up.serve(self.card.clause_text, self.card.clause_text.offset_at)
        self._pointed_at: Sequence[Span] = ()
        self._go_to_target = command(self, "Go to Definition or Cited Section", ["I"], self._follow_reference)
        self._copy = command(self, "Copy with Citation", ["Ctrl+C"], self._copy_with_citation, "copy")
        self._copy_plain = command(self, "Copy Words Only", ["Ctrl+Shift+C"], self._copy_words)
        self._reveal = command(self, "Show in Folder", [], self._show_in_folder)
        self._similar = command(self, "Find Similar Clauses", ["S"], self._find_similar, "similar")
        self._similar.setIconText("Find Similar")
        self._wordings = command(self, "Compare This Clause Across Contracts", ["Shift+W"], self._compare_wordings)
        self._teach = command(self, "Teach a Field from This…", ["T"], self._offer_example, "teach")
        self._teach.setIconText("Teach a Field")
        self.lesson_action = command(self, "Edit This Taught Field…", ["Shift+T"], self._edit_lesson)
        self.card.offer(self.verifier.verdict_actions, [self._copy, self._similar])
        self.pane.offer_on_selection([self._copy, self.verifier.use_selection_action, self._similar, self._teach])
        self.card.stepped.connect(self.point_at_passage)
        self.card.editor.finished.connect(self.setFocus)
        self.card.clause_text.words_selected.connect(self.pages.select)
        self.pane.relinked.connect(self._on_relinked)
        self.pane.cautions.alert_answered.connect(self._answer_alert)
        self.related.open_requested.connect(self.open_requested)
        self.related.compare_requested.connect(self.compare_requested)
        self.related.changed.connect(self.changed)
        self.verifier.decided.connect(self._follow_verdict)
        self.verifier.undone.connect(self.related.read_again)
        self.verifier.outdated.connect(self._on_outdated)

    def assemble(self, header: Sequence[parts.LayoutItem], body: QWidget, own: Menus) -> None:
        """The header goes between the Back button and those for history and undo. `own` heads the menus."""
        history = command(self, "History of Changes…", ["H"], self.show_history, "history")
        undo = self.verifier.undo_action
        stepping = (self.card.next_action, self.card.previous_action)
        verdicts = (*self.verifier.verdict_actions, self.verifier.toggle_action)
        across = (self._wordings, self._teach, self.lesson_action)
        shared: Menus = {
            "&Edit": [undo, None, self._copy, self._copy_plain, None, *self.pane.finding, self._similar],
            "&View": [self._go_to_target, *self.pane.viewing],
            "&Contract": [self.related.related_action, self.related.compare_action, None, self._reveal],
            "&Review": [*verdicts, None, *stepping, None, *across, None, history],
        }
        menus: Menus = {title: [*own[title], None, *rest] if title in own else rest for title, rest in shared.items()}
        self.frame([*header, action_button(history), action_button(undo)], body, menus)

    def shut_down(self) -> None:
        self.verifier.finish_typing()
        self.pages.images.shut_down()

    def show_history(self) -> None:
        if self.contract:
            changes = [(change.label, change) for change in self.library.history(self.contract.id)]
            HistoryDialog(self, title_of(self.contract), "Field", changes).open()

    def load(self, contract_id: int | None) -> bool:
        """Reloads the contract and returns whether its text changed. If not, the pages stay where they are."""
        former, former_analysis = self.contract, self.analysis
        self.contract = self.analysis = None
        try:
            if contract_id is not None:
                self.contract = self.library.contract(contract_id)
                self.analysis = self.library.analysis(contract_id)
        except LexDeskError as error:
            self.pane.say(str(error))
        self.related.turn_to(contract_id if self.analysis else None)
        if former and former.id == contract_id and _same_text(former_analysis, self.analysis):
            if self.contract != former:
                self.pane.show_contract(self.contract, self.analysis, keep_place=True)
            return False
        self._pointed_at = ()
        self.look_up.turn_to(self.analysis)
        self.pane.show_contract(self.contract, self.analysis)
        return True

    def show_answer(self, field: Field, cell: Cell, keep_place: bool = False) -> None:
        if self.contract and self.analysis:
            self.card.show_answer(self.analysis, field, cell, keep_place)
            self.lesson_action.setEnabled(field.group is Group.TAUGHT)
            self.verifier.turn_to(Subject(self.contract.id, self.analysis, field, cell))

    def show_no_answer(self, reason: str) -> None:
        self.card.show_nothing(reason)
        self.verifier.turn_to(None)

    def point_at(
        self, spans: Sequence[Span], marks: dict[Highlight, Sequence[Span]], context: Sequence[Span] = ()
    ) -> None:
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
        marks: dict[Highlight, Sequence[Span]] = {Highlight.FURTHER_EVIDENCE: further}
        if shown.bearing is Bearing.NEAR_MISS:
            marks[Highlight.NEAR_MISS] = shown.spans
        else:
            marks |= {Highlight.EVIDENCE: shown.spans, Highlight.CLAUSE: self.card.clause}
        self.point_at(shown.spans, marks, self.card.clause)

    def report_undo(self, changes: Sequence[Change]) -> None:
        if not changes:
            self.pane.say("There is nothing to undo.")
            return
        self.changed.emit(list(dict.fromkeys(change.contract_id for change in changes)))
        label = changes[0].label
        if (count := len({change.contract_id for change in changes})) > 1:
            self.pane.say(f"Undone: {label} in {display.count_of(count, 'contract')}")
        else:
            self.pane.say(f"Undone: {label} in {title_of(self.library.contract(changes[0].contract_id))}")

    def _quoted(self) -> Sequence[Span]:
        return self.pages.selection or self._pointed_at

    def _copy_with_citation(self) -> None:
        if self.contract and self.analysis and (spans := self._quoted()):
            QGuiApplication.clipboard().setText(with_citation(self.analysis, title_of(self.contract), spans))
            what = "the selection" if self.pages.selection else "the whole clause"
            self.pane.say(f"Copied {what} with its citation: {self.analysis.cite(spans)}")

    def _copy_words(self) -> None:
        if self.analysis and (spans := self._quoted()):
            QGuiApplication.clipboard().setText(self.analysis.document.text_of(spans))
            self.pane.say("Copied without a citation.")

    def _show_in_folder(self) -> None:
        if self.contract:
            show_in_folder(self.contract.source.path)

    def _find_similar(self) -> None:
        if self.contract and (spans := self._quoted()):
            self.verifier.finish_typing()
            self.similar_requested.emit(self.contract.id, tuple(spans))

    def _follow_reference(self) -> None:
        """With nothing selected, it goes back to the passage of the answer."""
        selection, locator = self.pages.selection, self.pages.locator
        if not (selection and locator and self.analysis):
            self.point_at_passage()
        elif reference := self.look_up.at(locator.first_letter(locator.word_from(selection[0].start))):
            self.point_at(reference.target[:1], {Highlight.SECTION: reference.target}, reference.target)
            self.pane.say(f"{self.analysis.cite(reference.target)}. Press I to go back to the answer.")
        else:
            self.pane.say("That is not a defined term or a section of this contract.")

    def _compare_wordings(self) -> None:
        if subject := self.verifier.subject:
            self.verifier.finish_typing()
            self.wordings_requested.emit(subject.field.id)

    def _offer_example(self) -> None:
        """Offers the selected words, or else the highlighted passage, as an example for a taught field."""
        marks = self.pages.marks
        highlighted = marks and (marks[Highlight.EVIDENCE] or marks[Highlight.NEAR_MISS] or marks[Highlight.SECTION])
        if self.contract and (spans := self.pages.selection or highlighted):
            self.verifier.finish_typing()
            self.example_offered.emit(self.contract.id, tuple(spans))
        else:
            self.pane.say("Select a passage that is an example of the new field.")

    def _edit_lesson(self) -> None:
        if subject := self.verifier.subject:
            self.lesson_requested.emit(subject.field.id)

    def showEvent(self, event: QShowEvent) -> None:
        self.related.catch_up()

    def _follow_verdict(self) -> None:
        """Amendment links are refreshed too, as they depend on titles, parties and dates."""
        if (subject := self.verifier.subject) and subject.field.group in (Group.BASICS, Group.TERM):
            self.related.read_again()

    def _on_outdated(self, contract_id: int) -> None:
        self.refresh([contract_id])
        self.pane.say("Not confirmed: the answer has just changed. Look at it again.")

    def _on_relinked(self, contract_id: int) -> None:
        self.refresh([contract_id])
        self.pane.say("The original is linked again.")
        # Another contract at that path may have been renamed.
        self.changed.emit([contract.id for contract in self.library.contracts()])

    def _answer_alert(self, alert: Alert, choice: int) -> None:
        def answer(ids: list[int]) -> None:
            if alert.kind is AlertKind.DISPUTE:
                changed = self.library.settle_dispute(ids[0], alert.field_id, choice)
            elif not alert.kind.asks:
                changed = self.library.dismiss_alerts(ids, [alert.kind])
            else:
                changed = self.library.settle_change(ids, is_same_contract=choice == 0)
            self.refresh(ids)
            self.related.read_again()
            self.changed.emit(changed)

        if self.contract:
            self.verifier.attempt(partial(answer, [self.contract.id]))

    def back_out(self) -> None:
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
            self.leave()

    def leave(self) -> None:
        self.verifier.finish_typing()
        self.load(None)
        super().leave()


def _same_text(one: Analysis | None, other: Analysis | None) -> bool:
    return bool(one and other and one.document.text == other.document.text and one.outline == other.outline)
