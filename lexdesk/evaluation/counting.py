"""Scores one field of one contract in each of the ways that the report gives."""

from enum import StrEnum
from typing import NamedTuple

from lexdesk.core.answer import Answer, Status
from lexdesk.core.fields import Field, ValueType
from lexdesk.evaluation.references import Expected
from lexdesk.evaluation.value_matching import comparable, is_near, letters, passages_agree

_SEVERAL_PARTS = (ValueType.NAMES, ValueType.PLACES)  # any other field's values are alternatives


class Measure(StrEnum):
    ANSWER = "answer"  # the right yes or no, or each value nearly right
    EXACT = "exact"
    WHOLE = "whole"  # every part nearly right, and none too many
    WITH_POSSIBLE = "with_possible"
    PASSAGE = "passage"  # the first evidence of a found answer
    EXACT_PASSAGE = "exact_passage"


class Tally(NamedTuple):
    """A wrong value counts in both `given` and `wanted`, so it lowers precision and recall."""

    right: int
    given: int
    wanted: int


class ScoredCandidate(NamedTuple):
    score: float
    is_right: bool


def count(field: Field, reference: Expected, answer: Answer, first_evidence: str) -> dict[Measure, Tally]:
    is_found = answer.status is Status.FOUND
    counts = {}
    if field.value_type is ValueType.FLAG:
        counts[Measure.ANSWER] = _yes_or_no(is_found, reference.is_present)
        counts[Measure.WITH_POSSIBLE] = _yes_or_no(answer.status.is_present, reference.is_present)
    elif not reference.excluded:
        values = answer.values if is_found else ()
        counts[Measure.ANSWER] = near = _values(field, reference.values, values, exactly=False)
        counts[Measure.EXACT] = _values(field, reference.values, values, exactly=True)
        counts[Measure.WHOLE] = Tally(0 < near.right == near.given == near.wanted, near.given > 0, near.wanted > 0)
    if reference.passages or not reference.is_present:
        is_shown = is_found and bool(first_evidence)
        is_near_one = any(passages_agree(passage, first_evidence) for passage in reference.passages)
        is_one = letters(first_evidence) in map(letters, reference.passages)
        counts[Measure.PASSAGE] = Tally(is_shown and is_near_one, is_shown, reference.is_present)
        counts[Measure.EXACT_PASSAGE] = Tally(is_shown and is_one, is_shown, reference.is_present)
    return counts


def candidates(field: Field, reference: Expected, scores: dict[str, float]) -> list[ScoredCandidate]:
    """For CUAD's ranking measure: each labelled passage at its best evidence's score, and all other evidence."""

    def agree(passage: str, evidence: str) -> bool:
        return passages_agree(passage, evidence) or (field.value_type is ValueType.NAMES and passage in evidence)

    matches = [[text for text in scores if agree(passage, text)] for passage in reference.passages]
    unmatched = scores.keys() - {text for texts in matches for text in texts}
    right = [ScoredCandidate(max(scores[text] for text in texts), True) for texts in matches if texts]
    return right + [ScoredCandidate(scores[text], False) for text in unmatched]


def _yes_or_no(given: bool, wanted: bool) -> Tally:
    return Tally(given and wanted, given, wanted)


def _values(field: Field, wanted_values: tuple[str, ...], given_values: tuple[str, ...], exactly: bool) -> Tally:
    wanted, given = comparable(field, wanted_values, exactly), comparable(field, given_values, exactly)
    right = sum(one in given if exactly else any(is_near(field, one, other) for other in given) for one in wanted)
    parts = len(wanted) if field.value_type in _SEVERAL_PARTS else min(len(wanted), 1)
    return Tally(min(right, len(given), parts), len(given), parts)
