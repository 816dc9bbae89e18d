"""What ties contracts together: sketches of their wording, what amendments refer to, and the links that people set."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from lexdesk.core.amending import Amending, amending
from lexdesk.core.analysis import Analysis
from lexdesk.store import attributes

LINK = attributes.Attribute("family:link", "Amendment link", rests_on_wording=True)
SKETCH_LENGTH = 120
# Odd multipliers that stand for as many orders of the hashes. Stored sketches depend on them.
_ORDERS = np.array([zlib.crc32(b"order %d" % index) | 1 for index in range(SKETCH_LENGTH)], "<u4")


class Traits(NamedTuple):
    sketch: bytes
    amending: bytes | None


def prepare(analysis: Analysis, terms: Sequence[str]) -> Traits:
    refers = amending(analysis)
    return Traits(_sketch(terms).tobytes(), msgspec.json.encode(refers) if refers else None)


def sketches(db: Database) -> dict[int, bytes]:
    """By content id: the number of different runs of three words in the text, and then their MinHash."""
    return dict(db.execute("SELECT content_id, sketch FROM traits"))


def amendments(db: Database) -> dict[int, Amending]:
    """By content id."""
    rows = db.execute("SELECT content_id, amending FROM traits WHERE amending IS NOT NULL")
    return {content_id: msgspec.json.decode(stored, type=Amending) for content_id, stored in rows}


def links(db: Database) -> dict[int, int | None]:
    """From a contract to the one that a person says it amends, or to None where it amends nothing."""
    return attributes.references(db, LINK.name)


def set_links(db: Database, amendment_ids: Iterable[int], agreement_id: int | None) -> None:
    description = "Amends nothing" if agreement_id is None else "Linked to its agreement"
    attributes.enter(db, amendment_ids, LINK, "", description, refers_to=agreement_id)


def _sketch(terms: Sequence[str]) -> NDArray[np.uint32]:
    words = np.array([zlib.crc32(term.encode()) for term in ("^", *terms, "$", "$")], "<u4")
    runs = words[:-2] * _ORDERS[0] + words[1:-1] * _ORDERS[1] + words[2:] * _ORDERS[2]
    runs ^= runs >> 15
    return np.array([len(np.unique(runs)), *((runs * order).min() for order in _ORDERS)], "<u4")
