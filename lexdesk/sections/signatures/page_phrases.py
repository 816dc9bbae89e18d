"""A page as short phrases, lines to write on and other marks, each with its place."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice, pairwise, takewhile
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from lexdesk.core.document import Box, Document, Line, MarkKind, PageSource, Span, Style
from lexdesk.sections.signatures.vocabulary import CONFORMED, EXECUTION, LABEL_WITHIN, STAMP, is_label

_BLANK = re.compile(r"_{3,}(?: _+)*|\.{8,}|…{3,}[.…]*")
_PROSE = re.compile(r"(?=(?>.*? [a-z]){9})(?!.*behalf)[^_:/]*")
_MEASURES = ("start", "end", "x0", "x1", "size", "style")
_GAP_AFTER_LABEL = 0.65
_GAP = 1.3  # ems: over two spaces of a typewriter
_SHORTEST_RULE = 40  # points; on a scan, a shorter one may be the tops of letters


class Area(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float


@dataclass(frozen=True, slots=True)
class PagePhrase:
    """A line to write on is a phrase too, with no text. `y` is the baseline."""

    text: str
    span: Span | None
    x0: float
    x1: float
    y: float
    size: float = 10
    style: int = 0
    font: int = 0

    def shares_column(self, x0: float, x1: float) -> bool:
        return self.x0 < x1 and x0 < self.x1


@dataclass(frozen=True, slots=True)
class Layout:
    phrases: list[PagePhrase]  # from the top down
    lines: list[PagePhrase]
    marks: dict[MarkKind, list[Box]]
    is_scan: bool
    usual_font: int
    signing_from: float  # the height at which the section of signatures begins, if the page has one

    def left_of(self, x: float, y: float) -> PagePhrase | None:
        beside = (one for one in self.phrases if abs(one.y - y) < 6 and one.x0 < x - 2 and one.x1 < x + 12)
        return max(beside, key=lambda one: one.x1, default=None)

    def right_of(self, x: float, y: float) -> list[PagePhrase]:
        return sorted((one for one in self.phrases if -9 < one.y - y < 6 and one.x0 > x - 2), key=lambda one: one.x0)

    def within(self, x0: float, x1: float, top: float, bottom: float) -> list[PagePhrase]:
        return [one for one in self.phrases if top < one.y < bottom and one.shares_column(x0, x1)]

    def starting_in(self, area: Area) -> list[PagePhrase]:
        return [one for one in self.phrases if area.y0 < one.y < area.y1 and area.x0 - 2 < one.x0 < area.x1]


def page_layout(document: Document, page: int, skipped: list[Span], signing_from: float) -> Layout:
    first = bisect_left(document.lines, page, key=lambda line: line.box.page)
    end = bisect_right(document.lines, page, key=lambda line: line.box.page)
    kept = [line for line in document.lines[first:end] if not any(a <= line.span.start < b for a, b in skipped)]
    marks = {kind: [box for its, box in document.marks if its is kind and box.page == page] for kind in MarkKind}
    pieces = [piece for line in kept for piece in _pieces(document, line)]
    pieces.sort(key=lambda one: (one.y, one.x0))
    lines = [piece for piece in pieces if not piece.text]
    is_scan = document.pages[page - 1].source is PageSource.OCR
    for rule in marks[MarkKind.RULE]:
        is_known = any(abs(line.y - rule.y0) < 5 and line.shares_column(rule.x0, rule.x1) for line in lines)
        if rule.x1 - rule.x0 > _SHORTEST_RULE and not is_known and not (is_scan and _is_of_letters(rule, pieces)):
            lines.append(PagePhrase("", None, rule.x0, rule.x1, rule.y0 - 1))
    fonts = document.words["font"][document.lines[first].first_word : document.lines[end - 1].end_word] if kept else [0]
    usual_font = int(np.bincount(fonts).argmax())
    return Layout([piece for piece in pieces if piece.text], lines, marks, is_scan, usual_font, signing_from)


def _is_of_letters(rule: Box, phrases: list[PagePhrase]) -> bool:
    """On a scan, the tops of bold letters may run together."""
    legible = (one for one in phrases if one.text and not one.style & Style.DOUBTFUL)
    return any(2 < one.y - rule.y0 < one.size and one.x0 - 3 < rule.x0 and rule.x1 < one.x1 + 3 for one in legible)


def _pieces(document: Document, line: Line) -> Iterator[PagePhrase]:
    """Cut at wide gaps, and around labels and blanks."""
    text, origin = document.text[slice(*line.span)], line.span.start
    if _PROSE.fullmatch(text):  # most lines are, and need no closer look
        yield PagePhrase(text, line.span, line.box.x0, line.box.x1, line.box.y1 - 2)
        return
    words = document.words[line.first_word : line.end_word]
    starts, ends, lefts, rights, sizes, styles = (words[name].tolist() for name in _MEASURES)
    apart = (at for at in range(1, len(words)) if lefts[at] - rights[at - 1] > _GAP * sizes[at])
    cuts = {0, len(text), *(starts[at] - origin for at in apart)}
    for at in (at for at in range(1, len(words)) if lefts[at] - rights[at - 1] > _GAP_AFTER_LABEL * sizes[at]):
        end = ends[at - 1] - origin
        label = text[max(cut for cut in cuts if cut < end) : end]  # one without a colon
        if not text[end + 1].islower() and label != "Per" and is_label(label):
            cuts.add(starts[at] - origin)
    first = bisect_right(document.cells, origin, key=lambda cell: cell.span.start)
    beginning = takewhile(lambda cell: cell.span.start < line.span.end, islice(document.cells, first, None))
    cuts.update(cell.span.start - origin for cell in beginning)
    stamps = [found.span() for found in STAMP.finditer(text)]
    cuts.update(edge for found in (*_BLANK.finditer(text), *LABEL_WITHIN.finditer(text)) for edge in found.span())
    cuts.update(found.start() for found in (*CONFORMED.finditer(text), *EXECUTION.finditer(text)))
    offsets = [edge - origin for pair in zip(starts, ends, strict=True) for edge in pair]
    places = [edge for pair in zip(lefts, rights, strict=True) for edge in pair]
    for start, end in pairwise(sorted(cut for cut in cuts if not any(a < cut < b for a, b in stamps))):
        own = text[start:end].strip()
        if not own:
            continue
        start = text.index(own, start)
        span = Span(origin + start, origin + start + len(own))
        at, until = bisect_right(ends, span.start), bisect_left(starts, span.end)
        x0, x1 = np.interp([start, start + len(own)], offsets, places).tolist()
        style = reduce(and_, styles[at:until]) | reduce(or_, styles[at:until]) & Style.DOUBTFUL.value
        y, font = float(words["y1"][at]) - 0.22 * sizes[at], int(words["font"][at])
        yield PagePhrase("" if _BLANK.fullmatch(own) else own, span, x0, x1, y, sizes[at], style, font)
