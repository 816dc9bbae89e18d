"""Learns a clause from a few examples and from the library itself.

Ridge regression sets the examples against each contract's runners-up, which are alike in subject but mostly not the
clause. In two more rounds the contracts' best sentences join the examples, and bring in the library's other wordings.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.teaching.features import Indices
from lexdesk.teaching.model import Model, Norms
from lexdesk.teaching.shortlist import Shortlist, Specimen

_GUESSING_ROUNDS = 2
_RIDGE = 0.8
_NEAR_BEST = 0.3  # a runner-up within this share of its contract's best may be the clause too, and counts for less
_REJECTION_WEIGHT = 5.0
_GUESS_WEIGHT = 0.5
_MOST_GUESSED = 15  # together, guesses count for no more than this many
_HIGH = 0.85  # the quantile of the contracts' best scores that stands for a contract with the clause
_NEXT_TO_NOTHING = 1e-3

Numbers = NDArray[np.floating]


class _Labels(NamedTuple):
    """For each row of a shortlist. A row with a source is known to be the clause."""

    sources: Indices
    weights: Numbers
    open_bests: Indices  # the best row of each contract about which nothing is known


def learn(examples: Sequence[str], specimens: Sequence[Specimen]) -> Model:
    shortlist = Shortlist(examples, [specimen for specimen in specimens if len(specimen.prose.pieces)])
    labels = _labelled(shortlist, shortlist.likeness)
    known = np.flatnonzero(labels.sources >= 0)
    inverse_columns = _solve(shortlist, labels.weights, np.arange(len(labels.weights))[:, None] == known)
    shares = first_shares = inverse_columns.sum(axis=1)
    scores = first_scores = shortlist.kernel @ shares
    left_out = _left_out(inverse_columns[known], shares[known], labels.sources[known])
    first_bests = first_scores[labels.open_bests]
    for _ in range(_GUESSING_ROUNDS):
        labels = _labelled(shortlist, scores)
        targets = labels.sources >= 0
        targets[labels.open_bests] = True
        labels.weights[labels.open_bests] = _guess_weights(scores[labels.open_bests])
        shares = _solve(shortlist, labels.weights, targets)
        scores = shortlist.kernel @ shares
    norms = Norms(
        left_out=float(np.mean(left_out)),
        usual_first=_quantile(first_bests, 0.5),
        high_first=_quantile(first_bests, _HIGH),
        usual=_quantile(scores[labels.open_bests], 0.5),
        sources=len(left_out),
        contracts=len(shortlist.members),
    )
    return Model(shortlist.rarity, shortlist.meanings.weights(first_shares), shortlist.meanings.weights(shares), norms)


def _labelled(shortlist: Shortlist, scores: Numbers) -> _Labels:
    sources, weights, open_bests = shortlist.sources.copy(), np.ones(len(scores)), []
    trust, of_examples = shortlist.trust, sources[: len(shortlist.trust)]
    # A contract that gave many lines must not drown the others.
    weights[: len(trust)] = trust / np.sqrt(np.bincount(of_examples, trust)[of_examples].clip(1))
    for at, (rows, chosen) in enumerate(shortlist.members):
        if chosen is None:
            best = rows[scores[rows].argmax()]
            gaps = (scores[best] - scores[rows]) / (_NEAR_BEST * abs(scores[best]) + 1e-9)
            weights[rows] = np.where(sources[rows] >= 0, 0, gaps).clip(_NEXT_TO_NOTHING, 1)
            if sources[rows].max() < 0:
                open_bests.append(best)
        elif chosen.any():
            best = rows[chosen][scores[rows[chosen]].argmax()]
            weights[rows[chosen | (sources[rows] >= 0)]] = _NEXT_TO_NOTHING
            sources[best], weights[best] = at if sources[best] < 0 else sources[best], 1
        else:
            sources[rows], weights[rows] = -1, _REJECTION_WEIGHT
    return _Labels(sources, weights, np.array(open_bests, np.intp))


def _solve(shortlist: Shortlist, weights: Numbers, targets: NDArray[np.bool_]) -> Numbers:
    """Ridge regression in its dual form: the share of each row in the weights."""
    return np.linalg.solve(shortlist.kernel + np.diag(_RIDGE / weights), targets.astype(float))


def _left_out(inverse: Numbers, shares: Numbers, sources: Indices) -> list[float]:
    """The best score that each source would get if it were left out of the learning."""
    groups = (np.flatnonzero(sources == source) for source in np.unique(sources))
    return [float((1 - np.linalg.solve(inverse[np.ix_(rows, rows)], shares[rows])).max()) for rows in groups]


def _guess_weights(bests: Numbers) -> Numbers:
    """A contract's best sentence is taken for an example as far as it stands out among those of the others."""
    beliefs = (2 * bests / max(_quantile(bests, _HIGH), 1e-6) - 1).clip(_NEXT_TO_NOTHING, 1)
    weights: Numbers = _GUESS_WEIGHT * beliefs * _MOST_GUESSED / max(beliefs.sum(), _MOST_GUESSED)
    return weights


def _quantile(scores: Numbers, share: float) -> float:
    return float(np.quantile(scores, share)) if len(scores) else 0.0
