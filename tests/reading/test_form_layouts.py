"""Order forms without a plain grid: labels over values, bare price lists, dark cells and choices without boxes."""

import pymupdf
import pytest

from lexdesk.core.outline import SectionKind
from lexdesk.sections import outline
from tests.reading.test_tables import PRICES, small_page, table, values
from tests.support.pages import LINES, read_drawn, write
from tests.support.scans import scan_of

FACTS = [("Customer", "Birch Lane Foods"), ("Start date", "1 March 2025"), ("Venue", "Ontario"), ("Notice", "60 days")]
PLANS = ("Monthly billing", "Quarterly billing", "Annual billing")
BOTH = pytest.mark.parametrize("is_scan", [False, True])


def read_page(page, is_scan):
    return read_drawn(scan_of(page) if is_scan else page)


def captioned(columns, *, drop=14, box=None):
    page = small_page()
    for at, (label, value) in enumerate(FACTS):
        x, y = 60 + 200 * (at % columns), 80 + 46 * (at // columns)
        page.insert_text((x, y), label, fontname="hebo", fontsize=8.5)
        page.insert_text((x, y + drop), value, fontsize=11)
        if box:
            page.draw_rect((x - 4, y + box, x + 180, y + drop + 5), width=0.7)
    return page


@BOTH
@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize(("drop", "box"), [(14, None), (18, 5), (14, -11), (-13, None)])
def test_a_label_may_stand_over_its_value_or_under_it(columns, drop, box, is_scan):
    assert values(read_page(captioned(columns, drop=drop, box=box), is_scan)) == FACTS


def test_headings_over_their_sentences_are_no_form():
    page = small_page()
    for at, heading in enumerate(("Term", "Payment", "Notice")):
        page.insert_text((60, 60 + 50 * at), heading, fontname="hebo")
        page.insert_text((60, 75 + 50 * at), "The parties shall agree on this in writing.")
    assert values(read_drawn(page)) == []


def test_boxes_to_fill_in_take_the_labels_outside_them():
    page = small_page()
    for at, (label, value) in enumerate(FACTS):
        x, y = 30 + 240 * (at % 2), 80 + 30 * (at // 2)
        page.insert_text((x, y), f"{label}:")
        page.insert_text((x + 84, y), value)
        page.draw_rect((x + 80, y - 13, x + 220, y + 6), width=0.7)
    assert values(read_drawn(page)) == FACTS


@BOTH
def test_a_bare_price_list_of_two_columns_keeps_its_headings(is_scan):
    rows = [["Equipment", "Fee"], ["Floor scrubber", "$1,200"], ["Night patrol", "$3,500"]]
    page = table(small_page(), rows, [60, 300, 420], bold=lambda *_: False, rules=None)
    assert ("Night patrol, Fee", "$3,500") in values(read_page(page, is_scan))


def test_an_item_is_named_by_its_description_and_not_its_code():
    rows = [["SKU", *PRICES[0]], ["AB-140", *PRICES[1]], ["AB-240", *PRICES[2]]]
    page = table(small_page(), rows, [30, 110, 270, 370, 490], bold=lambda row, _: row == 0, rules=None)
    assert ("Support, Annual fee", "$3,500") in values(read_drawn(page))


def test_a_price_list_close_under_labels_and_values_is_a_table_of_its_own():
    page = table(small_page(), [list(pair) for pair in FACTS], [60, 200, 420], rules=None, top=30)
    found = values(
        read_drawn(table(page, PRICES, [60, 200, 320, 420], bold=lambda row, _: row == 0, rules=None, top=130))
    )
    assert found[:4] == FACTS
    assert ("Support, Annual fee", "$3,500") in found


@pytest.mark.parametrize("ground", [(0, 0, 0), (0.2, 0.4, 0.7)])
def test_a_scanned_column_of_dark_labels_is_read(ground):
    page = write(small_page(), LINES[:2], x=40, y=40)
    for at, (label, value) in enumerate(FACTS):
        top = 90 + 28 * at
        page.draw_rect((60, top, 220, top + 28), fill=ground)
        page.draw_rect((220, top, 440, top + 28), width=0.7)
        page.insert_text((68, top + 18), label, fontname="hebo", color=(1, 1, 1))
        page.insert_text((228, top + 18), value)
    assert values(read_page(page, True)) == FACTS


def test_scanned_leaders_leave_no_marks_on_labels_or_values():
    page = small_page()
    for at, (label, value) in enumerate(FACTS):
        dots = int((200 - pymupdf.get_text_length(label)) / pymupdf.get_text_length(" ."))
        page.insert_text((60, 80 + 22 * at), label + " ." * dots)
        page.insert_text((266, 80 + 22 * at), value)
    assert values(read_page(page, True)) == FACTS


def set_aside(document):
    own = (one for one in outline(document).sections if one.kind is SectionKind.UNTICKED)
    return [plan for one in own for plan in PLANS if plan in document.text_of(one.spans)]


@BOTH
def test_round_buttons_are_tick_boxes(is_scan):
    page = write(small_page(), LINES[:2], x=40, y=40)
    for at, plan in enumerate(PLANS):
        page.draw_circle((66, 106 + 20 * at), 5, width=0.8)
        page.insert_text((80, 110 + 20 * at), plan)
    page.draw_circle((66, 126), 2.4, fill=(0, 0, 0))
    assert set_aside(read_page(page, is_scan)) == [PLANS[0], PLANS[2]]


@pytest.mark.parametrize(("indent", "unchosen"), [(0, list(PLANS[1:])), (20, [])])
def test_typed_buttons_are_tick_boxes_unless_they_are_two_levels_of_bullets(indent, unchosen):
    page = small_page()
    for at, plan in enumerate(PLANS):
        place = (60 + indent * bool(at), 110 + 20 * at)
        page.insert_text(place, "○" if at else "●", fontname="china-s")
        page.insert_text((place[0] + 18, place[1]), plan)
    assert set_aside(read_drawn(page)) == unchosen


@BOTH
@pytest.mark.parametrize(
    ("question", "unchosen"), [("Plan (circle one):", [PLANS[0], PLANS[2]]), ("Plans on offer:", [])]
)
def test_a_circled_option_is_chosen_if_the_page_asks_for_that(question, unchosen, is_scan):
    page = write(small_page(), LINES[:2], x=40, y=40)
    for x, text in zip((30, 140, 250, 370), (question, *PLANS), strict=True):
        page.insert_text((x, 120), text)
    page.draw_oval((238, 103, 338, 129), width=1)
    assert set_aside(read_page(page, is_scan)) == unchosen
