"""None of this wording is among the training sentences, and none has a telling heading."""

import pytest

from lexdesk.core.answer import Status
from tests.support.terms import answer_to, terms_of, typeset

CLAUSES = [
    ("indemnity", "Vendor shall indemnify Customer for losses that its negligence causes."),
    ("indemnity", "Customer agrees to hold Vendor harmless from any claim about Customer's content."),
    ("indemnity", "Vendor will defend Customer against claims of infringement and pay any damages awarded."),
    ("confidentiality", "Vendor shall keep Customer's plans and prices confidential."),
    ("confidentiality", "The Recipient must not disclose Confidential Information to anyone."),
    ("confidentiality", "Vendor will use Confidential Information solely for the project and will not share it."),
    ("force_majeure", "Vendor is excused from performing while a flood, war or other act of God prevents it."),
    ("force_majeure", "No party is in breach for a delay due to causes beyond its control."),
    ("dispute_resolution", "Any dispute shall be finally settled by arbitration in Geneva."),
    ("dispute_resolution", "Each party submits to the jurisdiction of the courts of Ohio."),
    ("dispute_resolution", "Any lawsuit under this Agreement must be filed in Lane County, Oregon."),
    ("dispute_resolution", "Venue for any action is Polk County, Iowa."),
    ("termination_for_cause", "Customer may terminate this Agreement if Vendor breaches it and does not cure in time."),
    ("termination_for_cause", "Vendor may cancel this Agreement should Customer become insolvent."),
    ("data_protection", "Vendor shall process personal data only as Customer instructs."),
    ("data_protection", "Both parties will comply with the GDPR."),
]
MENTIONS = [
    ("indemnity", "The duties of indemnification in the Lease survive its end."),
    ("indemnity", "Vendor has no obligation to indemnify Customer against any claims."),
    ("confidentiality", "Confidential treatment has been requested, and omitted portions are not disclosed."),
    ("confidentiality", "Vendor shall disclose to Customer any defect that it finds."),
    ("force_majeure", "Vendor shall insure the goods against flood and other acts of God."),
    ("dispute_resolution", "This Agreement is governed by the laws of Ohio."),
    ("dispute_resolution", "If a court of competent jurisdiction holds a term invalid, the others remain."),
    ("termination_for_cause", "Either party may terminate this Agreement without cause."),
    ("termination_for_cause", "Upon termination, Vendor remains liable for any earlier breach."),
    ("data_protection", "The photographs shall not infringe any right of privacy."),
]


@pytest.mark.parametrize(("field_id", "clause"), CLAUSES)
def test_a_clause_is_found_and_quoted(field_id, clause):
    document = typeset(f"General. {clause}")
    answer = terms_of(document)[field_id]
    assert (answer.status, document.text_of(answer.evidence[0].spans)) == (Status.FOUND, clause)


@pytest.mark.parametrize(("field_id", "mention"), MENTIONS)
def test_a_passing_mention_is_not_a_clause(field_id, mention):
    assert answer_to(field_id, f"General. {mention}").status is not Status.FOUND


def test_a_right_whose_causes_are_listed_is_found():
    clause = [
        "Ending. Either party may terminate this Agreement if the other:",
        "(a) goes bankrupt; or",
        "(b) is sold.",
    ]
    assert answer_to("termination_for_cause", clause).status is Status.FOUND


def test_a_contract_without_the_clauses_has_none():
    answers = terms_of(typeset())
    assert {answers[field_id].status for field_id, _ in CLAUSES} == {Status.NOT_FOUND}
