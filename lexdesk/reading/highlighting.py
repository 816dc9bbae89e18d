"""A copy of a contract as a PDF, with labelled highlights and bookmarks, and nothing that its pages hide."""

import secrets
from collections.abc import Iterator, Sequence
from itertools import groupby

import pymupdf

from lexdesk.core.document import Box, Document, Page
from lexdesk.reading.carets import Caret, comments_hidden
from lexdesk.reading.concealment import shows_everything
from lexdesk.reading.flattening import add_flat_page
from lexdesk.reading.opening import open_pdf
from lexdesk.reading.rendering import upright_matrix

_HIGHLIGHT_COLOUR = (1.0, 0.87, 0.35)
_PRIVATE_KEYS = {"Metadata", "PieceInfo", "Properties", "AF", "PTEX.FileName", "PTEX.InfoDict"}


def highlighted_pdf(
    content: bytes,
    name: str,
    password: str | None,
    document: Document,
    highlights: Sequence[tuple[str, Sequence[Box]]],
    bookmarks: Sequence[tuple[int, str, Box]],
) -> bytes:
    """A new file that takes only pages from the original. They come out upright, and a locked file stays locked."""
    with open_pdf(content, name, password) as pdf, pymupdf.open() as copy:
        to_file = _add_pages(copy, pdf, document)
        _drop_private_keys(copy)
        for label, boxes in highlights:
            for number, quads in _by_page(boxes, to_file):
                _highlight(copy[number - 1], label, quads)
        copy.set_toc(_contents(bookmarks, to_file))
        locked: bytes = copy.tobytes(garbage=3, deflate=True, **_lock_of(pdf, password))
    return locked


def _add_pages(copy: pymupdf.Document, pdf: pymupdf.Document, document: Document) -> dict[int, pymupdf.Matrix]:
    """Returns, by page, the matrix from displayed points to those of the new page."""
    plain = {index for index in range(pdf.page_count) if shows_everything(pdf[index])}
    for index in plain:
        pdf[index].clean_contents()  # which drops what the page's resources hold and it never paints
    to_file = {}
    for index, page in enumerate(document.pages):
        if index in plain:
            copy.insert_pdf(pdf, from_page=index, to_page=index, links=False, annots=False, widgets=False, final=False)
            to_file[page.number] = _turn_upright(copy[-1], page)
        else:
            with comments_hidden(pdf_page := pdf[index]) as carets:
                add_flat_page(copy, pdf_page, page, document)
            _add_carets(copy[-1], carets, pdf_page.rotation_matrix * upright_matrix(pdf_page, page), document)
            to_file[page.number] = pymupdf.Matrix(1, 1)
    return to_file


def _add_carets(flat: pymupdf.Page, carets: list[Caret], to_page: pymupdf.Matrix, document: Document) -> None:
    """Only those whose words were read as part of the contract."""
    for caret in carets:
        if " ".join(caret.text.split()) in document.text:
            note = flat.add_caret_annot((0, 0))
            note.set_info(content=caret.text)
            place = caret.rect * to_page * ~flat.transformation_matrix
            flat.parent.xref_set_key(note.xref, "Rect", f"[{' '.join(f'{edge:.2f}' for edge in place)}]")


def _drop_private_keys(copy: pymupdf.Document) -> None:
    """Drawing programs keep authors, paths and whole working files beside what they paint."""
    for xref in range(1, copy.xref_length()):
        for key in _PRIVATE_KEYS.intersection(copy.xref_get_keys(xref)):
            copy.xref_set_key(xref, key, "null")


def _lock_of(pdf: pymupdf.Document, password: str | None) -> dict[str, object]:
    if not (pdf.metadata or {}).get("encryption"):
        return {}
    return {
        "encryption": pymupdf.mupdf.PDF_ENCRYPT_AES_256,
        "user_pw": password or "",
        "owner_pw": secrets.token_hex(16),
        "permissions": pdf.permissions,
    }


def _turn_upright(pdf_page: pymupdf.Page, page: Page) -> pymupdf.Matrix:
    """Returns the matrix from displayed points to the file's own, which no rotation changes."""
    to_file: pymupdf.Matrix = ~upright_matrix(pdf_page, page) * pdf_page.derotation_matrix
    if quarter_turns := round(page.rotation / 90):
        pdf_page.set_rotation((pdf_page.rotation + 90 * quarter_turns) % 360)
    return to_file


def _by_page(boxes: Sequence[Box], to_file: dict[int, pymupdf.Matrix]) -> Iterator[tuple[int, list[pymupdf.Quad]]]:
    for number, on_page in groupby(boxes, key=lambda box: box.page):
        yield number, [pymupdf.Rect(box[1:]).quad * to_file[number] for box in on_page]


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
