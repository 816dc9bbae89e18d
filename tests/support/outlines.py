"""Contracts set from a little markup, and their outlines in a form that is easy to compare."""

import textwrap

import pymupdf

from lexdesk.sections import outline
from tests.support.pages import new_page, read_bytes

OPENING = [
    "^*SUPPLY AGREEMENT",
    "This Supply Agreement is made on 3 March 2021 between Alder Works, Inc., a Delaware corporation, and "
    "Birchline Ltd, a company that is registered in England, and the parties agree as follows:",
]
PROSE = (
    "The Supplier shall deliver the goods to the address that the Buyer has named in its order, and shall bear the "
    "risk of their loss until the Buyer has signed for them at that address."
)
SIGNATURES = [
    "IN WITNESS WHEREOF, the parties have signed this Agreement.",
    "ALDER WORKS, INC.\tBIRCHLINE LTD\nBy: ______________\tBy: ______________\nName: Ada Quill\tName: Ben Rook",
]
_SIZE, _LEADING = 10, 12.5


def typeset(*pages, header="", footer=""):
    """Each page is a list of paragraphs. A leading ^ centres one, * makes it bold and each > indents it.

    A newline breaks a line, a tab starts the right-hand cell, and {page} in the furniture is the page's number.
    """
    pdf = pymupdf.open()
    for number, paragraphs in enumerate(pages, 1):
        page, y = new_page(pdf), 90
        _set_line(page, header.format(page=number), "", 40, size=8)
        for paragraph in paragraphs:
            text = paragraph.lstrip("^*>")
            marks = paragraph[: len(paragraph) - len(text)]
            for piece in text.split("\n"):
                for line in [piece] if "\t" in piece else textwrap.wrap(piece, 98 - 5 * marks.count(">")):
                    _set_line(page, line, marks, y)
                    y += _LEADING
            y += 10
        _set_line(page, footer.format(page=number), "^", 750, size=8)
    return pdf.tobytes()


def _set_line(page, line, marks, y, size=_SIZE):
    font = "hebo" if "*" in marks else "helv"
    left = 306 - pymupdf.get_text_length(line, font, size) / 2 if "^" in marks else 72 + 24 * marks.count(">")
    for x, cell in zip((left, 400), line.split("\t"), strict=False):
        page.insert_text((x, y), cell, fontsize=size, fontname=font)


class Outlined:
    def __init__(self, content):
        self.document = read_bytes(content)
        self.outline = outline(self.document)
        self.sections = self.outline.sections

    def text(self, section):
        return self.document.text_of(section.spans)

    def at(self, words):
        """The first section that holds the words."""
        return next(section for section in self.sections if words in self.text(section))

    def texts(self, kind):
        return [self.text(section) for section in self.sections if section.kind == kind]

    @property
    def references(self):
        return [section.reference for section in self.sections if section.number]

    @property
    def headings(self):
        return [section.heading for section in self.sections if section.heading and section.kind != "title"]


def outlined(*pages, **furniture):
    return Outlined(typeset(*pages, **furniture))


def clauses(*paragraphs):
    """One page: a title, opening words and then the paragraphs."""
    return outlined([*OPENING, *paragraphs])
