"""Turns the models' scores into yes, maybe or no, with the sentences behind each."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexdesk.answers.scoring import Scores
from lexdesk.answers.sentences import Sentence
from lexdesk.core.answer import MAX_EVIDENCE, Answer, Evidence, Status
from lexdesk.core.document import Document, Style
from lexdesk.core.fields import CUAD_FIELDS, ValueType

# Chances that the contract has the clause. They are calibrated, so one pair serves every field.
FOUND_FROM = 0.5
POSSIBLE_FROM = 0.12
_NEAR_MISS_FROM = 0.004
_ALWAYS_SHOWN = 3  # so that a reviewer can check a "no"
_DOUBTFUL_SHARE = 0.3


def decide_flags(document: Document, sentences: Sequence[Sentence], scores: Scores) -> dict[str, Answer]:
    answers = {}
    for field in CUAD_FIELDS:
        if field.value_type is ValueType.FLAG:
            evidence = best_evidence(sentences, scores.passages[field.id])
            answers[field.id] = Answer(status_of(scores.contract[field.id], document, evidence[0]), evidence=evidence)
    return answers


def best_evidence(sentences: Sequence[Sentence], chances: NDArray[np.float32]) -> tuple[Evidence, ...]:
    ranked = np.argsort(-chances, kind="stable")[:MAX_EVIDENCE].tolist()
    return tuple(
        Evidence(sentences[row].spans, round(float(chances[row]), 4), sentences[row].section)
        for rank, row in enumerate(ranked)
        if rank < _ALWAYS_SHOWN or chances[row] >= _NEAR_MISS_FROM
    )


def status_of(chance: float, document: Document, best: Evidence) -> Status:
    if chance < POSSIBLE_FROM:
        return Status.NOT_FOUND
    styles = np.concatenate([document.words_in(span)["style"] for span in best.spans])
    is_legible = np.mean(styles & int(Style.DOUBTFUL) > 0) < _DOUBTFUL_SHARE
    return Status.FOUND if chance >= FOUND_FROM and is_legible else Status.POSSIBLE
