import pymupdf
import pytest

from lexdesk.core.document import PageSource
from lexdesk.reading.text_layer import text_layer
from tests.support.pages import (
    LINES,
    clean_page,
    new_page,
    read_drawn,
    write,
)
from tests.support.scans import slip


def with_wrong_codes(page, font_name, codes):
    """The page looks the same, but its font now claims that these glyphs are other characters."""
    pdf = page.parent
    pairs = "".join(
        f"1 beginbfchar <{ord(glyph):02x}> <{ord(claim):04x}> endbfchar\n" for glyph, claim in codes.items()
    )
    table = pdf.get_new_xref()
    pdf.update_object(table, "<<>>")
    pdf.update_stream(table, f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange\n{pairs}endcmap".encode())
    font = next(font[0] for font in page.get_fonts() if font[4] == font_name)
    pdf.xref_set_key(font, "ToUnicode", f"{table} 0 R")
    return pymupdf.open(stream=pdf.tobytes())[0]


def shifted(by):
    return {chr(code): chr(code + by) for code in range(65, 123)}


@pytest.mark.parametrize("code", ["O", "5", "=", "(", "Ɵ", "\ufffd", "\ue012"])
def test_a_broken_ligature_is_mended(code):
    page = write(new_page(), [line.replace("ti", "~") for line in LINES])
    layer = text_layer(with_wrong_codes(page, "helv", {"~": code}))
    assert [" ".join(word.text for word in run) for run in layer.runs] == LINES
    assert not layer.garbled


def test_the_letter_that_a_ligature_borrows_is_left_alone_elsewhere():
    page = write(new_page(), ["TerminaOon of an Order by Orca needs noOce in wriCen form from McCoy."])
    assert read_drawn(page).text == "Termination of an Order by Orca needs notice in written form from McCoy."


def test_names_and_codes_are_not_taken_for_garbage():
    lines = ["DocuSign, PayPal, eCommerce and salesForce", "legal@orca.example x2y a&b", "ZX-4410 QK-77B WVU/19 JPG"]
    page = write(new_page(), lines)
    assert not text_layer(page).garbled
    assert read_drawn(page).text.splitlines() == lines


@pytest.mark.parametrize("lost", ["", " ", "b"])
def test_a_ligature_that_left_no_trace_calls_for_ocr(lost):
    assert text_layer(write(new_page(), [line.replace("ti", lost) for line in LINES])).garbled


@pytest.mark.parametrize("by", [-29, 3, 0xE000, 0x100])
def test_a_scrambled_font_calls_for_ocr(by):
    assert text_layer(with_wrong_codes(clean_page(), "helv", shifted(by))).garbled


def test_one_scrambled_font_is_enough_and_ocr_recovers_it():
    page = write(clean_page(), ["Governing Law and Jurisdiction of the Courts"], y=300, fontname="hebo")
    document = read_drawn(with_wrong_codes(page, "hebo", shifted(-29)))
    assert document.pages[0].source is PageSource.OCR
    assert document.text.endswith("Governing Law and Jurisdiction of the Courts")


def test_digits_are_read_from_the_page_if_their_font_names_them_wrongly():
    page = slip()
    pdf, names = page.parent, page.parent.get_new_xref()
    pdf.update_object(names, "<<>>")
    swapped = b"1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <33> <0039> endbfchar"
    pdf.update_stream(names, b"begincmap " + swapped + b" endcmap")
    pdf.xref_set_key(page.get_fonts()[0][0], "ToUnicode", f"{names} 0 R")
    assert "90 days" in pymupdf.open(stream=pdf.tobytes())[0].get_text()
    assert "giving 30 days" in read_drawn(page).text
