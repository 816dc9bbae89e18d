"""Where signature blocks put the party, the signer and the date."""

from dataclasses import replace
from datetime import date

import pytest

from lexdesk.core.document import Box, Mark, MarkKind
from lexdesk.sections import outline
from lexdesk.sections.signatures.page_phrases import page_layout
from tests.support.pages import LINES, new_page, read_drawn, write
from tests.support.scans import scan_of, slip

BLANK = "_" * 22
DAY = date(2025, 3, 3)
BIRCH = ("Birch Foods Ltd", True, "Ann Lee", DAY)


def blocks(*columns):
    """Each column is its left edge and its lines, from the same top."""
    page = write(new_page(), [*LINES[:4], "IN WITNESS WHEREOF, the parties have signed this Agreement."])
    for x, lines in columns:
        write(page, lines, x=x, y=210)
    return [(one.party, one.is_signed, one.signer, one.date) for one in outline(read_drawn(page)).signatures]


@pytest.mark.parametrize(
    "name",
    [
        "Name and title: Ann Lee / Director",
        "Name of authorised signatory: Ann Lee",
        "Name (block capitals): Ann Lee",
        "Printed name: Ann Lee",
        "Represented by: Ann Lee",
        "Signatory: Ann Lee",
    ],
)
def test_labels_of_the_signers_name(name):
    assert blocks((72, ["Birch Foods Ltd", "", "Signature: /s/ A. L.", name, "Date: 3 March 2025"])) == [BIRCH]


@pytest.mark.parametrize("dated", [["", "", "Dated: 3 March 2025"], ["Dated: 3 March 2025"]])
def test_the_date_may_stand_to_the_left(dated):
    assert blocks((72, dated), (310, ["Birch Foods Ltd", "", "By: /s/ Ann Lee"])) == [BIRCH]


def test_the_date_may_stand_beside_the_party():
    assert blocks((72, ["Birch Foods Ltd", "", "", "By: /s/ Ann Lee"]), (380, ["Date: 3 March 2025"])) == [BIRCH]


def test_the_date_may_stand_beside_the_caption():
    signing = ["Birch Foods Ltd", "", "/s/ Ann Lee", "Signature"]
    assert blocks((72, signing), (380, ["", "", "", "Date: 3 March 2025"])) == [BIRCH]


def test_the_date_may_follow_the_partys_name():
    assert blocks((72, ["Signed for Birch Foods Ltd on 3 March 2025", "", "", "By: /s/ Ann Lee"])) == [BIRCH]


def test_an_official_form_has_its_captions_over_the_entries():
    signing = ["Birch Foods Ltd", "Printed name", "Ann Lee", "Signature", "", ""]
    assert blocks((72, [*signing[:-1], "/s/ A. L."]), (330, ["", "", "", "Date", "", "3 March 2025"])) == [BIRCH]
    assert blocks((72, signing), (330, ["", "", "", "Date"])) == [("Birch Foods Ltd", False, "Ann Lee", None)]


def test_one_column_of_labels_may_serve_both_parties():
    found = blocks(
        (72, ["", "", "Signature:", "", "Name:", "", "Job title:"]),
        (170, ["Birch Foods Ltd", "", BLANK, "", BLANK, "", BLANK]),
        (370, ["Orca Limited", "", BLANK, "", BLANK, "", BLANK]),
        (172, ["", "", "/s/ Ann Lee"]),
    )
    assert [one[:2] for one in found] == [("Birch Foods Ltd", True), ("Orca Limited", False)]


def test_bare_space_is_a_place_to_sign_where_the_other_party_has_signed_by_the_same_words():
    words = ["SIGNED for and on behalf of", "Birch Foods Ltd", *[""] * 7, "SIGNED for and on behalf of", "Orca Limited"]
    found = blocks((72, words), (330, ["", "/s/ Ann Lee"]))
    assert [one[:2] for one in found] == [("Birch Foods Ltd", True), ("Orca Limited", False)]


def test_a_signature_may_stand_low_in_a_tall_row():
    page = write(new_page(), ["Birch Foods Ltd", "Signature", "", "", "Print name"], y=210)
    for x in range(160, 240, 20):
        page.draw_bezier((x, 256), (x + 34, 224), (x - 12, 224), (x + 20, 256), width=1.1)
    write(page, ["do/7"], x=160, y=252)  # as OCR may read the ink
    assert [(one.party, one.is_signed) for one in outline(read_drawn(page)).signatures] == [BIRCH[:2]]


def test_a_shaded_row_of_a_grid_is_no_ink():
    page = write(write(new_page(), ["Birch Foods Ltd"], x=166, y=105), ["Signature", "", "", "Name"], y=126)
    page.draw_rect((66, 90, 400, 112), fill=(0.85, 0.85, 0.85), overlay=False)
    for top, foot in ((90, 112), (112, 156), (156, 178)):
        page.draw_rect((66, top, 160, foot), width=0.6)
        page.draw_rect((160, top, 400, foot), width=0.6)
    assert [kind for kind, _ in read_drawn(page).marks if kind is MarkKind.INK] == []


def test_the_tops_of_scanned_letters_are_no_line_to_sign_on():
    document = read_drawn(scan_of(slip(["Birch Foods Ltd"])))
    box = document.lines[0].box
    rules = (Mark(MarkKind.RULE, Box(1, box.x0, y, box.x1, y)) for y in (box.y1 - 8, box.y1 + 30))
    layout = page_layout(replace(document, marks=tuple(rules)), 1, [], 0)
    assert [line.y > box.y1 for line in layout.lines] == [True]
