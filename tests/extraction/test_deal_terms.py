import pytest

from lexdesk.core.answer import Status
from tests.support.terms import answer_to, found, terms_of, typeset

VENDOR, CUSTOMER = "Alder Works LLC", "Birch Labs, Inc."


@pytest.mark.parametrize(
    ("clause", "fees", "arithmetic"),
    [
        ("Customer shall pay a service fee of $2,150 per month.", "USD 25800", "USD 2150 × 12 = USD 25800"),
        ("The charge is £3,000 a quarter, and there is a set-up fee of £900.", "GBP 12000", "GBP 3000 × 4 = GBP 12000"),
        ("The annual fee is EUR 18.000, payable in monthly instalments of EUR 1.500.", "EUR 18000", None),
        ("Customer shall pay $20 per user per month for 35 users.", "USD 8400", "USD 20 × 35 × 12 = USD 8400"),
        (
            "Customer shall pay a licence fee of $9,000 per year and a hosting fee of $250 per month.",
            "USD 12000",
            "USD 9000 + USD 250 × 12 = USD 12000",
        ),
    ],
)
def test_a_years_fees_with_their_arithmetic(clause, fees, arithmetic):
    answer = answer_to("annual_fees", f"Fees. {clause}")
    assert (found(answer), answer.details.get("arithmetic")) == ([fees], arithmetic)


def test_fees_in_two_currencies_are_never_added():
    answer = answer_to(
        "annual_fees", "Fees. Customer shall pay USD 500 per month for hosting and EUR 300 per month for support."
    )
    assert (answer.status, answer.values) == (Status.POSSIBLE, ("USD 6000",))


def test_a_price_for_each_of_an_unknown_number_is_no_annual_fee():
    assert found(answer_to("annual_fees", "Fees. Customer shall pay $20 per user per month.")) == []


def test_a_dollar_is_that_of_the_governing_law():
    clauses = ("Price. The total price of the work is $48,000.", "Law. The laws of Ontario govern this Agreement.")
    assert found(answer_to("contract_value", *clauses)) == ["CAD 48000"]


def test_a_ceiling_on_liability_is_not_the_value_of_the_contract():
    clause = "Vendor shall never be answerable for more than $250,000 in the aggregate."
    assert found(answer_to("contract_value", clause)) == []


def test_the_greater_of_a_sum_and_fees_gives_both():
    answers = terms_of(
        typeset(
            "Liability. Vendor's total liability shall not exceed the greater of $75,000"
            " and the fees paid in the preceding year."
        )
    )
    caps = [found(answers[f"liability_cap_{part}"]) for part in ("amount", "months", "party")]
    assert caps == [["USD 75000"], ["P12M"], [VENDOR]]


def test_an_exclusion_of_indirect_loss_caps_no_amount():
    answers = terms_of(typeset("Liability. Neither party is liable for indirect or consequential loss."))
    assert (answers["cap_on_liability"].status, answers["liability_cap"].status) == (Status.FOUND, Status.NOT_FOUND)


@pytest.mark.parametrize(
    ("field_id", "clause", "names"),
    [
        ("convenience_holder", "Customer may end this Agreement without cause on 30 days' notice.", [CUSTOMER]),
        ("convenience_holder", "Either party may end this Agreement at will on a week's notice.", [VENDOR, CUSTOMER]),
        ("assignment_restricted_party", "Vendor may not assign this Agreement without consent.", [VENDOR]),
        ("assignment_restricted_party", "This Agreement may not be assigned without Vendor's consent.", [CUSTOMER]),
        ("change_of_control_party", "Customer may terminate if a competitor acquires control of Vendor.", [VENDOR]),
        ("indemnifying_party", "Vendor shall indemnify Customer against third-party claims.", [VENDOR]),
        ("exclusivity_bound_party", "Customer shall buy all of its cleaning services from Vendor alone.", [CUSTOMER]),
    ],
)
def test_who_by_legal_name(field_id, clause, names):
    assert found(answer_to(field_id, f"General. {clause}")) == names


def test_what_follows_a_change_of_control():
    clause = (
        "Vendor shall notify Customer of any change in its control, and Customer may then terminate this Agreement."
    )
    assert found(answer_to("change_of_control_effect", f"General. {clause}")) == ["Notice", "Termination"]
