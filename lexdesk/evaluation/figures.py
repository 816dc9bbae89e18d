"""Precision, recall and F1 with their uncertainty, and the area under a ranking's curve."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexdesk.evaluation.counting import ScoredCandidate

_RESAMPLES = 1000
_HIGH_RECALL = 0.8


@dataclass(frozen=True, slots=True)
class Estimate:
    """With the 95% interval from resampling whole contracts."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Figures:
    """A figure is None where its denominator is zero."""

    precision: Estimate | None
    recall: Estimate | None
    f1: Estimate | None
    references: int


@dataclass(frozen=True, slots=True)
class Ranking:
    aupr: float
    precision_at_80_recall: float
    references: int


def figures(counts: NDArray[np.int64]) -> Figures:
    """`counts` has a `Tally` for each contract."""
    counts = counts[np.lexsort(counts.T)]  # contracts finish in any order, and the intervals must not depend on it
    draws = np.random.default_rng(0).multinomial(len(counts), np.full(len(counts), 1 / len(counts)), _RESAMPLES)
    right, given, wanted = np.vstack([counts.sum(axis=0), draws @ counts]).T
    return Figures(_share(right, given), _share(right, wanted), _share(2 * right, given + wanted), int(wanted[0]))


def ranking(candidates: Sequence[ScoredCandidate], references: int) -> Ranking:
    if not candidates or not references:
        return Ranking(0.0, 0.0, references)
    scores, is_right = np.array(sorted(candidates, reverse=True)).T
    cuts = np.flatnonzero(np.diff(scores, append=-np.inf))  # equal scores fall on the same side of any threshold
    right = is_right.cumsum()[cuts]
    recall = right / references
    precision = np.maximum.accumulate((right / (cuts + 1))[::-1])[::-1]
    area = float(np.diff(recall, prepend=0) @ precision)
    return Ranking(round(area, 4), round(float(precision[recall >= _HIGH_RECALL].max(initial=0)), 4), references)


def _share(parts: NDArray[np.int64], wholes: NDArray[np.int64]) -> Estimate | None:
    """The first row is the sample itself, and the rest are its resamples."""
    if not wholes[0]:
        return None
    shares = parts[wholes > 0] / wholes[wholes > 0]
    return Estimate(*np.round([shares[0], *np.percentile(shares, [2.5, 97.5])], 4).tolist())
