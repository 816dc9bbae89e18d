from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdesk.core.durations import Duration, find_durations, parse_duration

seeded = settings(max_examples=200, deadline=None, derandomize=True, database=None)
DURATIONS = st.builds(Duration, st.integers(1, 999), st.sampled_from("YMWD"))
PIECES = [
    "one",
    "twenty",
    "hundred",
    "and",
    "a",
    "half",
    "1",
    "0",
    "90",
    ".5",
    "½",
    "year",
    "months",
    "day",
    "business",
]
PIECES += [" ", " ", "-", "(", ")", "[", "]", "*", "__", ",", "\n", "İ", "٣", "ſ"]


def readings(text):
    return [[length.iso for length in mention.readings] for mention in find_durations(text)]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("ninety (90) days", ["P90D"]),
        ("90 (ninety) calendar days", ["P90D"]),
        ("One Hundred and Eighty Days", ["P180D"]),
        ("a one-year term", ["P1Y"]),
        ("three (3) one (1) year terms", ["P1Y"]),
        ("twenty one-year terms", ["P1Y"]),
        ("twenty-one years", ["P21Y"]),
        ("one (I) year", ["P1Y"]),
        ("an additional month", ["P1M"]),
        ("two years and six months", ["P30M"]),
        ("two and a half years", ["P30M"]),
        ("1.5 years", ["P18M"]),
        ("six weeks", ["P6W"]),
        ("sixty (90) days", ["P60D", "P90D"]),
        ("[***] days", []),
        ("____ (__) months", []),
    ],
)
def test_every_usual_spelling(text, values):
    assert readings(f"for {text} only") == [values]


@pytest.mark.parametrize(
    "text", ["$1,500 monthly", "the 4th day of May", "someone yearns", "the 2023 fiscal year", "Section 3.2.10 Days"]
)
def test_what_is_no_length_of_time(text):
    assert readings(text) == []


def test_business_days_are_marked_and_refused_when_typed():
    assert [one.in_business_days for one in find_durations("ten Business Days or ten days")] == [True, False]
    with pytest.raises(ValueError, match="calendar days"):
        parse_duration("ten business days")


@pytest.mark.parametrize(
    ("first", "length", "last"),
    [("2021-04-01", "P1Y", "2022-03-31"), ("2023-01-31", "P1M", "2023-02-28"), ("2020-02-29", "P1Y", "2021-02-28")],
)
def test_a_period_ends_on_the_eve_of_its_anniversary(first, length, last):
    assert Duration.from_iso(length).last_day_from(date.fromisoformat(first)).isoformat() == last


@seeded
@given(DURATIONS)
def test_any_duration_is_read_back(length):
    assert Duration.from_words(str(length)) == Duration.from_iso(parse_duration(length.iso)) == length


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_jumble_gives_mentions_in_order(text):
    edges = [edge for mention in find_durations(text) for edge in (mention.start, mention.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])


@pytest.mark.parametrize("piece", ["_", " ", "1", "(", "one ", "one hundred and ", "[*] ", "calendar ", "-", "*"])
def test_a_long_run_of_one_piece_is_read_to_its_end(piece):
    assert readings(piece * 2000 + " ; 90 days")[-1] == ["P90D"]
