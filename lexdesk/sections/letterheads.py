"""Letterheads on scanned pages, where OCR makes different letters of the seal each time."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from lexdesk.core.document import Page, PageSource
from lexdesk.sections.rows import Row
from lexdesk.sections.text_shape import ATTACHMENT, has_verb

_FROM_FIRST_WORD = re.compile(r"[^\W\d_]{4}.*")  # what comes before is too short to be more than a scrap
_TOP_MARGIN = 0.12  # of the page's height
_LEAST_PAGES = 3
_DRIFT = 12  # points that a sheet may shift in the scanner


def letterheads(rows: list[Row], pages: Sequence[Page]) -> Iterator[Row]:
    """The letterhead lines whose copies differ only in OCR noise. Exact copies are left to the CRF."""
    scanned = sum(page.source is PageSource.OCR for page in pages)
    copies: dict[str, list[list[Row]]] = defaultdict(list)
    for number, lines in groupby(rows, lambda row: row.page):
        if pages[number - 1].source is PageSource.OCR:
            name, head = _head(list(lines), _TOP_MARGIN * pages[number - 1].height)
            if " " in name and not has_verb(name) and not ATTACHMENT.match(name):
                copies[name].append(head)
    for heads in copies.values():
        right, bottom = median(head[-1].x1 for head in heads), median(head[-1].y1 for head in heads)
        level = [head for head in heads if max(abs(head[-1].x1 - right), abs(head[-1].y1 - bottom)) < _DRIFT]
        if len(level) >= max(_LEAST_PAGES, scanned / 2) and len({head[-1].text for head in level}) > 1:
            yield from (row for head in level for row in head)


def _head(lines: list[Row], margin: float) -> tuple[str, list[Row]]:
    """A page's first words and its lines down to them, if they stand in the margin and clear of the text."""
    for count, (row, below) in enumerate(pairwise(lines), 1):
        if words := _FROM_FIRST_WORD.search(row.text):
            if row.y1 < margin and below.y0 - row.y1 > row.size:
                return words[0], lines[:count]
            break
    return "", []
