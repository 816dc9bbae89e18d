import pytest

from lexdesk.core.answer import Status
from lexdesk.core.document import Span
from lexdesk.questions.actors import Sides
from lexdesk.questions.answering import answer
from lexdesk.questions.findings import Findings, ScoredPassage
from lexdesk.questions.question import QuestionKind, understood
from lexdesk.questions.value_mentions import mentions


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("How much notice is needed?", QuestionKind.HOW_LONG),
        ("Within how many business days must they reply?", QuestionKind.HOW_LONG),
        ("What is the notice period?", QuestionKind.HOW_LONG),
        ("By how much can the rent rise?", QuestionKind.HOW_MUCH),
        ("What is the monthly rent?", QuestionKind.HOW_MUCH),
        ("When is the rent due?", QuestionKind.WHEN),
        ("When the lease ends, the deposit is returned.", QuestionKind.YES_OR_NO),
        ("Who pays for repairs?", QuestionKind.WHO),
        ("What happens to our data?", QuestionKind.OPEN),
        ("subletting", QuestionKind.OPEN),
        ("Is there an estoppel?", QuestionKind.YES_OR_NO),
    ],
)
def test_a_question_is_sorted_by_the_answer_that_it_wants(question, kind):
    assert understood(question).kind is kind


@pytest.mark.parametrize(
    ("question", "sentence", "expected"),
    [
        ("How much is the rent?", "The rent is €2,350 per month.", [("EUR 2350", "€2,350 per month")]),
        ("How much is the interest?", "Interest runs at 1.5% per month.", [("", "1.5% per month")]),
        ("How long is the warranty?", "It lasts two years.", [("P2Y", "")]),
        ("How long is the cure period?", "It has 10 business days.", [("", "10 business days")]),
        ("When is delivery?", "Delivery is on March 1, 2027.", [("2027-03-01", "")]),
        ("When is rent due?", "It is due within 30 days after receipt.", [("", "within 30 days after receipt")]),
        ("Who pays for repairs?", "The Tenant shall pay for repairs.", [("Tenant", "")]),
        ("Who pays for repairs?", "Repairs shall be paid by the Landlord.", [("Landlord", "")]),
        ("Who pays for repairs?", "The Tenant shall not pay for repairs.", []),
        ("Who owns the work?", "The Seller shall assign the work to the Buyer.", []),
    ],
)
def test_values_are_read_as_the_clause_has_them(question, sentence, expected):
    assert mentions(understood(question), sentence) == expected


def test_no_value_is_chosen_from_several():
    text = "The fee is $100, and the deposit is $900."
    spans = (Span(0, len(text)),)
    given = answer(
        understood("How much is the deposit?"),
        Findings((ScoredPassage(spans, spans, 0, 9, 9, True, True),), True),
        text,
        Sides(),
    )
    assert (given.status, given.values) == (Status.POSSIBLE, ())
