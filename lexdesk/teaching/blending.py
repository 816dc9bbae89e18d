"""Lets a kept question learn: what its examples and verdicts taught shifts what the reader found."""

import numpy as np
from msgspec.structs import replace

from lexdesk.core.answer import Answer, Evidence
from lexdesk.core.document import Span
from lexdesk.questions.answering import SILENT_BELOW
from lexdesk.questions.findings import SURE_FROM, Findings, ScoredPassage

_EVEN_AT = 6  # with this many examples and verdicts, they count as much as the reader
_MOST_WEIGHT = 0.6
_LEAST_CHANCE = 0.02


def blended(findings: Findings, learnt: Answer, found_from: float, lessons: int) -> Findings:
    """Examples show a subject and not which way it is settled, so yes or no stays the reader's to say."""
    weight = min(lessons / (lessons + _EVEN_AT), _MOST_WEIGHT)

    def shifted(finding: ScoredPassage) -> ScoredPassage:
        chance = max((one.score for one in learnt.evidence if _overlap(one.spans, finding.spans)), default=0)
        taught = SURE_FROM + _logit(chance) - _logit(found_from)
        answers = (1 - weight) * finding.answers + weight * taught
        return replace(finding, answers=answers, is_vouched_for=finding.is_vouched_for or chance >= found_from)

    unread = [
        _undecided(one)
        for one in learnt.evidence
        if not any(_overlap(one.spans, finding.spans) for finding in findings.best_first)
    ]
    ranked = sorted(map(shifted, [*findings.best_first, *unread]), key=lambda one: -one.answers)
    return replace(findings, best_first=tuple(ranked))


def _undecided(evidence: Evidence) -> ScoredPassage:
    return ScoredPassage(evidence.spans, evidence.spans, evidence.section, SILENT_BELOW, says_yes=0, is_plain=False)


def _overlap(some: tuple[Span, ...], others: tuple[Span, ...]) -> bool:
    return some[0].start < others[-1].end and others[0].start < some[-1].end


def _logit(chance: float) -> float:
    bounded = np.clip(chance, _LEAST_CHANCE, 1 - _LEAST_CHANCE)
    return float(np.log(bounded / (1 - bounded)))
