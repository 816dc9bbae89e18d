"""Chooses the clause that answers a field, among those that the models favour and those that say so plainly."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from lexdesk.answers.values.findings import FOUND, NEAR_MISS, Finding, log_odds, probability, to_answer
from lexdesk.answers.values.parts import Parts, is_addendum
from lexdesk.answers.values.wording import Range, Wording
from lexdesk.core.answer import MAX_EVIDENCE, Answer

PLAINLY = 5.0  # log-odds that lift plain wording to "found", whatever the models say
_READ_AT_MOST = 8
_IN_COVER, _IN_ATTACHMENT = -6.0, -1.5
_OVERRIDES = re.compile(
    r"notwithstanding|(?:is|are|be) (?:hereby )?(?:amended|deleted|replaced|modified|revised|superseded)|in lieu of"
    r"|instead of|supersedes?\b|(?:shall|will) (?:prevail|control|govern and control|take precedence)|prevails"
    r"|overrides"
)
_FOR_SOME_STATES = re.compile(r"franchise (?:act|law|disclosure|investment|relations)|state[- ]specific|multi-?state")


@dataclass(frozen=True, slots=True)
class Clause:
    place: Range
    finding: Finding
    weight: float = 0.0  # log-odds: what the wording adds to, or takes from, the models' score
    score: float = 0.0


class Cue(NamedTuple):
    """Marks a sentence as worth reading, whatever its score: it has one of the words, and matches the pattern."""

    words: str
    pattern: re.Pattern[str]


Reader = Callable[[Range], Clause]


def weigh_clauses(
    wording: Wording, parts: Parts, field_id: str, read: Reader, cue: Cue, entries: Iterable[Clause] = ()
) -> list[Clause]:
    """The candidates, read and scored, with the one that answers the field first."""
    places = dict.fromkeys(place for place, _ in wording.likeliest(field_id, _READ_AT_MOST, NEAR_MISS))
    places |= dict.fromkeys(wording.sentences_with(cue.words.split("|"), cue.pattern, 4 * _READ_AT_MOST))
    clauses = []
    for clause in (*map(read, places), *entries):
        odds = log_odds(wording.score_at(field_id, clause.place.start)) + clause.weight
        odds += _IN_COVER * (clause.place.start < parts.start)
        clauses.append(replace(clause, score=probability(odds)))
    clauses.sort(key=lambda clause: (-clause.score, clause.place))
    return _overridden(wording, parts, _body_first(parts, clauses))


def clause_answer(wording: Wording, field_id: str, clauses: list[Clause]) -> Answer:
    """Evidence keeps the models' scores, which are calibrated, but for the order that the reading has settled."""
    if not clauses:
        return to_answer(wording, None, 0, ())
    chosen = clauses[0]
    # Plain wording settles the answer, but a passage that the models doubt is less often the labelled one.
    agreement = 0.7 + 0.29 * wording.score_at(field_id, chosen.place.start) ** 0.5
    best = max(chosen.score * agreement, min(chosen.score, FOUND))
    ceiling = best * 0.99
    scores = {place: min(score, ceiling) for place, score in wording.likeliest(field_id, MAX_EVIDENCE, NEAR_MISS)}
    for clause in clauses[1:]:
        modelled = wording.score_at(field_id, clause.place.start)
        scores[clause.place] = min((clause.score + 2 * modelled) / 3, clause.score, ceiling)
    for place in chosen.finding.rests_on:
        if not chosen.place.holds(place.start):
            sentence = wording.sentence_at(place.start)
            scores[sentence] = max(scores.get(sentence, 0), min(0.05, ceiling))
    scores[chosen.place] = best
    evidence = [wording.evidence(place, score) for place, score in scores.items() if score >= NEAR_MISS]
    return to_answer(wording, chosen.finding, chosen.score, evidence)


def _body_first(parts: Parts, clauses: list[Clause]) -> list[Clause]:
    """An exhibit may have a term or a law of its own, so it answers only where the body does not."""
    in_body = [clause for clause in clauses if not parts.attachment_at(clause.place.start)]
    if in_body and in_body[0].score >= FOUND:
        return [*in_body, *(clause for clause in clauses if clause not in in_body)]
    lowered = [
        clause if clause in in_body else replace(clause, score=probability(log_odds(clause.score) + _IN_ATTACHMENT))
        for clause in clauses
    ]
    return sorted(lowered, key=lambda clause: -clause.score)


def _overridden(wording: Wording, parts: Parts, clauses: list[Clause]) -> list[Clause]:
    if not clauses or parts.attachment_at(clauses[0].place.start):
        return clauses
    body = clauses[0]
    rivals = [
        clause
        for clause in clauses[1:]
        if clause.score >= FOUND
        and clause.finding.values not in ((), body.finding.values)
        and _overrides(wording, parts, clause.place)
    ]
    if not rivals:
        return clauses
    latest = max(rivals, key=lambda clause: clause.place)
    said = ", ".join(body.finding.values) or "no value"
    finding = latest.finding.noting(overrides=f"an addendum replaces the body's clause, which gives {said}")
    if len({clause.finding.values for clause in rivals}) > 1:
        finding = finding.doubting("several addenda change this, and they differ")
    chosen = replace(latest, finding=finding.resting_on(body.place), score=max(body.score, latest.score))
    return [chosen, *(clause for clause in clauses if clause is not latest)]


def _overrides(wording: Wording, parts: Parts, place: Range) -> bool:
    attachment = parts.attachment_at(place.start)
    if not attachment or _FOR_SOME_STATES.search(wording.lower, *attachment):
        return False
    if is_addendum(wording, attachment):
        return bool(_OVERRIDES.search(wording.lower, *attachment))
    nearby = wording.lower[max(place.start - 200, attachment.start) : place.end]
    return bool(
        _OVERRIDES.search(nearby) and re.search(r"(?:section|clause|article) [\d.]+\S* of the agreement", nearby)
    )
