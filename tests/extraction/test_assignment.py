import pytest

from lexdesk.core.answer import Status
from lexdesk.extraction.fields.exits import AFFILIATE, CONSENT, FREE, MERGER, NOTICE
from tests.support.terms import answer_to, found

FIELD = "assignment_consent"
BAR = "Assignment. Neither party may assign this Agreement without the other's consent"


@pytest.mark.parametrize(
    ("clause", "rule"),
    [
        (f"{BAR}.", CONSENT),
        ("General. This Agreement is personal to Vendor, who may not assign it.", CONSENT),
        ("Assignment. Vendor may assign this Agreement only with Customer's written approval.", CONSENT),
        ("General. Any assignment of this Agreement requires the written consent of both parties.", CONSENT),
        ("Assignment. Vendor shall not assign or subcontract without Customer's consent.", CONSENT),
        ("Assignment. Customer may assign this Agreement freely. Vendor shall not assign this Agreement.", CONSENT),
        ("Assignment. Either party may assign this Agreement by giving written notice to the other.", NOTICE),
        ("Assignment. Neither party may assign this Agreement without first notifying the other.", NOTICE),
        ("Assignment. Either party may assign this Agreement without the consent of the other.", FREE),
        ("Assignment. Either party may assign this Agreement without notice or consent.", FREE),
        ("Assignment. No consent is needed for either party to assign this Agreement.", FREE),
    ],
)
def test_the_rule_is_found(clause, rule):
    assert found(answer_to(FIELD, clause)) == [rule]


@pytest.mark.parametrize(
    "clause",
    [
        "Ownership. Vendor hereby assigns to Customer all rights in the work made under this Agreement.",
        "Successors. This Agreement binds the parties and their successors and assigns.",
        "Staff. Vendor shall not assign personnel to work under this Agreement without Customer's approval.",
        "Data. Vendor shall not transfer personal data under this Agreement abroad without Customer's consent.",
    ],
)
def test_other_transfers_are_not_assignment_of_the_contract(clause):
    assert answer_to(FIELD, clause).status is not Status.FOUND


@pytest.mark.parametrize(
    ("ending", "exceptions"),
    [
        (", except to an affiliate.", AFFILIATE),
        (", except in a merger or a sale of substantially all its assets.", MERGER),
        (". However, Customer may assign it to a subsidiary or to a buyer of its business.", f"{MERGER}; {AFFILIATE}"),
        (". A merger is not deemed an assignment.", MERGER),
        (". A merger is deemed an assignment.", None),
        (", whether by merger, to an affiliate or otherwise.", None),
    ],
)
def test_exceptions_are_told_from_what_the_bar_includes(ending, exceptions):
    assert answer_to(FIELD, BAR + ending).details.get("exceptions") == exceptions


def test_a_flat_bar_says_so():
    assert "prohibited" in answer_to(FIELD, "Assignment. Vendor may not assign this Agreement.").details["consent"]


def test_leave_to_assign_to_an_affiliate_is_not_freedom():
    answer = answer_to(FIELD, "Assignment. Either party may assign this Agreement to an affiliate.")
    assert answer.status is Status.POSSIBLE
