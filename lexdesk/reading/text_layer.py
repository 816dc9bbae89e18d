"""The words of a PDF page's text layer."""

import pymupdf

from lexdesk.core.document import Page
from lexdesk.reading.page_text import PageText, Run, Word

_FLAGS = pymupdf.TEXT_MEDIABOX_CLIP


def text_layer(pdf_page: pymupdf.Page) -> PageText:
    extracted = pdf_page.get_textpage(flags=_FLAGS)
    blocks = {block["number"]: block for block in extracted.extractDICT()["blocks"]}
    runs: dict[tuple[int, int], Run] = {}
    turn = pdf_page.rotation_matrix if pdf_page.rotation else None
    for x0, y0, x1, y1, text, block, line, _ in extracted.extractWORDS():
        spans = blocks[block]["lines"][line]["spans"]
        span = next((s for s in spans if s["bbox"][2] > (x0 + x1) / 2), spans[-1])
        flags = span["flags"]
        style = (flags >> 4 & 1) | (flags & 2)
        if turn:
            x0, y0, x1, y1 = pymupdf.Rect(x0, y0, x1, y1) * turn
        word = Word(text, x0, y0, x1, y1, span["size"], style, span["font"], span["color"], block)
        runs.setdefault((block, line), []).append(word)
    return PageText(Page(pdf_page.number + 1, pdf_page.rect.width, pdf_page.rect.height), list(runs.values()))
