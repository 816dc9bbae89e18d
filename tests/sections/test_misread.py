from dataclasses import replace

import pytest

from lexdesk.core.document import PageSource
from lexdesk.sections import outline
from tests.support.outlines import PROSE, clauses


def numbers(printed, source=PageSource.OCR):
    document = clauses(*(f"{number} Delivery. {PROSE}" for number in printed.split())).document
    document = replace(document, pages=tuple(replace(page, source=source) for page in document.pages))
    return " ".join(section.number for section in outline(document).sections if section.number)


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("5.01 §.02 5.03", "5.01 5.02 5.03"),
        ("5.1 3.2 5.3", "5.1 5.2 5.3"),
        ("6. t' 8.", "6 7 8"),
        ("I. Il. In. IV.", "I II III IV"),
        ("(a) (6) (c)", "(a) (b) (c)"),
    ],
)
def test_a_misread_number_is_taken_from_its_neighbours(read, meant):
    assert numbers(read) == meant


def test_a_number_that_the_contract_skips_stays_skipped():
    assert numbers("1. 2. 4. 5.") == "1 2 4 5"


def test_a_text_layer_is_cited_as_printed():
    assert numbers("5.1 3.2 5.3", PageSource.TEXT).split()[1] == "3.2"
