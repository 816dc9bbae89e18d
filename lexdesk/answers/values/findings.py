"""What was read out of a contract for one field, and how that becomes an Answer."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import exp, log

from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.answer import MAX_EVIDENCE, Answer, Evidence, Status

FOUND = 0.5
POSSIBLE = 0.2
NEAR_MISS = 0.01
BLANK_OR_REDACTED = "blank or redacted in the contract"
POORLY_READ = "the words were hard to read; check them on the page"


@dataclass(frozen=True, slots=True)
class Finding:
    values: tuple[str, ...] = ()
    rests_on: tuple[Range, ...] = ()  # every word that the values depend on
    details: dict[str, str] = field(default_factory=dict)
    steps: tuple[str, ...] = ()  # how a date was worked out
    doubt: str = ""  # why a person should look
    missing: str = ""  # why there are no values

    def noting(self, **details: str) -> "Finding":
        return replace(self, details=self.details | {key: text for key, text in details.items() if text})

    def without(self, key: str) -> "Finding":
        return replace(self, details={other: text for other, text in self.details.items() if other != key})

    def doubting(self, doubt: str) -> "Finding":
        return replace(self, doubt=self.doubt or doubt)

    def resting_on(self, *places: Range) -> "Finding":
        return replace(self, rests_on=(*self.rests_on, *places))


def to_answer(wording: Wording, finding: Finding | None, confidence: float, evidence: Iterable[Evidence]) -> Answer:
    best = {}
    for one in sorted(evidence, key=lambda one: -one.score):
        if one.spans and one.spans not in best:
            best[one.spans] = replace(one, score=round(one.score, 4))
    ranked = tuple(best.values())[:MAX_EVIDENCE]
    if finding is None or confidence < POSSIBLE:
        return Answer(Status.NOT_FOUND, evidence=ranked)
    if any(wording.is_poorly_read(span) for place in finding.rests_on for span in wording.spans_of(place)):
        finding = finding.doubting(POORLY_READ)
    finding = finding.noting(arithmetic="; ".join(finding.steps), missing=finding.missing, doubt=finding.doubt)
    status = Status.FOUND if confidence >= FOUND and not finding.doubt else Status.POSSIBLE
    return Answer(status, finding.values, ranked, finding.details)


def probability(log_odds: float) -> float:
    return 1 / (1 + exp(-max(min(log_odds, 30), -30)))


def log_odds(chance: float) -> float:
    """Kept within bounds, so that plain wording can outweigh a model that has never seen its like."""
    chance = min(max(chance, 0.01), 0.995)
    return log(chance / (1 - chance))
