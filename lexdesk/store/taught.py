"""Fields that a person taught, and the prose of each contract that they are answered from."""

import json
from collections.abc import Sequence

from sqlite_utils import Database

from lexdesk.core.fields import Field, Group


def fields(db: Database) -> tuple[Field, ...]:
    """In the order in which they were taught."""
    rows = db.execute("SELECT id, label, question FROM taught_fields ORDER BY serial")
    return tuple(Field(field_id, label, Group.TAUGHT, question) for field_id, label, question in rows)


def save(db: Database, field: Field, examples: Sequence[str], basis: str, model: bytes) -> None:
    """A field that is there already keeps its label and question."""
    db.execute(
        "INSERT INTO taught_fields VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6)"
        " ON CONFLICT (id) DO UPDATE SET examples = ?4, basis = ?5, model = ?6",
        (field.id, field.label, field.question, json.dumps(examples), basis, model),
    )


def rename(db: Database, field: Field) -> None:
    db.execute("UPDATE taught_fields SET label = ?, question = ? WHERE id = ?", (field.label, field.question, field.id))


def remove(db: Database, field_id: str) -> None:
    db.execute("DELETE FROM taught_fields WHERE id = ?", (field_id,))
    for table in ("answers", "grounds", "entries", "changes"):
        db.execute(f"DELETE FROM {table} WHERE field_id = ?", (field_id,))


def examples(db: Database, field_id: str) -> tuple[str, ...]:
    return tuple(json.loads(db.execute("SELECT examples FROM taught_fields WHERE id = ?", (field_id,)).fetchone()[0]))


def bases(db: Database) -> dict[str, str]:
    return dict(db.execute("SELECT id, basis FROM taught_fields"))


def model(db: Database, field_id: str) -> bytes:
    packed: bytes = db.execute("SELECT model FROM taught_fields WHERE id = ?", (field_id,)).fetchone()[0]
    return packed


def verdicts(db: Database, field_id: str) -> dict[int, str]:
    """When each standing verdict was given, by content id, the latest first."""
    rows = db.execute(
        "SELECT content_id, changed_at FROM entries WHERE field_id = ? AND verdict IS NOT NULL AND NOT lapsed"
        " AND content_id IN (SELECT content_id FROM files) ORDER BY changed_at DESC, content_id",
        (field_id,),
    )
    return dict(rows)


def present_contents(db: Database) -> list[int]:
    """Without the earlier versions of files."""
    return [row[0] for row in db.execute("SELECT DISTINCT content_id FROM files WHERE content_id ORDER BY content_id")]


def keep_prose(db: Database, content_id: int, packed: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO taught_prose VALUES (NULL, ?, ?)", (content_id, packed))


def prose(db: Database, content_id: int) -> bytes:
    packed: bytes = db.execute("SELECT prose FROM taught_prose WHERE content_id = ?", (content_id,)).fetchone()[0]
    return packed


def prose_serials(db: Database) -> dict[int, int]:
    return dict(db.execute("SELECT content_id, serial FROM taught_prose"))
