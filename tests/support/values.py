"""Values read from small typeset contracts."""

from lexdesk.core.answer import Status
from lexdesk.extraction.answering import extract
from lexdesk.sections import outline
from tests.support.contracts import contract_pdf
from tests.support.pages import read_bytes

OPENING = (
    "This Supply Agreement (this “Agreement”) is made as of March 4, 2021 (the “Effective Date”) between Alder Mills, "
    "Inc., a Delaware corporation (“Supplier”), and Birch Retail LLC, an Ohio limited liability company (“Customer”)."
)
FILLER = "Supplier shall deliver the goods that Customer orders, and Customer shall pay for them."
SIGNING = "IN WITNESS WHEREOF, the parties have signed this Agreement."


class Values:
    def __init__(self, document):
        self.document = document
        self.answers = extract(document, outline(document))

    def __getitem__(self, field):
        return self.answers[field]

    def found(self, field):
        return list(self[field].values) if self[field].status is Status.FOUND else []

    def quoted(self, field):
        return [self.document.text_of(one.spans) for one in self[field].evidence]


def values_of(*paragraphs):
    return Values(read_bytes(contract_pdf(paragraphs)))


def with_clauses(*clauses, opening=OPENING, after=()):
    numbered = [f"{number}. {text}" for number, text in enumerate((FILLER, *clauses), 1)]
    return values_of("SUPPLY AGREEMENT", opening, *numbered, *after)


def with_opening(opening, *after):
    return with_clauses(opening=opening, after=after)
