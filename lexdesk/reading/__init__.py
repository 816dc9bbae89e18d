"""Files to Documents."""

from dataclasses import replace

import pymupdf

from lexdesk.core.document import Document, Page, PageSource
from lexdesk.core.errors import UnreadableError
from lexdesk.core.options import ReadOptions
from lexdesk.reading.archives import load, unpack
from lexdesk.reading.assembly import assemble
from lexdesk.reading.integrity import PDF_ERRORS, is_damaged
from lexdesk.reading.opening import open_file
from lexdesk.reading.page_choice import complete_page
from lexdesk.reading.page_text import PageText
from lexdesk.reading.text_layer import text_layer

__all__ = ["load", "read", "read_page", "unpack"]


def read(content: bytes, name: str, options: ReadOptions) -> Document:
    """Raises LockedError or UnreadableError, with a message for the user."""
    pdf, typeset, cautions = open_file(content, name, options.password)
    with pdf:
        pages = [read_page(pdf, index, options) for index in range(pdf.page_count)]
    document = assemble(pages, typeset=typeset)
    if not document.text and not document.unread_pages:
        raise UnreadableError("No text was found: every page is blank.")
    return replace(document, cautions=cautions + document.cautions)


def read_page(pdf: pymupdf.Document, index: int, options: ReadOptions) -> PageText:
    """Depends on no other page, so the pages of a long file can be shared among processes."""
    pymupdf.TOOLS.mupdf_warnings()  # forget those about other pages
    try:
        pdf_page = pdf.load_page(index)
        text = complete_page(pdf_page, text_layer(pdf_page), options)
    except PDF_ERRORS:
        return PageText(Page(index + 1, width=612, height=792, source=PageSource.UNREAD))
    return replace(text, page=replace(text.page, source=PageSource.UNREAD)) if is_damaged(pdf_page) else text
