"""All that follows from facts: values and their details here, and deadlines in `deadlines`."""

from collections.abc import Collection, Mapping

from lexdesk.core.answer import Answer
from lexdesk.core.facts import Start, Term
from lexdesk.core.fields import AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRATION_DATE, PARTIES, RENEWAL_TERM
from lexdesk.derivation import date_resolution
from lexdesk.derivation.description import described
from lexdesk.derivation.linking import linked

_SOURCES = (PARTIES, AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRATION_DATE)
_DATED = (AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRATION_DATE, RENEWAL_TERM)  # each may rest on those before it


def derive(stated: Mapping[str, Answer]) -> dict[str, Answer]:
    """A contract's answers as extraction states them, completed with the values and details that their facts give."""
    return rederive(linked(stated, rederive(stated)))


def rederive(answers: Mapping[str, Answer]) -> dict[str, Answer]:
    """Brings derived answers up to date after some were replaced."""
    derived = dict(answers)
    for field_id in in_order(answers):
        derived[field_id] = rederived(field_id, answers[field_id], derived)
    return derived


def rederived(field_id: str, answer: Answer, sources: Mapping[str, Answer]) -> Answer:
    """One answer, derived again from up-to-date `sources`. An answer without a fact is unchanged."""
    if answer.fact is None or not answer.status.is_present:
        return answer
    if isinstance(answer.fact, Start):
        return date_resolution.dated(field_id, answer, answer.fact, sources)
    if isinstance(answer.fact, Term):
        return date_resolution.ended(answer, answer.fact, sources)
    return described(field_id, answer, answer.fact, sources)


def in_order(field_ids: Collection[str]) -> list[str]:
    """The fields, ordered so that each comes after those that it is derived from."""
    return [one for one in dict.fromkeys((*_SOURCES, *field_ids)) if one in field_ids]


def is_source(field_id: str) -> bool:
    """Whether other answers may be derived from this field."""
    return field_id in _SOURCES


def may_rest_on(field_id: str, source: str) -> bool:
    if field_id in _DATED:
        return source in _DATED[: _DATED.index(field_id)]
    return source == PARTIES != field_id
