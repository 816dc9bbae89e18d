import csv

import pytest

from lexdesk.core import display
from lexdesk.core.answer import Status
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import FIELDS_BY_ID
from tests.support.deals import DEALS
from tests.support.libraries import library_with


@pytest.fixture
def deals(tmp_path):
    with library_with(tmp_path, DEALS) as library:
        yield library


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with library_with(tmp_path_factory.mktemp("deals"), DEALS) as opened:
        opened.companies.set_own(["ACME TOOLS"])
        yield opened


@pytest.fixture(scope="module")
def names(library):
    return lambda query: [library.contract(one).source.path.stem for one in library.search(query).contract_ids]


SPELLINGS = {
    ("good", "doubtful"): [
        *("notice:<=60d", "notice<=60d", "notice <= 60 days", "notice: <= 60days", "notice:≤60", "notice:=<2m"),
        *(
            'notice:<="sixty days"',
            'notice:"<=60d"',
            "notice:<=P60D",
            "notice:<=2mo",
            "notice:<9w",
            "notice:1d..2 months",
        ),
        *("notice:<=2 months", "has:auto_renewal and not notice:>60d", "NOTICE:<=60D", "notice:<=60-day"),
    ],
    ("good",): [
        *("annual_fees:<=50000", "annual_fees:<=50k", "annual_fees:<=$50,000", "annual_fees:<=USD 50,000"),
        *("annual_fees <= 50000 USD", 'annual_fees:<="USD 50000"', "annual_fees:<=usd50000", "annual_fees:24000"),
        *('law:"united states"', "law:united states", "law:usa", "law:US", "law:new york", "law:'New York'"),
        *("law:new_york", "law:ny", 'law:delaware OR law:"new york"', "law:delaware or law:new york"),
        *('law:(delaware OR "new york")', "law:(delaware, new york)", "liability_cap_months:>=12m"),
        *("liability_cap_months:>=1y", "liability_cap_months:>=365d", "liability_cap_months:<1.5y"),
        *("has:liability_cap_amount OR has:liability_cap_months", "convenience_holder:us", "convenience_holder:both"),
        *("contract_type:software subscription", "contract_type:saas", "purpose:payroll", "payment_terms:net30"),
        'has:"Liability cap amount"',
    ],
    ("bad",): ["annual_fees:>EUR50k", "annual_fees:>€1", "-convenience_holder:us has:auto_renewal law:germany"],
    ("half read",): ["annual_fees:>USD50k", "annual_fees:>$0.05 million"],
    ("good", "nda"): ["exclusivity:no", "exclusivity: false", "-exclusivity_bound_party:us", "law!=germany"],
    ("good", "bad"): ["convenience_holder:them"],
    ("nda",): ["contract_type:nda", "law:canada", 'law:"Ontario, Canada"', "auto_renewal:no party:us"],
}


@pytest.mark.parametrize(("query", "expected"), [(one, key) for key, queries in SPELLINGS.items() for one in queries])
def test_every_spelling_finds_the_same(names, query, expected):
    assert tuple(names(f"{query} ")) == expected


def test_a_sum_in_another_currency_is_neither_more_nor_less(names):
    assert "bad" in names("annual_fees:>USD50k is:unsure")
    assert "bad" not in names("-annual_fees:>USD50k")


def test_sides_need_a_company(deals):
    assert "Name your company" in deals.search("convenience_holder:us").hint
    deals.companies.set_own(["Somebody Else"])
    assert deals.search("convenience_holder:them").contract_ids == []


def test_who_fields_read_as_us_and_them(library):
    column = library.column("convenience_holder")
    assert [column[one].reads_as for one in (1, 2)] == ["Us and them", "Them"]
    assert display.qualified(FIELDS_BY_ID["convenience_holder"], column[2]) == "Them (Cedar GmbH)"
    assert library.cells(2)["exclusivity_bound_party"].reads_as == "Us"
    assert library.cells(2)["convenience_holder"] == column[2]


def test_liability_without_a_cap_reads_as_unlimited(deals, tmp_path):
    def words(field_id):
        return [display.qualified(FIELDS_BY_ID[field_id], cell) for cell in deals.column(field_id).values()]

    unlimited = "Unlimited: no cap found"
    assert words("liability_cap")[1:] == [unlimited, "the fees of twelve months", unlimited, "Unread"]
    assert words("uncapped_liability")[:2] == ["Not found", "All of it: no cap found"]
    assert words("cap_on_liability")[:2] == ["Yes", "Yes, but unlimited in amount"]
    assert deals.cells(2)["uncapped_liability"].status is Status.NOT_FOUND
    deals.export(tmp_path / "out.csv", ids=[2])
    [row] = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (row["Liability cap amount"], row["Annual fees"]) == (unlimited, "EUR 90000")
    deals.correct(2, "liability_cap_amount", ["€1m"])
    assert words("uncapped_liability")[1] == "Not found"


def test_sums_are_corrected_with_a_currency_and_sorted_within_one(deals):
    with pytest.raises(LexDeskError, match="currency"):
        deals.correct(3, "annual_fees", ["500"])
    deals.correct(3, "annual_fees", ["€100,000"])
    field = FIELDS_BY_ID["annual_fees"]
    cells = sorted(deals.column(field.id).values(), key=lambda cell: display.sort_key(field, cell))
    assert [display.qualified(field, cell) for cell in cells[:4]] == [
        "EUR 90,000",
        "EUR 100,000",
        "USD 24,000",
        "USD 60,000",
    ]


def test_a_clause_marked_absent_has_no_holder(deals):
    deals.companies.set_own(["Acme Tools"])
    deals.mark_absent([2], "exclusivity")
    assert 2 in deals.search("-exclusivity_bound_party:us").contract_ids
