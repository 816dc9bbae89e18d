"""Checks two yes/no answers against the rules that read the same clauses word by word.

The models go by a sentence's vocabulary, and can miss the "not" or the "if" that reverses it.
"""

from collections.abc import Mapping
from dataclasses import replace

from lexdesk.answers.flags import FOUND_FROM
from lexdesk.answers.terms.assignment import CONSENT, FREE
from lexdesk.core.answer import MAX_EVIDENCE, Answer, Status


def reconcile(answers: Mapping[str, Answer]) -> dict[str, Answer]:
    convenience, notice = answers["termination_for_convenience"], answers["convenience_notice"]
    if notice.status is Status.FOUND:
        convenience = _raised(convenience, notice)
        if convenience.status is not Status.FOUND:  # a notice period is no surer than the right that it belongs to
            notice = _doubted(notice)
    elif notice.score < FOUND_FROM:
        convenience = _doubted(convenience)
    bar, consent = answers["anti_assignment"], answers["assignment_consent"]
    if consent.status is Status.FOUND and consent.values == (FREE,):
        bar = _doubted(bar)
    elif consent.values == (CONSENT,):
        bar = _raised(bar, consent)
    return {"termination_for_convenience": convenience, "convenience_notice": notice, "anti_assignment": bar}


def _doubted(answer: Answer) -> Answer:
    return replace(answer, status=Status.POSSIBLE) if answer.status is Status.FOUND else answer


def _raised(flag: Answer, reading: Answer) -> Answer:
    """By one step, and no higher than the reading, whose passage then comes first."""
    if flag.status in (Status.FOUND, reading.status):
        return flag
    status = Status.POSSIBLE if flag.status is Status.NOT_FOUND else Status.FOUND
    lead = replace(reading.evidence[0], score=max(flag.score, 0.6 if status is Status.FOUND else 0.2))
    start, end = lead.spans[0].start, lead.spans[-1].end
    others = [one for one in flag.evidence if one.spans[-1].end <= start or end <= one.spans[0].start]
    return Answer(status, evidence=(lead, *others)[:MAX_EVIDENCE])
