import pytest

from lexdesk.core.answer import Status
from lexdesk.core.display import count_of, format_value, sort_key, summary
from lexdesk.core.fields import FIELDS_BY_ID
from lexdesk.core.records import Cell

DATE, LENGTH, TITLE, FLAG = map(FIELDS_BY_ID.get, ("expiration_date", "renewal_term", "document_name", "insurance"))


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        (DATE, "2027-03-01", "1 Mar 2027"),
        (DATE, "perpetual", "Perpetual"),
        (LENGTH, "P90D", "90 days"),
        (LENGTH, "P1Y", "1 year"),
        (TITLE, "P90D", "P90D"),
        (TITLE, "2027-03-01", "2027-03-01"),
    ],
)
def test_values_read_as_people_write_them(field, value, words):
    assert format_value(field, value) == words


def test_a_clause_with_no_value_is_not_a_bare_yes():
    assert summary(FLAG, Status.FOUND, ()) == "Yes"
    assert summary(DATE, Status.FOUND, ()) == "See clause"
    assert summary(FLAG, Status.UNKNOWN, ()) == "Unread"


def test_lengths_sort_by_how_long_they_are():
    cells = [Cell(Status.FOUND, (value,)) for value in ("P2W", "P90D", "P6M", "P1Y", "perpetual")]
    cells += [Cell(Status.FOUND), Cell(Status.POSSIBLE), Cell(Status.UNKNOWN), Cell(Status.NOT_FOUND)]
    backwards = cells[::-1]
    assert sorted(backwards, key=lambda cell: sort_key(LENGTH, cell)) == cells


def test_counts_agree_with_their_nouns():
    assert [count_of(number, "file") for number in (0, 1, 1200)] == ["0 files", "1 file", "1,200 files"]
