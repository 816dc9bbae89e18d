"""The reader: a contract's outline, pages and answers side by side."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtWidgets import QWidget

from lexdesk.core import display
from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Status
from lexdesk.core.cross_references import whole_section
from lexdesk.core.document import PageSource, Span
from lexdesk.core.records import Change
from lexdesk.gui import parts, theme
from lexdesk.gui.reader.answers_panel import AnswersPanel
from lexdesk.gui.reader.highlights import Highlight
from lexdesk.gui.reader.outline_tree import OutlineTree
from lexdesk.gui.reader.review_base import ReviewBase
from lexdesk.gui.reader.side_tabs import SideTabs
from lexdesk.gui.triage.brief_panel import BriefPanel
from lexdesk.gui.widgets.controls import action_button, command, row_of
from lexdesk.gui.widgets.picker import by_group
from lexdesk.gui.widgets.screen import Menus, title_of
from lexdesk.gui.widgets.status_list import StatusRow
from lexdesk.library import Library


class ReaderView(ReviewBase):
    step_requested = Signal(int)  # -1 for the previous contract, 1 for the next

    def __init__(self, library: Library, parent: QWidget | None = None) -> None:
        super().__init__(library, parent)
        self.title = parts.ElidedLabel("heading")
        self.subtitle = parts.ElidedLabel("muted")
        self.outline = OutlineTree()
        self.brief = BriefPanel(library)
        self.tabs = SideTabs({"Brief": self.brief, "Outline": self.outline})
        self.listing = AnswersPanel()
        self.answers = self.listing.answers
        self._position = theme.plain_label(role="muted")
        self._previous = command(self, "Previous Contract", ["Ctrl+["], partial(self._step_contract, -1), "up")
        self._next = command(self, "Next Contract", ["Ctrl+]"], partial(self._step_contract, 1), "down")
        self._stepper = row_of(self._position, 4, action_button(self._previous), action_button(self._next), 12)
        self._outline_action = command(self, "Show Brief and Outline", ["O"], self._show_outline, "outline")
        self._lay_out()
        self.set_position(0, 0)
        self.outline.section_chosen.connect(self._point_at_section)
        self.brief.take_space_in(self.answers)
        self.brief.chosen.connect(self._show_from_brief)
        self.brief.ran_out.connect(self._step_to_findings)
        self.brief.changed.connect(self._on_accepted)
        self.brief.said.connect(self.pane.say)
        self.answers.chosen.connect(self._show_chosen_answer)
        self.answers.sideways.connect(self.card.step)
        self.verifier.decided.connect(self._on_decided)
        self.verifier.noted.connect(self._on_noted)
        self.verifier.undone.connect(self._on_undone)

    def _lay_out(self) -> None:
        self._outline_action.setCheckable(True)
        self._outline_action.setChecked(bool(QSettings().value("reader/outline", True, bool)))
        self.tabs.setMinimumWidth(270)
        side = parts.remembered_splitter(
            "reader/side", Qt.Orientation.Vertical, [(self.listing, 350, 2), (self.card, 320, 1)]
        )
        columns = [(self.tabs, 340, 1), (self.pane, 640, 3), (side, 386, 1)]
        own: Menus = {
            "&View": [
                self._outline_action,
                command(self, "Switch Brief and Outline", ["B"], self.tabs.switch),
                self.listing.view_action,
            ],
            "&Contract": [self._next, self._previous, None, self.brief.export_action],
            "&Review": [
                *(self.brief.next_action, self.brief.previous_action, self.brief.accept_action, None),
                command(self, "Next Answer", ["J"], partial(self.answers.step, 1), repeats=True),
                command(self, "Previous Answer", ["K"], partial(self.answers.step, -1), repeats=True),
                self.listing.go_action,
            ],
        }
        self.assemble(
            [self.title, 8, self.subtitle, None, 12, self._stepper, action_button(self._outline_action)],
            parts.remembered_splitter("reader/columns", Qt.Orientation.Horizontal, columns),
            own,
        )
        self.tabs.setVisible(self._outline_action.isChecked())
        self.setFocusProxy(self.answers)

    def open(self, contract_id: int, spans: Sequence[Span] | None = None, field_id: str | None = None) -> None:
        """Opens the contract at the spans if given, or else at the field's evidence, or else at the top."""
        self.verifier.finish_typing()
        self.brief.show_contract(None)
        self._reload(contract_id, field_id)
        if spans and self.analysis:
            if field_id is None and (resting := _field_resting_on(self.analysis, spans)):
                self._reload(contract_id, resting)
            clause = self.analysis.clause_around(spans)
            self.point_at(spans, {Highlight.EVIDENCE: spans, Highlight.CLAUSE: clause}, clause)
        elif field_id:
            self.point_at_passage()
        else:
            self.point_at_passage()
            self.pages.go_to_page(1)

    def show_first_finding(self, direction: int = 1) -> None:
        self.tabs.show_tab(self.brief)
        if not self.brief.enter(direction):
            self.pane.say("This contract has no open findings.")

    def refresh(self, contract_ids: Sequence[int]) -> None:
        self.related.read_soon()
        if self.contract and self.contract.id in contract_ids:
            before = self.card.candidate
            self._reload(self.contract.id, self.field_id, keep_place=True)
            if self.card.candidate != before:
                self.point_at_passage()

    def set_position(self, index: int, count: int) -> None:
        """Where the contract stands in the list that it was opened from, counting from 0."""
        self._stepper.setVisible(count > 1)
        self._position.setText(f"{index + 1:,} of {count:,}")
        self._previous.setEnabled(0 < index < count)
        self._next.setEnabled(index < count - 1)

    def point_at(
        self, spans: Sequence[Span], marks: dict[Highlight, Sequence[Span]], context: Sequence[Span] = ()
    ) -> None:
        super().point_at(spans, marks, context)
        if Highlight.SECTION not in marks:
            self.outline.follow(self.analysis.outline.section_at(spans[0].start) if spans and self.analysis else None)

    @property
    def field_id(self) -> str | None:
        """The answer in view."""
        return row.key if (row := self.answers.current) else None

    def _reload(self, contract_id: int, field_id: str | None, keep_place: bool = False) -> None:
        if self.load(contract_id):
            self.outline.show_analysis(self.analysis)
        self.title.setText(title_of(self.contract) if self.contract else "")
        self.title.setToolTip(theme.plain_tooltip(str(self.contract.source) if self.contract else ""))
        rows = self._rows()
        self.subtitle.setText(self._describe(sum(row.cell.verdict is not None for row in rows)))
        self.listing.show_rows(rows, field_id)
        self.brief.show_contract(self.contract)
        self._show_answer(keep_place)

    def _describe(self, verified: int) -> str:
        if self.contract is None or self.analysis is None:
            return ""
        pages = self.analysis.document.pages
        scanned = sum(page.source is PageSource.OCR for page in pages)
        facts = [display.count_of(len(pages), "page")]
        if scanned:
            facts.append("scanned" if scanned == len(pages) else f"{scanned:,} scanned")
        if self.contract.source.name.lower().endswith((".docx", ".txt")):
            facts[0] += " as set by LexDesk"  # so its page numbers are not Word's
        if verified:
            facts.append(f"{display.count_of(verified, 'answer')} verified")
        if self.contract.duplicate_of is not None:
            facts.append(f"same as {title_of(self.library.contract(self.contract.duplicate_of))}")
        return " · ".join(facts)

    def _rows(self) -> list[StatusRow[str]]:
        if self.contract is None or self.analysis is None:
            return []
        cells = self.library.cells(self.contract.id)
        fields = by_group(field for field in self.library.fields() if field.id in cells)
        return [StatusRow(field.id, field.label, field, cells[field.id]) for field in fields]

    def _show_answer(self, keep_place: bool = False) -> None:
        if row := self.answers.current:
            self.show_answer(row.field, row.cell, keep_place)
        else:
            self.show_no_answer("No answers to show.")

    def _show_chosen_answer(self) -> None:
        self.verifier.finish_typing()
        self._show_answer()
        self.point_at_passage()

    def _show_from_brief(self, field_id: str, spans: Sequence[Span] | None) -> None:
        self.tabs.show_tab(self.brief)
        if field_id:
            self.verifier.finish_typing()
            self.listing.show_rows(self._rows(), field_id)
            self._show_chosen_answer()
        if spans and self.analysis:
            clause = self.analysis.clause_around(spans)
            self.point_at(spans, {Highlight.EVIDENCE: spans, Highlight.CLAUSE: clause}, clause)

    def _step_to_findings(self, direction: int) -> None:
        if (self._next if direction > 0 else self._previous).isEnabled():
            self._step_contract(direction)
            self.show_first_finding(direction)
        else:
            self.pane.say("There are no more findings.")

    def _on_accepted(self, contract_ids: list[int]) -> None:
        self.brief.show_contract(self.contract)
        self.changed.emit(contract_ids)

    def _point_at_section(self, index: int) -> None:
        if self.analysis:
            outline = self.analysis.outline
            spans = whole_section(outline, index)
            self.point_at(outline.sections[index].spans, {Highlight.SECTION: spans}, spans)

    def _on_decided(self, contract_id: int, words: str) -> None:
        self._reload(contract_id, self.field_id)
        self.point_at_passage()
        self.pane.say(f"{words}: {self.card.title.text()}")
        self.changed.emit([contract_id])

    def _on_noted(self, contract_id: int) -> None:
        self._reload(contract_id, self.field_id, keep_place=True)
        self.changed.emit([contract_id])

    def _on_undone(self, changes: list[Change]) -> None:
        if self.contract and changes:
            is_here = any(change.contract_id in (self.contract.id, self.contract.duplicate_of) for change in changes)
            is_here = is_here and changes[0].field_id in self.library.cells(self.contract.id)
            self._reload(self.contract.id, changes[0].field_id if is_here else self.field_id)
            self.point_at_passage()
        self.report_undo(changes)

    def _step_contract(self, direction: int) -> None:
        self.verifier.finish_typing()
        self.step_requested.emit(direction)

    def _show_outline(self) -> None:
        QSettings().setValue("reader/outline", self._outline_action.isChecked())
        self.tabs.setVisible(self._outline_action.isChecked())


def _field_resting_on(analysis: Analysis, spans: Sequence[Span]) -> str | None:
    for field_id, answer in analysis.answers.items():
        evidence = answer.evidence[0].spans if answer.evidence and answer.status is Status.FOUND else ()
        if any(start < spans[-1].end and spans[0].start < end for start, end in evidence):
            return field_id
    return None
