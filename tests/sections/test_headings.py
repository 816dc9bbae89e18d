import pytest

from tests.support.outlines import PROSE, clauses


@pytest.mark.parametrize(
    ("opening", "heading"),
    [
        ("Limitation of Liability.", "Limitation of Liability"),
        ("GOVERNING LAW:", "GOVERNING LAW"),
        ("Force Majeure -", "Force Majeure"),
        ("No third party rights.", "No third party rights"),
        ("Year 2000 Compliance.", "Year 2000 Compliance"),
        ("Assignment, etc.", "Assignment, etc"),
        ("eShop Fees.", "eShop Fees"),
        ("Title.", "Title"),
        ("The Buyer shall pay on time.", ""),
        ("Notwithstanding Section 4 of the Order:", ""),
    ],
)
def test_run_in_headings(opening, heading):
    assert clauses(f"1. Term. {PROSE}", f"2. {opening} {PROSE}").at(opening).heading == heading


@pytest.mark.parametrize(
    "opening", ['"Business Day" means', 'The term "Business Day" has the meaning of', "Business Day means"]
)
def test_a_defined_term_heads_its_definition(opening):
    definition = clauses("*1. Definitions", f"{opening} a day on which the banks are open.").at(opening)
    assert (definition.heading, definition.reference) == ("Business Day", "1 “Business Day”")


def test_unnumbered_headings_nest_by_their_look():
    found = clauses("^*COMMERCIAL TERMS", "*Delivery", PROSE, "*Payment", PROSE, "^*LEGAL TERMS", "*Liability", PROSE)
    levels = {section.heading: section.level for section in found.sections if section.kind in ("clause", "subclause")}
    assert levels == {"COMMERCIAL TERMS": 1, "Delivery": 2, "Payment": 2, "LEGAL TERMS": 1, "Liability": 2}
    assert found.sections[-1].reference == "Liability"


def test_an_address_has_no_headings():
    address = [
        "If to the Buyer:",
        "Birchline Holdings",
        "General Counsel",
        "Leeds, England",
        "Facsimile: 0113 496 0000",
    ]
    found = clauses(f"1. Notices. {PROSE}", *address, f"2. Fees. {PROSE}")
    assert found.headings == ["Notices", "Fees"]
    assert found.at("General Counsel").reference == "1"
