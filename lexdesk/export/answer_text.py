"""How an answer reads where no mark or colour stands beside it: its words alone must not mislead."""

import re
from collections.abc import Mapping

from lexdesk.core.answer import Status
from lexdesk.core.display import NO_VALUE, VERDICT_WORDS, labelled, summary
from lexdesk.core.fields import Field
from lexdesk.core.records import AlertKind, Cell, Contract, Verdict

UNKNOWN = "Unknown (unread)"
KEY = {
    "No": "A reviewer verified that the contract has no such clause.",
    "Not found": "The software found none, and nobody has checked.",
    "Possible": "The clause or its value is in doubt.",
    NO_VALUE: "The clause is there, but gives no plain value.",
    UNKNOWN: "Part of the contract could not be read.",
}
_DISPUTED = "Reviewers have an unsettled disagreement about it."

# XML can't hold these at all, and a lone surrogate can't be written as UTF-8.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def answer_words(field: Field, status: Status, values: tuple[str, ...], reads_as: str = "") -> str:
    """The answer in words. Parties are named, as "us" would mean someone else to the file's recipient."""
    if status is Status.UNKNOWN:
        return UNKNOWN
    words = reads_as if reads_as and not values else summary(field, status, values)
    return f"Possible: {words}" if status is Status.POSSIBLE and values else words


def details_line(details: Mapping[str, str]) -> str:
    return "; ".join(labelled(details))


def review_words(cell: Cell) -> str:
    if cell.verdict is Verdict.CONFIRMED and cell.status is Status.NOT_FOUND:
        return "Confirmed absent"  # "Change of control: confirmed" would read as a yes
    if cell.verdict:
        return VERDICT_WORDS[cell.verdict]
    return "Changed since review" if cell.lapsed else "Not reviewed"


def remarks(contract: Contract) -> str:
    """Why a file failed, and what to know before trusting one that did not."""
    disputed = _DISPUTED * any(alert.kind is AlertKind.DISPUTE for alert in contract.alerts)
    return " ".join(filter(None, (contract.message, *(caution.message for caution in contract.cautions), disputed)))


def writable(text: str) -> str:
    return text if text.isprintable() else _UNWRITABLE.sub(" ", text)
