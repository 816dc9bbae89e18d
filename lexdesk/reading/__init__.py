"""Files to Documents."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import pymupdf

from lexdesk.core.document import Document, Page, PageSource
from lexdesk.core.errors import UnreadableError
from lexdesk.core.options import ReadOptions
from lexdesk.reading.archives import load, unpack
from lexdesk.reading.assembly import assemble
from lexdesk.reading.carets import comments_hidden, with_insertions
from lexdesk.reading.integrity import PDF_ERRORS, is_damaged
from lexdesk.reading.opening import open_file
from lexdesk.reading.page_choice import needs_ocr
from lexdesk.reading.page_text import PageText
from lexdesk.reading.text_layer import text_layer
from lexdesk.reading.typesetting.accounting import lost_words

__all__ = ["ScansPendingError", "load", "read", "read_page", "unpack"]


class ScansPendingError(Exception):
    """These pages, counted from 0, have yet to be read with `read_page`."""

    def __init__(self, indexes: list[int]) -> None:
        super().__init__(indexes)
        self.indexes = indexes


def read(content: bytes, name: str, options: ReadOptions, scans: Mapping[int, PageText] | None = None) -> Document:
    """Raises LockedError or UnreadableError, with a message for the user.

    With `scans`, no OCR runs here: pages that need it are taken from there, or named in a ScansPendingError.
    """
    pdf, texts, cautions, has_own_lines = open_file(content, name, options.password)
    with pdf:
        if scans is None:
            pages = [read_page(pdf, index, options) for index in range(pdf.page_count)]
        else:
            pages = _without_ocr(pdf, scans)
    document = assemble(pages, typeset=texts is not None, has_own_lines=has_own_lines)
    cautions += lost_words(texts, pages) if texts else ()
    if not document.text and not document.unread_pages:
        raise UnreadableError("No text was found: every page is blank. Scan or save the contract again.")
    return replace(document, cautions=cautions + document.cautions)


def read_page(pdf: pymupdf.Document, index: int, options: ReadOptions) -> PageText:
    """Depends on no other page, so the pages of a long file can be shared among processes."""

    def by_ocr(pdf_page: pymupdf.Page, layer: PageText) -> PageText:
        from lexdesk.reading.ocr import read_scan  # most files never need it

        text = read_scan(pdf_page, layer, options.ocr_driver)
        pymupdf.TOOLS.store_shrink(100)  # or MuPDF keeps the decoded picture of every page
        return text

    return _page(pdf, index, by_ocr)


def _without_ocr(pdf: pymupdf.Document, scans: Mapping[int, PageText]) -> list[PageText]:
    pending = []

    def put_off(pdf_page: pymupdf.Page, layer: PageText) -> PageText:
        pending.append(pdf_page.number)
        return layer

    pages = [scans.get(index) or _page(pdf, index, put_off) for index in range(pdf.page_count)]
    if pending:
        raise ScansPendingError(pending)
    # Scans may have been numbered in a file that this contract is only part of.
    return [replace(text, page=replace(text.page, number=number)) for number, text in enumerate(pages, 1)]


def _page(pdf: pymupdf.Document, index: int, as_scan: Callable[[pymupdf.Page, PageText], PageText]) -> PageText:
    pymupdf.TOOLS.mupdf_warnings()  # forget those about other pages
    try:
        pdf_page = pdf.load_page(index)
        with comments_hidden(pdf_page) as carets:
            layer = text_layer(pdf_page)
            text = as_scan(pdf_page, layer) if needs_ocr(pdf_page, layer) else layer
        text = with_insertions(pdf_page, text, carets)
    except PDF_ERRORS:
        return PageText(Page(index + 1, width=612, height=792, source=PageSource.UNREAD))
    return replace(text, page=replace(text.page, source=PageSource.UNREAD)) if is_damaged(pdf_page) else text
