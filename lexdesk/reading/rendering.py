"""Pictures of pages as displayed, so that a document's boxes fit them."""

import math

import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from lexdesk.core.document import Page, PageImage
from lexdesk.reading.opening import open_pdf

MAX_RENDER_PIXELS = 30_000_000
_FAR = 1e6


class PdfRenderer:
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
    return pymupdf.Matrix(to_centre * pymupdf.Matrix(page.rotation) * from_centre)


def draw(
    pdf_page: pymupdf.Page, page: Page, scale: float, colours: pymupdf.Colorspace, *, with_text: bool = True
) -> pymupdf.Pixmap:
    """Uses MuPDF's own calls, as `get_pixmap` neither crops a turned page to its frame nor leaves text out."""
    frame = mupdf.FzIrect(0, 0, max(round(page.width * scale), 1), max(round(page.height * scale), 1))
    pixmap = mupdf.fz_new_pixmap_with_bbox(colours.this, frame, mupdf.FzSeparations(), 0)
    mupdf.fz_clear_pixmap_with_value(pixmap, 255)
    devices = [mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap)]
    if not with_text:
        everywhere = mupdf.FzRect(-_FAR, -_FAR, _FAR, _FAR)
        devices.insert(0, mupdf.fz_new_culling_device_with_rects2(devices[0], [everywhere.internal()]))
    matrix = upright_matrix(pdf_page, page) * pymupdf.Matrix(scale, scale)
    mupdf.fz_run_page(pdf_page.this, devices[0], mupdf.FzMatrix(*matrix), mupdf.FzCookie())
    for device in devices:
        mupdf.fz_close_device(device)
    return pymupdf.Pixmap("raw", pixmap)


def grey_without_text(pdf_page: pymupdf.Page, page: Page, scale: float) -> NDArray[np.uint8]:
    pixmap = draw(pdf_page, page, scale, pymupdf.csGRAY, with_text=False)
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.stride)
