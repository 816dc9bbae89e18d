"""The current term's end and the next notice deadline, in the form of any other answer."""

from collections.abc import Mapping
from datetime import date

from lexdesk.core.amending import amending
from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Answer, Status
from lexdesk.core.fields import (
    CURRENT_TERM_END,
    EXPIRATION_DATE,
    NEXT_NOTICE_DEADLINE,
    PERPETUAL,
    RENEWAL_NOTICE,
)
from lexdesk.core.records import Cell, Verdict
from lexdesk.derivation.deadlines import deadlines, without_its_agreement
from lexdesk.derivation.provisions import TERMS_FIELDS, UNREAD, Provision, Terms
from lexdesk.derivation.standing import Certainty, Dates, Standing

CLAUSE_BEHIND = {CURRENT_TERM_END: EXPIRATION_DATE, NEXT_NOTICE_DEADLINE: RENEWAL_NOTICE}


def deadline_cell(field_id: str, dates: Dates) -> Cell:
    """If a date may exist but is not known, the status is `found` or `unknown`, so no search reads it as no."""
    is_end = field_id == CURRENT_TERM_END
    day = dates.term_end if is_end else dates.next_notice_deadline
    values = (day.isoformat(),) if day else (PERPETUAL,) if is_end and dates.is_endless else ()
    doubts = " ".join(one for one in dates.doubts if not (is_end and one in dates.notice_doubts))
    if not values:
        if dates.is_unread:
            return UNREAD
        if not is_end and dates.standing is not Standing.UNKNOWN and not dates.is_undated:
            details = {"standing": dates.standing.value} | ({"doubt": doubts} if doubts else {})
            return Cell(Status.POSSIBLE if doubts else Status.NOT_FOUND, details=details)
        if dates.is_silent:
            return Cell(Status.NOT_FOUND)
        status = Status.FOUND if is_end or dates.standing is Standing.RENEWING else Status.POSSIBLE
        return Cell(status, details={"missing": doubts or "It can't be worked out."})
    details = {
        "standing": dates.standing.value,
        "as_of": dates.today.isoformat(),
        "arithmetic": " ".join(step.text for step in dates.steps if not step.is_remark),
        "doubt": doubts,
    }
    if not is_end and dates.notice_opens:
        details["notice_opens"] = dates.notice_opens.isoformat()
    verdict = Verdict.CONFIRMED if dates.certainty is Certainty.VERIFIED else None
    status = Status.POSSIBLE if doubts else Status.FOUND
    return Cell(status, values, 1.0, verdict, details={key: text for key, text in details.items() if text})


def as_answer(field_id: str, cell: Cell, answers: Mapping[str, Answer]) -> Answer:
    """The deadline as an answer, with the evidence of the clause behind it if that is among `answers`."""
    clause = answers.get(CLAUSE_BEHIND[field_id])
    is_own = clause and clause.status.is_present and cell.status.is_present and cell.source_id is None
    return Answer(cell.status, cell.values, clause.evidence[:1] if clause and is_own else (), cell.details)


def with_deadlines(analysis: Analysis, today: date) -> Analysis:
    """Adds the deadline fields to a contract that is in no library."""
    answers = analysis.answers
    stated = {one: answers.get(one, Answer(Status.UNKNOWN)) for one in TERMS_FIELDS}
    cells = {
        key: Cell(one.status, one.values, one.score, details=one.details, fact=one.fact) for key, one in stated.items()
    }
    dates = deadlines(Terms(*(Provision(0, key, cell) for key, cell in cells.items())), today)
    if amending(analysis):
        without_its_agreement(dates)
    derived = {one: as_answer(one, deadline_cell(one, dates), answers) for one in CLAUSE_BEHIND}
    return Analysis(analysis.document, analysis.outline, answers | derived)
