from dataclasses import replace
from datetime import date
from decimal import Decimal

import msgspec
import pytest

from lexdesk.core.answer import Answer, Status
from lexdesk.core.durations import Duration
from lexdesk.core.facts import (
    Anchor,
    DayOfYear,
    Fact,
    Notice,
    Parties,
    Party,
    RenewalKind,
    RenewalTerm,
    Right,
    Start,
    Sum,
    Term,
)
from lexdesk.derivation import derive, rederive

MARCH_4, APRIL_3 = date(2021, 3, 4), date(2021, 4, 3)
YEAR, THREE_YEARS = Duration(1, "Y"), Duration(3, "Y")
ON_MARCH_4 = Start(Anchor.STATED_DAY, (MARCH_4,))


def derived(**facts):
    return derive({field: Answer(Status.FOUND, fact=fact) for field, fact in facts.items()})


@pytest.mark.parametrize(
    ("term", "values"),
    [
        (Term(lengths=(THREE_YEARS,)), ("2024-03-03",)),
        (Term(lengths=(THREE_YEARS,), counts_first_day=False), ("2024-03-04",)),
        (Term(lengths=(THREE_YEARS,), to_end_of="year"), ("2024-12-31",)),
        (Term(to_end_of="year"), ("2021-12-31",)),
        (Term(Start(after=Duration(30, "D")), (YEAR,)), ("2022-04-02",)),
        (Term(Start(on_first_of_next_month=True), (YEAR,)), ("2022-03-31",)),
        (Term(Start(Anchor.LAST_SIGNATURE, (APRIL_3,)), (YEAR,)), ("2022-04-02",)),
        (Term(lengths=(THREE_YEARS,), ends=(date(2023, 12, 31),)), ("2023-12-31",)),
        (Term(lengths=(YEAR,), ends=(date(2030, 1, 1),), is_at_the_latest=True), ("2022-03-03",)),
        (Term(is_endless=True), ("perpetual",)),
        (Term(Start(Anchor.EVENT, event="go-live"), (YEAR,)), ()),
        (Term(lengths=(Duration(9999, "Y"),)), ()),
    ],
)
def test_the_end_follows_from_the_term(term, values):
    end = derived(effective_date=ON_MARCH_4, expiration_date=term)["expiration_date"]
    assert (end.status, end.values) == (Status.FOUND, values)
    assert ("missing" in end.details) == (not values)


def test_each_step_from_the_agreement_date_is_shown():
    answers = derived(
        agreement_date=ON_MARCH_4, effective_date=Start(Anchor.LAST_SIGNATURE), expiration_date=Term(lengths=(YEAR,))
    )
    assert answers["expiration_date"].details == {
        "term_start": "2021-03-04",
        "term_length": "1 year",
        "arithmetic": "date of the contract = 4 March 2021; Effective Date = 4 March 2021;"
        " 4 March 2021 + 1 year, counting the first day = 3 March 2022",
    }
    assert rederive(answers) == answers


def test_a_length_that_the_stated_end_does_not_bear_out_shows_both():
    term = Term(lengths=(YEAR,), ends=(date(2024, 3, 3),))
    end = derived(effective_date=ON_MARCH_4, expiration_date=term)["expiration_date"]
    assert (end.status, end.values) == (Status.POSSIBLE, ("2022-03-03", "2024-03-03"))


def test_a_doubt_about_the_start_passes_to_the_end_and_goes_with_it():
    answers = derived(
        effective_date=Start(Anchor.STATED_DAY, (MARCH_4, APRIL_3)), expiration_date=Term(lengths=(YEAR,))
    )
    assert answers["expiration_date"].status is Status.POSSIBLE
    end = rederive(answers | {"effective_date": Answer(Status.FOUND, fact=ON_MARCH_4)})["expiration_date"]
    assert (end.status, end.values, end.details.get("doubt")) == (Status.FOUND, ("2022-03-03",), None)


def test_a_doubt_about_the_clause_stays():
    answers = derived(effective_date=ON_MARCH_4, expiration_date=Term(lengths=(YEAR,)))
    answers["expiration_date"] = replace(answers["expiration_date"], status=Status.POSSIBLE)
    assert rederive(answers)["expiration_date"].status is Status.POSSIBLE


def test_a_term_that_states_the_effective_date_again_moves_with_it():
    answers = derived(effective_date=ON_MARCH_4, expiration_date=Term(ON_MARCH_4, (YEAR,)))
    answers["effective_date"] = Answer(Status.FOUND, fact=Start(Anchor.STATED_DAY, (APRIL_3,)))
    assert rederive(answers)["expiration_date"].values == ("2022-04-02",)


def test_other_facts_give_the_documented_values_and_details():
    facts = {
        "parties": Parties((Party("Alder Mills, Inc.", ("Supplier",)), Party("Birch Ltd"))),
        "expiration_date": Term(lengths=(YEAR,)),
        "renewal_term": RenewalTerm(
            RenewalKind.OPTIONAL,
            is_as_long_as_term=True,
            limit=THREE_YEARS,
            limit_includes_term=True,
            holder=Right(("Alder Mills, Inc.",)),
        ),
        "notice": Notice((Duration(10, "D"),), True, Duration(60, "D"), DayOfYear(10, 1)),
        "fees": Sum("USD", Decimal("2000.00"), 12),
    }
    answers = derived(**facts)
    assert answers["parties"].details == {"defined_names": "Alder Mills, Inc. (“Supplier”)"}
    assert answers["renewal_term"].values == ("P1Y",)
    assert answers["renewal_term"].details.items() >= {"times": "2", "holder": "Supplier", "limit": "3 years"}.items()
    assert answers["notice"].details == {
        "counted_in": "business days",
        "window_opens": "60 days",
        "deadline": "October 1",
    }
    assert answers["fees"].values == ("USD 24000",)
    assert all(msgspec.json.decode(msgspec.json.encode(fact), type=Fact) == fact for fact in facts.values())
