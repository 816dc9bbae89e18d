"""Decides, page by page, whether the text layer says all that the page shows."""

from itertools import starmap

import pymupdf

from lexdesk.reading.page_resources import drawing_bytes, has_annotations, picture_sizes
from lexdesk.reading.page_text import PageText
from lexdesk.reading.typesetting.flow import PRODUCER

_FEW_WORDS = 60  # a stamp and some typed values, perhaps
_PICTURE_PIXELS = 60_000  # fewer can't hold a legible paragraph
_DRAWING_BYTES_A_WORD = 150  # compressed; type takes under 40 bytes a word, and outlines of letters 500 or more
_CURVES_IN_A_WORD = 60
_MARGIN = 0.13  # letterheads and footers keep within this share of the page's height


def needs_ocr(pdf_page: pymupdf.Page, text_layer: PageText) -> bool:
    if pdf_page.parent.metadata.get("producer") == PRODUCER:  # pictures too small to hold text were left out
        return bool(picture_sizes(pdf_page))
    words = sum(map(len, text_layer.runs))
    if text_layer.garbled or text_layer.has_drawn_letters:
        return True
    return _has_picture_of_text(pdf_page, words) or _has_outlined_text(pdf_page, words)


def _has_picture_of_text(pdf_page: pymupdf.Page, words: int) -> bool:
    """A large one, or one with the shape of a line."""
    sizes = picture_sizes(pdf_page)
    may_hold_text = sum(width * height for width, height in sizes) >= _PICTURE_PIXELS or any(starmap(_is_line, sizes))
    notes = pdf_page.annot_xrefs() if has_annotations(pdf_page) else []
    is_stamped = any(kind == pymupdf.mupdf.PDF_ANNOT_STAMP for _, kind, _ in notes)
    if words >= _FEW_WORDS and not (may_hold_text or is_stamped):
        return False
    page = pdf_page.rect
    body = pymupdf.Rect(0, _MARGIN * page.height, page.width, (1 - _MARGIN) * page.height)
    painted = pdf_page.get_bboxlog()
    placed = [pymupdf.Rect(box) * pdf_page.rotation_matrix for kind, box in painted if "-im" in kind]
    if any(_is_line(picture.width, picture.height) and picture.intersects(body) for picture in placed):
        return True
    pictures = [picture & body for picture in placed]
    share = sum(picture.get_area() for picture in pictures) / page.get_area()
    return bool(share > 0.06 or (share > 0.015 and any(picture.width > page.width / 2 for picture in pictures)))


def _is_line(width: float, height: float) -> bool:
    """In points or pixels. A rule is thinner, and a signature or a logo shorter."""
    return height >= 9 and width >= max(7 * height, 100)


def _has_outlined_text(pdf_page: pymupdf.Page, words: int) -> bool:
    if words >= _FEW_WORDS and drawing_bytes(pdf_page) < _DRAWING_BYTES_A_WORD * words:
        return False
    filled = (path for path in pdf_page.get_cdrawings() if path["type"] != "s")
    # Some printers flatten curves to short straight lines.
    curves = sum(len(path["items"]) for path in filled if len(path["items"]) > 6)
    return curves > _CURVES_IN_A_WORD * max(words / 5, 3)
