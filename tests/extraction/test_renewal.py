import pytest

from lexdesk.core.answer import Status
from tests.support.values import SIGNING, with_clauses

RENEWAL, NOTICE = "renewal_term", "notice_period_to_terminate_renewal"
TERM = "This Agreement shall continue for three years."
RENEWS = "This Agreement shall renew automatically for successive one-year terms"


@pytest.mark.parametrize(
    ("clause", "length", "kind", "times"),
    [
        (f"{RENEWS}.", "P1Y", "automatic", "unlimited"),
        ("It will then renew for additional periods of twelve (12) months each.", "P12M", "automatic", "unlimited"),
        ("This Agreement automatically renews for two (2) additional one (1) year terms.", "P1Y", "automatic", "2"),
        ("This Agreement shall automatically be extended for one further period of 6 months.", "P6M", "automatic", "1"),
        ("This Agreement shall then continue from year to year.", "P1Y", "automatic", "unlimited"),
        ("After that, this Agreement shall continue on a month-to-month basis.", "P1M", "automatic", "unlimited"),
        ("Thereafter this Agreement is effective month to month.", "P1M", "automatic", "unlimited"),
        ("This Agreement renews annually.", "P1Y", "automatic", "unlimited"),
        ("This Agreement shall renew for successive terms of the same length.", "P3Y", "automatic", "unlimited"),
        ("This Agreement shall automatically renew for an indefinite period.", "perpetual", "automatic", "1"),
        (
            "Unless a party objects, this Agreement shall renew for successive 2-year terms.",
            "P2Y",
            "automatic",
            "unlimited",
        ),
        ("Customer may renew this Agreement for up to three additional two-year terms.", "P2Y", "optional", "3"),
        ("Customer has the option to extend the term for one period of five (5) years.", "P5Y", "optional", "1"),
        ("Customer reserves the right to extend the Agreement for two (2) one-year terms.", "P1Y", "optional", "2"),
        (
            "It ends then unless terminated sooner; provided, however, that this Agreement may be renewed for "
            "successive one-year periods if Supplier and Customer expressly agree.",
            "P1Y",
            "by agreement",
            "unlimited",
        ),
        ("This Agreement may be renewed for a further year by written agreement.", "P1Y", "by agreement", "1"),
        (
            "This Agreement shall not renew automatically, but the parties may agree to extend it for one year.",
            "P1Y",
            "by agreement",
            "1",
        ),
        (
            "This Agreement shall be renewed for one additional year if both parties so agree in writing.",
            "P1Y",
            "by agreement",
            "1",
        ),
    ],
)
def test_renewal_says_how_long_by_whose_will_and_how_often(clause, length, kind, times):
    values = with_clauses(TERM, clause)
    assert values.found(RENEWAL) == [length]
    assert (values[RENEWAL].details["renewal"], values[RENEWAL].details["times"]) == (kind, times)


def test_a_cap_on_the_whole_term_is_not_unlimited_renewal():
    answer = with_clauses(TERM, f"{RENEWS}, but the total term shall not exceed five (5) years.")[RENEWAL]
    assert answer.values == ("P1Y",)
    assert answer.details["times"] == "2"


@pytest.mark.parametrize(
    "clause",
    [
        f"{RENEWS}, provided that Customer purchases 900 tons each year.",
        "This Agreement thereafter continues automatically for successive annual periods, if the board has approved.",
    ],
)
def test_a_renewal_on_a_condition_is_not_called_automatic(clause):
    values = with_clauses(TERM, clause)
    assert values.found(RENEWAL) == ["P1Y"]
    assert values[RENEWAL].details.keys() == {"times", "condition"}


def test_an_additional_year_may_or_may_not_repeat():
    assert with_clauses(TERM, "This Agreement shall automatically renew for an additional year.")[RENEWAL].details == {
        "renewal": "automatic"
    }


def test_the_length_may_be_in_a_definition():
    clauses = ["“Renewal Period” means twelve months.", "This Agreement shall renew for successive Renewal Periods."]
    assert with_clauses(TERM, *clauses).found(RENEWAL) == ["P12M"]


def test_an_option_names_its_holder_and_its_deadline_which_stops_no_renewal():
    values = with_clauses(
        TERM, "Customer may renew this Agreement for one year by giving 90 days’ prior written notice."
    )
    assert values[RENEWAL].details["holder"] == "Customer"
    assert values[RENEWAL].details["notice_to_renew"] == "90 days"
    assert values.found(NOTICE) == []


@pytest.mark.parametrize(
    "clause",
    [
        "This Agreement shall not automatically renew.",
        "Supplier shall renew each insurance policy under this Agreement annually.",
        "If a flood causes delay, the term shall be extended by up to sixty days.",
    ],
)
def test_what_is_no_renewal(clause):
    assert with_clauses(TERM, clause)[RENEWAL].status is Status.NOT_FOUND


def test_a_recital_that_renewal_is_allowed_does_not_make_it_automatic():
    recital = "WHEREAS, the Board has authorized the renewal of the Agreement for further one-year terms."
    answer = with_clauses(recital)[RENEWAL]
    assert answer.values == ("P1Y",)
    assert "renewal" not in answer.details


def test_going_on_until_notice_is_perpetual():
    clause = (
        "Thereafter this Agreement shall continue in force until one of the parties sends the other three months’ "
        "written notice of termination."
    )
    assert with_clauses(TERM, clause).found(RENEWAL) == ["perpetual"]


def test_a_redacted_length_stays_empty():
    values = with_clauses(
        TERM, "This Agreement shall renew for successive [***] terms unless [***] days’ notice is given."
    )
    assert [(values[field].status, values[field].values) for field in (RENEWAL, NOTICE)] == [(Status.FOUND, ())] * 2


@pytest.mark.parametrize(
    ("words", "period", "details"),
    [
        (" unless a party gives ninety (90) days’ written notice.", "P90D", {}),
        (" unless either party objects in writing at least 3 months before the term ends.", "P3M", {}),
        (". Either party may prevent renewal by notice given 45 days prior to the end of a term.", "P45D", {}),
        (". Notice of non-renewal must be given no later than sixty days before the renewal date.", "P60D", {}),
        (" unless written notice of non-renewal of at least 30 days is given.", "P30D", {}),
        (". A party that does not wish to renew must say so sixty calendar days’ prior to the end.", "P60D", {}),
        (". A party may give notice of non-renewal at least 90 days from the end of the term.", "P90D", {}),
        (". Either party may terminate at the end of any term on notice of 180 days.", "P180D", {}),
        (
            ". To stop renewal, give notice no fewer than 30 days (and no more than 60 days) before expiry.",
            "P30D",
            {"window_opens": "60 days"},
        ),
        (" unless cancelled ten (10) business days before expiry.", "P10D", {"counted_in": "business days"}),
        (
            " unless notice is given not more than 120 days nor less than 90 days before the end of the term.",
            "P90D",
            {"window_opens": "120 days"},
        ),
        (" unless notice is given between 60 and 90 days before expiry.", "P60D", {"window_opens": "90 days"}),
        (
            " unless notice is given at least 60 days, but no more than 6 months, before expiry.",
            "P60D",
            {"window_opens": "6 months"},
        ),
    ],
)
def test_the_notice_that_stops_a_renewal(words, period, details):
    values = with_clauses(TERM, RENEWS + words)
    assert (values.found(NOTICE), values[NOTICE].details) == ([period], details)
    assert values.found(RENEWAL) == ["P1Y"]


def test_notice_by_a_fixed_day_has_no_period():
    answer = with_clauses(TERM, f"{RENEWS} unless a party gives notice on or before October 1 of any year.")[NOTICE]
    assert (answer.values, answer.details["deadline"]) == ((), "October 1")


@pytest.mark.parametrize(
    "ending",
    [
        " unless Customer gives 30 days’ notice or Supplier gives 180 days’ notice of non-renewal.",
        " unless a party gives sixty (90) days’ notice.",
        " unless a party gives notice within thirty days before the end of the term.",
    ],
)
def test_a_notice_with_more_than_one_meaning_is_only_possible(ending):
    assert with_clauses(TERM, RENEWS + ending)[NOTICE].status is Status.POSSIBLE


@pytest.mark.parametrize(
    "clause",
    [
        "Either party may terminate this Agreement on 30 days’ notice of a breach that is not cured.",
        "Supplier may increase its prices for a renewal term by giving 60 days’ notice before the term ends.",
        "Each policy of insurance shall require 30 days’ notice of cancellation or non-renewal.",
        "Supplier shall send a renewal notice three months before the term expires, unless Customer waives it.",
        "Customer may audit Supplier on ten days’ prior notice.",
    ],
)
def test_notice_of_something_else_does_not_count(clause):
    assert with_clauses(TERM, f"{RENEWS}.", clause).found(NOTICE) == []


def test_an_attached_form_does_not_make_the_contract_renew_by_itself():
    values = with_clauses(
        f"Term. {TERM} The term may be extended for one further year if both parties agree in writing.",
        after=(SIGNING, "EXHIBIT A", "FORM OF SUBSCRIBER AGREEMENT", f"{RENEWS}."),
    )
    assert values["auto_renewal"].status is Status.POSSIBLE
    assert values[RENEWAL].details["renewal"] == "by agreement"
