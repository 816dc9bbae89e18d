"""Ranking passages by meaning and words together.

Every passage has a 256-bit sign vector. Counting differing bits narrows a whole library to a few thousand passages,
the query's exact vector orders those, and only the best few are read and compared word by word.
"""

import threading
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from lexdesk.core.analysis import Analysis
from lexdesk.core.records import Hit
from lexdesk.core.search_terms import FUNCTION_WORDS
from lexdesk.search.snippets import passage_hit
from lexdesk.store import search_index
from lexdesk.store.word_vectors import CODE_BYTES, Vectors, sign_codes, unit, word_vectors

_SHORTLIST = 20_000  # passages ordered by the exact vector
_CONTRACTS_READ = 40
_PASSAGES_READ = 4  # of each of those
_RARE = 10  # a word in no more contracts than this has them all read
_MOST_WORDS = 40  # of a long example, only the weightiest are compared one by one
_WORD_SHARE = 0.25
_AKIN = 0.5  # words less alike than this don't stand in for one another
_FLOOR = 0.25  # a contract is left out when its best passage is less alike than this,
_SHARE_OF_BEST = 0.6  # or than this share of the best in the library
_BLOCK = 32_768  # passages compared at once, to stay in the processor's cache


class Probe:
    """A question or an example clause."""

    def __init__(self, terms: Sequence[str]) -> None:
        table = word_vectors()
        distinct = [term for term in dict.fromkeys(terms) if term not in FUNCTION_WORDS]
        vectors = table.of(distinct)
        self.vector = table.embed([terms if vectors.any() else ()])[0]  # "who is" alone means nothing
        weights = table.weights(distinct)
        kept = np.argsort(-weights, kind="stable")[:_MOST_WORDS]
        self.words = [distinct[at] for at in kept]
        self._word_vectors = unit(vectors[kept])
        self._weights = weights[kept] / (weights[kept].sum() or 1)

    def likeness(self, codes: NDArray[np.uint8]) -> Vectors:
        """Estimates the cosine with each passage from its signs."""
        likeness: Vectors = self._by_byte[np.arange(CODE_BYTES), codes].sum(axis=1)
        return likeness

    def score(self, passage: Sequence[str], likeness: float) -> float:
        """The stored signs also know the passage's headings, so both cosines count."""
        vectors = word_vectors().of(passage)
        cosine = unit(vectors.sum(axis=0)) @ self.vector
        covered = self._kinship(passage, vectors).max(axis=0, initial=0) @ self._weights
        return float((1 - _WORD_SHARE) * (likeness + cosine) / 2 + _WORD_SHARE * covered)

    def matches(self, passage: Sequence[str]) -> list[int]:
        """The positions of the probe's words, and of words that mean much the same."""
        is_akin = self._kinship(passage, word_vectors().of(passage)).any(axis=1)
        return [at for at in np.flatnonzero(is_akin).tolist() if passage[at] not in FUNCTION_WORDS]

    def _kinship(self, passage: Sequence[str], vectors: Vectors) -> Vectors:
        kinship = unit(vectors) @ self._word_vectors.T
        kinship[kinship < _AKIN] = 0
        for column, word in enumerate(self.words):
            if word in passage:
                kinship[[at for at, term in enumerate(passage) if term == word], column] = 1
        return kinship

    @cached_property
    def _by_byte(self) -> Vectors:
        signs = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1) * np.float32(2) - 1
        table: Vectors = (
            self.vector.reshape(CODE_BYTES, 8) @ signs.T / np.float32(np.sqrt(2 * len(self.vector) / np.pi))
        )
        return table


@dataclass(frozen=True, slots=True)
class _Codes:
    """The sign vectors of a whole library, one contract after another."""

    serials: NDArray[np.int64]
    content_ids: NDArray[np.int64]
    counts: NDArray[np.int64]
    planes: NDArray[np.uint64]  # a row for each 64 bits, a column for each passage


class MeaningIndex:
    """Keeps the library's sign vectors in memory from the first question on, about 4 kB a contract."""

    def __init__(self) -> None:
        none = np.empty(0, np.int64)
        self._codes = _Codes(none, none, none, np.empty((CODE_BYTES // 8, 0), np.uint64))
        self._lock = threading.Lock()

    def ranked(self, db: Database, terms: Sequence[str], among: Collection[int]) -> list[int]:
        """The content ids that have a passage close to the terms, the closest first."""
        probe, candidates = Probe(terms), self._current(db)
        nearest = _nearest_passages(probe, candidates, among)
        floor = max(_FLOOR, _SHARE_OF_BEST * max(nearest.values(), default=0))
        close = [content_id for content_id, likeness in nearest.items() if likeness >= floor]
        rare = [
            content_id
            for word in probe.words[:8]
            if len(holders := search_index.matching(db, f'"{word}"', _RARE + 1)) <= _RARE < len(candidates.serials)
            or word not in word_vectors()
            for content_id in sorted(holders)
            if content_id in among
        ]
        read = dict.fromkeys(close[:_CONTRACTS_READ] + rare[: _CONTRACTS_READ // 2])
        scores = {one: max(scored_passages(db, probe, one).values(), default=0) for one in read}
        return sorted(scores, key=lambda one: -scores[one]) + [one for one in close if one not in scores]

    def _current(self, db: Database) -> _Codes:
        with self._lock:
            old = self._codes
            if search_index.codes_stamp(db) == (len(old.serials), old.serials.max(initial=0)):
                return old
            serials = search_index.serials(db)
            kept = np.isin(old.serials, serials)
            new = search_index.codes_by_serial(db, np.setdiff1d(serials, old.serials).tolist())
            added = np.frombuffer(b"".join(codes for *_, codes in new), np.uint64).reshape(-1, CODE_BYTES // 8)
            rows = np.array([(*ids, len(codes) // CODE_BYTES) for *ids, codes in new], np.int64).reshape(-1, 3)
            before = old.planes if kept.all() else old.planes[:, np.repeat(kept, old.counts)]
            planes = np.empty((len(before), before.shape[1] + len(added)), np.uint64)
            self._codes = _Codes(
                serials=np.concatenate([old.serials[kept], rows[:, 0]]),
                content_ids=np.concatenate([old.content_ids[kept], rows[:, 1]]),
                counts=np.concatenate([old.counts[kept], rows[:, 2]]),
                planes=np.concatenate([before, added.T], axis=1, out=planes),
            )
            return self._codes


def meaning_hits(
    db: Database, analysis: Analysis, content_id: int, terms: Sequence[str], limit: int, first: Sequence[int] = ()
) -> list[Hit]:
    """`first` are passages that were judged more closely."""
    probe, indexed = Probe(terms), search_index.indexed(db, content_id)
    hits = []
    for passage in list(dict.fromkeys([*first, *best_passages(db, probe, content_id, limit)]))[:limit]:
        start, end = indexed.starts[passage : passage + 2]
        places = [range(start + at, start + at + 1) for at in probe.matches(indexed.terms[start:end])]
        hits.append(passage_hit(analysis, indexed, passage, places))
    return hits


def best_passages(db: Database, probe: Probe, content_id: int, limit: int) -> list[int]:
    scores = scored_passages(db, probe, content_id, max(2 * _PASSAGES_READ, limit))
    floor = _SHARE_OF_BEST * max([0, *scores.values()])
    return sorted((passage for passage in scores if scores[passage] > floor), key=lambda one: -scores[one])[:limit]


def scored_passages(db: Database, probe: Probe, content_id: int, count: int = _PASSAGES_READ) -> dict[int, float]:
    """The likeliest passages of one contract, and a few with a word that has no vector."""
    lines, codes = search_index.body(db, content_id)
    likeness = probe.likeness(codes)
    order = np.argsort(-likeness, kind="stable").tolist()
    chosen = order[:count]
    for word in probe.words[:8]:
        if word not in word_vectors():
            chosen += [at for at in order if word in lines[at] and word in lines[at].split()][:2]
    return {at: probe.score(lines[at].split(), likeness[at]) for at in chosen}


def _nearest_passages(probe: Probe, codes: _Codes, among: Collection[int]) -> dict[int, float]:
    """The likeness of each contract's nearest passage, the nearest first."""
    if not probe.vector.any():
        return {}
    wanted = sign_codes(probe.vector).view(np.uint64)
    distances = np.zeros(codes.planes.shape[1], np.uint16)
    for start in range(0, len(distances), _BLOCK):
        for plane, bits in zip(codes.planes, wanted, strict=True):
            distances[start : start + _BLOCK] += np.bitwise_count(plane[start : start + _BLOCK] ^ bits)
    farthest = 8 * CODE_BYTES
    distances[np.repeat(~np.isin(codes.content_ids, list(among)), codes.counts)] = farthest + 1
    sample = np.bincount(distances[::8], minlength=farthest)  # it sets the cut well enough
    reach = sample.cumsum().searchsorted(_SHORTLIST // 8)
    passages = np.flatnonzero(distances <= min(int(reach), farthest))
    likeness = probe.likeness(np.ascontiguousarray(codes.planes[:, passages].T).view(np.uint8))
    owners = codes.content_ids[codes.counts.cumsum().searchsorted(passages, side="right")]
    order = np.argsort(-likeness, kind="stable")
    firsts = order[np.sort(np.unique(owners[order], return_index=True)[1])]
    return dict(zip(owners[firsts].tolist(), likeness[firsts].tolist(), strict=True))
