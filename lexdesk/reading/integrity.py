"""Signs that a PDF is not all there. MuPDF mends what it can and says nothing, so a lost page would look blank."""

import re

import pymupdf

from lexdesk.core.errors import UnreadableError

PDF_ERRORS = (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase)
DAMAGED = "The PDF is damaged. Copy or download it again."
_TAIL = 1_000_000
_LOST_DATA = re.compile(r"zlib|read error|cannot (load|find|parse)|not a stream|premature end|non-page|corrupt", re.I)


def refuse_if_cut_short(content: bytes) -> None:
    """A whole file ends with its index of objects. Bytes appended by a server or a signature do no harm."""
    index = max(content.rfind(b"xref", -_TAIL), content.rfind(b"trailer", -_TAIL), content.rfind(b"%%EOF"))
    if index <= content.rfind(b" 0 obj"):
        raise UnreadableError(
            "The PDF is damaged: it is cut short, so pages may be missing. Copy or download it again."
        )


def is_damaged(pdf_page: pymupdf.Page) -> bool:
    """Call this right after reading the page: its streams are checked only if MuPDF has complained meanwhile."""
    pdf = pdf_page.parent
    if not _LOST_DATA.search(pymupdf.TOOLS.mupdf_warnings()) and not pdf.is_repaired:
        return False
    try:
        if pdf.xref_get_key(pdf_page.xref, "Parent")[0] == "null":
            return True
        pictures = [image[0] for image in pdf_page.get_images()]
        forms = [form[0] for form in pdf_page.get_xobjects()]
        lost = any(pdf.xref_stream(xref) is None for xref in (*pdf_page.get_contents(), *forms, *pictures))
    except PDF_ERRORS:
        return True
    return lost or bool(_LOST_DATA.search(pymupdf.TOOLS.mupdf_warnings()))
