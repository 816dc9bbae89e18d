from dataclasses import replace

import pymupdf

from lexdesk.core.document import PageSource
from lexdesk.sections import outline
from lexdesk.sections.letterheads import letterheads
from lexdesk.sections.rows import measure_rows
from tests.support.outlines import OPENING, PROSE, typeset
from tests.support.pages import read_bytes

START = "2. Term. This Agreement continues for three years, unless one of the parties ends it sooner by giving"
END = "ninety days of written notice to the other party."


def scan_headed(*heads):
    pages = [*OPENING, f"1. Delivery. {PROSE}", START], [END, f"3. Risk. {PROSE}"], [f"4. Loss. {PROSE}"]
    pdf = pymupdf.open(stream=typeset(*pages))
    for page, head in zip(pdf, heads, strict=True):
        page.insert_text((220 - pymupdf.get_text_length(head, "helv", 10), 60), head, fontsize=10)
    document = read_bytes(pdf.tobytes())
    return replace(document, pages=tuple(replace(page, source=PageSource.OCR) for page in document.pages))


def test_a_letterhead_with_a_misread_seal_is_a_header():
    heads = ["Town of Alder Creek", "(t) Town of Alder Creek", "K.Y Town of Alder Creek"]
    document = scan_headed(*heads)
    sections = outline(document).sections
    assert [document.text_of(s.spans) for s in sections if s.kind == "header"] == heads
    assert [document.text_of(s.spans) for s in sections if s.reference == "2"] == [f"{START} {END}"]


def test_headings_that_open_pages_are_no_letterhead():
    document = scan_headed("Exhibit A Prices", "Exhibit B Prices", "Exhibit C Prices")
    assert not list(letterheads(measure_rows(document), document.pages))
