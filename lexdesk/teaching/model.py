"""What is learnt for one taught field."""

import zlib
from dataclasses import dataclass
from typing import NamedTuple, Self

import msgspec
import numpy as np

from lexdesk.teaching.features import Weights


class Norms(NamedTuple):
    """What a score is measured against. "First" scores come from what people said, before any guesses."""

    left_out: float  # the first score of a contract that gave examples, when those are left out
    usual_first: float  # of the best sentence in a usual contract of the library
    high_first: float
    usual: float
    sources: int  # contracts that gave examples or were confirmed
    contracts: int  # that were learnt from


@dataclass(frozen=True, slots=True)
class Model:
    rarity: Weights
    first_weights: Weights
    weights: Weights
    norms: Norms

    def packed(self) -> bytes:
        columns = [column.astype("<f2").tobytes() for column in (self.rarity, self.first_weights, self.weights)]
        return zlib.compress(msgspec.msgpack.encode([columns, self.norms]), level=1)

    @classmethod
    def unpacked(cls, blob: bytes) -> Self:
        columns, norms = msgspec.msgpack.decode(zlib.decompress(blob))
        rarity, first_weights, weights = (np.frombuffer(column, "<f2") for column in columns)
        return cls(rarity, first_weights, weights, Norms(*norms))
