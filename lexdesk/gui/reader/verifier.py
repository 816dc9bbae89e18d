"""The verdicts on the answer in view: confirm, correct, mark absent, note and undo."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from lexdesk.core import display
from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Answer, Status
from lexdesk.core.document import Span
from lexdesk.core.durations import BUSINESS_DAYS
from lexdesk.core.errors import LexDeskError
from lexdesk.core.facts import Fact, Notice, Start, Term
from lexdesk.core.fields import CONTROL_EFFECT, PARTIES, Field, ValueType
from lexdesk.core.quoting import Bearing, value_spelt
from lexdesk.core.records import Cell
from lexdesk.derivation import rederived
from lexdesk.derivation.corrected_facts import blank_fact
from lexdesk.gui import parts, theme
from lexdesk.gui.reader.answer_card import AnswerCard
from lexdesk.gui.reader.fact_parts import parts_of
from lexdesk.gui.reader.page_pane import PagePane
from lexdesk.gui.widgets.controls import command
from lexdesk.library import Library

_EXAMPLES = {
    ValueType.DATE: "31 March 2028, or perpetual",
    ValueType.DURATION: "90 days, 10 business days, or 1 year",
    ValueType.SUM: "USD 24,000, or €1.2m",
    ValueType.NAMES: "One name a line",
    ValueType.PLACES: "One place a line, such as Delaware",
}


@dataclass(frozen=True, slots=True)
class Subject:
    """One field of one contract."""

    contract_id: int
    analysis: Analysis
    field: Field
    cell: Cell


class Verifier(QObject):
    decided = Signal(int, str)  # the contract, and the verdict in a word or two
    noted = Signal(int)  # changed, and the person is not done with it
    undone = Signal(list)  # of Change
    outdated = Signal(int)  # the answer in view is no longer the library's

    def __init__(self, library: Library, card: AnswerCard, pane: PagePane) -> None:
        super().__init__(card)
        self._library, self._card, self._pane = library, card, pane
        self.subject: Subject | None = None
        self._is_noting = False
        self._derived_text = ""  # the values that the parts in the editor give
        self.confirm_action = command(card, "Confirm", ["C"], self._confirm)
        self.correct_action = command(card, "Correct", ["E"], self._correct)
        self.absent_action = command(card, "Mark Absent", ["A"], self._mark_absent)
        self.note_action = command(card, "Add or Edit Note", ["N"], self._note)
        self.use_selection_action = command(card, "Use as Evidence", [], self._correct, "edit")
        self.toggle_action = command(card, "Add or Take Out Evidence", ["Shift+E"], self._toggle_evidence)
        self.undo_action = command(card, "Undo Last Change", ["Ctrl+Z"], self._undo, "undo")
        # Each starts with its longest caption, which sets its button's width.
        self.confirm_action.setIconText("Confirm yes")
        self.correct_action.setIconText("Use this")
        self.absent_action.setIconText("Absent")
        self.note_action.setIconText("Note")
        self.verdict_actions = [self.confirm_action, self.correct_action, self.absent_action, self.note_action]
        card.stepped.connect(self._update_actions)
        card.editor.finished.connect(self._update_actions)
        card.editor.form.edited.connect(self._follow_parts)
        pane.pages.selection_changed.connect(self._update_actions)
        self.turn_to(None)

    def turn_to(self, subject: Subject | None) -> None:
        self.subject = subject
        self._update_actions()

    def finish_typing(self) -> None:
        """Call before leaving the answer. A note being typed is saved; an unfinished correction is discarded."""
        editor = self._card.editor
        if editor.is_open and self._is_noting:
            editor.save()
        elif editor.is_open:
            editor.close_editor()

    def attempt(self, write: Callable[[], object]) -> bool:
        try:
            write()
        except LexDeskError as error:
            theme.show_message(self._card, "The change was not saved.", str(error))
            return False
        return True

    def _update_actions(self) -> None:
        subject, is_typing = self.subject, self._card.editor.is_open
        self._card.buttons.setVisible(not is_typing)
        for action in (*self.verdict_actions, self.toggle_action):
            action.setEnabled(subject is not None and not is_typing)
        self.use_selection_action.setEnabled(subject is not None and not is_typing and bool(self._pane.pages.selection))
        if subject is None:
            return
        spans = self._new_evidence()
        self._card.editor.offer_evidence(subject.analysis.cite(spans) if spans and not self._is_noting else "")
        status = subject.cell.status
        if status is Status.UNKNOWN:
            self.confirm_action.setEnabled(False)
        # The button names what is being confirmed, so that a near miss in view is not mistaken for it.
        self.confirm_action.setIconText(_confirm_caption(subject))
        agreed = "that there is no such clause" if status is Status.NOT_FOUND else "the answer and its evidence"
        self.confirm_action.setToolTip(f"Confirm {agreed} ({parts.key_name(self.confirm_action)})")
        adopts = bool(self._pane.pages.selection) or (
            subject.field.value_type is ValueType.FLAG and self._new_evidence()
        )
        self.correct_action.setIconText("Use this" if adopts else "Correct")
        effect = "Make the selected words, or else the passage shown, the evidence" if adopts else "Correct the answer"
        self.correct_action.setToolTip(f"{effect} ({parts.key_name(self.correct_action)})")

    def _new_evidence(self) -> tuple[Span, ...] | None:
        """The selected words, or else the passage in view if it is not the evidence already."""
        shown = self._card.candidate
        return self._pane.pages.selection or (shown.spans if shown and shown.bearing is not Bearing.EVIDENCE else None)

    def _decide(self, subject: Subject, words: str, write: Callable[[], object]) -> None:
        if self.attempt(write):
            self.decided.emit(subject.contract_id, words)

    def _confirm(self) -> None:
        subject = self.subject
        if subject is None:
            return
        if self._library.cells(subject.contract_id).get(subject.field.id) != subject.cell:
            self.outdated.emit(subject.contract_id)  # analysed again, or changed in another window
            return
        is_absent, shown = subject.cell.status is Status.NOT_FOUND, self._card.candidate
        if not is_absent and shown and shown.bearing is Bearing.NEAR_MISS:
            self._card.step(-self._card.place)
            self._pane.say("This is the evidence. Confirm again to keep it, or step to a better passage and use that.")
            return
        words = "Confirmed absent" if is_absent else "Confirmed"
        self._decide(subject, words, partial(self._library.confirm, [subject.contract_id], subject.field.id))

    def _mark_absent(self) -> None:
        if subject := self.subject:
            write = partial(self._library.mark_absent, [subject.contract_id], subject.field.id)
            self._decide(subject, "Marked absent", write)

    def _correct(self) -> None:
        subject = self.subject
        if subject is None:
            return
        field = subject.field
        if field.value_type is not ValueType.FLAG:
            self._is_noting = False
            lines = 3 if _takes_several(subject) else 1
            example = _EXAMPLES.get(field.value_type, "")
            self._card.editor.ask(
                field.label, self._first_draft(subject), example, lines, partial(self._save_values, subject)
            )
            self._derived_text = _as_typed(field, subject.cell)
            fact, parties = subject.cell.fact or blank_fact(field.id), subject.analysis.answers.get(PARTIES)
            self._card.editor.form.show_parts(fact, parts_of(field.id, fact, parties.values if parties else ()))
            self._card.editor.entry.selectAll()
            self._update_actions()
        elif spans := self._new_evidence():
            write = partial(self._library.correct, subject.contract_id, field.id, spans=spans)
            self._decide(subject, "Corrected", write)
        else:
            self._pane.say("Select the right words on the page, or step to another passage, then correct.")

    def _toggle_evidence(self) -> None:
        """Adds or removes one passage, for a clause that stands in several places. The answer stays in view."""
        subject, shown, selection = self.subject, self._card.candidate, self._pane.pages.selection
        if subject is None:
            return
        passages = [each.spans for each in self._card.candidates if each.bearing is not Bearing.NEAR_MISS]
        chosen = selection or (shown.spans if shown else ())
        if not chosen or passages == [chosen]:
            self._pane.say("Select words on the page, or step to a near miss, to add them to the evidence.")
            return
        words = "Taken out of" if chosen in passages else "Added to"
        passages = [one for one in passages if one != chosen] if chosen in passages else [*passages, chosen]
        spans = [span for passage in passages for span in passage]
        if self.attempt(partial(self._library.correct, subject.contract_id, subject.field.id, spans=spans)):
            self.noted.emit(subject.contract_id)
            self._card.stepped.emit()
            self._pane.say(f"{words} the evidence: {subject.analysis.cite(chosen)}")

    def _first_draft(self, subject: Subject) -> str:
        """The selected words if they spell a value of this kind, or else the present values."""
        field, cell = subject.field, subject.cell
        if selected := value_spelt(field, subject.analysis.document.text_of(self._pane.pages.selection)):
            is_recounted = _in_business_days(cell)  # a bare "10 days" would stay business days
            return display.format_value(field, selected).replace("days", "calendar days" if is_recounted else "days")
        return _as_typed(field, cell)

    def _follow_parts(self, fact: Fact) -> None:
        """A date is worked out as its parts are typed."""
        if (subject := self.subject) and isinstance(fact, Start | Term):
            answer = rederived(subject.field.id, Answer(Status.FOUND, fact=fact), subject.analysis.answers)
            self._derived_text = _as_typed(subject.field, Cell(answer.status, answer.values))
            self._card.editor.entry.setPlainText(self._derived_text)

    def _save_values(self, subject: Subject, typed: str) -> None:
        field, spans = subject.field, self._new_evidence() if self._card.editor.adopt.isChecked() else None
        fact = self._card.editor.form.corrected()
        if not (typed.strip() or spans or fact) and not subject.cell.status.is_present:
            raise LexDeskError("Type a value, or cancel and mark the answer absent.")
        values = typed.splitlines() if _takes_several(subject) else [typed]
        is_derived = fact is not None and typed == self._derived_text
        self._library.correct(subject.contract_id, field.id, None if is_derived else values, spans, fact)
        self.decided.emit(subject.contract_id, "Corrected")

    def _note(self) -> None:
        if subject := self.subject:
            editor, self._is_noting = self._card.editor, True
            editor.ask(
                "Note", subject.cell.note, "Shown in the grid and in exports", 3, partial(self._save_note, subject)
            )
            editor.entry.moveCursor(QTextCursor.MoveOperation.End)
            self._update_actions()

    def _save_note(self, subject: Subject, typed: str) -> None:
        if typed.strip() != subject.cell.note:
            self._library.set_note(subject.contract_id, subject.field.id, typed)
            self.noted.emit(subject.contract_id)

    def _undo(self) -> None:
        self.attempt(lambda: self.undone.emit(self._library.undo()))


def _as_typed(field: Field, cell: Cell) -> str:
    unit = BUSINESS_DAYS if _in_business_days(cell) else "days"
    return "\n".join(display.format_value(field, value).replace(" days", f" {unit}") for value in cell.values)


def _in_business_days(cell: Cell) -> bool:
    return isinstance(cell.fact, Notice) and cell.fact.in_business_days


def _takes_several(subject: Subject) -> bool:
    return subject.field.value_type in (ValueType.NAMES, ValueType.PLACES) or (
        subject.field.value_type is ValueType.TEXT
        and (len(subject.cell.values) > 1 or subject.field.id == CONTROL_EFFECT)
    )


def _confirm_caption(subject: Subject) -> str:
    if subject.cell.status is Status.NOT_FOUND:
        return "Confirm no"
    is_yes = subject.field.value_type is ValueType.FLAG and subject.cell.status is not Status.UNKNOWN
    return "Confirm yes" if is_yes else "Confirm"
