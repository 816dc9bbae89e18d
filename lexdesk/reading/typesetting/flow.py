"""MuPDF sets each passage of HTML; this flows them from page to page.

Tables are set cell by cell, since MuPDF's own layout drops whatever follows a row that is taller than the page.
"""

from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from lexdesk.core.document import Caution
from lexdesk.reading import limits
from lexdesk.reading.cautions import unread
from lexdesk.reading.integrity import PDF_ERRORS
from lexdesk.reading.typesetting.blocks import (
    PAGE_COUNT,
    PAGE_NUMBER,
    Block,
    HtmlCell,
    HtmlTable,
    Part,
    Passage,
    Picture,
    Unread,
)
from lexdesk.reading.typesetting.column_widths import PADDING, fit_columns

PRODUCER = "LexDesk typesetting"
_CSS = """
body {margin: 0; font-family: Times; font-size: 11pt}
p {margin: 0; white-space: pre-wrap}
nobr {white-space: pre}
"""
_LEAST_ROOM = 40
_OVERHANG = 24  # the space after a paragraph may reach into the margin
_SMALLEST_SCALE = 0.45  # of a table's type; below it the cells are set one under another
_PASSAGE_LENGTH = 20_000


class SetText(NamedTuple):
    """HTML that was handed to MuPDF, and the pages that it went on."""

    html: str
    first_page: int
    last_page: int


class Typeset(NamedTuple):
    pdf: pymupdf.Document
    texts: list[SetText]
    cautions: tuple[Caution, ...]


class _Placed(NamedTuple):
    more: bool
    too_wide: bool
    bottom: float


class Flow:
    """Paints in reading order: header, body cell by cell, footer."""

    def __init__(self, page_count: int) -> None:
        self._page_count = page_count
        self._output = BytesIO()
        self._writer = pymupdf.DocumentWriter(self._output)
        self._device: pymupdf.DeviceWrapper | None = None
        self._part = Part()
        self._pages = self._pages_before_part = 0
        self._top = self._y = self._bottom = 0.0
        self._footer = ""
        self._texts: list[SetText] = []
        self._borders: dict[int, list[pymupdf.Rect]] = defaultdict(list)
        self._pictures: list[tuple[int, pymupdf.Rect, bytes]] = []
        self._unread: dict[str, set[int]] = defaultdict(set)

    def set(self, parts: list[Part]) -> Typeset:
        for part in parts:
            self._part, self._pages_before_part = part, self._pages
            for block in _in_long_passages(part.blocks):
                self._set_block(block)
            self._end_page()
        if not self._pages:
            self._begin_page()
            self._end_page()
        self._writer.close()
        pdf = self._with_drawings(pymupdf.open(stream=self._output.getvalue(), filetype="pdf"))
        pdf.set_metadata({"producer": PRODUCER})
        return Typeset(pdf, self._texts, tuple(unread(what, *sorted(pages)) for what, pages in self._unread.items()))

    def _set_block(self, block: Block) -> None:
        left, right = self._part.margin, self._part.width - self._part.margin
        match block:
            case Passage(html):
                self._set_row([html], [left, right])
            case HtmlTable(rows):
                self._set_table([row for row in rows if any(cell.html for cell in row)], left, right)
            case Picture():
                self._set_picture(block)
            case Unread(what):
                self._set_row([f"<p><i>[{what} could not be read]</i></p>"], [left, right], ruled=True)
                self._unread[what].add(self._pages)
                self._y += 12
            case _:
                self._end_page()

    def _set_table(self, rows: list[list[HtmlCell]], left: float, right: float) -> None:
        if not rows:
            return
        columns = fit_columns(rows, right - left)
        for row, edges in zip(rows, columns.edges, strict=True):
            scale = columns.scale
            if scale < _SMALLEST_SCALE:
                [edges], scale = fit_columns([row], right - left)
            texts = [cell.html for cell in row]
            if scale < _SMALLEST_SCALE or not self._set_row(texts, [left + x for x in edges], scale, ruled=True):
                self._set_row(["".join(texts)], [left, right], ruled=True)
        self._y += 12

    def _set_row(self, texts: list[str], edges: list[float], scale: float = 1, *, ruled: bool = False) -> bool:
        """Passages side by side. Only the last may run over the page, or their sentences would be interleaved.

        Returns False, with nothing set, if an earlier one is too long for a page.
        """
        cells = [
            (pymupdf.Story(html, _CSS), *sides) for html, sides in zip(texts, pairwise(edges), strict=True) if html
        ]
        padding = PADDING * scale if ruled else 0
        self._make_room(_LEAST_ROOM)
        first_page = self._pages
        while cells:
            placed, fitted = self._fit(cells, padding, scale)
            if any(cell.more for cell in placed[:-1]):
                if self._y == self._top:
                    return False
            else:
                top = self._y
                for story, *_ in cells:
                    story.draw(self._device, pymupdf.Matrix(fitted, fitted))
                self._y = max(top, *(cell.bottom + padding for cell in placed))
                if ruled:
                    self._borders[self._pages] += [pymupdf.Rect(x0, top, x1, self._y) for x0, x1 in pairwise(edges)]
                cells = cells[-1:] if placed[-1].more else []
            if cells:
                self._end_page()
                self._begin_page()
        self._texts.append(SetText("".join(texts), first_page, self._pages))
        return True

    def _fit(
        self, cells: list[tuple[pymupdf.Story, float, float]], padding: float, scale: float
    ) -> tuple[list[_Placed], float]:
        """Places the cells, in smaller type if a word would stick out of one, and returns the scale used."""
        areas = [pymupdf.Rect(x0 + padding, self._y + padding, x1 - padding, self._bottom) for _, x0, x1 in cells]
        while True:
            placed = [_place(story, area, scale) for (story, *_), area in zip(cells, areas, strict=True)]
            if scale < 0.1 or not any(cell.too_wide for cell in placed):
                return placed, scale
            scale *= 0.9

    def _set_picture(self, picture: Picture) -> None:
        part = self._part
        scale = min(1, (part.width - 72) / picture.width, (part.height - 144) / picture.height)
        width, height = scale * picture.width, scale * picture.height
        self._make_room(height)
        height = min(height, self._bottom - self._y)
        left = min(part.margin, (part.width - width) / 2)
        self._pictures.append(
            (self._pages, pymupdf.Rect(left, self._y, left + width, self._y + height), picture.content)
        )
        self._y += height + 12

    def _with_drawings(self, pdf: pymupdf.Document) -> pymupdf.Document:
        for page, borders in self._borders.items():
            shape = pdf[page - 1].new_shape()
            for border in borders:
                shape.draw_rect(border)
            shape.finish(color=(0.75, 0.75, 0.75), width=0.5)
            shape.commit(overlay=False)
        for page, area, content in self._pictures:
            try:
                pdf[page - 1].insert_image(area, stream=content)
            except PDF_ERRORS:  # damaged, or a drawing in one of Windows' formats
                self._unread["A picture"].add(page)
        return pdf

    def _make_room(self, height: float) -> None:
        if self._bottom - self._y < height and self._y > self._top:
            self._end_page()
        if self._device is None:
            self._begin_page()

    def _begin_page(self) -> None:
        part = self._part
        self._pages += 1
        limits.PAGES.check(self._pages)
        kinds = ["first"] * (self._pages == self._pages_before_part + 1) + ["even"] * (self._pages % 2 == 0)
        header, self._footer = next((part.furniture[k] for k in (*kinds, "default") if k in part.furniture), ("", ""))
        self._device = self._writer.begin_page(pymupdf.Rect(0, 0, part.width, part.height))
        self._top = self._y = max(72, 32 + self._set_furniture(header, 32, self._device) + 18)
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
        html = html.replace(PAGE_NUMBER, str(self._pages)).replace(PAGE_COUNT, str(self._page_count))
        story = pymupdf.Story(html, _CSS)
        area = pymupdf.Rect(part.margin, top, part.width - part.margin, top + part.height / 5)
        for scale in (1, 0.7, 0.5, 0.35):
            placed = _place(story, area, scale)
            if not placed.more:
                break
        if device is not None:
            story.draw(device, pymupdf.Matrix(scale, scale))
            self._texts.append(SetText(html, self._pages, self._pages))
        return placed.bottom - top


def _place(story: pymupdf.Story, area: pymupdf.Rect, scale: float) -> _Placed:
    """MuPDF misses the foot of the area when it falls between two lines, and runs on off the page: try another."""
    for raised in range(0, max(int(area.height), 1), 3):
        sides = tuple(side / scale for side in (area.x0, area.y0, area.x1, area.y1 - raised))
        result, filled = story.place(sides, mupdf.FZ_PLACE_STORY_FLAG_NO_OVERFLOW)
        if filled[3] * scale <= area.y1 + _OVERHANG:
            break
    return _Placed(bool(result), result == mupdf.FZ_PLACE_STORY_RETURN_OVERFLOW_WIDTH, filled[3] * scale)


def _in_long_passages(blocks: list[Block]) -> Iterator[Block]:
    """Consecutive paragraphs are set together: it is quicker, and the space between them is as Word leaves it."""
    html = ""
    for block in blocks:
        if html and (not isinstance(block, Passage) or len(html) > _PASSAGE_LENGTH):
            yield Passage(html)
            html = ""
        if isinstance(block, Passage):
            html += block.html
        else:
            yield block
    if html:
        yield Passage(html)
