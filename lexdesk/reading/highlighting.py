"""A copy of a contract as a PDF, with labelled highlights and bookmarks."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import pymupdf

from lexdesk.core.document import Box, Page
from lexdesk.reading.opening import open_pdf
from lexdesk.reading.rendering import upright_matrix

_HIGHLIGHT_COLOUR = (1.0, 0.87, 0.35)


def highlighted_pdf(
    content: bytes,
    name: str,
    password: str | None,
    pages: Sequence[Page],
    highlights: Sequence[tuple[str, Sequence[Box]]],
    bookmarks: Sequence[tuple[int, str, Box]],
    blacked_out: Sequence[Box],
) -> bytes:
    """Sideways pages come out upright, and a locked file stays locked. Without `bookmarks` it keeps its own."""
    with open_pdf(content, name, password) as pdf:
        to_file = {page.number: _turn_upright(pdf[page.number - 1], page) for page in pages}
        for number, quads in _by_page(blacked_out, to_file):
            _erase(pdf[number - 1], quads)
        for label, boxes in highlights:
            for number, quads in _by_page(boxes, to_file):
                _highlight(pdf[number - 1], label, quads)
        if bookmarks:
            pdf.set_toc(_contents(bookmarks, to_file))
        copy: bytes = pdf.tobytes(garbage=2, deflate=True, encryption=pymupdf.mupdf.PDF_ENCRYPT_KEEP)
    return copy


def _turn_upright(pdf_page: pymupdf.Page, page: Page) -> pymupdf.Matrix:
    """Returns the matrix from displayed points to the file's own, which no rotation changes."""
    to_file: pymupdf.Matrix = ~upright_matrix(pdf_page, page) * pdf_page.derotation_matrix
    if quarter_turns := round(page.rotation / 90):
        pdf_page.set_rotation((pdf_page.rotation + 90 * quarter_turns) % 360)
    return to_file


def _by_page(boxes: Sequence[Box], to_file: dict[int, pymupdf.Matrix]) -> Iterator[tuple[int, list[pymupdf.Quad]]]:
    for number, on_page in groupby(boxes, key=lambda box: box.page):
        yield number, [pymupdf.Rect(box[1:]).quad * to_file[number] for box in on_page]


def _erase(pdf_page: pymupdf.Page, quads: list[pymupdf.Quad]) -> None:
    """Takes out the words and the pixels under black boxes. A letter goes if it is touched, so words get a thin cut."""
    keep_shapes = {"graphics": pymupdf.mupdf.PDF_REDACT_LINE_ART_NONE}
    for quad in quads:
        across, down = (quad.ur - quad.ul).unit / 2, (quad.ll - quad.ul) * 0.45
        corners = quad.ul + across + down, quad.ur - across + down, quad.ll + across - down, quad.lr - across - down
        pdf_page.add_redact_annot(pymupdf.Quad(corners))
    pdf_page.apply_redactions(images=pymupdf.mupdf.PDF_REDACT_IMAGE_NONE, **keep_shapes)
    for quad in quads:
        pdf_page.add_redact_annot(quad, fill=(0, 0, 0))
    pdf_page.apply_redactions(text=pymupdf.mupdf.PDF_REDACT_TEXT_NONE, **keep_shapes)


def _highlight(pdf_page: pymupdf.Page, label: str, quads: list[pymupdf.Quad]) -> None:
    annotation = pdf_page.add_highlight_annot(quads)
    annotation.set_info(title="LexDesk", content=label)
    annotation.set_colors(stroke=_HIGHLIGHT_COLOUR)
    annotation.update()


def _contents(bookmarks: Sequence[tuple[int, str, Box]], to_file: dict[int, pymupdf.Matrix]) -> list[list[object]]:
    contents: list[list[object]] = []
    open_levels: list[int] = []  # a PDF's levels start at 1 and skip none
    for level, title, box in bookmarks:
        open_levels = [*(above for above in open_levels if above < level), level]
        target = {"kind": pymupdf.LINK_GOTO, "to": pymupdf.Point(box.x0, box.y0) * to_file[box.page]}
        contents.append([len(open_levels), title, box.page, target])
    return contents
