"""What is learnt for one taught field."""

import zlib
from dataclasses import dataclass
from typing import Self

import msgspec
import numpy as np

from lexdesk.teaching.features import Weights


@dataclass(frozen=True, slots=True)
class Model:
    rarity: Weights
    first_weights: Weights  # from what people said, before any guesses
    weights: Weights
    typical: float  # the first score of an example when it is left out of the learning
    usual_first: float  # the scores of the best sentence in a usual contract of the library
    usual: float
    examples: float  # how many there were, with the confirmed passages

    def packed(self) -> bytes:
        columns = [column.astype("<f2").tobytes() for column in (self.rarity, self.first_weights, self.weights)]
        numbers = [self.typical, self.usual_first, self.usual, self.examples]
        return zlib.compress(msgspec.msgpack.encode([columns, numbers]), level=1)

    @classmethod
    def unpacked(cls, blob: bytes) -> Self:
        columns, numbers = msgspec.msgpack.decode(zlib.decompress(blob))
        rarity, first_weights, weights = (np.frombuffer(column, "<f2") for column in columns)
        return cls(rarity, first_weights, weights, *numbers)
