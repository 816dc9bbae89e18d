"""The tables behind search: every contract's terms in FTS5, and its passages with their sign vectors.

A contract is one FTS5 row, so Boolean terms combine across all of it. Its page furniture comes after its body, so a
phrase runs on over a page break. A change to the terms or the word vectors needs every contract indexed again.
"""

import json
import zlib
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from lexdesk.core.analysis import Analysis
from lexdesk.core.document import Span
from lexdesk.core.passages import body_passages, other_passages
from lexdesk.core.search_terms import terms
from lexdesk.store.sql import lists
from lexdesk.store.word_vectors import CODE_BYTES, HEADING_SHARE, sign_codes, word_vectors


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """One contract, ready to be indexed."""

    terms: bytes  # compressed; a line a passage
    places: bytes  # rows of (passage, start, end)
    codes: bytes  # a sign vector for each passage of the body

    def all_terms(self) -> list[str]:
        return _unpacked(self.terms).split()


@dataclass(frozen=True, slots=True)
class Indexed:
    """One contract as the index has it. Passage `n` is `terms[starts[n]:starts[n + 1]]`."""

    terms: list[str]
    starts: list[int]
    places: NDArray[np.int32]
    body_length: int  # the passages from here on are contents and page furniture

    def passage_at(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def spans(self, passage: int) -> list[Span]:
        return [Span(*pair) for pair in self.places[self.places[:, 0] == passage, 1:].tolist()]


def prepare(analysis: Analysis) -> IndexEntry:
    document, table = analysis.document, word_vectors()
    body = body_passages(document, analysis.outline)
    passages = body + other_passages(analysis.outline)
    words = [terms(document.text_of(passage.spans)) for passage in passages]
    places = [(number, *span) for number, passage in enumerate(passages) for span in passage.spans]
    headings = table.embed([terms(" ".join(passage.headings)) for passage in body])
    return IndexEntry(
        terms=zlib.compress("\n".join(map(" ".join, words)).encode(), 3),
        places=np.array(places, "<i4").tobytes(),
        codes=sign_codes(table.embed(words[: len(body)]) + np.float32(HEADING_SHARE) * headings).tobytes(),
    )


def index(db: Database, content_id: int, entry: IndexEntry) -> None:
    forget(db, content_id)
    db.execute("INSERT INTO search_terms (rowid, terms) VALUES (?, ?)", [content_id, _unpacked(entry.terms)])
    db.execute("INSERT INTO search_text VALUES (?, ?, ?)", [content_id, entry.places, entry.terms])
    db.execute("INSERT INTO search_vectors (content_id, codes) VALUES (?, ?)", [content_id, entry.codes])


def forget(db: Database, content_id: int) -> None:
    row = db.execute("SELECT terms FROM search_text WHERE content_id = ?", [content_id]).fetchone()
    if row is None:
        return
    db.execute(
        "INSERT INTO search_terms (search_terms, rowid, terms) VALUES ('delete', ?, ?)", [content_id, _unpacked(row[0])]
    )
    db.execute("DELETE FROM search_text WHERE content_id = ?", [content_id])
    db.execute("DELETE FROM search_vectors WHERE content_id = ?", [content_id])


def scrub(db: Database) -> None:
    """FTS5 keeps the words of a forgotten contract until its segments are merged."""
    db.execute("INSERT INTO search_terms (search_terms) VALUES ('optimize')")


def matching(db: Database, expression: str, limit: int = -1) -> set[int]:
    """The content ids that an FTS5 expression finds."""
    return set(lists(db, ["id"], "(SELECT rowid AS id FROM search_terms(?) LIMIT ?)", [expression, limit])[0])


def has(db: Database, expression: str) -> bool:
    return bool(matching(db, expression, 1))


def scores(db: Database, expression: str) -> list[tuple[int, float]]:
    """BM25 by content id; higher is better."""
    return db.execute("SELECT rowid, -bm25(search_terms) FROM search_terms(?)", [expression]).fetchall()


def indexed(db: Database, content_id: int) -> Indexed:
    places, packed, codes = _stored(db, content_id)
    passages = [line.split() for line in _unpacked(packed).split("\n")]
    return Indexed(
        terms=[term for passage in passages for term in passage],
        starts=list(accumulate(map(len, passages), initial=0)),
        places=np.frombuffer(places, "<i4").reshape(-1, 3),
        body_length=len(codes) // CODE_BYTES,
    )


def body(db: Database, content_id: int) -> tuple[list[str], NDArray[np.uint8]]:
    """Each passage's terms as one line, and its sign vector."""
    _, packed, codes = _stored(db, content_id)
    return _unpacked(packed).split("\n"), np.frombuffer(codes, np.uint8).reshape(-1, CODE_BYTES)


def codes_stamp(db: Database) -> tuple[int, int]:
    """Changes whenever a contract is indexed or forgotten."""
    count, last = db.execute(
        "SELECT (SELECT count(*) FROM search_vectors), (SELECT coalesce(max(serial), 0) FROM search_vectors)"
    ).fetchone()
    return count, last


def serials(db: Database) -> list[int]:
    return [serial for (serial,) in db.execute("SELECT serial FROM search_vectors ORDER BY content_id")]


def codes_by_serial(db: Database, wanted: list[int]) -> list[tuple[int, int, bytes]]:
    """Rows of (serial, content id, sign vectors)."""
    return db.execute(
        "SELECT serial, content_id, codes FROM search_vectors WHERE serial IN (SELECT value FROM json_each(?))",
        [json.dumps(wanted)],
    ).fetchall()


def _stored(db: Database, content_id: int) -> tuple[bytes, bytes, bytes]:
    row: tuple[bytes, bytes, bytes] = db.execute(
        "SELECT places, terms, codes FROM search_text JOIN search_vectors USING (content_id) WHERE content_id = ?",
        [content_id],
    ).fetchone()
    return row


def _unpacked(packed: bytes) -> str:
    return zlib.decompress(packed).decode()
