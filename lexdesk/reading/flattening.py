"""A page as one picture of what it shows, with the words that were read from it laid over for searching."""

import io

import numpy as np
import pymupdf
from numpy.typing import NDArray
from PIL import Image

from lexdesk.core.document import Document, Page
from lexdesk.reading.page_text import DESCENT
from lexdesk.reading.rendering import MAX_RENDER_PIXELS, capped_scale, draw

_SCALE = 200 / 72
_BLACK_BELOW, _WHITE_FROM = 77, 240


def add_flat_page(copy: pymupdf.Document, pdf_page: pymupdf.Page, page: Page, document: Document) -> None:
    """The new page is upright, so the document's boxes fit it as they are."""
    scale = capped_scale(page, _SCALE, MAX_RENDER_PIXELS)
    # A plane for each colour, as NumPy is many times slower on interleaved pixels.
    planes = np.array([np.asarray(band) for band in draw(pdf_page, page, scale, pymupdf.csRGB).pil_image().split()])
    lightest, darkest, green = planes.max(axis=0), planes.min(axis=0), planes[1]
    is_grey = (lightest - darkest).max() < 24
    # Words show faintly through a box that is not quite opaque, and more contrast would bring them out.
    planes *= lightest >= _BLACK_BELOW
    planes |= (darkest >= _WHITE_FROM) * np.uint8(255)
    pixels = green if is_grey else np.dstack(list(planes))
    flat = copy.new_page(width=page.width, height=page.height)
    flat.insert_image(flat.rect, stream=_compressed(pixels), keep_proportion=False)
    _lay_words_over(flat, document, page.number, green, scale)
    pymupdf.TOOLS.store_shrink(100)


def _compressed(pixels: NDArray[np.uint8]) -> bytes:
    """Clean print is smaller without loss, and a grainy scan with it."""
    exact, lossy = io.BytesIO(), io.BytesIO()
    picture = Image.fromarray(pixels)
    picture.save(exact, "PNG", compress_level=3)
    picture.save(lossy, "JPEG", quality=70)
    return min(exact.getvalue(), lossy.getvalue(), key=len)


def _lay_words_over(flat: pymupdf.Page, document: Document, number: int, grey: NDArray[np.uint8], scale: float) -> None:
    writer, font = pymupdf.TextWriter(flat.rect), pymupdf.Font("helv")
    words = document.words[document.words["page"] == number]
    for start, end, x0, y1, x1, size in words[["start", "end", "x0", "y1", "x1", "size"]].tolist():
        text, baseline = document.text[start:end], y1 - DESCENT * size
        left, top, right, bottom = (max(round(scale * at), 0) for at in (x0, baseline - 0.6 * size, x1, baseline))
        shown = grey[top : bottom + 1, left : right + 1]
        if shown.size and np.ptp(shown):
            fitting = (x1 - x0) / max(font.text_length(text, 1), 0.1)
            writer.append((x0, baseline), f"{text} ", font, max(min(size, fitting), 1))
    writer.write_text(flat, render_mode=3)
