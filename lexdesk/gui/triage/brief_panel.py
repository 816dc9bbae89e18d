"""The reader's brief: stepping through a contract's findings, and accepting them."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from lexdesk.core.errors import LexDeskError
from lexdesk.core.records import Contract
from lexdesk.gui import parts, theme
from lexdesk.gui.dialogs.base import Dialog
from lexdesk.gui.triage.brief_list import BriefList, BriefRow
from lexdesk.gui.triage.report_dialog import ReportDialog
from lexdesk.gui.widgets.controls import KeyButton, ProblemLabel, action_button, command, row_of
from lexdesk.gui.widgets.screen import title_of
from lexdesk.gui.worker import Worker
from lexdesk.library import Library
from lexdesk.playbook import BriefLine, Finding, PlaybookError, Triage
from lexdesk.playbook.reports import verdict_in_words


class BriefPanel(QWidget):
    chosen = Signal(str, object)  # a field's id or "", and the spans of a finding's clause or None
    ran_out = Signal(int)  # of findings, in this direction
    changed = Signal(list)  # contract ids
    said = Signal(str)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._playbooks = library.playbooks
        self._contract: Contract | None = None
        self._triage: Triage | None = None
        self._gap: int | None = None  # the row of a finding that a correction has just cleared
        self._findings: list[BriefRow] = []
        self._lines: list[BriefLine] = []
        self._worker, self._reader = Worker(self), Worker(self)
        self.listing = BriefList()
        self.next_action = command(self, "Next Finding", ["]"], partial(self.step, 1))
        self.previous_action = command(self, "Previous Finding", ["["], partial(self.step, -1))
        self.accept_action = command(self, "Accept or Reopen the Deviation…", ["X"], self._accept_or_reopen)
        self.accept_action.setIconText("Reopen")
        self.export_action = command(self, "Export Brief…", ["Ctrl+Shift+B"], self._export, "export")
        self.next_action.setIconText("Next finding")
        buttons = (KeyButton(self.next_action), KeyButton(self.accept_action), None, action_button(self.export_action))
        self.setLayout(parts.stack(self.listing, row_of(*buttons, role="footer", margins=(10, 10), gap=6), spacing=0))
        self.listing.currentRowChanged.connect(self._announce)
        self.listing.clicked.connect(self._announce)
        self.take_space_in(self.listing)

    def take_space_in(self, listing: QWidget) -> None:
        """Makes Space step through the findings in these lists. Elsewhere it turns pages or presses buttons."""
        parts.action(listing, "Next Finding", self.next_action.trigger, "Space")
        parts.action(listing, "Previous Finding", self.previous_action.trigger, "Shift+Space")

    def show_contract(self, contract: Contract | None) -> None:
        """In the same contract, the same finding or term stays current. Deadlines follow a moment later."""
        if not (contract and self._contract and contract.id == self._contract.id):
            self._lines = self._playbooks.brief(contract.id, alone=True) if contract else []
            self._gap = None
            self.listing.fill((), -1)
            self.listing.scrollToTop()
        self._contract, self._triage = contract, None
        self._findings = self._check(contract) if contract and contract.pages and contract.is_contract else []
        self._list(self._lines)
        if contract:
            self._reader.run_instead(partial(self._playbooks.brief, contract.id), self._list)
        else:
            self._reader.abandon()

    def step(self, direction: int) -> None:
        if not self.enter(direction):
            self.ran_out.emit(direction)

    def enter(self, direction: int) -> bool:
        """Goes to the next open finding, if there is one."""
        rows = [at for at, entry in enumerate(self.listing.entries) if isinstance(entry, Finding) and entry.is_open]
        if isinstance(self.listing.current, Finding) or self._gap is not None:
            here = self.listing.currentRow() if self._gap is None else self._gap - 0.5
            rows = [at for at in rows if (at - here) * direction > 0]
        if rows:
            self.listing.setCurrentRow(rows[0 if direction > 0 else -1])
        return bool(rows)

    def _check(self, contract: Contract) -> list[BriefRow]:
        try:
            self._triage = triage = self._playbooks.check(ids=[contract.id])
        except PlaybookError as error:
            return [str(error)]
        findings = [one for one in triage.findings(contract.id) if one.weight]
        findings.sort(key=lambda one: -one.weight)  # an accepted one keeps its place
        return [f"{triage.playbook.name}: {verdict_in_words(findings).lower()}", *findings]

    def _list(self, lines: list[BriefLine]) -> None:
        self._lines, entries, was = lines, list(self._findings), self.listing.current
        for heading, members in groupby(lines, lambda line: line.heading):
            entries += [heading, *members]
        kept = next((at for at, entry in enumerate(entries) if was and _key(entry) == _key(was)), -1)
        if isinstance(was, Finding) and kept < 0:
            self._gap = self.listing.currentRow()
        self.listing.fill(entries, kept)
        self._update_actions()

    def _update_actions(self) -> None:
        entry = self.listing.current
        self.accept_action.setEnabled(isinstance(entry, Finding))
        self.accept_action.setIconText("Reopen" if isinstance(entry, Finding) and not entry.is_open else "Accept")
        self.export_action.setEnabled(bool(self.listing.entries))

    def _announce(self) -> None:
        entry, self._gap = self.listing.current, None
        self._update_actions()
        if isinstance(entry, Finding) and self._triage and self._contract:
            is_elsewhere = entry.quoted_words or entry.quoted_field != entry.field_id
            [clause] = self._triage.clauses(self._contract.id, [entry]) if is_elsewhere else [None]
            self.chosen.emit(entry.field_id, clause and clause.spans)
        elif entry and not isinstance(entry, str):
            self.chosen.emit(entry.field_id, None)

    def _accept_or_reopen(self) -> None:
        finding, contract = self.listing.current, self._contract
        if not (isinstance(finding, Finding) and contract):
            return

        def accept(note: str) -> None:
            self.changed.emit(self._playbooks.accept(contract.id, finding.rule, note))
            self.said.emit(f"Accepted: {finding.rule.name}")

        if finding.is_open:
            _AcceptDialog(self, finding, accept).open()
        else:
            self._worker.run(partial(self._playbooks.reopen, contract.id, finding.rule), self.changed.emit)

    def _export(self) -> None:
        if contract := self._contract:
            write, name = partial(self._playbooks.export_brief, contract_id=contract.id), f"{title_of(contract)} brief"
            ReportDialog(
                self, "Export Brief", name, write, self._worker, lambda path: self.said.emit(f"Wrote {path.name}.")
            ).open()


def _key(entry: BriefRow) -> object:
    return entry.rule if isinstance(entry, Finding) else entry if isinstance(entry, str) else entry.label


class _AcceptDialog(Dialog):
    def __init__(self, parent: QWidget, finding: Finding, save: Callable[[str], object]) -> None:
        super().__init__(parent, "Accept the Deviation", "Accept")
        self._save = save
        self.note = parts.named(QLineEdit(placeholderText="Why it is acceptable, and who agreed"), "Note")
        self.problem = ProblemLabel()
        heading, reason = (
            theme.plain_label(finding.rule.name, "heading", wrap=True),
            theme.plain_label(finding.reason, "muted", wrap=True),
        )
        self.lay_out(heading, reason, self.note, self.problem)
        self.setMinimumWidth(460)

    def accept(self) -> None:
        try:
            self._save(self.note.text())
        except LexDeskError as error:
            self.problem.tell(error)
        else:
            super().accept()
