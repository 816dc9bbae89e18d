"""Picks the few sentences of a contract that are worth reading for a question, by meaning and by words."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from lexdesk.core.search_terms import FUNCTION_WORDS, terms
from lexdesk.store.word_vectors import HEADING_SHARE, Vectors, unit, word_vectors
from lexdesk.text.sentences import Sentence

_AKIN = 0.35  # words less alike than this don't stand in for one another
_WORD_SHARE = 0.4
_IN_CONTEXT = 0.7  # what a word counts for in a heading or a lead-in
_FULL_LENGTH = 8  # words; a shorter text, such as a heading, matches too easily and is scaled down


class Sentences:
    """One contract's, ready to be compared with questions."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        contexts = {context: at for at, context in enumerate(dict.fromkeys(one.context for one in sentences))}
        texts = [terms(text) or [""] for text in (*(one.text for one in sentences), *contexts)]
        self._count = len(sentences)
        self._contexts = self._count + np.array([contexts[one.context] for one in sentences])
        self._known: dict[str, int] = {}
        self._words = np.array([self._known.setdefault(word, len(self._known)) for word in chain(*texts)])
        lengths = np.array(list(map(len, texts)))
        self._starts = lengths.cumsum() - lengths
        self._fullness = np.sqrt(np.minimum(1, lengths[: self._count] / _FULL_LENGTH))
        self._word_vectors = unit(word_vectors().of(list(self._known)))
        vectors = word_vectors().embed(texts)
        self._vectors = unit(vectors[: self._count] + np.float32(HEADING_SHARE) * vectors[self._contexts])

    def likeness(self, question: str) -> NDArray[np.floating]:
        words = terms(question)
        meaning = self._vectors @ word_vectors().embed([words])[0]
        scores: NDArray[np.floating] = (
            (1 - _WORD_SHARE) * meaning + _WORD_SHARE * self._coverage(words)
        ) * self._fullness
        return scores

    def likeliest_first(self, question: str) -> list[int]:
        order: list[int] = np.argsort(-self.likeness(question), kind="stable").tolist()
        return order

    def _coverage(self, words: list[str]) -> NDArray[np.floating]:
        """How much of the question each sentence has. A word that is all over this contract counts for little."""
        words = [word for word in dict.fromkeys(words) if word not in FUNCTION_WORDS]
        vectors = word_vectors().of(words)
        kinship: Vectors = unit(vectors) @ self._word_vectors.T
        kinship[kinship < _AKIN] = 0
        for row, word in enumerate(words):
            if word in self._known:
                kinship[row, self._known[word]] = 1
        held = np.maximum.reduceat(kinship[:, self._words], self._starts, axis=1)
        held = np.maximum(held[:, : self._count], _IN_CONTEXT * held[:, self._contexts])
        rarities = np.log((self._count + 2) / (np.square(held).sum(axis=1) + 1))
        weights = word_vectors().weights(words) * rarities
        coverage: NDArray[np.floating] = weights @ held / (weights.sum() or 1)
        return coverage
