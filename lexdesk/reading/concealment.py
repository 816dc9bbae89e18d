"""Whether a PDF page is sure to hold nothing beyond what it shows. In doubt the answer is no."""

import re
from typing import Any

import numpy as np
import pymupdf
from numpy.typing import NDArray

from lexdesk.core.document import Page
from lexdesk.reading.rendering import capped_scale, draw

_PLAIN_PAINT = {"fill-text", "stroke-text", "fill-path", "stroke-path"}
_UNPAINTED_WORDS = re.compile(rb"/(ActualText|Alt|E)\s*[(<]|/OC\b")
_UNPAINTED_ANNOTATIONS = (pymupdf.mupdf.PDF_ANNOT_LINK, pymupdf.mupdf.PDF_ANNOT_POPUP)
_THICKEST_RULE = 2.5
_SMALLEST_TYPE = 3
_LEAST_CONTRAST = 40  # grey levels
_MOST_PIXELS = 4_000_000

Json = dict[str, Any]


def shows_everything(pdf_page: pymupdf.Page) -> bool:
    """A picture may be cropped or covered, and an annotation or a form field may cover anything."""
    if any(kind not in _UNPAINTED_ANNOTATIONS for _, kind, _ in pdf_page.annot_xrefs()):
        return False
    if _has_unpainted_words(pdf_page):
        return False
    rotation = pdf_page.rotation
    pdf_page.set_rotation(0)
    try:
        if any(kind not in _PLAIN_PAINT for kind, _ in pdf_page.get_bboxlog()):
            return False
        spans, paths = pdf_page.get_texttrace(), pdf_page.get_cdrawings()
        letters = [(span, box) for span in spans for code, _, _, box in span["chars"] if _is_letter(code)]
        return not _any_covered(pdf_page, letters, paths) and _all_legible(pdf_page, letters)
    finally:
        pdf_page.set_rotation(rotation)


def _is_letter(code: int) -> bool:
    return code == 0xFFFD or chr(code).isalnum()


def _has_unpainted_words(pdf_page: pymupdf.Page) -> bool:
    """In a layer that may be switched off, or as a description of what is painted."""
    pdf = pdf_page.parent
    if pdf.xref_get_key(pdf.pdf_catalog(), "OCProperties")[0] != "null":
        return True
    streams = [pdf_page.read_contents(), *(pdf.xref_stream(form[0]) or b"" for form in pdf_page.get_xobjects())]
    return any(map(_UNPAINTED_WORDS.search, streams))


def _any_covered(pdf_page: pymupdf.Page, letters: list[tuple[Json, Any]], paths: list[Json]) -> bool:
    """Drawings count as letters do, as they may be a signature or type turned to outlines."""
    drawings = [(path, path["rect"]) for path in paths if len(path["items"]) > 4]
    if not letters + drawings:
        return False
    boxes = np.array([box for _, box in letters + drawings])
    order = np.array([item["seqno"] for item, _ in letters + drawings])
    x, y = (boxes[:, 0] + boxes[:, 2]) / 2, (boxes[:, 1] + boxes[:, 3]) / 2
    if ((x < 0) | (y < 0) | (x > pdf_page.rect.width) | (y > pdf_page.rect.height)).any():
        return True
    for path in paths:
        reach = (path.get("width") or 0) / 2
        x0, y0, x1, y1 = path["rect"]
        is_solid = "f" in path["type"] and min(x1 - x0, y1 - y0) > _THICKEST_RULE
        if is_solid or reach > _THICKEST_RULE / 2 or len(path["items"]) > 4:
            under = (x > x0 - reach) & (x < x1 + reach) & (y > y0 - reach) & (y < y1 + reach)
            if (under & (order < path["seqno"])).any():
                return True
    return False


def _all_legible(pdf_page: pymupdf.Page, letters: list[tuple[Json, Any]]) -> bool:
    """Each letter changes the picture and differs from its ground: it is not clipped, clear, or white on white."""
    if any(span["size"] < _SMALLEST_TYPE or span["opacity"] < 0.1 for span, _ in letters):
        return False
    page = Page(1, pdf_page.rect.width, pdf_page.rect.height)
    scale = capped_scale(page, 2, _MOST_PIXELS)
    ground = _grey(pdf_page, page, scale, with_text=False)
    changed = np.abs(_grey(pdf_page, page, scale, with_text=True) - ground) > _LEAST_CONTRAST / 2
    for span, (x0, y0, x1, y1) in letters:
        across, down = (x1 - x0) / 5, (y1 - y0) / 5
        left, top, right, bottom = (max(int(scale * at), 0) for at in (x0 + across, y0 + down, x1 - across, y1 - down))
        core = np.s_[top : bottom + 1, left : right + 1]
        if not changed[core].any() or abs(ground[core].mean() - _lightness(span["color"])) < _LEAST_CONTRAST:
            return False
    return True


def _lightness(colour: tuple[float, ...]) -> float:
    return 255 * (0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] if len(colour) == 3 else colour[0])


def _grey(pdf_page: pymupdf.Page, page: Page, scale: float, with_text: bool) -> NDArray[np.int16]:
    return np.asarray(draw(pdf_page, page, scale, pymupdf.csGRAY, with_text=with_text).pil_image(), np.int16)
