"""The one date that a term lacks, where its length is known and its end is not."""

from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from lexdesk.core.facts import Anchor, Start, Term
from lexdesk.core.fields import AGREEMENT_DATE
from lexdesk.derivation.date_resolution import is_counted
from lexdesk.derivation.provisions import Provision, Terms

_SIGNED = "When was it last signed?"


class MissingDate(NamedTuple):
    contract_id: int
    field_id: str  # the answer that takes the date
    question: str
    is_signing: bool = False  # so it would be written beside the signatures
    fact: Start | Term | None = None  # that answer's fact, if the date is only a part of it

    def completed(self, day: date) -> Start | Term:
        if isinstance(self.fact, Term):
            return replace(self.fact, start=replace(self.fact.start, days=(day,)))
        is_signature = self.is_signing and self.field_id == AGREEMENT_DATE
        return replace(self.fact or Start(Anchor.LAST_SIGNATURE if is_signature else Anchor.STATED_DAY), days=(day,))


def missing_date(terms: Terms) -> MissingDate | None:
    end, effective = terms.end, terms.start
    if end.values or not is_counted(end.term):
        return None
    if end.term.start.anchor is not Anchor.EFFECTIVE_DATE:
        return _of(end, end.term.start, terms, "When did its term begin?")
    question = "When did it take effect?"
    if effective.is_present and isinstance(effective.cell.fact, Start):
        return _of(effective, effective.cell.fact, terms, question)
    return MissingDate(effective.contract_id, effective.field_id, question, is_signing=True)


def _of(holder: Provision, start: Start, terms: Terms, question: str) -> MissingDate | None:
    made = terms.made
    if start.days:
        return None
    if start.anchor is Anchor.LAST_SIGNATURE or (start.anchor is Anchor.AGREEMENT_DATE and not made.is_present):
        return MissingDate(made.contract_id, made.field_id, _SIGNED, is_signing=True)
    if start.anchor is Anchor.AGREEMENT_DATE:
        return MissingDate(made.contract_id, made.field_id, "What is its date?")
    asked = f"When was this: {start.event}?" if start.event else question
    return MissingDate(holder.contract_id, holder.field_id, asked, fact=holder.term if holder is terms.end else start)
