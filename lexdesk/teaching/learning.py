"""Learns a clause from a few examples and from the library itself.

The examples pick a shortlist of sentences from each contract. Ridge regression then sets the examples against the
runners-up, which are alike in subject but mostly not the clause. In two more rounds the best sentences join the
examples, and bring in the library's other wordings.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.teaching import features
from lexdesk.teaching.features import Floats, Indices, Texts, Vectors, Weights
from lexdesk.teaching.model import Model
from lexdesk.teaching.prose import Prose

_CONTEXT_SHARE = 0.2
_SHORTLIST = 8  # sentences of each contract
_ROUNDS = 2
_RIDGE = 1.5
_LEAD_IN_WEIGHT = 0.3  # "The Recipient shall:" is the same in many kinds of clause
_NEAR_BEST = 0.3  # a runner-up within this share of its contract's best may be the clause too, and counts for less
_GUESS_WEIGHT = 0.5
_MOST_GUESSED = 15  # together, guesses count for no more than this many
_COPY = 0.9  # a sentence that has this share of an example is where the example came from
_NEXT_TO_NOTHING = 1e-3


class Specimen(NamedTuple):
    """A contract to learn from. `chosen` marks the sentences that a person accepted; with none, the clause is absent."""

    prose: Prose
    chosen: NDArray[np.bool_] | None = None


class Sentences:
    """One contract's sentences as vectors, each with a share of its context."""

    def __init__(self, prose: Prose, counts: Vectors, rarity: Weights) -> None:
        self._vectors = features.weighted(counts, rarity)
        self._contexts = prose.sentences["context"]
        self._fullness = features.fullness(prose.texts.lengths[: len(self._contexts)])

    def scores(self, weights: Weights) -> Floats:
        of_texts = self._vectors.times(weights)
        return (
            of_texts[: len(self._contexts)] + np.float32(_CONTEXT_SHARE) * of_texts[self._contexts]
        ) * self._fullness

    def vectors(self, rows: Indices) -> Vectors:
        own = self._vectors.take(rows, self._fullness[rows])
        around = self._vectors.take(self._contexts[rows], _CONTEXT_SHARE * self._fullness[rows])
        both = [np.concatenate(pair) for pair in zip(own[:3], around[:3], strict=True)]
        order = both[0].argsort(kind="stable")
        return Vectors(both[0][order], both[1][order], both[2][order], len(rows))


class _Shortlist(NamedTuple):
    rows: Indices  # of the table
    chosen: NDArray[np.bool_] | None


def learn(examples: Sequence[str], specimens: Sequence[Specimen]) -> Model:
    specimens = [specimen for specimen in specimens if len(specimen.prose.sentences)]
    counts = [features.counted(specimen.prose.texts) for specimen in specimens]
    rarity = features.rarities(counts)
    contracts = [Sentences(one.prose, own, rarity) for one, own in zip(specimens, counts, strict=True)]
    texts = Texts.of(examples)
    given = features.weighted(features.counted(texts), rarity)
    given = given.take(np.arange(given.height), features.fullness(np.maximum(texts.lengths, 8)))
    trust = np.array([_LEAD_IN_WEIGHT if example.endswith(":") else 1.0 for example in examples])
    table, shortlists, scores = _shortlisted(given, trust, contracts, specimens)
    kernel, is_copy = _compared(table, given.height)

    for round_number in range(_ROUNDS + 1):
        targets, weights, bests = _labelled(trust, shortlists, scores)
        bests = bests[~is_copy[bests]]
        if round_number:
            _guess(targets, weights, bests, scores)
        system = kernel + np.diag(_RIDGE / weights)
        shares = np.linalg.solve(system, targets)
        scores = kernel @ shares
        if not round_number:
            first_shares, usual_first = shares, _usual(scores[bests])
            known = np.flatnonzero(targets)
            left_out = (
                1 - shares[known] / np.linalg.solve(system, np.eye(len(targets))[:, known])[known, range(len(known))]
            )
            typical, count = float(np.average(left_out, weights=weights[known])), float(weights[known].sum())
    return Model(
        rarity, table.summed(first_shares), table.summed(shares), typical, usual_first, _usual(scores[bests]), count
    )


def _shortlisted(
    given: Vectors, trust: NDArray[np.float64], contracts: Sequence[Sentences], specimens: Sequence[Specimen]
) -> tuple[Vectors, list[_Shortlist], NDArray[np.float64]]:
    """A table of the examples and each contract's sentences that are most like them, with how alike they are."""
    accepted = [
        contract.vectors(np.flatnonzero(specimen.chosen))
        for contract, specimen in zip(contracts, specimens, strict=True)
        if specimen.chosen is not None and specimen.chosen.any()
    ]
    shares = np.concatenate([trust, *(np.full(one.height, 1 / one.height) for one in accepted)])
    centre = features.stacked([given, *accepted]).summed(shares)
    parts, shortlists, height = [given], [], given.height
    for contract, (_, chosen) in zip(contracts, specimens, strict=True):
        likeness = contract.scores(centre)
        rows = np.lexsort((-likeness,) if chosen is None else (-likeness, ~chosen))[:_SHORTLIST]
        parts.append(contract.vectors(rows))
        shortlists.append(_Shortlist(height + np.arange(len(rows)), None if chosen is None else chosen[rows]))
        height += len(rows)
    table = features.stacked(parts)
    return table, shortlists, table.times(centre).astype(np.float64)


def _compared(table: Vectors, examples: int) -> tuple[Floats, NDArray[np.bool_]]:
    """The product of each two rows, and which rows repeat an example."""
    is_shared = np.bincount(table.columns, minlength=features.COLUMNS) > 1
    kept = is_shared[table.columns]
    used, columns = np.unique(table.columns[kept], return_inverse=True)
    full = np.zeros((table.height, len(used)), np.float32)
    np.add.at(full, (table.rows[kept], columns), table.values[kept])
    kernel = full @ full.T + np.diag(np.bincount(table.rows[~kept], table.values[~kept] ** 2, table.height))
    sizes = np.bincount(table.rows, minlength=table.height)[:examples]
    repeated = np.sign(full) @ np.sign(full[:examples]).T
    return kernel, (repeated >= _COPY * sizes).any(axis=1)


def _labelled(
    trust: NDArray[np.float64], shortlists: Sequence[_Shortlist], scores: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64], Indices]:
    """A target and a weight for each row, and the best row of each contract that nobody has judged."""
    targets, weights, bests = np.zeros(len(scores)), np.ones(len(scores)), []
    targets[: len(trust)], weights[: len(trust)] = 1, trust
    for rows, chosen in shortlists:
        if chosen is None:
            bests.append(best := rows[scores[rows].argmax()])
            gaps = (scores[best] - scores[rows]) / (_NEAR_BEST * abs(scores[best]) + 1e-9)
            weights[rows] = gaps.clip(_NEXT_TO_NOTHING, 1)
        elif chosen.any():
            best = rows[chosen][scores[rows[chosen]].argmax()]
            weights[rows[chosen]] = _NEXT_TO_NOTHING
            targets[best] = weights[best] = 1
    return targets, weights, np.array(bests, np.intp)


def _guess(
    targets: NDArray[np.float64], weights: NDArray[np.float64], bests: Indices, scores: NDArray[np.float64]
) -> None:
    """Takes each contract's best sentence for an example, as far as it stands out among those of the others."""
    if len(bests):
        beliefs = (2 * scores[bests] / max(np.quantile(scores[bests], 0.85), 1e-6) - 1).clip(_NEXT_TO_NOTHING, 1)
        targets[bests] = 1
        weights[bests] = _GUESS_WEIGHT * beliefs * min(1, _MOST_GUESSED / beliefs.sum())


def _usual(best_scores: NDArray[np.float64]) -> float:
    return float(np.median(best_scores)) if len(best_scores) else 0.0
