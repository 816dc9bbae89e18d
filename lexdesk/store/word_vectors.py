"""A vector for each common term. A passage's meaning is the direction of their sum, which costs almost nothing."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.paths import MODELS

FILE = MODELS / "word_vectors.npz"
DIMENSIONS = 256
CODE_BYTES = DIMENSIONS // 8
HEADING_SHARE = 0.35  # how far the headings above a passage pull it their way

Vectors = NDArray[np.float32]


class WordVectors:
    """The length of a term's vector is its weight. An unknown term has the zero vector."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self.vocabulary: list[str] = stored["terms"].tobytes().decode().split("\n")
            self._vectors: NDArray[np.int8] = stored["vectors"]  # row 0 is for unknown terms
            self._scales: Vectors = stored["scales"]
            self.heavy_weight = float(stored["heavy_weight"])
        self._rows = {term: row for row, term in enumerate(self.vocabulary, 1)}

    def __contains__(self, term: str) -> bool:
        return term in self._rows

    def of(self, terms: Sequence[str]) -> Vectors:
        rows = self._rows_of(terms)
        return self._vectors[rows] * self._scales[rows, None]

    def weights(self, terms: Sequence[str]) -> Vectors:
        """A term with no vector is a name or a rarity, and as telling as any."""
        lengths = np.linalg.norm(self.of(terms), axis=1)
        return np.where(lengths > 0, lengths, self.heavy_weight).astype(np.float32)

    def embed(self, passages: Sequence[Sequence[str]]) -> Vectors:
        sums = np.zeros((len(passages), DIMENSIONS), np.float32)
        for at, passage in enumerate(passages):
            rows = self._rows_of(passage)
            sums[at] = self._scales[rows] @ self._vectors[rows].astype(np.float32)
        return unit(sums)

    def _rows_of(self, terms: Sequence[str]) -> NDArray[np.intp]:
        return np.array([self._rows.get(term, 0) for term in terms], np.intp)


@cache
def word_vectors() -> WordVectors:
    return WordVectors(FILE)


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def sign_codes(vectors: Vectors) -> NDArray[np.uint8]:
    return np.packbits(vectors > 0, axis=-1)
