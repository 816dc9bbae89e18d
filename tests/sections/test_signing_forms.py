"""Signature blocks whose labels make a form: in any order, on any side of their entries, for one party or several."""

from datetime import date

import pytest

from lexdesk.sections import outline
from tests.support.pages import LINES, new_page, read_drawn, write
from tests.support.scans import scan_of

SIGNED = {
    "Party": "Birch Foods Ltd",
    "Name": "Ann Lee",
    "Title": "Owner",
    "Signature": "/s/ A. L.",
    "Date": "3 March 2025",
}
BLANK = {"Party": "Orca Limited", "Name": "Bo Chan", "Title": "Director", "Signature": "", "Date": ""}
BOTH = [("Birch Foods Ltd", True, "Ann Lee", date(2025, 3, 3)), ("Orca Limited", False, "Bo Chan", None)]
ORDERS = pytest.mark.parametrize("labels", [("Name", "Title", "Signature", "Date"), ("Date", "Name", "Signature")])


def signing_page():
    return write(new_page(), [*LINES[:4], "IN WITNESS WHEREOF, the parties have signed this Agreement."])


def blocks(page):
    return [(one.party, one.is_signed, one.signer, one.date) for one in outline(read_drawn(page)).signatures]


def grid(rows, width, height):
    page = signing_page()
    for down, row in enumerate(rows):
        for across, text in enumerate(row):
            x, y = 50 + width * across, 200 + height * down
            page.draw_rect((x, y, x + width, y + height), width=0.7)
            page.insert_text((x + 5, y + height / 2 + 4), text)
    return page


@ORDERS
@pytest.mark.parametrize("is_scan", [False, True])
def test_a_grid_with_a_column_for_each_party(labels, is_scan):
    rows = [["", SIGNED["Party"], BLANK["Party"]], *([label, SIGNED[label], BLANK[label]] for label in labels)]
    page = grid(rows, 160, 30)
    assert blocks(scan_of(page) if is_scan else page) == BOTH


@ORDERS
def test_a_grid_with_a_row_for_each_party(labels):
    labels = ("Party", *labels)
    assert blocks(grid([labels, *([party[one] for one in labels] for party in (SIGNED, BLANK))], 100, 36)) == BOTH


@ORDERS
@pytest.mark.parametrize("drop", [-17, 12])
@pytest.mark.parametrize("is_across", [False, True])
def test_captions_over_or_under_the_lines(labels, drop, is_across):
    page = signing_page()
    for position, party in enumerate((SIGNED, BLANK)):
        left, top = (50, 210 + 110 * position) if is_across else (50 + 260 * position, 210)
        page.insert_text((left, top), party["Party"], fontname="hebo")
        for at, label in enumerate(labels):
            x, y = (left + 125 * at, top + 45) if is_across else (left, top + 45 + 42 * at)
            page.draw_line((x, y), (x + 110, y), width=0.7)
            page.insert_text((x + 2, y - 3), party[label])
            page.insert_text((x, y + drop), label, fontsize=8)
    assert blocks(page) == BOTH


def test_shaded_labels_are_not_taken_for_a_signature():
    rows = [
        ["", SIGNED["Party"], BLANK["Party"]],
        *([one, SIGNED[one], BLANK[one]] for one in ("Name", "Signature", "Date")),
    ]
    page = grid(rows, 160, 30)
    page.draw_rect((50, 200, 130, 320), color=None, fill=(0.8, 0.8, 0.8), overlay=False)
    assert blocks(page) == BOTH


def test_a_deed_names_the_party_and_the_signer_in_words_that_wrap():
    page = write(signing_page(), ["EXECUTED as a deed by Birch Foods", "Ltd acting by Ann Lee, a director"], y=210)
    write(page, ["SIGNED by Bo Chan for and on", "behalf of Orca Limited"], y=320)
    write(page, ["/s/ Ann Lee", "Director", "Date: 3 March 2025"], x=340, y=224)
    assert blocks(write(page, ["_" * 22, "Director"], x=340, y=334)) == BOTH


def test_a_value_typed_on_a_dotted_line_takes_its_place():
    page = write(signing_page(), ["Birch Foods Ltd", "", "By: /s/ Ann Lee", "Date: " + "." * 50], y=210)
    [place] = page.search_for("Date:")
    page.insert_text((place.x1 + 10, place.y1 - 5), "3 March 2025")
    assert blocks(page) == BOTH[:1]


def typed_at(*pieces):
    page = signing_page()
    for x, y, text in pieces:
        page.insert_text((x, y), text, fontsize=9)
    return page


def test_an_exhibit_under_an_empty_block_is_no_signer():
    block = ("By: ______________________", "Name:", "Title:")
    pieces = [(x, 230 + 14 * at, text) for x in (50, 300) for at, text in enumerate(block)]
    page = typed_at((50, 210, "Birch Foods Ltd"), (300, 210, "Orca Limited"), *pieces, (230, 290, "Exhibit A"))
    assert blocks(page) == [("Birch Foods Ltd", False, "", None), ("Orca Limited", False, "", None)]


def test_a_date_to_the_left_of_the_usual_block():
    pieces = []
    for y, party in ((200, SIGNED), (290, BLANK)):
        pieces += [(217, y, party["Party"]), (50, y + 13, "Date: " + "_" * 23), (196, y + 13, "By: " + "_" * 28)]
        pieces += [(217, y + 26, f"Name: {party['Name']}"), (217, y + 39, "Title: President")]
    assert blocks(typed_at(*pieces)) == [("Birch Foods Ltd", False, "Ann Lee", None), BOTH[1]]


@pytest.mark.parametrize("mark", ["/s/", "\\s\\"])
def test_a_title_left_over_from_the_page_before_is_not_the_next_partys(mark):
    lines = ["Title: President"]
    for party in (SIGNED, BLANK):
        lines += [party["Party"], f"By: {mark} {party['Name']}", f"Name: {party['Name']}", "Title: President"]
    page = typed_at(*((94, 200 + 15 * at, text) for at, text in enumerate(lines)))
    assert blocks(page) == [("Birch Foods Ltd", True, "Ann Lee", None), ("Orca Limited", True, "Bo Chan", None)]


def test_a_name_line_that_is_signed_too_under_a_heading_that_overhangs():
    page = typed_at((50, 200, "BIRCH FOODS AND BEVERAGES OF OHIO, INC."))
    for x, name in ((50, "Ann Lee"), (240, "Bo Chan")):
        entries = {"(Name)": f"/s/ {name}", "(Title)": "President", "(Signature)": f"/s/ {name}"}
        for at, (label, entry) in enumerate(entries.items()):
            page.insert_text((x + 4, 230 + 36 * at), entry, fontsize=9)
            page.draw_line((x, 232 + 36 * at), (x + 150, 232 + 36 * at), width=0.7)
            page.insert_text((x, 240 + 36 * at), label, fontsize=9)
    assert [(is_signed, signer) for _, is_signed, signer, _ in blocks(page)] == [(True, "Ann Lee"), (True, "Bo Chan")]


def test_pen_strokes_through_a_partys_name_make_no_table():
    page = typed_at((300, 230, "BIRCH SAFETY SUPPLY, INC."), (300, 260, "By: /s/ Ann Lee"))
    for start, end in (((330, 215), (405, 215)), ((330, 240), (405, 240)), ((367, 215), (367, 240))):
        page.draw_line(start, end)
    assert blocks(page) == [("BIRCH SAFETY SUPPLY, INC.", True, "Ann Lee", None)]


def test_a_town_is_no_signer():
    lines = ("Birch Foods Ltd", "Suite 400", "King of Prussia, PA 19406", "By: " + "_" * 28)
    page = typed_at(*((50, 200 + 15 * at, text) for at, text in enumerate(lines)))
    assert blocks(page) == [("Birch Foods Ltd", False, "", None)]
