"""Wordings that gave a wrong answer or none."""

import pytest

from lexdesk.core.answer import Status
from tests.support.values import with_clauses


@pytest.mark.parametrize(
    ("field_id", "clause", "values"),
    [
        ("governing_law", "Indiana law governs it.", ["Indiana"]),
        ("expiration_date", "The arrangement is in force from 16 January 2025 to 15 January 2026.", ["2026-01-15"]),
        ("expiration_date", "This Agreement is valid for two years w.e.f. 1st July 2022.", ["2024-06-30"]),
        (
            "convenience_notice",
            "Customer may exit this Agreement for convenience by serving 120 days' notice.",
            ["P120D"],
        ),
        ("change_of_control", "Supplier needs Customer's approval for any change in the majority shareholding.", []),
    ],
)
def test_unusual_wording_is_found(field_id, clause, values):
    answer = with_clauses(clause)[field_id]
    assert (answer.status, list(answer.values)) == (Status.FOUND, values)


@pytest.mark.parametrize(
    ("field_id", "clause"),
    [
        ("auto_renewal", "Nothing herein causes this Agreement to renew automatically."),
        ("exclusivity", "This Agreement does not create an exclusive arrangement."),
    ],
)
def test_a_denial_is_not_the_clause(field_id, clause):
    assert with_clauses(clause)[field_id].status is not Status.FOUND


def test_a_term_from_an_undated_event_has_no_end_date():
    answer = with_clauses("This Agreement runs for 36 months once the Equipment has been installed.")["expiration_date"]
    assert (answer.values, answer.details["term_length"]) == ((), "36 months")


def test_a_may_about_prices_does_not_make_renewal_optional():
    clause = "This Agreement will renew for successive one-year terms at the prices that Supplier may then publish."
    assert with_clauses(clause)["renewal_term"].details["renewal"] == "automatic"
