"""The addresses in a stretch of a page: column by column, and without those that only get a copy."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np

from lexdesk.core.document import Document, Span
from lexdesk.text.addresses import find_addresses, one_line
from lexdesk.text.tokens import plain

_CELL_GAP = 1.6  # in ems
_LINE_OF_PROSE = 58  # characters; a longer line has wrapped, and its end means nothing
_COLUMN_GAP = 130  # points between the addresses of two columns
_OUTDENT = 75  # points by which a label may stand left of its address
_COPY = re.compile(
    r"(?i)\b(?:(?:with|and|plus)[ ,]+(?:[\w-]+[ \n]){0,4}?|(?<=\n))cop(?:y|ies)\b"
    r"(?![^:]{0,80}(?:mail|courier|deliver|sent by|follow|confirm))|\bcc ?:(?![^\n]*(?:legal|counsel))"
    r"|\bcopy of (?:any|all|each|such) notices?\b[^.:]{0,60}(?:sent|given|delivered) to"
)
_FURTHER = re.compile(r"(?im)^and(?: to)?:?$|^and to\b")
_PARTY_LABEL = re.compile(
    r"(?im)\b(?:if|notices?) (?:sent |directed )?(?:to|for)\b|\bin the case of|\bnotices? [a-z]"
    r"|^(?:\(?\w\) )?(?:as )?(?:to|for) (?:the )?\w|\bcorrespondence to"
    r"|^(?!att|fa[xc]|tel|phone|e-?mail|address|and\b)\w[^\n:]{1,40}(?<! to):$"
)
_STREET_LINE = re.compile(
    r"(?i)(?:address: ?)?(?:\d+[\w/-]*,? [a-z\d]|p\.? ?o\.? box|one |suite |(?:att(?:n|ention)|by|title|name):)"
)


def addresses_in(document: Document, spans: list[Span]) -> Iterator[tuple[Span, str]]:
    """The addresses in a stretch of text, each with its place, and joined onto one line."""
    cells = _by_column(document, [cell for span in spans for cell in _cells(document, span)])
    lines = [plain(document.text_of([cell])) for cell in cells]
    text = "".join(
        line + (" " if len(line) > _LINE_OF_PROSE and not re.search(r"\d{5}$|:$", line) else "\n") for line in lines
    )
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))

    def offset_of(index: int) -> int:
        cell = bisect_right(starts, index) - 1
        return cells[cell].start + index - starts[cell]

    previous, is_copy = 0, False
    for start, end in find_addresses(text):
        labels = text[max(previous, start - 330) : start]
        marks = [*_COPY.finditer(labels), *(_FURTHER.finditer(labels) if is_copy else ())]
        is_copy = bool(marks) and not _PARTY_LABEL.search(labels, max(mark.end() for mark in marks))
        if not is_copy:
            first = offset_of(start)
            yield Span(first, max(first, offset_of(end - 1)) + 1), one_line(text[start:end])
        previous = end


def _cells(document: Document, span: Span) -> Iterator[Span]:
    words = document.words_in(span)
    left, right = words[:-1], words[1:]
    apart = (left["line"] != right["line"]) | (right["x0"] - left["x1"] > _CELL_GAP * left["size"])
    for cell in np.split(words, np.flatnonzero(apart & (left["end"] < right["start"])) + 1):
        if len(cell):
            yield Span(int(cell["start"][0]), int(cell["end"][-1]))


def _by_column(document: Document, cells: list[Span]) -> list[Span]:
    """Addresses set side by side are read down one column and then down the other."""
    firsts = {cell: document.words_in(cell)[0] for cell in cells}
    if len({int(word["line"]) for word in firsts.values()}) == len(cells):
        return cells
    streets = sorted(firsts[cell]["x0"] for cell in cells if _STREET_LINE.match(document.text, *cell))
    right = next((later for earlier, later in pairwise(streets) if later - earlier > _COLUMN_GAP), None)
    return cells if right is None else sorted(cells, key=lambda cell: firsts[cell]["x0"] > right - _OUTDENT)
