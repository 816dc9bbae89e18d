import pymupdf
import pytest

from lexdesk.core.document import CautionKind
from lexdesk.reading.highlighting import highlighted_pdf
from tests.support.pages import TEXT, caution_kinds, clean_page, place_of, read_bytes, read_drawn
from tests.support.scans import scan_of, slip


def caret(page, place, text):
    """Small, and centred on the end of `place` at its foot, as Acrobat's are."""
    note = page.add_caret_annot((0, 0))
    note.set_info(content=text)
    rect = pymupdf.Rect(place.x1 - 4, place.y1 - 7, place.x1 + 4, place.y1) * ~page.transformation_matrix
    page.parent.xref_set_key(note.xref, "Rect", "[{} {} {} {}]".format(*rect))
    return note


@pytest.mark.parametrize(
    ("after", "inserted", "result"),
    [
        ("party may", " not", "party may not"),
        ("first page", "of the order", "first page of the order"),
        ("the Customer", ", its agents and", "the Customer, its agents and"),
        ("Effective Date", "or\rlater", "Effective Date or later"),
    ],
)
def test_an_insertion_is_read_in_its_place(after, inserted, result):
    page = clean_page()
    caret(page, place_of(page, after), inserted)
    document = read_drawn(page)
    assert document.text == TEXT.replace(after, result)
    assert caution_kinds(document) == [CautionKind.REDLINE]


@pytest.mark.parametrize("old", ["three years", "material", "whatever", "own business"])
def test_a_replacement_takes_the_place_of_the_struck_words(old):
    page = clean_page()
    place = place_of(page, old)
    page.add_strikeout_annot(place)
    caret(page, place, "new words")
    assert read_drawn(page).text == TEXT.replace(old, "new words")


def test_a_hidden_caret_inserts_nothing():
    page = clean_page()
    caret(page, place_of(page, "party may"), "not").set_flags(pymupdf.PDF_ANNOT_IS_HIDDEN)
    assert read_drawn(page).text == TEXT


def test_an_insertion_on_a_scan_is_read_and_reaches_the_copy():
    page = scan_of(slip())
    caret(page, place_of(slip(), "party may"), "not")
    content = page.parent.tobytes()
    document = read_bytes(content)
    assert "may not end" in document.text
    assert "may not end" in read_bytes(highlighted_pdf(content, "a.pdf", None, document, [], [])).text
