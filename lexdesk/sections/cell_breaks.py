"""Paragraphs cut again where a table's cells begin and end."""

from bisect import bisect_right
from collections.abc import Iterator

from lexdesk.core.document import Document, Span, TableCell
from lexdesk.core.outline import SectionKind
from lexdesk.sections.paragraphs import Paragraph
from lexdesk.sections.rows import Row
from lexdesk.sections.text_shape import FORM_LABEL, SIGNING, has_verb

_CUT = (SectionKind.PARAGRAPH, SectionKind.SIGNATURE, SectionKind.TITLE)


def holds_value(document: Document, row: Row) -> bool:
    """Whether the line ends in a cell that has a label."""
    end = document.lines[row.index].span.end
    at = bisect_right(document.cells, end - 1, key=lambda cell: cell.span.start)
    return at > 0 and end <= document.cells[at - 1].span.end and bool(document.cells[at - 1].label)


def cut_at_cells(document: Document, paragraphs: list[Paragraph]) -> None:
    """Each cell becomes a paragraph, or several if it is written in several."""
    if not document.cells:
        return
    cut: list[Paragraph] = []
    last: TableCell | None = None
    for paragraph in paragraphs:
        pieces = [piece for span in paragraph.spans for piece in _pieces(document, span)]
        is_title = paragraph.kind is SectionKind.TITLE and not any(cell and cell.label for _, cell in pieces)
        if paragraph.kind not in _CUT or is_title or not any(cell for _, cell in pieces):
            cut.append(paragraph)
            last = None
            continue
        for position, (span, cell) in enumerate(pieces):
            piece = paragraph.part(document, (span,), opens=not position)
            if cell is last and (position or (cell and not _begins_anew(cut[-1], piece))):
                cut[-1].absorb(piece)
            else:
                cut.append(_as_cell(piece, cell) if cell else piece)
            last = cell
    paragraphs[:] = cut


def _pieces(document: Document, span: Span) -> Iterator[tuple[Span, TableCell | None]]:
    start = span.start
    for at in range(bisect_right(document.cells, start, key=lambda cell: cell.span.end), len(document.cells)):
        cell = document.cells[at]
        if cell.span.start >= span.end:
            break
        if document.text[start : cell.span.start].strip():
            yield Span(start, cell.span.start - 1), None
        yield Span(max(cell.span.start, span.start), min(cell.span.end, span.end)), cell
        start = cell.span.end + 1
    if start < span.end:
        yield Span(start, span.end), None


def _begins_anew(before: Paragraph, piece: Paragraph) -> bool:
    return before.text.endswith((".", ":", ";", "; and", "; or")) and (has_verb(before.text) or _is_numbered(piece))


def _is_numbered(piece: Paragraph) -> bool:
    return piece.number is not None and bool(piece.number.printed) and not piece.number.is_bare


def _as_cell(piece: Paragraph, cell: TableCell) -> Paragraph:
    """A numbered label or passage stays a clause, so that it can be cited."""
    piece.cell_label, piece.is_unticked = cell.label, cell.is_unticked
    if piece.kind is SectionKind.SIGNATURE and _is_of_signing(cell.label.rpartition(", ")[2] or piece.text):
        return piece
    if not _is_numbered(piece) or not piece.wording or (cell.label and len(piece.wording.split()) < 6):
        piece.mark(SectionKind.TABLE)
    elif not cell.label and not piece.heading:
        piece.heading, piece.is_only_heading = piece.wording.rstrip(":"), True
    return piece


def _is_of_signing(text: str) -> bool:
    return bool(FORM_LABEL.match(text) or SIGNING.search(text))
