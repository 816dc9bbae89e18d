"""Any supported file as a PDF."""

import pymupdf

from lexdesk.core.errors import LockedError, UnreadableError

pymupdf.TOOLS.mupdf_display_errors(False)  # they would go to standard output, among the JSON


def open_pdf(content: bytes, name: str, password: str | None = None) -> pymupdf.Document:
    if not content:
        raise UnreadableError("The file is empty.")
    try:
        pdf = pymupdf.open(stream=content, filetype="pdf")
    except RuntimeError as error:
        raise UnreadableError("The PDF is damaged.") from error
    if pdf.needs_pass and not pdf.authenticate(password or ""):
        raise LockedError("This PDF is locked. Enter its password to read it.")
    return pdf
