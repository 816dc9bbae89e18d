from datetime import date, timedelta

import pytest

from lexdesk.search import SYNTAX
from tests.support.libraries import analysis_of, found, library_with
from tests.support.searchable import CONTRACTS


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("law:delaware", ["supply"]),
        ("Law: Delaware", ["supply"]),
        ("law:dela", ["supply"]),
        ("law:dela ", []),
        ("law:virginia", []),
        ('law:"west virginia"', ["licence"]),
        ("law:wales", ["services"]),
        ("-law:delaware", ["licence", "services"]),
        ("law:delaware OR law:england", ["supply", "services"]),
        ("party:acme", ["supply", "services"]),
        ("party:societe", ["supply"]),
        ("party:acme insurance", ["services"]),
        ("expires:<2028-01-01", ["supply"]),
        ("expires:<2027-03-31", []),
        ("expires:<=2027-03-31", ["supply"]),
        ("expires:2027", ["supply"]),
        ("expires:2027-04", []),
        ("expires:2026..2027-03", ["supply"]),
        ('expires:"31 March 2027"', ["supply"]),
        ("expires:>2027", ["services"]),
        ("expires:perpetual", ["services"]),
        ("renewal:12m", ["supply"]),
        ("renewal_term:P1Y", ["supply"]),
        ("notice:>=90d", ["supply"]),
        ('notice:>"90 days"', []),
        ("has:exclusivity", ["supply"]),
        ('has:"cap on liability"', ["supply"]),
        ("has:insur", ["services"]),
        ("-has:exclusivity", ["services"]),
        ("NOT has:cap_on_liability", ["licence", "services"]),
        ("has:exclusivity is:unsure", ["licence", "half read", "broken"]),
        ("is:unsure", ["half read", "broken"]),
        ("file:brok", ["broken"]),
    ],
)
def test_filters(names, query, expected):
    assert names(query) == expected


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("has:exclusiveness", "has:exclusivity"),
        ("expires:<soon", "expires:<2028-01-01"),
        ("expires:2027-13", "expires:<2028-01-01"),
        ("notice:long", "notice:>=90d"),
        ("law:", "Add a value"),
        ("audit_rights:annual", "has:audit_rights"),
    ],
)
def test_a_filter_that_makes_no_sense_finds_nothing_and_says_why(library, query, hint):
    result = library.search(query)
    assert result.contract_ids == []
    assert hint in result.hint


def test_what_is_left_out_is_counted(library):
    assert "3 unread or uncertain contracts" in library.search("-has:exclusivity").hint


def test_the_hit_of_a_field_is_its_evidence(library):
    [hit] = library.hits("law:delaware", 1)
    assert hit.snippet == "The laws of the State of Delaware govern this Agreement."


def test_what_a_person_entered_wins(tmp_path):
    with library_with(tmp_path, CONTRACTS) as library:
        library.mark_absent([1, 4], "exclusivity")
        library.confirm([2], "exclusivity")
        library.correct(1, "governing_law", ["Ohio"])
        library.set_note(3, "insurance", "Ask the broker")
        expected = {
            "has:exclusivity": [2],
            "-has:exclusivity": [1, 3, 4],
            "law:ohio": [1],
            "law:delaware": [],
            "verified:exclusivity": [1, 2, 4],
            "note:broker": [3],
        }
        assert {query: library.search(query).contract_ids for query in expected} == expected


def test_dates_from_today(tmp_path):
    def ending_in(days):
        end = (date.today() + timedelta(days)).isoformat()
        return analysis_of([f"It ends on {end}."], expiration_date=found(end, end))

    with library_with(tmp_path, {f"{days}.pdf": ending_in(days) for days in (-5, 60, 200)}) as library:
        assert library.search("expires:today..today+120d").contract_ids == [2]


@pytest.mark.parametrize("example", [example for example, _ in SYNTAX])
def test_the_examples_in_the_help_are_understood(library, example):
    assert not any(
        word in library.search(f"{example} ").hint for word in ("Write", "Name a field", "needs", "not a field")
    )
