import pytest

from lexdesk.core.answer import Status
from tests.support.terms import answer_to, found, terms_of, typeset

FIELD = "convenience_notice"


@pytest.mark.parametrize(
    ("clause", "period", "holder"),
    [
        ("Termination. Either party may end this Agreement for any reason on 30 days' notice.", "P30D", "either party"),
        (
            "Exit. The County may cancel this Contract without cause upon ten (10) days written notice.",
            "P10D",
            "County",
        ),
        ("Term. This Agreement may be terminated by Vendor at any time on three months' notice.", "P3M", "Vendor"),
        ("Term. This Agreement continues until terminated by either party on 60 days' notice.", "P60D", "either party"),
        ("Termination. Vendor or Customer may terminate this Agreement on two weeks' notice.", "P2W", "either party"),
        (
            "Termination. Customer may terminate this Agreement (a) on 10 days' notice if Vendor is in breach, or"
            " (b) for convenience on 90 days' notice.",
            "P90D",
            "Customer",
        ),
        (
            "Termination. Customer may terminate this Agreement for its convenience. It shall give 45 days' notice.",
            "P45D",
            "Customer",
        ),
        (
            [
                "Termination. Customer may terminate this Agreement:",
                "(a) on 5 days' notice for a breach; or",
                "(b) without cause on 20 days' notice.",
            ],
            "P20D",
            "Customer",
        ),
        (
            "Termination. Either party may terminate this Agreement, with or without cause, by written notice given"
            " at least 15 days in advance.",
            "P15D",
            "either party",
        ),
    ],
)
def test_the_period_and_its_holder_are_found(clause, period, holder):
    answer = answer_to(FIELD, clause)
    assert (found(answer), answer.details["holder"]) == ([period], holder)


@pytest.mark.parametrize(
    "clause",
    [
        "Termination. Either party may terminate this Agreement on 30 days' notice if the other is in breach.",
        "Term. This Agreement renews each year unless terminated by notice 60 days before the end of the term.",
        "Termination. Neither party may terminate this Agreement for convenience, even on 90 days' notice.",
        "Return. If this Agreement is terminated for any reason, Vendor shall give 10 days' notice of collection.",
        "Termination. Customer may terminate this Agreement on 30 days' notice (a) if Vendor fails to deliver.",
        "Faults. Customer gives notice. Vendor shall have a period of 30 days to repair or terminate the contract.",
        "Subcontracts. Each subcontract shall provide that Vendor may terminate it at any time on 30 days' notice.",
        "Orders. Customer may cancel an order at any time on 5 days' notice.",
        "Insurance. The policy may not be cancelled without 30 days' notice to Customer.",
        "Termination. Either party may terminate this Agreement for cause on 30 days' notice.",
    ],
)
def test_other_notice_periods_are_left_alone(clause):
    assert answer_to(FIELD, clause).status is not Status.FOUND


def test_each_party_may_have_its_own_period():
    answer = answer_to(
        FIELD,
        "Termination. Customer may terminate this Agreement without cause on 30 days' notice."
        " Vendor may terminate this Agreement without cause on 180 days' notice.",
    )
    assert found(answer) == ["P30D", "P180D"]
    assert answer.details == {"holder": "either party", "periods": "Customer: 30 days; Vendor: 180 days"}


@pytest.mark.parametrize(
    ("notice", "why"), [("[***] days' notice", "redacted"), ("written notice", "no notice period")]
)
def test_a_right_without_a_period_has_no_value(notice, why):
    answer = answer_to(
        FIELD,
        f"Termination. Customer may terminate this Agreement for convenience on {notice}."
        " Vendor may terminate it for breach on 30 days' notice.",
    )
    assert (answer.status, answer.values) == (Status.FOUND, ())
    assert why in answer.details["missing"]


def test_the_period_is_no_surer_than_the_right():
    answers = terms_of(typeset("Termination. Customer may terminate this Agreement on 30 days' notice after a fire."))
    assert answers[FIELD].status is answers["termination_for_convenience"].status


def test_a_clause_with_a_period_is_never_said_to_give_none():
    clause = "Termination. Customer may end this Agreement at will, and is then refunded its fees within 45 days."
    answer = answer_to(FIELD, clause)
    assert answer.status is Status.POSSIBLE
    assert "may be the notice" in answer.details["doubt"]
