import pytest

from lexdesk.core.answer import Status
from tests.support.terms import answer_to, found


@pytest.mark.parametrize(
    ("clause", "period"),
    [
        ("Fees. Customer will pay each invoice within 45 days of receiving it.", "P45D"),
        ("Invoices are payable within fourteen days.", "P14D"),
        ("Payment terms: Net 60.", "P60D"),
        ("Price. Terms are 2% 10, net 30.", "P30D"),
        ("Charges. The Charges fall due 21 days after the date of the invoice.", "P21D"),
        (
            "Vendor shall invoice within 5 days after each month, and Customer shall pay within 30 days of invoice.",
            "P30D",
        ),
        (
            "Compensation. Within thirty (30) days after it receives a proper invoice, the City shall pay Vendor.",
            "P30D",
        ),
        ("Royalties. Royalties are payable by the 20th day of the following month.", "P20D"),
        ("Payment. Customer has 30 days from the invoice date to pay.", "P30D"),
        (
            "Customer shall pay undisputed invoices within 30 days of receipt, failing which it is in default.",
            "P30D",
        ),
        ("Fees. Fees exclude taxes and expenses and are due within 30 days of the invoice.", "P30D"),
        pytest.param(
            "Royalties. Vendor shall send a report within 40 days after each quarter. Payment shall accompany it.",
            "P40D",
            marks=pytest.mark.xfail(reason="a sentence is read without the one after it"),
        ),
    ],
)
def test_the_time_to_pay_is_found(clause, period):
    assert found(answer_to("payment_terms", clause)) == [period]


@pytest.mark.parametrize(
    "clause",
    [
        "Invoices. Vendor shall submit its invoice for the fees payable within 10 days after each month.",
        "Invoices. Customer must dispute an invoice within 15 days of the invoice date.",
        "Termination. Vendor may terminate if Customer fails to pay within 10 days after notice.",
        "Audit. Customer shall pay any underpayment within 30 days of the auditor's report.",
        "Fees. Customer shall pay a one-time fee of $5,000 within 10 days after the Effective Date.",
        "Prices. Vendor may raise the fees payable by giving 60 days' notice.",
        "Fees. Interest is payable on invoices that are more than 30 days overdue.",
        "Refunds. Vendor shall pay a refund of prepaid fees within 30 days after termination.",
    ],
)
def test_other_deadlines_are_not_payment_terms(clause):
    assert answer_to("payment_terms", clause).status is not Status.FOUND


def test_the_main_period_comes_with_its_start_and_the_others():
    answer = answer_to(
        "payment_terms",
        "Travel. Customer shall reimburse expenses within 10 days of an invoice for them.",
        "Payment Terms. All invoices are due within 20 business days after the invoice date.",
    )
    assert found(answer) == ["P20D"]
    assert answer.details == {
        "counted_in": "business days",
        "counted_from": "the invoice date",
        "other_payments": "10 days",
    }


def test_a_redacted_period_is_not_filled_in_from_elsewhere():
    answer = answer_to(
        "payment_terms",
        "Payment. Customer shall pay all invoices within [***] days of the invoice date.",
        "Travel. Customer shall reimburse expenses within 10 days of an invoice for them.",
    )
    assert (answer.status, answer.values) == (Status.FOUND, ())
    assert "redacted" in answer.details["missing"]


def test_words_and_figures_that_differ_need_a_look():
    answer = answer_to("payment_terms", "Payment. Invoices are due within thirty (45) days of the invoice date.")
    assert (answer.status, answer.values) == (Status.POSSIBLE, ("P30D", "P45D"))
