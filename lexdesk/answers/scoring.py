"""Scores every sentence for every field: skim them all, read the likely ones closely, and blend the two opinions."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.answers.reader import READER, read_closely
from lexdesk.answers.skimmer import SKIMMER, skim
from lexdesk.answers.tokens import Tokens, tokenise
from lexdesk.core.fields import CUAD_FIELDS, ValueType
from lexdesk.core.odds import chances_of
from lexdesk.text.sentences import Sentence

Floats = NDArray[np.float32]
MODEL_FILES = (SKIMMER, READER)

# The skimmer's log odds from which a sentence is read: any sentence, or one of a field's best few.
_ALWAYS_READ = -2.2
_BEST_READ = -3.5
_BEST_FEW = 2

# From the best sentence's log odds to the contract's. `python -m training.answers.calibration` fits them.
_SLOPE, _INTERCEPT = 1.11, 0.7
_BEST_BONUS = 0.4
_LEAD_IN_MARGIN = 1.0
_LONGEST_LIST = 12
_IS_CLAUSE = np.array([field.value_type is ValueType.FLAG for field in CUAD_FIELDS])


class Scores(NamedTuple):
    """By field id: the chance that each sentence is the field's passage, and that the contract has one."""

    passages: dict[str, Floats]
    contract: dict[str, float]


def score(sentences: Sequence[Sentence]) -> Scores:
    return chances(sentences, blended_odds(tokenise(sentences)))


def blended_odds(tokens: Sequence[Tokens], skimmer: Path = SKIMMER, reader: Path = READER) -> Floats:
    """Sentences by fields, in log odds. The two models fail differently, so their mean beats either."""
    odds = skim(tokens, skimmer)
    among_best = np.sort(odds, axis=0)[-_BEST_FEW:][0]
    if rows := np.flatnonzero(np.any(odds >= among_best.clip(_BEST_READ, _ALWAYS_READ), axis=1)).tolist():
        odds[rows] = (odds[rows] + read_closely([tokens[row] for row in rows], reader)) / 2
    return odds


def chances(sentences: Sequence[Sentence], odds: Floats) -> Scores:
    odds = _lead_ins_held_to_their_lists(sentences, odds)
    best = odds.max(axis=0)
    # A heading or a scrap of a list names a clause's subject without being the clause.
    lengths = np.array([[len(sentence.text)] for sentence in sentences], dtype=np.float32)
    shortness = 0.4 * np.log(lengths.clip(max=300) / 300) * _IS_CLAUSE
    passages = chances_of(odds + shortness + np.float32(_BEST_BONUS) * (odds == best))
    ids = [field.id for field in CUAD_FIELDS]
    contract = chances_of(_SLOPE * best + _INTERCEPT).tolist()
    return Scores(dict(zip(ids, passages.T, strict=True)), dict(zip(ids, contract, strict=True)))


def _lead_ins_held_to_their_lists(sentences: Sequence[Sentence], odds: Floats) -> Floats:
    """Words like "may terminate upon any of the following:" open many kinds of clause. Only the items say which."""
    held = odds.copy()
    for row, sentence in enumerate(sentences[:-1]):
        if sentence.text.endswith(":"):
            items = range(row + 1, min(row + 1 + _LONGEST_LIST, len(sentences)))
            last = next((item for item in items if sentences[item].text.endswith(".")), items[-1])
            ceiling = odds[row + 1 : last + 1].max(axis=0) + _LEAD_IN_MARGIN
            np.minimum(odds[row], ceiling, out=held[row], where=_IS_CLAUSE)
    return held
