"""Giving a taught field or a column another id, with all that was entered for it."""

from sqlite_utils import Database

from lexdesk.core.fields import FIELDS

_PLACES = {
    "taught_fields": "id",
    "own_columns": "id",
    "answers": "field_id",
    "grounds": "field_id",
    "entries": "field_id",
    "changes": "field_id",
    "attributes": "name",
    "alerts": "subject",
}


def change_ids(db: Database, new_ids: dict[str, str]) -> None:
    """Renames through temporary ids, as one field may take the id that another gives up."""
    moving = {old: new for old, new in new_ids.items() if old != new}
    steps = [*((f"to:{new}", old) for old, new in moving.items()), *((new, f"to:{new}") for new in moving.values())]
    for table, column in _PLACES.items():
        db.conn.executemany(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", steps)


def make_way_for_the_catalogue(db: Database) -> None:
    """A field that was taught as `auto_renewal`, before LexDesk had one, becomes `my_auto_renewal`."""
    taught = dict(db.execute("SELECT id, label FROM taught_fields"))
    ids, labels = {field.id for field in FIELDS}, {field.label.casefold() for field in FIELDS}
    for field_id, label in taught.items():
        if label.casefold() in labels:
            db.execute("UPDATE taught_fields SET label = ? WHERE id = ?", (f"{label} (taught)", field_id))
        if field_id in ids:
            new_id = f"my_{field_id}"
            while new_id in taught:
                new_id = f"my_{new_id}"
            change_ids(db, {field_id: new_id})
