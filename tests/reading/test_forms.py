import pymupdf
import pytest

from lexdesk.reading.text_layer import text_layer
from tests.support.pages import (
    TEXT,
    TOP,
    clean_page,
    clean_pdf,
    new_page,
    place_of,
    read_bytes,
    read_drawn,
    write,
)

BLANKS = ["This Agreement is made on ______________, 20___, with", "the Customer named below."]
FILLED = "This Agreement is made on March 3, 2025, with\nthe Customer named below."


def add_field(page, area, text):
    field = pymupdf.Widget()
    field.field_type, field.field_name, field.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, text, text
    field.rect, field.text_fontsize = area, 10
    page.add_widget(field)


def add_annotation(page, area, text):
    page.add_freetext_annot(area, text, fontsize=10)


def add_flattened(page, area, text):
    page.insert_text((area.x0 + 1, TOP - 2), text, fontsize=10)


@pytest.mark.parametrize("fill", [add_field, add_annotation, add_flattened])
def test_values_are_read_where_they_sit(fill):
    page = write(new_page(), BLANKS)
    day, year = place_of(page, "______________"), place_of(page, "20___")
    fill(page, day, "March 3")
    fill(page, pymupdf.Rect(year.x0 + 12, year.y0, year.x1 + 4, year.y1), "25")
    assert read_drawn(page).text == FILLED


def test_a_field_in_a_gap_is_read_even_if_it_was_saved_without_an_appearance():
    page = write(write(new_page(), ["The term is"]), ["months."], x=180)
    add_field(page, pymupdf.Rect(135, TOP - 11, 175, TOP + 3), "twelve")
    page.parent.xref_set_key(page.first_widget.xref, "AP", "null")
    saved = pymupdf.open(stream=page.parent.tobytes())
    assert read_drawn(saved[0]).text == "The term is twelve months."
    assert [word.text for run in text_layer(saved[0]).typed for word in run] == ["twelve"]


def test_comments_and_highlights_change_nothing():
    page = clean_page()
    page.add_text_annot((400, 100), "Ask for 60 days")
    page.add_highlight_annot(place_of(page, "30 days"))
    assert read_drawn(page).text == TEXT


def test_a_signed_file_is_read_like_any_other(tmp_path):
    path = tmp_path / "signed.pdf"
    clean_pdf().save(path)
    pdf = pymupdf.open(path)
    signature = pymupdf.Widget()
    signature.field_type, signature.field_name = pymupdf.PDF_WIDGET_TYPE_SIGNATURE, "Signature1"
    signature.rect = pymupdf.Rect(72, 600, 200, 630)
    field = pdf[0].add_widget(signature)
    pdf.xref_set_key(field.xref, "V", "<</Type/Sig/Filter/Adobe.PPKLite/ByteRange[0 9 20 9]/Contents<00>>>")
    pdf.saveIncr()
    assert read_bytes(path.read_bytes()).text == TEXT
