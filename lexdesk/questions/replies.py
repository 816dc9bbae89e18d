"""One contract's answer to a question, as people and programs are given it."""

from dataclasses import dataclass
from enum import StrEnum

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import SPEAKS_OF, Answer, Evidence, Status, says_otherwise
from lexdesk.core.display import STATE_WORDS, qualified
from lexdesk.core.fields import Field, ValueType
from lexdesk.core.records import Cell, Contract, Verdict
from lexdesk.questions.answering import AS_WRITTEN

_SHOWN = 5


class Response(StrEnum):
    YES = "yes"  # to "how much" and the like: the contract says
    NO = "no"  # it says otherwise
    UNSURE = "unsure"
    SILENT = "silent"


_RESPONSES = {
    Status.FOUND: Response.YES,
    Status.POSSIBLE: Response.UNSURE,
    Status.UNKNOWN: Response.UNSURE,
    Status.NOT_FOUND: Response.SILENT,
}


@dataclass(frozen=True, slots=True)
class CitedPassage:
    evidence: Evidence
    text: str
    citation: str
    page: int


@dataclass(frozen=True, slots=True)
class Reply:
    """`passages` has the likeliest first, whatever the answer. `verdict` is a person's, on the field that answered."""

    contract_id: int
    answer: Response
    passages: tuple[CitedPassage, ...] = ()
    values: tuple[str, ...] = ()
    value_in_words: str = ""
    remark: str = ""
    verdict: Verdict | None = None
    speaks_of: str = ""  # the clause's party, where that may not be the one asked about


def unread(contract: Contract) -> Reply:
    return Reply(contract.id, Response.UNSURE, remark=contract.message or f"{STATE_WORDS[contract.state]}: not read.")


def reply(contract_id: int, field: Field, analysis: Analysis, answer: Answer, verdict: Verdict | None = None) -> Reply:
    document = analysis.document
    passages = tuple(
        CitedPassage(one, document.text_of(one.spans), analysis.cite(one.spans), document.page_at(one.spans[0].start))
        for one in answer.evidence[:_SHOWN]
    )
    response = Response.NO if says_otherwise(answer.status, answer.details) else _RESPONSES[answer.status]
    words = remark = ""
    if answer.status.is_present and field.value_type is not ValueType.FLAG:
        cell = Cell(answer.status, answer.values, details=answer.details, fact=answer.fact)
        words = answer.details.get(AS_WRITTEN) or (qualified(field, cell) if answer.values else "")
    if document.is_foreign:
        remark = "It is not in English."
    elif document.is_partly_read or answer.status is Status.UNKNOWN:
        remark = "Some of it could not be read."
    values = answer.values * answer.status.is_present
    return Reply(contract_id, response, passages, values, words, remark, verdict, answer.details.get(SPEAKS_OF, ""))
