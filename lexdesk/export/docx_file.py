"""A Word report with quotations: a schedule for each field across contracts, or one contract with its fields."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from pathlib import Path

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph

from lexdesk.core.answer import Status
from lexdesk.core.dates import spell_date
from lexdesk.core.display import OWN_STATUS_WORDS, STATE_WORDS, STATUS_WORDS, count_of
from lexdesk.core.errors import ExportError
from lexdesk.core.fields import Field, Group
from lexdesk.export.quotations import quotations
from lexdesk.export.selection import Finding, Item, Selection
from lexdesk.export.wording import answer_words, details_line, remarks, review_words, writable

MOST_ANSWERS = 25_000  # contracts times fields; Word itself struggles with more

_WIDTHS = (Inches(2.0), Inches(1.7), Inches(5.9))
_ORDER = (Status.FOUND, Status.POSSIBLE, Status.UNKNOWN, Status.NOT_FOUND)
_GREY = RGBColor(0x59, 0x59, 0x59)
_KEY = "The words in bold are the evidence. An answer marked “Not reviewed” was extracted by software and may be wrong."


def write(selection: Selection, path: Path) -> None:
    if len(selection.contracts) * len(selection.fields) > MOST_ANSWERS:
        raise ExportError(f"A Word report holds {MOST_ANSWERS:,} answers at most. Choose fewer contracts or fields.")
    report = _contract_report(selection) if len(selection.contracts) == 1 else _schedules(selection)
    report.save(str(path))


class _Schedule:
    """One field across contracts."""

    def __init__(self, report: Document, field: Field) -> None:
        report.add_paragraph(writable(field.question))
        self._totals = report.add_paragraph()
        self._table = _new_table(report, "Contract")
        self._statuses: list[Status] = []
        self._is_own = field.group is Group.OWN
        self._reviewed = 0

    def add(self, item: Item, finding: Finding) -> None:
        self._statuses.append(finding.cell.status)
        self._reviewed += finding.cell.verdict is not None
        _add_aside(_add_row(self._table, item.contract.source.name, item, finding), _file_remarks(item))

    def finish(self) -> None:
        """Puts the contracts that have the clause first, as the recipient reads those and only counts the others."""
        rows = zip(self._statuses, self._table._tbl.tr_lst[1:], strict=True)
        self._table._tbl.extend(row for _, row in sorted(rows, key=lambda each: _ORDER.index(each[0])))
        counts = Counter(self._statuses)
        named = OWN_STATUS_WORDS if self._is_own else STATUS_WORDS
        words = ", ".join(f"{counts[status]:,} {named[status].lower()}" for status in _ORDER if counts[status])
        self._totals.add_run(f"{count_of(counts.total(), 'contract')}{words and ': '}{words}.").bold = True
        self._totals.add_run("" if self._is_own else f" Reviewed: {self._reviewed:,}.")


def _schedules(selection: Selection) -> Document:
    is_single = len(selection.fields) == 1
    report = _new_report(selection.fields[0].label if is_single else "Schedules of clauses")
    schedules = []
    for field in selection.fields:
        if not is_single:
            report.add_heading(writable(field.label), 1)
        schedules.append(_Schedule(report, field))
    for item in selection.items(with_analysis=True):
        for schedule, finding in zip(schedules, item.findings, strict=True):
            schedule.add(item, finding)
    for schedule in schedules:
        schedule.finish()
    return report


def _contract_report(selection: Selection) -> Document:
    [item] = selection.items(with_analysis=True)
    report = _new_report(item.contract.source.name)
    if about := _file_remarks(item):
        report.add_paragraph().add_run(writable(about)).bold = True
    if item.analysis is None:
        return report
    table = _new_table(report, "Field")
    absent = []
    for finding in item.findings:
        cell = finding.cell
        if cell.status is Status.NOT_FOUND and not (cell.verdict or cell.note or cell.lapsed or cell.reads_as):
            absent += [] if finding.is_own else [finding.field.label]
        else:
            _add_row(table, finding.field.label, item, finding)
    if absent:
        closing = report.add_paragraph()
        closing.paragraph_format.space_before = Pt(8)
        closing.add_run("Not found, and not reviewed: ").bold = True
        closing.add_run(writable(f"{', '.join(absent)}."))
    return report


def _file_remarks(item: Item) -> str:
    about = remarks(item.contract)
    return about if item.analysis else f"{STATE_WORDS[item.contract.state]}. {about}".strip()


def _new_report(title: str) -> Document:
    report = docx.Document()
    properties = report.core_properties
    properties.title, properties.author, properties.comments = writable(title)[:255], "LexDesk", ""
    properties.last_modified_by = "LexDesk"
    properties.created = properties.modified = datetime.now(UTC)
    page = report.sections[0]
    page.orientation, page.page_width, page.page_height = WD_ORIENT.LANDSCAPE, page.page_height, page.page_width
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Inches(0.7)
    body = report.styles["Normal"]
    body.font.name, body.font.size = "Calibri", Pt(10)
    body.paragraph_format.space_after, body.paragraph_format.line_spacing = Pt(4), 1.0
    report.styles["Title"].font.size = Pt(20)
    report.add_heading(writable(title), 0)
    report.add_paragraph().add_run(f"Made with LexDesk on {spell_date(date.today())}. {_KEY}").font.color.rgb = _GREY
    footer = page.footer.paragraphs[0]
    footer.add_run("Page ")
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    return report


def _new_table(report: Document, first_title: str) -> Table:
    table: Table = report.add_table(1, len(_WIDTHS), "Table Grid")
    table.autofit = False
    header = table.rows[0]
    header._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # repeats on every page
    for column, cell, width, title in zip(
        table.columns, header.cells, _WIDTHS, (first_title, "Answer", "Clause"), strict=True
    ):
        column.width = cell.width = width
        cell.paragraphs[0].add_run(title).bold = True
        cell._tc.get_or_add_tcPr().append(OxmlElement("w:shd", {qn("w:val"): "clear", qn("w:fill"): "DCE6F1"}))
    return table


def _add_row(table: Table, name: str, item: Item, finding: Finding) -> _Cell:
    """Returns the row's first cell."""
    cells: tuple[_Cell, ...] = table.add_row().cells
    first, answer, clause = cells
    cell = finding.cell
    _add_runs(first, [[(name, True)]])
    _add_runs(answer, [[(answer_words(finding.field, cell.status, cell.values, cell.reads_as), True)]])
    for aside in (
        details_line(finding.details),
        review_words(cell) if item.analysis and not finding.is_own else "",
        cell.note and f"Note: {cell.note}",
    ):
        _add_aside(answer, aside)
    for quotation in quotations(item.analysis, finding):
        _add_aside(clause, quotation.citation)
        _add_runs(clause, quotation.clause)
    return first


def _add_runs(cell: _Cell, paragraphs: Iterable[Sequence[tuple[str, bool]]]) -> None:
    for runs in paragraphs:
        paragraph = _next_paragraph(cell)
        for text, is_bold in runs:
            run = paragraph.add_run(writable(text))
            if is_bold:
                run.bold = True


def _add_aside(cell: _Cell, text: str) -> None:
    if text:
        _next_paragraph(cell).add_run(writable(text)).font.color.rgb = _GREY


def _next_paragraph(cell: _Cell) -> Paragraph:
    """A new cell comes with one empty paragraph."""
    paragraph: Paragraph = cell.add_paragraph() if len(cell._tc[-1]) else cell.paragraphs[0]
    return paragraph
