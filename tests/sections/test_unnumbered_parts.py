import pytest

from tests.support.outlines import OPENING, PROSE, SIGNATURES, clauses, outlined

NAMES = ["Delivery", "Risk", "Fees", "Term", "Liability", "Notices"]
BODY = [f"{number}. {name}. {PROSE}" for number, name in enumerate(NAMES, 1)]


def test_title_preamble_clauses_and_signatures():
    recitals = ["^*RECITALS", "A. The Buyer wishes to buy goods.", "B. The Supplier is willing to sell them."]
    found = clauses(*recitals, "NOW, THEREFORE, the parties agree as follows:", *BODY[:2], *SIGNATURES)
    kinds = [section.kind for section in found.sections]
    assert kinds[:8] == ["title", *["preamble"] * 5, "clause", "clause"]
    assert set(kinds[8:]) == {"signature"}
    assert found.references == ["Preamble A", "Preamble B", "1", "2"]


@pytest.mark.parametrize("title", ["Distribution agreement", "e-commerce Hosting Agreement"])
def test_a_title_need_not_be_in_capitals(title):
    assert outlined([f"^*{title}", OPENING[1], *BODY[:2]]).texts("title") == [title]


def test_numbered_parties_belong_to_the_preamble():
    parties = ["*BETWEEN:", "(1) ALDER WORKS LIMITED of Leeds (the Company); and", "(2) ADA QUILL (the Executive)"]
    opening = [OPENING[0], "THIS AGREEMENT is made on 3 March 2021", *parties, "IT IS AGREED as follows:"]
    assert outlined([*opening, *BODY[:2]]).references == ["Preamble (1)", "Preamble (2)", "1", "2"]


def test_a_title_on_two_lines_is_one_title():
    found = outlined(["^*SECOND AMENDMENT TO THE\nSUPPLY AGREEMENT", OPENING[1], *BODY[:2]])
    assert found.texts("title") == ["SECOND AMENDMENT TO THE SUPPLY AGREEMENT"]


def test_a_filing_label_is_no_exhibit():
    found = outlined(["^Exhibit 10.4", *OPENING, *BODY[:2]])
    assert (found.texts("exhibit"), found.references) == ([], ["1", "2"])


@pytest.mark.parametrize(
    "entry", ["{0}. {1} " + "." * 90 + " {0}", "{0}. {1}\t{0}", "{0}. {1}"], ids=["dots", "tab", "none"]
)
def test_entries_of_the_contents_are_not_clauses(entry):
    entries = [entry.format(number, name) for number, name in enumerate(NAMES, 1)]
    found = outlined(["^*TABLE OF CONTENTS", *entries, "Exhibit A - Prices", "Exhibit B - Sites"], [*OPENING, *BODY])
    assert found.references == ["1", "2", "3", "4", "5", "6"]
    assert found.at("Exhibit B").kind == "contents"
    assert found.at(PROSE).kind == "clause"


def test_a_table_stays_in_its_clause():
    found = clauses(BODY[0], "Product\tPrice", "Blue widget\t$14.00", "Red widget\t$16.50", BODY[1])
    row = found.at("Red widget")
    assert (row.kind, row.reference) == ("table", "1")


def test_a_mention_of_an_exhibit_does_not_begin_one():
    found = clauses(BODY[0], "Exhibit A sets out the prices that the Buyer shall pay.", "^*EXHIBITS", BODY[1])
    assert (found.texts("exhibit"), found.references[0]) == ([], "1")


def test_a_further_agreement_after_the_signatures():
    opening = OPENING[1].replace("Supply", "Escrow")
    found = outlined([*OPENING, *BODY[:2], *SIGNATURES], ["^*ESCROW AGREEMENT", opening, *BODY[:2]])
    assert found.texts("attached_agreement") == ["ESCROW AGREEMENT"]
    assert found.references == ["1", "2", "ESCROW AGREEMENT, 1", "ESCROW AGREEMENT, 2"]


def test_the_terms_behind_a_signed_cover_sheet_are_the_agreement_itself():
    found = outlined(["^*ORDER FORM", "Product\tBlue widget", *SIGNATURES], [*OPENING, *BODY[:2]])
    assert (found.texts("attached_agreement"), found.references) == ([], ["1", "2"])
