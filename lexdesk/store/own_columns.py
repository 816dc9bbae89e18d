"""Columns that people add and fill in themselves, such as an owner or a status. Their values are attributes."""

from collections.abc import Iterable, Sequence

from sqlite_utils import Database

from lexdesk.core.answer import Status
from lexdesk.core.display import format_values
from lexdesk.core.fields import Field, Group, ValueType
from lexdesk.core.records import Cell
from lexdesk.store import attributes
from lexdesk.store.encoding import decode_values, encode_values
from lexdesk.store.sql import among

EMPTY = Cell(Status.NOT_FOUND)
KINDS = {
    ValueType.TEXT: "Text",
    ValueType.DATE: "Date",
    ValueType.SUM: "Sum",
    ValueType.CHOICE: "Pick-list",
    ValueType.TAGS: "Tags",
}


def described(column_id: str, label: str, kind: ValueType, choices: Sequence[str] = ()) -> Field:
    return Field(column_id, label, Group.OWN, f"A column of your own: {KINDS[kind].lower()}.", kind, tuple(choices))


def fields(db: Database) -> tuple[Field, ...]:
    """In the order in which they were added."""
    rows = db.execute("SELECT id, label, kind, choices FROM own_columns ORDER BY serial")
    return tuple(described(one, label, ValueType(kind), decode_values(choices)) for one, label, kind, choices in rows)


def exists(db: Database, column_id: str) -> bool:
    return db.execute("SELECT 1 FROM own_columns WHERE id = ?", (column_id,)).fetchone() is not None


def save(db: Database, column: Field) -> None:
    db.execute(
        "INSERT INTO own_columns VALUES (NULL, ?1, ?2, ?3, ?4) ON CONFLICT (id)"
        " DO UPDATE SET label = ?2, kind = ?3, choices = ?4 WHERE (label, kind, choices) != (?2, ?3, ?4)",
        (column.id, column.label, column.value_type, encode_values(column.choices)),
    )


def remove(db: Database, column_id: str) -> None:
    db.execute("DELETE FROM own_columns WHERE id = ?", (column_id,))
    attributes.erase(db, column_id)


def enter(db: Database, ids: Iterable[int], column: Field, values: Sequence[str]) -> list[int]:
    attribute = attributes.Attribute(column.id, column.label, rests_on_wording=False)
    if not values:
        return attributes.enter(db, ids, attribute, None, "Cleared")
    return attributes.enter(db, ids, attribute, encode_values(values), f"Set to {format_values(column, values)}")


def cells(db: Database, column_id: str, ids: Iterable[int] | None = None) -> dict[int, Cell]:
    """Every contract has one, read or not. A value that two people disagree on is only possible."""
    rows = db.execute(
        "SELECT f.id, value, lapsed FROM files f LEFT JOIN attributes a ON name = ? AND a.identity_id = f.identity_id"
        f" WHERE {among('f.id', ids)}",
        (column_id,),
    )
    return {
        one: Cell(Status.POSSIBLE if lapsed else Status.FOUND, decode_values(value), 1.0) if value else EMPTY
        for one, value, lapsed in rows
    }


def stored_values(db: Database, column_id: str) -> list[tuple[str, ...]]:
    """Each different entry, those of earlier versions included."""
    rows = db.execute("SELECT DISTINCT value FROM attributes WHERE name = ?", (column_id,))
    return [decode_values(value) for (value,) in rows]


def convert(db: Database, column_id: str, conversions: dict[tuple[str, ...], tuple[str, ...]]) -> None:
    """Earlier changes can then no longer be undone, as they would bring back values of another kind."""
    db.conn.executemany(
        "UPDATE attributes SET value = ? WHERE name = ? AND value = ?",
        [(encode_values(new), column_id, encode_values(old)) for old, new in conversions.items() if new != old],
    )
    db.execute("UPDATE changes SET before = NULL WHERE field_id = ?", (column_id,))
