"""Answers that read differently beside the contract's others: us and them, and liability without a cap."""

from collections.abc import Iterable

from msgspec.structs import replace
from sqlite_utils import Database

from lexdesk.core.answer import Status
from lexdesk.core.companies import company_key
from lexdesk.core.fields import CONTRACT_TYPE, PARTIES
from lexdesk.core.liability import CAP_FIELDS, WHEN_UNLIMITED, is_unlimited, unlimited_words
from lexdesk.core.records import Cell
from lexdesk.core.sides import WHO_FIELDS, sides_in_words
from lexdesk.store import decisions
from lexdesk.store.encoding import decode_values
from lexdesk.store.sql import among

_STATUSES = {status.value: status for status in Status}


def own_keys(db: Database) -> frozenset[str]:
    return frozenset(map(company_key, decisions.own_names(db)))


def in_column(db: Database, field_id: str, cells: dict[int, Cell], is_whole: bool) -> dict[int, Cell]:
    """`cells` are one field's, by contract."""
    ids = None if is_whole else cells
    if words := WHEN_UNLIMITED.get(field_id):
        caps = {cap: dict(_stored(db, "status", cap, ids)) for cap in CAP_FIELDS}
        types = dict(_stored(db, "value_list", CONTRACT_TYPE, ids))
        for one, cell in cells.items():
            statuses = {cap: _STATUSES[caps[cap].get(one, "unknown")] for cap in caps}
            if cell.status in words and is_unlimited(statuses, decode_values(types.get(one, "[]"))):
                cells[one] = replace(cell, reads_as=words[cell.status])
    elif field_id in WHO_FIELDS and (own := own_keys(db)):
        for one, parties in _stored(db, "value_list", PARTIES, ids):
            if one in cells and cells[one].values:
                cells[one] = _with_sides(cells[one], decode_values(parties), own)
    return cells


def in_contract(db: Database, cells: dict[str, Cell]) -> dict[str, Cell]:
    """`cells` are one contract's, by field."""
    statuses = {field_id: cells[field_id].status for field_id in WHEN_UNLIMITED.keys() & cells.keys()}
    for field_id in statuses:
        if words := unlimited_words(field_id, statuses, cells[CONTRACT_TYPE].values if CONTRACT_TYPE in cells else ()):
            cells[field_id] = replace(cells[field_id], reads_as=words)
    if PARTIES in cells and (own := own_keys(db)):
        for field_id in WHO_FIELDS.keys() & cells.keys():
            cells[field_id] = _with_sides(cells[field_id], cells[PARTIES].values, own)
    return cells


def _with_sides(cell: Cell, parties: tuple[str, ...], own: frozenset[str]) -> Cell:
    return replace(cell, reads_as=sides_in_words(cell.values, parties, own)) if cell.status.is_present else cell


def _stored(db: Database, part: str, field_id: str, ids: Iterable[int] | None) -> Iterable[tuple[int, str]]:
    return db.execute(
        f"SELECT id, {part} FROM files CROSS JOIN cells USING (content_id) WHERE field_id = ? AND {among('id', ids)}",
        (field_id,),
    )
