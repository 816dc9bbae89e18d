"""Ties together the facts that state one and the same day, so that correcting it once corrects them all."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from lexdesk.core.answer import Answer
from lexdesk.core.document import spans_overlap
from lexdesk.core.facts import Anchor, Start, Term
from lexdesk.core.fields import AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRATION_DATE


def linked(stated: Mapping[str, Answer], derived: Mapping[str, Answer]) -> dict[str, Answer]:
    answers = dict(stated)
    made, effective, end = (derived.get(one) for one in (AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRATION_DATE))
    if effective is None or not effective.status.is_present:
        return answers
    if end and isinstance(end.fact, Term) and _is_the_effective_date(end.fact.start, effective):
        answers[EXPIRATION_DATE] = replace(stated[EXPIRATION_DATE], fact=_from_the_start(stated[EXPIRATION_DATE]))
    if made and _is_the_same_words(made, effective):
        answers[EFFECTIVE_DATE] = replace(stated[EFFECTIVE_DATE], fact=Start(Anchor.AGREEMENT_DATE))
    return answers


def _from_the_start(end: Answer) -> Term:
    assert isinstance(end.fact, Term)
    return structs.replace(end.fact, start=Start())


def _is_the_effective_date(start: Start, effective: Answer) -> bool:
    """A term counted from the agreement date is not linked to the effective date, which may be corrected alone."""
    if start == Start(Anchor.STATED_DAY, start.days) and start.days:
        return tuple(day.isoformat() for day in start.days) == effective.values
    if start.anchor in (Anchor.EFFECTIVE_DATE, Anchor.AGREEMENT_DATE) or not isinstance(effective.fact, Start):
        return False
    is_named = start.anchor is not Anchor.EVENT or bool(start.event)
    return is_named and start == structs.replace(effective.fact, is_doubt_derived=False)


def _is_the_same_words(made: Answer, effective: Answer) -> bool:
    """As in "made on 4 March 2021 (the Effective Date)"."""
    fact = effective.fact
    if not (isinstance(fact, Start) and fact.anchor is Anchor.STATED_DAY and made.evidence and effective.evidence):
        return False
    if not made.status.is_present or made.values != effective.values or made.status is not effective.status:
        return False
    return spans_overlap(made.evidence[0].spans, effective.evidence[0].spans)
