"""Columns that take more than one file to fill: deadlines, and the terms in force under an agreement's amendments."""

from collections.abc import Collection, Iterable
from datetime import date

from msgspec.structs import replace
from sqlite_utils import Database

from lexdesk.core.answer import Status
from lexdesk.core.fields import PARTIES, RENEWAL_NOTICE, Field, Group, ValueType
from lexdesk.core.records import Cell
from lexdesk.derivation.deadline_answers import CLAUSE_BEHIND, deadline_cell
from lexdesk.derivation.provisions import UNREAD, last_word
from lexdesk.portfolio.families import Family, families
from lexdesk.portfolio.renewals import renewals
from lexdesk.store import queries

# What an amendment says of itself, or of its own start, changes nothing in the agreement.
_OF_THE_DOCUMENT = frozenset(
    ("document_name", "contract_type", "purpose", "signature_status", PARTIES, "agreement_date", "effective_date")
)


def column(db: Database, field_id: str, ids: Iterable[int] | None = None, *, amended: bool = False) -> dict[int, Cell]:
    """By contract. If `amended`, an agreement's cell is that of the last of its amendments to give an answer."""
    chosen = None if ids is None else set(ids)
    field = next((one for one in queries.fields(db) if one.id == field_id), None)
    if field and field.group is Group.DEADLINES:
        return deadline_column(db, field_id, chosen)
    cells = queries.column(db, field_id, chosen)
    return cells | amended_cells(db, field, chosen) if amended and field else cells


def deadline_column(db: Database, field_id: str, ids: Collection[int] | None = None) -> dict[int, Cell]:
    """Each contract's deadline as of today. An amendment has its agreement's dates."""
    was_read = db.execute(f"SELECT id FROM files WHERE content_id AND {queries.among('id', ids)}")
    cells = dict.fromkeys((row[0] for row in was_read), Cell(Status.NOT_FOUND))
    for renewal in renewals(db, date.today(), ids):
        cell, source = deadline_cell(field_id, renewal), renewal.controlling_id
        if len(renewal.members) > 1 and CLAUSE_BEHIND[field_id] == RENEWAL_NOTICE:
            source = next((step.contract_id for step in renewal.steps if step.field_id == RENEWAL_NOTICE), source)
        for one in renewal.members:
            if one in cells:
                cells[one] = cell if one == source else replace(cell, source_id=source)
    return cells


def amended_cells(db: Database, field: Field, ids: Collection[int] | None = None) -> dict[int, Cell]:
    """The cells in force, for the agreements in which an amendment changes this field."""
    if field.id in _OF_THE_DOCUMENT or field.group in (Group.OWN, Group.DEADLINES):
        return {}
    amended = [one for one in families(db).values() if ids is None or one.agreement_id in ids]
    cells = queries.column(db, field.id, [one for family in amended for one in family.ids])
    sources = {family.agreement_id: _source(field, family, cells) for family in amended}
    files = {one.id: one.source.name for one in queries.contracts(db, set(sources.values()) - sources.keys())}
    return {
        family.agreement_id: _as_amended(field, family, source, files[source], cells)
        for family in amended
        if (source := sources[family.agreement_id]) != family.agreement_id
    }


def _source(field: Field, family: Family, cells: dict[int, Cell]) -> int:
    if field.value_type is not ValueType.FLAG:
        return last_word(field.id, family.ids, cells)
    found = (one for one in reversed(family.ids) if cells.get(one, UNREAD).status is Status.FOUND)
    is_absent = not cells.get(family.agreement_id, UNREAD).status.is_present
    possible = (one for one in reversed(family.ids) if is_absent and cells.get(one, UNREAD).status.is_present)
    return next(found, None) or next(possible, family.agreement_id)


def _as_amended(field: Field, family: Family, source: int, name: str, cells: dict[int, Cell]) -> Cell:
    cell, doubt = cells[source], ""
    if not next(one.is_confirmed for one in family.amendments if one.contract_id == source):
        doubt = "the link to this amendment is not confirmed"
    elif field.value_type is ValueType.SUM and cell.verdict is None:
        doubt = "the amendment's sum may add to the agreement's, or replace it"
    cell = replace(cell, source_id=source, details=cell.details | {"amended_by": name})
    if doubt and cell.status is Status.FOUND:
        return replace(cell, status=Status.POSSIBLE, verdict=None, details=cell.details | {"doubt": doubt})
    return cell


def cells_with(db: Database, contract_id: int, fields: Iterable[Field]) -> dict[str, Cell]:
    """A contract's answers, and its cells in those of `fields` that are deadlines or people's own columns."""
    others = ((one.id, column(db, one.id, [contract_id])) for one in fields if not one.has_clauses)
    return queries.cells(db, contract_id) | {key: cells[contract_id] for key, cells in others if contract_id in cells}
