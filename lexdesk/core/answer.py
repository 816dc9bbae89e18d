"""What the models say about one field of one contract."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from lexdesk.core.document import Span
from lexdesk.core.facts import Fact

MAX_EVIDENCE = 20

# The details of a kept question's answer.
SAYS_OTHERWISE = {"answer": "the contract says otherwise"}
NOT_ASKED_YET = {"answer": "not asked yet"}
SPEAKS_OF = "clause_speaks_of"  # the key to a party that may not be the one asked about


class Status(StrEnum):
    FOUND = "found"
    POSSIBLE = "possible"
    NOT_FOUND = "not_found"
    UNKNOWN = "unknown"  # pages were unread, so absence proves nothing

    @property
    def is_present(self) -> bool:
        """Whether the status is found or possible."""
        return self in PRESENT


PRESENT = frozenset((Status.FOUND, Status.POSSIBLE))


@dataclass(frozen=True, slots=True)
class Evidence:
    spans: tuple[Span, ...]
    score: float
    section: int | None = None  # index into Outline.sections


@dataclass(frozen=True, slots=True)
class Answer:
    """`details` holds, in words fit to show, what a bare value would misstate. `evidence` is by falling score."""

    status: Status
    values: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    details: dict[str, str] = field(default_factory=dict)
    fact: Fact | None = None  # what programs read in place of `details`

    @property
    def score(self) -> float:
        return self.evidence[0].score if self.evidence else 0.0


def says_otherwise(status: Status, details: Mapping[str, str]) -> bool:
    """Whether a question's answer is no, rather than silence."""
    return status is Status.NOT_FOUND and SAYS_OTHERWISE.items() <= details.items()
