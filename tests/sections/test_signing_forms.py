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
