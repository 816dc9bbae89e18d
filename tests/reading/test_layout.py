import pytest

from tests.support.pages import (
    LEADING,
    LINES,
    TEXT,
    TOP,
    new_page,
    read_drawn,
    write,
)


def test_a_hanging_number_and_its_text_are_one_line():
    page = write(new_page(), ["Fees are due monthly", "in advance."], x=120)
    assert read_drawn(write(page, ["1.1"])).text == "1.1 Fees are due monthly\nin advance."


@pytest.mark.parametrize("left_lines", [5, 7])
@pytest.mark.parametrize("drop", [0, 6])
def test_two_columns_are_read_one_after_the_other(left_lines, drop):
    page = write(new_page(), LINES[left_lines:], x=320, y=TOP + drop, fontsize=10)
    write(page, LINES[:left_lines], x=50, fontsize=10)
    write(page, ["SOFTWARE LICENCE AGREEMENT"], x=210, y=75)
    write(page, ["Confidential"], x=50, y=750)
    write(page, ["Page 1"], x=520, y=750)
    assert read_drawn(page).text == f"SOFTWARE LICENCE AGREEMENT\n{TEXT}\nConfidential Page 1"


def test_three_columns():
    page = new_page()
    for x in (30, 220, 410):
        write(page, LINES, x=x, fontsize=7)
    assert read_drawn(page).text == "\n".join([TEXT] * 3)


def test_labels_stay_beside_their_values():
    rows = [
        ("Customer", "Birch Lane Foods Ltd"),
        ("Start date", "1 March 2025"),
        ("Term", "two years"),
        ("Notice", "ninety days in writing"),
        ("Law", "the laws of Ontario"),
    ]
    page = write(new_page(), [label for label, _ in rows])
    write(page, [value for _, value in rows], x=320)
    assert read_drawn(page).text.splitlines() == [" ".join(row) for row in rows]


def test_signature_blocks_are_not_taken_for_columns():
    left = ["BIRCH LANE FOODS LTD", "By: /s/ Ann Lee", "Name: Ann Lee", "Title: Director", "Date: 1 March 2025"]
    right = ["ORCA SYSTEMS INC.", "By: /s/ Bo Chan", "Name: Bo Chan", "Title: President", "Date: 3 March 2025"]
    document = read_drawn(write(write(new_page(), left), right, x=320))
    assert document.text.splitlines() == [f"{one} {other}" for one, other in zip(left, right, strict=True)]


@pytest.mark.parametrize("label_drop", [0, LEADING])
def test_a_label_that_wraps_stays_out_of_its_passage(label_drop):
    page, label = new_page(), ["Length of", "the contract"]
    for top in (TOP, TOP + 4 * LEADING):
        write(write(page, label, y=top + label_drop), LINES[:4], x=200, y=top)
    assert read_drawn(page).text.splitlines() == [*label, *LINES[:4]] * 2


@pytest.mark.parametrize("step", [1, 5])
def test_line_numbers_are_left_out(step):
    page = write(new_page(), LINES * 3)
    write(page, ["" if number % step else f"{number:>2}" for number in range(1, 31)], x=40)
    last_page = write(write(new_page(page.parent), ["The end."]), ["35"], x=40)
    assert read_drawn(last_page).text == "\n".join([*LINES * 3, "The end."])


def test_bare_clause_and_item_numbers_are_kept():
    items = [f"Spare part of type {letter}" for letter in "ABCDEFGHIJ"]
    page = write(write(new_page(), items), [str(number) for number in range(1, 11)], x=40)
    assert read_drawn(page).text.splitlines() == [f"{number} {item}" for number, item in enumerate(items, 1)]


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["upon termi-", "nation of it"], "upon termination of it"),
        (["UPON TERMI-", "NATION"], "UPON TERMINATION"),
        (["a non-", "exclusive right"], "a non-exclusive right"),
        (["a royalty-", "free right"], "a royalty-free right"),
        (["within twenty-", "four months"], "within twenty-four months"),
        (["the day-to-", "day work"], "the day-to-day work"),
        (["any Third-", "Party Claim"], "any Third-Party Claim"),
        (["made by Zorbal-", "tix Limited"], "made by Zorbaltix Limited"),
        (["all pre-", "and post-closing costs"], "all pre-\nand post-closing costs"),
        (["a sub-licence or sub-", "licence fee"], "a sub-licence or sub-licence fee"),
        (["a nonexclusive or non-", "exclusive right"], "a nonexclusive or nonexclusive right"),
        (["for the years 2024-", "2026"], "for the years 2024-2026"),
    ],
)
def test_hyphens_at_the_end_of_a_line(lines, text):
    document = read_drawn(write(new_page(), lines))
    assert document.text == text
    assert len(document.lines) == 2


@pytest.mark.parametrize(("head", "tail", "word"), [("termi-", "nation", "termination"), ("non-", "stop", "non-stop")])
def test_a_word_broken_by_the_end_of_a_page_is_whole(head, tail, word):
    page = write(write(new_page(), [f"after {head}"], y=700), ["-1-"], x=300, y=750)
    last = write(write(new_page(page.parent), ["Confidential"], y=40), [f"{tail} of work"])
    assert read_drawn(last).text == f"after {word}\n-1-\nConfidential\nof work"
