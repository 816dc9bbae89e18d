import pytest

from lexdesk.core.answer import Status
from tests.support.values import OPENING, SIGNING, values_of, with_clauses

FIELD = "expiration_date"
UNDATED = "This Supply Agreement is between Alder Mills, Inc. (“Supplier”) and Birch Retail LLC (“Customer”)."


@pytest.mark.parametrize(
    ("clause", "last_day"),
    [
        ("This Agreement expires on 30 June 2024.", "2024-06-30"),
        ("This Agreement shall terminate on December 31, 2023, unless it is ended sooner.", "2023-12-31"),
        ("The term of this Agreement runs from April 1, 2021 through March 31, 2026.", "2026-03-31"),
        ("The term of this Agreement shall be from 1 April 2021 to 31 March 2026 inclusive.", "2026-03-31"),
        ("This Agreement shall remain in force until 11:59 p.m. Central Time on May 5, 2022.", "2022-05-05"),
        ("This Agreement begins on the Effective Date and continues for three (3) years.", "2024-03-03"),
        ("This Agreement shall continue for 18 months after the Effective Date.", "2022-09-04"),
        ("The initial term is two years and six months.", "2023-09-03"),
        ("This Agreement has a term of thirty-six (36) months.", "2024-03-03"),
        ("This Agreement shall have a five-year term.", "2026-03-03"),
        ("This Agreement takes effect on July 1, 2021 and lasts for one year.", "2022-06-30"),
        ("This Agreement starts on 31 January 2023 and continues for one month.", "2023-02-28"),
        ("This Agreement shall expire on the third anniversary of the Effective Date.", "2024-03-04"),
        ("This Agreement ends on the day before the second anniversary of the Effective Date.", "2023-03-03"),
        ("This Agreement shall continue for two years from the date first written above.", "2023-03-04"),
        ("This Agreement shall continue from the Effective Date, ending two (2) years thereafter.", "2023-03-04"),
        ("This Agreement shall continue for one (I) year, unless earlier terminated.", "2022-03-03"),
        ("Unless terminated on 30 days’ notice, this Agreement shall continue for four years.", "2025-03-03"),
        ("This Agreement is for one year and then renews for successive two-year terms.", "2022-03-03"),
        ("The initial contract period shall commence on May 1, 2021, and shall end on April 30, 2023.", "2023-04-30"),
        ("Supplier shall provide the services for an initial term of two (2) years from June 1, 2021.", "2023-06-01"),
        (
            "This Agreement shall expire at the end of the calendar year in which the Effective Date falls.",
            "2021-12-31",
        ),
        (
            "This Agreement begins on the first day of the month following the Effective Date and runs for 1 year.",
            "2022-03-31",
        ),
        ("This Agreement shall remain in effect until the end of the current calendar year.", "2021-12-31"),
        ("Term shall mean the Effective Date through May 31, 2024 and any renewal.", "2024-05-31"),
        (
            "The term ends 1 year after the date hereof, and no sooner. This Agreement continues until terminated.",
            "2022-03-04",
        ),
        ("This Agreement shall commence on May 1, 2021 and end on the second anniversary of that date.", "2023-05-01"),
        ("This Agreement shall end on the last day of the 36th full calendar month thereafter.", "2024-03-31"),
        ("This Agreement shall remain in effect through the end of calendar year 2024.", "2024-12-31"),
        ("This Agreement shall continue in perpetuity, but exclusivity ends after five years.", "perpetual"),
        ("This Agreement shall continue until the fourth anniversary of this Agreement.", "2025-03-04"),
        ("Expiration Date: midnight on the last day of the month two years from the Effective Date", "2023-03-31"),
        ("Term of the project: six weeks from April 5, 2021 to May 17, 2021.", "2021-05-17"),
        ("This Agreement begins today and will end when terminated by a party.", "perpetual"),
        ("This Agreement starts on the Effective Date and ends 45 days after a party's written notice.", "perpetual"),
        (
            "This Agreement starts on the Effective Date and ends on the 45th day after a party gives notice that it "
            "will leave at the close of such 45-day period.",
            "perpetual",
        ),
        ("This Agreement shall continue indefinitely.", "perpetual"),
        ("This Agreement shall remain in effect until terminated by either party on 60 days’ notice.", "perpetual"),
        ("This Agreement continues unless and until a party gives three months’ notice.", "perpetual"),
    ],
)
def test_the_last_day_of_the_initial_term(clause, last_day):
    assert with_clauses(clause).found(FIELD) == [last_day]


def test_a_computed_date_shows_its_arithmetic_and_quotes_the_clause():
    clause = "This Agreement begins on the Effective Date and continues for three (3) years."
    values = with_clauses(clause)
    assert values[FIELD].details == {
        "term_length": "3 years",
        "term_start": "2021-03-04",
        "arithmetic": "Effective Date = 4 March 2021; 4 March 2021 + 3 years, counting the first day = 3 March 2024",
    }
    assert values.quoted(FIELD)[0].endswith(clause)


def test_defined_terms_are_followed_through_each_other():
    values = with_clauses(
        "“Service Date” means the date that is thirty (30) days after the Effective Date.",
        "“Initial Term” means two years from the Service Date.",
        "This Agreement shall remain in force for the Initial Term.",
    )
    assert values.found(FIELD) == ["2023-04-03"]


def test_terms_defined_by_each_other_give_no_date():
    values = with_clauses(
        "“Start Date” means the Launch Date. “Launch Date” means the Start Date.",
        "This Agreement shall continue for two years from the Start Date.",
    )
    assert values[FIELD].values == ()


def test_the_term_counts_from_the_last_signature():
    values = with_clauses(
        "This Agreement takes effect on the date of the last signature below and continues for two years.",
        opening=UNDATED,
        after=[SIGNING, "By: /s/ Ann Reed", "Date: May 20, 2022", "By: /s/ Tom Hale", "Date: May 14, 2022"],
    )
    assert values.found(FIELD) == ["2024-05-19"]
    assert "last signature = 20 May 2022" in values[FIELD].details["arithmetic"]


def test_a_missing_signature_leaves_the_term_without_a_date():
    values = with_clauses(
        "This Agreement takes effect on the date of the last signature below and continues for two years.",
        opening=UNDATED,
        after=[SIGNING, "By: /s/ Ann Reed", "Date: May 20, 2022", "By: __________", "Date: __________"],
    )
    assert (values[FIELD].values, values[FIELD].details["term_length"]) == ((), "2 years")


@pytest.mark.parametrize(
    "clause",
    [
        "This Agreement shall continue for [***] years from the Effective Date.",
        "This Agreement shall continue for ____ months, unless terminated sooner.",
        "This Agreement shall expire on December __, 2024.",
        "This Agreement shall continue until [***], unless terminated sooner.",
        "This Agreement shall continue for two years from the first commercial sale of the goods.",
        "This Agreement shall begin on the Launch Date and continue for two years.",
        "This Agreement shall commence upon installation of the equipment and continue for 24 months.",
        "This Agreement starts on the day when the mill is opened, and lasts for 48 months counted from that day.",
        "This Agreement shall remain in effect until the last of the patents expires.",
        "Unless terminated earlier, this Agreement shall continue for the period set out in the order.",
    ],
)
def test_blanks_redactions_and_undated_events_are_never_filled_in(clause):
    answer = with_clauses(clause)[FIELD]
    assert (answer.status, answer.values) == (Status.FOUND, ())
    assert answer.details["missing"]


def test_a_blank_start_gives_the_length_but_no_date():
    opening = "This Agreement is made as of ________, 2021 (the “Effective Date”) between Alder Inc. and Birch LLC."
    answer = with_clauses("This Agreement shall continue for two years from the Effective Date.", opening=opening)[
        FIELD
    ]
    assert (answer.values, answer.details["term_length"]) == ((), "2 years")


@pytest.mark.parametrize(
    "clauses",
    [
        ["This Agreement shall continue for three (5) years from the Effective Date."],
        ["This Agreement shall end on the later of June 30, 2023 or completion of the works."],
        ["This Agreement shall expire on June 30, 2019."],
        ["This Agreement shall continue for ten years, with the first year ending on December 31, 2021."],
        ["This Agreement shall continue until June 30, 2023 or, if later, the end of the last order."],
        ["“Contract Year” means each calendar year.", "This Agreement shall continue for five Contract Years."],
    ],
)
def test_a_date_that_may_be_wrong_is_only_possible(clauses):
    answer = with_clauses(*clauses)[FIELD]
    assert answer.status is Status.POSSIBLE
    assert answer.details["doubt"]


def test_a_term_in_stages_runs_to_the_end_of_the_last():
    clause = "The term shall be for three months of trials, and the remaining term shall be for two years of supply."
    answer = with_clauses(clause)[FIELD]
    assert (answer.status, answer.values) == (Status.POSSIBLE, ("2023-06-03",))


@pytest.mark.parametrize(
    ("stated", "status", "days"),
    [
        ("September 30, 2023", Status.POSSIBLE, ("2023-03-03", "2023-09-30")),
        ("March 3, 2023", Status.FOUND, ("2023-03-03",)),
    ],
)
def test_a_reckoned_end_is_checked_against_a_labelled_one(stated, status, days):
    exhibit = [SIGNING, "By: /s/ Ann Reed", "EXHIBIT A", f"1.2 Contract end: {stated}"]
    answer = with_clauses("This Agreement shall continue for two years.", after=exhibit)[FIELD]
    assert (answer.status, answer.values) == (status, days)


def test_a_licence_that_lasts_until_termination_yields_to_the_fixed_term():
    clauses = ("The license shall continue until terminated.", "This Agreement shall continue for two years.")
    assert with_clauses(*clauses).found(FIELD) == ["2023-03-03"]


def test_the_end_may_be_an_item_in_a_list():
    items = ["(a) the closing of the mill; and", "(b) the third anniversary of this Agreement."]
    answer = with_clauses("This Agreement shall continue until the earlier of:", after=items)[FIELD]
    assert (answer.values, answer.details["ends"]) == (("2024-03-04",), "at the latest")


def test_an_earlier_event_is_noted():
    answer = with_clauses("This Agreement shall end on the earlier of June 30, 2023 or completion of the works.")[FIELD]
    assert (answer.values, answer.details["ends"]) == (("2023-06-30",), "at the latest")


@pytest.mark.parametrize(
    "clause",
    [
        "The warranty shall continue for two years from delivery.",
        "The duty of confidence shall remain in effect for five years after this Agreement ends.",
        "This Agreement shall remain confidential for three years after its termination.",
        "The obligations in this section shall survive for a period of two (2) years.",
        "The licence granted in this Agreement shall continue in perpetuity.",
        "Prices are valid for ninety days.",
        "This Agreement shall end 30 days after written notice of a breach.",
    ],
)
def test_other_periods_are_not_the_term(clause):
    assert with_clauses(clause).found(FIELD) == []


def test_a_clause_yields_to_the_form_that_it_points_to():
    clause = "This Agreement shall continue until the termination date specified in Exhibit A."
    exhibit = [SIGNING, "By: /s/ Ann Reed", "EXHIBIT A", "TERMINATION DATE: May 31, 2024"]
    assert with_clauses(clause, after=exhibit).found(FIELD) == ["2024-05-31"]


def test_an_exhibit_has_its_own_term():
    exhibit = ["EXHIBIT A", "EQUIPMENT LEASE", "1. The term of this Lease shall be ten years from the Effective Date."]
    values = with_clauses("This Agreement expires on June 30, 2024.", after=[SIGNING, "By: /s/ Ann Reed", *exhibit])
    assert values.found(FIELD) == ["2024-06-30"]


def test_an_addendum_overrides_the_body_and_both_are_shown():
    addendum = ["ADDENDUM A", "1. Notwithstanding Section 2, this Agreement shall expire on June 30, 2026."]
    values = with_clauses("This Agreement expires on June 30, 2024.", after=[SIGNING, "By: /s/ Ann Reed", *addendum])
    assert values.found(FIELD) == ["2026-06-30"]
    assert "June 30, 2024" in values[FIELD].details["overrides"]
    assert ["2026" in text for text in values.quoted(FIELD)[:2]] == [True, False]


@pytest.mark.parametrize(
    "clause",
    [
        "The term of the Agreement is hereby extended through September 30, 2025.",
        "The Agreement is hereby renewed for one (1) year from October 1, 2024, expiring on September 30, 2025.",
        "The Original Agreement, as amended, shall be renewed for a year, naturally expiring on September 30, 2025.",
        "The expiration date of the Agreement is changed from September 30, 2024 to September 30, 2025.",
        "The parties agree to extend the term of the Original Agreement until September 30, 2025.",
    ],
)
def test_an_amendment_gives_its_new_end_and_not_the_old_one(clause):
    opening = "This First Amendment is made on August 9, 2024 between Alder Mills, Inc. and Birch Retail LLC."
    recital = "WHEREAS, the term of the Agreement expires on September 30, 2024;"
    assert with_clauses(clause, opening=f"{opening} {recital}").found(FIELD) == ["2025-09-30"]


def test_the_words_that_open_a_contract_are_not_quoted_with_its_first_clause():
    opening = "NOW, THEREFORE, the parties hereby agree as follows:"
    values = values_of("SUPPLY AGREEMENT", OPENING, opening, "This Agreement ends on May 31, 2024.")
    assert values.quoted("expiration_date")[0] == "This Agreement ends on May 31, 2024."
