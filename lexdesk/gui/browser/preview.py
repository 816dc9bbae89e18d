"""The pane under the grid: the whole clause behind the current cell, or what is known about the current file."""

from dataclasses import dataclass
from html import escape
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QWidget

from lexdesk.core import display
from lexdesk.core.answer import Status
from lexdesk.core.document import Span
from lexdesk.core.fields import Field, Group
from lexdesk.core.quoting import offsets_within, with_citation
from lexdesk.core.records import Cell, Contract, FileState
from lexdesk.gui import theme
from lexdesk.gui.grid.columns import Column
from lexdesk.gui.grid.model import remarks_on
from lexdesk.gui.grid.painting import LINE_LETTERS, contract_icon
from lexdesk.gui.parts import ElidedLabel, button, named, panel, picture, row, stack
from lexdesk.gui.snapshot import Snapshot
from lexdesk.gui.worker import Worker
from lexdesk.library import Library

LEAD_IN = 400  # characters before the evidence that can be left in view
NEAR_MISS = 0.02  # a passage that scored less is no help in checking a "Not found"
_LEGEND = (
    ("found", "Found"),
    ("possible", "Possible: worth a look"),
    ("no-value", "Found, but no value"),
    ("not_found", "Not found"),
    ("unknown", "Unread pages"),
    ("verified", "Verified by you"),
)


@dataclass(frozen=True, slots=True)
class _Brief:
    remarks: list[str]
    citation: str = ""
    clause: str = ""
    evidence: tuple[int, int] = (0, 0)  # within the clause
    quotation: str = ""  # for the clipboard


class Preview(QWidget):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(accessibleName="Preview")
        theme.with_role(self, "surface")
        self._snapshot = snapshot
        self._worker = Worker(self)
        self._subject: object = None
        self._brief = _Brief([])
        self._offered: list[QAction] = []
        self._mark = picture("contract")
        self.title, self.citation = ElidedLabel("heading"), ElidedLabel("muted")
        self.body = named(QTextBrowser(), "Quotation")
        self.body.setObjectName("quotation")
        self.body.setTabChangesFocus(True)
        self.body.document().setDocumentMargin(0)
        self.body.setMaximumWidth(LINE_LETTERS * self.fontMetrics().horizontalAdvance("x"))
        self._links = [button("", lambda place=place: self._offered[place].trigger(), "link") for place in range(3)]  # type: ignore[misc]
        heading = row(self._mark, self.title, self.citation, *self._links, spacing=6)
        heading.setStretchFactor(self.citation, 1)
        self.citation.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        text = row(22, self.body, None, spacing=0)
        text.setStretchFactor(self.body, 1000)
        self._content = panel(stack(heading, text, spacing=4))
        legend = [part for icon, words in _LEGEND for part in (picture(icon), theme.plain_label(words, "muted"), 14)]
        invitation = theme.plain_label("Select a cell to read the clause behind it", "muted")
        centred = (row(None, invitation, None), row(None, *legend[:-1], None, spacing=4))
        self._legend = panel(stack(None, *centred, None, spacing=10))
        self.setLayout(stack(self._content, self._legend, margins=(12, 8)))
        self._content.hide()

    @property
    def quotation(self) -> str:
        """The whole clause with its citation, for the clipboard."""
        return self._brief.quotation

    def show_cell(self, contract: Contract | None, column: Column, offered: list[QAction]) -> None:
        self._offered = offered
        for place, link in enumerate(self._links):
            link.setVisible(place < len(offered))
            link.setText(offered[place].iconText() if place < len(offered) else "")
        self._content.setVisible(contract is not None)
        self._legend.setVisible(contract is None)
        cell = contract and self._snapshot.cell(contract.id, column.id)
        is_doubtful = contract and contract.id in self._snapshot.needs_review
        if (subject := (contract, column, cell, is_doubtful)) == self._subject:
            return
        self._subject = subject
        self._take(_Brief([]))
        library, asked = self._snapshot.library, column.field
        if contract is None:
            self._worker.abandon()
        elif cell and asked:
            words = [
                display.qualified(asked, cell) if cell.values or cell.verdict or cell.reads_as else "",
                display.status_words(asked, cell),
            ]
            mark = theme.answer_icon(asked, cell)
            self._head(mark, f"{column.label}: {' · '.join(word for word in words if word)}")
            source_id, field_id = self._snapshot.clause_behind(contract.id, asked.id)
            source = self._snapshot.contracts.get(source_id, contract)
            self._worker.run_instead(lambda: _on_answer(library, source, asked, cell, field_id), self._take)
        else:
            self._head(contract_icon(contract), contract.source.name)
            original = self._snapshot.contracts.get(contract.duplicate_of or 0)
            self._worker.run_instead(lambda: _on_file(library, contract, original), self._take)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange and self.isVisible():
            self._take(self._brief)

    def _head(self, mark: QIcon, title: str) -> None:
        self._mark.setPixmap(mark.pixmap(16))
        self.title.setText(title)

    def _take(self, brief: _Brief) -> None:
        self._brief, colours = brief, theme.colours()
        self.citation.setText(brief.citation)
        start, end = brief.evidence
        before, evidence, after = map(escape, (brief.clause[:start], brief.clause[start:end], brief.clause[end:]))
        marked = f'<a name="evidence"></a><span style="background:{colours.evidence}">{evidence}</span>'
        clause = brief.clause and f"{before}{marked}{after}"
        lines = [(escape(remark), colours.muted) for remark in brief.remarks] + [(clause, colours.text)]
        paragraph = '<p style="margin:0 0 3px 0; line-height:125%; color:{1}">{0}</p>'
        self.body.setHtml("".join(paragraph.format(*line) for line in lines if line[0]))
        if start > LEAD_IN:
            self.body.scrollToAnchor("evidence")


def _on_answer(library: Library, contract: Contract, asked: Field, cell: Cell, field_id: str) -> _Brief:
    """`field_id` names the clause behind the cell."""
    analysis = library.analysis(contract.id)
    answer = analysis.answers.get(field_id) if analysis else None
    remarks = remarks_on(cell)
    details = " · ".join(display.details_in_words(cell.details))
    if asked.group is Group.DEADLINES:
        details = " ".join(cell.details.get(key, "") for key in ("doubt", "missing", "arithmetic")).strip()
        if not (answer and answer.status.is_present and cell.status.is_present):
            return _Brief([details or "No such date follows from this contract's clauses."], contract.source.name)
    if analysis and answer and answer.evidence and cell.status.is_present:
        spans = answer.evidence[0].spans
        clause, name = analysis.clause_around(spans), contract.source.name
        marked = offsets_within(clause, spans) or [Span(0, 0)]
        return _Brief(
            [*remarks, details],
            f"{analysis.cite(spans)} · {name}",
            analysis.document.text_of(clause),
            (marked[0].start, marked[-1].end),
            with_citation(analysis, Path(name).stem, clause),
        )
    if cell.status is Status.UNKNOWN:
        remarks.append(f"Some pages could not be read, so this can't be ruled out. {contract.message}")
    elif cell.verdict is None:
        remarks.append(f"{asked.question} No such clause was found in {display.count_of(contract.pages, 'page')}.")
    remarks += [caution.message for caution in contract.cautions]
    if analysis and answer and cell.verdict is None and answer.score >= NEAR_MISS:
        spans = answer.evidence[0].spans
        remarks.append(f"The nearest wording, in {analysis.cite(spans)}:")
        return _Brief(remarks, contract.source.name, analysis.document.text_of(spans))
    return _Brief(remarks, contract.source.name)


def _on_file(library: Library, contract: Contract, original: Contract | None) -> _Brief:
    cells = library.cells(contract.id)
    doubtful = [
        known.label
        for known in library.fields()
        if (cell := cells.get(known.id)) and (cell.lapsed or (cell.status is Status.POSSIBLE and not cell.verdict))
    ]
    remarks = [
        "Waiting to be read." if contract.state is FileState.WAITING else contract.message,
        f"The same file as {original.source}, whose answers it shares." if original else "",
        *(alert.text for alert in contract.alerts),
        *(caution.message for caution in contract.cautions),
        f"Worth a look: {', '.join(doubtful)}." if doubtful and contract.is_contract else "",
        str(contract.source),
    ]
    return _Brief(remarks, display.count_of(contract.pages, "page") if contract.pages else "")
