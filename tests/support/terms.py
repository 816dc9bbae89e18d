"""The fields beyond CUAD, read from small typeset contracts with no help from the models for CUAD's fields."""

import numpy as np

from lexdesk.answers.terms import resolve_terms
from lexdesk.answers.values import resolve_values
from lexdesk.answers.values.parts import find_parts
from lexdesk.answers.values.wording import Wording
from lexdesk.core.answer import Answer, Status
from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.sections import outline
from lexdesk.text.sentences import split_sentences
from tests.support.contracts import contract_pdf
from tests.support.pages import read_bytes

OPENING = "This Agreement is made on May 4, 2026 between Alder Works LLC (“Vendor”) and Birch Labs, Inc. (“Customer”)."
FILLER = "Scope. Vendor shall do the work that Customer orders."


def terms_of(document, convenience=Status.FOUND):
    sections = outline(document)
    sentences = split_sentences(document, sections)
    scores = {field.id: np.full(len(sentences), 0.05, dtype=np.float32) for field in CUAD_FIELDS}
    wording = Wording(document, sections, sentences, scores)
    parts = find_parts(wording)
    decided = resolve_values(wording, parts) | {"termination_for_convenience": Answer(convenience)}
    return resolve_terms(wording, parts, sentences, decided)


def typeset(*clauses, title="SERVICES AGREEMENT", opening=OPENING, after=()):
    """A clause is a paragraph, or a list of a paragraph and the unnumbered ones under it."""
    paragraphs = [title, opening]
    for number, clause in enumerate((FILLER, *clauses), 1):
        first, *rest = [clause] if isinstance(clause, str) else clause
        paragraphs += [f"{number}. {first}", *rest]
    return read_bytes(contract_pdf([*paragraphs, *after]))


def answer_to(field_id, *clauses, **parts):
    return terms_of(typeset(*clauses, **parts))[field_id]


def found(answer):
    return list(answer.values) if answer.status is Status.FOUND else []
