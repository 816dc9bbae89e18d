"""Any supported file as a PDF. The same bytes always give the same pages, so stored boxes fit them later."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import pymupdf

from lexdesk.core.document import Caution
from lexdesk.core.errors import LockedError, UnreadableError
from lexdesk.core.source import without_pages
from lexdesk.reading import limits
from lexdesk.reading.cautions import unread
from lexdesk.reading.formats import Format, format_of
from lexdesk.reading.integrity import DAMAGED, PDF_ERRORS, refuse_if_cut_short
from lexdesk.reading.typesetting import typeset
from lexdesk.reading.typesetting.flow import SetText

pymupdf.TOOLS.mupdf_display_errors(False)  # they would go to standard output, among the JSON


class Opened(NamedTuple):
    pdf: pymupdf.Document
    texts: list[SetText] | None = None  # of pages that were laid out here, and so are painted in reading order
    cautions: tuple[Caution, ...] = ()
    has_own_lines: bool = True  # false if the lines were wrapped here, so that none can begin with a line number


def open_pdf(content: bytes, name: str, password: str | None = None) -> pymupdf.Document:
    return open_file(content, name, password).pdf


def open_file(content: bytes, name: str, password: str | None) -> Opened:
    content, pages = without_pages(content)
    opened = _whole_file(content, name, password)
    if pages is not None:
        if opened.texts is not None or pages.total != opened.pdf.page_count:
            raise UnreadableError("The file no longer has the pages that it was split at. Add it again.")
        opened.pdf.delete_pages([*range(pages.first - 1), *range(pages.last, pages.total)])
    return opened


def _whole_file(content: bytes, name: str, password: str | None) -> Opened:
    """Each converter is imported when it is first needed, as most files are PDFs."""
    limits.FILE_SIZE.check(len(content))
    match format_of(content, name):
        case Format.PDF:
            pdf = _checked_pdf(content, password)
            is_sealed = password is not None and (pdf.metadata or {}).get("encryption") and any(attachments(pdf))
            return Opened(pdf, cautions=(unread("The files attached to this locked PDF"),) if is_sealed else ())
        case Format.IMAGE:
            from lexdesk.reading.images import image_pages

            return Opened(image_pages(content))
        case kind:
            from lexdesk.reading.converting import Converter

            return Opened(*typeset(Converter().draft(content, name)), has_own_lines=kind is Format.TEXT)


def is_portfolio(pdf: pymupdf.Document) -> bool:
    return bool(pdf.xref_get_key(pdf.pdf_catalog(), "Collection")[0] != "null" and pdf.embfile_count())


def attachments(pdf: pymupdf.Document) -> Iterator[tuple[str, int, Callable[[], bytes]]]:
    """The name, size and reader of each file in the attachments panel or pinned to a page."""
    for index in range(pdf.embfile_count()):
        entry = pdf.embfile_info(index)
        name = entry["ufilename"] or entry["filename"] or entry["name"]
        if not name.lower().endswith(".joboptions"):  # Acrobat's own settings
            yield name, max(entry["size"], entry["length"]), partial(pdf.embfile_get, index)
    for index in range(pdf.page_count):
        for xref, kind, _ in pdf.page_annot_xrefs(index):
            if kind == pymupdf.mupdf.PDF_ANNOT_FILE_ATTACHMENT and pdf.xref_get_key(xref, "FS/EF/F")[0] == "xref":
                names = (pdf.xref_get_key(xref, f"FS/{key}") for key in ("UF", "F"))
                stream = int(pdf.xref_get_key(xref, "FS/EF/F")[1].split()[0])
                name = next((name for kind, name in names if kind == "string"), "Attachment")
                yield name, len(pdf.xref_stream_raw(stream) or b""), partial(pdf.xref_stream, stream)


def _checked_pdf(content: bytes, password: str | None) -> pymupdf.Document:
    refuse_if_cut_short(content)
    try:
        pdf = pymupdf.open(stream=content, filetype="pdf")
        if pdf.needs_pass and not pdf.authenticate(password or ""):
            cause = "That password does not open this PDF." if password else "This PDF is locked."
            raise LockedError(f"{cause} Enter its password to read it.")
        if not pdf.is_pdf or not pdf.page_count:
            raise UnreadableError(DAMAGED)
        limits.PAGES.check(pdf.page_count)
        _refuse_placeholders(pdf)
    except PDF_ERRORS as error:
        if b"/Adobe.PubSec" in content or b"/Adobe.APS" in content:
            raise UnreadableError("This PDF is locked to a certificate or an account. Ask for an open copy.") from error
        raise UnreadableError(DAMAGED) from error
    return pdf


def _refuse_placeholders(pdf: pymupdf.Document) -> None:
    """These have a page, but it is only a notice that the content is elsewhere."""
    if is_portfolio(pdf):
        raise UnreadableError("This is a locked PDF portfolio. Save the files in it, and add those.")
    if pdf.page_count > 1:
        return
    start = " ".join(pdf[0].get_text().lower().split())[:300]
    if start.startswith(("please wait", "the document you are trying to load requires adobe")):
        raise UnreadableError(
            'This is an Adobe XFA form, which shows only "Please wait" in other programs. '
            "Open it in Adobe Reader, print it to PDF, and add that."
        )
