"""What a library holds: its files, their answers as a person last left them, and the history of changes."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from msgspec import Struct, field

from lexdesk.core.answer import Status
from lexdesk.core.document import Caution, Span
from lexdesk.core.facts import Fact
from lexdesk.core.source import Source


class FileState(StrEnum):
    WAITING = "waiting"
    ANALYSED = "analysed"
    PARTIAL = "partial"
    DUPLICATE = "duplicate"  # the same bytes as `duplicate_of`, whose answers and reviews it shares
    LOCKED = "locked"
    FAILED = "failed"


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
    lapsed: bool = False  # it was verified, but what it rests on has changed since: this is the model's answer
    details: dict[str, str] = field(default_factory=dict)
    fact: Fact | None = None


@dataclass(frozen=True, slots=True)
class Change:
    """One entry in the history of a field."""

    contract_id: int
    field_id: str
    when: datetime
    description: str


@dataclass(frozen=True, slots=True)
class Hit:
    """A passage that answers a search. `matches` are the words to highlight, as document spans."""

    spans: tuple[Span, ...]
    matches: tuple[Span, ...]
    snippet: str
    snippet_matches: tuple[Span, ...]  # offsets into the snippet
    page: int
    citation: str
