"""Answers that read differently beside the contract's others: us and them, and liability without a cap."""

from collections.abc import Iterable
from functools import cache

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
from lexdesk.store.sql import cell_lists


def own_keys(db: Database) -> frozenset[str]:
    return frozenset(map(company_key, decisions.own_names(db)))


def in_column(db: Database, field_id: str, cells: dict[int, Cell], is_whole: bool) -> dict[int, Cell]:
    """`cells` are one field's, by contract."""
    ids = None if is_whole else cells
    if words := WHEN_UNLIMITED.get(field_id):
        reworded = {
            id(cell): replace(cell, reads_as=words[cell.status]) for cell in cells.values() if cell.status in words
        }
        for one in _unlimited(db, ids) & cells.keys():
            cells[one] = reworded.get(id(cells[one]), cells[one])  # contracts that shared a cell still do
    elif field_id in WHO_FIELDS and (own := own_keys(db)):
        for one, parties in _stored(db, "value_list", PARTIES, ids).items():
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


def _unlimited(db: Database, ids: Iterable[int] | None) -> set[int]:
    """The contracts whose liability is unlimited."""

    @cache
    def judge(types: str, *statuses: str) -> bool:
        return is_unlimited(dict(zip(CAP_FIELDS, map(Status, statuses), strict=True)), decode_values(types))

    cap, amount, months = (_stored(db, "status", field_id, ids) for field_id in CAP_FIELDS)
    types, unknown = _stored(db, "value_list", CONTRACT_TYPE, ids), Status.UNKNOWN
    return {
        one for one in cap if judge(types.get(one, "[]"), cap[one], amount.get(one, unknown), months.get(one, unknown))
    }


def _stored(db: Database, part: str, field_id: str, ids: Iterable[int] | None) -> dict[int, str]:
    return dict(zip(*cell_lists(db, field_id, [part], ids), strict=True))
