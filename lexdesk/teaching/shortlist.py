"""The few hundred texts that a field is learnt from: its examples, and each contract's sentences most like them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdesk.teaching import features
from lexdesk.teaching.features import Floats, Indices, Texts, Vectors
from lexdesk.teaching.meaning import Meanings
from lexdesk.teaching.prose import Prose
from lexdesk.teaching.scoring import Pieces, best_of_each

_OF_EACH_CONTRACT = 8
_LEAD_IN_TRUST = 0.3  # "The Recipient shall:" is the same in many kinds of clause
_COPY = 0.9  # a text that has this share of an example is where the example came from


class Specimen(NamedTuple):
    """A contract to learn from. With a verdict, `chosen` marks the pieces that were accepted; none means absent."""

    prose: Prose
    chosen: NDArray[np.bool_] | None = None


class Member(NamedTuple):
    """One contract's rows of the table, and which of them were accepted."""

    rows: Indices
    chosen: NDArray[np.bool_] | None


class Shortlist:
    """A table of texts, whose first rows are the examples. `kernel` holds the product of each two rows."""

    def __init__(self, examples: Sequence[str], specimens: Sequence[Specimen]) -> None:
        counts = [features.counted(specimen.prose.texts) for specimen in specimens]
        self.rarity = features.rarities(counts)
        contracts = [Pieces(one.prose, own, self.rarity) for one, own in zip(specimens, counts, strict=True)]
        self.trust = np.array([_LEAD_IN_TRUST if example.endswith(":") else 1.0 for example in examples])
        given = self._vectors(Texts.of(examples))
        centre = self._centre(given, contracts, specimens)

        parts, height = [given], given.height
        self.members: list[Member] = []
        for contract, (prose, chosen) in zip(contracts, specimens, strict=True):
            likeness = contract.scores(centre)
            if chosen is not None:
                likeness[chosen] += np.ptp(likeness) + 1
            rows = best_of_each(likeness, prose.pieces["start"])[:_OF_EACH_CONTRACT]
            parts.append(contract.vectors(rows))
            self.members.append(Member(height + np.arange(len(rows)), None if chosen is None else chosen[rows]))
            height += len(rows)
        table = features.stacked(parts)
        self.likeness = table.times(centre)
        self.meanings = Meanings(table, counts, self.rarity)
        of_wording, held = _compared(table, given.height)
        self.kernel = self.meanings.blended(of_wording)
        self.sources = self._sources(held)

    def _vectors(self, examples: Texts) -> Vectors:
        vectors = features.weighted(features.counted(examples), self.rarity)
        return vectors.take(np.arange(vectors.height), features.fullness(np.maximum(examples.lengths, features.FEW)))

    def _centre(self, given: Vectors, contracts: Sequence[Pieces], specimens: Sequence[Specimen]) -> Floats:
        accepted = [
            contract.vectors(np.flatnonzero(chosen))
            for contract, (_, chosen) in zip(contracts, specimens, strict=True)
            if chosen is not None and chosen.any()
        ]
        shares = np.concatenate([self.trust, *(np.full(one.height, 1 / one.height) for one in accepted)])
        return features.stacked([given, *accepted]).summed(shares)

    def _sources(self, held: Floats) -> Indices:
        """A number for each example and each copy of one, the same for those from one contract; -1 for other rows."""
        count = len(self.trust)
        owners = np.full(len(held), -1)
        for at, member in enumerate(self.members):
            owners[member.rows] = at
        copies = (held >= _COPY) & (owners >= 0)[:, None] & (self.trust == 1)
        sources = np.full(len(held), -1)
        outside = len(self.members) + np.arange(count)
        sources[:count] = np.where(copies.any(axis=0), owners[(held * copies).argmax(axis=0)], outside)
        for lead_in in np.flatnonzero(self.trust[:-1] < 1)[::-1]:
            sources[lead_in] = sources[lead_in + 1]
        is_copy = copies.any(axis=1)
        sources[is_copy] = sources[copies[is_copy].argmax(axis=1)]
        return sources


def _compared(table: Vectors, examples: int) -> tuple[Floats, Floats]:
    """The product of each two rows, and the share of each example's features that each row has."""
    is_shared = (np.bincount(table.columns, minlength=features.COLUMNS) > 1)[table.columns]
    used, columns = np.unique(table.columns[is_shared], return_inverse=True)
    full = np.zeros((table.height, len(used)), np.float32)
    np.add.at(full.ravel(), table.rows[is_shared] * len(used) + columns, table.values[is_shared])
    unshared = np.bincount(table.rows[~is_shared], table.values[~is_shared] ** 2, table.height)
    has = np.sign(full[:, full[:examples].any(axis=0)])
    return full @ full.T + np.diag(unshared), has @ has[:examples].T / np.bincount(table.rows)[:examples]
