"""What a signature page has beside its words: lines to sign on, ink, and digital signatures."""

import re

import pymupdf

from lexdesk.core.document import Box, Mark, MarkKind, Page
from lexdesk.reading.page_content import Shape
from lexdesk.reading.page_resources import has_annotations, picture_sizes
from lexdesk.reading.page_text import Area, PageText, Run
from lexdesk.reading.rendering import capped_scale, grey_without_text
from lexdesk.reading.tables.ruled import lone_rules
from lexdesk.reading.typed_rules import typed_rules

_CUE = re.compile(
    r"(?:By|BY|Per|PER|Name|NAME|Title|TITLE|Date|DATE)\b|\b(?i:sign(?:ed|atures?|atory)|witness|sincerely|yours"
    r"|regards|on behalf of|director|president|attest|accepted|authori[sz]ed)\b"
)
_LONGEST_CUE = 9  # words in its line
_IN = ("IN", "In", "AS", "As")
_PALEST_INK = 232  # there is no grain to mistake for it, as there is on a scan
_TALL = 7.5  # points: the capitals of ordinary type


def may_be_signed(runs: list[Run]) -> bool:
    """A long line counts only by its opening, as in "In witness whereof"."""
    openings = (run if len(run) <= _LONGEST_CUE else run[1:2] * (run[0].text in _IN) for run in runs)
    return any(_CUE.search(" ".join([word.text for word in words])) for words in openings if words)


def drawn_ink(pdf_page: pymupdf.Page, page: Page, shapes: list[Shape], runs: list[Run]) -> list[Area]:
    """A signature may be a picture, strokes or an annotation. All show in the page drawn without its text."""
    has_strokes = any(3 < shape.y1 - shape.y0 < 90 and 3 < shape.x1 - shape.x0 < 300 for shape in shapes)
    if not (has_strokes or has_annotations(pdf_page) or picture_sizes(pdf_page)) or not may_be_signed(runs):
        return []
    from lexdesk.reading.ocr.handwriting import find_handwriting  # most pages never need it

    scale = capped_scale(page, 1.5, 2_000_000)
    found = find_handwriting(grey_without_text(pdf_page, page, scale), _TALL * scale, [], _PALEST_INK)
    return [Area(*(edge / scale for edge in area)) for area in found]


def signature_fields(pdf_page: pymupdf.Page) -> list[tuple[Area, bool]]:
    """Each one that shows, and whether it is signed. The signature itself is not checked."""
    fields = pdf_page.widgets([pymupdf.mupdf.PDF_WIDGET_TYPE_SIGNATURE]) if has_annotations(pdf_page) else ()
    shown = (field for field in fields if field.rect.height > 5)
    has_value = pdf_page.parent.xref_get_key
    return [(Area(*one.rect * pdf_page.rotation_matrix), has_value(one.xref, "V")[0] != "null") for one in shown]


def marks_of(text: PageText) -> list[Mark]:
    typed = typed_rules(text.runs)
    if not (text.ink or text.signature_fields or ((text.rules or typed) and may_be_signed(text.runs))):
        return []
    marks = [(MarkKind.RULE, rule) for rule in lone_rules(text.rules) + typed]
    marks += [(MarkKind.INK, area) for area in text.ink]
    for area, is_signed in text.signature_fields:
        marks.append((MarkKind.SIGNED_FIELD if is_signed else MarkKind.EMPTY_FIELD, area))
    return [Mark(kind, Box(text.page.number, *(round(float(edge), 1) for edge in area))) for kind, area in marks]
