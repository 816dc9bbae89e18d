"""What a library holds: its files, their answers as a person last left them, and the history of changes."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from msgspec import Struct, field

from lexdesk.core.answer import Status
from lexdesk.core.document import Caution, CautionKind, Span
from lexdesk.core.facts import Fact
from lexdesk.core.source import Source

NOT_READ_AGAIN = "It could not be read again, so its earlier results are kept."


class FileState(StrEnum):
    WAITING = "waiting"
    ANALYSED = "analysed"
    PARTIAL = "partial"
    DUPLICATE = "duplicate"  # the same bytes as `duplicate_of`, whose answers and reviews it shares
    LOCKED = "locked"
    FAILED = "failed"


class AlertKind(StrEnum):
    GAINED_TEXT = "gained text"  # a later version of LexDesk read more of it
    CARRIED = "carried"  # its text has changed, and it has what was entered for the earlier text
    REGROUPED = "regrouped"  # its file was split or joined, and it has what was entered for its pages
    LEFT_BEHIND = "left behind"  # its text has changed, and what was entered stayed with a copy of the earlier text
    DISPUTE = "dispute"  # two people disagree

    @property
    def asks(self) -> bool:
        """Whether this kind of alert needs an answer. The other kinds are only dismissed."""
        return self in (AlertKind.CARRIED, AlertKind.LEFT_BEHIND, AlertKind.DISPUTE)


@dataclass(frozen=True, slots=True)
class Alert:
    """Something that happened to a contract, which stays in sight until a person has answered or dismissed it."""

    kind: AlertKind
    text: str
    needs_review: bool = False
    field_id: str = ""  # what a dispute is about
    choices: tuple[str, ...] = ()  # its sides, in words


@dataclass(frozen=True, slots=True)
class Contract:
    """One file given to the library, whatever became of it."""

    id: int
    source: Source
    state: FileState
    message: str = ""
    pages: int = 0
    cautions: tuple[Caution, ...] = ()
    duplicate_of: int | None = None
    alerts: tuple[Alert, ...] = ()

    @property
    def is_contract(self) -> bool:
        """False for an invoice, a letter or the like, which stays out of deadlines and counts."""
        return all(caution.kind is not CautionKind.NOT_A_CONTRACT for caution in self.cautions)


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    CORRECTED = "corrected"
    ABSENT = "absent"


class Cell(Struct, frozen=True, gc=False):  # made by the ten thousand, which takes a dataclass twice as long
    """One field of one contract in brief. Where there is a verdict, the status and values are the person's."""

    status: Status
    values: tuple[str, ...] = ()
    score: float = 0.0
    verdict: Verdict | None = None
    note: str = ""
    lapsed: bool = (
        False  # it was verified, but the text or answer behind it has changed since: this is the model's answer
    )
    details: dict[str, str] = field(default_factory=dict)
    fact: Fact | None = None
    reads_as: str = ""  # in place of its usual words, given the contract's other answers: "Us", "Unlimited"
    source_id: int | None = None  # the contract that gives the answer, where that is another of its family


@dataclass(frozen=True, slots=True)
class Change:
    """One line in the history of a field, a decision or a link. `label` names which."""

    contract_id: int
    field_id: str
    when: datetime
    description: str
    label: str = ""
    reviewer: str = ""


@dataclass(frozen=True, slots=True)
class Hit:
    """A passage that answers a search. `matches` are the words to highlight, as document spans."""

    spans: tuple[Span, ...]
    matches: tuple[Span, ...]
    snippet: str
    snippet_matches: tuple[Span, ...]  # offsets into the snippet
    page: int
    citation: str
