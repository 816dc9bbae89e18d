"""What comes before the first clause: the cover, the parties and the recitals."""

import re

from lexdesk.core.outline import SectionKind
from lexdesk.sections.paragraphs import Paragraph
from lexdesk.sections.titles import is_legend, is_title, opens_agreement

_RECITAL = re.compile(r"(?i)whereas|(?:recitals?|background|preamble|premises|w ?i ?t ?n ?e ?s ?s ?e ?t ?h)\b.{0,12}$")
_AGREEING = re.compile(r"(?i)(?:now,? )?therefore|now,? it is|it is (?:hereby )?agreed|.{0,300}agree as follows")
_PARTY_LINK = re.compile(r"(?i)(?:by and )?(?:between|among|and|parties)\b.{0,3}$")
_RECITAL_SERIES = ("A.", "(A)", "(1)", "(a)", "A)", "I.")
_LONGEST = 60  # paragraphs


def mark_preamble(paragraphs: list[Paragraph]) -> None:
    """`paragraphs` are those of one agreement, from its first."""
    plain = [p for p in paragraphs if p.kind in (SectionKind.PARAGRAPH, SectionKind.TITLE)]
    title = next((i for i, p in enumerate(plain) if p.kind is SectionKind.TITLE), 0)
    opening = next((i for i, p in enumerate(plain) if (i >= title or p.is_prose) and _begins_wording(p)), 0)
    end = _end_of_recitals(plain, opening)
    if end is None:
        end = next((i for i in range(opening, len(plain)) if _begins_clause(plain[i])), 0)
        if end == opening or not opens_agreement(plain[opening]):
            end = opening - (opening > 0 and plain[opening - 1].is_only_heading)
    if not end and plain and opens_agreement(plain[opening]):
        end = opening + 1  # all its terms are in a table
    for position, paragraph in enumerate(plain[:end]):
        if paragraph.kind is SectionKind.TITLE:
            continue
        if position and is_title(paragraph) and opens_agreement(plain[min(position + 1, len(plain) - 1)]):
            paragraph.mark(SectionKind.TITLE, paragraph.text)  # repeated after a cover page
        elif paragraph.number or _RECITAL.match(paragraph.text) or _labels_a_term(paragraph):
            paragraph.kind = SectionKind.PREAMBLE
        else:
            paragraph.mark(SectionKind.PREAMBLE)


def _begins_wording(paragraph: Paragraph) -> bool:
    """Whether the contract's wording begins here, after any cover page, filing labels and legends."""
    if _RECITAL.match(paragraph.text) or opens_agreement(paragraph):
        return True
    return (paragraph.is_prose and not is_legend(paragraph)) or _is_first_section(paragraph)


def _is_first_section(paragraph: Paragraph) -> bool:
    count = paragraph.number.counts[-1] if paragraph.number else None
    return count is not None and count.is_first and not count.is_bullet and count.series not in _RECITAL_SERIES


def _begins_clause(paragraph: Paragraph) -> bool:
    if paragraph.number:
        return not _is_street(paragraph) and (bool(paragraph.heading) or not _may_be_party(paragraph))
    return bool(paragraph.heading) and not _PARTY_LINK.match(paragraph.text) and not opens_agreement(paragraph)


def _may_be_party(paragraph: Paragraph) -> bool:
    return paragraph.number is not None and paragraph.number.counts[0].series == "(1)"


def _is_street(paragraph: Paragraph) -> bool:
    return paragraph.number is not None and paragraph.number.is_bare and not paragraph.number.counts[0].is_first


def _end_of_recitals(plain: list[Paragraph], opening: int) -> int | None:
    end, reciting = None, False
    for position, paragraph in enumerate(plain[opening : opening + _LONGEST], opening):
        if _RECITAL.match(paragraph.wording) and not (paragraph.number and paragraph.heading):
            reciting = True
        elif paragraph.number and (paragraph.heading or paragraph.is_only_heading) and not _may_be_party(paragraph):
            break
        elif _AGREEING.match(paragraph.text) and not paragraph.number and not _precedes_recitals(plain, position):
            return position + 1
        elif (reciting and paragraph.is_only_heading) or (_is_first_section(paragraph) and not _introduces(plain, end)):
            break
        end = position + 1 if reciting else None
    return end


def _precedes_recitals(plain: list[Paragraph], position: int) -> bool:
    return any(_RECITAL.match(paragraph.text) for paragraph in plain[position + 1 : position + 2])


def _introduces(plain: list[Paragraph], end: int | None) -> bool:
    """Whether the recitals so far are only a caption, so that a numbered list is the recitals themselves."""
    return end is not None and len(plain[end - 1].text) < 25


def _labels_a_term(paragraph: Paragraph) -> bool:
    """Whether it is a label on a cover sheet, such as a bold "Governing Law" over its value."""
    first = paragraph.first
    return bool(paragraph.heading and first.row.opening_style) and first.indent < 3 and not is_legend(paragraph)
