import pytest

from lexdesk.answers.reconciling import reconcile
from lexdesk.answers.terms.assignment import CONSENT, FREE
from lexdesk.core.answer import Answer, Evidence, Status
from lexdesk.core.document import Span

MODELS_CHOICE, RULES_CHOICE = (Span(0, 50),), (Span(100, 150),)


def reconciled(flag, reading, value=CONSENT):
    by_model = Answer(flag, evidence=(Evidence(MODELS_CHOICE, 0.3), Evidence(RULES_CHOICE, 0.1)))
    by_rules = Answer(reading, (value,), (Evidence(RULES_CHOICE, 0.05 if reading is Status.NOT_FOUND else 0.9),))
    flags = dict.fromkeys(("termination_for_convenience", "anti_assignment"), by_model)
    return reconcile(flags | dict.fromkeys(("convenience_notice", "assignment_consent"), by_rules))


@pytest.mark.parametrize(
    ("flag", "reading", "status", "evidence"),
    [
        (Status.POSSIBLE, Status.FOUND, Status.FOUND, [RULES_CHOICE, MODELS_CHOICE]),
        (Status.NOT_FOUND, Status.FOUND, Status.POSSIBLE, [RULES_CHOICE, MODELS_CHOICE]),
        (Status.FOUND, Status.NOT_FOUND, Status.POSSIBLE, [MODELS_CHOICE, RULES_CHOICE]),
        (Status.FOUND, Status.POSSIBLE, Status.FOUND, [MODELS_CHOICE, RULES_CHOICE]),
        (Status.NOT_FOUND, Status.NOT_FOUND, Status.NOT_FOUND, [MODELS_CHOICE, RULES_CHOICE]),
    ],
)
def test_a_disagreement_about_convenience_moves_the_answer_one_step(flag, reading, status, evidence):
    answer = reconciled(flag, reading)["termination_for_convenience"]
    assert (answer.status, [one.spans for one in answer.evidence]) == (status, evidence)


def test_only_a_sure_freedom_to_assign_casts_doubt_on_a_bar():
    assert reconciled(Status.FOUND, Status.FOUND, FREE)["anti_assignment"].status is Status.POSSIBLE
    assert reconciled(Status.FOUND, Status.POSSIBLE, FREE)["anti_assignment"].status is Status.FOUND
    assert reconciled(Status.FOUND, Status.FOUND, CONSENT)["anti_assignment"].status is Status.FOUND


@pytest.mark.parametrize(
    ("flag", "reading", "status"),
    [
        (Status.POSSIBLE, Status.FOUND, Status.FOUND),
        (Status.POSSIBLE, Status.POSSIBLE, Status.POSSIBLE),
        (Status.NOT_FOUND, Status.POSSIBLE, Status.POSSIBLE),
    ],
)
def test_a_need_for_consent_raises_a_bar_no_higher_than_itself(flag, reading, status):
    assert reconciled(flag, reading)["anti_assignment"].status is status


def test_a_notice_period_is_no_surer_than_its_right():
    assert reconciled(Status.NOT_FOUND, Status.FOUND)["convenience_notice"].status is Status.POSSIBLE
    assert reconciled(Status.POSSIBLE, Status.FOUND)["convenience_notice"].status is Status.FOUND
