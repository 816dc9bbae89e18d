"""Fields that a person taught, and the prose of each contract that they are answered from."""

import json
from collections.abc import Sequence

from sqlite_utils import Database

from lexdesk.core.fields import Field, Group, ValueType


def fields(db: Database) -> tuple[Field, ...]:
    """In the order in which they were taught."""
    rows = db.execute("SELECT id, label, question, value_type FROM taught_fields ORDER BY serial")
    return tuple(Field(key, label, Group.TAUGHT, question, ValueType(kind)) for key, label, question, kind in rows)


def asked(db: Database) -> dict[str, bool]:
    """For each field, whether its question is put to the contracts. Otherwise only its examples count."""
    return {field_id: bool(flag) for field_id, flag in db.execute("SELECT id, is_asked FROM taught_fields")}


def save(db: Database, field: Field, examples: Sequence[str], basis: str, model: bytes, is_asked: bool) -> None:
    """A field that is there already keeps its label and question."""
    db.execute(
        "INSERT INTO taught_fields VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)"
        " ON CONFLICT (id) DO UPDATE SET examples = ?4, basis = ?5, model = ?6",
        (field.id, field.label, field.question, json.dumps(examples), basis, model, field.value_type, is_asked),
    )


def rename(db: Database, field: Field) -> None:
    db.execute("UPDATE taught_fields SET label = ?, question = ? WHERE id = ?", (field.label, field.question, field.id))
    _forget_findings(db)


def remove(db: Database, field_id: str) -> None:
    db.execute("DELETE FROM taught_fields WHERE id = ?", (field_id,))
    _forget_findings(db)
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
    """The ids of the contents that files have now, without earlier versions."""
    return [row[0] for row in db.execute("SELECT DISTINCT content_id FROM files WHERE content_id ORDER BY content_id")]


def keep_prose(db: Database, content_id: int, packed: bytes) -> None:
    db.execute("DELETE FROM taught_prose WHERE content_id = ?", (content_id,))
    db.execute("INSERT INTO taught_prose VALUES (NULL, ?, ?)", (content_id, packed))


def prose(db: Database, content_id: int) -> bytes:
    packed: bytes = db.execute("SELECT prose FROM taught_prose WHERE content_id = ?", (content_id,)).fetchone()[0]
    return packed


def prose_serials(db: Database) -> dict[int, int]:
    return dict(db.execute("SELECT content_id, serial FROM taught_prose"))


def prose_serial(db: Database, content_id: int) -> int | None:
    """It changes whenever the contract is read again."""
    row = db.execute("SELECT serial FROM taught_prose WHERE content_id = ?", (content_id,)).fetchone()
    return None if row is None else int(row[0])


def findings(db: Database, question: str, content_id: int) -> bytes | None:
    row = db.execute(
        "SELECT findings FROM findings JOIN taught_prose USING (serial) WHERE question = ? AND content_id = ?",
        (question, content_id),
    ).fetchone()
    return None if row is None else bytes(row[0])


def keep_findings(db: Database, question: str, serial: int, packed: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO findings VALUES (?, ?, ?)", (serial, question, packed))


def still_to_ask(db: Database) -> list[tuple[str, int, int]]:
    """Rows of (question, content id, serial)."""
    return db.execute(
        "SELECT DISTINCT question, content_id, p.serial FROM taught_fields f CROSS JOIN taught_prose p WHERE is_asked"
        " AND NOT EXISTS (SELECT 1 FROM findings WHERE serial = p.serial AND question = f.question)"
        " ORDER BY f.serial DESC, content_id"
    ).fetchall()


def _forget_findings(db: Database) -> None:
    db.execute("DELETE FROM findings WHERE question NOT IN (SELECT question FROM taught_fields WHERE is_asked)")
