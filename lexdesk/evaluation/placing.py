"""Finds labelled passages among a contract's sentences."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexdesk.evaluation.value_matching import letters
from lexdesk.text.sentences import Sentence

ANCHOR = 40  # letters matched at each end of a passage whose middle is interrupted


class SentenceIndex:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        pieces = [letters(sentence.text) for sentence in sentences]
        self._text = "".join(pieces)
        self._lengths = np.array([len(piece) for piece in pieces], dtype=np.int64)
        self._ends = self._lengths.cumsum()

    def occurrences(self, passage: str) -> list[NDArray[np.bool_]]:
        """For each place where the passage stands, the sentences that it half covers or that cover half of it."""
        found = []
        for start, end in self._places(letters(passage)):
            shared = np.minimum(self._ends, end) - np.maximum(self._ends - self._lengths, start)
            found.append((shared > 0) & (2 * shared >= np.minimum(self._lengths, end - start)))
        return found

    def _places(self, passage: str) -> list[tuple[int, int]]:
        """Labels keep page furniture, numbers and headings that sentences leave out, so fall back on their pieces."""
        if not passage:
            return []
        if exact := [match.span() for match in re.finditer(passage, self._text)]:
            return exact
        size = min(ANCHOR, max(len(passage) // 2, 12))
        offsets = [*range(0, len(passage) - size, size // 2), max(len(passage) - size, 0)]
        starts = np.sort([m.start() for at in offsets for m in re.finditer(passage[at : at + size], self._text)])
        if not len(starts):
            return []
        reach = starts.searchsorted(starts + len(passage)) - np.arange(len(starts))
        best = int(reach.argmax())
        return [(int(starts[best]), int(starts[best + reach[best] - 1]) + size)]
