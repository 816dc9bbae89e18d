"""Scores the pieces of one contract."""

import numpy as np
from numpy.typing import NDArray

from lexdesk.teaching import features
from lexdesk.teaching.features import Floats, Indices, Vectors, Weights
from lexdesk.teaching.prose import Prose

_CONTEXT_SHARE = 0.2


class Pieces:
    """As vectors, each with a share of its context."""

    def __init__(self, prose: Prose, counts: Vectors, rarity: Weights) -> None:
        self._vectors = features.weighted(counts, rarity)
        self._contexts = prose.pieces["context"]
        self._fullness = features.fullness(prose.texts.lengths[: len(self._contexts)])

    def scores(self, weights: Weights) -> Floats:
        of_texts = self._vectors.times(weights)
        own, around = of_texts[: len(self._contexts)], of_texts[self._contexts]
        scores: Floats = (own + np.float32(_CONTEXT_SHARE) * around) * self._fullness
        return scores

    def vectors(self, rows: Indices) -> Vectors:
        own = self._vectors.take(rows, self._fullness[rows])
        around = self._vectors.take(self._contexts[rows], _CONTEXT_SHARE * self._fullness[rows])
        return own.plus(around)


def best_of_each(scores: Floats, kinds: NDArray[np.int32]) -> Indices:
    """The best row of each kind, the best first."""
    order = np.argsort(-scores, kind="stable")
    return order[np.sort(np.unique(kinds[order], return_index=True)[1])]
