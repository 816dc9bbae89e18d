"""Reads values out of the passages that the models favour: title, parties, dates, renewal and governing law."""

from lexdesk.answers.values.clauses import clause_answer
from lexdesk.answers.values.date_order import DateOrder
from lexdesk.answers.values.dating import agreement_date, effective_date, effective_start
from lexdesk.answers.values.law import governing_law
from lexdesk.answers.values.notice import renewal_notice, with_notice_to_renew
from lexdesk.answers.values.parties import parties
from lexdesk.answers.values.parts import Parts
from lexdesk.answers.values.reckoning import Calendar
from lexdesk.answers.values.renewal import renewal_clauses
from lexdesk.answers.values.term import Term
from lexdesk.answers.values.titles import document_name
from lexdesk.answers.values.wording import Wording
from lexdesk.core.answer import Answer


def resolve_values(wording: Wording, parts: Parts) -> dict[str, Answer]:
    """There must be a sentence."""
    law = governing_law(wording, parts)
    calendar = Calendar(wording, parts, DateOrder(wording, law.values))
    start, confidence = effective_start(calendar)
    expiration = Term(calendar, start.day if start else None).answer()
    renewals = renewal_clauses(wording, parts, expiration.details.get("term_length", ""))
    renewals[:1] = [with_notice_to_renew(wording, clause) for clause in renewals[:1]]
    return {
        "document_name": document_name(wording, parts),
        "parties": parties(wording, parts),
        "agreement_date": agreement_date(calendar),
        "governing_law": law,
        "effective_date": effective_date(calendar, start, confidence),
        "expiration_date": expiration,
        "renewal_term": clause_answer(wording, "renewal_term", renewals),
        "notice_period_to_terminate_renewal": renewal_notice(wording, parts, renewals[0] if renewals else None),
    }
