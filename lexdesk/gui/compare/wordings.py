"""One kind of clause across contracts, grouped by wording, with the differences from a standard marked."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lexdesk.core.answer import Status
from lexdesk.core.display import count_of
from lexdesk.core.fields import Field
from lexdesk.gui import parts, theme
from lexdesk.gui.compare.marked_text import MarkedText
from lexdesk.gui.compare.runs import MarkedRun, one_side
from lexdesk.gui.compare.wording_contracts import WordingContracts
from lexdesk.gui.widgets.controls import action_button, bar_of, column_of, command
from lexdesk.gui.widgets.passage_list import PassageList
from lexdesk.gui.widgets.picker import FieldButton
from lexdesk.gui.widgets.screen import Menus, Screen, title_of
from lexdesk.gui.widgets.text_dialog import TextDialog
from lexdesk.gui.worker import Worker
from lexdesk.library import Library
from lexdesk.portfolio.comparison import Edit, compare_texts
from lexdesk.portfolio.wordings import Wording, nearest_first

_LEFT_OUT = {Status.POSSIBLE: "possible", Status.UNKNOWN: "unread", Status.NOT_FOUND: "without the clause"}


class _Survey(NamedTuple):
    field: Field
    standard: str
    wordings: list[Wording]
    titles: dict[int, str]
    statuses: Counter[Status]


class WordingsView(Screen):
    def __init__(self, library: Library, parent: QWidget | None = None) -> None:
        super().__init__(library, parent)
        self._worker = Worker(self)
        self._scope: Sequence[int] | None = None
        self._survey: _Survey | None = None
        self._standards: dict[str, str] = {}  # by field
        self.fields = FieldButton("Clause to compare", library.fields)
        self.tally = parts.ElidedLabel("muted")
        self.wordings = PassageList("Wordings, nearest to the standard first")
        self.standard, self.wording = MarkedText("The standard"), MarkedText("This wording")
        self.differences = parts.ElidedLabel("muted")
        self.holders = WordingContracts(library)
        self._adopt = command(self, "Make This the Standard", ["M"], self._adopt_wording)
        self._lay_out()
        self.fields.chosen.connect(lambda field_id: self.start(field_id, self._scope))
        self.wordings.currentRowChanged.connect(self._show_wording)
        self.wordings.activated.connect(self.holders.open_action.trigger)
        self.holders.open_requested.connect(self.open_requested)

    def _lay_out(self) -> None:
        own = command(self, "Use Your Own Standard…", ["E"], self._ask_for_standard)
        listing = column_of(bar_of(theme.plain_label("Nearest to the standard first", "heading")), self.wordings)
        standard_bar = bar_of(theme.plain_label("Standard", "heading"), None, action_button(own, "Use your own…"))
        adopt = action_button(self._adopt, "Make standard")
        wording_bar = bar_of(theme.plain_label("This wording", "heading"), 6, self.differences, None, adopt)
        pair = [(column_of(standard_bar, self.standard), 500, 1), (column_of(wording_bar, self.wording), 500, 1)]
        texts = parts.remembered_splitter("wordings/pair", Qt.Orientation.Horizontal, pair)
        right = parts.remembered_splitter(
            "wordings/rows", Qt.Orientation.Vertical, [(texts, 320, 1), (self.holders, 340, 1)]
        )
        body = parts.remembered_splitter(
            "wordings/columns", Qt.Orientation.Horizontal, [(listing, 340, 1), (right, 1026, 3)]
        )
        menus: Menus = {
            "&Contract": [self.holders.open_action],
            "&Review": [
                command(self, "Next Wording", ["J"], partial(self._step, 1), repeats=True),
                command(self, "Previous Wording", ["K"], partial(self._step, -1), repeats=True),
                command(self, "Compare Another Clause…", ["F"], self.fields.showPopup),
                None,
                self._adopt,
                own,
            ],
        }
        self.frame([theme.plain_label("Compare wordings", "heading"), 6, self.fields, None, self.tally, 8], body, menus)
        self.setFocusProxy(self.wordings)

    def start(self, field_id: str, contract_ids: Sequence[int] | None = None) -> None:
        field = next(field for field in self.library.fields() if field.id == field_id)
        self._scope, self._survey = contract_ids, None
        self.fields.show_field(field)
        self.tally.setText("Gathering the clauses…")
        self.wordings.clear()
        self._show_wording()
        self._gather(field)

    def refresh(self, contract_ids: Sequence[int]) -> None:
        if self._survey and not self._worker.is_busy:
            self._gather(self._survey.field)

    @property
    def _current(self) -> Wording | None:
        row = self.wordings.currentRow()
        return self._survey.wordings[row] if self._survey and row >= 0 else None

    def _gather(self, field: Field) -> None:
        self._worker.run_instead(partial(self._read, field, self._scope, self._standards.get(field.id)), self._present)

    def _read(self, field: Field, scope: Sequence[int] | None, standard: str | None) -> _Survey:
        """Until one is chosen, the commonest wording is the standard."""
        wordings = self.library.wordings(field.id, scope)
        standard = standard or (wordings[0].text if wordings else "")
        titles = {contract.id: title_of(contract) for contract in self.library.contracts(scope)}
        statuses = Counter(cell.status for cell in self.library.column(field.id, scope).values())
        statuses[Status.UNKNOWN] += len(titles) - statuses.total()
        return _Survey(field, standard, nearest_first(standard, wordings), titles, statuses)

    def _present(self, survey: _Survey) -> None:
        before = self._current
        self.wordings.clear()
        self._survey = survey
        self.wordings.show_passages((self._heading(survey, one), one.text) for one in survey.wordings)
        texts = [wording.text for wording in survey.wordings]
        first_other = int(len(texts) > 1 and texts[0] == survey.standard)
        self.wordings.setCurrentRow(texts.index(before.text) if before and before.text in texts else first_other)
        self._show_wording()
        held = sum(len(wording.contract_ids) for wording in survey.wordings)
        left_out = ", ".join(
            f"{count:,} {words}" for one, words in _LEFT_OUT.items() if (count := survey.statuses[one])
        )
        tally = f"{count_of(len(texts), 'wording')} in {count_of(held, 'contract')}"
        self.tally.setText(f"{tally}. Left out: {left_out}." if left_out else tally)

    def _heading(self, survey: _Survey, wording: Wording) -> str:
        ids = wording.contract_ids
        holders = survey.titles.get(ids[0], "") if len(ids) == 1 else count_of(len(ids), "contract")
        return f"Standard · {holders}" if wording.text == survey.standard else holders

    def _show_wording(self) -> None:
        survey, wording = self._survey, self._current
        self._adopt.setEnabled(bool(survey and wording and wording.text != survey.standard))
        if survey is None or wording is None:
            self.standard.show_runs([MarkedRun(survey.standard if survey else "", Edit.SAME)])
            self.wording.show_runs(
                [MarkedRun("The clause was not found in any of these contracts." if survey else "", None)]
            )
            self.differences.clear()
            self.holders.show_contracts("", {})
            return
        comparison = compare_texts(survey.standard, wording.text)
        self.standard.show_runs(one_side(survey.standard, comparison, Edit.REMOVED))
        self.wording.show_runs(one_side(wording.text, comparison, Edit.ADDED))
        self.differences.setText(count_of(comparison.changes, "difference") if comparison.changes else "The same")
        self.holders.show_contracts(survey.field.id, {one: survey.titles.get(one, "") for one in wording.contract_ids})

    def _step(self, direction: int) -> None:
        if 0 <= (row := self.wordings.currentRow() + direction) < self.wordings.count():
            self.wordings.setCurrentRow(row)

    def _adopt_wording(self) -> None:
        if wording := self._current:
            self._set_standard(wording.text)

    def _ask_for_standard(self) -> None:
        if self._survey:
            prompt = f"Type or paste the wording that you prefer for “{self._survey.field.label}”."
            TextDialog(self, "Your Own Standard", prompt, "Compare", self._set_standard, self._survey.standard).open()

    def _set_standard(self, text: str) -> None:
        if self._survey:
            self._standards[self._survey.field.id] = text
            self.start(self._survey.field.id, self._scope)
