"""Paragraphs and furniture turned into the sections of an outline."""

from itertools import groupby

from lexdesk.core.document import Document
from lexdesk.core.outline import Outline, Section, SectionKind
from lexdesk.sections.headings import find_heading
from lexdesk.sections.nesting import nest
from lexdesk.sections.page_gaps import page_gaps
from lexdesk.sections.paragraphs import PART_HEADS, Paragraph, Role, gather, spans_of
from lexdesk.sections.parts import mark_parts
from lexdesk.sections.tagging import Tagged

_CLAUSES = (SectionKind.CLAUSE, SectionKind.SUBCLAUSE)
_LONGEST_CITED_HEADING = 40


def assemble(document: Document, tagged: Tagged) -> Outline:
    paragraphs = gather(document, tagged.body, tagged.roles)
    for paragraph in paragraphs:
        find_heading(document, paragraph)
    mark_parts(paragraphs)
    nest(paragraphs)

    furniture = _furniture(document, tagged)
    starts = sorted([p.spans[0] for p in paragraphs] + [section.spans[0] for section in furniture])
    places = {span: place for place, span in enumerate(starts)}
    sections = {places[section.spans[0]]: section for section in furniture}
    for paragraph in paragraphs:
        parent = places[paragraph.parent.spans[0]] if paragraph.parent else None
        above = None if parent is None else sections[parent]
        paragraph.kind = _kind(paragraph)
        sections[places[paragraph.spans[0]]] = Section(
            kind=paragraph.kind,
            level=above.level + 1 if above else 1,
            spans=paragraph.spans,
            number=paragraph.label,
            heading=paragraph.heading,
            parent=parent,
            reference=_reference(paragraph),
        )
    cautions = page_gaps([row for row, _ in tagged.furniture], document.pages)
    return Outline(tuple(sections[place] for place in range(len(sections))), cautions)


def _furniture(document: Document, tagged: Tagged) -> list[Section]:
    sections = []
    runs = groupby(enumerate(tagged.furniture), lambda item: (item[1][0].index - item[0], item[1][0].page, item[1][1]))
    for (_, _, role), run in runs:
        kind = SectionKind.HEADER if role is Role.HEADER else SectionKind.FOOTER
        sections.append(Section(kind, 0, spans_of(document, [row for _, (row, _) in run])))
    return sections


def _lineage(paragraph: Paragraph) -> list[Paragraph]:
    """From the outermost ancestor down to the paragraph."""
    return [*(_lineage(paragraph.parent) if paragraph.parent else []), paragraph]


def _kind(paragraph: Paragraph) -> SectionKind:
    if paragraph.kind is not SectionKind.PARAGRAPH or not (paragraph.label or paragraph.heading):
        return paragraph.kind
    outer = [p for p in _lineage(paragraph)[:-1] if p.kind in _CLAUSES]
    # A caption such as "AGREEMENT" over the numbered sections does not make them sub-clauses.
    nested = any(p.label for p in outer) if paragraph.label else bool(outer)
    return SectionKind.SUBCLAUSE if nested else SectionKind.CLAUSE


def _reference(paragraph: Paragraph) -> str:
    lineage = _lineage(paragraph)
    parts = [p.label or p.heading for p in lineage if p.kind in PART_HEADS][:1]
    cited = ""
    for item in lineage:
        if item.count and item.label:
            cited = _cite_under(cited, item)
        elif item.defines:
            cited = f"{cited} “{item.heading}”".strip()
    if not cited:
        cited = next((p.heading for p in reversed(lineage) if p.kind in _CLAUSES and p.heading), "")
        cited = cited if len(cited) <= _LONGEST_CITED_HEADING else ""
    elif paragraph.kind is SectionKind.PREAMBLE:
        cited = f"Preamble {cited}"
    return ", ".join(filter(None, [*parts, cited]))


def _cite_under(outer: str, item: Paragraph) -> str:
    assert item.count
    own = item.label.split()[-1].lstrip("§") if item.count.series == "section" or len(item.count.path) > 1 else ""
    if item.count.series in ("article", "part", "chapter"):
        word, _, value = item.label.partition(" ")
        own = f"{word.title()} {value}"
    own = own or item.label.replace(" ", "")
    parent = item.parent
    while parent and not parent.count:
        parent = parent.parent
    stands_alone = len(item.count.path) > 1 and (item.follows or item.is_continued) and outer[:1].isdigit()
    if not outer or stands_alone or (parent and parent.count and item.count.extends(parent.count)):
        return own
    if item.count.series in ("section", "article") or len(item.count.path) > 1 or (" " in outer and own.isdigit()):
        return f"{outer}, {own}"
    return f"{outer}({own.strip('()')})"
