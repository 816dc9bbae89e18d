"""What a PDF page paints, as MuPDF reports it: stretches of text in one style, and shapes."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

from lexdesk.core.document import Style
from lexdesk.reading.conservation import has_lost_words, without_spaces
from lexdesk.reading.joining import join_runs
from lexdesk.reading.page_text import ASCENT, DESCENT, Run, Word

# Collecting shapes is free, while MuPDF's own search for underlines costs nine times the whole extraction.
_FLAGS = pymupdf.TEXT_CLIP | pymupdf.TEXT_COLLECT_VECTORS | pymupdf.TEXT_LAZY_VECTORS
_PAINTED = mupdf.FZ_STEXT_FILLED | mupdf.FZ_STEXT_STROKED
_HEAVY_NAMES = ("bold", "black", "heavy", "demi")
_BOLD, _ITALIC = int(Style.BOLD), int(Style.ITALIC)
_new = tuple.__new__  # twice as quick as calling a named tuple's class

Json = dict[str, Any]


class Shape(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float
    colour: int
    stroked: bool
    order: int  # a later one is painted over an earlier one


class Cut(NamedTuple):
    x0: float
    x1: float
    replacement: str  # for each letter; with "", what stood on both sides closes up


@dataclass(slots=True)
class Stretch:
    """Text in one style on one baseline. A word that changes style midway has a piece in each stretch."""

    words: Run
    x0: float
    x1: float
    baseline: float
    size: float
    colour: int
    opacity: float  # 0 for text that is not painted
    order: int
    place: tuple[int, int]  # the line in its block, and the stretch in that line
    cuts: tuple[Cut, ...] = ()


@dataclass(slots=True)
class PaintedLine:
    stretches: list[Stretch]
    direction: tuple[float, float]
    box: tuple[float, float, float, float]
    boxed_words: list[Any]  # each begins with its true box and its text, whichever way the line runs

    @property
    def is_level(self) -> bool:
        return self.direction[0] > 0.996  # five degrees, as a copier's OCR layer follows the skew of its scan

    @property
    def words(self) -> Run:
        return [word for stretch in self.stretches for word in stretch.words]


class StretchIndex:
    """Finds the text near a shape without going through all of it: a map or a chart has many thousands of shapes."""

    def __init__(self, stretches: list[Stretch]) -> None:
        self._stretches = sorted(stretches, key=lambda stretch: stretch.baseline)
        self._baselines = [stretch.baseline for stretch in self._stretches]

    def between(self, top: float, bottom: float) -> list[Stretch]:
        return self._stretches[bisect_left(self._baselines, top) : bisect_right(self._baselines, bottom)]


class PageContent:
    """Coordinates are those of the page as a PDF viewer shows it."""

    def __init__(self, pdf_page: pymupdf.Page) -> None:
        self._extracted = _extract(pdf_page)
        self.lines: list[PaintedLine] = []
        self.shapes: list[Shape] = []
        # Correcting each letter's height takes most of the time, and level lines of ordinary type don't use it.
        pymupdf.TOOLS.unset_quad_corrections(True)
        try:
            is_plain = self._gather()
        finally:
            pymupdf.TOOLS.unset_quad_corrections(False)
        if not is_plain:
            self._gather()

    def _gather(self) -> bool:
        """Says whether every letter came through, on a level line and in a size of its own."""
        self.lines, self.shapes = [], []
        boxed_words = defaultdict(list)
        for boxed in self._extracted.extractWORDS():
            boxed_words[boxed[5:7]].append(boxed)
        text_blocks, painted = 0, []
        for order, block in enumerate(self._extracted.extractDICT()["blocks"]):
            if block["type"] == mupdf.FZ_STEXT_BLOCK_TEXT:
                for index, line in enumerate(block["lines"]):
                    painted += line["spans"]
                    if words := boxed_words.get((text_blocks, index)):
                        stretches = _stretches(line["spans"], words, order, index)
                        self.lines.append(PaintedLine(stretches, line["dir"], line["bbox"], words))
                text_blocks += 1
            elif block["type"] == mupdf.FZ_STEXT_BLOCK_VECTOR and block["alpha"] > 128:
                x0, y0, x1, y1 = block["bbox"]
                self.shapes.append(Shape(x0, y0, x1, y1, block["color"], block["stroked"], order))
        kept = "".join([word.text for line in self.lines for stretch in line.stretches for word in stretch.words])
        shown = "".join([span["text"] for span in painted])
        self.has_lost_words = has_lost_words(without_spaces(shown), without_spaces(kept))
        is_level = all(line.direction == (1, 0) for line in self.lines)
        return is_level and not self.has_lost_words and all(span["size"] >= 2 for span in painted)

    def cut(self, stretch: Stretch, cut: Cut) -> str:
        """Replaces the letters within the cut, and returns them. Slow, but few pages need it."""
        if not stretch.words:
            return ""
        line, index = stretch.place
        stretch.cuts += (cut,)
        letters: list[Run] = []
        removed, in_word = "", False
        for char in self._blocks_by_letter[stretch.order]["lines"][line]["spans"][index]["chars"]:
            text, (x0, _, x1, _) = char["c"], char["bbox"]
            within = [made for made in stretch.cuts if made.x0 - 0.1 <= (x0 + x1) / 2 <= made.x1 + 0.1]
            if within and not (text.isspace() and within[-1].replacement):
                text, removed = within[-1].replacement, removed + text * (cut in within)
            if not text.isspace():
                x0 = letters[-1][0].x1 if in_word else x0
                letters.append([stretch.words[0]._replace(text=text, x0=x0, x1=x1)])
            in_word = not text.isspace()
        stretch.words = join_runs(letters) if letters else []
        return removed

    @cached_property
    def _blocks_by_letter(self) -> list[Json]:
        blocks: list[Json] = self._extracted.extractRAWDICT()["blocks"]
        return blocks


def lightness(colour: int) -> float:
    """From 0 for black to 1 for white."""
    return (0.3 * (colour >> 16 & 255) + 0.59 * (colour >> 8 & 255) + 0.11 * (colour & 255)) / 255


def _extract(pdf_page: pymupdf.Page) -> pymupdf.TextPage:
    """Unlike `Page.get_textpage`, this keeps the page's rotation. Form values and annotations are included."""
    extracted = mupdf.FzStextPage(mupdf.fz_bound_page(pdf_page.this))
    device = mupdf.fz_new_stext_device(extracted, mupdf.FzStextOptions(_FLAGS))
    mupdf.fz_run_page(pdf_page.this, device, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return pymupdf.TextPage(extracted)


def _stretches(spans: list[Json], boxed_words: list[Any], order: int, line: int) -> list[Stretch]:
    stretches = []
    pieces = [boxed_words] if len(spans) == 1 else _share_out(boxed_words, spans)
    for index, (span, boxed) in enumerate(zip(spans, pieces, strict=True)):
        left, top, right, bottom = span["bbox"]
        size, font, colour, baseline = span["size"], span["font"], span["color"], span["origin"][1]
        if size < 2 < bottom - top:  # a Type 3 font may be scaled by its glyphs instead of its size
            size = (bottom - top) / (ASCENT + DESCENT)
        y0, y1 = baseline - ASCENT * size, baseline + DESCENT * size
        style = _style(font, span["flags"], span["char_flags"])
        words = [_new(Word, (one[4], one[0], y0, one[2], y1, size, style, font, colour, order)) for one in boxed]
        opacity = span["alpha"] / 255 if span["char_flags"] & _PAINTED else 0.0
        stretches.append(Stretch(words, left, right, baseline, size, colour, opacity, order, (line, index)))
    return stretches


def _share_out(boxed_words: list[Any], spans: list[Json]) -> list[list[Any]]:
    """Each span's words, with those that straddle spans cut where the style changes."""
    text = "".join(span["text"] for span in spans)
    shares: list[list[Any]] = [[] for _ in spans]
    index, span_end, position = 0, len(spans[0]["text"]), 0
    for x0, _, x1, _, word, *_ in boxed_words:
        position = max(text.find(word, position), position)
        while word:
            while position >= span_end and index + 1 < len(spans):
                index += 1
                span_end += len(spans[index]["text"])
            length = span_end - position if index + 1 < len(spans) else len(word)
            piece, word = word[:length], word[length:]
            right = spans[index]["bbox"][2] if word else x1
            shares[index].append((x0, 0, right, 0, piece))
            x0, position = right, position + len(piece)
    return shares


@lru_cache(maxsize=1000)
def _style(font: str, flags: int, letter_flags: int) -> int:
    name = font.lower()
    bold = (
        flags & pymupdf.TEXT_FONT_BOLD
        or letter_flags & mupdf.FZ_STEXT_BOLD
        or any(weight in name for weight in _HEAVY_NAMES)
    )
    italic = flags & pymupdf.TEXT_FONT_ITALIC or "italic" in name or "oblique" in name
    return (_BOLD if bold else 0) | (_ITALIC if italic else 0)
