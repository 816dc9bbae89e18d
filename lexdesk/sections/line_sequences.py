"""Whether a line's opening number is part of a sequence, or only a cross-reference that wrapped to there."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from lexdesk.sections.numbering import Count
from lexdesk.sections.rows import Row

_RECENT = 4  # numbers of one series that a new one is compared with


class SequenceEvidence(NamedTuple):
    follows: bool  # the number before it opens an earlier line
    first: bool
    followed: bool


def sequence_evidence(rows: list[Row]) -> list[SequenceEvidence | None]:
    numbered = [(i, row.number.counts) for i, row in enumerate(rows) if row.number]
    follows = _matched(numbered, lambda count, seen: count.step_from(seen) == 1)
    followed = _matched(reversed(numbered), lambda count, seen: seen.step_from(count) == 1)
    evidence: list[SequenceEvidence | None] = [None] * len(rows)
    for i, counts in numbered:
        evidence[i] = SequenceEvidence(i in follows, any(count.is_first for count in counts), i in followed)
    return evidence


def _matched(numbered: Iterable[tuple[int, tuple[Count, ...]]], fits: Callable[[Count, Count], bool]) -> set[int]:
    recent: dict[str, deque[Count]] = defaultdict(lambda: deque(maxlen=_RECENT))
    matched = set()
    for i, counts in numbered:
        for count in counts:
            seen = recent[count.series]
            if partner := next((other for other in reversed(seen) if fits(count, other)), None):
                matched.add(i)
                seen.remove(partner)
            seen.append(count)
    return matched
