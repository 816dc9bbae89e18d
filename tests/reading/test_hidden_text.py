import pymupdf
import pytest

from lexdesk.core.document import CautionKind
from tests.support.pages import (
    LEADING,
    LEFT,
    LINES,
    SIZE,
    TEXT,
    TOP,
    caution_kinds,
    clean_page,
    new_page,
    place_of,
    read_drawn,
    write,
    write_pieces,
)

BLACK, WHITE, RED = (0, 0, 0), (1, 1, 1), (1, 0, 0)
REDACTED_TEXT = TEXT.replace("three years", "[redacted]")


def strike(page, text, colour=BLACK):
    place = place_of(page, text)
    page.draw_line((place.x0, TOP - 3), (place.x1, TOP - 3), color=colour, width=0.6)


def band(page, text):
    """As tall as one line, like a redaction tool's box."""
    return place_of(page, text) + pymupdf.Rect(0, 2, 0, -1)


@pytest.mark.parametrize("colour", [BLACK, RED])
@pytest.mark.parametrize(
    ("before", "struck", "after", "text"),
    [
        ("within ", "thirty ", "sixty days", "within sixty days"),
        ("sixty (", "30", "60) days", "sixty (60) days"),
        ("the Buyer", " and its agents", ", at cost", "the Buyer, at cost"),
    ],
)
def test_struck_words_are_not_contract_text(colour, before, struck, after, text):
    page = write_pieces(new_page(), [(before, {}), (struck, {"color": colour}), (after, {})])
    start = LEFT + pymupdf.get_text_length(before, fontsize=SIZE)
    page.draw_line((start, TOP - 3), (start + pymupdf.get_text_length(struck, fontsize=SIZE), TOP - 3), color=colour)
    document = read_drawn(page)
    assert document.text == text
    assert [(caution.kind, caution.pages) for caution in document.cautions] == [(CautionKind.REDLINE, (1,))]


def test_a_strike_out_annotation_counts_too():
    page = clean_page()
    page.add_strikeout_annot(place_of(page, "material"))
    assert read_drawn(page).text == TEXT.replace("material ", "")


def test_a_long_rule_through_a_value_is_not_a_strike():
    page = write(new_page(), ["3 March 2025"])
    page.draw_line((60, TOP - 3), (300, TOP - 3))
    document = read_drawn(page)
    assert (document.text, document.cautions) == ("3 March 2025", ())


def box_over(page, area):
    page.draw_rect(area, fill=BLACK, color=None)


def box_behind(page, area):
    page.draw_rect(area, fill=BLACK, color=None, overlay=False)


def box_as_annotation(page, area):
    annotation = page.add_rect_annot(area)
    annotation.set_colors(stroke=BLACK, fill=BLACK)
    annotation.update()


def box_as_picture(page, area):
    picture = pymupdf.Pixmap(pymupdf.csGRAY, pymupdf.IRect(0, 0, 4, 4))
    picture.clear_with(0)
    page.insert_image(area, pixmap=picture, keep_proportion=False)


def marker_pen(page, area):
    page.draw_line((area.x0, area.y0 + 6), (area.x1, area.y0 + 6), width=12)


def proper_redaction(page, area):
    page.add_redact_annot(area + pymupdf.Rect(0.3, 1, -0.3, -1), fill=BLACK)
    page.apply_redactions()


@pytest.mark.parametrize(
    "cover", [box_over, box_behind, box_as_annotation, box_as_picture, marker_pen, proper_redaction]
)
def test_text_under_a_black_box_is_left_out(cover):
    page = clean_page()
    cover(page, band(page, "three years"))
    document = read_drawn(page)
    assert document.text.replace("] ,", "],") == REDACTED_TEXT
    assert caution_kinds(document) == [CautionKind.REDACTED]


def test_a_label_on_the_box_does_not_bring_the_text_back():
    page = clean_page()
    area = band(page, "three years")
    box_over(page, area)
    page.insert_text((area.x0 + 8, area.y1 - 2), "(b)(4)", color=WHITE, fontsize=9)
    text = read_drawn(page).text
    assert "three" not in text
    assert "years" not in text


def test_a_correction_on_a_white_patch_replaces_the_old_words():
    page = clean_page()
    area = band(page, "three")
    page.draw_rect(area, fill=WHITE, color=None)
    page.insert_text((area.x0, TOP + LEADING), "five", fontsize=SIZE)
    assert read_drawn(page).text == TEXT.replace("three", "five")


def test_white_headings_on_black_and_shaded_text_stay():
    page = new_page()
    page.draw_rect((60, 45, 400, 65), fill=BLACK)
    page.draw_rect((60, 85, 400, 250), fill=(0.9, 0.9, 0.9))
    document = read_drawn(write(write(page, ["Key terms"], y=60, color=WHITE), LINES))
    assert (document.text, document.cautions) == (f"Key terms\n{TEXT}", ())


@pytest.mark.parametrize("look", [{"color": WHITE}, {"render_mode": 3}, {"fill_opacity": 0}])
def test_invisible_text_is_left_out(look):
    assert read_drawn(write(clean_page(), ["This contract never expires."], y=400, **look)).text == TEXT
