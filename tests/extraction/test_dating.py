from dataclasses import replace

import pytest

from lexdesk.core.answer import Status
from lexdesk.core.document import Style
from tests.support.values import FILLER, SIGNING, Values, values_of, with_clauses, with_opening

MADE, START = "agreement_date", "effective_date"
PARTIES = "between Alder Mills Ltd (“Supplier”) and Birch Retail Ltd (“Customer”)."


@pytest.mark.parametrize(
    ("words", "made", "start"),
    [
        ("is made as of March 4, 2021 (the “Effective Date”)", "2021-03-04", "2021-03-04"),
        ("is dated 4 March 2021 and takes effect on 1 April 2021,", "2021-03-04", "2021-04-01"),
        ("is entered into this 4th day of March, 2021, effective as of April 1, 2021,", "2021-03-04", "2021-04-01"),
        ("is effective retroactively to January 1, 2021 and signed March 4, 2021", "2021-03-04", "2021-01-01"),
        ("was originally dated June 1, 2015 and is amended and restated as of March 4, 2021", "2021-03-04", None),
        ("is effective 25/03/2021", "2021-03-25", "2021-03-25"),
        ("is made on March 4, 2021 and replaces the Supply Agreement dated May 9, 2015", "2021-03-04", None),
    ],
)
def test_the_date_it_bears_and_the_day_it_starts(words, made, start):
    values = with_opening(f"This Agreement {words} {PARTIES}")
    assert (values.found(MADE), values.found(START)) == ([made], [start] if start else [])


def test_evidence_is_the_words_of_the_date():
    assert with_opening(f"This Agreement is made this 4th day of March, 2021 {PARTIES}").quoted(MADE)[0] == (
        "4th day of March, 2021"
    )


@pytest.mark.parametrize(
    "clause",
    [
        "This Agreement shall commence on June 1, 2021.",
        "“Effective Date” means June 1, 2021.",
        "The effective date of this Agreement is June 1, 2021.",
        "The term shall begin on June 1, 2021, which is the effective date of this Agreement (the “Effective Date”).",
        "The Commencement Date for this contract will be 1st June 2021.",
    ],
)
def test_a_start_given_in_a_clause(clause):
    values = with_clauses(clause, opening=f"This Agreement is made on March 4, 2021 {PARTIES}")
    assert (values.found(MADE), values.found(START)) == (["2021-03-04"], ["2021-06-01"])


def test_a_start_that_is_only_implied_is_possible_except_for_secrecy():
    opening = f"This Agreement is made on March 4, 2021 {PARTIES}"
    answer = with_opening(opening)[START]
    assert (answer.status, answer.values) == (Status.POSSIBLE, ("2021-03-04",))
    assert values_of("NON-DISCLOSURE AGREEMENT", opening, FILLER).found(START) == ["2021-03-04"]


def test_a_start_on_an_event_has_no_date():
    opening = f"This Agreement is made on March 4, 2021 {PARTIES}"
    answer = with_clauses("This Agreement shall become effective upon approval by the regulator.", opening=opening)[
        START
    ]
    assert (answer.status, answer.values) == (Status.FOUND, ())


def test_figures_that_can_be_read_two_ways_show_both():
    values = with_clauses(
        "This Agreement shall continue for one year.", opening=f"This Agreement is effective 03/04/2021 {PARTIES}"
    )
    assert (values[START].status, values[START].values) == (Status.POSSIBLE, ("2021-03-04", "2021-04-03"))
    assert (values["expiration_date"].status, len(values["expiration_date"].values)) == (Status.POSSIBLE, 2)


@pytest.mark.parametrize(
    ("clause", "day"),
    [
        ("The first delivery is due on 28/05/2021.", "2021-04-03"),
        ("The first delivery is due on 05/28/2021.", "2021-03-04"),
        ("Prices are those in force on 3 April 2021.", "2021-04-03"),
        ("The price is £400, and this Agreement is governed by English law.", "2021-04-03"),
        ("This Agreement is governed by Ohio law. Notices go to 4 Elm Street, Akron, OH 44301.", "2021-03-04"),
    ],
)
def test_the_rest_of_the_contract_can_settle_the_order(clause, day):
    values = with_clauses(clause, opening=f"This Agreement is effective 03/04/2021 {PARTIES}")
    assert values.found(START) == [day]
    assert values[START].details["date_order"]


@pytest.mark.parametrize("blank", ["this ___ day of March, 2021", "March __, 2021", "[DATE]", "____________", "[***]"])
def test_a_blank_date_is_not_filled_from_the_signatures(blank):
    signed = [SIGNING, "By: /s/ Ann Reed", "Date: May 20, 2021", "By: /s/ Tom Hale", "Date: May 14, 2021"]
    answer = with_opening(f"This Agreement is made as of {blank} {PARTIES}", *signed)[MADE]
    assert (answer.status, answer.values) == (Status.FOUND, ())


def test_an_undated_contract_takes_its_last_signature_and_not_a_recital():
    recital = (
        "WHEREAS, the parties signed a Pilot Agreement dated as of January 5, 2019 and effective February 1, 2019;"
    )
    signed = [SIGNING, "By: /s/ Ann Reed", "Date: May 14, 2021", "By: /s/ Tom Hale", "Date: May 20, 2021"]
    values = values_of("SUPPLY AGREEMENT", f"This Agreement is made {PARTIES}", recital, FILLER, *signed)
    assert values.found(MADE) == ["2021-05-20"]
    assert "2019" not in "".join(values[START].values)


def test_an_amendment_is_not_dated_by_the_agreement_that_it_amends():
    opening = f"This Amendment to the Supply Agreement dated May 9, 2015 is made as of March 4, 2021 {PARTIES}"
    assert with_opening(opening).found(MADE) == ["2021-03-04"]


def test_another_agreements_effective_date_is_not_this_ones():
    recital = (
        "WHEREAS, the parties signed a Pilot Agreement effective as of January 5, 2019 (the “Pilot Effective Date”);"
    )
    values = values_of("SUPPLY AGREEMENT", f"This Agreement is made on March 4, 2021 {PARTIES}", recital, FILLER)
    assert values[START].values == ("2021-03-04",)


def test_a_poorly_read_date_is_only_possible():
    document = with_clauses().document
    words = document.words.copy()
    words["style"][[document.text[word["start"] : word["end"]] == "2021" for word in words]] |= Style.DOUBTFUL.value
    answer = Values(replace(document, words=words))[MADE]
    assert (answer.status, answer.values) == (Status.POSSIBLE, ("2021-03-04",))
