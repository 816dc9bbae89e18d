"""Pictures of pages as displayed, so that a document's boxes fit them."""

import math
from typing import NamedTuple

import pymupdf

from lexdesk.core.document import Page
from lexdesk.reading.opening import open_pdf

MAX_RENDER_PIXELS = 30_000_000


class PageImage(NamedTuple):
    """Three bytes a pixel, row by row, with no padding."""

    width: int
    height: int
    rgb: bytes


class PageRenderer:
    def __init__(self, content: bytes, name: str, password: str | None = None) -> None:
        self._pdf = open_pdf(content, name, password)

    def render(self, page: Page, scale: float) -> PageImage:
        """The page at `scale` pixels a point, or smaller if that would pass MAX_RENDER_PIXELS."""
        pixmap = draw(self._pdf[page.number - 1], page, capped_scale(page, scale, MAX_RENDER_PIXELS), pymupdf.csRGB)
        return PageImage(pixmap.width, pixmap.height, pixmap.samples)

    def close(self) -> None:
        self._pdf.close()


def capped_scale(page: Page, scale: float, max_pixels: int) -> float:
    return min(scale, math.sqrt(max_pixels / (page.width * page.height)))


def upright_matrix(pdf_page: pymupdf.Page, page: Page) -> pymupdf.Matrix:
    """From the page as a PDF viewer shows it to the page as LexDesk does: turned about its centre."""
    shown = pdf_page.rect
    to_centre = pymupdf.Matrix(1, 0, 0, 1, -shown.width / 2, -shown.height / 2)
    from_centre = pymupdf.Matrix(1, 0, 0, 1, page.width / 2, page.height / 2)
    return to_centre * pymupdf.Matrix(page.rotation) * from_centre


def draw(pdf_page: pymupdf.Page, page: Page, scale: float, colours: pymupdf.Colorspace) -> pymupdf.Pixmap:
    matrix = upright_matrix(pdf_page, page) * pymupdf.Matrix(scale, scale)
    frame = pymupdf.IRect(0, 0, max(round(page.width * scale), 1), max(round(page.height * scale), 1))
    drawn = pdf_page.get_pixmap(matrix=matrix, colorspace=colours)
    if drawn.irect == frame:
        return drawn
    framed = pymupdf.Pixmap(colours, frame)  # a straightened page sticks out at its corners
    framed.clear_with(255)
    framed.copy(drawn, frame)
    return framed
