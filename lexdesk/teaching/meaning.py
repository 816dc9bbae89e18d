"""Lets words of like meaning stand in for each other, by the word vectors of search.

A text's meaning is a weighted sum over its words. So what is learnt about meanings folds back into a weight for each
word, even one that no example has, and scoring a contract needs no word vectors.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lexdesk.store.word_vectors import unit, word_vectors
from lexdesk.teaching import features
from lexdesk.teaching.features import COLUMNS, Floats, Indices, Vectors

_SHARE = 0.25  # of the likeness of two texts; the rest is their wording


class Meanings:
    """Of the rows of a table, less what all of the library's texts have in common."""

    def __init__(self, table: Vectors, library: Sequence[Vectors], rarity: Floats) -> None:
        self._table = table
        self._columns, vectors = _known_words()
        everything = features.stacked(library or [table])
        common = unit((everything.summed(np.ones(everything.height)) * rarity)[self._columns] @ vectors)
        self._words = vectors - np.outer(vectors @ common, common)

        words = np.full(COLUMNS, -1)
        words[self._columns] = np.arange(len(self._columns))
        is_known = words[table.columns] >= 0
        used, places = np.unique(words[table.columns[is_known]], return_inverse=True)
        amounts = np.zeros((table.height, len(used)), np.float32)
        np.add.at(amounts, (table.rows[is_known], places), table.values[is_known])
        self._rows = amounts @ self._words[used]
        self._scale = _SHARE * float(np.square(table.values).sum()) / max(float(np.square(self._rows).sum()), 1e-9)

    def blended(self, kernel: Floats) -> Floats:
        """The product of each two rows, given that of their wording."""
        products: Floats = (1 - _SHARE) * kernel + self._scale * (self._rows @ self._rows.T)
        return products

    def weights(self, shares: NDArray[np.floating]) -> Floats:
        """The weights that score a text by its blended products with the rows, each times its share."""
        weights = self._table.summed((1 - _SHARE) * shares)
        weights[self._columns] += self._words @ (self._scale * shares @ self._rows).astype(np.float32)
        return weights


@cache
def _known_words() -> tuple[Indices, Floats]:
    """The columns of the words that have a vector, and those vectors."""
    table = word_vectors()
    columns, firsts = np.unique(features.word_columns(table.vocabulary), return_index=True)
    return columns, table.of(table.vocabulary)[firsts]
