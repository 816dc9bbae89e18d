"""The examples as flat tensors, from which a batch is cut in a few steps."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from lexdesk.extraction.labels import CLAUSES, LABELS, ROLES
from lexdesk.text.tokens import OWN, tokenise
from training.extraction.examples import Example

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
BATCH_TOKENS = 1440
_NARROWEST, _WIDEST = 12, 512  # tokens


class Batch(NamedTuple):
    rows: Tensor
    places: Tensor  # of each token among all tokens
    is_token: Tensor


class Lessons:
    """The examples in tokens, with what is known of each."""

    def __init__(self, examples: Sequence[Example]) -> None:
        tokens = tokenise([(one.context, one.text) for one in examples])
        self.lengths = np.array([len(one.ids) for one in tokens])
        self.firsts = np.cumsum(self.lengths) - self.lengths
        roles = np.zeros((self.lengths.sum(), len(ROLES)), dtype=bool)
        clauses = np.zeros((len(examples), len(CLAUSES)), dtype=np.float32)
        trust = np.zeros((len(examples), len(LABELS)), dtype=np.float32)
        in_context = np.zeros((len(examples), len(ROLES)), dtype=bool)
        has_role = np.zeros_like(in_context)
        trusts: dict[int, list[float]] = {}
        for row, (example, own) in enumerate(zip(examples, tokens, strict=True)):
            for role, start, end in example.marks:
                covered = np.flatnonzero((own.starts < end) & (own.ends > np.maximum(own.starts, start)))
                roles[self.firsts[row] + covered, ROLES.index(role)] = True
                in_context[row, ROLES.index(role)] |= start < 0
                has_role[row, ROLES.index(role)] = True
            for clause, sureness in example.clauses.items():
                clauses[row, CLAUSES.index(clause)] = sureness
            if id(example.trust) not in trusts:
                trusts[id(example.trust)] = [1 if example.trust is None else example.trust.get(x, 0) for x in LABELS]
            trust[row] = trusts[id(example.trust)]
        self.ids = on_device(np.concatenate([one.ids for one in tokens]))
        self.kinds = on_device(np.concatenate([one.kinds for one in tokens]))
        self.roles, self.clauses, self.trust, self.in_context = map(on_device, (roles, clauses, trust, in_context))
        self.labels = on_device(np.concatenate([clauses, has_role], axis=1))
        self._firsts, self._lengths = on_device(self.firsts), on_device(self.lengths)

    def batches(self, rows: NDArray[np.int64], size: int, random: np.random.Generator) -> Iterator[Batch]:
        """Of `size` places, a number with many divisors: a processor compiles its kernels anew for each new size."""
        widths = np.array([width for width in range(_NARROWEST, _WIDEST + 1) if size % width == 0])
        rows = random.permutation(rows)
        needed = widths[np.searchsorted(widths, self.lengths[rows].clip(max=widths[-1]))]
        groups = [
            (group, width)
            for width in np.unique(needed).tolist()
            for group in on_device(rows[needed == width]).split(size // width)
        ]
        for index in random.permutation(len(groups)):
            chosen, width = groups[index]
            steps = torch.arange(width, device=DEVICE)
            is_token = steps < self._lengths[chosen, None]
            yield Batch(chosen, (self._firsts[chosen, None] + steps) * is_token, is_token)

    def inputs(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Ids and kinds, padded with zeros."""
        return self.ids[batch.places] * batch.is_token, self.kinds[batch.places] * batch.is_token

    def judged(self, batch: Batch) -> Tensor:
        """Tokens by roles. A context has roles of its own that nobody marked."""
        is_own = self.kinds[batch.places] & OWN > 0
        return (is_own[:, :, None] | self.in_context[batch.rows, None, :]) & batch.is_token[:, :, None]


def on_device(array: NDArray[np.generic]) -> Tensor:
    return torch.from_numpy(array).to(DEVICE)
