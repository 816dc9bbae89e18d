"""The parts of a contract that are not clauses."""

import re
from itertools import groupby, pairwise

from lexdesk.core.document import Document
from lexdesk.core.outline import SectionKind
from lexdesk.sections.cell_breaks import cut_at_cells
from lexdesk.sections.paragraphs import PART_HEADS, Paragraph
from lexdesk.sections.preamble import mark_preamble
from lexdesk.sections.table_of_contents import mark_contents
from lexdesk.sections.text_shape import FORM_LABEL, SIGNING, has_verb
from lexdesk.sections.titles import is_title, mark_attached_agreements, mark_exhibits, mark_title

_TESTIMONIUM = re.compile(
    r"(?i)in (?:witness|testimony) (?:(?:w|t)?hereof|of the)|as witness\b|by signing below"
    r"|(?:signed|executed)(?:,? sealed)?(?: and delivered)? (?:by|for|as a deed)\b"
    r"|(?:accepted|agreed) (?:to )?and (?:agreed|accepted)"
    r"|(?:very truly|sincerely|yours) ?\w*,$|\W?signatures? (?:page|on|appear|follow|to follow)"
)


def mark_parts(document: Document, paragraphs: list[Paragraph]) -> None:
    mark_title(paragraphs)
    mark_contents(paragraphs)
    mark_exhibits(paragraphs)
    _mark_signatures(paragraphs)
    cut_at_cells(document, paragraphs)
    mark_attached_agreements(paragraphs)
    _mark_tables(paragraphs)
    heads = [position for position, paragraph in enumerate(paragraphs) if paragraph.kind in PART_HEADS]
    for start, end in pairwise([0, *heads, len(paragraphs)]):
        if start < end and paragraphs[start].kind is not SectionKind.EXHIBIT:
            mark_preamble(paragraphs[start:end])


def _mark_signatures(paragraphs: list[Paragraph]) -> None:
    """A block is the short paragraphs around a signature line, with the sentence that introduces them."""

    def may_belong(paragraph: Paragraph) -> bool:
        if not paragraph.is_plain or (paragraph.number and paragraph.number.printed):
            return False
        return bool(_TESTIMONIUM.match(paragraph.text)) or not (paragraph.is_prose or is_title(paragraph))

    for belongs, group in groupby(paragraphs, may_belong):
        run = list(group)
        signed = [i for i, p in enumerate(run) if belongs and (SIGNING.search(p.text) or _TESTIMONIUM.match(p.text))]
        if not signed:
            continue
        start = signed[0]
        while start > max(signed[0] - 3, 0) and not _TESTIMONIUM.match(run[start].text):
            if has_verb(run[start - 1].text) and not _TESTIMONIUM.match(run[start - 1].text):
                break
            start -= 1
        end = signed[-1] + 1
        while end < len(run) and (run[end].first.gap is not None or FORM_LABEL.match(run[end].text)):
            end += 1
        for paragraph in run[start:end]:
            paragraph.mark(SectionKind.SIGNATURE)


def _mark_tables(paragraphs: list[Paragraph]) -> None:
    def is_tabular(paragraph: Paragraph) -> bool:
        split = sum(line.row.cells > 1 for line in paragraph.lines)
        return (
            paragraph.is_plain
            and not paragraph.cell_label
            and 2 * split >= len(paragraph.lines)
            and not paragraph.is_prose
        )

    for tabular, group in groupby(paragraphs, is_tabular):
        run = list(group)
        if tabular and sum(line.row.cells > 1 for paragraph in run for line in paragraph.lines) >= 3:
            for paragraph in run:
                if not (paragraph.defines or (paragraph.number and has_verb(paragraph.text))):
                    paragraph.mark(SectionKind.TABLE)
