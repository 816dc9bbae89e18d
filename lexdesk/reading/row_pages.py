"""A PDF of labelled paragraphs, such as a brief or a report."""

import io
from collections.abc import Sequence

import pymupdf

_PAPER = pymupdf.paper_rect("letter")
_ENDLESS = 100_000
_ROOM_UNDER_HEADING = 45
_CSS = "body {margin: 0}"


def set_rows(rows: Sequence[tuple[str, str, float, bool]], title: str, margin: float, label_width: float) -> bytes:
    """Each row is a label and a paragraph in HTML, the space before it, and whether it is a heading.

    A row is never split between pages, so none may be taller than one.
    """
    stream, bottom = io.BytesIO(), _PAPER.height - margin
    writer = pymupdf.DocumentWriter(stream)
    device, top = writer.begin_page(_PAPER), margin
    for label, paragraph, before, is_heading in rows:
        left, right = margin + label_width * bool(label), _PAPER.width - margin
        story = pymupdf.Story(paragraph, _CSS)
        height = story.place((left, 0, right, _ENDLESS))[1][3]
        top += before
        if top + height + _ROOM_UNDER_HEADING * is_heading > bottom:
            writer.end_page()
            device, top = writer.begin_page(_PAPER), margin
        beside = [(pymupdf.Story(label, _CSS), margin, left)] if label else []
        for one, start, end in (*beside, (pymupdf.Story(paragraph, _CSS), left, right)):
            one.place((start, top, end, _ENDLESS))
            one.draw(device)
        top += height
    writer.end_page()
    writer.close()
    with pymupdf.open("pdf", stream) as document:
        if document.page_count > 1:
            for number in range(document.page_count):
                place = (margin, _PAPER.height - margin / 2)
                document[number].insert_text(place, f"{number + 1} of {document.page_count}", fontsize=8, color=0.4)
        document.set_metadata({"title": title, "creator": "LexDesk"})
        document.subset_fonts()
        return bytes(document.tobytes(garbage=4, deflate=True))
