"""Values read from small typeset contracts. The models' scores are all zero, so plain wording must stand alone."""

import numpy as np

from lexdesk.answers.values import resolve_values
from lexdesk.answers.values.parts import find_parts
from lexdesk.answers.values.wording import Wording
from lexdesk.core.answer import Status
from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.derivation import derive
from lexdesk.derivation.first_format import with_facts
from lexdesk.sections import outline
from lexdesk.text.sentences import split_sentences
from tests.support.contracts import contract_pdf
from tests.support.pages import read_bytes

OPENING = (
    "This Supply Agreement (this “Agreement”) is made as of March 4, 2021 (the “Effective Date”) between Alder Mills, "
    "Inc., a Delaware corporation (“Supplier”), and Birch Retail LLC, an Ohio limited liability company (“Customer”)."
)
FILLER = "Supplier shall deliver the goods that Customer orders, and Customer shall pay for them."
SIGNING = "IN WITNESS WHEREOF, the parties have signed this Agreement."


class Values:
    def __init__(self, document, favoured=None):
        """`favoured` maps a field to words whose sentences the models are to favour for it."""
        self.document = document
        sections = outline(document)
        sentences = split_sentences(document, sections)
        scores = {field.id: np.zeros(len(sentences), dtype=np.float32) for field in CUAD_FIELDS}
        for field, words in (favoured or {}).items():
            scores[field][[words in sentence.text for sentence in sentences]] = 0.7
        wording = Wording(document, sections, sentences, scores)
        self.answers = derive(with_facts(resolve_values(wording, find_parts(wording))))

    def __getitem__(self, field):
        return self.answers[field]

    def found(self, field):
        return list(self[field].values) if self[field].status is Status.FOUND else []

    def quoted(self, field):
        return [self.document.text_of(one.spans) for one in self[field].evidence]


def values_of(*paragraphs, favoured=None):
    return Values(read_bytes(contract_pdf(paragraphs)), favoured)


def with_clauses(*clauses, opening=OPENING, after=(), favoured=None):
    numbered = [f"{number}. {text}" for number, text in enumerate((FILLER, *clauses), 1)]
    return values_of("SUPPLY AGREEMENT", opening, *numbered, *after, favoured=favoured)


def with_opening(opening, *after):
    return with_clauses(opening=opening, after=after)
