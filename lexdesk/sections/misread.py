"""Clause numbers that OCR misread, put right from the numbers on both sides: the "§.02" between 5.01 and 5.03."""

import re
from collections.abc import Sequence

from lexdesk.core.document import Page, PageSource
from lexdesk.sections.line_sequences import sequence_evidence
from lexdesk.sections.numbering import Count, Number, printed_as
from lexdesk.sections.paragraphs import Paragraph
from lexdesk.sections.sequences import INDENT_STEP

_LIKE_A_NUMBER = re.compile(r"(?:(?=\S*[\d§])\S{1,8}|\(?[\w|]{1,4}[.,)'’]+|[B-Z])(?= )")
_MOST_MISSING = 2
_WITHIN = 40  # paragraphs


def mend_misread_numbers(paragraphs: list[Paragraph], pages: Sequence[Page]) -> None:
    scanned = [p for p in paragraphs if pages[p.first.row.page - 1].source is PageSource.OCR]
    evidence = sequence_evidence([paragraph.first.row for paragraph in scanned])
    sound = {p for p, found in zip(scanned, evidence, strict=True) if found and (found.follows or found.followed)}
    for position, paragraph in enumerate(scanned):
        if (number := paragraph.number) and number.printed and " " not in number.printed:
            ahead = scanned[position + 1 : position + _WITHIN]
            aligned = [p for p in ahead if abs(p.first.indent - paragraph.first.indent) < 2 * INDENT_STEP]
            for count in number.counts:
                _fill_gap(number, count, aligned, sound)


def _fill_gap(number: Number, count: Count, ahead: list[Paragraph], sound: set[Paragraph]) -> None:
    """Supplies missing numbers, but only if exactly as many paragraphs in the gap have a doubtful opening."""
    doubtful: list[tuple[Paragraph, int]] = []
    for paragraph in ahead:
        steps = [later.step_from(count) for later in paragraph.number.counts] if paragraph.number else []
        if 1 in steps or len(doubtful) > _MOST_MISSING:
            return
        if len(doubtful) + 1 in steps:
            for step, (misread, end) in enumerate(doubtful, 1):
                mended = count._replace(path=(*count.path[:-1], count.path[-1] + step))
                misread.number = Number(printed_as(number.printed, mended), end, (mended,))
            return
        if paragraph not in sound and (opening := _LIKE_A_NUMBER.match(paragraph.text)):
            doubtful.append((paragraph, opening.end()))
