"""All that follows from facts: values and their details here, and deadlines in `deadlines`."""

from collections.abc import Mapping

from lexdesk.core.answer import Answer
from lexdesk.core.facts import Start, Term
from lexdesk.core.fields import AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRATION_DATE, PARTIES
from lexdesk.derivation import date_resolution
from lexdesk.derivation.description import described
from lexdesk.derivation.linking import linked

_FIRST = (PARTIES, AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRATION_DATE)  # each may rest on those before it


def derive(stated: Mapping[str, Answer]) -> dict[str, Answer]:
    """A contract's answers as extraction states them, completed with the values and details that their facts give."""
    return rederive(linked(stated, rederive(stated)))


def rederive(answers: Mapping[str, Answer]) -> dict[str, Answer]:
    """Brings derived answers up to date after some were replaced. An answer without a fact stays as it is."""
    derived = dict(answers)
    for field_id in dict.fromkeys((*_FIRST, *answers)):
        answer = answers.get(field_id)
        if answer is None or answer.fact is None or not answer.status.is_present:
            continue
        if isinstance(answer.fact, Start):
            derived[field_id] = date_resolution.dated(field_id, answer, answer.fact, derived)
        elif isinstance(answer.fact, Term):
            derived[field_id] = date_resolution.ended(answer, answer.fact, derived)
        else:
            derived[field_id] = described(field_id, answer, answer.fact, derived)
    return derived
