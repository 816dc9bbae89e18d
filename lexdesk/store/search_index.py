"""The tables behind search: every contract's terms in FTS5, and its passages.

A contract is one FTS5 row, so Boolean terms combine across all of it. Its page furniture comes after its body, so a
phrase runs on over a page break.
"""

import zlib
from dataclasses import dataclass

import numpy as np
from sqlite_utils import Database

from lexdesk.core.document import Document
from lexdesk.core.outline import Outline
from lexdesk.core.passages import body_passages, furniture_passages
from lexdesk.core.terms import terms

_SCHEMA = (
    """CREATE VIRTUAL TABLE search_terms USING fts5(terms, content='', tokenize="ascii tokenchars '.'")""",
    "CREATE TABLE search_text (content_id INTEGER PRIMARY KEY, places BLOB NOT NULL, terms BLOB NOT NULL)",
    # A serial number is never used twice, so a reader can tell what is new since it last looked.
    """CREATE TABLE search_vectors (
        serial INTEGER PRIMARY KEY AUTOINCREMENT, content_id INTEGER NOT NULL UNIQUE, codes BLOB NOT NULL)""",
)


@dataclass(frozen=True, slots=True)
class Entry:
    """One contract, ready to be indexed."""

    terms: bytes  # compressed; a line a passage
    places: bytes  # rows of (passage, start, end)
    codes: bytes  # a sign vector for each passage of the body


def create(db: Database) -> None:
    for statement in _SCHEMA:
        db.execute(statement)


def prepare(document: Document, outline: Outline) -> Entry:
    body = body_passages(document, outline)
    passages = body + furniture_passages(outline)
    words = [terms(document.text_of(passage)) for passage in passages]
    places = [(index, *span) for index, passage in enumerate(passages) for span in passage]
    return Entry(
        terms=zlib.compress("\n".join(map(" ".join, words)).encode(), 3),
        places=np.array(places, "<i4").tobytes(),
        codes=b"",
    )


def index(db: Database, content_id: int, entry: Entry) -> None:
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


def purge(db: Database) -> None:
    """FTS5 keeps the words of a forgotten contract until its segments are merged."""
    db.execute("INSERT INTO search_terms (search_terms) VALUES ('optimize')")


def _unpacked(packed: bytes) -> str:
    return zlib.decompress(packed).decode()
