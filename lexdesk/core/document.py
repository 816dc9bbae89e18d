"""A contract as one text, plus a table from its words to their places and styles on the page."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntFlag, StrEnum
from functools import cached_property, partial
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

_Row = TypeVar("_Row", bound=tuple[object, ...])


class Span(NamedTuple):
    """Characters `start` up to, but not including, `end` of a document's text."""

    start: int
    end: int


class Box(NamedTuple):
    """Points from the top left of the page as displayed. Pages count from 1."""

    page: int
    x0: float
    y0: float
    x1: float
    y1: float


class Style(IntFlag):
    BOLD = 1
    ITALIC = 2
    UNDERLINE = 4
    SUPERSCRIPT = 8
    SUBSCRIPT = 16
    DOUBTFUL = 32  # poorly recognised or handwritten: no value may rest on it as found


ILLEGIBLE_FROM = 0.3  # the share of doubtful words from which a passage can't be shown as found

# One row a word, in the order of the text. `line` indexes Document.lines. Words that share a `block` were set as
# one group. `font` numbers the document's typefaces, and `colour` is 0xRRGGBB.
WORD = np.dtype(
    [
        ("start", "<i4"),
        ("end", "<i4"),
        ("line", "<i4"),
        ("block", "<i4"),
        ("page", "<u2"),
        ("x0", "<f4"),
        ("y0", "<f4"),
        ("x1", "<f4"),
        ("y1", "<f4"),
        ("size", "<f4"),
        ("style", "u1"),
        ("font", "u1"),
        ("colour", "<u4"),
    ]
)
WordTable = NDArray[np.void]


class Line(NamedTuple):
    """One line as a reader sees it, whatever the gaps in it. Its words are `words[first_word:end_word]`."""

    span: Span
    box: Box
    first_word: int
    end_word: int


class TableCell(NamedTuple):
    """A cell that holds a value or names one. Its words follow one another in the text."""

    span: Span
    label: str = ""  # its row's label and its column's heading
    is_unticked: bool = False  # its row has one tick box, which is empty


class MarkKind(StrEnum):
    RULE = "rule"  # a level line that is no border of a table
    INK = "ink"  # handwriting, or a drawing or picture that may be some
    SIGNED_FIELD = "signed_field"  # a PDF's field for a digital signature
    EMPTY_FIELD = "empty_field"


class Mark(NamedTuple):
    """Something other than words on a page that may be signed."""

    kind: MarkKind
    box: Box


class PageSource(StrEnum):
    TEXT = "text"
    OCR = "ocr"
    UNREAD = "unread"


@dataclass(frozen=True, slots=True)
class Page:
    """A page as displayed: the file's own page, turned clockwise by `rotation` degrees to stand upright."""

    number: int
    width: float
    height: float
    source: PageSource = PageSource.TEXT
    rotation: float = 0.0


class PageImage(NamedTuple):
    """Three bytes a pixel, row by row, with no padding."""

    width: int
    height: int
    rgb: bytes


class CautionKind(StrEnum):
    REDLINE = "redline"
    REDACTED = "redacted"
    POOR_OCR = "poor_ocr"
    HANDWRITING = "handwriting"
    PAGE_GAP = "page_gap"
    NOT_ENGLISH = "not_english"
    NOT_A_CONTRACT = "not_a_contract"
    UNREAD = "unread"  # something on a page that was otherwise read: the contract is then only partly read


@dataclass(frozen=True, slots=True)
class Caution:
    """Something a reviewer should know before trusting the answers. No `pages` means the whole contract."""

    kind: CautionKind
    message: str
    pages: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Document:
    """Words are joined by a space and lines by a newline, or by nothing where a line ends in mid-word."""

    text: str
    words: WordTable
    pages: tuple[Page, ...]
    cautions: tuple[Caution, ...] = ()
    cells: tuple[TableCell, ...] = ()  # in the order of the text
    marks: tuple[Mark, ...] = ()

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        words, firsts = self.words, self._first_words
        if not len(words):
            return ()
        ends = np.append(firsts[1:], len(words))
        spans = _rows(Span, words["start"][firsts], words["end"][ends - 1])
        lows = (np.minimum.reduceat(words[edge], firsts) for edge in ("x0", "y0"))
        highs = (np.maximum.reduceat(words[edge], firsts) for edge in ("x1", "y1"))
        boxes = _rows(Box, words["page"][firsts], *lows, *highs)
        return tuple(map(Line, spans, boxes, firsts.tolist(), ends.tolist()))

    @cached_property
    def _first_words(self) -> NDArray[np.intp]:
        """The index of each line's first word."""
        return np.flatnonzero(np.diff(self.words["line"], prepend=-1))

    @cached_property
    def _line_heights(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The top and the bottom of each line."""
        firsts = self._first_words
        return np.minimum.reduceat(self.words["y0"], firsts), np.maximum.reduceat(self.words["y1"], firsts)

    @property
    def unread_pages(self) -> tuple[int, ...]:
        return tuple(page.number for page in self.pages if page.source is PageSource.UNREAD)

    @property
    def is_partly_read(self) -> bool:
        """Whether the pages show something that is not in the text, in which case no clause can be ruled out."""
        return bool(self.unread_pages) or any(caution.kind is CautionKind.UNREAD for caution in self.cautions)

    @property
    def is_foreign(self) -> bool:
        return any(caution.kind is CautionKind.NOT_ENGLISH for caution in self.cautions)

    def text_of(self, spans: Iterable[Span]) -> str:
        """The spans as running text, with one space between them."""
        return " ".join([self.text[start:end] for start, end in spans]).replace("\n", " ")

    def words_in(self, span: Span) -> WordTable:
        first = self.words["end"].searchsorted(np.int32(span.start), side="right")
        end = self.words["start"].searchsorted(np.int32(span.end))
        return self.words[first:end]

    def page_at(self, offset: int) -> int:
        ends, pages = self._page_ends
        return pages[bisect_right(ends, offset)]

    @property
    def last_words(self) -> WordTable:
        """The last word of each page that has any."""
        return self.words[np.flatnonzero(np.diff(self.words["page"], append=-1))]

    @cached_property
    def _page_ends(self) -> tuple[list[int], list[int]]:
        """The offset at which each page but the last ends, and the page numbers in the same order."""
        lasts = self.last_words
        return lasts["end"][:-1].tolist(), lasts["page"].tolist()

    def boxes_of(self, spans: Iterable[Span]) -> list[Box]:
        """One box for each line that the spans touch, as wide as the words they cover."""
        return [Box(int(page), *corners) for page, *corners in self.box_table(list(spans))[1].tolist()]

    def box_table(self, spans: Sequence[Span]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """`boxes_of` as a row for each box, after the index of the span that each belongs to."""
        starts, ends = np.fromiter(chain.from_iterable(spans), np.int32).reshape(-1, 2).T
        firsts = self.words["end"].searchsorted(starts, side="right")
        counts = np.maximum(self.words["start"].searchsorted(ends) - firsts, 0)
        owners = np.arange(len(spans)).repeat(counts)
        covered = np.arange(len(owners)) + (firsts - counts.cumsum() + counts)[owners]
        lines = self.words["line"][covered]
        opens = np.ones(len(owners), bool)
        opens[1:] = (lines[1:] != lines[:-1]) | (owners[1:] != owners[:-1])
        openings = np.flatnonzero(opens)
        top, bottom = (edges[lines[openings]] for edges in self._line_heights)
        left = np.minimum.reduceat(self.words["x0"][covered], openings)
        right = np.maximum.reduceat(self.words["x1"][covered], openings)
        pages = self.words["page"][covered[openings]]
        return owners[openings], np.stack([pages, left, top, right, bottom], axis=1, dtype=np.float64)


def _rows(kind: type[_Row], *columns: NDArray[Any]) -> Iterator[_Row]:
    """Named tuples, made several times faster than by calling their class."""
    return map(partial(tuple.__new__, kind), zip(*(column.tolist() for column in columns), strict=True))


def spans_overlap(one: Sequence[Span], other: Sequence[Span]) -> bool:
    """Whether two passages overlap, taking each from its first span's start to its last span's end."""
    return one[0].start < other[-1].end and other[0].start < one[-1].end


def narrow(spans: Iterable[Span], start: int, end: int) -> tuple[Span, ...]:
    """The document spans behind characters `start:end` of `Document.text_of(spans)`."""
    kept, offset = [], 0
    for span in spans:
        length = span.end - span.start
        first, last = max(start - offset, 0), min(end - offset, length)
        if first < last:
            kept.append(Span(span.start + first, span.start + last))
        offset += length + 1
    return tuple(kept)
