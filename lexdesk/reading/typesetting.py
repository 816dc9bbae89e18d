"""Pages for files that have none of their own. MuPDF sets each passage of HTML; this flows them from page to page.

Tables are set cell by cell, since MuPDF's own layout drops whatever follows a row that is taller than the page.
"""

import re
from dataclasses import dataclass, field
from html import escape
from io import BytesIO
from typing import NamedTuple

import pymupdf

from lexdesk.reading import limits

PAGE_NUMBER, PAGE_COUNT = "\ue000", "\ue001"  # stand in headers and footers until the numbers are known
_CSS = """
body {margin: 0; font-family: Times; font-size: 11pt}
p {margin: 0; white-space: pre-wrap; overflow-wrap: break-word}
"""
_EMOJI = re.compile("[\U0001f000-\U0001faff]")  # MuPDF writes these with the codes of Greek letters
_CELL_PADDING = 5
_LEAST_ROOM = 40
_OVERHANG = 24  # the space after a paragraph may reach into the margin


class Cell(NamedTuple):
    html: str
    share: float = 1.0  # of the width of the text


class Row(NamedTuple):
    """Passages side by side. Running text is a row of one cell."""

    cells: list[Cell]
    ruled: bool = False


class Picture(NamedTuple):
    """A scanned page that was pasted into a document. It gets a page to itself."""

    content: bytes


class PageBreak:
    pass


Block = Row | Picture | PageBreak


@dataclass
class Part:
    """Pages of one size, with the same header and footer."""

    blocks: list[Block] = field(default_factory=list)
    width: float = 612
    height: float = 792
    margin: float = 72
    header: str = ""
    footer: str = ""
    first_page: tuple[str, str] | None = None  # its own header and footer


def breakable(text: str) -> str:
    """A line of words with no-break spaces between them all would be cut in mid-word."""
    return text.replace("\u00a0", " ")


def as_html(text: str) -> str:
    """A word that is longer than any line is parted here, as MuPDF takes quadratic time over it."""
    text = _EMOJI.sub("", text)
    return escape(re.sub(r"([^ \n]{200})", r"\1 ", text) if len(text) > 200 else text)


def typeset(parts: list[Part]) -> pymupdf.Document:
    pdf = _Flow(page_count=0).set(parts)
    if any(PAGE_COUNT in part.header + part.footer + "".join(part.first_page or ()) for part in parts):
        return _Flow(page_count=len(pdf)).set(parts)
    return pdf


def _place(story: pymupdf.Story, area: pymupdf.Rect) -> tuple[bool, pymupdf.Rect]:
    """Whether text is left over, and the space filled.

    MuPDF misses the foot of the area when it falls between two lines, and runs on off the page. Another foot is tried.
    """
    for bottom in range(int(area.y1), int(area.y0), -3):
        more, filled = story.place(pymupdf.Rect(area.x0, area.y0, area.x1, bottom))
        if filled[3] <= area.y1 + _OVERHANG:
            break
    return bool(more), pymupdf.Rect(filled)


class _Flow:
    """Paints in reading order: header, body cell by cell, footer."""

    def __init__(self, page_count: int) -> None:
        self._page_count = page_count
        self._output = BytesIO()
        self._writer = pymupdf.DocumentWriter(self._output)
        self._device: pymupdf.DeviceWrapper | None = None
        self._part = Part()
        self._pages = self._pages_before_part = 0
        self._y = self._bottom = 0.0
        self._footer = ""
        self._borders: dict[int, list[pymupdf.Rect]] = {}
        self._pictures: dict[int, bytes] = {}

    def set(self, parts: list[Part]) -> pymupdf.Document:
        for part in parts:
            self._part, self._pages_before_part = part, self._pages
            for block in part.blocks:
                if isinstance(block, Row):
                    self._set_row(block)
                    continue
                self._end_page()
                if isinstance(block, Picture):
                    self._begin_page()
                    self._pictures[self._pages - 1] = block.content
                    self._end_page()
            self._end_page()
        if not self._pages:
            self._begin_page()
            self._end_page()
        self._writer.close()
        return self._with_drawings(pymupdf.open(stream=self._output.getvalue(), filetype="pdf"))

    def _with_drawings(self, pdf: pymupdf.Document) -> pymupdf.Document:
        for index, borders in self._borders.items():
            shape = pdf[index].new_shape()
            for border in borders:
                shape.draw_rect(border)
            shape.finish(color=(0.75, 0.75, 0.75), width=0.5)
            shape.commit(overlay=False)
        for index, picture in self._pictures.items():
            page = pdf[index]
            page.insert_image(pymupdf.Rect(36, 60, page.rect.width - 36, page.rect.height - 60), stream=picture)
        return pdf

    def _set_row(self, row: Row) -> None:
        part, padding = self._part, _CELL_PADDING if row.ruled else 0
        edges = [part.margin]
        for cell in row.cells:
            edges.append(edges[-1] + cell.share * (part.width - 2 * part.margin))
        waiting = {index: pymupdf.Story(cell.html, _CSS) for index, cell in enumerate(row.cells) if cell.html}
        if self._bottom - self._y < _LEAST_ROOM:
            self._end_page()
        while waiting:
            if self._device is None:
                self._begin_page()
            top = self._y
            for index, story in list(waiting.items()):
                area = pymupdf.Rect(edges[index] + padding, top + padding, edges[index + 1] - padding, self._bottom)
                more, filled = _place(story, area)
                story.draw(self._device)
                self._y = max(self._y, filled[3] + padding)
                if not more:
                    del waiting[index]
            if row.ruled:
                borders = (pymupdf.Rect(edges[i], top, edges[i + 1], self._y) for i in range(len(row.cells)))
                self._borders.setdefault(self._pages - 1, []).extend(borders)
            if waiting:
                self._end_page()

    def _begin_page(self) -> None:
        part = self._part
        first = self._pages == self._pages_before_part and part.first_page
        header, self._footer = first or (part.header, part.footer)
        self._pages += 1
        limits.PAGES.check(self._pages)
        self._device = self._writer.begin_page(pymupdf.Rect(0, 0, part.width, part.height))
        self._y = max(72, 32 + self._set_furniture(header, 32, self._device) + 18)
        self._bottom = part.height - max(72, 32 + self._set_furniture(self._footer, 0, None) + 18)

    def _end_page(self) -> None:
        if self._device is not None:
            height = self._set_furniture(self._footer, 0, None)
            self._set_furniture(self._footer, self._part.height - 32 - height, self._device)
            self._writer.end_page()
            self._device = None

    def _set_furniture(self, html: str, top: float, device: pymupdf.DeviceWrapper | None) -> float:
        """Returns its height. Without a device it is only measured."""
        if not html:
            return 0
        part = self._part
        story = pymupdf.Story(
            html.replace(PAGE_NUMBER, str(self._pages)).replace(PAGE_COUNT, str(self._page_count)), _CSS
        )
        _, filled = story.place(pymupdf.Rect(part.margin, top, part.width - part.margin, top + part.height / 4))
        story.draw(device)
        return float(filled[3] - top)
