"""A contract's sentences as teaching keeps them: small to store, and ready to score without reading any text."""

import zlib
from dataclasses import dataclass
from typing import Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from lexdesk.core.document import Span
from lexdesk.teaching.features import Texts

# A piece is a sentence or a limb of one; `start` and `end` are the sentence's. `context` is a row of the texts.
# The items of a list are scored apart, but share a `quote` with their lead-in.
PIECE = np.dtype([("start", "<i4"), ("end", "<i4"), ("context", "<i4"), ("quote", "<i4"), ("is_sure", "?")])
PLACE = np.dtype([("quote", "<i4"), ("section", "<i4"), ("start", "<i4"), ("end", "<i4")])


@dataclass(frozen=True, slots=True)
class Prose:
    texts: Texts  # the pieces, and then each distinct context: the headings and lead-in above a sentence
    pieces: NDArray[np.void]
    places: NDArray[np.void]  # the spans of each quote
    is_whole: bool  # all of it was read and is English, so a clause that is not found is not there

    def quote(self, piece: int) -> tuple[tuple[Span, ...], int]:
        """The spans to show for a piece, and the section in which they start."""
        places = self.places[self.places["quote"] == self.pieces["quote"][piece]].tolist()
        return tuple(Span(start, end) for _, _, start, end in places), places[0][1]

    def touched_by(self, spans: list[tuple[int, int]]) -> NDArray[np.bool_]:
        starts, ends = np.array(spans).reshape(-1, 2).T[:, :, None]
        touched: NDArray[np.bool_] = ((starts < self.pieces["end"]) & (self.pieces["start"] < ends)).any(axis=0)
        return touched

    def packed(self) -> bytes:
        arrays = [array.tobytes() for array in (*self.texts, self.pieces, self.places)]
        return zlib.compress(msgspec.msgpack.encode([*arrays, self.is_whole]), level=3)

    @classmethod
    def unpacked(cls, blob: bytes) -> Self:
        *texts, pieces, places, is_whole = msgspec.msgpack.decode(zlib.decompress(blob))
        return cls(
            Texts(*(np.frombuffer(array, "<u4") for array in texts)),
            np.frombuffer(pieces, PIECE),
            np.frombuffer(places, PLACE),
            is_whole,
        )
