import pytest

from lexdesk.core.answer import Status
from tests.support.values import SIGNING, with_clauses

FIELD = "governing_law"


@pytest.mark.parametrize(
    ("clause", "laws"),
    [
        ("This Agreement is governed by the laws of the State of West Virginia.", ["West Virginia"]),
        ("THIS AGREEMENT SHALL BE CONSTRUED UNDER THE LAWS OF THE COMMONWEALTH OF KENTUCKY.", ["Kentucky"]),
        ("This Agreement is governed by the laws applicable to contracts made in the State of Utah.", ["Utah"]),
        ("This Agreement is interpreted under California’s laws.", ["California"]),
        ("This Agreement is governed by the laws of the state of new york.", ["New York"]),
        ("This Agreement is governed by the laws of the State of Massachusets.", ["Massachusetts"]),
        ("This Agreement is governed by the laws of Japan and the courts of Singapore decide.", ["Japan"]),
        ("This Agreement is governed by Georgia law, without regard to any other, even New York law.", ["Georgia"]),
        ("Oregon law governs this Agreement.", ["Oregon"]),
        ("This Agreement and any dispute about it are governed by English law.", ["England and Wales"]),
        ("This Agreement is subject to the laws of Singapore.", ["Singapore"]),
        ("The laws of the Federal Republic of Germany shall apply to this Agreement.", ["Germany"]),
        ("Governing Law. The law of New South Wales applies.", ["New South Wales"]),
        ("This Agreement is governed by the laws of Ontario and the federal laws of Canada.", ["Ontario"]),
        ("This Agreement is governed by the laws of the United States and of the State of Utah.", ["Utah"]),
        ("This Agreement shall be construed and performed in accordance with the laws of Iowa.", ["Iowa"]),
        ("This Agreement is governed by the laws of the Siate of Texas.", ["Texas"]),
        ("Texas law governs this Agreement, and suit lies only in the courts of Cook County, Illinois.", ["Texas"]),
        ("This Agreement with Supplier, organized under the laws of Nevada, is governed by Idaho law.", ["Idaho"]),
        (
            "This Agreement is governed by the laws of Maine, but Section 4 is governed by the laws of Vermont.",
            ["Maine", "Vermont"],
        ),
    ],
)
def test_every_governing_law_and_no_other_place(clause, laws):
    assert with_clauses(clause).found(FIELD) == laws


@pytest.mark.parametrize(
    "clause",
    [
        "Any suit under this Agreement shall be brought in the courts of the State of Nevada.",
        "Supplier is duly organized under the laws of the State of Delaware and may enter into this Agreement.",
        "Supplier shall comply with the laws of the State of Ohio in performing this Agreement.",
    ],
)
def test_venue_incorporation_and_compliance_choose_no_law(clause):
    assert with_clauses(clause)[FIELD].status is Status.NOT_FOUND


@pytest.mark.parametrize("place", ["the State of __________", "[***]", "the state in which Customer has its office"])
def test_a_law_that_is_not_named_has_no_value(place):
    answer = with_clauses(f"This Agreement is governed by the laws of {place}.")[FIELD]
    assert (answer.status, answer.values) == (Status.FOUND, ())


def test_an_exhibit_has_its_own_law():
    exhibit = ["EXHIBIT A", "GUARANTY", "1. This Guaranty is governed by the laws of Nevada."]
    values = with_clauses("Ohio law governs this Agreement.", after=[SIGNING, "By: /s/ Ann Reed", *exhibit])
    assert values.found(FIELD) == ["Ohio"]


def test_an_addendum_changes_the_law():
    addendum = ["ADDENDUM A", "1. Notwithstanding Section 2, the Agreement is governed by the laws of Florida."]
    values = with_clauses("Ohio law governs this Agreement.", after=[SIGNING, "By: /s/ Ann Reed", *addendum])
    assert values.found(FIELD) == ["Florida"]
    assert any("Ohio law" in text for text in values.quoted(FIELD))
