import pytest

from lexdesk.core.answer import Status
from tests.support.terms import answer_to, found

FIELD = "liability_cap"


@pytest.mark.parametrize(
    ("before", "cap", "after"),
    [
        ("Liability. Each party's total liability will not exceed", "the fees paid in the previous 12 months", "."),
        (
            "General. In no event shall Vendor's liability under this Agreement exceed",
            "$250,000",
            ", whether in contract or tort.",
        ),
        ("Liability. Vendor's aggregate liability is capped at", "£1 million", "."),
        (
            "Limits. Vendor shall not be liable under this Agreement for more than",
            "the amount that Customer paid for the services provided",
            ".",
        ),
        (
            "Liability. Vendor's liability is limited to",
            "the greater of (a) $50,000 and (b) twice the annual fees",
            ", except for fraud.",
        ),
        ("Liability. Vendor's maximum liability under this Agreement is", "EUR 80,000", "."),
        ("Liability. Vendor's total liability shall not exceed", "the fees paid in the last [***] months", "."),
        ("Liability. Vendor's total liability shall not exceed", "twelve months of fees", "."),
    ],
)
def test_the_cap_is_given_as_worded(before, cap, after):
    assert found(answer_to(FIELD, f"{before} {cap}{after}")) == [cap]


def test_a_cap_set_out_as_a_list_is_whole():
    clause = [
        "Liability. Vendor's total liability is limited to the greater of:",
        "(a) $10,000; and",
        "(b) the fees paid.",
    ]
    assert found(answer_to(FIELD, clause)) == ["the greater of: (a) $10,000; and (b) the fees paid"]


@pytest.mark.parametrize(
    "clause",
    [
        "Liability. Neither party is liable for indirect damages, including but not limited to lost fees.",
        "Liability. Each party's liability is limited to direct damages.",
        "Insurance. Vendor shall carry liability insurance in excess of $1,000,000 per occurrence.",
        "Fees. Total fees shall not exceed $90,000.",
        "Liability. Vendor's liability for fraud is not limited to the fees paid.",
    ],
)
def test_other_limits_are_no_cap(clause):
    assert answer_to(FIELD, clause).status is not Status.FOUND


def test_a_redacted_cap_has_no_value():
    answer = answer_to(FIELD, "Liability. Vendor's total liability shall not exceed $[***].")
    assert (answer.status, answer.values) == (Status.FOUND, ())
