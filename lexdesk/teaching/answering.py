"""A taught model's answer for one contract."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.answer import Answer, Evidence, Status
from lexdesk.core.logits import probabilities
from lexdesk.teaching import features
from lexdesk.teaching.model import Model, Norms
from lexdesk.teaching.prose import Prose
from lexdesk.teaching.scoring import Pieces, best_of_each

# Chances that the quoted passage is the clause, which is more to ask than that the contract has one.
POSSIBLE_FROM = 0.08
_FOUND_FROM = 0.35
_FEW_SOURCES, _FOUND_ON_FEW_FROM = 2, 0.8
_SMALL_LIBRARY, _FOUND_IN_SMALL_FROM = 40, 0.6
_SHOWN = 5
_LEAST_SCORE = 0.02

# From the signs to those chances, as log odds. `python -m training.teaching` fits this.
CALIBRATION = np.array([2.422, 2.08, -1.068, -1.077, 0.238, 0.837, 0.509, -0.843, 0.451, 4.881])


class Candidates(NamedTuple):
    """A contract's best pieces, no two with the same quote, and for each the signs that it is the clause."""

    pieces: list[int]
    signs: NDArray[np.float64]


def answer(model: Model, prose: Prose) -> Answer:
    absent = Status.NOT_FOUND if prose.is_whole else Status.UNKNOWN
    if not len(prose.pieces):
        return Answer(absent)
    pieces, signs = candidates(model, prose)
    chances = np.minimum.accumulate(probabilities(signs @ CALIBRATION)).round(4).tolist()
    quotes = map(prose.quote, pieces)
    evidence = tuple(Evidence(spans, chance, section) for (spans, section), chance in zip(quotes, chances, strict=True))
    if chances[0] < POSSIBLE_FROM:
        return Answer(absent, evidence=evidence)
    is_found = chances[0] >= found_from(model.norms) and prose.pieces["is_sure"][pieces[0]]
    return Answer(Status.FOUND if is_found else Status.POSSIBLE, evidence=evidence)


def found_from(norms: Norms) -> float:
    """With few examples or a small library, the chances themselves are less sure."""
    if norms.sources <= _FEW_SOURCES:
        return _FOUND_ON_FEW_FROM
    return _FOUND_IN_SMALL_FROM if norms.contracts <= _SMALL_LIBRARY else _FOUND_FROM


def candidates(model: Model, prose: Prose) -> Candidates:
    contract, quotes, norms = (
        Pieces(prose, features.counted(prose.texts), model.rarity),
        prose.pieces["quote"],
        model.norms,
    )
    scores, first_scores = contract.scores(model.weights), contract.scores(model.first_weights)
    best = best_of_each(scores, quotes)[:_SHOWN]
    firsts = [first_scores[quotes == quote].max() for quote in quotes[best]]
    rivals = np.full(len(best), scores[best[0]])
    rivals[0] = scores[best[1]] if len(best) > 1 else 0
    measures = (scores[best], firsts, rivals, norms.left_out, norms.usual_first, norms.high_first, norms.usual)
    logs = np.log(np.maximum(np.broadcast_arrays(*measures), 0) + _LEAST_SCORE)
    # Beyond the sizes that were calibrated, more is taken to change nothing.
    sizes = [np.log(min(norms.sources, 15)), np.log(np.clip(norms.contracts, 5, 125)), 1]
    return Candidates(best.tolist(), np.column_stack([*logs, np.full((len(best), len(sizes)), sizes)]))
