"""Small PDFs drawn line by line, and what LexDesk reads from them."""

import pymupdf

from lexdesk.core.options import ReadOptions
from lexdesk.reading import read

LEFT, TOP, LEADING, SIZE = 72, 100, 15, 11

LINES = [
    "1. Term. This Agreement starts on the Effective Date",
    "and continues for three years, unless a party ends",
    "it sooner by giving 30 days of written notice to the",
    "other party at the address given on the first page.",
    "2. Licence. The Supplier grants to the Customer a",
    "non-exclusive right to use the software within its",
    "own business, and for no other purpose whatever.",
    "3. Termination. Either party may end the contract",
    "at once if the other breaks a material obligation",
    "and does not put it right within a reasonable time.",
]
TEXT = "\n".join(LINES)


def new_page(pdf=None):
    return (pymupdf.open() if pdf is None else pdf).new_page(width=612, height=792)


def write(page, lines, x=LEFT, y=TOP, **look):
    for index, line in enumerate(lines):
        page.insert_text((x, y + index * LEADING), line, **{"fontsize": SIZE, **look})
    return page


def write_pieces(page, pieces, y=TOP):
    """One line of (text, look) pieces that follow on from each other. `rise` lifts a piece off the baseline."""
    x = LEFT
    for text, look in pieces:
        look = {"fontsize": SIZE, "fontname": "helv", **look}
        page.insert_text((x, y - look.pop("rise", 0)), text, **look)
        x += pymupdf.get_text_length(text, look["fontname"], look["fontsize"])
    return page


def clean_page():
    return write(new_page(), LINES)


def clean_pdf(pages=1):
    pdf = pymupdf.open()
    for _ in range(pages):
        write(new_page(pdf), LINES)
    return pdf


def place_of(page, text):
    return page.search_for(text)[0]


def read_bytes(content, name="contract.pdf", password=None):
    return read(content, name, ReadOptions(password=password))


def read_drawn(page):
    return read_bytes(page.parent.tobytes())


def words_styled(document, style):
    return [document.text[word["start"] : word["end"]] for word in document.words if word["style"] & style]


def caution_kinds(document):
    return [caution.kind for caution in document.cautions]
