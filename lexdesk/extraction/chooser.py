"""Weighs each candidate against the whole contract: one logistic regression a label, over the same features."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import log1p

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.companies import has_legal_form
from lexdesk.core.odds import probabilities
from lexdesk.core.outline import Outline, SectionKind
from lexdesk.extraction.candidates import Candidate
from lexdesk.extraction.labels import COLUMNS
from lexdesk.extraction.models import CHOOSER, Floats
from lexdesk.text.parts import Parts
from lexdesk.text.sentences import Sentence

Matrix = NDArray[np.float64]
# Whether a candidate is right; and, of a clause's best candidate, whether the contract has the clause at all.
CANDIDATE, PRESENCE = "candidate", "presence"
_KINDS = (SectionKind.TITLE, SectionKind.PREAMBLE, SectionKind.SIGNATURE, SectionKind.TABLE)
_RECITAL = re.compile(r"(?i)\W*whereas")
FEATURES = (
    *("constant", "logit", "logit above 0", "gate", "is best", "behind best", "runner-up", "is first", "repeats"),
    *("after the opening", "before the opening", "attached", "attached, and the body has one", "recital"),
    *map(str, _KINDS),
    *("has its form", "another role", "stands alone", "has a defined name", "sentence length", "contract length"),
)


def features(
    candidates: Sequence[Candidate], gate: Floats, sentences: Sequence[Sentence], outline: Outline, parts: Parts
) -> Matrix:
    """Of all the candidates for one label."""
    values = [one.value for one in candidates]
    best = max(range(len(candidates)), key=lambda index: candidates[index].logit)
    rivals = [one.logit for one, value in zip(candidates, values, strict=True) if value != values[best]]
    sure = [one for one in candidates if one.logit > 0]
    repeats = Counter(value for one, value in zip(candidates, values, strict=True) if one.logit > 0)
    first = min((one.row for one in sure), default=-1)
    in_body = any(parts.attachment_at(one.row) is None for one in sure)
    column = COLUMNS[candidates[0].label]
    rows = []
    for one, value in zip(candidates, values, strict=True):
        sentence, logit = sentences[one.row], min(one.logit, 7)
        is_attached = parts.attachment_at(one.row) is not None
        kind = outline.sections[sentence.section].kind
        rows.append(
            (
                *(1, logit / 2, max(logit, 0) / 2, max(gate[one.row, column], -6) / 2, value == values[best]),
                *(min(candidates[best].logit - one.logit, 6) / 3, max([*rivals, -4]) / 4, one.row == first),
                log1p(repeats[value] - (one.logit > 0)),
                *(log1p(max(one.row - parts.opening, 0)) / 3, log1p(max(parts.opening - one.row, 0)) / 3),
                *(is_attached, is_attached and in_body, bool(_RECITAL.match(sentence.text))),
                *(kind is other for other in _KINDS),
                one.mention is not None or has_legal_form(one.words[-30:]),
                *((one.rival + 4) / 4, len(one.words) > 0.8 * len(sentence.text), min(one.support, 4) / 2),
                *(log1p(min(len(sentence.text), 400)) - 5, (log1p(len(sentences)) - 5) / 2),
            )
        )
    return np.array(rows, dtype=np.float64)


def weigh(question: str, label: str, of_candidates: Matrix) -> list[float]:
    weighed: list[float] = probabilities(of_candidates @ _weights()[question][label]).tolist()
    return weighed


@cache
def _weights() -> dict[str, dict[str, list[float]]]:
    weights: dict[str, dict[str, list[float]]] = json.loads(CHOOSER.read_bytes())["weights"]
    return weights
