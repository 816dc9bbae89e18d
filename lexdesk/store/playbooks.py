"""A library's own playbooks, each as the text of its file."""

from sqlite_utils import Database


def load(db: Database) -> dict[str, str]:
    return dict(db.execute("SELECT name, text FROM playbooks WHERE text != '' ORDER BY name COLLATE NOCASE"))


def save(db: Database, name: str, text: str) -> None:
    db.execute("INSERT INTO playbooks VALUES (?1, ?2, 0) ON CONFLICT DO UPDATE SET text = ?2", (name, text))


def delete(db: Database, name: str) -> None:
    db.execute("UPDATE playbooks SET text = '' WHERE name = ?", (name,))


def chosen(db: Database) -> str | None:
    return next((row[0] for row in db.execute("SELECT name FROM playbooks WHERE is_chosen")), None)


def choose(db: Database, name: str) -> None:
    db.execute("INSERT OR IGNORE INTO playbooks VALUES (?, '', 0)", (name,))
    db.execute("UPDATE playbooks SET is_chosen = name = ?", (name,))
    db.execute("DELETE FROM playbooks WHERE text = '' AND NOT is_chosen")


def adopt(db: Database, other: Database) -> None:
    """Copies another library's playbooks, except those whose names are taken here."""
    for name, text in load(other).items():
        if name not in load(db):
            save(db, name, text)
