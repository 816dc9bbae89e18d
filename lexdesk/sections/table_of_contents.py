"""Tables of contents, whose entries must not be taken for the clauses that they list."""

import re
from itertools import groupby, pairwise

from lexdesk.core.outline import SectionKind
from lexdesk.sections.paragraphs import Paragraph
from lexdesk.sections.text_shape import ATTACHMENT, LEADERS, has_verb

_CONTENTS = re.compile(r"(?i)(?:table of contents?|contents)\b.{0,20}$|index$")
_PAGE_AT_END = re.compile(r"[A-Za-z).\]] ?\d{1,3}$")
_DOTS = re.compile(r"(?:\. ?){6}")
_MOST_ASIDES = 2  # paragraphs between two entries


def mark_contents(paragraphs: list[Paragraph]) -> None:
    """A stretch without prose in which many lines end in a page number, or which is headed as the contents."""
    for is_prose, group in groupby(paragraphs, lambda p: p.is_prose and not _entries(p)):
        run = [] if is_prose else list(group)
        entries = [position for position, paragraph in enumerate(run) if _entries(paragraph)]
        headed = next((position for position, paragraph in enumerate(run) if _CONTENTS.match(paragraph.text)), None)
        if sum(_entries(run[position]) for position in entries) >= 5 and (headed is not None or _ascends(run)):
            start, end = entries[0] if headed is None else headed, entries[-1] + 1
            while start and headed is None and run[start - 1].number:
                start -= 1
        elif headed is not None and sum(p.number is not None for p in run[headed:]) >= 5:
            start, end = headed, _end_of_unpaged_contents(run, headed)
        else:
            continue
        for paragraph in run[start : _end_of_tail(run, end, is_headed=headed is not None)]:
            if paragraph.is_plain:
                paragraph.mark(SectionKind.CONTENTS)


def _end_of_tail(run: list[Paragraph], end: int, is_headed: bool) -> int:
    """The last entries and the list of exhibits often have no page numbers."""
    reached = next((p.number.counts[-1].path for p in reversed(run[:end]) if p.number and is_headed), None)
    for position, paragraph in enumerate(run[end:], end):
        count = paragraph.number.counts[-1] if paragraph.number else None
        if position > end + _MOST_ASIDES or has_verb(paragraph.text) or (count and count.path[0] == 1):
            break
        listed = ATTACHMENT.match(paragraph.text) and not paragraph.first.is_centred
        if listed or _DOTS.search(paragraph.text) or (count and reached and count.path[0] >= reached[0]):
            end = position + 1
    return end


def _entries(paragraph: Paragraph) -> int:
    rows = [line.row for line in paragraph.lines if line.row.text[-1].isdigit()]
    return sum(bool(LEADERS.search(row.text) or (row.cells > 1 and _PAGE_AT_END.search(row.wording))) for row in rows)


def _ascends(run: list[Paragraph]) -> bool:
    """Whether the figures never fall. Page numbers don't, and those in a table's last column do."""
    pages = [int(match[0]) for p in run if _entries(p) and (match := re.search(r"\d+$", p.text))]
    return len(set(pages)) > 2 and sum(a <= b <= a + 15 for a, b in pairwise(pages)) >= 0.85 * (len(pages) - 1)


def _end_of_unpaged_contents(run: list[Paragraph], start: int) -> int:
    """The body begins where the first entry's number comes round again."""
    numbered = [(position, p.number.counts) for position, p in enumerate(run) if position > start and p.number]
    again = next((position for position, counts in numbered[1:] if counts == numbered[0][1]), len(run))
    return max(position for position, _ in numbered if position < again) + 1
