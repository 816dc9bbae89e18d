"""Queries kept under a name."""

from sqlite_utils import Database

from lexdesk.core.errors import LexDeskError
from lexdesk.store.typed import valid_text


def load(db: Database) -> dict[str, str]:
    return dict(db.execute("SELECT name, query FROM saved_searches ORDER BY name COLLATE NOCASE").fetchall())


def save(db: Database, name: str, query: str) -> None:
    if not name.strip():
        raise LexDeskError("A saved search needs a name.")
    db.execute("INSERT OR REPLACE INTO saved_searches VALUES (?, ?)", (valid_text(name).strip(), valid_text(query)))


def delete(db: Database, name: str) -> None:
    db.execute("DELETE FROM saved_searches WHERE name = ?", (valid_text(name).strip(),))


def adopt(db: Database, other: Database) -> None:
    """Copies another library's saved searches, except those whose names are taken here."""
    db.conn.executemany(
        "INSERT OR IGNORE INTO saved_searches VALUES (?, ?)", other.execute("SELECT * FROM saved_searches")
    )
