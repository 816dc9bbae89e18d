from decimal import Decimal

import pytest

from lexdesk.core.sums import find_sums


@pytest.mark.parametrize(
    ("words", "currency", "amount"),
    [
        ("$4,250", "$", "4250"),
        ("US$ 19.99", "USD", "19.99"),
        ("$12,500.00 CAD", "CAD", "12500"),
        ("AUD $900", "AUD", "900"),
        ("Rs. 1,25,000/- (Rupees One Lakh Twenty-Five Thousand only)", "Rs", "125000"),
        ("INR 2.5 crore", "INR", "25000000"),
        ("1.250,50 €", "EUR", "1250.50"),
        ("EUR 48.000,-", "EUR", "48000"),
        ("R 12 500", "ZAR", "12500"),
        ("CHF 1'200'000", "CHF", "1200000"),
        ("£1.125m", "GBP", "1125000"),
        ("USD 50k", "USD", "50000"),
        ("Two Million Five Hundred Thousand Dollars ($2,500,000)", "$", "2500000"),
        ("ten thousand euros", "EUR", "10000"),
        ("18 400 SEK", "SEK", "18400"),
    ],
)
def test_a_sum_as_people_write_it(words, currency, amount):
    [found] = find_sums(f"The fee is {words} a year.")
    assert (found.currency, found.amount) == (currency, Decimal(amount))


def test_a_redacted_sum_has_no_amount():
    assert [found.amount for found in find_sums("a fee of $[***] or £______")] == [None, None]


def test_other_numbers_are_no_sums():
    assert find_sums("Under clause 12.3, deliver 4,000 tons in 30 days to ROOM 12, as in Schedule R.") == []
