import pymupdf
import pytest

from tests.support.pages import TEXT, read_drawn
from tests.support.scans import scan_of, slip

CLAUSE = ["The law of Texas shall govern", "this contract and every order", "that is placed under it."]
STARTS = {90: ((370, 300), (14, 0)), 270: ((400, 100), (-14, 0)), 180: ((300, 310), (0, -14))}


def with_clause(turn):
    page, ((x, y), (across, down)) = slip(), STARTS[turn]
    for index, line in enumerate(CLAUSE):
        page.insert_text((x + index * across, y + index * down), line, rotate=turn)
    return page


@pytest.mark.parametrize("is_scan", [False, True])
@pytest.mark.parametrize("turn", STARTS)
def test_a_turned_clause_is_read_whole_and_in_its_place(turn, is_scan):
    page = with_clause(turn)
    document = read_drawn(scan_of(page) if is_scan else page)
    assert document.text == "\n".join([TEXT, *CLAUSE])
    assert not document.is_partly_read
    box, drawn = pymupdf.Rect(document.lines[-1].box[1:]), page.search_for(CLAUSE[-1])[0]
    assert abs(box.tl - drawn.tl) + abs(box.br - drawn.br) < 16


def test_a_blacked_out_word_of_a_turned_clause_is_left_out():
    page = with_clause(90)
    page.draw_rect(page.search_for("Texas")[0], fill=(0, 0, 0))
    assert "The law of [redacted] shall govern" in read_drawn(page).text


def test_a_stamp_up_the_margin_of_a_scan_is_left_out():
    page = slip()
    page.insert_text((30, 300), "Received Legal Department 2024", rotate=90)
    assert read_drawn(scan_of(page)).text == TEXT


def test_turned_print_that_cannot_be_read_makes_the_contract_partly_read():
    page = slip()
    for index in range(5):
        page.insert_text((360 + 14 * index, 310), "abgdez hqikl mnxpr stufc ywabg dezhq", fontname="symb", rotate=90)
    assert read_drawn(scan_of(page)).is_partly_read
