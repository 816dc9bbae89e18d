"""A Word schedule for each kind of clause, with a row for each contract, under a summary of the findings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from docx.document import Document
from docx.shared import Pt
from docx.table import _Cell

from lexdesk.core.answer import Status
from lexdesk.core.display import count_of
from lexdesk.core.fields import AGREEMENT_DATE, CONTROL_EFFECT, CONVENIENCE, PARTIES, Field, Group
from lexdesk.core.records import Contract, Verdict
from lexdesk.export import word
from lexdesk.export.answer_cells import add_provision, add_review, file_remarks, is_long
from lexdesk.export.answer_text import writable
from lexdesk.export.consents import TRIGGERS, Consent, who_must_consent
from lexdesk.export.quotations import Quotation, quotations
from lexdesk.export.selection import Item, Selection
from lexdesk.export.worded_answer import WordedAnswer
from lexdesk.portfolio.companies import in_title_case
from lexdesk.store import contents

_TITLE = "document_name"
_NAMING = (_TITLE, PARTIES, AGREEMENT_DATE)  # every row has them
_MOST_AT_A_GLANCE = 4
# The answers that belong in the row of a clause, and need no schedule beside it.
_PARTS = {
    "anti_assignment": ("assignment_consent", "assignment_restricted_party", "assignment_exception_party"),
    "change_of_control": (CONTROL_EFFECT, "change_of_control_party"),
    CONVENIENCE: ("convenience_holder", "convenience_notice"),
    "exclusivity": ("exclusivity_bound_party",),
    "indemnity": ("indemnifying_party",),
}
_ORDER = (Status.FOUND, Status.POSSIBLE, Status.UNKNOWN, Status.NOT_FOUND)


@dataclass(frozen=True, slots=True)
class _Answer:
    """One contract's answer in one schedule."""

    finding: WordedAnswer
    parts: tuple[WordedAnswer, ...]
    consent: Consent | None
    quoted: list[Quotation]


@dataclass(frozen=True, slots=True)
class _Row:
    number: int
    contract: Contract
    naming: Mapping[str, WordedAnswer]
    own: tuple[WordedAnswer, ...]
    remarks: str
    was_read: bool
    answers: dict[str, _Answer]


def scheduled(fields: Sequence[Field]) -> list[Field]:
    """The fields that get a schedule of their own."""
    folded = {*_NAMING, *(part for field in fields for part in _PARTS.get(field.id, ()))}
    return [one for one in fields if one.id not in folded and one.group is not Group.OWN] or list(fields)


def subject(fields: Sequence[Field]) -> str:
    if fields and all(field.id in TRIGGERS for field in fields):
        return "Schedule of consents"
    return f"Schedule: {fields[0].label}" if len(fields) == 1 else "Schedules of clauses"


def add_schedules(report: Document, selection: Selection) -> None:
    fields = scheduled(selection.fields)
    own = [field.id for field in selection.fields if field.group is Group.OWN and field not in fields]
    wider = selection.with_fields([*_NAMING, *(part for field in fields for part in _PARTS.get(field.id, ()))])
    rows = [
        _row(number, wider, item, fields, own) for number, item in enumerate(wider.items(contents.fetch_for_quoting), 1)
    ]
    _add_summary(report, fields, rows)
    if has_glance := 1 < len(fields) <= _MOST_AT_A_GLANCE:
        _add_glance(report, fields, rows)
    for field in fields:
        heading = report.add_heading(writable(field.label), 1)
        heading.paragraph_format.page_break_before = len(fields) > 1
        report.add_paragraph(writable(field.question)).paragraph_format.keep_with_next = True
        _add_schedule(report, field, rows, has_glance)


def _row(number: int, selection: Selection, item: Item, fields: Sequence[Field], own: Sequence[str]) -> _Row:
    findings = {finding.field.id: finding for finding in item.findings}
    answers = {}
    for field in fields:
        finding = findings[field.id]
        parts = tuple(findings[one] for one in _PARTS.get(field.id, ()) if finding.is_present)
        consent = who_must_consent(field.id, findings) if field.id in TRIGGERS else None
        answers[field.id] = _Answer(
            finding, parts, consent, quotations(selection, item, finding, *filter(_sure_values, parts))
        )
    naming, filled = {one: findings[one] for one in _NAMING}, tuple(findings[one] for one in own)
    return _Row(number, item.contract, naming, filled, file_remarks(item), item.analysis is not None, answers)


def _add_summary(report: Document, fields: Sequence[Field], rows: Sequence[_Row]) -> None:
    report.add_heading("Summary of findings", 1)
    titles = ("Found", "Possible", "No (verified)", "Not found", "Unread", "Reviewed")
    table = word.new_table(report, [("Clause", 3.6), *((title, 1.0) for title in titles)])
    for field in fields:
        cells = [row.answers[field.id].finding.cell for row in rows]
        counts = Counter(cell.status for cell in cells)
        absent = sum(cell.status is Status.NOT_FOUND and cell.verdict is not None for cell in cells)
        figures = (counts[Status.FOUND], counts[Status.POSSIBLE], absent, counts[Status.NOT_FOUND] - absent)
        reviewed = f"{sum(cell.verdict is not None for cell in cells):,} of {len(rows):,}"
        texts = (field.label, *(f"{one:,}" for one in (*figures, counts[Status.UNKNOWN])), reviewed)
        for at, (cell, text) in enumerate(zip(word.add_row(table), texts, strict=True)):
            word.add_text(cell, text, is_bold=not at)
    for at, (lead, listed) in enumerate(one for one in _to_note(fields, rows).items() if one[1]):
        paragraph = report.add_paragraph()
        paragraph.paragraph_format.space_before = Pt(0 if at else 8)
        paragraph.add_run(writable(f"{lead}: {count_of(len(listed), 'contract')}")).bold = True
        paragraph.add_run(f" ({'nos' if listed[1:] else 'no'}. {', '.join(str(row.number) for row in listed)}).")


def _to_note(fields: Sequence[Field], rows: Sequence[_Row]) -> dict[str, list[_Row]]:
    """What the recipient must act on, or know before relying on the figures."""
    noted = {}
    for field in (one for one in fields if one.id in TRIGGERS):
        event = "an assignment" if field.id == "anti_assignment" else "a change of control"
        found = [(row, row.answers[field.id]) for row in rows]
        found = [(row, answer) for row, answer in found if answer.finding.cell.status is Status.FOUND]
        noted[f"Consent is needed for {event}"] = [row for row, one in found if one.consent and one.consent.is_needed]
        ending = [row for row, one in found if "Termination" in _sure_values(one.parts[0])]
        noted[f"May be terminated on {event}"] = ending
        noted[f"Unclear what follows from {event}"] = [row for row, one in found if not _sure_values(one.parts[0])]
    noted["Reviewers disagree"] = [row for row in rows if any(one.finding.is_disputed for one in row.answers.values())]
    noted["Not read"] = [row for row in rows if not row.was_read]
    noted["With a remark on the file"] = [
        row for row in rows if row.was_read and (row.contract.message or row.contract.cautions)
    ]
    return noted


def _sure_values(finding: WordedAnswer) -> tuple[str, ...]:
    return finding.cell.values if finding.cell.status is Status.FOUND else ()


def _add_glance(report: Document, fields: Sequence[Field], rows: Sequence[_Row]) -> None:
    report.add_heading("The contracts at a glance", 1)
    clauses = [(field.label, 6 / len(fields)) for field in fields]
    table = word.new_table(report, [("No.", 0.4), ("Contract", 3.2), *clauses])
    for row in rows:
        number, name, *cells = word.add_row(table)
        word.add_text(number, str(row.number))
        _add_name(name, row, is_brief=True)
        for cell, answer in zip(cells, row.answers.values(), strict=True):
            finding, consent = answer.finding, answer.consent
            places = "; ".join(dict.fromkeys(one.citation for one in answer.quoted))
            word.add_runs(cell, [(finding.whole_words, finding.is_present), (places and f" ({places})", False)])
            if consent and finding.is_present:
                word.add_text(cell, f"Consent: {consent}" if consent.is_needed and consent.when else str(consent))
            if row.was_read:
                word.add_asides(cell, _review(answer))


def _add_schedule(report: Document, field: Field, rows: Sequence[_Row], has_glance: bool) -> None:
    """The contracts that have the clause come first, as the recipient reads those and only counts the others."""
    middle = [("Provision", 4.1), ("Who must consent", 1.35)] if field.id in TRIGGERS else [("Provision", 5.45)]
    columns = [("No.", 0.4), ("Contract and parties", 2.0), *middle, ("Citation", 0.9), ("Review", 0.85)]
    table = word.new_table(report, columns)
    for row in sorted(rows, key=lambda row: _ORDER.index(row.answers[field.id].finding.cell.status)):
        answer = row.answers[field.id]
        number, name, provision, *consent, citation, review = word.add_row(table, may_break=is_long(answer.quoted))
        word.add_text(number, str(row.number))
        if has_glance and answer.finding.cell.status is Status.NOT_FOUND and not row.remarks:
            _add_title(name, row)  # its number leads to the rest
        else:
            _add_name(name, row, is_brief=False)
        add_provision(provision, answer.finding, answer.quoted, answer.parts)
        if answer.consent and answer.consent.who:
            is_sure = answer.finding.cell.status is not Status.POSSIBLE
            who = answer.consent.who if is_sure else f"If it applies: {answer.consent.who}"
            when = answer.consent.when and f", {answer.consent.when}"
            word.add_runs(consent[0], [(who, answer.consent.is_needed), (when, False)])
        for place in dict.fromkeys(quotation.citation for quotation in answer.quoted):
            word.add_text(citation, place)
        if row.was_read and not answer.finding.is_own:
            add_review(review, answer.finding, _review(answer), is_whole=not _unreviewed(answer))


def _review(answer: _Answer) -> str:
    """The row's review status. A verdict on the clause does not cover the other answers in its row."""
    if any(one.is_disputed for one in answer.parts):
        return "Reviewers disagree"
    if answer.finding.cell.verdict and _unreviewed(answer):
        return f"{answer.finding.review}; {'who must consent' if answer.consent else 'details'} not reviewed"
    return "Confirmed absent" if answer.finding.cell.verdict is Verdict.ABSENT else answer.finding.review


def _unreviewed(answer: _Answer) -> list[WordedAnswer]:
    """The other answers in a clause's row that nobody has reviewed."""
    shown = answer.consent.rests_on if answer.consent else filter(_sure_values, answer.parts)
    return [one for one in shown if one.cell.verdict is None]


def _add_title(cell: _Cell, row: _Row) -> None:
    titles, dated = _sure_values(row.naming[_TITLE]), row.naming[AGREEMENT_DATE]
    words = in_title_case(titles[0]) if titles else row.contract.source.name
    word.add_runs(cell, [(words, True), (f", dated {dated.whole_words}" if _sure_values(dated) else "", False)])


def _add_name(cell: _Cell, row: _Row, *, is_brief: bool) -> None:
    titles, parties, name = _sure_values(row.naming[_TITLE]), row.naming[PARTIES], row.contract.source.name
    _add_title(cell, row)
    if parties.cell.values and parties.is_present:
        word.add_text(cell, parties.whole_words)
    elif row.was_read:
        word.add_asides(cell, "Parties not identified")
    if titles:
        font = word.add_text(cell, name).runs[0].font
        font.size, font.color.rgb = Pt(7), word.GREY
    word.add_asides(cell, row.remarks)
    if not is_brief:
        word.add_asides(cell, *(f"{one.field.label}: {one.words}" for one in row.own if one.words))
