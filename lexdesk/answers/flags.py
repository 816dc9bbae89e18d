"""Turns the models' scores into yes, maybe or no, with the sentences behind each."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexdesk.answers.scoring import Scores
from lexdesk.core.answer import MAX_EVIDENCE, Answer, Evidence, Status
from lexdesk.core.document import ILLEGIBLE_FROM, Document, Span, Style
from lexdesk.core.fields import CUAD_FIELDS, ValueType
from lexdesk.text.sentences import Sentence

# Chances that the contract has the clause.
FOUND_FROM = 0.5
POSSIBLE_FROM = 0.125
# On unseen training contracts under 70% of these fields' finds were right, so they need better odds.
_WEAK_FOUND_FROM = 0.7
_WEAK_FIELDS = (
    "post_termination_services",
    "third_party_beneficiary",
    "no_solicit_of_customers",
    "non_disparagement",
    "price_restrictions",
    "volume_restriction",
    "affiliate_license_licensor",
    "unlimited_all_you_can_eat_license",
)
_NEAR_MISS_FROM = 0.004
_ALWAYS_SHOWN = 3  # so that a reviewer can check a "no"
_RUNS_ON = (";", ",", " and", " or", " and/or")
_ITEM_NUMBER = re.compile(r"\s+(?:\(?[\w.]{1,8}[.)]\s*|\d+(?:\.\d+)+\s+)?")
_ON_SUBJECT = 0.15  # of the best item's chance


def decide_flags(document: Document, sentences: Sequence[Sentence], scores: Scores) -> dict[str, Answer]:
    answers = {}
    for field in CUAD_FIELDS:
        if field.value_type is ValueType.FLAG:
            evidence = _best_evidence(document, sentences, scores.passages[field.id])
            found_from = _WEAK_FOUND_FROM if field.id in _WEAK_FIELDS else FOUND_FROM
            status = status_of(scores.contract[field.id], document, evidence[0], found_from)
            answers[field.id] = Answer(status, evidence=evidence)
    return answers


def _best_evidence(
    document: Document, sentences: Sequence[Sentence], chances: NDArray[np.float32]
) -> tuple[Evidence, ...]:
    evidence: list[Evidence] = []
    quoted: set[int] = set()
    for row in map(int, np.argsort(-chances, kind="stable")):
        if len(evidence) == MAX_EVIDENCE or (len(evidence) >= _ALWAYS_SHOWN and chances[row] < _NEAR_MISS_FROM):
            break
        if row not in quoted:
            rows = _with_its_list(sentences, chances, row, quoted)
            quoted.update(rows)
            spans = _with_item_numbers(document, [span for member in rows for span in sentences[member].spans])
            evidence.append(Evidence(spans, round(float(chances[row]), 4), sentences[rows[0]].section))
    return tuple(evidence)


def _with_its_list(sentences: Sequence[Sentence], chances: NDArray[np.float32], row: int, quoted: set[int]) -> range:
    """A lead-in and its items are scored apart but make one sentence, so those on the subject are quoted together."""

    def joins(newcomer: int, earlier: int) -> bool:
        if not 0 <= newcomer < len(sentences) or newcomer in quoted:
            return False
        text = sentences[earlier].text
        return text.endswith(":") or (text.endswith(_RUNS_ON) and chances[newcomer] >= _ON_SUBJECT * chances[row])

    first = last = row
    while joins(first - 1, first - 1):
        first -= 1
    while joins(last + 1, last):
        last += 1
    return range(first, last + 1)


def _with_item_numbers(document: Document, spans: list[Span]) -> tuple[Span, ...]:
    joined = spans[:1]
    for span in spans[1:]:
        if _ITEM_NUMBER.fullmatch(document.text, joined[-1].end, span.start):
            joined[-1] = Span(joined[-1].start, span.end)
        else:
            joined.append(span)
    return tuple(joined)


def status_of(chance: float, document: Document, best: Evidence, found_from: float = FOUND_FROM) -> Status:
    if chance < POSSIBLE_FROM:
        return Status.NOT_FOUND
    styles = np.concatenate([document.words_in(span)["style"] for span in best.spans])
    is_legible = np.mean(styles & int(Style.DOUBTFUL) > 0) < ILLEGIBLE_FROM
    return Status.FOUND if chance >= found_from and is_legible else Status.POSSIBLE
