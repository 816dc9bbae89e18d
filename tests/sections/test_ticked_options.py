import pymupdf
import pytest

from lexdesk.core.outline import SectionKind
from lexdesk.sections import outline
from tests.support.pages import LINES, read_bytes, read_drawn, write
from tests.support.scans import scan_of, slip

RENEWS, ENDS = "It renews each year unless stopped.", "It ends on its last day."


def parts(document):
    """What answers are taken from, and what is set aside."""
    sections = outline(document).sections
    assert sorted(" ".join(document.text_of(one.spans) for one in sections).split()) == sorted(document.text.split())
    live = " ".join(document.text_of(one.spans) for one in sections if not one.kind.is_aside)
    return live, [document.text_of(one.spans) for one in sections if one.kind is SectionKind.UNTICKED]


def typed(*paragraphs):
    return parts(read_bytes("\n\n".join(paragraphs).encode(), "a.txt"))


@pytest.mark.parametrize(
    ("empty", "ticked"),
    [("☐", "☒"), ("□", "☑"), ("[ ]", "[x]"), ("[| ]", "[X]"), ("[|", "[X]"), ("( )", "(X)"), ("___", "_X_")],
)
def test_typed_boxes(empty, ticked):
    live, aside = typed("1. Renewal.", f"{empty} {RENEWS}", f"{ticked} {ENDS}", "2. Law. Ohio law governs.")
    assert (live, aside) == (f"1. Renewal. ☒ {ENDS} 2. Law. Ohio law governs.", [f"☐ {RENEWS}"])


@pytest.mark.parametrize(
    ("written", "live"),
    [
        ("It runs for ☒ 12 ☐ 24 months. Fees are fixed.", "It runs for ☒ 12 months. Fees are fixed."),
        ("Automatic renewal: ☐Yes ☒No", "Automatic renewal: ☒ No"),
        ("Automatic renewal? Yes ☒ No ☐", "Automatic renewal? Yes ☒"),
        ("Law: ☒ Ohio ☐ New South Wales", "Law: ☒ Ohio"),
        ("It is payable within ☐ days of the invoice.", "It is payable within ☐ days of the invoice."),
        ("☒ ☐ The Supplier shall be insured.", "☒ ☐ The Supplier shall be insured."),
        ("☐ ☒ The Supplier shall be insured.", ""),
    ],
)
def test_options_within_a_paragraph(written, live):
    assert typed(written)[0] == live


def test_an_option_takes_its_list_with_it():
    listed = ["(a) a fee of $900; and", "(b) the cost of parts."]
    live, _ = typed("Tick one.", "☐ The Customer shall pay:", *listed, "☒ The work is free.", "Ohio law governs.")
    assert live == "Tick one. ☒ The work is free. Ohio law governs."


def test_squares_that_are_bullets_and_brackets_that_are_blanks_stay():
    assert typed("The Supplier shall:", "☐ wash the linen;", "☐ return it within [ ] days.")[1] == []


def drawn(page, box, is_ticked):
    page.draw_rect(box, width=0.7)
    if is_ticked:
        page.draw_polyline([(box.x0 + 2, box.y0 + 5), (box.x0 + 4.5, box.y1 - 2), (box.x1 + 2, box.y0 - 2)], width=1.1)


def crossed_in_type(page, box, is_ticked):
    for start, end in ((box.tl, box.tr), (box.bl, box.br), (box.tl, box.bl), (box.tr, box.br)):
        page.draw_line(start, end, width=0.7)
    page.insert_text((box.x0 + 2, box.y1 - 1.6), "X" * is_ticked, fontsize=9)


def in_a_field(page, box, is_ticked):
    field = pymupdf.Widget()
    field.field_type, field.field_name, field.rect = pymupdf.PDF_WIDGET_TYPE_CHECKBOX, str(box.y0), box
    field.field_value = is_ticked
    page.add_widget(field)


@pytest.mark.parametrize(
    ("make", "is_scan"),
    [(drawn, False), (drawn, True), (crossed_in_type, False), (crossed_in_type, True), (in_a_field, False)],
)
def test_drawn_and_scanned_boxes_and_form_fields(make, is_scan):
    page = slip(LINES[:4])
    for y, text in ((180, RENEWS), (200, ENDS)):
        make(write(page, [text], x=90, y=y), pymupdf.Rect(72, y - 9, 82, y + 1), text is ENDS)
    live, aside = parts(read_drawn(scan_of(page) if is_scan else page))
    assert aside == [f"☐ {RENEWS}"]
    assert live.endswith(f"first page. ☒ {ENDS}")


def test_a_box_in_the_corner_of_a_cell():
    page = write(write(slip([]), ["At expiry"], x=44), [RENEWS, ENDS], x=140)
    page.draw_rect((40, 88, 120, 124), width=0.6)
    page.draw_rect((120, 88, 400, 124), width=0.6)
    for top in (91, 106):
        page.draw_rect((122.6, top, 131.6, top + 9), width=0.7)
    page.draw_line((122.6, 106), (131.6, 115))
    page.draw_line((122.6, 115), (131.6, 106))
    assert parts(read_drawn(page))[1] == [f"☐ {RENEWS}"]


@pytest.mark.parametrize(("lead_in", "last"), [("Region (Cross)", "☐ West"), ("Region", "☐ Other (please specify)")])
def test_the_options_of_a_blank_form(lead_in, last):
    assert typed(lead_in, "☐ North", "☐ South", last) == (lead_in, ["☐ North", "☐ South", last])
