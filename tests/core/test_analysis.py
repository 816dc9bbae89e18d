from dataclasses import replace

import pytest

from lexdesk.core.analysis import Analysis
from lexdesk.core.options import ReadOptions
from lexdesk.core.outline import Outline
from lexdesk.reading import read
from lexdesk.sections import outline
from tests.support.contracts import contract_pdf
from tests.support.libraries import analysis_of, span_of

BAR = "Neither party may assign this Agreement."


def clause_around_the_bar(*paragraphs):
    before = ["SUPPLY AGREEMENT", "1. Supply", "Seller shall deliver the goods that Buyer orders."]
    document = read(contract_pdf([*before, *paragraphs, "3. Law", "Ohio law governs."]), "a.pdf", ReadOptions())
    return document.text_of(Analysis(document, outline(document), {}).clause_around([span_of(document, BAR)]))


def test_an_exception_in_the_next_paragraph_is_part_of_the_clause():
    paragraphs = ["2. Assignment", BAR, "Buyer may nevertheless assign it to an affiliate."]
    assert clause_around_the_bar(*paragraphs) == " ".join(paragraphs)


def test_a_list_comes_with_its_lead_in():
    paragraphs = ["2. Limits. Until the price is paid in full:", f"(a) {BAR}", "(b) Seller keeps title."]
    assert clause_around_the_bar(*paragraphs) == " ".join(paragraphs)


def test_a_heading_with_a_colon_is_not_a_lead_in():
    own = f"2.1 Assignment. {BAR}"
    assert clause_around_the_bar("2. GENERAL:", own, "2.2 Notices. Notices must be in writing.") == own


@pytest.mark.parametrize(
    ("reference", "citation"),
    [("8.2(a)", "§ 8.2(a)"), ("IV", "§ IV"), ("B.2", "§ B.2"), ("Address", "Address"), ("“Fees”", "“Fees”")],
)
def test_only_a_number_is_cited_with_the_section_sign(reference, citation):
    analysis = analysis_of(["Some words."])
    outline = Outline((replace(analysis.outline.sections[0], reference=reference),))
    assert replace(analysis, outline=outline).cite(outline.sections[0].spans) == f"{citation}, p. 1"
