"""One kind of clause across contracts, grouped by its wording."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz.distance import Indel
from sqlite_utils import Database

from lexdesk.core.fields import PARTIES
from lexdesk.store import queries

_NUMBERING = re.compile(r"^(?:(?:\d+(?:\.\d+)+\.?|\d+\.|\(\w{1,4}\)) )+")
_WORD = re.compile(r"\d+(?:[.,]\d+)+|\w+|[%$€£]")


@dataclass(frozen=True, slots=True)
class Wording:
    text: str  # as the first of the contracts has it
    contract_ids: tuple[int, ...]


def wordings(db: Database, field_id: str, ids: Iterable[int] | None) -> list[Wording]:
    queries.field(db, field_id)
    quoted = queries.quotations(db, field_id, ids)
    parties = {} if field_id == PARTIES else queries.values(db, PARTIES, quoted)
    texts: dict[str, str] = {}
    holders = defaultdict(list)
    for contract_id, text in quoted.items():
        if text:
            bare = _bare(text, parties.get(contract_id, ()))
            texts.setdefault(bare, text)
            holders[bare].append(contract_id)
    found = [Wording(texts[bare], tuple(contract_ids)) for bare, contract_ids in holders.items()]
    return sorted(found, key=lambda wording: -len(wording.contract_ids))


def nearest_first(standard: str, others: Iterable[Wording]) -> list[Wording]:
    words = _bare(standard).split()
    return sorted(others, key=lambda other: Indel.normalized_distance(words, _bare(other.text).split()))


def _bare(text: str, parties: Iterable[str] = ()) -> str:
    bare = f" {' '.join(_WORD.findall(_NUMBERING.sub('', text).casefold()))} "
    for name in parties:
        bare = bare.replace(_bare(name), " _party_ ")
    return bare
