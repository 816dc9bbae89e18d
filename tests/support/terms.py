"""The fields beyond CUAD, read from small typeset contracts."""

from lexdesk.core.answer import Status
from lexdesk.extraction.answering import extract
from lexdesk.sections import outline
from tests.support.contracts import contract_pdf
from tests.support.pages import read_bytes

OPENING = "This Agreement is made on May 4, 2026 between Alder Works LLC (“Vendor”) and Birch Labs, Inc. (“Customer”)."
FILLER = "Scope. Vendor shall do the work that Customer orders."


def terms_of(document):
    return extract(document, outline(document))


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
