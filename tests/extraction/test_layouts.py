"""Titles, forms and covers, where the place of the words on the page matters."""

import textwrap

import pymupdf
import pytest

from lexdesk.core.answer import Status
from tests.support.pages import LEADING, TOP, new_page, read_bytes, read_drawn, write
from tests.support.values import FILLER, Values

OPENING = (
    'This Agreement is made on March 4, 2021 between Alder Mills, Inc., a Delaware corporation ("Supplier"), and '
    'Birch Retail LLC, an Ohio company ("Customer").'
)


def contract_page(heading, pdf=None, opening=OPENING):
    page = write(new_page(pdf), heading, x=190, fontname="hebo", fontsize=13)
    paragraphs = (opening, f"1. {FILLER}", "2. This Agreement expires on June 30, 2024.")
    return write(page, [line for text in paragraphs for line in ("", *textwrap.wrap(text, 88))], y=TOP + 5 * LEADING)


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        (["TIMBER SUPPLY AGREEMENT"], "TIMBER SUPPLY AGREEMENT"),
        (["AMENDED AND RESTATED", "TIMBER SUPPLY AND", "STORAGE AGREEMENT"], None),
        (["SECOND AMENDMENT", "TO", "SUPPLY AGREEMENT"], None),
        (["AGREEMENT FOR", "TIMBER AND HAULAGE"], None),
        (["Memorandum of Understanding"], None),
        (["Supply agreement"], None),
        (["Exhibit 10.4", "EXECUTION VERSION", "SUPPLY AGREEMENT"], "SUPPLY AGREEMENT"),
        (["ALDER MILLS, INC.", "SUPPLY AGREEMENT", "BETWEEN ALDER AND BIRCH"], "SUPPLY AGREEMENT"),
        (["STARS MARK WHAT WAS LEFT OUT.", "SUPPLY AGREEMENT", "Contract No. 4471"], "SUPPLY AGREEMENT"),
    ],
)
def test_the_title_over_however_many_lines(heading, title):
    values = Values(read_drawn(contract_page(heading)))
    assert values.found("document_name") == values.quoted("document_name")[:1] == [title or " ".join(heading)]


@pytest.mark.parametrize("heading", ["ENTIRE AGREEMENT; NOTICES", "14. CHANGES TO THE AGREEMENT"])
def test_the_heading_of_a_clause_is_no_title(heading):
    assert heading not in Values(read_drawn(contract_page([heading])))["document_name"].values


def test_a_contract_with_no_heading_has_the_name_that_it_gives_itself():
    page = contract_page([], opening=OPENING.replace("This Agreement", "This Timber Supply Agreement"))
    assert Values(read_drawn(page)).found("document_name") == ["Timber Supply Agreement"]


@pytest.mark.parametrize(
    "cover",
    [
        [
            "MEMORANDUM",
            "TO: Town Council",
            "FROM: Office of the Town Clerk",
            "DATE: February 9, 2021",
            "Staff recommends approval. The present contract with Cedar Haulage, Inc. expires on May 31, 2021.",
        ],
        [
            "RESOLUTION NO. 2021-14",
            "WHEREAS, the Town made an agreement with Cedar Haulage, Inc. on June 1, 2016; and",
            "BE IT RESOLVED that the Mayor may sign the attached agreement.",
            "This Resolution is effective on February 9, 2021.",
        ],
    ],
)
def test_a_cover_before_the_contract_answers_nothing(cover):
    pdf = pymupdf.open()
    write(new_page(pdf), cover)
    contract_page(["SUPPLY AGREEMENT"], pdf)
    values = Values(read_bytes(pdf.tobytes()))
    assert values.found("document_name") == ["SUPPLY AGREEMENT"]
    assert values.found("parties") == ["Alder Mills, Inc.", "Birch Retail LLC"]
    assert (values.found("agreement_date"), values.found("expiration_date")) == (["2021-03-04"], ["2024-06-30"])


def test_a_contents_line_is_not_the_clause():
    pdf = pymupdf.open()
    headings = ("Supply", "Term of this Agreement", "Renewal", "Governing Law")
    lines = [f"{number}. {heading} {'.' * 60} {number + 1}" for number, heading in enumerate(headings, 1)]
    write(new_page(pdf), ["TABLE OF CONTENTS", "", *lines])
    contract_page(["SUPPLY AGREEMENT"], pdf)
    values = Values(read_bytes(pdf.tobytes()))
    assert values["governing_law"].status is values["renewal_term"].status is Status.NOT_FOUND


ORDER = {
    "Customer:": "Birch Retail LLC",
    "Provider:": "Alder Cloud, Inc.",
    "Start Date:": "April 1, 2021",
    "Initial Term:": "24 months",
    "Renewal Term:": "12 months",
    "Non-Renewal Notice:": "60 days",
    "Governing Law:": "Colorado",
}
ORDERED = {
    "document_name": ["ORDER FORM"],
    "parties": ["Birch Retail LLC", "Alder Cloud, Inc."],
    "effective_date": ["2021-04-01"],
    "expiration_date": ["2023-03-31"],
    "renewal_term": ["P12M"],
    "notice_period_to_terminate_renewal": ["P60D"],
    "governing_law": ["Colorado"],
}


def test_a_form_with_its_values_beside_their_labels():
    page = write(write(new_page(), ["ORDER FORM", "", *ORDER]), ["", "", *ORDER.values()], x=260)
    values = Values(read_drawn(page))
    assert {field: values.found(field) for field in ORDERED} == ORDERED
    assert "renewal" not in values["renewal_term"].details


def test_a_form_with_its_values_beneath_their_labels():
    page = write(new_page(), ["ORDER FORM", "", "Start Date", "April 1, 2021"])
    values = Values(read_drawn(write(page, ["", "", "End Date", "March 31, 2023"], x=260)))
    assert (values.found("effective_date"), values.found("expiration_date")) == (["2021-04-01"], ["2023-03-31"])


def test_a_page_that_is_no_contract_has_no_values():
    values = Values(read_drawn(write(new_page(), ["Bring a warm coat and two pairs of boots.", "We leave at dawn."])))
    assert {answer.status for answer in values.answers.values()} == {Status.NOT_FOUND}
