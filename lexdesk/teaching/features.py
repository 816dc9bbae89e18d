"""Texts as sparse vectors of their words, the words' beginnings and word pairs. Features are hashed to columns."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.search_terms import terms

COLUMN_BITS = 18
COLUMNS = 3 << COLUMN_BITS  # words, then beginnings, then pairs
FEW = 8  # words; a text with fewer is hardly a clause
_BEGINNING = 5  # letters: enough to join "destroy" with "destruction"
_PAIR_WEIGHT = 0.5
_RARITY_POWER = 0.5
_NAME_WEIGHT = 0.3  # what only one contract says is most likely a name
_PIVOT = 18  # words; a shorter text, such as a heading, matches too easily and is scaled down
_MASK = (1 << COLUMN_BITS) - 1

Floats = NDArray[np.float32]
Weights = NDArray[np.floating]  # one for each column
Indices = NDArray[np.intp]


class Texts(NamedTuple):
    lengths: NDArray[np.uint32]  # in words
    words: NDArray[np.uint32]  # of all the texts in a row, as indices into the two hash lists
    word_hashes: NDArray[np.uint32]
    beginning_hashes: NDArray[np.uint32]

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        known: dict[str, int] = {}
        numbered = [[known.setdefault(term, len(known)) for term in terms(text)] for text in texts]
        return cls(
            np.array([len(text) for text in numbered], "<u4"),
            np.array([word for text in numbered for word in text], "<u4"),
            _hashes(known),
            _hashes(term[:_BEGINNING] for term in known),
        )


class Vectors(NamedTuple):
    """A sparse matrix with a row for each text. Entries are in the order of their rows."""

    rows: Indices
    columns: Indices
    values: Floats
    height: int

    def times(self, weights: Weights) -> Floats:
        return np.bincount(self.rows, self.values * weights[self.columns], self.height).astype(np.float32)

    def take(self, rows: Indices, scale: float | Floats = 1.0) -> "Vectors":
        starts = self.rows.searchsorted(rows)
        counts = self.rows.searchsorted(rows, side="right") - starts
        new_rows = np.repeat(np.arange(len(rows)), counts)
        entries = np.arange(counts.sum()) + (starts - counts.cumsum() + counts)[new_rows]
        scales = np.broadcast_to(np.float32(scale), len(rows))
        return Vectors(new_rows, self.columns[entries], self.values[entries] * scales[new_rows], len(rows))

    def plus(self, other: "Vectors") -> "Vectors":
        """Row by row. A column may then stand twice in a row."""
        both = stacked([self, other])
        rows = both.rows % self.height
        order = rows.argsort(kind="stable")
        return Vectors(rows[order], both.columns[order], both.values[order], self.height)

    def summed(self, shares: NDArray[np.floating]) -> Floats:
        """The rows, each times its share, as one full vector."""
        return np.bincount(self.columns, self.values * shares[self.rows], COLUMNS).astype(np.float32)


def _hashes(words: Iterable[str]) -> NDArray[np.uint32]:
    return np.array([zlib.crc32(word.encode()) for word in words], "<u4")


def word_columns(words: Iterable[str]) -> Indices:
    return (_hashes(words) & _MASK).astype(np.intp)


def counted(texts: Texts) -> Vectors:
    """How often each text has each feature, on a logarithmic scale."""
    rows = np.repeat(np.arange(len(texts.lengths)), texts.lengths)
    words = texts.word_hashes[texts.words]
    pairs = (words[:-1] * np.uint32(0x9E3779B1) + words[1:]) >> (32 - COLUMN_BITS)
    kinds = (words & _MASK, (texts.beginning_hashes & _MASK)[texts.words], pairs[within := rows[:-1] == rows[1:]])
    owners = (rows, rows, rows[1:][within])
    keys, counts = np.unique(
        np.concatenate([(owners[at] << 2 | at) << COLUMN_BITS | kind for at, kind in enumerate(kinds)]),
        return_counts=True,
    )
    values = 1 + np.log(counts, dtype=np.float32)
    return Vectors(keys >> (COLUMN_BITS + 2), keys & (_MASK << 2 | 3), values, len(texts.lengths))


def rarities(contracts: Sequence[Vectors]) -> Floats:
    """The weight of each column, from how many of these contracts' texts have it."""
    in_texts, in_contracts = np.zeros(COLUMNS, np.intp), np.zeros(COLUMNS, np.int32)
    for contract in contracts:
        np.add.at(in_texts, contract.columns, 1)
        in_contracts[contract.columns] += 1
    texts = sum(contract.height for contract in contracts)
    weights: Floats = np.log(np.float32(texts + 2) / (in_texts + 1).astype(np.float32)) ** np.float32(_RARITY_POWER)
    weights[2 << COLUMN_BITS :] *= _PAIR_WEIGHT
    weights[in_contracts < 2] *= _NAME_WEIGHT
    return weights


def weighted(counts: Vectors, rarity: Weights) -> Vectors:
    """Rows of length one."""
    values = counts.values * rarity[counts.columns].astype(np.float32)
    lengths = np.sqrt(np.bincount(counts.rows, values * values, counts.height)).astype(np.float32)
    return counts._replace(values=values / lengths[counts.rows])


def fullness(lengths: NDArray[np.uint32]) -> Floats:
    """Near one for a long sentence, and near zero for a few words."""
    words = lengths.astype(np.float32)
    scales: Floats = np.sqrt(words / (words + _PIVOT)) * np.minimum(1, words / FEW)
    return scales


def stacked(parts: Sequence[Vectors]) -> Vectors:
    firsts = np.cumsum([0, *(part.height for part in parts)])
    return Vectors(
        np.concatenate([part.rows + first for part, first in zip(parts, firsts, strict=False)]),
        np.concatenate([part.columns for part in parts]),
        np.concatenate([part.values for part in parts]),
        int(firsts[-1]),
    )
