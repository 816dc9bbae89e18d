import pytest

from tests.support.contracts import NDA, SUBSCRIPTION, contract_pdf, scanned
from tests.support.outlines import OPENING, PROSE, Outlined, clauses, outlined

TOPICS = ["delivery", "packing", "storage", "testing", "repair", "recall", "training", "audit", "billing"]


def page_of_clauses(first):
    return [
        f"{n}. {TOPICS[n - 1].title()}. On {TOPICS[n - 1]}: {PROSE} So much for {TOPICS[n - 1]}."
        for n in range(first, first + 3)
    ]


def test_a_sentence_broken_by_a_footer_and_a_header_comes_out_whole():
    start = "4. Term. This Agreement continues for three years, unless one of the parties ends it sooner by giving"
    end = "ninety days of written notice to the other party."
    found = outlined(
        [*OPENING, *page_of_clauses(1), start],
        [end, *page_of_clauses(5)],
        [PROSE],
        header="Alder Works Confidential",
        footer="Supply Agreement - Page {page} of 3",
    )
    assert found.text(found.at("4. Term")) == f"{start} {end}"
    assert found.texts("header") == ["Alder Works Confidential"] * 3
    assert found.texts("footer") == [f"Supply Agreement - Page {page} of 3" for page in (1, 2, 3)]


def test_a_page_number_in_the_middle_of_a_sheet_is_taken_out():
    start = "the price of the goods, which the Buyer shall pay within thirty days of the day on which it has the"
    first = [*OPENING, *page_of_clauses(1), "^-1-", *page_of_clauses(4)]
    found = outlined(first, [f"7. Price. The order states {start}", "^-2-", "invoice in its hands.", "^-3-"])
    assert found.text(found.at("7. Price")).endswith("it has the invoice in its hands.")


@pytest.mark.parametrize(("before", "number"), [("in Section", "2. The Buyer"), ("for eighteen", "(18) months")])
def test_a_number_that_merely_falls_at_the_start_of_a_line_begins_no_clause(before, number):
    line = (
        f"1. Records. The Supplier shall keep all of its records of the goods and of their prices as set out {before}"
    )
    found = clauses(f"{line[: -len(before) - 12]} {before}\n{number} may ask for them.", f"2. Fees. {PROSE}")
    assert found.references == ["1", "2"]


def test_a_passage_repeated_once_a_page_is_not_furniture():
    passage = f"{PROSE} {PROSE.replace('goods', 'spare parts').replace('risk', 'cost')}"
    pages = [
        [*page_of_clauses(first), f"For {TOPICS[first]}, {passage}", f"Ends {TOPICS[first]}."] for first in (1, 4, 7)
    ]
    found = outlined(*pages, footer="{page}")
    assert [found.text(s) for s in found.sections if s.kind.is_furniture] == ["1", "2", "3"]


def test_a_typeset_contract_gives_back_its_paragraphs():
    found = Outlined(contract_pdf(SUBSCRIPTION, footer="Larkspur Analytics"))
    last = next(i for i, paragraph in enumerate(SUBSCRIPTION) if paragraph.startswith("IN WITNESS"))
    texts = [found.text(section) for section in found.sections if not section.kind.is_furniture]
    assert texts[:last] == SUBSCRIPTION[:last]


def test_a_scan_has_the_outline_of_its_original():
    original = contract_pdf(NDA)
    digital, scan = Outlined(original), Outlined(scanned(original))
    assert len(digital.references) > 3
    assert (scan.references, scan.headings) == (digital.references, digital.headings)
