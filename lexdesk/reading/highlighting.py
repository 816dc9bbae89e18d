"""A copy of a contract as a PDF, with labelled highlights and bookmarks."""

from collections.abc import Sequence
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
) -> bytes:
    """Sideways pages come out upright, and a locked file stays locked. Without `bookmarks` it keeps its own."""
    with open_pdf(content, name, password) as pdf:
        to_file = {page.number: _turn_upright(pdf[page.number - 1], page) for page in pages}
        for label, boxes in highlights:
            for number, on_page in groupby(boxes, key=lambda box: box.page):
                quads = [pymupdf.Rect(box[1:]).quad * to_file[number] for box in on_page]
                _highlight(pdf[number - 1], label, quads)
        if bookmarks:
            pdf.set_toc(_contents(bookmarks, to_file))
        copy: bytes = pdf.tobytes(garbage=1, deflate=True, encryption=pymupdf.PDF_ENCRYPT_KEEP)
    return copy


def _turn_upright(pdf_page: pymupdf.Page, page: Page) -> pymupdf.Matrix:
    """Returns the matrix from displayed points to the file's own, which no rotation changes."""
    to_file = ~upright_matrix(pdf_page, page) * pdf_page.derotation_matrix
    if quarter_turns := round(page.rotation / 90):
        pdf_page.set_rotation((pdf_page.rotation + 90 * quarter_turns) % 360)
    return to_file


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
