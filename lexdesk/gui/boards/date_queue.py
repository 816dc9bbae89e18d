"""One contract after another, each asking for the one date that its term lacks, beside the page where that would be."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Span
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import EXPIRATION_DATE, FIELDS_BY_ID
from lexdesk.core.outline import SectionKind
from lexdesk.core.records import Change
from lexdesk.derivation.missing_dates import MissingDate
from lexdesk.gui import parts, theme
from lexdesk.gui.reader.highlights import Highlight
from lexdesk.gui.reader.review_base import ReviewBase
from lexdesk.gui.widgets.controls import ProblemLabel, column_of, command
from lexdesk.gui.widgets.screen import title_of
from lexdesk.gui.widgets.status_list import StatusList, StatusRow
from lexdesk.library import Library

_END = FIELDS_BY_ID[EXPIRATION_DATE]


class DateQueue(ReviewBase):
    def __init__(self, library: Library, parent: QWidget | None = None) -> None:
        super().__init__(library, parent)
        self._missing: dict[int, MissingDate] = {}  # by contract, in order
        self._titles: dict[int, str] = {}
        self.contracts: StatusList[int] = StatusList("Contracts that lack a date", two_lines=True)
        self.question = theme.plain_label(role="heading", wrap=True)
        self.entry = parts.named(QLineEdit(placeholderText="Type it, or select it on the page"), "The missing date")
        self.problem = ProblemLabel()
        self.progress = theme.plain_label(role="muted")
        self._lay_out()
        self.entry.returnPressed.connect(self._save)
        self.entry.textChanged.connect(self.problem.hide)
        self.contracts.chosen.connect(self._show_chosen)
        self.pages.selection_changed.connect(self._take_selection)
        self.verifier.decided.connect(self._on_changed)
        self.verifier.noted.connect(self._on_changed)
        self.verifier.undone.connect(self._on_undone)

    def start(self, missing: Sequence[MissingDate]) -> None:
        self._missing = {one.contract_id: one for one in missing}
        self._titles = {one.id: title_of(one) for one in self.library.contracts(self._missing)}
        self._list(next(iter(self._missing), None))
        self._show_chosen()

    def refresh(self, contract_ids: Sequence[int]) -> None:
        current = self._current
        self._list(current)
        if current in contract_ids:
            self._show_answer()

    def _lay_out(self) -> None:
        skip = command(self, "Skip", ["Ctrl+Down"], partial(self.contracts.step, 1), repeats=True)
        back = command(self, "Previous Contract", ["Ctrl+Up"], partial(self.contracts.step, -1), repeats=True)
        buttons = (parts.button("Skip", skip.trigger), parts.button("Save", self._save, "primary"))
        asking = parts.stack(self.question, parts.row(self.entry, *buttons), self.problem, margins=(14, 12), spacing=6)
        self.card.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        side = column_of(parts.panel(asking, "bar"), self.card)
        columns = [(self.contracts, 250, 1), (self.pane, 710, 4), (side, 406, 1)]
        body = parts.remembered_splitter("dates/columns", Qt.Orientation.Horizontal, columns)
        self.assemble(
            [theme.plain_label("Missing dates", "heading"), None, self.progress, 16],
            body,
            {"&Contract": [skip, back]},
        )
        self.setFocusProxy(self.entry)

    @property
    def _current(self) -> int | None:
        return row.key if (row := self.contracts.current) else None

    def _undated(self) -> list[int]:
        return [row.key for row in self.contracts.rows if row.cell.status.is_present and not row.cell.values]

    def _list(self, current: int | None) -> None:
        cells = self.library.column(EXPIRATION_DATE, self._missing)
        self.contracts.fill(
            [StatusRow(one, self._titles[one], _END, cells[one]) for one in self._missing if one in cells], current
        )
        total = len(self.contracts.rows)
        self.progress.setText(f"{total - len(self._undated()):,} of {total:,} done")

    def _show_answer(self) -> None:
        row = self.contracts.current
        self.load(row.key if row else None)
        if row and self.analysis:
            self.show_answer(_END, row.cell)
        else:
            self.show_no_answer("No contract is waiting for a missing date.")

    def _show_chosen(self) -> None:
        self.verifier.finish_typing()
        self._show_answer()
        missing = self._missing.get(self._current or 0)
        self.question.setText(missing.question if missing else "")
        self.entry.clear()
        self.problem.hide()
        if missing and self.analysis:
            place = _where(self.analysis, missing)
            self.point_at(place, {Highlight.SECTION: place})
        self.entry.setFocus()

    def _take_selection(self) -> None:
        if self.analysis and self.pages.selection:
            self.entry.setText(self.analysis.document.text_of(self.pages.selection).strip(" ,.;:_"))
            self.entry.setFocus()

    def _save(self) -> None:
        if (current := self._current) is None or not self.entry.text().strip():
            self.contracts.step(1)
            return
        try:
            changed = self.library.renewals.supply(self._missing[current], self.entry.text())
        except LexDeskError as error:
            self.problem.tell(error)
            return
        self.changed.emit(changed)
        self._list(current)
        end = next(row.summary for row in self.contracts.rows if row.key == current)
        order, undated = list(self._missing), self._undated()
        following = [one for one in undated if order.index(one) > order.index(current)] or undated or [current]
        self._list(following[0])
        self._show_chosen()
        self.pane.say(f"{self._titles[current]}: the initial term ends on {end}.")

    def _on_changed(self, contract_id: int) -> None:
        self.refresh([contract_id])
        self.changed.emit([contract_id])

    def _on_undone(self, changes: list[Change]) -> None:
        self._list(next((one.contract_id for one in changes if one.contract_id in self._missing), self._current))
        self._show_chosen()
        self.report_undo(changes)


def _where(analysis: Analysis, missing: MissingDate) -> tuple[Span, ...]:
    """The place to show: the signatures, or else the words that leave the date open."""
    sections = analysis.outline.sections
    signatures = [one.spans for one in sections if one.kind is SectionKind.SIGNATURE] if missing.is_signing else []
    answers = (analysis.answers.get(one) for one in (missing.field_id, EXPIRATION_DATE))
    clauses = [one.evidence[0].spans for one in answers if one and one.status.is_present and one.evidence]
    return next(iter(signatures + clauses), ())
