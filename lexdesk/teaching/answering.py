"""A taught model's answer for one contract."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.answer import Answer, Evidence, Status
from lexdesk.teaching import features
from lexdesk.teaching.learning import Sentences
from lexdesk.teaching.model import Model
from lexdesk.teaching.prose import Prose

FOUND_FROM = 0.5
POSSIBLE_FROM = 0.12
_SHOWN = 5

# From the signs to the log odds that a candidate is the clause. `python -m training.teaching` fits these.
CALIBRATION = np.array([2.757, 2.135, -1.46, -0.95, 0.337, 0.392, -0.671, 5.759])


class Candidates(NamedTuple):
    """A contract's best sentences, no two with the same quote, and for each the signs that it is the clause."""

    sentences: list[int]
    signs: NDArray[np.float64]


def answer(model: Model, prose: Prose) -> Answer:
    absent = Status.NOT_FOUND if prose.is_whole else Status.UNKNOWN
    if not len(prose.sentences):
        return Answer(absent)
    sentences, signs = candidates(model, prose)
    chances = np.minimum.accumulate(1 / (1 + np.exp(-signs @ CALIBRATION))).round(4).tolist()
    quotes = map(prose.quote, sentences)
    evidence = tuple(Evidence(spans, chance, section) for (spans, section), chance in zip(quotes, chances, strict=True))
    if chances[0] < POSSIBLE_FROM:
        return Answer(absent, evidence=evidence)
    is_found = chances[0] >= FOUND_FROM and prose.sentences["is_sure"][sentences[0]]
    return Answer(Status.FOUND if is_found else Status.POSSIBLE, evidence=evidence)


def candidates(model: Model, prose: Prose) -> Candidates:
    contract = Sentences(prose, features.counted(prose.texts), model.rarity)
    scores, first_scores = contract.scores(model.weights), contract.scores(model.first_weights)
    order = np.argsort(-scores, kind="stable")
    best = order[np.sort(np.unique(prose.sentences["quote"][order], return_index=True)[1])[:_SHOWN]]
    rivals = np.full(len(best), scores[best[0]])
    rivals[0] = scores[best[1]] if len(best) > 1 else 0
    of_each = [scores[best], first_scores[best], rivals]
    of_all = [model.typical, model.usual_first, model.usual]
    logs = np.log(np.maximum(np.broadcast_arrays(*of_each, *of_all), 0) + 0.02)
    return Candidates(best.tolist(), np.column_stack([*logs, np.full((len(best), 2), [np.log(model.examples), 1])]))
