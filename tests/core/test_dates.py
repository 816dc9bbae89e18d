from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdesk.core.dates import find_dates, parse_date, spell_date

seeded = settings(max_examples=200, deadline=None, derandomize=True, database=None)
PIECES = ["1", "12", "31", "20", "2021", "19", "March", "Mar.", "day", "of", "th", "first", "twenty", "two thousand"]
PIECES += [" ", ",", ".", "/", "-", "_", "___", "[", "]", "*", "\n", "İ", "٣", "ſ", "年"]


def readings(text):
    return [[day.isoformat() for day in mention.readings] for mention in find_dates(text)]


@pytest.mark.parametrize(
    "text",
    [
        "March 21, 2021",
        "MARCH 21,2021",
        "Mar. 21st, 2021",
        "March the 21st 2021",
        "21 March 2021",
        "21st of March, 2021",
        "this 21 st day of March, A.D. 2021",
        "the 21” day of March, 2021",
        "the twenty-first day of March in the year two thousand and twenty-one",
        "__21st__ day of __March__, 20_21_",
        "March\n21,\xa02021",
        "21-Mar-21",
        "21MAR2021",
        "2021-03-21",
        "2021年3月21日",
        "3/21/2021",
        "21/03/21",
        "21.3.2021",
    ],
)
def test_every_usual_spelling(text):
    assert readings(f"dated {text} at Leeds") == [["2021-03-21"]]


def test_a_date_may_have_lost_the_space_before_it():
    assert readings("as of1 August 2019") == [["2019-08-01"]]


def test_figures_that_can_be_read_two_ways_give_the_month_first_one_first():
    assert readings("3/4/2021 or 4/4/2021") == [["2021-03-04", "2021-04-03"], ["2021-04-04"]]


@pytest.mark.parametrize(
    "text",
    ["March 2021", "March __, 2021", "___ day of ______, 20__", "[*], 2021", "[Insert Date]", "February 30, 2021"],
)
def test_nothing_missing_is_supplied(text):
    assert readings(text) == [[]]


@pytest.mark.parametrize("text", ["Section 12.3", "Section 12.3.10", "555-12-2021-7", "it may 20 times", "13/13/2021"])
def test_what_is_no_date(text):
    assert not any(readings(text))


@pytest.mark.parametrize(
    ("typed", "complaint"), [("3/4/2021", "4 March 2021 or 3 April 2021"), ("March 2021", "not a whole date")]
)
def test_a_typed_date_must_be_whole_and_plain(typed, complaint):
    with pytest.raises(ValueError, match=complaint):
        parse_date(typed)


@seeded
@given(st.dates(date(1900, 1, 1), date(2099, 12, 31)))
def test_any_day_is_read_back(day):
    assert {parse_date(text) for text in (spell_date(day), day.isoformat(), f"{day:%B %d, %Y}")} == {day.isoformat()}


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_jumble_gives_mentions_in_order(text):
    edges = [edge for mention in find_dates(text) for edge in (mention.start, mention.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])


@pytest.mark.parametrize("piece", ["_", " ", "1", "[", "1/", "March ", "_ ", "twenty-", "day of ", ".", "[*] ", "*"])
def test_a_long_run_of_one_piece_is_read_to_its_end(piece):
    assert readings(piece * 2000 + " ; 21 March 2021")[-1] == ["2021-03-21"]
