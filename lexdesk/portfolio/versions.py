"""Near-duplicates: a draft and its signed copy, or a digital file and its scan."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from lexdesk.core.analysis import Analysis
from lexdesk.core.errors import LexDeskError
from lexdesk.portfolio.comparison import Comparison, compare_contracts
from lexdesk.portfolio.snapshot import LibrarySnapshot
from lexdesk.store import Store, contents, queries, relations

LEAST_LIKENESS = 0.65  # the share of the shorter text's runs of words that the longer has too
_LEAST_OVERLAP = 0.2  # of the runs in either text: a signed copy may have gained a cover memo and exhibits
_BAND = 2  # places of a sketch; two documents are compared only if they agree in a whole band
_NEIGHBOURS = 2  # within a band, so that thousands of contracts on one form are not compared in pairs
_PAIRS_AT_ONCE = 4096


class Versions:
    def __init__(self, store: Store) -> None:
        self._store = store

    def groups(self) -> list[tuple[int, ...]]:
        with self._store.reading() as db:
            return Similarity(LibrarySnapshot(db)).groups()

    def of(self, contract_id: int) -> list[tuple[int, float]]:
        """The other versions, each with the share of the shorter text that is the same, the closest first."""
        with self._store.reading() as db:
            snapshot = LibrarySnapshot(db)
            return Similarity(snapshot).versions_of(snapshot.document(contract_id), snapshot.by_content.values())

    def compare(self, old_id: int, new_id: int) -> Comparison:
        with self._store.reading() as db:
            old, new = (text_to_compare(db, one) for one in (old_id, new_id))
        return compare_contracts(old, new)


class Similarity:
    def __init__(self, snapshot: LibrarySnapshot) -> None:
        self._snapshot = snapshot
        stored = relations.sketches(snapshot.db)
        self._numbers = {
            snapshot.by_content[one]: refers.number
            for one, refers in relations.amendments(snapshot.db).items()
            if one in snapshot.by_content
        }
        # Documents between the same parties become neighbours.
        self._ids = sorted(snapshot.by_content.values(), key=lambda one: sorted(snapshot.parties[one]))
        self._rows = {one: row for row, one in enumerate(self._ids)}
        joined = b"".join(stored[snapshot.contents[one] or 0] for one in self._ids)
        table = np.frombuffer(joined, "<u4").reshape(-1, 1 + relations.SKETCH_LENGTH)
        self._sizes, self._sketches = table[:, 0].astype(float), table[:, 1:]

    def versions_of(self, own: int, among: Iterable[int]) -> list[tuple[int, float]]:
        others = [one for one in among if one != own and one in self._rows and self._may_be_one(own, one)]
        if own not in self._rows or not others:
            return []
        likeness = self._likeness(np.array([(self._rows[own], self._rows[one]) for one in others])).tolist()
        close = [pair for pair in zip(others, likeness, strict=True) if pair[1] >= LEAST_LIKENESS]
        return sorted(close, key=lambda pair: -pair[1])

    def groups(self) -> list[tuple[int, ...]]:
        """The closest pairs are joined first. A blank form, which fits every filled one, joins only one group."""
        groups = {one: [one] for one in self._ids}
        for one, other in self._close_pairs():
            if groups[one] is groups[other] or not self._may_be_one(one, other):
                continue
            ours, theirs = sorted((groups[one], groups[other]), key=len, reverse=True)
            if self._may_be_one(ours[0], theirs[0]):
                if len(self._snapshot.parties[theirs[0]]) > len(self._snapshot.parties[ours[0]]):
                    ours[0], theirs[0] = theirs[0], ours[0]  # the version that names most parties represents the group
                ours += theirs
                groups.update(dict.fromkeys((ours[0], *theirs), ours))
        return sorted(tuple(sorted(group)) for one, group in groups.items() if len(group) > 1 and group[0] == one)

    def _close_pairs(self) -> list[tuple[int, int]]:
        count, found = len(self._ids), [np.zeros(0, np.int64)]
        for start in range(0, relations.SKETCH_LENGTH, _BAND):
            band = np.bitwise_xor.reduce(self._sketches[:, start : start + _BAND], axis=1)
            order = band.argsort(kind="stable")
            for step in range(1, _NEIGHBOURS + 1):
                agree = band[order[step:]] == band[order[:-step]]
                found.append(order[:-step][agree] * count + order[step:][agree])
        pairs = np.stack(np.divmod(np.unique(np.concatenate(found)), max(count, 1)), axis=1)
        batches = np.array_split(pairs, len(pairs) // _PAIRS_AT_ONCE + 1)
        likeness = np.concatenate([self._likeness(batch) for batch in batches])
        closest = np.argsort(-likeness, kind="stable")[: np.count_nonzero(likeness >= LEAST_LIKENESS)]
        return [(self._ids[one], self._ids[other]) for one, other in pairs[closest].tolist()]

    def _likeness(self, pairs: NDArray[np.int64]) -> NDArray[np.float64]:
        overlap = (self._sketches[pairs[:, 0]] == self._sketches[pairs[:, 1]]).mean(axis=1)
        shared = overlap / (1 + overlap) * self._sizes[pairs].sum(axis=1)
        return np.where(overlap < _LEAST_OVERLAP, 0, np.minimum(shared / self._sizes[pairs].min(axis=1), 1))

    def _may_be_one(self, one: int, other: int) -> bool:
        """Whether two may be versions of one contract. Other parties or another amendment number rule that out."""
        ours, theirs = self._snapshot.parties[one], self._snapshot.parties[other]
        if len(ours & theirs) < min(len(ours), len(theirs), 2):
            return False
        return self._numbers.get(one) == self._numbers.get(other)


def text_to_compare(db: Database, contract_id: int) -> Analysis:
    content_id = queries.content_id(db, contract_id)
    if content_id is None:
        raise LexDeskError(f"{queries.contract(db, contract_id).source.name} has not been read, so it has no text.")
    return contents.model_analysis(db, content_id)
