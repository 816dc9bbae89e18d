"""The words that an answer rests on, inside their whole clause."""

import itertools
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Evidence
from lexdesk.core.document import Span
from lexdesk.core.fields import PARTIES, Group, ValueType
from lexdesk.core.quoting import SUPPORTING_SCORE
from lexdesk.export.selection import Item, Selection
from lexdesk.export.worded_answer import WordedAnswer


class Quotation(Struct, frozen=True):
    text: str
    clause: list[list[tuple[str, bool]]]  # paragraphs of (text, whether it is the evidence)
    clause_text: str  # the same, with a line for each paragraph
    section: str
    page: int
    citation: str


def supporting(analysis: Analysis, finding: WordedAnswer) -> list[Evidence]:
    """What the reader shows as evidence or further evidence. A near miss of an absent clause supports nothing."""
    if finding.is_own or not finding.is_present:
        return []
    evidence = analysis.answers[finding.field.id].evidence
    if finding.cell.verdict:
        return [one for one in evidence if one.score >= evidence[0].score]
    if finding.field.id == PARTIES:  # each has a passage of its own
        return list(evidence[: max(len(finding.cell.values), 1)])
    if finding.field.value_type not in (ValueType.FLAG, ValueType.NAMES):
        return list(evidence[:1])  # the others may give another value
    return [*evidence[:1], *(one for one in evidence[1:] if one.score >= SUPPORTING_SCORE)]


def quotations(selection: Selection, item: Item, finding: WordedAnswer, *parts: WordedAnswer) -> list[Quotation]:
    """An amendment that gives the answer is cited by name. Its clause stands beside the agreement's own."""
    if (source_id := _amendment_behind(finding)) is None:
        return _quotations(item.analysis, finding, *parts)
    field = finding.field
    quoted = []
    if field.value_type is ValueType.FLAG and (agreement := selection.own_text(item.contract.id, field)):
        quoted += _quotations(*agreement[1:])
    if amendment := selection.own_text(source_id, field):
        name = amendment[0]
        quoted += [
            replace(one, section=f"{name}, {one.section}".removesuffix(", "), citation=f"{name}, {one.citation}")
            for one in _quotations(*amendment[1:])
        ]
    return quoted


def own_quotations(item: Item) -> dict[str, list[Quotation]]:
    """By field, all those that need no other contract's text. They leave out `clause`, which is slow to send."""
    own = (one for one in item.findings if one.is_present and _amendment_behind(one) is None)
    return {one.field.id: [replace(each, clause=[]) for each in _quotations(item.analysis, one)] for one in own}


def _amendment_behind(finding: WordedAnswer) -> int | None:
    return None if finding.field.group is Group.DEADLINES else finding.cell.source_id


def _quotations(analysis: Analysis | None, *findings: WordedAnswer) -> list[Quotation]:
    """One for each clause that holds supporting evidence."""
    if analysis is None:
        return []
    by_clause: dict[tuple[Span, ...], list[Evidence]] = {}
    for evidence in {one.spans: one for finding in findings for one in supporting(analysis, finding)}.values():
        start = evidence.spans[0].start
        holder = next((clause for clause in by_clause if clause[0].start <= start < clause[-1].end), None)
        by_clause.setdefault(holder or analysis.clause_around(evidence.spans), []).append(evidence)
    return [_quotation(analysis, clause, evidence) for clause, evidence in by_clause.items()]


def _quotation(analysis: Analysis, clause: Sequence[Span], evidence: list[Evidence]) -> Quotation:
    document, first = analysis.document, evidence[0].spans
    section = analysis.outline.section_at(first[0].start)
    in_order = sorted(one.spans for one in evidence)
    paragraphs = _paragraphs(analysis, clause, [span for spans in in_order for span in spans])
    return Quotation(
        text=" … ".join(map(document.text_of, in_order)),
        clause=paragraphs,
        clause_text="\n".join(["".join([text for text, _ in paragraph]) for paragraph in paragraphs]),
        section=analysis.outline.reference_of(section),
        page=document.page_at(first[0].start),
        citation=analysis.cite(first),
    )


def _paragraphs(analysis: Analysis, clause: Sequence[Span], marked: Sequence[Span]) -> list[list[tuple[str, bool]]]:
    outline = analysis.outline
    paragraphs: list[list[tuple[str, bool]]] = []
    for span in clause:
        owner = outline.section_at(span.start)
        if not paragraphs or (owner is not None and outline.sections[owner].spans[0].start == span.start):
            paragraphs.append([])
        else:
            paragraphs[-1].append((" ", False))
        paragraphs[-1] += _runs(analysis.document.text_of([span]), span, marked)
    return paragraphs


def _runs(text: str, span: Span, marked: Sequence[Span]) -> list[tuple[str, bool]]:
    """The span's text, cut where evidence starts and ends."""
    first, last = span
    marks = [(max(start - first, 0), min(end, last) - first) for start, end in marked if start < last and first < end]
    if not marks or marks == [(0, len(text))]:
        return [(text, bool(marks))]
    cuts = sorted({0, len(text), *itertools.chain(*marks)})
    return [(text[at:to], any(start <= at < end for start, end in marks)) for at, to in itertools.pairwise(cuts)]
