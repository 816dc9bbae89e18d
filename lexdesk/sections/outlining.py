"""Paragraphs and furniture turned into the sections of an outline."""

from itertools import groupby, pairwise

from lexdesk.core.document import Document
from lexdesk.core.outline import Outline, Section, SectionKind
from lexdesk.sections.audit_pages import audit_pages
from lexdesk.sections.citations import references
from lexdesk.sections.document_kind import not_a_contract
from lexdesk.sections.headings import find_headings
from lexdesk.sections.misread import mend_misread_numbers
from lexdesk.sections.nesting import nest
from lexdesk.sections.page_gaps import page_gaps
from lexdesk.sections.paragraphs import CLAUSES, LineRole, Paragraph, gather, spans_of
from lexdesk.sections.signatures import find_signatures
from lexdesk.sections.tagging import Tagged
from lexdesk.sections.ticked_options import mark_unticked, opens_option, set_aside_unticked
from lexdesk.sections.unnumbered_parts import mark_parts


def assemble(document: Document, tagged: Tagged) -> Outline:
    audit = audit_pages(tagged.body)
    paragraphs = gather(document, tagged.body, _with_sure_starts(tagged, audit))
    mend_misread_numbers(paragraphs, document.pages)
    find_headings(document, paragraphs)
    mark_parts(document, paragraphs)
    for paragraph in (one for one in paragraphs if one.first.row.page in audit):
        paragraph.mark(SectionKind.AUDIT)
    set_aside_unticked(document, paragraphs)
    nest(paragraphs)
    mark_unticked(paragraphs)
    for paragraph in paragraphs:
        paragraph.kind = _kind(paragraph)

    furniture = _furniture(document, tagged)
    starts = sorted([p.spans[0] for p in paragraphs] + [section.spans[0] for section in furniture])
    places = {span: place for place, span in enumerate(starts)}
    sections = {places[section.spans[0]]: section for section in furniture}
    for paragraph, reference in zip(paragraphs, references(paragraphs), strict=True):
        parent = next((places[p.spans[0]] for p in reversed(paragraph.lineage[:-1]) if p.spans), None)
        above = None if parent is None else sections[parent]
        sections[places[paragraph.spans[0]]] = Section(
            kind=paragraph.kind,
            level=above.level + 1 if above else 1,
            spans=paragraph.spans,
            number=paragraph.label,
            heading=paragraph.heading,
            parent=parent,
            reference=reference,
            label=paragraph.cell_label,
        )
    cautions = page_gaps([row for row, _ in tagged.furniture], document.pages) + not_a_contract(document)
    ordered = tuple(sections[place] for place in range(len(sections)))
    return Outline(ordered, cautions, find_signatures(document, ordered))


def _with_sure_starts(tagged: Tagged, audit: set[int]) -> list[LineRole]:
    """An audit page begins a paragraph, and so does an option, unless a sentence has only wrapped before its box."""
    roles = list(tagged.roles)
    for at, (above, line) in enumerate(pairwise(tagged.body), 1):
        has_wrapped = above.room < 3 and above.row.text[-1].islower()
        if (line.row.page in audit) != (above.row.page in audit) or (opens_option(line.row.text) and not has_wrapped):
            roles[at] = LineRole.START
    return roles


def _furniture(document: Document, tagged: Tagged) -> list[Section]:
    sections = []
    runs = groupby(enumerate(tagged.furniture), lambda item: (item[1][0].index - item[0], item[1][0].page, item[1][1]))
    for (_, _, role), run in runs:
        kind = SectionKind.HEADER if role is LineRole.HEADER else SectionKind.FOOTER
        sections.append(Section(kind, 0, spans_of(document, [row for _, (row, _) in run])))
    return sections


def _kind(paragraph: Paragraph) -> SectionKind:
    if paragraph.kind is not SectionKind.PARAGRAPH or not (paragraph.label or paragraph.heading):
        return paragraph.kind
    outer = [p for p in paragraph.lineage[:-1] if p.kind in CLAUSES]
    # A caption such as "AGREEMENT" over the numbered sections does not make them sub-clauses.
    nested = any(p.label or p.defines for p in outer) if paragraph.label else bool(outer)
    return SectionKind.SUBCLAUSE if nested else SectionKind.CLAUSE
