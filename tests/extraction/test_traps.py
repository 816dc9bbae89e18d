"""Wording that misleads extractors, put to the real models. None of it is among the training sentences."""

import pytest

from lexdesk.core.answer import Status
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import Source
from lexdesk.pipeline import analyse_content
from tests.support.contracts import contract_pdf

OPENING = [
    "CATERING SERVICES AGREEMENT",
    'This Agreement is made on May 4, 2026 between Larkspur Kitchens LLC ("Caterer") and Quarry Labs, Inc. ("Client").',
]
FILLER = "Services. Caterer shall serve lunch at Client's offices on each working day."


def answer_to(field_id, tmp_path, *clauses, before=()):
    numbered = [f"{number}. {clause}" for number, clause in enumerate([FILLER, *clauses], 1)]
    content = contract_pdf([*OPENING, *before, *numbered])
    analysis = analyse_content(Source(tmp_path / "catering.pdf"), content, ReadOptions()).analysis
    answer = analysis.answers[field_id]
    return answer.status, analysis.document.text_of(answer.evidence[0].spans)


@pytest.mark.parametrize(
    "clause",
    [
        "Termination. Either party may terminate this Agreement on thirty days' written notice if the other commits"
        " a material breach and does not cure it.",
        "Termination. Client may terminate this Agreement at any time if Caterer becomes insolvent.",
        "No Early Exit. Neither party may terminate this Agreement for convenience.",
        "Termination. Client has no right to terminate this Agreement without cause before the end of the Term.",
        "Menus. Client may change or cancel any day's menu on two days' written notice.",
    ],
)
def test_cause_or_a_denial_is_not_convenience(clause, tmp_path):
    assert answer_to("termination_for_convenience", tmp_path, clause)[0] is not Status.FOUND


@pytest.mark.parametrize(
    "clause",
    [
        "Term. This Agreement runs for three years, but either party may terminate it sooner, for any reason, on"
        " sixty days' written notice.",
        "Housekeeping. Client may terminate this Agreement at any time by giving Caterer forty-five days' notice.",
    ],
)
def test_a_convenience_right_is_found_wherever_it_is_put(clause, tmp_path):
    status, evidence = answer_to("termination_for_convenience", tmp_path, clause)
    assert status is Status.FOUND
    assert clause.endswith(evidence)


@pytest.mark.parametrize(
    "clause",
    [
        "Assignment. Caterer hereby assigns to Client all right, title and interest in the recipes that it creates.",
        "Assignment. Each party may freely assign this Agreement without the consent of the other.",
        "Assignment of Staff. Caterer shall assign a qualified chef to Client's account.",
    ],
)
def test_other_kinds_of_assignment_are_not_a_bar_on_it(clause, tmp_path):
    assert answer_to("anti_assignment", tmp_path, clause)[0] is not Status.FOUND


def test_a_bar_on_assignment_is_found_under_an_odd_heading(tmp_path):
    clause = "Odds and Ends. Caterer may not assign or transfer this Agreement unless Client first agrees in writing."
    assert answer_to("anti_assignment", tmp_path, clause)[0] is Status.FOUND


CONTENTS = [
    "TABLE OF CONTENTS",
    "1. Services ........................................ 1",
    "2. Termination for Convenience ..................... 1",
    "3. Payment ......................................... 2",
]


def test_a_contents_line_is_never_the_clause(tmp_path):
    payment = "Payment. Client shall pay each invoice within thirty days."
    omitted = "Termination for Convenience. [Intentionally omitted]"
    assert answer_to("termination_for_convenience", tmp_path, omitted, payment, before=CONTENTS)[0] is not Status.FOUND

    right = "Either party may terminate this Agreement without cause on ninety days' written notice."
    clause = f"Termination for Convenience. {right}"
    assert answer_to("termination_for_convenience", tmp_path, clause, payment, before=CONTENTS) == (Status.FOUND, right)


def test_a_clause_at_the_end_of_a_long_contract_is_read(tmp_path):
    bar = "Neither party may assign this Agreement without the other's prior written consent."
    clauses = [f"Course {number}. Caterer shall keep dish {number} warm and label it." for number in range(2, 600)]
    assert answer_to("anti_assignment", tmp_path, *clauses, f"Assignment. {bar}") == (Status.FOUND, bar)


def test_a_list_item_is_quoted_with_its_lead_in(tmp_path):
    lead_in, item = "Without Client's prior written consent, Caterer shall not:", "assign this Agreement to anyone."
    status, evidence = answer_to("anti_assignment", tmp_path, before=[f"1. Limits. {lead_in}", f"(a) {item}"])
    assert status is Status.FOUND
    assert evidence == f"{lead_in} (a) {item}"


def test_one_party_s_freedom_does_not_make_a_contract_freely_assignable(tmp_path):
    clause = "Assignment. Caterer may assign this Agreement to any person without the consent of Client."
    assert answer_to("assignment_consent", tmp_path, clause)[0] is Status.POSSIBLE


def test_a_contract_that_ends_when_assigned_is_never_a_plain_no(tmp_path):
    clause = "This Agreement terminates at once upon its assignment."
    status, evidence = answer_to("anti_assignment", tmp_path, f"Duration. {clause}")
    assert (status is Status.NOT_FOUND, evidence) == (False, clause)


def test_a_list_of_grounds_for_termination_is_not_a_change_of_control(tmp_path):
    grounds = [
        "1. Termination. This Agreement shall be terminated upon the occurrence of any of the following events:",
        "(a) the agreed period expires; or",
        "(b) the kitchen is destroyed by fire.",
    ]
    assert answer_to("change_of_control", tmp_path, before=grounds)[0] is not Status.FOUND
