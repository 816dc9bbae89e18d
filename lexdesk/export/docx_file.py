"""A Word report with quotations: schedules across contracts, or one contract with its fields."""

from datetime import date
from pathlib import Path

from docx.document import Document
from docx.shared import Pt

from lexdesk.core.dates import spell_date
from lexdesk.core.display import count_of
from lexdesk.core.errors import ExportError
from lexdesk.export import schedules, word
from lexdesk.export.answer_cells import add_clauses, file_remarks, is_long
from lexdesk.export.answer_text import KEY, writable
from lexdesk.export.quotations import quotations
from lexdesk.export.selection import Selection
from lexdesk.store import contents

MOST_ANSWERS = 25_000  # contracts times fields; Word itself struggles with more

_BASIS = (
    "Each clause is quoted in full, with the words that the answer rests on in bold where they are only part of it. "
    "An answer marked “Not reviewed” was extracted by software and may be wrong."
)


def write(selection: Selection, path: Path) -> None:
    if len(selection.contracts) * len(selection.fields) > MOST_ANSWERS:
        raise ExportError(f"A Word report holds {MOST_ANSWERS:,} answers at most. Choose fewer contracts or fields.")
    report = _contract_report(selection) if len(selection.contracts) == 1 else _schedules(selection)
    report.save(str(path))


def _schedules(selection: Selection) -> Document:
    subject = schedules.subject(schedules.scheduled(selection.fields))
    count = count_of(len(selection.contracts), "contract")
    title, line = (selection.matter, f"{subject} · {count}") if selection.matter else (subject, count)
    report = _new_report(title, line, " · ".join(filter(None, (selection.matter, subject))))
    meanings = " ".join(f"“{words}”: {meaning[0].lower()}{meaning[1:]}" for words, meaning in KEY.items())
    _add_key(report, f"{_BASIS} {meanings}")
    schedules.add_schedules(report, selection)
    return report


def _contract_report(selection: Selection) -> Document:
    [item] = selection.items(contents.fetch_for_quoting)
    name = item.contract.source.name
    report = _new_report(name, selection.matter, name)
    _add_key(report, _BASIS)
    if about := file_remarks(item):
        report.add_paragraph().add_run(writable(about)).bold = True
    if item.analysis is None:
        return report
    table = word.new_table(report, [("Field", 1.7), ("Answer", 2.0), ("Clause", 5.9)])
    absent = []
    for finding in item.findings:
        if finding.is_plainly_absent and not finding.cell.reads_as:
            absent += [] if finding.is_own else [finding.field.label]
            continue
        quoted, note = quotations(selection, item, finding), finding.cell.note
        label, answer, clause = word.add_row(table, may_break=is_long(quoted))
        word.add_text(label, finding.field.label, is_bold=True)
        word.add_text(answer, finding.words, is_bold=True)
        review = "" if finding.is_own else finding.review
        word.add_asides(answer, *finding.details_in_words, review, note and f"Note: {note}")
        add_clauses(clause, quoted, is_cited=True)
    if absent:
        closing = report.add_paragraph()
        closing.paragraph_format.space_before = Pt(8)
        closing.add_run("Not found, and not reviewed: ").bold = True
        closing.add_run(writable(f"{', '.join(absent)}."))
    return report


def _new_report(title: str, line: str, running_title: str) -> Document:
    report = word.new_document(running_title, is_landscape=True)
    report.add_heading(writable(title), 0)
    subtitle = " · ".join(filter(None, (line, spell_date(date.today()))))
    report.add_paragraph().add_run(writable(subtitle)).font.size = Pt(12)
    page = report.sections[0]
    page.header.paragraphs[0].text = writable(running_title)
    return report


def _add_key(report: Document, text: str) -> None:
    font = report.add_paragraph().add_run(text).font
    font.size, font.color.rgb = Pt(8), word.GREY
